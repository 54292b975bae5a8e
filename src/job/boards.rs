//! Reading the boards of a dataset's units back from the part files.

use hashbrown::HashMap;

use super::journal::part_path;
use super::journals::{Found, Journals};
use super::part_file::PartFile;
use super::section::Subject;
use crate::board::{Size, Solution};
use crate::error::Error;
use crate::plan::{Batches, Recorded, Unpacker};

/// A process may have only so many files open.
const MOST_OPEN: usize = 128;

struct Reader<'a, I> {
    journals: &'a Journals,
    size: Size,
    units: I,
    parts: HashMap<usize, PartFile>,
    /// With the number of boards that it still owes.
    current: Option<(&'a Found, Unpacker, u128)>,
}

impl<'a, I: Iterator<Item = &'a Found>> Reader<'a, I> {
    /// The batch is empty at the end.
    fn batch(&mut self, len: usize) -> Result<Vec<Solution>, Error> {
        let mut batch = Vec::with_capacity(len);
        while batch.len() < len {
            match &mut self.current {
                Some((found, boards, owed @ 1..)) => {
                    let wanted = (*owed).min((len - batch.len()) as u128) as usize;
                    let full = batch.len() + wanted;
                    batch.extend(boards.take(wanted));
                    if batch.len() < full {
                        return Err(spoilt(self.journals, found));
                    }
                    *owed -= wanted as u128;
                }
                _ => match self.units.next() {
                    Some(found) => self.open(found)?,
                    None => break,
                },
            }
        }
        Ok(batch)
    }

    fn open(&mut self, found: &'a Found) -> Result<(), Error> {
        if self.parts.len() >= MOST_OPEN {
            self.parts.clear();
        }
        let open = || PartFile::new(part_path(&self.journals.files[found.journal].0));
        let bytes = self
            .parts
            .entry(found.journal)
            .or_insert_with(open)
            .read(&found.record)?;
        let bytes = bytes.ok_or_else(|| spoilt(self.journals, found))?;
        self.current = Some((
            found,
            Unpacker::new(self.size, bytes),
            found.record.result[0],
        ));
        Ok(())
    }
}

fn spoilt(journals: &Journals, found: &Found) -> Error {
    Error::Refused(format!(
        "{}: the boards of unit {} are no longer as they were recorded: run its shard again",
        journals.place(found),
        found.record.unit
    ))
}

impl Journals {
    fn listing(&self, size: Size, fundamental: bool) -> impl Iterator<Item = &Found> + Send {
        let subject = Subject::of_listing(fundamental);
        let own = self
            .header
            .sections_at(size)
            .filter(move |(section, _)| section.subject == subject);
        own.flat_map(|(_, units)| self.found.range(units))
            .map(|(_, found)| found)
    }
}

/// The journals must have every unit.
impl Recorded for Journals {
    fn boards(&self, size: Size, fundamental: bool) -> u128 {
        let each = self
            .listing(size, fundamental)
            .map(|found| found.record.result[0]);
        each.fold(0, u128::saturating_add)
    }

    fn read(&self, size: Size, fundamental: bool, batch_len: usize) -> Batches<'_> {
        let mut reader = Reader {
            journals: self,
            size,
            units: self.listing(size, fundamental),
            parts: HashMap::new(),
            current: None,
        };
        let batches = std::iter::repeat_with(move || reader.batch(batch_len));
        Box::new(batches.take_while(|batch| !batch.as_ref().is_ok_and(Vec::is_empty)))
    }
}
