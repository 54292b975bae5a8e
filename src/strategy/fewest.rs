//! The most constrained row first, also called minimum remaining values. A row with one safe square
//! costs no branching, and a row with none ends the branch at once.

use super::{Cue, Definition, End, Flow, Walk};

pub(super) const DEFINITION: Definition = Definition {
    name: "fewest",
    summary: "One queen in each row, taking next the row with the fewest safe squares.",
    pseudocode: &[
        (Cue::None, "search():"),
        (
            Cue::Solution,
            "  if no row is left: report the board, and return",
        ),
        (
            Cue::None,
            "  take the empty row with the fewest safe squares",
        ),
        (Cue::LookAhead, "  if it has none: return"),
        (Cue::None, "  for each square of the row:"),
        (Cue::Reject, "    if a queen attacks it: reject it"),
        (Cue::None, "    otherwise:"),
        (Cue::Place, "      place a queen there"),
        (Cue::None, "      search()"),
        (Cue::Backtrack, "      lift that queen"),
    ],
    search: fill,
};

fn fill(walk: &mut Walk) -> Flow<End> {
    // Of rows that tie, this gives the first.
    let rows = walk.empty_rows().into_iter();
    let Some(row) = rows.min_by_key(|&row| walk.safe_squares(row)) else {
        return walk.solution();
    };
    if walk.safe_squares(row) == 0 {
        return Ok(End::Row(row));
    }
    for column in 0..walk.n() {
        if let Some(queen) = walk.attacker((row, column)) {
            walk.reject((row, column), queen)?;
        } else {
            walk.place((row, column))?;
            let end = fill(walk)?;
            walk.backtrack(end)?;
        }
    }
    Ok(End::Row(row))
}
