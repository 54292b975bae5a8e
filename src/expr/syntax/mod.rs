//! An expression as it stands before the size is known: its tokens, its grammar and its types.

mod call;
mod definitions;
mod expression;
mod names;
mod parse;
mod term;
mod token;
mod types;

pub(super) use definitions::Definition;
pub(crate) use definitions::Definitions;
pub(super) use expression::Expression;
pub(super) use names::unknown;
pub(super) use term::{Aggregate, Closure, Kind, Listed, Loop, Term, Type};
pub(super) use token::{Fault, Span, Token, fault};
