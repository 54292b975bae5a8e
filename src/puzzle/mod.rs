//! Completion puzzles: making them, writing them, and scoring answers to them.
//!
//! ```text
//! every.rs, random.rs or a file → drafts → complete.rs → Puzzle → table.rs, parquet.rs or a sheet
//! ```

mod complete;
mod every;
mod maker;
mod output;
#[cfg(feature = "parquet")]
mod parquet;
mod random;
mod score;
mod table;
mod value;

pub use maker::Puzzles;
pub use output::PuzzleListing;
pub use score::{Marks, Score, Scores, Verdict};
pub use value::Puzzle;
