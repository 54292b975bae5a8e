//! How much memory a shard and a merge take, for a cluster that wants to know beforehand.

use super::question::JobQuestion;
use super::section::{Section, Subject};
use super::units::JobUnits;
use crate::error::Error;
use crate::plan::{Engine, PROCESS_BYTES};
use crate::runtime::{MIB, Needs, Settings};

/// For a process that counts nothing.
const PROGRAM: f64 = 64.0 * MIB;
/// A thread holds the boards of one unit of a listing.
const LISTING_THREAD: f64 = 32.0 * MIB;
/// The batches on their way to a dataset's files.
const WRITING: f64 = 256.0 * MIB;
/// One board in nine stands for a class, and has six bytes in the table of ranks.
const RANKS_A_BOARD: f64 = 0.7;

pub(super) fn of_shard(work: &JobUnits, threads: usize) -> u64 {
    let searching = match work.header.has_boards() {
        true => PROGRAM + LISTING_THREAD * threads as f64,
        false => {
            PROCESS_BYTES
                + Needs::largest(work.sections().map(|(_, units)| units.needs())).on(threads)
        }
    };
    (searching + bytes_of_units(work)) as u64
}

/// A merge searches no more, but writes a dataset's folder.
pub(super) fn of_merge(work: &JobUnits, settings: &Settings) -> Result<u64, Error> {
    let writing = match &work.header.question {
        JobQuestion::Count { .. } => 0.0,
        question @ JobQuestion::Dataset { options, .. } => {
            let estimate = options.to_dataset(question.sizes()?)?.estimate(settings)?;
            WRITING + estimate.boards * RANKS_A_BOARD
        }
    };
    Ok((writing + PROGRAM + bytes_of_units(work)) as u64)
}

/// With a record for each, since a shard too reads all that runs with another number of shards have left.
fn bytes_of_units(work: &JobUnits) -> f64 {
    let of_section = |section: &Section| {
        let is_task = section
            .part
            .as_ref()
            .is_some_and(|part| part.engine == Engine::Tree);
        let unit = if is_task { 1000.0 } else { 60.0 };
        let record = if section.subject == Subject::Census {
            2000.0
        } else {
            220.0
        };
        section.units as f64 * (unit + record)
    };
    work.header.sections.iter().map(of_section).sum()
}
