//! Totals without a listing in order.

mod census;
mod counts;
mod heatmap;
mod parts;
mod tree;

pub(crate) use census::{Groups, with_classes};
pub use counts::Counts;
pub(crate) use heatmap::heatmap;
pub(crate) use tree::{can_shift, sum_over_matches, total};
