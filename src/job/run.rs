//! One process at work on one shard.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use itertools::Itertools;

use super::header::cost_of;
use super::hold::Hold;
use super::journal::{paths_in, shard_by_name};
use super::record::Record;
use super::shard::deal;
use super::survey::Survey;
use super::writer::Writer;
use super::{Job, Shard};
use crate::error::Error;
use crate::plan::Estimate;
use crate::runtime::{Settings, on_threads};
use crate::tree::{Divided, Yield};

const SYNC_EVERY: Duration = Duration::from_secs(2);

/// A shard that this process has taken, and not yet done.
pub struct Run<'a> {
    job: &'a Job,
    writer: Writer,
    /// In order.
    units: Vec<u64>,
    notes: Vec<String>,
}

impl<'a> Run<'a> {
    pub(super) fn start(
        job: &'a Job,
        folder: &Path,
        shard: Shard,
        settings: &Settings,
    ) -> Result<Self, Error> {
        settings.backend()?;
        let (mut survey, control) = (Survey::of(&job.plan), &settings.control);
        // A folder of other work is refused before anything is put in it.
        survey.check_any(&paths_in(folder)?)?;
        let hold = Hold::take(folder, &job.plan, shard, control)?;
        let others = paths_in(folder)?
            .into_iter()
            .filter(|path| *path != hold.path);
        // A thousand shards must not each read a thousand journals. Those of the same cut have none
        // of this one's units, and one of them is enough to show whose folder it is by now.
        let is_sibling = |other: Shard| other != shard && other.count() == shard.count();
        let (siblings, strangers): (Vec<_>, _) =
            others.partition(|path| shard_by_name(path).is_some_and(is_sibling));
        survey.check_any(&siblings)?;
        strangers
            .iter()
            .try_for_each(|path| survey.add(path, control))?;

        let (mut writer, journal) = Writer::open(hold)?;
        let whole_bytes = journal.as_ref().map_or(0, |journal| journal.whole_bytes);
        journal.map_or(Ok(()), |journal| {
            survey.take(&writer.path, journal, control)
        })?;
        // A size that has no room is refused before the smaller ones are done.
        for (mut units, work) in job.works() {
            if !units.all(|unit| survey.has(unit)) {
                settings.check_room(work.needs())?;
            }
        }
        writer.begin(&job.header(shard), whole_bytes)?;

        let lots = deal(job, shard.count()).into_iter();
        let own = lots
            .filter(|&(_, dealt)| dealt == shard.index())
            .flat_map(|(units, _)| units);
        let (done, units): (Vec<_>, _) = own.sorted().partition(|&unit| survey.has(unit));
        let mut notes = survey.damage;
        if !done.is_empty() {
            notes.push(format!(
                "carrying on: {} of {} units are done",
                done.len(),
                done.len() + units.len()
            ));
        }
        Ok(Self {
            job,
            writer,
            units,
            notes,
        })
    }

    /// What it found in the folder, in words: any damage, whose units it will do again, and how far an earlier run came.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Roughly how long the rest takes.
    pub fn estimate(&self, settings: &Settings) -> Estimate {
        let of_section = |(units, work): (Range<u64>, &dyn Divided)| {
            let own = self.units.iter().filter(|unit| units.contains(unit));
            own.map(|unit| work.seconds(unit - units.start))
                .sum::<f64>()
        };
        let work = self.job.works().map(of_section).sum();
        Estimate {
            work,
            seconds: work / settings.parallelism() as f64,
            ..Estimate::default()
        }
    }

    /// Does the units that are left. However it ends, those that it finished are on the disk.
    pub fn finish(self, settings: &Settings) -> Result<(), Error> {
        let (writer, failure) = (&self.writer, Mutex::new(Ok(())));
        let report = |outcome: Result<(), Error>| {
            let mut first = failure.lock().expect("no thread has panicked");
            if matches!(*first, Ok(()) | Err(Error::Cancelled)) && outcome.is_err() {
                *first = outcome;
            }
            first.is_ok()
        };
        thread::scope(|scope| {
            let (_working, finished) = mpsc::channel::<()>();
            let syncer = thread::Builder::new().spawn_scoped(scope, move || {
                while finished.recv_timeout(SYNC_EVERY) == Err(RecvTimeoutError::Timeout)
                    && report(writer.sync())
                {}
            });
            report(syncer.map_err(Error::no_thread).and_then(|_| {
                self.job.work_on(&self.units, settings, |record, boards| {
                    report(writer.append(&self.job.plan.id, record, boards))
                })
            }));
        });
        report(writer.sync());
        failure.into_inner().expect("no thread has panicked")
    }
}

impl fmt::Debug for Run<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Run").field(&self.writer.path).finish()
    }
}

impl Job {
    /// Does some units, which are in order, and hands each to `take` for as long as that wants more.
    pub(super) fn work_on(
        &self,
        units: &[u64],
        settings: &Settings,
        take: impl Fn(Record, &[u8]) -> bool + Sync,
    ) -> Result<(), Error> {
        let control = &settings.control;
        let give_up = || control.is_cancelled();
        for (range, work) in self.works() {
            let own = units.iter().filter(|unit| range.contains(unit));
            let own = own.map(|unit| unit - range.start).collect_vec();
            if own.is_empty() {
                continue;
            }
            let workers = settings.workers(work.needs())?;
            let (threads, left) = (workers.threads.min(own.len()), Mutex::new(&own[..]));
            // A thread gets units that share their preparation, but ever fewer, so that all finish together.
            let next = || {
                let mut left = left.lock().ok()?;
                let end = work.end_of_group(*left.first()?);
                let len = left.partition_point(|&unit| unit < end);
                let fair = (left.len() / (3 * threads)).max(1);
                left.split_off(..len.min(fair))
            };
            let finished = on_threads(threads, || {
                let mut worker = work.worker(workers.backend, control, &give_up);
                std::iter::from_fn(next).flatten().all(|&unit| {
                    let start = Instant::now();
                    let Yield { mut numbers, bytes } = worker(unit);
                    if self.plan.has_boards() {
                        numbers.extend([bytes.len() as u128, crc32fast::hash(&bytes).into()]);
                    }
                    let record = Record {
                        unit: range.start + unit,
                        cost: cost_of(work.seconds(unit)),
                        time: start.elapsed().as_micros() as u64,
                        offset: 0,
                        result: numbers.into(),
                    };
                    control.add_work(work.seconds(unit));
                    // A unit that was cut short has a wrong result.
                    !give_up() && take(record, &bytes)
                })
            });
            if finished.contains(&false) {
                return Err(Error::Cancelled);
            }
        }
        Ok(())
    }
}
