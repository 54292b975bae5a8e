//! Long runs: units ticked off in journals, shards, and the merge. `docs/long-runs.md` has the formats.

mod boards;
mod deal;
mod header;
mod hold;
mod journal;
mod journals;
mod memory;
mod part_file;
mod question;
mod record;
mod run;
mod section;
mod shard;
mod state;
mod status;
#[cfg(test)]
mod tests;
mod units;
mod version_1;
mod version_2;
mod writer;

use std::fmt;
use std::path::Path;

use itertools::Itertools;

use journals::{Journals, units_in};
use question::JobQuestion;
pub use run::Run;
pub use shard::Shard;
pub use state::{Merged, State};
pub use status::{SectionStatus, Status};
use units::AskedJob;

use crate::board::Sizes;
use crate::dataset::{Dataset, Selected};
use crate::error::{Error, Remedy};
use crate::expr::{Property, Selection};
use crate::runtime::Settings;

/// A count or a dataset, divided into units that are the same on every machine. Each finished unit
/// goes into a journal in a state folder, so a run can be stopped at any moment, and spread over
/// machines that never hear of each other.
///
/// ```
/// use queens::{Job, Merged, Selection, Settings, Shard, State};
///
/// # let scratch = tempfile::tempdir().unwrap();
/// # let folder = scratch.path();
/// let settings = Settings::new();
/// let job = Job::count("12".parse()?, &Selection::new(), None, true, &settings)?;
/// for index in 0..3 {
///     job.start(folder, Shard::new(index, 3)?, &settings)?.finish(&settings)?;
/// }
/// let Merged::Counts { sizes, .. } = State::open([folder], &settings)?.merge()? else { panic!() };
/// assert_eq!(sizes[0].1[0].1.total, 14200);
/// # Ok::<(), queens::Error>(())
/// ```
pub struct Job(AskedJob);

impl Job {
    /// A count, by some keys or by none, and with classes or without. No key can be a board or a rank.
    pub fn count(
        sizes: Sizes,
        selection: &Selection,
        by: impl IntoIterator<Item = Property>,
        classes: bool,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let by = Vec::from_iter(by);
        selection.check_recordable(&by)?;
        if let Some(field) = by
            .iter()
            .filter_map(Property::field)
            .find(|field| field.tells_boards_apart())
        {
            return Err(Error::Refused(format!(
                "a count by {field} has a row for each board, which no journal of counts holds"
            ))
            .with_remedy(Remedy::DatasetOrNoJob));
        }
        // The question keeps an instance's squares, but not its size.
        sizes
            .iter()
            .try_for_each(|size| selection.at(size).map(drop))?;
        let question = JobQuestion::Count {
            sizes: sizes.to_string(),
            selection: Selected::new(selection),
            define: selection.spelt_definitions(),
            by: (!by.is_empty()).then(|| by.iter().join(",")),
            classes,
        };
        settings.backend()?;
        Ok(Self(AskedJob::new(question)))
    }

    /// A dataset, which with a selection cannot have ranks.
    pub fn dataset(dataset: &Dataset, settings: &Settings) -> Result<Self, Error> {
        let (sizes, options) = (dataset.sizes.to_string(), dataset.options());
        settings.backend()?;
        Ok(Self(AskedJob::new(JobQuestion::Dataset { sizes, options })))
    }

    /// Opens a shard's journal in a folder, and makes both if need be. No other process can then
    /// start that shard there, nor another job, whether or not the file system has locks. The start is
    /// refused, with nothing changed, if the folder is of another question.
    ///
    /// A folder that has journals keeps the plan that those store, and for any other the job is planned
    /// now, which fails where the count or the dataset is refused. Units that the folder has from runs
    /// with another number of shards are not done again.
    pub fn start(
        &self,
        folder: impl AsRef<Path>,
        shard: Shard,
        settings: &Settings,
    ) -> Result<Run, Error> {
        Run::start(&self.0, folder.as_ref(), shard, settings)
    }

    /// Which of so many shards have work left in a folder, which need not exist.
    pub fn unfinished_shards(
        &self,
        folder: impl AsRef<Path>,
        shards: u32,
        settings: &Settings,
    ) -> Result<Vec<u32>, Error> {
        Shard::new(0, shards)?;
        let work = units_in(folder.as_ref(), &self.0, settings)?;
        let mut journals = Journals::of(&work.header);
        for path in journal::paths_in(folder.as_ref())? {
            journals.add(&path, &settings.control)?;
        }
        let mut unfinished = deal::shards_lacking(&work, &journals, shards);
        // Even where there is nothing to do, a merge needs a journal to say so.
        if unfinished.is_empty() && journals.files.is_empty() {
            unfinished.push(0);
        }
        Ok(unfinished)
    }

    /// The most bytes that a shard and the merge take in a folder, by a model. The shard runs on the
    /// settings' number of threads.
    pub fn memory(&self, folder: impl AsRef<Path>, settings: &Settings) -> Result<[u64; 2], Error> {
        let work = units_in(folder.as_ref(), &self.0, settings)?;
        Ok([
            memory::of_shard(&work, settings.thread_count()),
            memory::of_merge(&work, settings)?,
        ])
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Job({})", self.0.question)
    }
}
