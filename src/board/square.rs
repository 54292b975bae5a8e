//! A square, and its names.

use std::fmt;
use std::str::FromStr;

use super::{Place, Size};
use crate::error::{Error, quoted};

const LETTERS: usize = 26;

/// A square of a board of known size. It prints as in chess: on 8×8 the top left is `a8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Square {
    pub(crate) size: Size,
    /// From 1 at the top.
    pub(crate) row: usize,
    /// From 1 at the left.
    pub(crate) column: usize,
}

impl Square {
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
        let (file, rank) = (self.column, self.size.get() + 1 - self.row);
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
            Self::Algebraic { file, rank } => {
                let letter = |index: usize| char::from(b'a' + index as u8);
                let (laps, file) = ((file - 1) / LETTERS, (file - 1) % LETTERS);
                if laps > 0 {
                    write!(f, "{}", letter(laps - 1))?;
                }
                write!(f, "{}{rank}", letter(file))
            }
        }
    }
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
