//! Work as a numbered list of independent units, which a journal can tick off.

use std::ops::Range;

use super::rules::Rules;
use super::sample::Sample;
use crate::error::Error;
use crate::runtime::Needs;
use crate::runtime::{Control, Settings};
use crate::simd::Backend;

/// A few milliseconds.
const SAMPLE_STEPS: u64 = 20_000;

pub(crate) type GiveUp<'a> = &'a (dyn Fn() -> bool + Sync);
/// One thread's memory, which does unit after unit. Once the work is cancelled, what it yields means nothing.
pub(crate) type UnitWorker<'a> = Box<dyn FnMut(u64) -> Yield + 'a>;

/// What a unit comes to. It is the same on every machine.
#[derive(Default)]
pub(crate) struct Yield {
    pub(crate) numbers: Vec<u128>,
    pub(crate) bytes: Vec<u8>,
}

/// The units depend on the question alone. Journals name them by number, so a release that changes
/// what a unit stands for must go on offering the old units too.
pub(crate) trait Divided: Send + Sync {
    fn method(&self) -> &'static str;

    fn units(&self) -> u64;

    /// By a model, on one thread.
    fn seconds(&self, unit: u64) -> f64;

    /// The end of the units that share their preparation with this one.
    fn end_of_group(&self, unit: u64) -> u64 {
        unit + 1
    }

    /// What some units of one group take if they are done apart from the rest, and their kind. The
    /// model errs alike for all of a kind.
    fn lot(&self, units: Range<u64>) -> (f64, usize) {
        (units.map(|unit| self.seconds(unit)).sum(), 0)
    }

    /// Into how many parts it divides a solution, so that units can have whole numbers of them.
    fn parts(&self) -> u32 {
        1
    }

    fn needs(&self) -> Needs {
        Needs::TREE
    }

    /// Numbers that another division of the same work would not share.
    fn outline(&self, note: &mut dyn FnMut(u64));

    fn worker<'a>(
        &'a self,
        backend: Backend,
        control: &'a Control,
        give_up: GiveUp<'a>,
    ) -> UnitWorker<'a>;
}

/// How many units a share of the tree search should have for each to take about so long, and the seconds of them all.
pub(crate) fn tree_units(
    rules: &Rules,
    share: f64,
    seconds_each: f64,
    settings: &Settings,
) -> Result<(usize, f64), Error> {
    let seconds = Sample::take(rules, SAMPLE_STEPS, None, settings)?.work * Sample::STEP * share;
    Ok(((seconds / seconds_each) as usize, seconds))
}
