//! What a count would come to, judged from a sample of its work.

use std::time::Instant;

use super::method::Method;
use super::tree::share_searched;
use crate::board::Solution;
use crate::error::Error;
use crate::runtime::{Guesses, Settings};
use crate::tree::{Finds, Sample, Scope};

const HOUR: f64 = 3600.0;
/// Separate samples of the tree, each of about a tenth of a second at most.
const TREE_SAMPLES: u64 = 32;
const TREE_STEPS: u64 = 400_000;

/// An estimate of a count, with its error bars. It is not a count.
///
/// Each figure, give or take its error, holds at least 19 times in 20. The total's error allows for
/// matches that the sample missed: if it met few or none, their sum is an upper bound, and may be a
/// generous one. That error is 0 only if the total is exact.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Projection {
    /// The expected number of solutions. It is the same on every machine.
    pub total: f64,
    /// How far the real number may be from that.
    pub total_error: f64,
    /// The time that counting them takes, summed over the threads, on this CPU as busy as it was.
    pub core_hours: f64,
    /// How far the real time may be from that.
    pub core_hours_error: f64,
}

impl Projection {
    /// It adds 1 to the control's work.
    pub(crate) fn of(scope: &Scope, method: Method, settings: &Settings) -> Result<Self, Error> {
        // More threads than cores would only make each seem slower.
        let on_cores = settings.clone().threads(settings.parallelism());
        let of_tree = |finds: Finds| {
            (
                finds.passing.mean(),
                finds.error(scope.goal.filter.as_ref()),
            )
        };
        let ((total, total_error), seconds) = match method.join(scope, settings)? {
            Some(join) if join.units() == 0 => return Self::by_counting(scope, method, settings),
            Some(join) => match join.sample(on_cores.workers(join.needs())?, &settings.control)? {
                [totals, seconds] if totals.has_enough_hits() => {
                    ((totals.mean(), totals.error(totals.largest)), seconds)
                }
                // A sliver shows nothing of what others could hold, but a walk down the tree does.
                [_, seconds] => (of_tree(sample_tree(scope, &settings.aside())?.0), seconds),
            },
            None => {
                sample_tree(scope, settings).map(|(finds, seconds)| (of_tree(finds), seconds))?
            }
        };
        Ok(Self {
            total,
            total_error,
            core_hours: seconds.mean() / HOUR,
            core_hours_error: seconds.spread() / HOUR,
        })
    }

    /// For a count that takes less than its sample would: it is run, and has no error.
    pub(crate) fn by_counting(
        scope: &Scope,
        method: Method,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let start = Instant::now();
        let total = method.total(scope, &settings.aside().threads(1))? as f64;
        settings.control.add_work(1.0);
        Ok(Self {
            total,
            core_hours: start.elapsed().as_secs_f64() / HOUR,
            ..Self::default()
        })
    }
}

/// The finds, and guesses at the seconds. It adds 1 to the control's work.
fn sample_tree(scope: &Scope, settings: &Settings) -> Result<(Finds, Guesses), Error> {
    let passing = |solutions: &[Solution]| scope.matches(solutions, &mut Vec::new()).len();
    let passing = scope.goal.filter.is_some().then_some(&passing as _);
    let (mut finds, mut seconds) = (Finds::default(), Guesses::default());
    for seed in 0..TREE_SAMPLES {
        let sample = Sample::with_seed(&scope.rules, TREE_STEPS, passing, seed, settings)?;
        settings.control.add_work(1.0 / TREE_SAMPLES as f64);
        finds = finds + sample.finds;
        seconds.push(sample.seconds * share_searched(scope));
    }
    Ok((finds, seconds))
}

#[cfg(test)]
mod tests;
