//! Putting the queens down in reading order reaches each set of squares once.

use super::{Definition, End, Flow, Walk};
use crate::board::Place;

pub(super) const DEFINITION: Definition = Definition {
    name: "squares",
    summary: "Each queen goes on a safe square after the one before, so no solution is found twice.",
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
    Ok(End::Board)
}
