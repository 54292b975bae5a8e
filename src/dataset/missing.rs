//! Finding the sizes that a folder lacks, and writing each.

use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;

use super::drawn::Drawn;
use super::folder::Folder;
use super::part::Part;
use super::{Dataset, Summary};
use crate::error::{Error, ErrorKind, Remedy, quoted_path};
use crate::plan::{Search, at_odds};
use crate::runtime::Settings;

/// A size that a folder lacks, in whole or in part.
pub(super) struct Missing {
    dataset: Dataset,
    /// Settled.
    search: Search,
    pub(super) parts: Vec<Part>,
}

impl Missing {
    pub(super) fn write(&self, folder: &mut Folder, settings: &Settings) -> Result<(), Error> {
        let size = self.search.size;
        let (stage, mut summary) = (folder.stage_for(size)?, folder.blank_summary(size));
        let cuts = folder.gaps().cuts_for(size);
        let division = self.dataset.division(&self.search, cuts, settings)?;
        let mut drawn_parts = None;
        if let Some(sample) = self.dataset.sample_at(size)? {
            summary.drawn_by = Some(sample.chosen_method(settings)?);
            let drawn = Some(Arc::new(Drawn::new(sample.run(settings)?)));
            let dataset = Dataset {
                drawn,
                ..self.dataset.clone()
            };
            drawn_parts = Some(dataset.parts(self.search.clone())?);
        }
        let write = |part: &Part| part.write(&stage, division.as_ref(), &mut summary, settings);
        let parts = drawn_parts.as_ref().unwrap_or(&self.parts).iter();
        let files = parts.map(write).flatten_ok().try_collect()?;
        if !self.dataset.fits_record(&summary) {
            return Err(at_odds(size));
        }
        folder.add(&stage, files, summary, cuts)
    }
}

impl Dataset {
    /// The folder, and the sizes that it lacks.
    pub(super) fn prepare<'a>(
        &self,
        settings: &'a Settings,
        path: &'a Path,
    ) -> Result<(Folder<'a>, Vec<Missing>), Error> {
        self.check_split()?;
        let folder = Folder::open(path, self.sizes, self.options(), &settings.control)?;
        let mut wanted = self
            .sizes
            .iter()
            .map(|size| (self.clone(), size))
            .collect_vec();
        for size in folder.gaps().incomplete() {
            // Neither a job's boards nor an instance are for that size.
            wanted.push((self.options().to_dataset(size.into())?, size));
        }
        let (mut missing, mut bytes) = (Vec::new(), 0.0);
        for (dataset, size) in wanted {
            let search = dataset.search(size)?.settled(settings)?;
            let parts = dataset.parts(search.clone())?;
            if !folder.holds(size, parts.iter().flat_map(Part::paths))? {
                if let Some(sample) = dataset.sample_at(size)? {
                    sample.check(settings)?;
                }
                for part in &parts {
                    bytes += part.expected_bytes(settings)?;
                }
                missing.push(Missing {
                    dataset,
                    search,
                    parts,
                });
                continue;
            }
            if folder
                .summary(size)
                .is_some_and(|kept| !dataset.fits_record(kept))
            {
                return Err(Error::about(
                    ErrorKind::InTheWay,
                    path,
                    format!(
                        "size {size} is in {} already, with other counts than the journals have",
                        quoted_path(path)
                    ),
                )
                .with_remedy(Remedy::MoveFolderAway));
            }
            for part in &parts {
                settings
                    .control
                    .advance(part.expected_boards(settings)? as u64);
            }
        }
        folder.check_room(bytes)?;
        Ok((folder, missing))
    }

    /// A summary is made from the classes, and a job finds the solutions apart from those.
    fn fits_record(&self, Summary { size, counts, .. }: &Summary) -> bool {
        self.recorded.as_ref().is_none_or(|recorded| {
            recorded.boards(*size, true) == counts.fundamental
                && (self.fundamental || recorded.boards(*size, false) == counts.total)
        })
    }
}
