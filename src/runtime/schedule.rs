//! The one scheduler. Every count shares its numbered units out here, with a journal or without.

use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::clock::Stopwatch;
use super::control::Settings;
use super::threads::on_threads;
use super::units::{Context, UnitResult, Units};
use crate::error::Error;

/// A thread takes at most this part of its share of what is left, so that all finish together.
const AT_ONCE: f64 = 1.0 / 3.0;

/// The units that no thread has taken yet.
struct Queue<'a> {
    waiting: &'a [u64],
    seconds: f64,
}

impl<'a> Queue<'a> {
    /// Units that share their preparation, which then no other thread need repeat, but ever fewer towards the end.
    fn take(&mut self, units: Option<&dyn Units>, threads: usize) -> Option<&'a [u64]> {
        let first = *self.waiting.first()?;
        let len = units.map_or(1, |units| {
            let (end, each) = (units.end_of_group(first), units.seconds(first));
            let group = self.waiting.partition_point(|&unit| unit < end);
            let fair = (AT_ONCE * self.seconds / threads as f64 / each) as usize;
            let len = fair.clamp(1, group);
            self.seconds -= len as f64 * each;
            len
        });
        self.waiting.split_off(..len)
    }
}

/// Runs `work` on each thread, with the numbers that fall to that thread. The numbers are in order.
/// With `units`, those that share their preparation stay together.
pub(crate) fn share_out<R: Send>(
    numbers: &[u64],
    units: Option<&dyn Units>,
    threads: usize,
    work: impl Fn(&mut dyn Iterator<Item = u64>) -> R + Sync,
) -> Vec<R> {
    let threads = threads.min(numbers.len());
    let seconds_of = |units: &dyn Units| numbers.iter().map(|&unit| units.seconds(unit)).sum();
    let queue = Mutex::new(Queue {
        waiting: numbers,
        seconds: units.map_or(0.0, seconds_of),
    });
    let take = || queue.lock().ok()?.take(units, threads);
    on_threads(threads, || {
        work(&mut std::iter::from_fn(take).flatten().copied())
    })
}

/// Does some of the units, and hands each result with its time to `take` for as long as that wants
/// more. Each finished unit adds its modelled seconds to the control's work.
pub(crate) fn run_units(
    units: &dyn Units,
    numbers: &[u64],
    settings: &Settings,
    found: &(dyn Fn(u128) + Sync),
    take: impl Fn(u64, UnitResult, Duration) -> bool + Sync,
) -> Result<(), Error> {
    let work = |context: Context, own: &mut dyn Iterator<Item = u64>| {
        let mut worker = units.worker(Context { found, ..context });
        for unit in own {
            let stopwatch = Stopwatch::start();
            let result = worker(unit);
            // A unit that was cut short has a wrong result.
            if (context.is_cancelled)() || !take(unit, result, stopwatch.elapsed()) {
                return false;
            }
            context.control.add_work(units.seconds(unit));
        }
        true
    };
    let (finished, failure) = on_workers(units, numbers, settings, work)?;
    match finished.contains(&false) {
        true => Err(failure.unwrap_or(Error::Cancelled)),
        false => Ok(()),
    }
}

/// The same for other work on the units than their own. Each thread gives one result.
pub(crate) fn visit_units<R: Send>(
    units: &dyn Units,
    numbers: &[u64],
    settings: &Settings,
    work: impl Fn(Context, &mut dyn Iterator<Item = u64>) -> R + Sync,
) -> Result<Vec<R>, Error> {
    let (results, failure) = on_workers(units, numbers, settings, |context, own| {
        let wanted = own.take_while(|_| !(context.is_cancelled)());
        let mut begun = wanted.inspect(|&unit| context.control.add_work(units.seconds(unit)));
        work(context, &mut begun)
    })?;
    failure.map_or_else(|| settings.control.check(), Err)?;
    Ok(results)
}

/// What each thread gave, and the error with which one has stopped them all.
fn on_workers<R: Send>(
    units: &dyn Units,
    numbers: &[u64],
    settings: &Settings,
    work: impl Fn(Context, &mut dyn Iterator<Item = u64>) -> R + Sync,
) -> Result<(Vec<R>, Option<Error>), Error> {
    let (workers, control) = (settings.workers(units.needs())?, &settings.control);
    let failure = OnceLock::new();
    let context = Context {
        backend: workers.backend,
        control,
        is_cancelled: &|| control.is_cancelled() || failure.get().is_some(),
        found: &|_| (),
        fail: &|error| drop(failure.set(error)),
    };
    control.check()?;
    let results = share_out(numbers, Some(units), workers.threads, |own| {
        work(context, own)
    });
    Ok((results, failure.into_inner()))
}
