//! A solution: n queens, no two on one line.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::{Class, Column, MAX_SIZE, Place, Position, Row, Size, Square, Symmetry};
use crate::Error;

/// The bit of each column, and none for any other byte. A look-up is faster than a shift and its check.
static BITS: [u64; 256] = {
    let (mut bits, mut column) = ([0; 256], 1);
    while column <= MAX_SIZE {
        bits[column] = 1 << (column - 1);
        column += 1;
    }
    bits
};

/// A board with one queen in every row and no two that attack each other.
///
/// A solution is written as each row's column, top row first, from 1, and serializes as the list of
/// those numbers. Solutions of one size compare in the order in which they are listed.
///
/// ```
/// use queens::{Solution, Symmetry};
///
/// // + X + +
/// // + + + X
/// // X + + +
/// // + + X +
/// let board: Solution = "2 4 1 3".parse()?;
/// assert_eq!(board.apply(Symmetry::FlipLeftRight).to_string(), "3 1 4 2");
/// assert_eq!(board.orbit_size(), 2);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    size: Size,
    /// Zero past the last row, so that the derived comparisons are right.
    columns: [u8; MAX_SIZE],
}

impl Solution {
    /// The solution with these columns, or an error that names the first fault.
    pub fn new(columns: &[u8]) -> Result<Self, Error> {
        Self::try_from(&Position::from_columns(
            columns.iter().map(|&column| column.into()),
        )?)
    }

    /// Whether some bytes are the columns of a solution, from 1.
    #[inline]
    pub(super) fn is_solution(columns: &[u8]) -> bool {
        let (mut filled, mut rising, mut falling, mut clashes) = (0_u64, 0_u64, 0_u64, 0);
        for &column in columns {
            let queen = BITS[usize::from(column)];
            clashes |= queen & (rising | falling);
            (filled, rising, falling) = (
                filled | queen,
                (rising | queen) >> 1,
                (falling | queen) << 1,
            );
        }
        let n = columns.len();
        clashes == 0 && (1..=MAX_SIZE).contains(&n) && filled == u64::MAX >> (MAX_SIZE - n)
    }

    /// For columns that are known to be a solution. Rows that are left out start as zero.
    pub(crate) fn from_valid_columns(size: Size, columns: impl IntoIterator<Item = u8>) -> Self {
        let mut solution = Self {
            size,
            columns: [0; MAX_SIZE],
        };
        solution.columns.iter_mut().set_from(columns);
        solution
    }

    /// For a board from outside, which may hold any bytes: whether it really is a solution.
    #[inline]
    pub(crate) fn is_valid(&self) -> bool {
        Self::is_solution(self.columns())
    }

    /// The side of the board.
    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// Each row's column, top row first, from 1.
    #[inline]
    pub fn columns(&self) -> &[u8] {
        &self.columns[..self.size.get()]
    }

    /// The column of a row's queen, unless the board lacks that row.
    ///
    /// ```
    /// use queens::{Column, Row, Solution};
    ///
    /// let board: Solution = "2 4 1 3".parse()?;
    /// assert_eq!(board.column_of(Row::new(2)?), Some(Column::new(4)?));
    /// assert_eq!(board.column_of(Row::new(5)?), None);
    /// # Ok::<(), queens::Error>(())
    /// ```
    #[inline]
    pub fn column_of(&self, row: Row) -> Option<Column> {
        let column = self.columns().get(row.index())?;
        Some(Column::from_index(usize::from(column - 1)))
    }

    /// The queens' squares, top row first.
    pub fn queens(&self) -> impl Iterator<Item = Square> {
        self.places().map(Square::at)
    }

    #[inline]
    pub(crate) fn places(&self) -> impl Iterator<Item = Place> {
        (0..).zip(self.columns().iter().map(|&column| usize::from(column - 1)))
    }

    /// The columns and the zeros after them, for code that takes several rows at once.
    #[inline]
    pub(crate) fn padded(&self) -> &[u8; MAX_SIZE] {
        &self.columns
    }

    /// The columns, eight at a time. The last word is filled up with zeros.
    #[inline]
    pub(crate) fn words(&self) -> impl Iterator<Item = &[u8; 8]> {
        self.columns
            .as_chunks()
            .0
            .iter()
            .take(self.size.get().div_ceil(8))
    }

    /// For the searches, which fill a board in row by row. The zeros after the last row must stay.
    #[inline]
    pub(crate) fn padded_mut(&mut self) -> &mut [u8; MAX_SIZE] {
        &mut self.columns
    }

    /// The image of this solution under a symmetry.
    pub fn apply(&self, symmetry: Symmetry) -> Self {
        let mut image = *self;
        for place in self.places() {
            let (row, column) = symmetry.moves(place, self.size);
            image.columns[row] = column as u8 + 1;
        }
        image
    }

    /// The smallest of the eight images. Two solutions are in one class when they share it.
    pub fn canonical(&self) -> Self {
        Class::of(self).canonical
    }

    /// The same for each of some solutions, which is faster than one at a time.
    pub fn canonical_forms(solutions: &[Self]) -> impl Iterator<Item = Self> + use<> {
        Class::of_each(solutions)
            .into_iter()
            .map(|class| class.canonical)
    }

    /// The number of solutions in this one's class: 8, 4 or 2, and 1 on the 1×1 board.
    pub fn orbit_size(&self) -> usize {
        Class::of(self).orbit_size.into()
    }

    /// The members of this solution's class, each with the first symmetry that turns the canonical
    /// form into it. The canonical form comes first.
    pub fn class_members(&self) -> Vec<(Symmetry, Self)> {
        let class = Class::of(self);
        let images = Symmetry::ALL
            .into_iter()
            .map(|symmetry| (symmetry, class.canonical.apply(symmetry)));
        // Hashing eight boards costs more than making them, and most classes have no repeats.
        if class.orbit_size == 8 {
            images.collect()
        } else {
            images.unique_by(|&(_, image)| image).collect()
        }
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.columns().iter().join(" "))
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Solution({self})")
    }
}

impl Serialize for Solution {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.columns().serialize(serializer)
    }
}

/// Fails unless the columns are a solution.
impl<'de> Deserialize<'de> for Solution {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(&Vec::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// Reads what [`Position`] reads, and fails if two queens attack each other.
impl FromStr for Solution {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::try_from(&text.parse::<Position>()?)
    }
}
