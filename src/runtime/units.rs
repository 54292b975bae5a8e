//! Work as a numbered list of independent units.

use std::ops::Range;

use super::control::Control;
use super::memory::Needs;
use crate::error::Error;
use crate::simd::Backend;

/// One thread's memory, which does unit after unit. Once the work is cancelled, its results mean nothing.
pub(crate) type UnitWorker<'a> = Box<dyn FnMut(u64) -> UnitResult + 'a>;

/// What a unit comes to, the same on every machine.
#[derive(Default)]
pub(crate) struct UnitResult {
    pub(crate) numbers: Vec<u128>,
    #[cfg_attr(not(feature = "jobs"), expect(dead_code))]
    pub(crate) bytes: Vec<u8>,
}

/// What a worker is given.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub(crate) backend: Backend,
    pub(crate) control: &'a Control,
    pub(crate) is_cancelled: &'a (dyn Fn() -> bool + Sync),
    /// Takes the number of matches that were just counted.
    pub(crate) found: &'a (dyn Fn(u128) + Sync),
    /// Cancels all the units, whose run then ends with this error.
    pub(crate) fail: &'a (dyn Fn(Error) + Sync),
}

/// Journals name units by number, so what a unit of a given cut contains must never change.
pub(crate) trait Units: Send + Sync {
    fn len(&self) -> u64;

    /// By a model, on one thread. Zero where nothing is known.
    fn seconds(&self, unit: u64) -> f64;

    /// The end of the units that share their preparation with this one.
    fn end_of_group(&self, unit: u64) -> u64 {
        unit + 1
    }

    /// What some units of one group take if they are done apart from the rest, and their kind. The
    /// model errs alike for all of a kind.
    #[cfg_attr(not(feature = "jobs"), allow(dead_code))]
    fn lot(&self, units: Range<u64>) -> (f64, usize) {
        (units.map(|unit| self.seconds(unit)).sum(), 0)
    }

    /// What the sum of the results must be divided by, so that each can be a whole number.
    fn divisor(&self) -> u32 {
        1
    }

    fn needs(&self) -> Needs {
        Needs::TREE
    }

    /// Gives numbers that another cut of the same work would not share.
    #[cfg_attr(not(feature = "jobs"), allow(dead_code))]
    fn outline(&self, note: &mut dyn FnMut(u64));

    fn worker<'a>(&'a self, context: Context<'a>) -> UnitWorker<'a>;
}
