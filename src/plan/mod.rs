//! From a question to its plan, and from the plan to the answer.
//!
//! ```text
//! Count  → planner (rewrite, costs) → Plan: weighted parts → units → sums → rows
//! Search → ListPlan → pieces → batches in order
//! Sample → SamplePlan → rounds of boards
//! ```

mod approximation;
mod batch;
mod by_board;
mod costs;
mod count;
mod count_plan;
mod counts;
mod deliver;
mod estimate;
mod explain;
mod explain_count;
#[cfg(test)]
mod expression_tests;
mod first_ranks;
mod heatmap;
mod iterator;
mod list_plan;
mod marginal;
#[cfg(feature = "jobs")]
mod packed;
mod part;
mod planner;
mod projection;
mod rank_table;
mod ranks;
mod replay;
mod rewrite;
mod sample;
mod scan;
#[cfg(test)]
mod scan_tests;
mod search;
mod seek;
#[cfg(test)]
mod seek_tests;
#[cfg(feature = "jobs")]
mod series;
mod settle;
mod solve;
mod split;
mod sums;
mod supply;
#[cfg(test)]
mod tests;
#[cfg(feature = "cli")]
mod verify;

pub use approximation::Approximation;
pub(crate) use batch::{Batch, Delivery, Ranks};
pub use count::Count;
pub use count_plan::{Method, Plan};
pub use counts::{Counts, Group};
pub use estimate::Estimate;
pub(crate) use estimate::rank_digits;
pub(crate) use first_ranks::FirstRanks;
pub use heatmap::Heatmap;
pub use iterator::{Solutions, solutions};
pub use projection::Projection;
pub(crate) use ranks::Ranker;
pub use sample::{Sample, SampleMethod};
pub use search::Search;
pub use solve::Solve;
pub(crate) use split::Division;
pub use split::Split;
pub(crate) use supply::Supply;
#[cfg(all(test, feature = "jobs"))]
pub(crate) use tests::Whims;
#[cfg(feature = "jobs")]
pub(crate) use {
    costs::{Costs, Modelled},
    count_plan::PROCESS_BYTES,
    list_plan::ListPlan,
    packed::{ListUnits, Unpacker},
    part::{Engine, Part},
    replay::Batches,
    series::Series,
    sums::{Figure, PartSum, Term, rows},
};
#[cfg(feature = "dataset")]
pub(crate) use {
    replay::{Recorded, at_odds},
    split::Cuts,
    supply::Given,
};
