//! Counts the solutions that a half or a quarter turn leaves unchanged.
//!
//! Such a solution's queens come in orbits of two or four, so the search places a whole orbit at a
//! time and its tree is tiny beside the full one.

use super::control::Control;
use super::ones;
use crate::board::Size;
use crate::error::Error;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Turn {
    Half,
    Quarter,
}

/// The lines that hold a queen. Row `r` meets diagonal `c - r + n - 1` and anti-diagonal `c + r` in column `c`.
#[derive(Clone, Copy, Default)]
struct Lines {
    rows: u64,
    columns: u64,
    diagonals: u128,
    anti_diagonals: u128,
}

struct SymmetricSearch<'a> {
    size: Size,
    turn: Turn,
    control: &'a Control,
}

pub(crate) fn count_symmetric(size: Size, turn: Turn, control: &Control) -> Result<u128, Error> {
    let search = SymmetricSearch {
        size,
        turn,
        control,
    };
    let (n, empty) = (size.get(), Lines::default());
    // A turn keeps the middle row of an odd board only if that row's queen is on the centre.
    let start = if n % 2 == 1 {
        search.with_queen(empty, n / 2, n / 2)
    } else {
        empty
    };
    let count = search.completions(start);
    control.check().map(|()| count)
}

impl SymmetricSearch<'_> {
    fn completions(&self, lines: Lines) -> u128 {
        if self.control.is_cancelled() {
            return 0;
        }
        // Every orbit fills rows in mirrored pairs. The central ones attack the most, so they go first.
        let open_in_top_half = !lines.rows & ((1 << (self.size.get() / 2)) - 1);
        let Some(row) = open_in_top_half.checked_ilog2() else {
            return 1;
        };
        let row = row as usize;
        let orbits =
            ones(self.safe(lines, row)).filter_map(|column| self.with_orbit(lines, row, column));
        orbits.map(|lines| self.completions(lines)).sum()
    }

    /// Adds a queen and its images under the turn, unless one of them is attacked.
    fn with_orbit(&self, lines: Lines, row: usize, column: usize) -> Option<Lines> {
        let last = self.size.get() - 1;
        let squares = [
            (row, column),
            (last - row, last - column),
            (column, last - row),
            (last - column, row),
        ];
        let orbit = if self.turn == Turn::Half {
            &squares[..2]
        } else {
            &squares
        };
        orbit.iter().try_fold(lines, |lines, &(row, column)| {
            let is_free = lines.rows >> row & 1 == 0 && self.safe(lines, row) >> column & 1 == 1;
            is_free.then(|| self.with_queen(lines, row, column))
        })
    }

    fn safe(&self, lines: Lines, row: usize) -> u64 {
        let attacked = lines.diagonals >> (self.size.get() - 1 - row) | lines.anti_diagonals >> row;
        self.size.all_columns() & !lines.columns & !(attacked as u64)
    }

    fn with_queen(&self, lines: Lines, row: usize, column: usize) -> Lines {
        Lines {
            rows: lines.rows | 1 << row,
            columns: lines.columns | 1 << column,
            diagonals: lines.diagonals | 1 << (column + self.size.get() - 1 - row),
            anti_diagonals: lines.anti_diagonals | 1 << (column + row),
        }
    }
}
