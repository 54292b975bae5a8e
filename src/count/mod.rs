//! Totals without listing.

mod counts;
mod tree;

pub use counts::Counts;
pub(crate) use tree::count_by_tree;
