//! Files and folders of boards: read as one list, then selected and written, or checked.

mod batches;
mod carried;
mod check;
mod convert;
mod file;
#[cfg(feature = "dataset")]
mod folder;
mod input;
mod named;

pub use check::{Check, Completeness, Coverage, Finding, Partial, Report};
pub use convert::Query;
pub use input::Input;
