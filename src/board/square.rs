//! A square, and its name in algebraic notation.

use std::fmt;

use super::Size;

/// A square of a board of known size. It prints as in chess: on 8×8 the top left is `a8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Square {
    pub(crate) size: Size,
    /// From 1 at the top.
    pub(crate) row: usize,
    /// From 1 at the left.
    pub(crate) column: usize,
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |index: usize| char::from(b'a' + index as u8);
        let (laps, file) = ((self.column - 1) / 26, (self.column - 1) % 26);
        if laps > 0 {
            write!(f, "{}", letter(laps - 1))?;
        }
        write!(f, "{}{}", letter(file), self.size.get() + 1 - self.row)
    }
}
