//! What a count would come to, judged from a sample of its work.

use std::time::Instant;

use itertools::Itertools;

use super::method::Method;
use super::tree::share_searched;
use crate::board::Solution;
use crate::error::Error;
use crate::search::{Sample, Scope, Settings};

const HOUR: f64 = 3600.0;
/// Separate samples of the tree, each of about a tenth of a second at most.
const TREE_SAMPLES: u64 = 32;
const TREE_STEPS: u64 = 400_000;
/// The standard errors that hold 95% of the means of 32 samples or more.
const CONFIDENCE: f64 = 2.04;

/// An estimate of a count, with its error bars. It is not a count.
///
/// Each error is half the width of a 95% confidence interval. It covers the luck of the draw alone,
/// and a sample can miss a rare kind of board altogether.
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
        let [totals, seconds] = match method.join(scope, settings)? {
            Some(join) => join.sample(on_cores.crew(join.needs())?, &settings.control)?,
            None => sample_tree(scope, settings)?,
        };
        let ((total, total_error), (seconds, seconds_error)) = (mean(&totals), mean(&seconds));
        Ok(Self {
            total,
            total_error,
            core_hours: seconds / HOUR,
            core_hours_error: seconds_error / HOUR,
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

fn sample_tree(scope: &Scope, settings: &Settings) -> Result<[Vec<f64>; 2], Error> {
    let passing = |solutions: &[Solution]| scope.matches(solutions, &mut Vec::new()).len();
    let take = |seed| {
        let passing = scope.goal.filter.is_some().then_some(&passing as _);
        let sample = Sample::with_seed(&scope.rules, TREE_STEPS, passing, seed, settings)?;
        settings.control.add_work(1.0 / TREE_SAMPLES as f64);
        Ok((sample.passing, sample.seconds * share_searched(scope)))
    };
    let samples = (0..TREE_SAMPLES).map(take);
    samples.process_results(|samples| <(Vec<_>, Vec<_>)>::into(samples.unzip()))
}

/// The mean of independent guesses, and its error.
fn mean(guesses: &[f64]) -> (f64, f64) {
    let count = guesses.len() as f64;
    let mean = guesses.iter().sum::<f64>() / count;
    let squares = guesses
        .iter()
        .map(|guess| (guess - mean).powi(2))
        .sum::<f64>();
    (
        mean,
        CONFIDENCE * (squares / (count * (count - 1.0)).max(1.0)).sqrt(),
    )
}
