//! What a journal says of its work. That is enough to resume and to merge it, whatever the planner would choose today.

use std::ops::Range;
use std::path::Path;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::question::JobQuestion;
use super::section::Section;
use super::shard::Shard;
use super::version_1;
use super::version_2::StoredSection;
use crate::board::Size;
use crate::error::{Error, quoted_path};

/// Goes up when a release that reads the version before could misread a journal or a part file.
const FORMAT_VERSION: u64 = 2;

#[derive(Clone, Debug)]
pub(super) struct Header {
    /// A digest of the question, the plan and its cut. Each record's checksum covers it, so none can
    /// pass for another job's.
    pub(super) id: String,
    pub(super) question: JobQuestion,
    pub(super) sections: Vec<Section>,
    /// As it was written. Further shards get the same, so a job stays in the version in which it began.
    stored: Value,
}

impl Header {
    pub(super) fn new(question: JobQuestion, sections: Vec<Section>) -> Self {
        let mut stored = sections.iter().map(StoredSection::new).collect_vec();
        let with_costs = json!(stored);
        stored.iter_mut().for_each(|section| section.cost = 0);
        let id = format!(
            "{:08x}",
            crc32fast::hash(json!([question, stored]).to_string().as_bytes())
        );
        Self {
            // The version comes first in every version.
            stored: json!({ "queens_journal": FORMAT_VERSION, "shard": null, "id": id, "question": question, "sections": with_costs }),
            id,
            question,
            sections,
        }
    }

    pub(super) fn parse(path: &Path, text: &str) -> Result<Self, Error> {
        let stored: Value = text.parse().unwrap_or_default();
        let fault = match stored["queens_journal"].as_u64() {
            Some(version @ 1..=FORMAT_VERSION) => match Self::of_version(version, stored) {
                Some(header) => return Ok(header),
                None => {
                    "has a question or a method that this release of queens does not know".into()
                }
            },
            _ => format!(
                "has format version {}, and this release of queens knows only those up to {FORMAT_VERSION}",
                stored["queens_journal"]
            ),
        };
        Err(Error::Refused(format!(
            "{} {fault}: use a newer release",
            quoted_path(path)
        )))
    }

    fn of_version(version: u64, stored: Value) -> Option<Self> {
        let question = JobQuestion::deserialize(&stored["question"]).ok()?;
        let sections = match version {
            1 => version_1::sections(&question, &Vec::deserialize(&stored["sections"]).ok()?)?,
            _ => {
                let each = Vec::deserialize(&stored["sections"]).ok()?.into_iter();
                let selection = question.selection().ok()?;
                each.map(|section: StoredSection| section.into_section(&selection))
                    .collect::<Option<_>>()?
            }
        };
        Some(Self {
            id: stored["id"].as_str()?.into(),
            question,
            sections,
            stored,
        })
    }

    pub(super) fn to_text(&self, shard: Shard) -> String {
        let mut stored = self.stored.clone();
        stored["shard"] = shard.to_string().into();
        stored.to_string()
    }

    /// Of the journal that it was read from.
    pub(super) fn shard(&self) -> Option<Shard> {
        self.stored["shard"].as_str()?.parse().ok()
    }

    /// Whether each unit means the same in both headers, whose versions and costs may differ.
    pub(super) fn is_same_work(&self, other: &Self) -> bool {
        let [own, others] =
            [self, other].map(|header| header.sections.iter().filter(|section| section.units > 0));
        let mut pairs = own.zip_longest(others).map(|pair| pair.both());
        self.question == other.question
            && pairs.all(|pair| pair.is_some_and(|(a, b)| a.is_same_work(b)))
    }

    /// The units of each section, which are numbered through from 0.
    pub(super) fn ranges(&self) -> impl Iterator<Item = Range<u64>> {
        self.sections.iter().scan(0_u64, |end, section| {
            let start = std::mem::replace(end, end.saturating_add(section.units));
            Some(start..*end)
        })
    }

    /// Each with its units.
    pub(super) fn sections_at(&self, size: Size) -> impl Iterator<Item = (&Section, Range<u64>)> {
        let all = self.sections.iter().zip(self.ranges());
        all.filter(move |(section, _)| section.size == size)
    }

    pub(super) fn units(&self) -> u64 {
        self.ranges().last().map_or(0, |units| units.end)
    }

    pub(super) fn has_boards(&self) -> bool {
        matches!(self.question, JobQuestion::Dataset { .. })
    }
}
