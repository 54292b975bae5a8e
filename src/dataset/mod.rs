//! The dataset folder.

mod comparison;
mod drawn;
mod folder;
mod gaps;
mod holding;
#[cfg(feature = "jobs")]
mod long;
mod manifest;
mod missing;
mod names;
mod options;
mod part;
mod resource;
mod staged;
mod stored;
mod summary;

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use drawn::{Drawn, Sampling};
use gaps::Gaps;
pub(crate) use holding::{Holding, Storage};
use manifest::Manifest;
#[cfg(feature = "cli")]
pub(crate) use manifest::files_of_dataset;
pub(crate) use options::{Options, Selected};
use part::{Part, Rows};
pub(crate) use stored::Stored;
pub use summary::Summary;

use crate::board::{Size, Sizes};
use crate::error::{Error, Remedy};
use crate::expr::{Property, Selection};
use crate::field::{Compute, Field};
use crate::plan::{Cuts, Division, Estimate, Recorded, Sample, SampleMethod, Search, Split};
use crate::runtime::Settings;
use crate::write::Format;

const FORMATS: [Format; 3] = [Format::Csv, Format::Grid, Format::Parquet];

/// A folder with every solution and class of some sizes, a summary, and a Frictionless Data Package
/// descriptor.
///
/// ```
/// use queens::{Dataset, Settings};
///
/// # let scratch = tempfile::tempdir().unwrap();
/// # let folder = scratch.path().join("boards");
/// let summaries = Dataset::new("4..8".parse()?).write(&Settings::new(), &folder)?;
/// assert_eq!(summaries[4].counts.fundamental, 12);
/// assert!(folder.join("n08/solutions.csv").exists());
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Dataset {
    pub(crate) sizes: Sizes,
    fundamental: bool,
    selection: Selection,
    /// Nothing for the default, which depends on the selection.
    fields: Option<Vec<Property>>,
    formats: Vec<Format>,
    split: Option<Split>,
    sampling: Option<Sampling>,
    /// Those of its one size, once they are drawn or read.
    drawn: Option<Arc<Drawn>>,
    /// The dataset's boards, if a job has found them.
    pub(crate) recorded: Option<Arc<dyn Recorded>>,
}

impl Dataset {
    /// Solutions and classes, as CSV and as grids, with every field but `q`, and those that a selection defines.
    pub fn new(sizes: Sizes) -> Self {
        Self {
            sizes,
            fundamental: false,
            selection: Selection::new(),
            fields: None,
            formats: vec![Format::Csv, Format::Grid],
            split: None,
            sampling: None,
            drawn: None,
            recorded: None,
        }
    }

    /// Only the solutions that match, and their classes. The files then have `id` and `class_id`
    /// only if [`fields`](Self::fields) names them. A selection that makes no sense at one of
    /// the sizes is an error.
    pub fn select(self, selection: &Selection) -> Result<Self, Error> {
        selection.check_recordable(&[])?;
        self.sizes
            .iter()
            .try_for_each(|size| selection.at(size).map(drop))?;
        Ok(Self {
            selection: self.selection.and(selection)?,
            ..self
        })
    }

    /// Only the classes, without the `solutions` files.
    #[must_use]
    pub fn fundamental(self, fundamental: bool) -> Self {
        Self {
            fundamental,
            ..self
        }
    }

    /// The fields of the tables, after the ranks and the canonical form that they start with.
    pub fn fields(self, fields: impl IntoIterator<Item = Field>) -> Result<Self, Error> {
        self.properties(fields.into_iter().map_into())
    }

    /// The same for any properties but closures. A defined one must be of a selection that the dataset
    /// has been given. In a table of classes, a property of one's own is that of the canonical form.
    pub fn properties(self, properties: impl IntoIterator<Item = Property>) -> Result<Self, Error> {
        let fields = properties.into_iter().unique().collect_vec();
        self.selection.check_recordable(&fields)?;
        self.sizes
            .iter()
            .try_for_each(|size| Property::columns(&fields, size).map(drop))?;
        Ok(Self {
            fields: Some(fields),
            ..self
        })
    }

