//! A square, and its names.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::{Place, Size};
use crate::error::{Error, quoted};

const LETTERS: usize = 26;

/// A square of a board of known size. It prints as in chess: on 8×8 the top left is `a8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square {
    pub(crate) size: Size,
    /// From 1 at the top.
    pub(crate) row: usize,
    /// From 1 at the left.
    pub(crate) column: usize,
}

impl Square {
    /// Every square of a board: the rows from the top, and each row from the left.
    pub fn by_row(size: Size) -> impl Iterator<Item = Vec<Self>> {
        let lines = 0..size.get();
        let row = move |row| (0..size.get()).map(move |column| Self::at(size, (row, column)));
        lines.map(move |number| row(number).collect())
    }

    /// From 1 at the top.
    pub fn row(self) -> usize {
        self.row
    }

    /// From 1 at the left.
    pub fn column(self) -> usize {
        self.column
    }

    /// The number in its name, which counts from 1 at the bottom.
    pub fn rank(self) -> usize {
        self.size.get() + 1 - self.row
    }

    /// The letters in its name: `a` to `z`, and then `aa`, `ab`.
    pub fn file(self) -> String {
        file_letters(self.column).collect()
    }

    /// Whether a queen here attacks another square.
    pub fn attacks(self, other: Self) -> bool {
        self != other && self.line_to(other).is_some()
    }

    /// The kind of line that it shares with another square.
    pub(crate) fn line_to(self, other: Self) -> Option<&'static str> {
        match self.column.abs_diff(other.column) {
            _ if self.row == other.row => Some("row"),
            0 => Some("column"),
            across => (across == self.row.abs_diff(other.row)).then_some("diagonal"),
        }
    }

    pub(crate) fn at(size: Size, (row, column): Place) -> Self {
        Self {
            size,
            row: row + 1,
            column: column + 1,
        }
    }

    pub(crate) fn place(self) -> Place {
        (self.row - 1, self.column - 1)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (file, rank) = (self.column, self.rank());
        SquareName::Algebraic { file, rank }.fmt(f)
    }
}

/// A square as it was typed. Which one it is, if any, depends on the size. All numbers are from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SquareName {
    Numbers { row: usize, column: usize },
    Algebraic { file: usize, rank: usize },
}

impl SquareName {
    /// The error is a sentence that says what the board has.
    pub(crate) fn on(self, size: Size) -> Result<Square, String> {
        let n = size.get();
        let (row, column) = match self {
            Self::Numbers { row, column } => (row, column),
            Self::Algebraic { file, rank } => ((n + 1).saturating_sub(rank), file),
        };
        if (1..=n).contains(&row) && (1..=n).contains(&column) {
            return Ok(Square { size, row, column });
        }
        let fix = match self {
            Self::Numbers { .. } => format!("rows and columns go from 1 to {n}"),
            Self::Algebraic { .. } => {
                format!("squares go from a1 to {}", Square::at(size, (0, n - 1)))
            }
        };
        Err(format!("the square {self} is off the {n}×{n} board: {fix}"))
    }
}

impl fmt::Display for SquareName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Numbers { row, column } => write!(f, "{row},{column}"),
            Self::Algebraic { file, rank } => write!(f, "{}{rank}", file_letters(file).format("")),
        }
    }
}

fn file_letters(file: usize) -> impl Iterator<Item = char> {
    let (laps, last) = ((file - 1) / LETTERS, (file - 1) % LETTERS);
    let indices = laps.checked_sub(1).into_iter().chain([last]);
    indices.map(|index| char::from(b'a' + index as u8))
}

/// Reads `4,4`, with or without brackets, or `d5` in any letter case.
impl FromStr for SquareName {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let bare = text.trim().trim_matches(['(', ')', '[', ']']).trim();
        let number = |digits: &str| {
            let is_plain = digits.bytes().all(|byte| byte.is_ascii_digit());
            digits.parse().ok().filter(|_| is_plain)
        };
        let numbers = || {
            let (row, column) = bare.split_once(',')?;
            let (row, column) = (number(row.trim())?, number(column.trim())?);
            Some(Self::Numbers { row, column })
        };
        let algebraic = || {
            let (letters, digits) = bare.split_at(bare.find(|c: char| !c.is_ascii_alphabetic())?);
            let value = |letter: u8| usize::from(letter.to_ascii_lowercase() - b'a') + 1;
            let file = match *letters.as_bytes() {
                [only] => value(only),
                [first, second] => LETTERS * value(first) + value(second),
                _ => return None,
            };
            number(digits).map(|rank| Self::Algebraic { file, rank })
        };
        numbers().or_else(algebraic).ok_or_else(|| {
            Error::Invalid(format!(
                "{} is not a square: give one, as row,column from 1 like 4,4, or as in chess like d5",
                quoted(text)
            ))
        })
    }
}
