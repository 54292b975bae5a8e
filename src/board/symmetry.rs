//! The eight symmetries of a square board.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, by_name};

/// A rotation or reflection of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
pub(super) struct Steps {
    pub(super) transpose: bool,
    pub(super) flip_top_bottom: bool,
    pub(super) flip_left_right: bool,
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
        match self {
            Self::Rotate90 => Self::Rotate270,
            Self::Rotate270 => Self::Rotate90,
            own_inverse => own_inverse,
        }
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

    #[inline]
    pub(super) fn steps(self) -> Steps {
        let (transpose, flip_top_bottom, flip_left_right) = match self {
            Self::Identity => (false, false, false),
            Self::Rotate90 => (true, false, true),
            Self::Rotate180 => (false, true, true),
            Self::Rotate270 => (true, true, false),
            Self::FlipLeftRight => (false, false, true),
            Self::FlipTopBottom => (false, true, false),
            Self::Transpose => (true, false, false),
            Self::AntiTranspose => (true, true, true),
        };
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
