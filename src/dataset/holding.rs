//! What a dataset holds at one size: the boards that `list` gives with its options, however they are stored.

use std::path::{Path, PathBuf};

use csv::ByteRecord;
use hashbrown::HashSet;
use itertools::{Itertools, izip};

use super::Dataset;
use super::summary::Summary;
use crate::board::{Size, Solution};
use crate::error::{Error, Fault};
use crate::expr::{Filter, Property};
use crate::field::{Boards, Field};
use crate::plan::Cuts;
use crate::read::{Author, Entry, InputFile, Options, Parsed, Source};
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
                division.texts_of(&Boards::new(&batch))
            });
            izip!(0.., batch).try_for_each(|(at, solution)| take(solution, names.get(at)))?;
        }
        Ok(())
    }

    /// The boards of a sample as its file has them, and what is wrong with those. Nothing is drawn again.
    pub(super) fn read_sample(
        &self,
        settings: &Settings,
    ) -> Result<(Vec<Solution>, Vec<Fault>), Error> {
        let (mut boards, mut faults) = (Vec::new(), Vec::new());
        if self.storage == Storage::Implied {
            self.search(settings, |board, _| {
                boards.push(board);
                Ok::<_, Error>(())
            })?;
            return Ok((boards, faults));
        }
        let source = Source {
            author: Author::Dataset,
            ..Source::at(self.path.clone())
        };
        let file = InputFile::open(&source, None, Options::default(), settings, &|_| {})?;
        let (origin, listed, mut seen) = (file.origin(), self.listed(settings)?, HashSet::new());
        let is_by_class = self.storage == Storage::Classes;
        file.read(&mut |Entry { spot, board, .. }| {
            // The comparison finds a false field, and the reading of the boards one that is no solution.
            let (Parsed::Solution(board) | Parsed::Misdescribed(board, _)) = board else {
                return Ok(());
            };
            let reason = match (board.size() == self.size).then(|| listed(&board, is_by_class)) {
                None => format!("it has size {}", board.size()),
                Some(None) => "it does not match the dataset's selection".into(),
                // Grids have each class's members side by side.
                Some(Some(board)) => {
                    boards.extend(seen.insert(board).then_some(board));
                    return Ok(());
                }
            };
            faults.push(origin.fault(spot, reason));
            Ok(())
        })?;
        let wanted = self.dataset.sampling.map_or(0, |own| own.count);
        if boards.len() as u64 != wanted {
            let reason = format!(
                "it has {} different boards of the sample, and should have {wanted}",
                boards.len()
            );
            faults.push(Fault::of_file(&self.path, reason));
        }
        Ok((boards, faults))
    }

    /// Gives for any member of a class the one that is listed: the first that matches.
    pub(crate) fn first_match(
        &self,
        settings: &Settings,
    ) -> Result<impl Fn(&Solution) -> Option<Solution>, Error> {
        let listed = self.listed(settings)?;
        Ok(move |member: &Solution| listed(member, true))
    }

    /// The same, or else the board itself if it matches.
    fn listed(
        &self,
        settings: &Settings,
    ) -> Result<impl Fn(&Solution, bool) -> Option<Solution>, Error> {
        let selection = &self.dataset.selection;
        let predicate = selection.at(self.size)?.settle(settings)?.whole();
        let (filter, backend) = (Filter::new(&predicate, self.size), settings.backend()?);
        Ok(move |member: &Solution, is_by_class| {
            let members = match is_by_class {
                true if selection.is_empty() => return Some(member.canonical()),
                true => member
                    .class_members()
                    .into_iter()
                    .map(|(_, own)| own)
                    .sorted()
                    .collect(),
                false => vec![*member],
            };
            let (matches, _) = filter.verdicts(&Boards::new(&members), None, backend);
            izip!(members, matches).find_map(|(own, matches)| matches.then_some(own))
        })
    }
}
