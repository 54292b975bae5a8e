//! The puzzle's values: sizes, squares, solutions and symmetries.

mod class;
mod position;
mod size;
mod solution;
mod square;
mod symmetry;
#[cfg(test)]
pub(crate) mod tests;

pub(crate) use class::Class;
pub use position::{Attack, Position};
pub(crate) use size::MAX_SIZE;
pub use size::{Size, Sizes};
pub use solution::Solution;
pub(crate) use square::Square;
pub use symmetry::Symmetry;
