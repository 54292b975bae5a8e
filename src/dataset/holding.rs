//! What a dataset holds at one size: the boards that `list` gives with its options, however they are stored.

use std::path::{Path, PathBuf};

use csv::ByteRecord;
use itertools::{Itertools, izip};

use super::Dataset;
use super::split::Cuts;
use super::summary::Summary;
use crate::board::{Size, Solution};
use crate::error::Error;
use crate::expr::{Filter, Property};
use crate::field::{Boards, Field};
use crate::plan::settle;
use crate::runtime::Settings;
use crate::write::Format;

/// Classes are found much faster for many boards at once.
const BATCH: usize = 512;

#[derive(Debug)]
pub(crate) struct Holding {
    /// The file that stands for the boards, within the dataset.
    pub(super) file: String,
    pub(crate) path: PathBuf,
    pub(crate) storage: Storage,
    /// How many the summary has.
    pub(crate) boards: u128,
    dataset: Dataset,
    size: Size,
    cuts: Cuts,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Storage {
    Solutions,
    /// The file has each class's canonical form, or all its members.
    Classes,
    /// The options alone tell the boards, as where a table has all solutions, and only their ranks.
    Implied,
}

impl Holding {
    /// The dataset is of the summary's size alone.
    pub(super) fn new(
        folder: &Path,
        dataset: Dataset,
        summary: &Summary,
        cuts: Cuts,
    ) -> Result<Self, Error> {
        let parts = dataset.parts(dataset.search(summary.size)?)?;
        let part = parts.last().expect("every dataset has its classes");
        // A table comes before grids, which lack the split.
        let (file, &(format, _)) = izip!(part.paths(), &part.files)
            .min_by_key(|(_, (format, _))| *format == Format::Grid)
            .expect("every dataset has a format");
        let has_solutions =
            format == Format::Grid || part.columns.fields.contains(&Field::SOLUTION.into());
        let (storage, boards) = match dataset.fundamental {
            true => (Storage::Classes, summary.counts.fundamental),
            false if has_solutions => (Storage::Solutions, summary.counts.total),
            false => (Storage::Implied, summary.counts.total),
        };
        // The board of size 1 is just a number, which a reader cannot always tell from a caption.
        let is_trivial = boards == 0 || summary.size.get() == 1;
        Ok(Self {
            path: folder.join(&file),
            file,
            storage: if is_trivial {
                Storage::Implied
            } else {
                storage
            },
            boards,
            dataset,
            size: summary.size,
            cuts,
        })
    }

    /// The fields of the user's own that its tables have.
    pub(crate) fn own_fields(&self) -> Vec<Property> {
        let fields = self.dataset.chosen_fields().into_iter();
        fields.filter(|own| own.field().is_none()).collect()
    }

    pub(crate) fn has_split(&self) -> bool {
        self.dataset.split.is_some()
    }

    /// Finds boards that are implied, each with its part if there is a split.
    pub(crate) fn search<E: From<Error>>(
        &self,
        settings: &Settings,
        mut take: impl FnMut(Solution, Option<&ByteRecord>) -> Result<(), E>,
    ) -> Result<(), E> {
        if self.boards == 0 {
            return Ok(());
        }
        let search = self.dataset.search(self.size)?.settled(settings)?;
        let division = self.dataset.division(&search, self.cuts, settings)?;
        let mut solutions = search.iter();
        for batch in &std::iter::from_fn(|| solutions.try_next().transpose()).chunks(BATCH) {
            settings.control.check()?;
            let batch: Vec<_> = batch.try_collect()?;
            let names = division.as_ref().map_or(Vec::new(), |division| {
                division.names_of(&division.parts_of(&Boards::new(&batch)))
            });
            izip!(0.., batch).try_for_each(|(at, solution)| take(solution, names.get(at)))?;
        }
        Ok(())
    }

    /// Gives for any member of a class the one that is listed: the first that matches.
    pub(crate) fn first_match(
        &self,
        settings: &Settings,
    ) -> Result<impl Fn(&Solution) -> Option<Solution>, Error> {
        let selection = &self.dataset.selection;
        let predicate = settle(&selection.at(self.size)?, settings)?.whole();
        let (filter, backend) = (Filter::new(&predicate, self.size), settings.backend()?);
        Ok(move |member: &Solution| {
            if selection.is_empty() {
                return Some(member.canonical());
            }
            let members = member.class_members().into_iter().map(|(_, own)| own);
            let members = members.sorted().collect_vec();
            let (matches, _) = filter.verdicts(&Boards::new(&members), None, backend);
            izip!(members, matches).find_map(|(own, matches)| matches.then_some(own))
        })
    }
}
