//! Selections: parsed, bound to a size, tested on boards, and mined for what a search can rule out.
//!
//! ```text
//! text → tokens → Expression → (with a size) Predicate → Goal: constraints and a filter
//! ```

mod bind;
mod expression;
mod implied;
mod mention;
mod operand;
mod parse;
mod predicate;
mod quantity;
mod question;
mod selection;
mod token;

pub(crate) use predicate::{Predicate, Ranked};
pub(crate) use question::{Clause, Goal, Question};
pub use selection::Selection;
