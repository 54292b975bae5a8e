//! One file's bytes as boards, in whatever layout; and instances.
//!
//! ```text
//! bytes → lines → a layout's parser → Found, as written → Resolver → Reading
//! ```

mod claims;
mod detect;
mod file;
mod foreign;
mod found;
mod grid;
mod habits;
mod heading;
mod instance;
mod json;
mod line;
mod names;
mod options;
mod parameters;
#[cfg_attr(not(feature = "parquet"), path = "parquet/absent.rs")]
pub(crate) mod parquet;
mod rank_claims;
mod resolver;
mod source;
mod stream;
mod table;
mod typed;

pub(crate) use file::{Entry, Generated, InputFile, Origin, Spot};
pub(crate) use found::Reading;
#[cfg(feature = "dataset")]
pub(crate) use heading::Author;
pub(crate) use heading::{Cells, Column, Heading, Role};
pub use options::InputFormat;
pub(crate) use options::Options;
pub(crate) use source::Source;
pub(crate) use typed::one_board;