    /// Which of [`Format::Csv`], [`Format::Grid`] and [`Format::Parquet`] to write.
    pub fn formats(self, formats: impl IntoIterator<Item = Format>) -> Result<Self, Error> {
        let wanted = formats.into_iter().collect_vec();
        let cause = match wanted.iter().find(|format| !FORMATS.contains(format)) {
            Some(format) => format!("a dataset has no {format} files"),
            None if wanted.is_empty() => "no format was given".to_owned(),
            None => {
                let formats = FORMATS
                    .into_iter()
                    .filter(|format| wanted.contains(format))
                    .collect();
                return Ok(Self { formats, ..self });
            }
        };
        Err(Error::Invalid(format!(
            "{cause}: use any of {}",
            FORMATS.iter().join(", ")
        )))
    }

    /// Gives the tables a column `split`, after the ranks, and the summary the size of each part.
    #[must_use]
    pub fn split(self, split: Split) -> Self {
        Self {
            split: Some(split),
            ..self
        }
    }

    /// Only so many different solutions of each size, as a [`Sample`] with this seed and method draws them,
    /// and their classes. With [`fundamental`](Self::fundamental), so many different classes. The files are laid
    /// out as under a selection. A size that has too few is an error.
    #[must_use]
    pub fn sample(self, count: u64, seed: u64, method: SampleMethod) -> Self {
        Self {
            sampling: Some(Sampling {
                count,
                seed,
                method,
            }),
            ..self
        }
    }

    /// Roughly how large the dataset is, and how long its searches take.
    pub fn estimate(&self, settings: &Settings) -> Result<Estimate, Error> {
        let of_size = |size| {
            let parts = self.parts(self.search(size)?)?;
            let Some(sample) = self.sample_at(size)? else {
                return parts.iter().map(|part| part.estimate(settings)).sum();
            };
            let bytes = parts.iter().map(|part| part.expected_bytes(settings));
            Ok(Estimate {
                bytes: bytes.sum::<Result<_, _>>()?,
                ..sample.estimate(settings)?
            })
        };
        self.sizes.iter().map(of_size).sum()
    }

    /// How each size would be searched, in plain words.
    pub fn explain(&self) -> Result<String, Error> {
        let explain = |size| {
            if let Some(sample) = self.sample_at(size)? {
                return sample.explain();
            }
            Ok(self
                .parts(self.search(size)?)?
                .last()
                .map(Part::explain)
                .unwrap_or_default())
        };
        self.sizes.iter().map(explain).collect()
    }

    /// Writes the folder, or adds to one that was written with the same options, and gives the
    /// summary of each size. Sizes that are there already are checked against their hashes and kept.
    /// Any other size of the folder that lacks a file gets it again, and one whose own folder has
    /// been deleted is dropped.
    ///
    /// The run is refused at the start if the disk or the memory is too small, or if a file is in the
    /// way that queens did not write. A size's files join the folder when all of them are whole.
    pub fn write(
        &self,
        settings: &Settings,
        folder: impl AsRef<Path>,
    ) -> Result<Vec<Summary>, Error> {
        let (mut folder, missing) = self.prepare(settings, folder.as_ref())?;
        let mut parts = missing.iter().flat_map(|size| &size.parts);
        parts.try_for_each(|part| part.check(settings))?;

        for size in &missing {
            // A run that was taken over has lost its stage, and should not blame the disk.
            let written = size.write(&mut folder, settings);
            written.or_else(|error| folder.check_lease().and(Err(error)))?;
        }
        folder.bring_up_to_date()?;
        Ok(self
            .sizes
            .iter()
            .filter_map(|size| folder.summary(size))
            .cloned()
            .collect())
    }

