//! `datapackage.json`: what a dataset holds, and how it was made.
//!
//! The manifest is kept as plain JSON while sizes are added, so that what a user has put in it, such as a
//! licence or more resources, stays.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::names::{SUMMARY, size_of_file};
use super::options::Options;
use super::resource::{Resource, conform};
use super::summary::Summary;
use crate::board::Size;
use crate::field::Field;
use crate::plan::{Cuts, Split};
use crate::write::Format;

/// Goes up when a program that reads the version before could misread a folder. A folder has the
/// lowest that describes it: 1 holds every solution, 2 adds selections, 3 Parquet and splits that
/// depend on the selection, 4 splits that do not, 5 fields of the user's own, and 6 samples.
const NEWEST_VERSION: u64 = 6;
/// The key of each sampled size's method.
const DRAWN_BY: &str = "drawn_by";
/// The key of the sizes whose cuts are `Cuts::ByMatches`.
const OLDER_SPLITS: &str = "version_3_splits";
/// The key of the resources whose files a run is moving in.
const ARRIVING: &str = "arriving";

#[derive(Clone)]
pub(super) struct Manifest {
    /// An object, whose `resources` is an array and whose `queens` is an object.
    package: Value,
    pub(super) options: Options,
    /// By size.
    pub(super) summaries: Vec<Summary>,
    /// In order.
    older_splits: Vec<usize>,
}

impl Manifest {
    pub(super) fn new(options: Options) -> Self {
        let has_parquet = options.formats.contains(&Format::Parquet.to_string());
        let version = match (&options.split, has_parquet, &options.selection) {
            _ if options.sample.is_some() => 6,
            _ if !options.define.is_empty()
                || options
                    .fields
                    .iter()
                    .any(|name| name.parse::<Field>().is_err()) =>
            {
                5
            }
            (Some(_), ..) => 4,
            (None, true, _) => 3,
            (None, false, Some(_)) => 2,
            (None, false, None) => 1,
        };
        let package = json!({
            "name": "queens",
            "title": "Solutions of the n-queens puzzle",
            "queens": { "format_version": version, "options": options, "summary": [] },
            "resources": [],
        });
        Self {
            package,
            options,
            summaries: Vec::new(),
            older_splits: Vec::new(),
        }
    }

