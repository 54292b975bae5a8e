//! Picks and runs the search or the count for a question.

mod batches;
mod count;
mod estimate;
mod explain;
mod groups;
mod iterator;
mod memory;
mod ranks;
mod search;
mod solve;

pub(crate) use batches::{Batch, Delivery};
pub use count::Count;
pub use estimate::Estimate;
#[cfg(feature = "dataset")]
pub(crate) use estimate::in_units;
pub use iterator::{Solutions, solutions};
pub(crate) use ranks::{Ranker, Ranks, settle};
pub use search::Search;
pub use solve::Solve;
