//! One process at work on one shard.

use std::fmt;
use std::ops::Range;
use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

use itertools::Itertools;

use super::deal::deal;
use super::hold::Hold;
use super::journal::{paths_in, shard_by_name};
use super::journals::{Journals, units_in};
use super::shard::Shard;
use super::units::{AskedJob, JobUnits};
use super::writer::Writer;
use crate::error::Error;
use crate::plan::Estimate;
use crate::runtime::{Settings, Units, with_ticks};

const SYNC_EVERY: Duration = Duration::from_secs(2);

/// A shard that this process has taken, and not yet done.
pub struct Run {
    job: JobUnits,
    /// That of the journal which is written to.
    id: String,
    writer: Writer,
    /// In order.
    units: Vec<u64>,
    notes: Vec<String>,
}

impl Run {
    pub(super) fn start(
        asked: &AskedJob,
        folder: &Path,
        shard: Shard,
        settings: &Settings,
    ) -> Result<Self, Error> {
        settings.backend()?;
        // A folder of other work is refused before anything is put in it.
        let job = units_in(folder, asked, settings)?;
        let (mut journals, control) = (Journals::of(&job.header), &settings.control);
        let hold = Hold::take(folder, &job.header.id, shard, control)?;
        let others = paths_in(folder)?
            .into_iter()
            .filter(|path| *path != hold.path);
        // A thousand shards must not each read a thousand journals. Those of the same cut have none
        // of this one's units, and one of them is enough to show whose folder it is by now.
        let is_sibling = |other: Shard| other != shard && other.count() == shard.count();
        let (siblings, strangers): (Vec<_>, _) =
            others.partition(|path| shard_by_name(path).is_some_and(is_sibling));
        journals.check_any(&siblings)?;
        strangers
            .iter()
            .try_for_each(|path| journals.add(path, control))?;

        let (mut writer, journal) = Writer::open(hold)?;
        let id = journal
            .as_ref()
            .map_or(&job.header, |own| &own.header)
            .id
            .clone();
        let whole_bytes = journal.as_ref().map_or(0, |journal| journal.whole_bytes);
        journal.map_or(Ok(()), |journal| {
            journals.take(&writer.path, journal, control)
        })?;
        // A size that has no room is refused before the smaller ones are done.
        for (mut units, work) in job.sections() {
            if !units.all(|unit| journals.has(unit)) {
                settings.check_room(work.needs())?;
            }
        }
        writer.begin(&job.header, shard, whole_bytes)?;

        let lots = deal(&job, shard.count()).into_iter();
        let own = lots
            .filter(|&(_, dealt)| dealt == shard.index())
            .flat_map(|(units, _)| units);
        let (done, units): (Vec<_>, _) = own.sorted().partition(|&unit| journals.has(unit));
        let mut notes = journals.damage;
        if !done.is_empty() {
            notes.push(format!(
                "carrying on: {} of {} units are done",
                done.len(),
                done.len() + units.len()
            ));
        }
        Ok(Self {
            job,
            id,
            writer,
            units,
            notes,
        })
    }

    /// What the folder had, in words: any damage, whose units will be done again, and how far an earlier run came.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Roughly how long the rest takes.
    pub fn estimate(&self, settings: &Settings) -> Estimate {
        let of_section = |(units, work): (Range<u64>, &dyn Units)| {
            let own = self.units.iter().filter(|unit| units.contains(unit));
            own.map(|unit| work.seconds(unit - units.start))
                .sum::<f64>()
        };
        let work = self.job.sections().map(of_section).sum();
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
        let append = |record, boards: &[u8]| report(writer.append(&self.id, record, boards));
        let work = || self.job.run(&self.units, settings, append);
        report(with_ticks(SYNC_EVERY, || report(writer.sync()), work).and_then(|outcome| outcome));
        report(writer.sync());
        failure.into_inner().expect("no thread has panicked")
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Run").field(&self.writer.path).finish()
    }
}
