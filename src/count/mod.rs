//! Totals without a listing in order.

mod census;
mod counts;
#[cfg(feature = "jobs")]
mod divided;
mod heatmap;
mod method;
mod parts;
mod projection;
mod tree;

pub(crate) use census::{Groups, with_classes};
pub use counts::Counts;
#[cfg(feature = "jobs")]
pub(crate) use counts::solutions_by_orbit_size;
#[cfg(feature = "jobs")]
pub(crate) use divided::{divide_census, divide_total};
pub(crate) use heatmap::heatmap;
pub use method::Method;
pub use projection::Projection;
pub(crate) use tree::{SYMMETRY_LOSS, can_shift, share_searched, sum_over_matches};
