//! The search by rows as a loop. A column for each level holds what the call stack would.

use super::{Definition, End, Flow, Walk};

pub(super) const DEFINITION: Definition = Definition {
    name: "iterative",
    summary: "One queen in each row with no recursion, by a level counter and a column for each level.",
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
