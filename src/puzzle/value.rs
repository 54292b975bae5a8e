//! A puzzle, and one that is still being made.

use std::ops::RangeInclusive;

use itertools::{Itertools, izip};

use crate::board::{Place, Position, Size, Solution, ones};
use crate::error::counted;

/// Some queens, at most one in each row, and what is known of the solutions that have them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Puzzle {
    pub(super) givens: Givens,
    /// How many solutions of its size have its queens, whatever selection it was made under.
    pub completions: u64,
    /// One of those, if there is any.
    pub solution: Option<Solution>,
    /// All of them in order, if that was asked for.
    pub solutions: Vec<Solution>,
    /// The name of its part, if there is a split.
    pub split: Option<String>,
}

impl Puzzle {
    /// Each row's column from 1, or 0 for an empty row.
    pub fn columns(&self) -> &[u8] {
        self.givens.columns()
    }

    /// The number of queens that are given.
    pub fn givens(&self) -> usize {
        self.givens.len()
    }

    /// The given queens on their board.
    pub fn position(&self) -> Position {
        Position::from_places(self.givens.size(), self.givens.places())
    }
}

/// A column for each row, and zero in the empty ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Givens(Solution);

impl Givens {
    /// The queens of some rows of a solution.
    #[inline]
    pub(super) fn of(solution: &Solution, rows: u64) -> Self {
        let mut board = Solution::from_valid_columns(solution.size(), []);
        ones(rows).for_each(|row| board.padded_mut()[row] = solution.padded()[row]);
        Self(board)
    }

    /// Nothing if two queens share a row.
    pub(super) fn of_position(position: &Position) -> Option<Self> {
        let mut board = Solution::from_valid_columns(position.size(), []);
        position
            .places()
            .for_each(|(row, column)| board.padded_mut()[row] = column as u8 + 1);
        Some(Self(board)).filter(|own| own.len() == position.places().len())
    }

    pub(super) fn size(&self) -> Size {
        self.0.size()
    }

    pub(super) fn columns(&self) -> &[u8] {
        self.0.columns()
    }

    pub(super) fn len(&self) -> usize {
        self.places().count()
    }

    pub(super) fn places(&self) -> impl Iterator<Item = Place> + Clone {
        let filled = izip!(0.., self.columns()).filter(|&(_, &column)| column > 0);
        filled.map(|(row, &column)| (row, usize::from(column - 1)))
    }

    pub(super) fn empty_rows(&self) -> impl Iterator<Item = usize> {
        self.columns().iter().positions(|&column| column == 0)
    }
}

pub(super) struct Draft {
    pub(super) givens: Givens,
    pub(super) solution: Option<Solution>,
    pub(super) completions: Option<u64>,
    /// Empty unless they are all known.
    pub(super) solutions: Vec<Solution>,
}

impl Draft {
    pub(super) fn new(givens: Givens, solution: Option<Solution>) -> Self {
        Self {
            givens,
            solution,
            completions: None,
            solutions: Vec::new(),
        }
    }
}

/// Which puzzles are wanted.
#[derive(Clone, Debug)]
pub(super) struct Kind {
    pub(super) size: Size,
    pub(super) givens: RangeInclusive<usize>,
    pub(super) is_unique: bool,
}

impl Kind {
    /// Such as `puzzles of size 8 with 3 givens`.
    pub(super) fn in_words(&self, one: bool) -> String {
        let givens = match (*self.givens.start(), *self.givens.end()) {
            (fewest, most) if fewest == most => counted(most as u64, "given"),
            (fewest, most) => format!("{fewest} to {most} givens"),
        };
        let unique = if self.is_unique {
            " and exactly one completion"
        } else {
            ""
        };
        format!(
            "puzzle{} of size {} with {givens}{unique}",
            if one { "" } else { "s" },
            self.size
        )
    }

    /// The ways to choose the rows of so many givens.
    pub(super) fn row_sets(&self, givens: usize) -> f64 {
        (0..givens).fold(1.0, |ways, taken| {
            ways * (self.size.get() - taken) as f64 / (taken + 1) as f64
        })
    }
}
