//! The puzzle's values: sizes, rows, columns, squares, solutions, symmetries and constraints.

mod attacks;
mod class;
mod constraints;
mod line;
mod name;
mod position;
mod seen;
mod size;
mod solution;
mod span;
mod square;
mod squares;
mod symmetries;
mod symmetry;
#[cfg(test)]
pub(crate) mod tests;
mod verifier;

pub(crate) use attacks::{AttackTable, Attacks};
pub(crate) use class::Class;
pub(crate) use constraints::{Constraints, Turn};
pub use line::{Column, Row};
pub use name::IntoSquare;
pub(crate) use name::SquareName;
pub(crate) use position::whole_number;
pub use position::{Attack, Position};
pub(crate) use seen::{Seen, grow, too_many};
pub(crate) use size::MAX_SIZE;
pub use size::{Size, Sizes};
pub use solution::Solution;
pub(crate) use span::Span;
pub use square::{ChessSquare, Square};
pub(crate) use squares::{Place, Squares, ones};
pub(crate) use symmetries::Symmetries;
pub use symmetry::Symmetry;
pub use verifier::Verifier;