    /// The error ends a sentence that starts with the file's name.
    pub(super) fn parse(text: &[u8]) -> Result<Self, String> {
        let package = as_json(text).map_err(|error| format!("is not JSON in UTF-8 ({error})"))?;
        let damaged = |key: &str| format!("is damaged at \"{key}\"");
        let ours = &package["queens"];
        let version = match ours["format_version"].as_u64() {
            None if ours.is_null() => return Err("was not written by queens".into()),
            None => return Err(damaged("format_version")),
            Some(version @ 1..=NEWEST_VERSION) => version,
            Some(other) => {
                return Err(format!(
                    "has format version {other}, and this release of queens knows only 1 to {NEWEST_VERSION}"
                ));
            }
        };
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
            let mut summary = Summary::from_row(&columns.collect::<Option<Vec<_>>>()?)?;
            summary.drawn_by =
                Option::deserialize(&ours[DRAWN_BY][summary.size.to_string()]).ok()?;
            Some(summary)
        };
        let parts = options.split.as_ref().map(Split::names).unwrap_or_default();
        let fits =
            |summary: &Summary| summary.classes_in.is_empty() || summary.part_names() == parts;
        let summaries = ours["summary"]
            .as_array()
            .and_then(|rows| rows.iter().map(summary).collect::<Option<Vec<_>>>())
            .filter(|summaries| summaries.iter().map(Summary::flags).all_equal())
            .filter(|summaries| summaries.iter().all(fits))
            .ok_or_else(|| damaged("summary"))?;
        let older_splits = if version < 4 && options.split.is_some() {
            let is_older = |&size: &Size| {
                Cuts::of_version_3(size, options.selection.is_some()) == Cuts::ByMatches
            };
            let sizes = summaries.iter().map(|summary| summary.size);
            sizes.filter(is_older).map(Size::get).collect()
        } else {
            let sizes = Option::deserialize(&ours[OLDER_SPLITS]);
            sizes
                .map_err(|_| damaged(OLDER_SPLITS))?
                .unwrap_or_default()
        };
        Ok(Self {
            package,
            options,
            summaries,
            older_splits,
        })
    }

    pub(super) fn summary(&self, size: Size) -> Option<&Summary> {
        self.summaries.iter().find(|summary| summary.size == size)
    }

    /// Those that a size's files were written with.
    pub(super) fn cuts_of(&self, size: Size) -> Cuts {
        if self.older_splits.contains(&size.get()) {
            Cuts::ByMatches
        } else {
            Cuts::BySize
        }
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
        paths_in(&self.package)
    }

    fn resource(&self, path: &str) -> Option<&Value> {
        let resources = self.package["resources"].as_array()?;
        resources.iter().find(|resource| resource["path"] == path)
    }

    pub(super) fn record_size(&mut self, summary: Summary, cuts: Cuts) {
        self.remove_summary(summary.size);
        self.older_splits
            .extend((cuts == Cuts::ByMatches).then_some(summary.size.get()));
        self.older_splits.sort_unstable();
        self.summaries.push(summary);
        self.summaries.sort_by_key(|summary| summary.size);
        self.store_sizes();
    }

    pub(super) fn forget_size(&mut self, size: Size) {
        self.remove_summary(size);
        self.store_sizes();
        self.resources_mut()
            .retain(|resource| size_of_file(path_of(resource)) != Some(size));
    }

    fn remove_summary(&mut self, size: Size) {
        self.summaries.retain(|summary| summary.size != size);
        self.older_splits.retain(|&older| older != size.get());
    }

    fn store_sizes(&mut self) {
        let row = |summary: &Summary| {
            let columns = summary.row().into_iter();
            Map::from_iter(columns.map(|(name, count)| (name, json!(count))))
        };
        let (rows, older_splits) = (
            self.summaries.iter().map(row).collect_vec(),
            json!(self.older_splits),
        );
        if self.options.split.is_some()
            && self.package["queens"]["format_version"].as_u64() < Some(4)
        {
            self.ours_mut()["format_version"] = 4.into();
        }
        self.ours_mut().insert("summary".into(), rows.into());
        if self.options.sample.is_some() {
            let each = self.summaries.iter();
            let methods =
                Map::from_iter(each.map(|own| (own.size.to_string(), json!(own.drawn_by))));
            self.ours_mut().insert(DRAWN_BY.into(), methods.into());
        }
        if self.older_splits.is_empty() {
            self.ours_mut().shift_remove(OLDER_SPLITS);
        } else {
            self.ours_mut().insert(OLDER_SPLITS.into(), older_splits);
        }
    }

    pub(super) fn record_file(&mut self, resource: &Resource) {
        let resources = self.resources_mut();
        match resources
            .iter_mut()
            .find(|older| path_of(older) == resource.path)
        {
            Some(older) => resource.update(older),
            None => resources.push(resource.to_json()),
        }
        // The order must not depend on which sizes came first.
        resources.sort_by_cached_key(|resource| {
            resource["path"]
                .as_str()
                .map(|path| (path.contains('/'), path.to_owned()))
        });
    }

    /// Brings what an older release said of its files into line with the standard.
    pub(super) fn conform(&mut self) {
        let resources = self.resources_mut().iter_mut();
        resources
            .filter(|resource| is_ours(path_of(resource)))
            .for_each(conform);
    }

    /// What stands in the folder while files move in, until `next` takes its place. Those files are no
    /// resources of it, but it has their hashes, so that the run after a kill knows them for its own.
    pub(super) fn awaiting(&self, paths: &[&str], next: &Self) -> Self {
        let mut interim = self.clone();
        interim
            .resources_mut()
            .retain(|resource| !paths.contains(&path_of(resource)));
        let arriving = paths.iter().filter_map(|path| next.resource(path).cloned());
        interim
            .ours_mut()
            .insert(ARRIVING.into(), arriving.collect());
        interim
    }

    /// The path and the hash of each file that was being moved in.
    pub(super) fn arriving(&self) -> impl Iterator<Item = (&str, &str)> {
        let resources = self.package["queens"][ARRIVING]
            .as_array()
            .into_iter()
            .flatten();
        let files =
            resources.filter_map(|resource| Some((path_of(resource), resource["hash"].as_str()?)));
        files.filter(|(path, _)| is_ours(path))
    }

    /// Whether the dataset's first size never finished arriving.
    pub(super) fn is_unstarted(&self) -> bool {
        self.summaries.is_empty() && self.arriving().next().is_some()
    }

    /// The reverse of `awaiting`. If no size is left, the folder is free to take these options.
    pub(super) fn stop_waiting(&mut self, options: &Options) {
        if self.is_unstarted() {
            self.package["queens"] = Self::new(options.clone()).package["queens"].take();
            self.options = options.clone();
        }
        let Some(Value::Array(mut arriving)) = self.ours_mut().shift_remove(ARRIVING) else {
            return;
        };
        arriving.retain(|resource| {
            let path = path_of(resource);
            path == SUMMARY || size_of_file(path).is_some_and(|size| self.summary(size).is_some())
        });
        self.resources_mut().append(&mut arriving);
    }

    fn resources_mut(&mut self) -> &mut Vec<Value> {
        self.package["resources"]
            .as_array_mut()
            .expect("checked on reading")
    }

    fn ours_mut(&mut self) -> &mut Map<String, Value> {
        self.package["queens"]
            .as_object_mut()
            .expect("checked on reading")
    }

    pub(super) fn to_text(&self) -> String {
        format!("{:#}\n", self.package)
    }
}

/// The manifest in a folder and what it lists, whoever wrote it and however damaged it is.
#[cfg(feature = "cli")]
pub(crate) fn files_of_dataset(folder: &std::path::Path) -> Vec<std::path::PathBuf> {
    let manifest = folder.join(super::names::MANIFEST);
    if !manifest.is_file() {
        return Vec::new();
    }
    let package = as_json(&std::fs::read(&manifest).unwrap_or_default()).unwrap_or_default();
    let listed = paths_in(&package).map(|path| folder.join(path));
    [manifest].into_iter().chain(listed).collect()
}

fn as_json(text: &[u8]) -> serde_json::Result<Value> {
    serde_json::from_slice(text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text))
}

fn paths_in(package: &Value) -> impl Iterator<Item = &str> {
    let resources = package["resources"].as_array().into_iter().flatten();
    resources.filter_map(|resource| resource["path"].as_str())
}

/// A user's own resource may have none.
fn path_of(resource: &Value) -> &str {
    resource["path"].as_str().unwrap_or_default()
}

pub(super) fn is_ours(path: &str) -> bool {
    path == SUMMARY || size_of_file(path).is_some()
}
