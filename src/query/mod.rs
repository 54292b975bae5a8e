//! Questions about files and folders of boards.

mod check;

pub use check::{Check, Completeness, Coverage, Finding, Partial, Report};
