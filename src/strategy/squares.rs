//! Putting the queens down in reading order reaches each set of squares once.

use super::{Cue, Definition, End, Flow, Walk};
use crate::board::Place;

pub(super) const DEFINITION: Definition = Definition {
    name: "squares",
    summary: "Each queen goes on a safe square after the one before, so no solution is found twice.",
    pseudocode: &[
        (Cue::None, "search(start):"),
        (
            Cue::Solution,
            "  if the board is full: report it, and return",
        ),
        (Cue::None, "  for each square from start on:"),
        (Cue::Reject, "    if a queen attacks it: reject it"),
        (Cue::None, "    otherwise:"),
        (Cue::Place, "      place a queen there"),
        (Cue::None, "      search(the next square)"),
        (Cue::Backtrack, "      lift that queen"),
    ],
    search: |walk| extend(walk, &walk.squares()),
};

/// `squares` are those after the last queen.
fn extend(walk: &mut Walk, squares: &[Place]) -> Flow<End> {
    if walk.is_full() {
        return walk.solution();
    }
    for (index, &square) in squares.iter().enumerate() {
        if let Some(queen) = walk.attacker(square) {
            walk.reject(square, queen)?;
        } else {
            walk.place(square)?;
            let end = extend(walk, &squares[index + 1..])?;
            walk.backtrack(end)?;
        }
    }
    Ok(End::LaterSquares)
}
