//! How far a job has come.

use itertools::{Itertools, izip};

use super::deal::shards_lacking;
use super::journals::{Journals, listed};
use super::units::JobUnits;

/// How far a [`Job`](crate::Job) has come.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// The command that asks its question.
    pub question: String,
    /// The work at each size.
    pub sections: Vec<SectionStatus>,
    /// The time of the finished units, summed over all threads, with work that was done twice.
    pub core_seconds_spent: f64,
    /// The same for the missing ones: their modelled cost, at the pace of the finished.
    pub core_seconds_left: f64,
    /// For each number of shards that it was run with, those that lack units, in words.
    pub unfinished_shards: Vec<String>,
}

/// The units of a [`Job`](crate::Job) that find one thing at one size by one method.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SectionStatus {
    /// The side of the board.
    pub size: usize,
    /// Such as `total`, `half_turn` or `solutions`.
    pub subject: &'static str,
    /// `join`, `tree` or `listing`.
    pub method: String,
    /// Those that some journal has.
    pub done: u64,
    /// Those that none has.
    pub missing: u64,
}

impl Status {
    /// Without the job, shards are not known.
    pub(super) fn new(journals: &Journals, job: Option<&JobUnits>) -> Self {
        let stored = || izip!(&journals.header.sections, journals.header.ranges());
        // Each method has its own pace: the time taken for a unit of cost.
        let pace = |method: &str| {
            let alike = stored().filter(|(section, _)| section.method() == method);
            let records = alike.flat_map(|(_, units)| journals.records(units));
            let (time, cost) = records.fold((0.0, 0.0), |(time, cost), record| {
                (time + record.time as f64, cost + record.cost as f64)
            });
            if cost > 0.0 { time / cost } else { 1.0 }
        };
        let (mut sections, mut left) = (Vec::<SectionStatus>::new(), 0.0);
        for (section, units) in stored().filter(|(_, units)| !units.is_empty()) {
            let (subject, done) = (
                section.subject.name(),
                journals.records(units.clone()).count() as u64,
            );
            if done < section.units {
                let spent = journals
                    .records(units)
                    .map(|record| record.cost)
                    .fold(0, u64::saturating_add);
                left += section.cost.saturating_sub(spent) as f64 * pace(section.method());
            }
            let is_alike = |status: &&mut SectionStatus| {
                (status.size, status.subject, &*status.method)
                    == (section.size.get(), subject, section.method())
            };
            match sections.iter_mut().find(is_alike) {
                Some(status) => {
                    (status.done, status.missing) =
                        (status.done + done, status.missing + section.units - done)
                }
                None => sections.push(SectionStatus {
                    size: section.size.get(),
                    subject,
                    method: section.method().into(),
                    done,
                    missing: section.units - done,
                }),
            }
        }
        let cuts = journals
            .files
            .iter()
            .filter_map(|(_, shard)| Some(shard.as_ref()?.count()));
        let unfinished = |shards| {
            let lacking = shards_lacking(job?, journals, shards)
                .into_iter()
                .map(u64::from);
            Some(format!(
                "{} of {shards}",
                listed("shard", lacking.map(|shard| shard..shard + 1))
            ))
        };
        Self {
            question: journals.header.question.to_string(),
            sections,
            core_seconds_spent: journals.time as f64 / 1e6,
            core_seconds_left: left / 1e6,
            unfinished_shards: cuts
                .filter(|&shards| shards > 1)
                .sorted()
                .dedup()
                .filter_map(unfinished)
                .collect(),
        }
    }
}
