//! Boards that may or may not be solutions.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{ChessSquare, IntoSquare, MAX_SIZE, Place, Row, Size, Solution, Square};
use crate::error::{Error, quoted};

/// Any queens on a board: too few or too many, and attacking each other or not.
///
/// A position serializes as `{"size": 4, "queens": [{"row": 1, "column": 2}]}`.
///
/// ```
/// let position: queens::Position = "1 3 2 4".parse()?;
/// let first = position.attacks().next().unwrap();
/// assert_eq!(first.to_string(), "the queens on a4 and d1 share a diagonal");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct Position {
    size: Size,
    /// From the top left, row by row.
    queens: Vec<Square>,
}

impl Position {
    /// A board with queens on these squares, or an error if a square is off the board or given twice.
    ///
    /// ```
    /// use queens::{Column, Position, Row, Size, Square};
    ///
    /// let size = Size::new(4)?;
    /// let diagonal = Row::all(size).zip(Column::all(size)).map(|(row, column)| Square::new(row, column));
    /// assert_eq!(Position::new(size, diagonal)?, Position::new(size, ["a4", "b3", "c2", "d1"])?);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn new(size: Size, queens: impl IntoIterator<Item: IntoSquare>) -> Result<Self, Error> {
        let on_board = queens
            .into_iter()
            .map(|queen| ChessSquare::new(size, queen));
        let places: Vec<_> = on_board.map_ok(ChessSquare::place).try_collect()?;
        match places.iter().duplicates().next() {
            None => Ok(Self::from_places(size, places)),
            Some(&place) => Err(Error::Invalid(format!(
                "the square {} ({}) is given twice: give each queen once",
                ChessSquare::at(size, place),
                Square::at(place)
            ))),
        }
    }

    /// The places must be on the board, and all differ.
    pub(crate) fn from_places(size: Size, places: impl IntoIterator<Item = Place>) -> Self {
        let queens = places.into_iter().map(Square::at).sorted_unstable();
        Self {
            size,
            queens: queens.collect(),
        }
    }

    pub(super) fn from_columns(
        columns: impl ExactSizeIterator<Item = usize>,
    ) -> Result<Self, Error> {
        let n = columns.len();
        let size = Size::new(n).map_err(|_| {
            Error::Invalid(format!("the board has {n} rows: give from 1 to {MAX_SIZE}"))
        })?;
        let queen = |(row, column): (usize, usize)| {
            let fix = match column {
                0 => "count columns from 1, not from 0".to_owned(),
                _ if column <= n => return Ok(Square::at((row - 1, column - 1))),
                _ if n == 1 => {
                    "put spaces or commas between the rows' columns, as in 2 4 1 3".to_owned()
                }
                _ => format!("give one column from 1 to {n} for each row"),
            };
            Err(Error::Invalid(format!(
                "row {row} has column {column}, which is off the {n}×{n} board: {fix}"
            )))
        };
        let queens = (1..).zip(columns).map(queen).try_collect()?;
        Ok(Self { size, queens })
    }

    /// The side of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The queens' squares, from the top left, row by row.
    pub fn queens(&self) -> impl ExactSizeIterator<Item = Square> {
        self.queens.iter().copied()
    }

    /// Every pair of queens that attack each other, from the top down.
    pub fn attacks(&self) -> impl Iterator<Item = Attack> {
        Attack::among(self.chess_squares())
    }

    /// What keeps the position from being a solution, in words: the rows with no queen, and then each attack.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        let is_empty = |&row: &Row| self.queens().all(|queen| queen.row() != row);
        let empty = Row::all(self.size).filter(is_empty).collect_vec();
        let missing = match empty[..] {
            [] => None,
            [row] => Some(format!("row {row} is missing its queen")),
            _ => Some(format!(
                "rows {} are missing their queens",
                empty.iter().format(", ")
            )),
        };
        missing
            .into_iter()
            .chain(self.attacks().map(|attack| attack.to_string()))
    }

    fn chess_squares(&self) -> impl Iterator<Item = ChessSquare> {
        self.places().map(|place| ChessSquare::at(self.size, place))
    }

    pub(crate) fn places(&self) -> impl ExactSizeIterator<Item = Place> {
        self.queens.iter().map(|queen| queen.place())
    }

    pub(crate) fn to_solution(&self) -> Option<Solution> {
        let has_each_row = self
            .queens
            .iter()
            .map(|queen| queen.row())
            .eq(Row::all(self.size));
        let columns = self.queens.iter().map(|queen| queen.column().get() as u8);
        has_each_row
            .then(|| Solution::from_valid_columns(self.size, columns))
            .filter(Solution::is_valid)
    }
}

/// A position as serde reads it.
#[derive(Deserialize)]
#[serde(rename = "Position", deny_unknown_fields)]
struct Unchecked {
    size: Size,
    queens: Vec<Square>,
}

impl TryFrom<Unchecked> for Position {
    type Error = Error;

    fn try_from(Unchecked { size, queens }: Unchecked) -> Result<Self, Error> {
        Self::new(size, queens)
    }
}

impl From<&Solution> for Position {
    fn from(solution: &Solution) -> Self {
        Self::from_places(solution.size(), solution.places())
    }
}

impl TryFrom<&Position> for Solution {
    type Error = Error;

    fn try_from(position: &Position) -> Result<Self, Error> {
        let fault = || position.faults().take(1).join("");
        position
            .to_solution()
            .ok_or_else(|| Error::Invalid(format!("not a solution: {}", fault())))
    }
}

/// Reads each row's column, from 1, between spaces, commas or semicolons, with or without brackets and quotes.
impl FromStr for Position {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let separates = |c: char| c.is_whitespace() || ",;[](){}\"'\u{feff}".contains(c);
        let column = |word: &str| {
            whole_number(word).and_then(|number| number.try_into().ok()).ok_or_else(|| {
                Error::Invalid(format!(
                    "{} is not a column: give each row's column as a number from 1, as in 2 4 1 3",
                    quoted(word)
                ))
            })
        };
        let columns: Vec<_> = text
            .split(separates)
            .filter(|word| !word.is_empty())
            .map(column)
            .try_collect()?;
        Self::from_columns(columns.into_iter())
    }
}

/// Spreadsheets and NumPy write whole numbers as 3.0 or 3e+00.
pub(crate) fn whole_number(word: &str) -> Option<i64> {
    let number: f64 = word.parse().ok()?;
    (number.abs() < 1e15 && number.fract() == 0.0).then_some(number as i64)
}

/// Two queens on one line. An attack prints as a sentence that names their squares and the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    queens: [ChessSquare; 2],
    line: &'static str,
}

impl Attack {
    /// Where the two stand.
    pub fn queens(&self) -> [ChessSquare; 2] {
        self.queens
    }

    /// Every pair that attack each other. The squares must all differ.
    pub(crate) fn among(
        queens: impl IntoIterator<Item = ChessSquare>,
    ) -> impl Iterator<Item = Self> {
        let pairs = queens.into_iter().array_combinations();
        pairs.filter_map(|[first, second]| Self::between(first, second))
    }

    pub(crate) fn between(a: ChessSquare, b: ChessSquare) -> Option<Self> {
        let line = a.line_to(b)?;
        Some(Self {
            queens: [a, b],
            line,
        })
    }
}

impl fmt::Display for Attack {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = self.queens;
        write!(f, "the queens on {a} and {b} share a {}", self.line)
    }
}
