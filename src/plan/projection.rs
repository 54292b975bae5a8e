//! What a count would come to, and how long it would take.

use itertools::Itertools;

use super::approximation::{Approximation, by_keys};
use super::costs::scan_seconds;
use super::count::Count;
use super::count_plan::Plan;
use super::part::{Engine, Part};
use crate::board::{Size, Solution, Squares};
use crate::error::Error;
use crate::join::Join;
use crate::runtime::{Guesses, Settings, Stopwatch, Units};
use crate::tree::{Sample, Traversal};

const HOUR: f64 = 3600.0;
/// Separate samples of the tree, each of some hundredths of a second at most.
const TREE_SAMPLES: u64 = 32;
const TREE_STEPS: u64 = 150_000;
/// The units of a larger join take minutes to time. Their time is then scaled up from this size's.
const LARGEST_TIMED: usize = 21;
/// The error of such a time, as a share of it. Timed units gave up to 1.75 times as much, at sizes 22 to 29.
const SCALING_ERROR: f64 = 0.8;

/// An estimate of a count, with its error bars. An estimate is not a count.
///
/// Each figure, give or take its error, holds about 19 times in 20. The total's error allows for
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

impl Count {
    /// Estimates the total, as [`approximate`](Self::approximate) does, and the time that counting it takes.
    /// That takes seconds, and adds 1 to [`Control::work`](crate::Control::work). It fails where the count is refused.
    pub fn project(&self, settings: &Settings) -> Result<Projection, Error> {
        self.ungrouped(false)
            .plan(settings)?
            .project(None, settings)
    }

    /// The same with a closer time past size 21, from whole units of the work itself. That takes minutes at
    /// size 26, and up to an hour of core time at 32. `total` is handed the total as soon as that is known.
    pub fn project_by_units(
        &self,
        settings: &Settings,
        total: impl Fn(Approximation),
    ) -> Result<Projection, Error> {
        let plan = self.ungrouped(false).plan(settings)?;
        plan.check_memory(settings)?;
        plan.project(Some(&total), settings)
    }
}

impl Plan {
    /// The plan must be for the total alone. With a taker of the total, its own units are timed at any size.
    fn project(
        &self,
        by_units: Option<&dyn Fn(Approximation)>,
        settings: &Settings,
    ) -> Result<Projection, Error> {
        if self.is_brief(1.0, settings)? {
            let stopwatch = Stopwatch::start();
            let total = self.run(&settings.aside().threads(1))?[0].1.total;
            settings.control.add_work(1.0);
            return Ok(Projection {
                total: total as f64,
                core_hours: stopwatch.elapsed().as_secs_f64() / HOUR,
                ..Projection::default()
            });
        }
        let for_total = if by_units.is_some() { 0.02 } else { 0.3 };
        let found = by_keys(&self.asked.question, &[], for_total, settings)?[&Vec::new()];
        by_units.iter().for_each(|take| take(found));

        // More threads than cores would only make each seem slower.
        let settings = &settings.clone().threads(settings.parallelism());
        let is_scaled = |part: &&Part| {
            part.engine != Engine::Tree && by_units.is_none() && self.size().get() > LARGEST_TIMED
        };
        let (scaled, timed): (Vec<_>, Vec<_>) = self.parts.iter().partition(is_scaled);
        let share = (1.0 - for_total) / (timed.len() + usize::from(!scaled.is_empty())) as f64;
        let mut times: Vec<_> = timed
            .iter()
            .map(|part| time(part, share, settings))
            .try_collect()?;
        times.extend(
            (!scaled.is_empty())
                .then(|| scaled_time(&scaled, share, settings))
                .transpose()?,
        );
        // The samples of the parts are not independent, so their errors add up in full.
        let [core_hours, core_hours_error] =
            [0, 1].map(|at| times.iter().map(|own| own[at]).sum::<f64>() / HOUR);
        Ok(Projection {
            total: found.total,
            total_error: found.error,
            core_hours,
            core_hours_error,
        })
    }
}

/// The seconds on one thread, and their error. This adds `share` to the control's work.
fn time(part: &Part, share: f64, settings: &Settings) -> Result<[f64; 2], Error> {
    let join = (part.engine != Engine::Tree).then(|| part.join());
    let seconds = match join {
        None => time_tasks(&part.traversal(&settings.aside())?, share, settings)?,
        Some(join) if join.len() == 0 => {
            settings.control.add_work(share);
            Guesses::default()
        }
        Some(join) if part.engine == Engine::Scan => part.scan(join).time(settings, share)?,
        Some(join) => join.time(settings.workers(join.needs())?, &settings.control, share)?,
    };
    Ok([seconds.mean(), seconds.spread()])
}

/// The same for joins and scans, by the cost model and by how this CPU compares with it on a smaller board.
fn scaled_time(parts: &[&Part], share: f64, settings: &Settings) -> Result<[f64; 2], Error> {
    let (size, control) = (Size::new(LARGEST_TIMED)?, &settings.control);
    let small = Join::new(size, &Squares::all(size));
    let workers = settings.workers(small.needs())?;
    let slowness =
        small.time(workers, control, share)?.mean() / small.seconds_after_pruning(workers, control);
    let modelled = |part: &&Part| {
        let join = part.join();
        match part.engine {
            _ if join.len() == 0 => 0.0,
            Engine::Scan => {
                scan_seconds(part, &join) * join.seconds_after_pruning(workers, control)
                    / join.total_seconds()
            }
            _ => join.seconds_after_pruning(workers, control),
        }
    };
    let seconds = slowness * parts.iter().map(modelled).sum::<f64>();
    Ok([seconds, SCALING_ERROR * seconds])
}

/// What the symmetries spare varies much, so the tasks that they leave are timed.
fn time_tasks(traversal: &Traversal, share: f64, settings: &Settings) -> Result<Guesses, Error> {
    let (Traversal { scope, rules, .. }, backend) = (traversal, settings.backend()?);
    let tasks = traversal
        .tasks()
        .into_iter()
        .map(|(task, _)| task)
        .collect_vec();
    let passing =
        |solutions: &[Solution]| super::estimate::passing(scope, false, solutions, backend);
    let passing = scope.goal.filter.is_some().then_some(&passing as _);
    let seconds = |seed| {
        let sample = Sample::with_seed(rules, &tasks, TREE_STEPS, passing, seed, settings)?;
        settings.control.add_work(share / TREE_SAMPLES as f64);
        Ok(sample.seconds)
    };
    (0..TREE_SAMPLES).map(seconds).collect()
}
