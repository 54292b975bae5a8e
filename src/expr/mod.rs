//! Selections: parsed, bound to a size, tested on boards, and mined for what a search can rule out.
//!
//! ```text
//! text → tokens → Expression → (with a size) Predicate → Goal: constraints and a filter
//! ```

mod bind;
mod expression;
mod implied;
#[cfg(feature = "cli")]
mod mention;
mod operand;
mod parse;
mod predicate;
mod quantity;
mod question;
mod selection;
mod text;
mod token;

pub(crate) use predicate::{Predicate, Ranked};
pub(crate) use quantity::{Quantity, Values, values};
pub(crate) use question::{Clause, Goal, Question};
pub use selection::Selection;
