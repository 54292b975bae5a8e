//! A dataset's options, as its manifest and a journal's header store them.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Dataset;
use super::drawn::Sampling;
use crate::board::{Sizes, SquareName};
use crate::error::{DatasetOption, Error};
use crate::expr::Selection;
use crate::plan::Split;
use crate::write::Format;

/// The choices that all sizes in a folder share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Options {
    pub(super) fundamental: bool,
    pub(super) fields: Vec<String>,
    pub(super) formats: Vec<String>,
    /// Each as `NAME=EXPR`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) define: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) selection: Option<Selected>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) split: Option<Split>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) sample: Option<Sampling>,
}

/// A selection as text, in one order and spelling.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Selected {
    r#where: Vec<String>,
    queen: Vec<String>,
    block: Vec<String>,
}

impl Selected {
    pub(crate) fn new(selection: &Selection) -> Option<Self> {
        let names = |squares: &[SquareName]| {
            squares
                .iter()
                .sorted()
                .dedup()
                .map(SquareName::to_string)
                .collect()
        };
        (!selection.is_empty()).then(|| Self {
            r#where: selection.spellings().sorted().dedup().collect(),
            queen: names(&selection.queens),
            block: names(&selection.blocks),
        })
    }

    /// The selection that has some definitions, and perhaps some conditions.
    pub(crate) fn restore(define: &[String], selected: Option<&Self>) -> Result<Selection, Error> {
        let defined = define
            .iter()
            .try_fold(Selection::new(), |all, text| all.define_as_stored(text))?;
        selected
            .into_iter()
            .try_fold(defined, |all, selected| selected.added_to(all))
    }

    fn added_to(&self, selection: Selection) -> Result<Selection, Error> {
        let selection = self
            .r#where
            .iter()
            .try_fold(selection, |all, text| all.matching_as_stored(text))?;
        let selection = self
            .queen
            .iter()
            .try_fold(selection, |all, square| all.queen(square))?;
        self.block
            .iter()
            .try_fold(selection, |all, square| all.block(square))
    }

    /// As the options of a command line, or their number if they are too many to read.
    #[cfg(feature = "jobs")]
    pub(crate) fn in_brief(&self) -> String {
        const MOST: usize = 8;
        let lists = [
            ("--where", &self.r#where),
            ("--queen", &self.queen),
            ("--block", &self.block),
        ];
        let each = lists.into_iter().flat_map(|(option, values)| {
            values
                .iter()
                .map(move |value| format!("{option} {value:?}"))
        });
        let options = each.collect_vec();
        if options.len() > MOST {
            return format!("[{} squares and conditions]", options.len());
        }
        options.join(" ")
    }
}

impl Options {
    pub(crate) fn to_selection(&self) -> Result<Selection, Error> {
        Selected::restore(&self.define, self.selection.as_ref())
    }

    /// What would write such files.
    pub(crate) fn to_dataset(&self, sizes: Sizes) -> Result<Dataset, Error> {
        let formats: Vec<Format> = self.formats.iter().map(|name| name.parse()).try_collect()?;
        let selection = self.to_selection()?;
        let fields: Vec<_> = self
            .fields
            .iter()
            .map(|name| selection.property(name))
            .try_collect()?;
        let mut dataset = Dataset::new(sizes)
            .fundamental(self.fundamental)
            .formats(formats)?
            .select(&selection)?
            .properties(fields)?;
        dataset.split = self.split.clone().filter(|split| !split.names().is_empty());
        dataset.sampling = self.sample;
        Ok(dataset)
    }

    /// Those of these options that `other` lacks.
    pub(super) fn differences_from(&self, other: &Self) -> Vec<DatasetOption> {
        let differ = |own: &[String], other: &[String]| own != other && !own.is_empty();
        let selection = self
            .selection
            .clone()
            .map(|own| [own.r#where, own.queen, own.block]);
        let split = self.split.as_ref().map(Split::shares_and_seed);
        // A selection and definitions change the default fields, so with others those say nothing.
        let is_complete = |own: &Self| own.selection.is_none() && own.sample.is_none();
        let has_same_defaults =
            is_complete(self) == is_complete(other) && self.define == other.define;
        let sample = self
            .sample
            .map(|own| (own.count, own.seed, own.method.name()));
        let differences = [
            (self.split != other.split).then_some(DatasetOption::Split(split)),
            (self.sample != other.sample).then_some(DatasetOption::Sample(sample)),
            (self.define != other.define).then(|| DatasetOption::Definitions(self.define.clone())),
            (self.selection != other.selection)
                .then_some(DatasetOption::Selection(selection.unwrap_or_default())),
            (self.fundamental != other.fundamental)
                .then_some(DatasetOption::Fundamental(self.fundamental)),
            differ(&self.formats, &other.formats)
                .then(|| DatasetOption::Formats(self.formats.clone())),
            (has_same_defaults && differ(&self.fields, &other.fields))
                .then(|| DatasetOption::Fields(self.fields.clone())),
        ];
        differences.into_iter().flatten().collect()
    }
}
