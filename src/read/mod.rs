//! One file's bytes as boards, in whatever layout; and instances. `ARCHITECTURE.md` has the stages.

mod cell;
mod choose;
mod claims;
mod cut;
mod document;
mod entry;
mod file;
mod foreign;
mod found;
mod gather;
mod habits;
mod heading;
mod instance;
mod json;
mod layout;
mod line;
mod names;
#[cfg_attr(not(feature = "npy"), path = "npy_absent.rs")]
mod npy;
mod options;
mod parameters;
#[cfg_attr(not(feature = "parquet"), path = "parquet/absent.rs")]
pub(crate) mod parquet;
mod peel;
mod rank_claims;
mod readings;
mod resolver;
mod score;
mod source;
mod stop;
mod stream;
mod table;
mod text;
mod typed;
mod untruths;

pub(crate) use document::{Document, Posed, Prediction};
pub(crate) use entry::{Entry, Spot};
pub(crate) use file::{Generated, InputFile, Origin};
pub(crate) use found::Parsed;
pub(crate) use heading::{Cells, Column, Heading, Role};
pub use options::InputFormat;
pub(crate) use options::Options;
#[cfg(feature = "dataset")]
pub(crate) use source::Author;
pub(crate) use source::Source;
pub(crate) use typed::{one_board, typed_board};
