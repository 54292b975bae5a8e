//! Picks and runs the search or the count for a question.

mod batches;
mod count;
mod estimate;
mod explain;
mod first_ranks;
mod groups;
mod iterator;
mod rank_table;
mod ranks;
mod replay;
mod search;
#[cfg(feature = "jobs")]
mod sections;
mod solve;
#[cfg(feature = "jobs")]
mod stretches;

pub(crate) use batches::{Batch, Delivery};
pub use count::Count;
pub use estimate::Estimate;
pub(crate) use first_ranks::FirstRanks;
pub use iterator::{Solutions, solutions};
pub(crate) use ranks::{Ranker, Ranks, settle};
#[cfg(feature = "dataset")]
pub(crate) use replay::{Recorded, at_odds};
pub use search::Search;
pub use solve::Solve;
#[cfg(feature = "jobs")]
pub(crate) use {
    groups::with_values,
    replay::Batches,
    sections::{Section, Subject},
    stretches::Unpacker,
};
