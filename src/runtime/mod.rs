//! How work runs: settings, cancelling, progress, threads, the clock, memory and seeds.

pub(crate) mod clock;
mod control;
mod guesses;
mod memory;
mod ordered;
#[cfg(feature = "dataset")]
pub(crate) mod process;
mod random;
mod room;
mod schedule;
mod threads;
mod units;

pub(crate) use clock::Stopwatch;
pub(crate) use control::Workers;
pub use control::{Control, Settings};
pub(crate) use guesses::Guesses;
pub(crate) use memory::{MIB, Needs, in_units};
pub(crate) use ordered::{InOrder, RunningTotals, map_in_order};
pub(crate) use random::{any_bit, mix, seed_of, shuffle, stream};
pub(crate) use schedule::{run_units, share_out, visit_units};
#[cfg(feature = "dataset")]
pub(crate) use threads::Ticker;
pub(crate) use threads::{in_background, try_on_threads, with_ticks};
pub(crate) use units::{Context, UnitResult, UnitWorker, Units};
