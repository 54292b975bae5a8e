//! The search with no idea in it. Nothing orders the queens, so it reaches each solution once for
//! every order in which they can be put down, and has to remember what it has seen.

use hashbrown::HashSet;

use super::{Cue, Definition, End, Flow, Walk};
use crate::board::{Place, Solution};

pub(super) const DEFINITION: Definition = Definition {
    name: "permutations",
    summary: "Every queen tries every safe square of the board, so each solution is found many times.",
    pseudocode: &[
        (Cue::None, "search():"),
        (
            Cue::Solution,
            "  if the board is full: report it if it is new, and return",
        ),
        (Cue::None, "  for each empty square of the board:"),
        (Cue::Reject, "    if a queen attacks it: reject it"),
        (Cue::None, "    otherwise:"),
        (Cue::Place, "      place a queen there"),
        (Cue::None, "      search()"),
        (Cue::Backtrack, "      lift that queen"),
    ],
    search: |walk| extend(walk, &walk.squares(), &mut HashSet::new()),
};

fn extend(walk: &mut Walk, squares: &[Place], seen: &mut HashSet<Solution>) -> Flow<End> {
    if walk.is_full() {
        let is_new = seen.insert(walk.board());
        return if is_new {
            walk.solution()
        } else {
            walk.duplicate()
        };
    }
    for &square in squares {
        match walk.attacker(square) {
            // A queen stands there already.
            Some(queen) if queen == square => {}
            Some(queen) => walk.reject(square, queen)?,
            None => {
                walk.place(square)?;
                let end = extend(walk, squares, seen)?;
                walk.backtrack(end)?;
            }
        }
    }
    Ok(End::Board)
}
