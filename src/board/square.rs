//! Squares, with and without a board.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::name::file_letters;
use super::{Column, IntoSquare, Place, Row, Size, SquareName};
use crate::error::Error;

/// A row and a column, on a board of any size. A square prints and parses as `row,column`, and
/// serializes as `{"row": 1, "column": 2}`. Squares are ordered row by row.
///
/// ```
/// use queens::{Column, Row, Size, Square};
///
/// let square = Square::new(Row::new(1)?, Column::new(2)?);
/// assert_eq!(square.to_string(), "1,2");
/// assert_eq!(square.on(Size::new(8)?)?.to_string(), "b8");
/// assert!(square.attacks("3,4".parse()?));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Square {
    row: Row,
    column: Column,
}

impl Square {
    /// The square where a row and a column meet.
    pub fn new(row: Row, column: Column) -> Self {
        Self { row, column }
    }

    /// From 1 at the top.
    pub fn row(self) -> Row {
        self.row
    }

    /// From 1 at the left.
    pub fn column(self) -> Column {
        self.column
    }

    /// This square on a board of one size, or an error if that board is too small.
    pub fn on(self, size: Size) -> Result<ChessSquare, Error> {
        ChessSquare::new(size, self)
    }

    /// Whether a queen here attacks another square.
    pub fn attacks(self, other: Self) -> bool {
        self != other && self.line_to(other).is_some()
    }

    fn line_to(self, other: Self) -> Option<&'static str> {
        match self.column.get().abs_diff(other.column.get()) {
            _ if self.row == other.row => Some("row"),
            0 => Some("column"),
            across => (across == self.row.get().abs_diff(other.row.get())).then_some("diagonal"),
        }
    }

    #[inline]
    pub(crate) fn at((row, column): Place) -> Self {
        Self::new(Row::from_index(row), Column::from_index(column))
    }

    #[inline]
    pub(crate) fn place(self) -> Place {
        (self.row.index(), self.column.index())
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        SquareName::from(*self).fmt(f)
    }
}

impl FromStr for Square {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.parse()? {
            SquareName::Numbers { row, column } => {
                Ok(Self::new(Row::new(row)?, Column::new(column)?))
            }
            name => Err(Error::Invalid(format!(
                "the row of {name} depends on the board's size: give row,column like 4,4, \
                 or use ChessSquare::new"
            ))),
        }
    }
}

/// A [`Square`] on a board of known size, which prints as in chess: on 8×8 the top left is `a8`.
/// Ranks count from the bottom, so such a name needs the size.
///
/// ```
/// use queens::{ChessSquare, Size};
///
/// let square = ChessSquare::new(Size::new(8)?, "c7")?;
/// assert_eq!((square.row().get(), square.column().get()), (2, 3));
/// assert_eq!(square.square(), "2,3".parse()?);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ChessSquare {
    size: Size,
    square: Square,
}

impl ChessSquare {
    /// A square of a board, given as a value or as text, or an error if the board lacks that square.
    pub fn new(size: Size, square: impl IntoSquare) -> Result<Self, Error> {
        square.into_name()?.on(size).map_err(Error::Invalid)
    }

    /// Every square of a board: the rows from the top, and each row from the left.
    pub fn by_row(size: Size) -> impl Iterator<Item = Vec<Self>> {
        let lines = 0..size.get();
        let row = move |row| (0..size.get()).map(move |column| Self::at(size, (row, column)));
        lines.map(move |number| row(number).collect())
    }

    /// The side of the board.
    pub fn size(self) -> Size {
        self.size
    }

    /// The row and column, without the size.
    pub fn square(self) -> Square {
        self.square
    }

    /// From 1 at the top.
    pub fn row(self) -> Row {
        self.square.row
    }

    /// From 1 at the left.
    pub fn column(self) -> Column {
        self.square.column
    }

    /// The number in the square's name, which counts from 1 at the bottom.
    pub fn rank(self) -> usize {
        self.size.get() - self.row().index()
    }

    /// The letters in the square's name: `a` to `z`, and then `aa`, `ab`.
    pub fn file(self) -> String {
        file_letters(self.column().get()).collect()
    }

    /// Whether a queen here attacks another square.
    pub fn attacks(self, other: Self) -> bool {
        self.square.attacks(other.square)
    }

    /// The kind of line that two squares share.
    pub(crate) fn line_to(self, other: Self) -> Option<&'static str> {
        self.square.line_to(other.square)
    }

    /// The place must be on the board.
    #[inline]
    pub(crate) fn at(size: Size, place: Place) -> Self {
        let square = Square::at(place);
        Self { size, square }
    }

    #[inline]
    pub(crate) fn place(self) -> Place {
        self.square.place()
    }
}

impl From<ChessSquare> for Square {
    fn from(square: ChessSquare) -> Self {
        square.square
    }
}

impl fmt::Display for ChessSquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, rank) = (self.column().get(), self.rank());
        SquareName::Algebraic { file, rank }.fmt(f)
    }
}
