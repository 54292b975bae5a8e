//! Finding solutions: all of them in order, all of them in any order, or one at random.

mod chunk;
mod control;
mod decoder;
#[cfg(feature = "jobs")]
mod divided;
mod explorer;
mod fewest;
mod finds;
mod folded;
mod guesses;
mod kernel;
mod lanes;
mod lister;
mod memory;
mod node;
mod ordered;
mod parallel;
mod pieces;
mod plain;
#[cfg(feature = "jobs")]
mod prefixes;
mod random;
mod room;
mod rules;
mod sample;
mod scope;
mod sort;
mod task;
#[cfg(test)]
mod tests;

pub(crate) use chunk::MAX_OPEN;
pub use control::{Control, Settings};
pub(crate) use explorer::{Explorer, Sink};
pub(crate) use finds::Finds;
pub(crate) use guesses::Guesses;
pub(crate) use lister::{Found, Lister};
pub(crate) use memory::{MIB, Needs, in_units};
pub(crate) use node::Node;
pub(crate) use ordered::{InOrder, Tally};
pub(crate) use parallel::{Crew, Team, on_threads, try_on_threads};
pub(crate) use pieces::{Pieces, collecting_bytes, collects};
pub use plain::plain_solutions;
pub(crate) use random::{Luck, Restarts};
pub(crate) use rules::Rules;
pub(crate) use sample::Sample;
pub(crate) use scope::{Scope, keep_images, members};
pub(crate) use task::Task;
#[cfg(feature = "jobs")]
pub(crate) use {
    divided::{Divided, GiveUp, UnitWorker, Yield, tree_units},
    prefixes::Prefixes,
    task::spread,
};
