//! Finding solutions: all of them in order, all of them in any order, or one at random.

mod chunk;
mod decoder;
#[cfg(feature = "jobs")]
mod divided;
mod fewest;
mod finds;
mod folded;
mod kernel;
mod lanes;
mod lister;
mod node;
mod parallel;
mod pieces;
mod plain;
#[cfg(feature = "jobs")]
mod prefixes;
mod random;
mod rules;
mod sample;
mod scope;
mod sort;
mod task;
#[cfg(test)]
mod tests;
mod worker;

pub(crate) use chunk::MAX_OPEN;
pub(crate) use finds::Finds;
pub(crate) use lister::{Found, Lister};
pub(crate) use node::Node;
pub(crate) use parallel::PieceQueue;
pub(crate) use pieces::{Pieces, collecting_bytes, collects};
pub use plain::plain_solutions;
pub(crate) use random::{Outcome, Restarts};
pub(crate) use rules::Rules;
pub(crate) use sample::Sample;
pub(crate) use scope::{Scope, keep_images, members};
pub(crate) use task::Task;
pub(crate) use worker::{Sink, TreeWorker};
#[cfg(feature = "jobs")]
pub(crate) use {
    divided::{Divided, GiveUp, UnitWorker, Yield, tree_units},
    prefixes::Prefixes,
    task::spread,
};
