//! What a condition on a field tells a search, as the field's entry in the table declares it.

use super::Field;
use crate::board::{Constraints, Size, Squares};

#[derive(Clone, Copy)]
pub(crate) enum Implies {
    /// The field is computed for each solution found.
    Nothing,
    /// The value is the side of the board.
    Size,
    /// The value is the number of queens on these squares.
    QueensOn(fn(Size) -> Squares),
    /// The flag is true just when no queen stands on these squares.
    NoQueenOn(fn(Size) -> Squares),
    /// The flag is true just when some queen does.
    SomeQueenOn(fn(Size) -> Squares),
    /// The flag is true just when another field has one of these values.
    Among(Field, &'static [usize]),
    /// A search can enforce some sets of values.
    Rules {
        /// Every value that the field can have, if those are few.
        values: Option<fn(Size) -> &'static [usize]>,
        rules: &'static [Rule],
        /// If the value is the number of pairs of queens a leap apart, the rows and columns of each leap.
        leaps: &'static [[u8; 2]],
    },
    /// The value is the board itself, so it gives every queen.
    Board,
    /// The value is one of the board's images.
    Image,
}

/// Constraints that a solution meets if its value is in a set.
pub(crate) struct Rule {
    pub(crate) values: &'static [usize],
    pub(crate) constrain: fn(&mut Constraints),
    /// Whether the reverse is so too, and nothing is left to test.
    pub(crate) is_exact: bool,
}
