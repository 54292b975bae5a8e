//! Finding solutions, in order.

mod chunk;
mod control;
mod kernel;
mod lanes;
mod lister;
mod ordered;
mod parallel;
mod plain;
mod sample;
mod sort;
mod symmetric;
#[cfg(test)]
mod tests;

pub(crate) use chunk::{Chunks, Region};
pub use control::{Control, Settings};
pub(crate) use lanes::LaneSearch;
pub(crate) use lister::Lister;
pub(crate) use ordered::{InOrder, Tally};
pub(crate) use parallel::Team;
pub use plain::plain_solutions;
pub(crate) use sample::seconds_per_solution;
pub(crate) use symmetric::{Turn, count_symmetric};

/// The positions of the set bits, lowest first.
fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}
