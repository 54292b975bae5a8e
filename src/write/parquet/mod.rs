//! Writing Parquet. `absent.rs` stands in for this folder without the cargo feature.

mod cells;
mod stored;
mod typed;
mod write;

use std::panic::{AssertUnwindSafe, catch_unwind};

use parquet::errors::ParquetError;

pub(crate) use cells::{Cells, Gatherer};
pub(crate) use stored::{Meaning, StoredRow, StoredType, meaning, reinterpreted};
pub(crate) use write::{Encoder, properties, writing};

/// In the metadata of every file that we write.
pub(crate) const VERSION_KEY: &str = "queens.format_version";

/// The Parquet and Arrow crates panic on some damaged files. Either way the error is their own words.
pub(crate) fn guarded<T>(call: impl FnOnce() -> Result<T, ParquetError>) -> Result<T, String> {
    let cause = match catch_unwind(AssertUnwindSafe(call)) {
        Ok(Ok(done)) => return Ok(done),
        Ok(Err(error)) => error.to_string(),
        Err(panic) => match panic.downcast::<String>() {
            Ok(message) => *message,
            Err(panic) => panic.downcast_ref().copied().unwrap_or("a panic").into(),
        },
    };
    Err(cause.replace(char::is_control, " "))
}
