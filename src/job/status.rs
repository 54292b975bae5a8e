//! How far a job has come.

use itertools::{Itertools, izip};

use super::Job;
use super::survey::{Survey, listed};
use crate::plan::Subject;

/// How far a [`Job`] has come.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Status {
    /// The command that asks its question.
    pub question: String,
    /// Its work at each size.
    pub strands: Vec<Strand>,
    /// The time of the finished units, summed over all threads, with work that was done twice.
    pub core_seconds_spent: f64,
    /// The same for the missing ones: their modelled cost, at the pace of the finished.
    pub core_seconds_left: f64,
    /// For each number of shards that it was run with, those that lack units, in words.
    pub unfinished_shards: Vec<String>,
}

/// The units of a [`Job`] that find one thing at one size by one method.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Strand {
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
    pub(super) fn new(survey: &Survey, job: Option<&Job>) -> Self {
        let sections = || izip!(&survey.plan.sections, survey.plan.ranges());
        // Each method has its own pace: the time taken for a unit of cost.
        let pace = |method: &str| {
            let alike = sections().filter(|(section, _)| section.method == method);
            let records = alike.flat_map(|(_, units)| survey.records(units));
            let (time, cost) = records.fold((0.0, 0.0), |(time, cost), record| {
                (time + record.time as f64, cost + record.cost as f64)
            });
            if cost > 0.0 { time / cost } else { 1.0 }
        };
        let (mut strands, mut left) = (Vec::<Strand>::new(), 0.0);
        for (section, units) in sections().filter(|(_, units)| !units.is_empty()) {
            let (subject, done) = (
                name_of(section.subject),
                survey.records(units.clone()).count() as u64,
            );
            if done < section.units {
                let spent = survey
                    .records(units)
                    .map(|record| record.cost)
                    .fold(0, u64::saturating_add);
                left += section.cost.saturating_sub(spent) as f64 * pace(&section.method);
            }
            let is_alike = |strand: &&mut Strand| {
                (strand.size, strand.subject, &strand.method)
                    == (section.n, subject, &section.method)
            };
            match strands.iter_mut().find(is_alike) {
                Some(strand) => {
                    (strand.done, strand.missing) =
                        (strand.done + done, strand.missing + section.units - done)
                }
                None => strands.push(Strand {
                    size: section.n,
                    subject,
                    method: section.method.clone(),
                    done,
                    missing: section.units - done,
                }),
            }
        }
        let cuts = survey
            .journals
            .iter()
            .filter_map(|(_, shard)| Some(shard.as_ref()?.count()));
        let unfinished = |shards| {
            let lacking = job?
                .shards_lacking(survey, shards)
                .into_iter()
                .map(u64::from);
            Some(format!(
                "{} of {shards}",
                listed("shard", lacking.map(|shard| shard..shard + 1))
            ))
        };
        Self {
            question: survey.plan.question.to_string(),
            strands,
            core_seconds_spent: survey.time as f64 / 1e6,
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

fn name_of(subject: Subject) -> &'static str {
    match subject {
        Subject::Total => "total",
        Subject::HalfTurn => "half_turn",
        Subject::QuarterTurn => "quarter_turn",
        Subject::Census => "census",
        Subject::Classes => "classes",
        Subject::Solutions => "solutions",
    }
}
