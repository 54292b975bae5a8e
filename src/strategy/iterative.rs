//! The search by rows as a loop. A column for each level holds what the call stack would.

use super::{Cue, Definition, End, Flow, Walk};

pub(super) const DEFINITION: Definition = Definition {
    name: "iterative",
    summary: "One queen in each row with no recursion, by a level counter and a column for each level.",
    pseudocode: &[
        (Cue::None, "level = 1"),
        (Cue::None, "while level > 0:"),
        (Cue::None, "  while the level's row has a next square:"),
        (Cue::Reject, "    if a queen attacks it: reject it"),
        (
            Cue::Place,
            "    otherwise: place a queen there, and level += 1",
        ),
        (Cue::Solution, "  if the board is full: report it"),
        (Cue::None, "  otherwise: start the level's row afresh"),
        (Cue::Backtrack, "  level -= 1, and lift that level's queen"),
    ],
    search,
};

fn search(walk: &mut Walk) -> Flow<End> {
    let rows = walk.empty_rows();
    let mut next_column = vec![0; rows.len()];
    let mut level = 0;
    loop {
        while level < rows.len() && next_column[level] < walk.n() {
            let square = (rows[level], next_column[level]);
            next_column[level] += 1;
            if let Some(queen) = walk.attacker(square) {
                walk.reject(square, queen)?;
            } else {
                walk.place(square)?;
                level += 1;
            }
        }
        let end = if level == rows.len() {
            walk.solution()?
        } else {
            next_column[level] = 0;
            End::Row(rows[level])
        };
        if level == 0 {
            return Ok(end);
        }
        level -= 1;
        walk.backtrack(end)?;
    }
}
