//! The searches of the tree: all solutions in order, all of them in any order, or some at random.

mod census;
mod chunk;
mod completions;
mod decoder;
mod draw;
mod early;
mod fewest;
mod finds;
mod folded;
mod heatmap;
mod kernel;
mod lanes;
mod lister;
mod node;
mod pieces;
mod plain;
mod population;
#[cfg(feature = "jobs")]
mod prefixes;
mod queue;
mod random;
mod rules;
mod sample;
mod scope;
mod sort;
mod symmetric;
mod task;
#[cfg(test)]
mod tests;
mod traversal;
mod units;
mod walk;
mod worker;

pub(crate) use census::{Census, Membership, Tally};
pub(crate) use completions::Completer;
pub(crate) use lister::{Found, Lister};
pub(crate) use node::Node;
pub(crate) use pieces::{Piece, Pieces, collecting_bytes, collects};
pub use plain::plain_solutions;
pub(crate) use population::Population;
#[cfg(feature = "jobs")]
pub(crate) use prefixes::Prefixes;
pub(crate) use queue::PieceQueue;
pub(crate) use random::{Outcome, Restarts, SPELL};
pub(crate) use rules::Rules;
pub(crate) use sample::Sample;
pub(crate) use scope::{Images, Scope, members};
pub(crate) use task::{SearchKind, Task};
pub(crate) use traversal::{SYMMETRY_LOSS, Traversal, can_shift, tasks_for};
pub(crate) use units::TreeUnits;
pub(crate) use walk::RandomWalk;
