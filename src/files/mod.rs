//! Files that appear only when they are whole, and compression.

mod compress;
mod output;

pub(crate) use compress::decompressed;
pub use output::OutputFile;
#[cfg(feature = "dataset")]
pub(crate) use output::{TEMPORARY_PREFIX, sync_folder};
