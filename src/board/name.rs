//! The ways to name a square.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::{ChessSquare, Size, Square};
use crate::error::{Error, quoted};

const LETTERS: usize = 26;

/// What names a square: a [`Square`], a [`ChessSquare`], or text, which is `4,4` as row and column
/// from 1, or `d5` as in chess. No other crate can implement this trait.
pub trait IntoSquare {
    #[doc(hidden)]
    fn into_name(self) -> Result<SquareName, Error>;
}

impl IntoSquare for Square {
    fn into_name(self) -> Result<SquareName, Error> {
        Ok(self.into())
    }
}

impl IntoSquare for ChessSquare {
    fn into_name(self) -> Result<SquareName, Error> {
        self.square().into_name()
    }
}

impl<Text: AsRef<str>> IntoSquare for Text {
    fn into_name(self) -> Result<SquareName, Error> {
        self.as_ref().parse()
    }
}

/// A square as it was typed. The size decides which square a name means, if any. All numbers are from 1.
///
/// The type is `pub` for [`IntoSquare`], and stays unexported, which seals that trait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum SquareName {
    Numbers { row: usize, column: usize },
    Algebraic { file: usize, rank: usize },
}

impl SquareName {
    /// The error is a sentence that says what the board has.
    pub(crate) fn on(self, size: Size) -> Result<ChessSquare, String> {
        let n = size.get();
        let (row, column) = match self {
            Self::Numbers { row, column } => (row, column),
            Self::Algebraic { file, rank } => ((n + 1).saturating_sub(rank), file),
        };
        if (1..=n).contains(&row) && (1..=n).contains(&column) {
            return Ok(ChessSquare::at(size, (row - 1, column - 1)));
        }
        let fix = match self {
            Self::Numbers { .. } => format!("rows and columns go from 1 to {n}"),
            Self::Algebraic { .. } => {
                format!(
                    "squares go from a1 to {}",
                    ChessSquare::at(size, (0, n - 1))
                )
            }
        };
        Err(format!("the square {self} is off the {n}×{n} board: {fix}"))
    }
}

impl From<Square> for SquareName {
    fn from(square: Square) -> Self {
        let (row, column) = (square.row().get(), square.column().get());
        Self::Numbers { row, column }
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

pub(super) fn file_letters(file: usize) -> impl Iterator<Item = char> {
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
