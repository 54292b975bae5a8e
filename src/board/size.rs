//! Board sizes, and ranges of them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, ErrorKind, Subject, quoted};

pub(crate) const MAX_SIZE: usize = 64;

/// The side of the board, from 1 to 64. A size prints, parses and serializes as its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub struct Size(u8);

impl Size {
    /// The size `n`, or an error if it is not from 1 to 64.
    #[inline]
    pub fn new(n: usize) -> Result<Self, Error> {
        match n {
            1..=MAX_SIZE => Ok(Self(n as u8)),
            _ => Err(not_a_size(&n.to_string(), "")),
        }
    }

    /// The number of rows, of columns and of queens.
    #[inline]
    pub fn get(self) -> usize {
        self.0.into()
    }

    /// One bit for each column. Bit 0 is the leftmost.
    pub(crate) fn all_columns(self) -> u64 {
        u64::MAX >> (MAX_SIZE - self.get())
    }
}

/// `or_else` names what else the text could have been.
fn not_a_size(text: &str, or_else: &str) -> Error {
    let cause = format!(
        "{} is not a size: give a whole number from 1 to {MAX_SIZE}{or_else}",
        quoted(text)
    );
    Error::new(ErrorKind::Size, Subject::Text(text.into()), cause)
}

impl TryFrom<usize> for Size {
    type Error = Error;

    fn try_from(n: usize) -> Result<Self, Error> {
        Self::new(n)
    }
}

impl From<Size> for usize {
    fn from(size: Size) -> Self {
        size.get()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.trim()
            .parse()
            .map_err(|_| not_a_size(text, ""))
            .and_then(Self::new)
    }
}

/// One size or an inclusive range of them, written `8`, `4..12`, `4..=12` or `4-12`.
///
/// ```
/// let sizes: queens::Sizes = "4..6".parse()?;
/// assert_eq!(sizes.iter().map(|size| size.get()).collect::<Vec<_>>(), [4, 5, 6]);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Sizes {
    smallest: Size,
    largest: Size,
}

impl Sizes {
    /// The sizes from `smallest` to `largest`, both included.
    pub fn new(smallest: Size, largest: Size) -> Result<Self, Error> {
        if smallest > largest {
            return Err(Error::Invalid(format!(
                "the range {smallest}..{largest} runs backwards: \
                 put the smaller size first, as in {largest}..{smallest}"
            )));
        }
        Ok(Self { smallest, largest })
    }

    /// The two ends of a range as it is written, or one number twice.
    pub(crate) fn ends(text: &str) -> (&str, &str) {
        let mut marks = ["..=", "..", "-"].iter();
        marks
            .find_map(|mark| text.split_once(mark))
            .unwrap_or((text, text))
    }

    /// The sizes, smallest first.
    pub fn iter(self) -> impl Iterator<Item = Size> + Clone {
        (self.smallest.0..=self.largest.0).map(Size)
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.smallest == self.largest {
            self.smallest.fmt(f)
        } else {
            write!(f, "{}..{}", self.smallest, self.largest)
        }
    }
}

impl From<Size> for Sizes {
    fn from(size: Size) -> Self {
        Self {
            smallest: size,
            largest: size,
        }
    }
}

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (smallest, largest) = Self::ends(text);
        match (smallest.parse(), largest.parse()) {
            (Ok(smallest), Ok(largest)) => Self::new(smallest, largest),
            _ => Err(not_a_size(text, ", or a range such as 4..12")),
        }
    }
}
