//! Files that appear only when they are whole, leases and locks that keep runs apart, and compression.

mod compress;
#[cfg(feature = "cli")]
mod identity;
#[cfg(feature = "dataset")]
mod lease;
mod links;
mod output;

pub(crate) use compress::decompressed;
#[cfg(feature = "cli")]
pub(crate) use identity::Identity;
#[cfg(feature = "dataset")]
pub(crate) use lease::{Lease, Purpose, lock};
pub use output::OutputFile;
#[cfg(feature = "dataset")]
pub(crate) use output::{TEMPORARY_PREFIX, sync_folder};
