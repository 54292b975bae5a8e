//! A dataset's options, as its manifest and a journal's header store them.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::Dataset;
use super::split::Split;
use crate::board::{Sizes, SquareName};
use crate::error::Error;
use crate::expr::Selection;
use crate::write::Format;

/// The choices that all sizes in a folder share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Options {
    pub(super) fundamental: bool,
    pub(super) fields: Vec<String>,
    pub(super) formats: Vec<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) selection: Option<Selected>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) split: Option<Split>,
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
            r#where: selection.spellings().sorted().dedup().map_into().collect(),
            queen: names(&selection.queens),
            block: names(&selection.blocks),
        })
    }

    pub(crate) fn to_selection(&self) -> Result<Selection, Error> {
        let selection = self
            .r#where
            .iter()
            .try_fold(Selection::new(), |all, text| all.matching_as_stored(text))?;
        let selection = self
            .queen
            .iter()
            .try_fold(selection, |all, square| all.queen(square))?;
        self.block
            .iter()
            .try_fold(selection, |all, square| all.block(square))
    }

    /// Or their number, if they are too many to read.
    fn as_options(&self) -> Result<String, usize> {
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
            return Err(options.len());
        }
        Ok(options.join(" "))
    }

    #[cfg(feature = "jobs")]
    pub(crate) fn in_brief(&self) -> String {
        self.as_options()
            .unwrap_or_else(|many| format!("[{many} squares and conditions]"))
    }
}

impl Options {
    /// What would write such files.
    pub(crate) fn to_dataset(&self, sizes: Sizes) -> Result<Dataset, Error> {
        let formats: Vec<Format> = self.formats.iter().map(|name| name.parse()).try_collect()?;
        let fields: Vec<_> = self.fields.iter().map(|name| name.parse()).try_collect()?;
        let mut dataset = Dataset::new(sizes)
            .fundamental(self.fundamental)
            .formats(formats)?
            .fields(fields)?;
        if let Some(selected) = &self.selection {
            dataset = dataset.select(&selected.to_selection()?)?;
        }
        dataset.split = self.split.clone().filter(|split| !split.names().is_empty());
        Ok(dataset)
    }

    /// What must change on the command line for `other` to become these.
    pub(super) fn differences_from(&self, other: &Self) -> String {
        let fundamental = format!(
            "{} --fundamental",
            if self.fundamental { "with" } else { "without" }
        );
        let list = |option, own: &[String], other: &[String]| {
            (own != other && !own.is_empty())
                .then(|| format!("with {option} {}", own.join(",").escape_debug()))
        };
        let selection = self
            .selection
            .as_ref()
            .map_or("with no selection".into(), |own| {
                format!(
                    "with {}",
                    own.as_options()
                        .unwrap_or("the selection that its datapackage.json records".into())
                )
            });
        let split = self
            .split
            .as_ref()
            .map_or("with no --split".into(), |own| format!("with {own}"));
        let differences = [
            (self.split != other.split).then_some(split),
            (self.selection != other.selection).then_some(selection),
            (self.fundamental != other.fundamental).then_some(fundamental),
            list("--formats", &self.formats, &other.formats),
            // A selection changes the default fields, so with another one they say nothing.
            list("--fields", &self.fields, &other.fields)
                .filter(|_| self.selection.is_some() == other.selection.is_some()),
        ];
        differences.into_iter().flatten().join(" and ")
    }
}
