//! The eight symmetries of a square board.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Place, Size};
use crate::error::{Error, by_name};

/// A rotation or reflection of the board. A symmetry prints, parses and serializes as its [name](Self::name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Symmetry {
    /// Leaves the board as it is.
    Identity,
    /// A quarter turn clockwise.
    Rotate90,
    /// A half turn.
    Rotate180,
    /// A quarter turn anticlockwise.
    Rotate270,
    /// Swaps left and right.
    FlipLeftRight,
    /// Swaps top and bottom.
    FlipTopBottom,
    /// Reflects in the diagonal from the top left corner.
    Transpose,
    /// Reflects in the diagonal from the top right corner.
    AntiTranspose,
}

/// Every symmetry is some of these three steps, taken in this order.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Steps {
    pub(crate) transpose: bool,
    pub(crate) flip_top_bottom: bool,
    pub(crate) flip_left_right: bool,
}

impl Symmetry {
    /// All eight, in the order that `from_canonical` tries them.
    pub const ALL: [Self; 8] = [
        Self::Identity,
        Self::Rotate90,
        Self::Rotate180,
        Self::Rotate270,
        Self::FlipLeftRight,
        Self::FlipTopBottom,
        Self::Transpose,
        Self::AntiTranspose,
    ];

    /// The name used in every output, such as `rotate90`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Identity => "identity",
            Self::Rotate90 => "rotate90",
            Self::Rotate180 => "rotate180",
            Self::Rotate270 => "rotate270",
            Self::FlipLeftRight => "flip_left_right",
            Self::FlipTopBottom => "flip_top_bottom",
            Self::Transpose => "transpose",
            Self::AntiTranspose => "anti_transpose",
        }
    }

    /// The symmetry that undoes this one.
    #[inline]
    pub fn inverse(self) -> Self {
        use Symmetry::*;
        [
            Identity,
            Rotate270,
            Rotate180,
            Rotate90,
            FlipLeftRight,
            FlipTopBottom,
            Transpose,
            AntiTranspose,
        ][self as usize]
    }

    /// The one symmetry that does this and then `next`.
    ///
    /// ```
    /// use queens::Symmetry::*;
    /// assert_eq!(Transpose.then(FlipLeftRight), Rotate90);
    /// ```
    pub fn then(self, next: Self) -> Self {
        let (mut both, next) = (self.steps(), next.steps());
        if next.transpose {
            // A flip before a transposition is the other flip after it.
            std::mem::swap(&mut both.flip_top_bottom, &mut both.flip_left_right);
        }
        both.transpose ^= next.transpose;
        both.flip_top_bottom ^= next.flip_top_bottom;
        both.flip_left_right ^= next.flip_left_right;
        let found = Self::ALL
            .into_iter()
            .find(|symmetry| symmetry.steps() == both);
        found.expect("the eight symmetries cover every choice of steps")
    }

    /// Where the symmetry takes a square.
    #[inline]
    pub(crate) fn moves(self, (row, column): Place, size: Size) -> Place {
        let steps = self.steps();
        let (row, column) = if steps.transpose {
            (column, row)
        } else {
            (row, column)
        };
        let flipped = |flip, line| if flip { size.get() - 1 - line } else { line };
        (
            flipped(steps.flip_top_bottom, row),
            flipped(steps.flip_left_right, column),
        )
    }

    #[inline]
    pub(crate) fn steps(self) -> Steps {
        // A bit for each symmetry, from the right. A `match` would be a jump that cannot be predicted.
        let takes = |step: u8| step >> self as u8 & 1 == 1;
        let (transpose, flip_top_bottom, flip_left_right) =
            (takes(0b1100_1010), takes(0b1010_1100), takes(0b1001_0110));
        Steps {
            transpose,
            flip_top_bottom,
            flip_left_right,
        }
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Symmetry {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        by_name("symmetry", text, &Self::ALL)
    }
}
