//! Forward checking. The search by rows learns that a row is lost only when it gets there, and then
//! again for every way of filling the rows between. This one looks at all later rows after each queen.

use super::{Cue, Definition, End, Flow, Walk};

pub(super) const DEFINITION: Definition = Definition {
    name: "forward",
    summary: "One queen in each row, backtracking as soon as any later row has no safe square.",
    pseudocode: &[
        (Cue::None, "search(row):"),
        (
            Cue::Solution,
            "  if no row is left: report the board, and return",
        ),
        (
            Cue::LookAhead,
            "  if any empty row has no safe square: return",
        ),
        (Cue::None, "  for each square of the row:"),
        (Cue::Reject, "    if a queen attacks it: reject it"),
        (Cue::None, "    otherwise:"),
        (Cue::Place, "      place a queen there"),
        (Cue::None, "      search(the next row)"),
        (Cue::Backtrack, "      lift that queen"),
    ],
    search: |walk| fill(walk, &walk.empty_rows()),
};

fn fill(walk: &mut Walk, rows: &[usize]) -> Flow<End> {
    let Some((&row, later_rows)) = rows.split_first() else {
        return walk.solution();
    };
    if let Some(&lost) = rows.iter().find(|&&row| walk.safe_squares(row) == 0) {
        return Ok(End::Row(lost));
    }
    for column in 0..walk.n() {
        if let Some(queen) = walk.attacker((row, column)) {
            walk.reject((row, column), queen)?;
        } else {
            walk.place((row, column))?;
            let end = fill(walk, later_rows)?;
            walk.backtrack(end)?;
        }
    }
    Ok(End::Row(row))
}