    /// Fails where [`write`](Self::write) would be refused for the folder or its disk, and leaves nothing there.
    pub fn check(&self, settings: &Settings, folder: impl AsRef<Path>) -> Result<(), Error> {
        self.prepare(&settings.aside(), folder.as_ref()).map(drop)
    }

    /// What [`write`](Self::write) would find in the folder that a user should know, in words: other
    /// sizes that it would mend or drop, and sizes that an older release has split.
    pub fn notes(&self, folder: impl AsRef<Path>) -> Vec<String> {
        let (folder, options) = (folder.as_ref(), self.options());
        let file = Some(folder.join(names::MANIFEST)).filter(|file| file.is_file());
        let found = file.and_then(|file| Manifest::parse(&std::fs::read(file).ok()?).ok());
        let in_words = |mut found: Manifest| {
            found.stop_waiting(&options);
            Gaps::new(folder, &found, self.sizes).in_words()
        };
        found
            .filter(|found| found.options == options)
            .map_or(Vec::new(), in_words)
    }

    /// The search must be settled.
    fn division(
        &self,
        search: &Search,
        cuts: Cuts,
        settings: &Settings,
    ) -> Result<Option<Division>, Error> {
        let divide = |split: &Split| split.divide(search, cuts, settings);
        self.split.as_ref().map(divide).transpose()
    }

    fn check_split(&self) -> Result<(), Error> {
        if self.split.is_some() && !self.has_tables() {
            return Err(Error::Invalid("grids have no column for the split".into())
                .with_remedy(Remedy::TableForSplit));
        }
        match self.split {
            Some(_) => Split::check_beside(&self.chosen_fields()),
            None => Ok(()),
        }
    }

    fn search(&self, size: Size) -> Result<Search, Error> {
        let mut search = Search::new(size).select(&self.selection)?;
        search.recorded = self.recorded.clone();
        Ok(search)
    }

    /// Nothing unless the dataset is sampled.
    fn sample_at(&self, size: Size) -> Result<Option<Sample>, Error> {
        let sample = |Sampling {
                          count,
                          seed,
                          method,
                      }| {
            let sample = Sample::new(size).count(count).seed(seed).method(method);
            sample
                .distinct(true)
                .fundamental(self.fundamental)
                .select(&self.selection)
        };
        self.sampling.map(sample).transpose()
    }

    /// Whether it has every solution or class, so that their places in its files are their ranks.
    fn is_complete(&self) -> bool {
        self.selection.is_empty() && self.sampling.is_none()
    }

    fn parts(&self, search: Search) -> Result<Vec<Part>, Error> {
        let rows = if self.fundamental {
            &[Rows::Classes][..]
        } else {
            &[Rows::Classes, Rows::Solutions]
        };
        rows.iter()
            .map(|&rows| Part::new(self, rows, search.clone()))
            .collect()
    }

    fn has_tables(&self) -> bool {
        self.formats != [Format::Grid]
    }

    /// Grids have no fields.
    fn chosen_fields(&self) -> Vec<Property> {
        let is_default = |field: &Field| match field.compute() {
            Compute::Column => false,
            Compute::Id | Compute::ClassId => self.is_complete(),
            _ => true,
        };
        match &self.fields {
            _ if !self.has_tables() => Vec::new(),
            Some(fields) => fields.clone(),
            None => Field::all()
                .filter(is_default)
                .map_into()
                .chain(self.selection.defined())
                .collect(),
        }
    }

    pub(crate) fn options(&self) -> Options {
        Options {
            fundamental: self.fundamental,
            fields: self
                .chosen_fields()
                .iter()
                .map(Property::to_string)
                .collect(),
            formats: self.formats.iter().map(Format::to_string).collect(),
            define: self.selection.spelt_definitions(),
            selection: Selected::new(&self.selection),
            split: self.split.clone(),
            sample: self.sampling,
        }
    }
}
