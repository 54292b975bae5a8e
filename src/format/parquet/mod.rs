//! Parquet. `absent.rs` stands in for this folder without the cargo feature.

mod cells;
mod read;
mod write;

pub(crate) use cells::{Cells, Gatherer};
pub(crate) use read::Rows;
pub(crate) use write::Encoder;
