//! The language of selections and properties: parsed, bound to a size, evaluated on boards, and mined
//! for what a search can rule out.
//!
//! ```text
//! text → syntax/ → Expression → (with a size) Predicate → Goal: constraints and a filter
//!                                                 ↓
//!                                      formula/, on batches of boards
//! ```

mod bind;
mod cell;
mod check;
mod formula;
mod implied;
#[cfg(feature = "routes")]
mod mention;
mod operator;
mod plain;
mod predicate;
mod property;
mod quantity;
mod question;
mod selection;
mod span;
mod syntax;
#[cfg(test)]
pub(crate) mod tests;
mod text;

pub(crate) use cell::{Beside, CellTexts, ColumnName, flag_in_words, is_missing};
pub(crate) use formula::{
    Bounds, EarlyTests, FEWEST_OPEN, Filter, Formula, LANES, Line, Lines, Planes, Register,
    SquareSum, Verdicts,
};
pub(crate) use predicate::{Predicate, Rank, Ranked};
pub(crate) use property::Key;
pub use property::Property;
pub(crate) use quantity::{Quantity, Values, values};
pub(crate) use question::{Clause, Goal, Question};
pub use selection::Selection;
