//! What a journal says of its work. That is enough to merge it, however a later release would divide the question.

use std::fmt;
use std::ops::Range;

use itertools::{Itertools, chain};
use serde::{Deserialize, Serialize};

use super::Shard;
use crate::board::{Size, Sizes};
use crate::dataset::{Options, Selected};
use crate::error::Error;
use crate::expr::Selection;
use crate::field::Field;
use crate::plan::{Count, Section, Subject};
use crate::runtime::Settings;

/// Goes up when a release that reads the version before could misread a journal or a part file.
pub(super) const FORMAT_VERSION: u64 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Header {
    /// The format's version. It comes first in every version.
    queens_journal: u64,
    pub(super) shard: String,
    #[serde(flatten)]
    pub(super) plan: Plan,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
    /// A digest of the rest. Each record's checksum covers it, so none can pass for another job's.
    pub(super) id: String,
    pub(super) question: Question,
    pub(super) sections: Vec<Outline>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "command", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Question {
    Count {
        sizes: String,
        selection: Option<Selected>,
        by: Option<String>,
        classes: bool,
    },
    Dataset {
        sizes: String,
        options: Options,
    },
}

/// A `Section` without its work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Outline {
    pub(super) n: usize,
    pub(super) subject: Subject,
    pub(super) codes: Vec<u8>,
    pub(super) includes_others: bool,
    pub(super) method: String,
    pub(super) parts: u32,
    pub(super) units: u64,
    /// Of all its units, in modelled microseconds.
    pub(super) cost: u64,
    /// Of the units' own shapes.
    division: String,
}

/// A unit's modelled seconds, as a journal has them.
pub(super) fn cost_of(seconds: f64) -> u64 {
    ((seconds * 1e6) as u64).max(1)
}

impl Header {
    pub(super) fn new(plan: Plan, shard: Shard) -> Self {
        Self {
            queens_journal: FORMAT_VERSION,
            shard: shard.to_string(),
            plan,
        }
    }
}

impl Plan {
    pub(super) fn new(question: Question, sections: &[Section]) -> Self {
        let sections = sections.iter().map(Outline::new).collect_vec();
        let text = serde_json::to_vec(&(&question, &sections)).expect("a plan is plain data");
        Self {
            id: format!("{:08x}", crc32fast::hash(&text)),
            question,
            sections,
        }
    }

    /// The units of each section. They are numbered through, from 0.
    pub(super) fn ranges(&self) -> impl Iterator<Item = Range<u64>> {
        self.sections.iter().scan(0_u64, |end, section| {
            let start = std::mem::replace(end, end.saturating_add(section.units));
            Some(start..*end)
        })
    }

    /// Each with its units.
    pub(super) fn sections_at(&self, size: Size) -> impl Iterator<Item = (&Outline, Range<u64>)> {
        let all = self.sections.iter().zip(self.ranges());
        all.filter(move |(section, _)| section.n == size.get())
    }

    pub(super) fn units(&self) -> u64 {
        self.ranges().last().map_or(0, |units| units.end)
    }

    pub(super) fn has_boards(&self) -> bool {
        matches!(self.question, Question::Dataset { .. })
    }
}

impl Outline {
    fn new(
        Section {
            size,
            subject,
            codes,
            includes_others,
            work,
        }: &Section,
    ) -> Self {
        let mut division = crc32fast::Hasher::new();
        work.outline(&mut |number| division.update(&number.to_le_bytes()));
        let costs = (0..work.units()).map(|unit| cost_of(work.seconds(unit)));
        Self {
            n: size.get(),
            subject: *subject,
            codes: codes.clone(),
            includes_others: *includes_others,
            method: work.method().into(),
            parts: work.parts(),
            units: work.units(),
            cost: costs.fold(0, u64::saturating_add),
            division: format!("{:08x}", division.finalize()),
        }
    }
}

impl Question {
    pub(super) fn sizes(&self) -> Result<Sizes, Error> {
        let (Self::Count { sizes, .. } | Self::Dataset { sizes, .. }) = self;
        sizes.parse()
    }

    pub(super) fn by(&self) -> Result<Option<Field>, Error> {
        match self {
            Self::Count { by: Some(name), .. } => name.parse().map(Some),
            _ => Ok(None),
        }
    }

    pub(super) fn sections(&self, settings: &Settings) -> Result<Vec<Section>, Error> {
        let (sizes, by) = (self.sizes()?, self.by()?);
        match self {
            Self::Dataset { options, .. } => options.to_dataset(sizes)?.sections(settings),
            Self::Count {
                selection, classes, ..
            } => {
                let selection = selection
                    .as_ref()
                    .map_or(Ok(Selection::new()), Selected::to_selection)?;
                let of_size = |size| {
                    Count::new(size)
                        .select(&selection)?
                        .sections(by, *classes, settings)
                };
                sizes.iter().map(of_size).flatten_ok().collect()
            }
        }
    }
}

/// As the command that asks it.
impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = match self {
            Self::Count {
                sizes,
                selection,
                by,
                classes,
            } => chain!(
                [format!("count {}", sizes.escape_debug())],
                selection.as_ref().map(Selected::in_brief),
                by.as_ref()
                    .map(|field| format!("--by {}", field.escape_debug())),
                (!classes).then(|| "--fields total".into())
            )
            .join(" "),
            Self::Dataset { sizes, options } => chain!(
                [format!("dataset {}", sizes.escape_debug())],
                self.sizes()
                    .into_iter()
                    .flat_map(|sizes| options.as_words(sizes))
            )
            .join(" "),
        };
        f.pad(&words)
    }
}
