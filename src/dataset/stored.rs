//! A dataset folder that is read, and held against what its options call for.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::{Itertools, izip};

use super::Dataset;
use super::comparison::Comparison;
use super::drawn::Drawn;
use super::holding::Holding;
use super::manifest::{Manifest, is_ours};
use super::names::{MANIFEST, SUMMARY, folder_name, size_of_file};
use super::part::Part;
use super::staged::hash_of_file;
use super::summary::{Summary, summary_csv};
use crate::board::{MAX_SIZE, Size};
use crate::error::{Error, Fault, quoted_path};
use crate::plan::Division;
use crate::runtime::Settings;
use crate::write::Format;

pub(crate) struct Stored {
    path: PathBuf,
    manifest: Manifest,
}

impl Stored {
    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        let file = path.join(MANIFEST);
        let text = fs::read(&file).map_err(|error| match error.kind() {
            ErrorKind::NotFound => Error::Invalid(format!(
                "the folder {} has no {MANIFEST}, so it is no dataset: name the files in it",
                quoted_path(path)
            )),
            _ => Error::reading(&file, error),
        })?;
        let manifest = Manifest::parse(&text).map_err(|fault| {
            Error::Invalid(format!(
                "{} {fault}: name the files of boards instead",
                quoted_path(&file)
            ))
        })?;
        if manifest.is_unstarted() {
            return Err(Error::Invalid(format!(
                "the dataset in {} has no size yet, since its first run has not finished: wait for that, or run it again",
                quoted_path(path)
            )));
        }
        Ok(Self {
            path: path.to_owned(),
            manifest,
        })
    }

    /// Whether a file is one of those that a dataset has for a size.
    pub(crate) fn has_file(path: &Path) -> bool {
        let is_listed = || {
            let path = fs::canonicalize(path).ok()?;
            let (of_size, name) = (path.parent()?, path.file_name()?.to_str()?);
            let file = format!("{}/{name}", of_size.file_name()?.to_str()?);
            let stored = size_of_file(&file).and_then(|_| Self::open(of_size.parent()?).ok())?;
            stored.manifest.hash_of(&file).map(drop)
        };
        is_listed().is_some()
    }

    pub(crate) fn holdings(&self) -> Result<Vec<Holding>, Error> {
        let summaries = self.manifest.summaries.iter();
        summaries.map(|summary| self.holding(summary)).collect()
    }

    fn holding(&self, summary: &Summary) -> Result<Holding, Error> {
        let cuts = self.manifest.cuts_of(summary.size);
        Holding::new(&self.path, self.dataset(summary.size)?, summary, cuts)
    }

    /// Fails if a file is missing, or if one of those that stand for the boards has changed.
    pub(crate) fn vouch_for(&self, holdings: &[Holding], settings: &Settings) -> Result<(), Error> {
        let listed = self.manifest.paths().filter(|file| is_ours(file));
        let missing = listed.filter(|file| !self.path.join(file).is_file());
        for file in missing.chain(holdings.iter().map(|holding| &*holding.file)) {
            if let Some(fault) = self.hash_fault(file, settings)? {
                return Err(Error::Invalid(format!(
                    "{fault}, so the dataset is not whole: write it again, or name the files to be read as they are"
                )));
            }
        }
        Ok(())
    }

    /// Checks each file's hash, and then runs the searches again for its rows and the counts. A sample's own
    /// boards stand in for those.
    pub(crate) fn verify(
        &self,
        settings: &Settings,
        report: &mut dyn FnMut(Fault) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let sizes = self
            .manifest
            .summaries
            .iter()
            .map(|summary| summary.size)
            .collect_vec();
        for size in (1..=MAX_SIZE)
            .flat_map(Size::new)
            .filter(|size| !sizes.contains(size))
        {
            if self
                .manifest
                .paths()
                .any(|path| path.starts_with(&folder_name(size)))
            {
                report(self.fault(
                    MANIFEST,
                    format!("it lists files of size {size}, but has no summary of it"),
                ))?;
            }
        }
        let mut summaries = Vec::new();
        for stated in &self.manifest.summaries {
            let (mut dataset, mut summary) = (self.dataset(stated.size)?, stated.blank());
            if dataset.sampling.is_some() {
                dataset.drawn = self.sample_of(stated, settings, report)?;
                if dataset.drawn.is_none() {
                    summaries.push(stated.clone());
                    continue;
                }
            }
            // Any table is compared as CSV.
            let as_text = |&format: &Format| {
                if format == Format::Parquet {
                    Format::Csv
                } else {
                    format
                }
            };
            let rendered = Dataset {
                formats: dataset.formats.iter().map(as_text).collect(),
                ..dataset.clone()
            };
            let search = dataset.search(stated.size)?.settled(settings)?;
            let division =
                dataset.division(&search, self.manifest.cuts_of(stated.size), settings)?;
            for (part, rendered) in izip!(dataset.parts(search.clone())?, rendered.parts(search)?) {
                let faults =
                    self.faults_of(&part, &rendered, division.as_ref(), &mut summary, settings)?;
                faults.into_iter().try_for_each(&mut *report)?;
            }
            for ((name, stated), (_, real)) in
                izip!(stated.row(), summary.row()).filter(|(stated, real)| stated != real)
            {
                report(self.fault(
                    MANIFEST,
                    format!(
                        "at size {}, {name} is {stated} and should be {real}",
                        summary.size
                    ),
                ))?;
            }
            summaries.push(summary);
        }
        // While a size arrives the summary is the older or the newer one, and the manifest vouches for neither.
        if self.manifest.arriving().any(|(path, _)| path == SUMMARY) {
            return Ok(());
        }
        let mut faults = Vec::from_iter(self.hash_fault(SUMMARY, settings)?);
        if self.path.join(SUMMARY).is_file() {
            let mut comparison = Comparison::open(&self.path.join(SUMMARY), Format::Csv, None)?;
            comparison.expect(&summary_csv(&summaries))?;
            faults.extend(comparison.finish()?);
        }
        faults.into_iter().try_for_each(report)
    }

    /// The boards that a sampled size's other lines and files are held against, unless they cannot be read.
    fn sample_of(
        &self,
        stated: &Summary,
        settings: &Settings,
        report: &mut dyn FnMut(Fault) -> Result<(), Error>,
    ) -> Result<Option<Arc<Drawn>>, Error> {
        let holding = self.holding(stated)?;
        match holding.read_sample(settings) {
            Ok((boards, faults)) => {
                faults.into_iter().try_for_each(report)?;
                Ok(Some(Arc::new(Drawn::new(boards))))
            }
            Err(error) if error.kind().is_bad_input() => {
                let fault = self.hash_fault(&holding.file, settings)?;
                report(fault.unwrap_or_else(|| self.fault(&holding.file, error.message())))
                    .map(|()| None)
            }
            Err(error) => Err(error),
        }
    }

    fn faults_of(
        &self,
        part: &Part,
        rendered: &Part,
        division: Option<&Division>,
        summary: &mut Summary,
        settings: &Settings,
    ) -> Result<Vec<Fault>, Error> {
        let mut faults: Vec<_> = part
            .paths()
            .map(|path| self.hash_fault(&path, settings))
            .flatten_ok()
            .try_collect()?;
        let open = |(path, &(format, _)): (String, _)| {
            let path = self.path.join(path);
            path.is_file()
                .then(|| Comparison::open(&path, format, Some(part.columns.names())))
                .transpose()
        };
        let mut comparisons: Vec<_> = izip!(part.paths(), &part.files).map(open).try_collect()?;
        rendered.check(settings)?;
        let rows = rendered.produce(division, summary, settings, |pieces| {
            let mut present = izip!(&mut comparisons, pieces)
                .filter_map(|(comparison, piece)| Some((comparison.as_mut()?, piece)));
            present.try_for_each(|(comparison, piece)| comparison.expect_piece(piece))
        })?;
        for comparison in comparisons.into_iter().flatten() {
            faults.extend(comparison.finish()?);
        }
        let miscounted = part.paths().filter(|path| {
            self.manifest
                .rows_of(path)
                .is_some_and(|stated| stated != rows)
        });
        faults.extend(miscounted.map(|path| {
            self.fault(
                MANIFEST,
                format!("it does not give {path} the {rows} rows that it should have"),
            )
        }));
        Ok(faults)
    }

    fn hash_fault(&self, file: &str, settings: &Settings) -> Result<Option<Fault>, Error> {
        let path = self.path.join(file);
        let reason = match self.manifest.hash_of(file) {
            _ if !path.is_file() => "the file is missing".into(),
            None => format!("{MANIFEST} has no hash for it"),
            Some(hash) if hash_of_file(&path, &settings.control)? == hash => return Ok(None),
            Some(_) => format!("its SHA-256 hash is not the one in {MANIFEST}"),
        };
        Ok(Some(self.fault(file, reason)))
    }

    fn fault(&self, file: &str, reason: String) -> Fault {
        Fault::of_file(&self.path.join(file), reason)
    }

    /// What would write this folder's files of one size.
    fn dataset(&self, size: Size) -> Result<Dataset, Error> {
        self.manifest
            .options
            .to_dataset(size.into())
            .map_err(|error| {
                Error::Invalid(format!(
                    "{} has damaged options: {error}",
                    quoted_path(&self.path.join(MANIFEST))
                ))
            })
    }
}
