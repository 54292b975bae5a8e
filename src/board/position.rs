//! Boards that may or may not be solutions.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::{MAX_SIZE, Place, Size, Solution, Square};
use crate::error::{Error, quoted};

/// Any queens on a board: too few or too many, and attacking each other or not.
///
/// ```
/// let position: queens::Position = "1 3 2 4".parse()?;
/// let first = position.attacks().next().unwrap();
/// assert_eq!(first.to_string(), "the queens on a4 and d1 share a diagonal");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    size: Size,
    /// From the top left, row by row.
    queens: Vec<Square>,
}

impl Position {
    /// The places must be on the board, and all differ.
    pub(crate) fn new(size: Size, places: impl IntoIterator<Item = Place>) -> Self {
        let queens = places
            .into_iter()
            .sorted_unstable()
            .map(|place| Square::at(size, place));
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
        let queens = (1..)
            .zip(columns)
            .map(|(row, column)| Square { size, row, column })
            .collect_vec();
        match queens.iter().find(|queen| !(1..=n).contains(&queen.column)) {
            None => Ok(Self { size, queens }),
            Some(Square { row, column, .. }) => {
                let fix = match column {
                    0 => "count columns from 1, not from 0".to_owned(),
                    _ if n == 1 => {
                        "put spaces or commas between the rows' columns, as in 2 4 1 3".to_owned()
                    }
                    _ => format!("give one column from 1 to {n} for each row"),
                };
                Err(Error::Invalid(format!(
                    "row {row} has column {column}, which is off the {n}×{n} board: {fix}"
                )))
            }
        }
    }

    /// The side of the board.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Every pair of queens that attack each other, from the top down.
    pub fn attacks(&self) -> impl Iterator<Item = Attack> {
        Attack::among(self.queens.iter().copied())
    }

    /// What keeps it from being a solution, in words: the rows with no queen, and then each attack.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        let is_empty = |&row: &usize| self.queens.iter().all(|queen| queen.row != row);
        let empty = (1..=self.size.get()).filter(is_empty).collect_vec();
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

    pub(crate) fn places(&self) -> impl ExactSizeIterator<Item = Place> {
        self.queens.iter().map(|queen| queen.place())
    }

    pub(crate) fn to_solution(&self) -> Option<Solution> {
        let has_each_row = self
            .queens
            .iter()
            .map(|queen| queen.row)
            .eq(1..=self.size.get());
        let columns = self.queens.iter().map(|queen| queen.column as u8);
        has_each_row
            .then(|| Solution::from_valid_columns(self.size, columns))
            .filter(Solution::is_valid)
    }
}

impl From<&Solution> for Position {
    fn from(solution: &Solution) -> Self {
        Self::new(solution.size(), solution.places())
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

/// Two queens on one line. It prints as a sentence that names their squares and the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    queens: [Square; 2],
    line: &'static str,
}

impl Attack {
    /// Where the two stand.
    pub fn queens(&self) -> [Square; 2] {
        self.queens
    }

    /// Every pair that attack each other. The squares must all differ.
    pub(crate) fn among(queens: impl IntoIterator<Item = Square>) -> impl Iterator<Item = Self> {
        let pairs = queens.into_iter().array_combinations();
        pairs.filter_map(|[first, second]| Self::between(first, second))
    }

    pub(crate) fn between(a: Square, b: Square) -> Option<Self> {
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
