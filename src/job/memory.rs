//! How much memory a shard and a merge take, for a cluster that wants to know beforehand.

use itertools::Itertools;

use super::Job;
use super::header::{Outline, Question};
use crate::dataset::Selected;
use crate::error::Error;
use crate::expr::Selection;
use crate::plan::{Count, Subject};
use crate::runtime::Settings;

const MIB: u64 = 1 << 20;
const PROGRAM: u64 = 64 * MIB;
/// A thread holds the boards of one unit of a listing.
const LISTING_THREAD: u64 = 32 * MIB;
/// The batches on their way to a dataset's files.
const WRITING: u64 = 256 * MIB;
/// One board in nine stands for a class, and has six bytes in the table of ranks.
const RANKS_A_BOARD: f64 = 0.7;

impl Job {
    /// The most bytes that a shard takes on the settings' number of threads, by a model.
    pub fn memory(&self, settings: &Settings) -> Result<u64, Error> {
        let searching = match &self.plan.question {
            Question::Dataset { .. } => PROGRAM + LISTING_THREAD * settings.thread_count() as u64,
            question @ Question::Count { selection, .. } => {
                let selection = selection
                    .as_ref()
                    .map_or(Ok(Selection::new()), Selected::to_selection)?;
                let of_size = |size| Count::new(size).select(&selection)?.memory(settings);
                question.sizes()?.iter().map(of_size).fold_ok(0, u64::max)?
            }
        };
        Ok(searching.saturating_add(self.bytes_of_units()))
    }

    /// The same for the merge, which searches no more, but writes a dataset's folder.
    pub fn merge_memory(&self, settings: &Settings) -> Result<u64, Error> {
        let writing = match &self.plan.question {
            Question::Count { .. } => 0,
            question @ Question::Dataset { options, .. } => {
                let estimate = options.to_dataset(question.sizes()?)?.estimate(settings)?;
                WRITING.saturating_add((estimate.boards * RANKS_A_BOARD) as u64)
            }
        };
        Ok(writing.saturating_add(PROGRAM + self.bytes_of_units()))
    }

    /// With a record for each, since a shard too reads all that runs with another number of shards have left.
    fn bytes_of_units(&self) -> u64 {
        let of_section = |section: &Outline| {
            let unit = if section.method == "tree" { 1000 } else { 60 };
            let record = match section.subject {
                Subject::Census => 2000,
                _ => 220,
            };
            section.units * (unit + record)
        };
        self.plan.sections.iter().map(of_section).sum()
    }
}
