//! What a count would come to, judged from a sample of its work.

use std::cell::OnceCell;

use itertools::Itertools;

use super::count_plan::{Plan, count_part, time_of, weight_in_total};
use super::estimate::SAMPLE_STEPS;
use super::part::{Engine, Part};
use crate::board::Solution;
use crate::error::Error;
use crate::runtime::{Guesses, Settings, Stopwatch, Units};
use crate::tree::{Finds, Rules, Sample, Scope, Task, Traversal};

/// A count of fewer seconds on one thread is over sooner than its sample.
const WORTH_SAMPLING: f64 = 2.0;
const HOUR: f64 = 3600.0;
/// Separate samples of the tree, each of about a tenth of a second at most.
const TREE_SAMPLES: u64 = 32;
const TREE_STEPS: u64 = 400_000;

/// An estimate of a count, with its error bars. An estimate is not a count.
///
/// Each figure, give or take its error, holds at least 19 times in 20. The total's error allows for
/// matches that the sample missed: if it met few or none, their sum is an upper bound, and may be a
/// generous one. That error is 0 only if the total is exact.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Projection {
    /// The expected number of solutions, which is the same on every machine.
    pub total: f64,
    /// How far the real number may be from that.
    pub total_error: f64,
    /// The time that counting them takes, summed over the threads, on this CPU as busy as it was.
    pub core_hours: f64,
    /// How far the real time may be from that.
    pub core_hours_error: f64,
}

impl Plan {
    /// The plan must be for the total alone. This adds 1 to the control's work.
    pub(crate) fn project(&self, settings: &Settings) -> Result<Projection, Error> {
        settings.control.check()?;
        let (alone, parts) = (settings.clone().threads(1), self.parts.len() as f64);
        let mut all = Projection::default();
        for part in &self.parts {
            let one = match time_of(part, SAMPLE_STEPS, &alone)?.seconds < WORTH_SAMPLING / parts {
                true => Projection::by_counting(part, 1.0 / parts, settings)?,
                false => Projection::by_sampling(part, 1.0 / parts, settings)?,
            };
            // The samples of the parts are not independent, so their errors add up in full.
            let weight = weight_in_total(part) as f64;
            all.total += weight * one.total;
            all.total_error += weight.abs() * one.total_error;
            all.core_hours += one.core_hours;
            all.core_hours_error += one.core_hours_error;
        }
        // A small difference of large parts has all their errors, which a sample of the matches themselves has not.
        if all.total_error > 0.0 && self.parts.iter().any(|part| weight_in_total(part) < 0) {
            let scope = Scope::new(self.asked.question.goal());
            let (total, error) = total_by_walks(&scope, 0.0, settings)?;
            if error < all.total_error {
                (all.total, all.total_error) = (total, error);
            }
        }
        settings.control.add_work(f64::from(self.parts.is_empty()));
        all.total = all.total.max(0.0);
        Ok(all)
    }
}

impl Projection {
    /// The part is this share of its plan, which is added to the control's work.
    fn by_sampling(part: &Part, share: f64, settings: &Settings) -> Result<Self, Error> {
        let traversal = part.traversal(&settings.aside())?;
        let Traversal { scope, .. } = &traversal;
        let ((total, total_error), seconds) = match part.engine {
            Engine::Tree => {
                // What the symmetries spare varies much, so the tasks that they leave are timed.
                let tasks = traversal
                    .tasks()
                    .into_iter()
                    .map(|(task, _)| task)
                    .collect_vec();
                let (_, seconds) =
                    sample_tasks(scope, &traversal.rules, &tasks, share / 2.0, settings)?;
                (total_by_walks(scope, share / 2.0, settings)?, seconds)
            }
            Engine::Join | Engine::Scan => {
                let join = part.join();
                if join.len() == 0 {
                    return Self::by_counting(part, share, settings);
                }
                // More threads than cores would only make each seem slower.
                let on_cores = settings.clone().threads(settings.parallelism());
                let [totals, seconds] = match part.engine {
                    Engine::Scan => part.scan(join).sample(&on_cores, share)?,
                    _ => join.sample(on_cores.workers(join.needs())?, &settings.control, share)?,
                };
                let total = match totals.has_enough_hits() {
                    true => (totals.mean(), totals.error(totals.largest)),
                    // A sliver shows nothing of what others could hold, but a walk down the tree does.
                    false => total_by_walks(scope, 0.0, settings)?,
                };
                (total, seconds)
            }
        };
        Ok(Self {
            total,
            total_error,
            core_hours: seconds.mean() / HOUR,
            core_hours_error: seconds.spread() / HOUR,
        })
    }

    /// The same for a part that takes less than its sample would: it is run, and has no error.
    fn by_counting(part: &Part, share: f64, settings: &Settings) -> Result<Self, Error> {
        let stopwatch = Stopwatch::start();
        let sum = count_part(part, &settings.aside().threads(1), &|_| ())?;
        settings.control.add_work(share);
        Ok(Self {
            total: sum.matches() as f64,
            core_hours: stopwatch.elapsed().as_secs_f64() / HOUR,
            ..Self::default()
        })
    }
}

/// With its error. This adds `work` to the control's.
fn total_by_walks(scope: &Scope, work: f64, settings: &Settings) -> Result<(f64, f64), Error> {
    let root = Task::of_root(&scope.rules);
    let (finds, _) = sample_tasks(scope, &scope.rules, root.as_slice(), work, settings)?;
    Ok((
        finds.passing.mean(),
        finds.error(scope.goal.filter.as_ref()),
    ))
}

/// The finds, and guesses at the seconds of all the tasks. This adds `work` to the control's.
fn sample_tasks(
    scope: &Scope,
    rules: &Rules,
    tasks: &[Task],
    work: f64,
    settings: &Settings,
) -> Result<(Finds, Guesses), Error> {
    let (backend, failure) = (settings.backend()?, OnceCell::new());
    let passing = |solutions: &[Solution]| {
        let matches = scope
            .matches(solutions, &mut Vec::new(), backend)
            .map(<[_]>::len);
        matches.map_err(|error| failure.set(error)).unwrap_or(0)
    };
    let passing = scope.goal.filter.is_some().then_some(&passing as _);
    let (mut finds, mut seconds) = (Finds::default(), Guesses::default());
    for seed in 0..TREE_SAMPLES {
        let sample = Sample::with_seed(rules, tasks, TREE_STEPS, passing, seed, settings)?;
        settings.control.add_work(work / TREE_SAMPLES as f64);
        finds = finds + sample.finds;
        seconds.push(sample.seconds);
    }
    failure.into_inner().map_or(Ok((finds, seconds)), Err)
}

#[cfg(test)]
mod tests;
