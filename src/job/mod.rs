//! Long runs: units ticked off in journals, shards, and the merge. `docs/long-runs.md` has the formats.

mod boards;
mod header;
mod hold;
mod journal;
mod memory;
mod record;
mod run;
mod shard;
mod state;
mod status;
mod sums;
mod survey;
mod writer;

use std::fmt;
use std::ops::Range;
use std::path::Path;

use itertools::{Itertools, izip};

use header::{Header, Plan, Question};
pub use run::Run;
pub use shard::Shard;
pub use state::{Merged, State};
pub use status::{Status, Strand};
use survey::Survey;

use crate::board::Sizes;
use crate::dataset::{Dataset, Selected};
use crate::error::Error;
use crate::expr::Selection;
use crate::field::Field;
use crate::plan::Section;
use crate::runtime::Settings;
use crate::tree::Divided;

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
pub struct Job {
    plan: Plan,
    sections: Vec<Section>,
}

impl Job {
    /// A count, by a field or not, and with classes or without. The field cannot be a board or a rank.
    pub fn count(
        sizes: Sizes,
        selection: &Selection,
        by: Option<Field>,
        classes: bool,
        settings: &Settings,
    ) -> Result<Self, Error> {
        // The question keeps an instance's squares, but not its size.
        sizes
            .iter()
            .try_for_each(|size| selection.at(size).map(drop))?;
        let question = Question::Count {
            sizes: sizes.to_string(),
            selection: Selected::new(selection),
            by: by.map(|field| field.to_string()),
            classes,
        };
        Self::new(question, settings)
    }

    /// A dataset. With a selection it cannot have ranks.
    pub fn dataset(dataset: &Dataset, settings: &Settings) -> Result<Self, Error> {
        let (sizes, options) = (dataset.sizes.to_string(), dataset.options());
        Self::new(Question::Dataset { sizes, options }, settings)
    }

    /// From the question as it is stored, so that two ways of writing one have the same units.
    fn new(question: Question, settings: &Settings) -> Result<Self, Error> {
        let sections = question.sections(&settings.aside())?;
        Ok(Self {
            plan: Plan::new(question, &sections),
            sections,
        })
    }

    /// Opens a shard's journal in a folder, and makes both if need be. No other process can then
    /// start that shard there, nor another job, whether or not the file system has locks. It is
    /// refused, with nothing changed, if the folder is of other work.
    ///
    /// Units that the folder has from runs with another number of shards are not done again.
    pub fn start(
        &self,
        folder: impl AsRef<Path>,
        shard: Shard,
        settings: &Settings,
    ) -> Result<Run<'_>, Error> {
        Run::start(self, folder.as_ref(), shard, settings)
    }

    /// Which of so many shards have work left in a folder, which need not exist.
    pub fn unfinished_shards(
        &self,
        folder: impl AsRef<Path>,
        shards: u32,
        settings: &Settings,
    ) -> Result<Vec<u32>, Error> {
        Shard::new(0, shards)?;
        let mut survey = Survey::of(&self.plan);
        for path in journal::paths_in(folder.as_ref())? {
            survey.add(&path, &settings.control)?;
        }
        let mut unfinished = self.shards_lacking(&survey, shards);
        // Even where there is nothing to do, a merge needs a journal to say so.
        if unfinished.is_empty() && survey.journals.is_empty() {
            unfinished.push(0);
        }
        Ok(unfinished)
    }

    fn shards_lacking(&self, survey: &Survey, shards: u32) -> Vec<u32> {
        let lots = shard::deal(self, shards).into_iter();
        let lacking = lots.filter(|(units, _)| !units.clone().all(|unit| survey.has(unit)));
        lacking.map(|(_, shard)| shard).sorted().dedup().collect()
    }

    /// Each section's work, with the numbers of its units within the job.
    fn works(&self) -> impl Iterator<Item = (Range<u64>, &dyn Divided)> {
        izip!(self.plan.ranges(), &self.sections).map(|(units, section)| (units, &*section.work))
    }

    fn header(&self, shard: Shard) -> Header {
        Header::new(self.plan.clone(), shard)
    }
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Job({})", self.plan.question)
    }
}
