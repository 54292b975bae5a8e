//! The textbook search. Every row needs exactly one queen, so the only choice is its column.

use super::{Cue, Definition, End, Flow, Walk};
use crate::board::Place;

pub(super) const DEFINITION: Definition = Definition {
    name: "rows",
    summary: "One queen in each row, by recursion, checking the column and both diagonals.",
    pseudocode: &[
        (Cue::None, "search(row):"),
        (
            Cue::Solution,
            "  if no row is left: report the board, and return",
        ),
        (Cue::None, "  for each square of the row:"),
        (
            Cue::Reject,
            "    if its column or a diagonal has a queen: reject it",
        ),
        (Cue::None, "    otherwise:"),
        (Cue::Place, "      place a queen there"),
        (Cue::None, "      search(the next row)"),
        (Cue::Backtrack, "      lift that queen"),
    ],
    search,
};

/// 1 where a queen stands, and 0 elsewhere.
type Matrix = Vec<Vec<u8>>;

/// How far each line moves sideways from one row to the next.
const COLUMN: isize = 0;
const MAJOR_DIAGONAL: isize = 1;
const MINOR_DIAGONAL: isize = -1;

fn search(walk: &mut Walk) -> Flow<End> {
    let mut matrix = vec![vec![0; walk.n()]; walk.n()];
    for (row, column) in walk.queens() {
        matrix[row][column] = 1;
    }
    fill(walk, &mut matrix, &walk.empty_rows())
}

fn fill(walk: &mut Walk, matrix: &mut Matrix, rows: &[usize]) -> Flow<End> {
    let Some((&row, later_rows)) = rows.split_first() else {
        return walk.solution();
    };
    for column in 0..walk.n() {
        let attacker = [COLUMN, MAJOR_DIAGONAL, MINOR_DIAGONAL]
            .into_iter()
            .find_map(|slope| queen_on_line(matrix, (row, column), slope));
        if let Some(queen) = attacker {
            walk.reject((row, column), queen)?;
        } else {
            matrix[row][column] = 1;
            walk.place((row, column))?;
            let end = fill(walk, matrix, later_rows)?;
            matrix[row][column] = 0;
            walk.backtrack(end)?;
        }
    }
    Ok(End::Row(row))
}

/// The line is followed down as well as up, since queens may be given, and rows filled in any order.
fn queen_on_line(matrix: &Matrix, (row, column): Place, slope: isize) -> Option<Place> {
    matrix.iter().enumerate().find_map(|(other_row, cells)| {
        let sideways = slope * (other_row as isize - row as isize);
        let other_column = column.checked_add_signed(sideways)?;
        (cells.get(other_column) == Some(&1)).then_some((other_row, other_column))
    })
}
