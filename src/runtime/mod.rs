//! How work runs: settings, cancelling, progress, threads, the clock and memory.

pub(crate) mod clock;
mod control;
mod guesses;
mod memory;
mod ordered;
#[cfg(feature = "dataset")]
pub(crate) mod process;
mod room;
mod schedule;
mod threads;
mod units;

pub(crate) use clock::Stopwatch;
pub(crate) use control::Workers;
pub use control::{Control, Settings};
pub(crate) use guesses::Guesses;
pub(crate) use memory::{MIB, Needs, in_units};
pub(crate) use ordered::{InOrder, RunningTotals};
pub(crate) use schedule::{run_units, share_out};
#[cfg(feature = "dataset")]
pub(crate) use threads::Ticker;
pub(crate) use threads::{in_background, try_on_threads, with_ticks};
pub(crate) use units::{Context, UnitResult, UnitWorker, Units};
