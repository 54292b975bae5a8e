//! State folders as a whole: merging them, and checking them by doing some of the work again.

use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::sync::{Arc, Mutex};

use itertools::Itertools;

use super::journal::paths_in;
use super::journals::{Journals, listed};
use super::question::JobQuestion;
use super::status::Status;
use super::units::JobUnits;
use crate::board::Size;
use crate::dataset::Dataset;
use crate::error::{Error, Remedy, quoted_path};
use crate::expr::Property;
use crate::plan::{Group, PartSum, rows};
use crate::runtime::Settings;
use crate::simd::Simd;

/// What some state folders of one [`Job`](crate::Job) have between them. The folders are never changed.
#[derive(Clone, Debug)]
pub struct State(Arc<Journals>);

/// A size, and its groups.
type SizeRows = (Size, Vec<Group>);

/// The result of a [`Job`](crate::Job).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Merged {
    /// Of a count.
    #[non_exhaustive]
    Counts {
        /// The keys that it was by.
        by: Vec<Property>,
        /// Without them only the totals are set.
        classes: bool,
        /// Each size with its groups, as [`Count::run`](crate::Count::run) gives them.
        sizes: Vec<SizeRows>,
    },
    /// A dataset whose [`write`](Dataset::write) reads its boards from the folders, and searches no more.
    Dataset(Dataset),
}

impl State {
    /// Reads every journal, and checks a dataset's boards. A unit that was done twice counts once.
    /// Fails if the journals are of different work, or disagree.
    pub fn open(
        folders: impl IntoIterator<Item: AsRef<Path>>,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let (mut paths, mut names) = (Vec::new(), Vec::new());
        let no_journal = |name: &str| {
            Error::Invalid(format!("there is no journal in {name}"))
                .with_remedy(Remedy::StartedStateFolder)
        };
        for folder in folders {
            let folder = folder.as_ref();
            paths.extend(paths_in(folder)?);
            if !folder.exists() {
                return Err(no_journal(&quoted_path(folder)));
            }
            names.push(quoted_path(folder));
        }
        let paths = paths
            .into_iter()
            .unique_by(|path| path.canonicalize().unwrap_or(path.clone()));
        let journals = Journals::of_any(&paths.collect_vec(), &settings.control)?;
        Ok(Self(Arc::new(
            journals.ok_or_else(|| no_journal(&names.join(" or ")))?,
        )))
    }

    /// The records that were left out, in words. Unless they were done again, their units are missing.
    pub fn damage(&self) -> &[String] {
        &self.0.damage
    }

    /// The units that no journal has, in words, if there are any.
    pub fn missing(&self) -> Option<String> {
        let missing = self.0.missing();
        (!missing.is_empty()).then(|| listed("unit", missing))
    }

    /// How far the job has come.
    pub fn status(&self, settings: &Settings) -> Result<Status, Error> {
        let job = self.missing().and_then(|_| self.job(settings).ok());
        settings.control.check()?;
        Ok(Status::new(&self.0, job.as_ref()))
    }

    /// Does so many of the finished units again, drawn afresh at random, with no vector instructions.
    /// Says in words which came out otherwise, if any did.
    pub fn audit(&self, units: usize, settings: &Settings) -> Result<Option<String>, Error> {
        let (journals, job) = (&*self.0, self.job(settings)?);
        let mut random = fastrand::Rng::with_seed(RandomState::new().hash_one(0));
        let mut drawn = random.choose_multiple(
            journals.found.keys().copied(),
            units.min(journals.found.len()),
        );
        drawn.sort_unstable();
        let wrong = Mutex::new(Vec::new());
        job.run(&drawn, &settings.clone().simd(Simd::Scalar), |record, _| {
            let is_wrong = record.result != journals.found[&record.unit].record.result;
            let mut wrong = wrong.lock().expect("no thread has panicked");
            wrong.extend(is_wrong.then_some(record.unit));
            true
        })?;
        let wrong = wrong
            .into_inner()
            .expect("no thread has panicked")
            .into_iter()
            .sorted()
            .collect_vec();
        Ok(wrong.first().map(|first| {
            format!(
                "the audit disagrees about {}, as in {}",
                listed("unit", wrong.iter().map(|&unit| unit..unit + 1)),
                journals.place(&journals.found[first])
            )
        }))
    }

    /// The result, which is refused unless every unit is there.
    pub fn merge(&self) -> Result<Merged, Error> {
        if let Some(missing) = self.missing() {
            return Err(Error::Refused(format!(
                "the job lacks {missing}: run the shards that are unfinished"
            )));
        }
        let (journals, question) = (&self.0, &self.0.header.question);
        let (sizes, by) = (question.sizes()?, question.by()?);
        let classes = match question {
            JobQuestion::Count { classes, .. } => *classes,
            JobQuestion::Dataset { options, .. } => {
                let mut dataset = options.to_dataset(sizes)?;
                dataset.recorded = Some(journals.clone());
                return Ok(Merged::Dataset(dataset));
            }
        };
        let of_size = |size| {
            let rows = self.rows(size, &by).ok_or_else(|| {
                Error::Refused(format!(
                    "the records of size {size} do not add up to whole solutions and classes, so one is wrong"
                )).with_remedy(Remedy::Audit)
            })??;
            Ok((size, rows))
        };
        let sizes = sizes.iter().map(of_size).collect::<Result<_, Error>>()?;
        Ok(Merged::Counts { by, classes, sizes })
    }

    /// Nothing if the records do not add up to whole solutions and classes.
    fn rows(&self, size: Size, by: &[Property]) -> Option<Result<Vec<Group>, Error>> {
        let mut sums = Vec::new();
        for (section, units) in self.0.header.sections_at(size) {
            let part = section.part.as_ref()?;
            let mut sum = PartSum::new(part.census.as_ref(), section.divisor);
            for record in self.0.records(units) {
                if let Err(refusal) = sum.add(&record.result)? {
                    return Some(Err(refusal));
                }
            }
            sums.push((&part.terms[..], sum));
        }
        rows(size, by, sums).map(Ok)
    }

    fn job(&self, settings: &Settings) -> Result<JobUnits, Error> {
        JobUnits::stored(self.0.header.clone(), &self.0.files[0].0, settings)
    }
}
