//! `datapackage.json`: what a dataset holds, and how it was made.
//!
//! It is kept as plain JSON while sizes are added, so that what a user has put in it, such as a
//! licence or more resources, stays.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::Dataset;
use super::resource::Resource;
use super::split::Split;
use super::summary::Summary;
use crate::board::{Sizes, SquareName};
use crate::error::Error;
use crate::format::Format;
use crate::query::Selection;

/// Goes up when a program that reads the version before could misread a folder. A folder has the
/// lowest that describes it: 1 holds every solution, 2 adds selections, and 3 splits and Parquet.
const NEWEST_VERSION: u64 = 3;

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

pub(super) struct Manifest {
    /// An object, whose `resources` is an array and whose `queens` is an object.
    package: Value,
    pub(super) options: Options,
    /// By size.
    pub(super) summaries: Vec<Summary>,
}

impl Manifest {
    pub(super) fn new(options: Options) -> Self {
        let has_parquet = options.formats.contains(&Format::Parquet.to_string());
        let version = match (has_parquet || options.split.is_some(), &options.selection) {
            (true, _) => 3,
            (false, Some(_)) => 2,
            (false, None) => 1,
        };
        let package = json!({
            "name": "queens",
            "title": "Solutions of the n-queens puzzle",
            "queens": { "format_version": version, "options": options },
            "resources": [],
        });
        Self {
            package,
            options,
            summaries: Vec::new(),
        }
    }

    /// The error ends a sentence that starts with the file's name.
    pub(super) fn parse(text: &[u8]) -> Result<Self, String> {
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let package: Value = serde_json::from_slice(text)
            .map_err(|error| format!("is not JSON in UTF-8 ({error})"))?;
        let damaged = |key: &str| format!("is damaged at \"{key}\"");
        let ours = &package["queens"];
        match ours["format_version"].as_u64() {
            None if ours.is_null() => return Err("was not written by queens".into()),
            None => return Err(damaged("format_version")),
            Some(1..=NEWEST_VERSION) => {}
            Some(other) => {
                return Err(format!(
                    "has format version {other}, and this release of queens knows only 1 to {NEWEST_VERSION}"
                ));
            }
        }
        package["resources"]
            .as_array()
            .ok_or_else(|| damaged("resources"))?;
        let options = Options::deserialize(&ours["options"])
            .map_err(|_| "has options that this release of queens does not know")?;
        let summary = |row: &Value| {
            let columns = row
                .as_object()?
                .iter()
                .map(|(name, count)| Some((name.as_str(), count.as_u64()?.into())));
            Summary::from_row(&columns.collect::<Option<Vec<_>>>()?)
        };
        let summaries = ours["summary"]
            .as_array()
            .and_then(|rows| rows.iter().map(summary).collect::<Option<Vec<_>>>())
            .filter(|summaries| summaries.iter().map(Summary::flags).all_equal());
        Ok(Self {
            options,
            summaries: summaries.ok_or_else(|| damaged("summary"))?,
            package,
        })
    }

    pub(super) fn hash_of(&self, path: &str) -> Option<&str> {
        self.resource(path)?["hash"].as_str()
    }

    /// The rows of a table, or the entries of a file of grids.
    pub(super) fn rows_of(&self, path: &str) -> Option<u64> {
        let resource = self.resource(path)?;
        resource["rows"].as_u64().or(resource["entries"].as_u64())
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &str> {
        let resources = self.package["resources"].as_array().into_iter().flatten();
        resources.filter_map(|resource| resource["path"].as_str())
    }

    fn resource(&self, path: &str) -> Option<&Value> {
        let resources = self.package["resources"].as_array()?;
        resources.iter().find(|resource| resource["path"] == path)
    }

    pub(super) fn record_summary(&mut self, summary: Summary) {
        self.summaries.retain(|older| older.size != summary.size);
        self.summaries.push(summary);
        self.summaries.sort_by_key(|summary| summary.size);
        let row = |summary: &Summary| {
            Map::from_iter(
                summary
                    .row()
                    .into_iter()
                    .map(|(name, count)| (name, json!(count))),
            )
        };
        self.package["queens"]["summary"] = self.summaries.iter().map(row).collect_vec().into();
    }

    pub(super) fn record_file(&mut self, resource: &Resource) {
        let resources = self.package["resources"]
            .as_array_mut()
            .expect("checked on reading");
        let entry = resource.to_json();
        match resources
            .iter_mut()
            .find(|older| older["path"] == entry["path"])
        {
            Some(older) => {
                for key in ["bytes", "hash", "rows"]
                    .into_iter()
                    .filter(|key| entry.get(key).is_some())
                {
                    older[key] = entry[key].clone();
                }
            }
            None => resources.push(entry),
        }
        // The order must not depend on which sizes came first.
        resources.sort_by_cached_key(|resource| {
            resource["path"]
                .as_str()
                .map(|path| (path.contains('/'), path.to_owned()))
        });
    }

    pub(super) fn to_text(&self) -> String {
        format!("{:#}\n", self.package)
    }
}
