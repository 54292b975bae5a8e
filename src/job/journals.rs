//! What some journals have between them.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::Range;
use std::path::{Path, PathBuf};

use itertools::{Itertools, chain};

use super::header::Header;
use super::journal::{Journal, part_path, paths_in};
use super::part_file::PartFile;
use super::record::Record;
use super::shard::Shard;
use super::units::{AskedJob, JobUnits};
use crate::error::{Error, ErrorKind, Remedy, quoted_path};
use crate::runtime::{Control, Settings};

/// Of the things that a message lists.
const MOST_NAMED: usize = 12;

#[derive(Debug)]
pub(super) struct Journals {
    pub(super) header: Header,
    /// Whether the header is that of the first journal, and not of a command.
    is_inherited: bool,
    pub(super) files: Vec<(PathBuf, Option<Shard>)>,
    pub(super) found: BTreeMap<u64, Found>,
    /// In microseconds, with work that was done twice.
    pub(super) time: u128,
    /// In words.
    pub(super) damage: Vec<String>,
}

/// A unit's first record, and where that stands.
#[derive(Debug)]
pub(super) struct Found {
    pub(super) record: Record,
    pub(super) journal: usize,
    line: u64,
}

impl Journals {
    pub(super) fn of(header: &Header) -> Self {
        Self {
            header: header.clone(),
            is_inherited: false,
            files: Vec::new(),
            found: BTreeMap::new(),
            time: 0,
            damage: Vec::new(),
        }
    }

    /// Of the job that the journals are of, if any has got as far as its header.
    pub(super) fn of_any(paths: &[PathBuf], control: &Control) -> Result<Option<Self>, Error> {
        let mut journals = None;
        for path in paths {
            if let Some(journal) = Journal::read(path)? {
                let inherit = || Self {
                    is_inherited: true,
                    ..Self::of(&journal.header)
                };
                journals
                    .get_or_insert_with(inherit)
                    .take(path, journal, control)?;
            }
        }
        Ok(journals)
    }

    pub(super) fn add(&mut self, path: &Path, control: &Control) -> Result<(), Error> {
        Journal::read(path)?.map_or(Ok(()), |journal| self.take(path, journal, control))
    }

    /// Fails if the journal is of other work, or disagrees about a unit.
    pub(super) fn take(
        &mut self,
        path: &Path,
        journal: Journal,
        control: &Control,
    ) -> Result<(), Error> {
        self.check(path, &journal.header)?;
        let (number, mut part) = (self.files.len(), PartFile::new(part_path(path)));
        self.files.push((path.to_owned(), journal.header.shard()));
        let (mut without_boards, mut conflicts) = (Vec::new(), Vec::new());
        for (line, record) in journal.records {
            control.check()?;
            self.time += u128::from(record.time);
            if self.header.has_boards() && part.read(&record)?.is_none() {
                without_boards.push(line);
                continue;
            }
            let found = Found {
                record,
                journal: number,
                line,
            };
            match self.found.entry(found.record.unit) {
                Entry::Vacant(entry) => drop(entry.insert(found)),
                Entry::Occupied(first) if first.get().record.result == found.record.result => {}
                Entry::Occupied(_) => conflicts.push(found),
            }
        }
        for (lines, fault) in [
            (journal.damaged_lines, "a damaged line"),
            (
                without_boards,
                "a record whose boards are damaged or missing in the part file",
            ),
        ] {
            if !lines.is_empty() {
                let place = listed("line", lines.into_iter().map(|line| line..line + 1));
                self.damage.push(format!(
                    "{}, {place}: {fault} is left out",
                    quoted_path(path)
                ));
            }
        }
        conflicts.first().map_or(Ok(()), |second| {
            let units = conflicts
                .iter()
                .map(|found| found.record.unit)
                .sorted()
                .dedup();
            Err(Error::Refused(format!(
                "the journals disagree about {}, as in {} and {}",
                listed("unit", units.map(|unit| unit..unit + 1)),
                self.place(&self.found[&second.record.unit]),
                self.place(second)
            ))
            .with_remedy(Remedy::AuditEachJournal))
        })
    }

    /// Checks the first of some journals that has a header.
    pub(super) fn check_any(&self, paths: &[PathBuf]) -> Result<(), Error> {
        Journal::first_of(paths)?
            .map_or(Ok(()), |(path, journal)| self.check(path, &journal.header))
    }

    pub(super) fn check(&self, path: &Path, other: &Header) -> Result<(), Error> {
        let (own, name) = (&self.header, quoted_path(path));
        let first = self.files.first().filter(|_| self.is_inherited);
        let ours = first.map_or("this run".into(), |(first, _)| quoted_path(first));
        let refusal = |cause: String, of_two_journals: &str, of_this_run| match first {
            Some(_) => Error::about(
                ErrorKind::InTheWay,
                path,
                format!("{cause}: {of_two_journals}"),
            ),
            None => Error::about(ErrorKind::InTheWay, path, cause).with_remedy(of_this_run),
        };
        if other.question != own.question {
            let cause = format!(
                "{name} is of another question, `{}` (job {}), and {ours} is of `{}` (job {})",
                other.question,
                other.id.escape_debug(),
                own.question,
                own.id.escape_debug()
            );
            return Err(refusal(
                cause,
                "keep the two apart",
                Remedy::OtherStateFolder,
            ));
        }
        if !other.is_same_work(own) {
            let cause = format!(
                "{name} divides the work in another way (division {}, {} units) than {ours} (division {}, {} units)",
                other.id.escape_debug(),
                other.units(),
                own.id.escape_debug(),
                own.units()
            );
            let apart = "keep the two apart, and run the missing shards in a folder that has a journal of the one to keep";
            return Err(refusal(cause, apart, Remedy::OtherStateFolder));
        }
        Ok(())
    }

    pub(super) fn has(&self, unit: u64) -> bool {
        self.found.contains_key(&unit)
    }

    pub(super) fn records(&self, units: Range<u64>) -> impl Iterator<Item = &Record> {
        self.found.range(units).map(|(_, found)| &found.record)
    }

    pub(super) fn missing(&self) -> Vec<Range<u64>> {
        let ends = chain!(self.found.keys().copied(), [self.header.units()]);
        let starts = chain!([0], self.found.keys().map(|unit| unit + 1));
        let gaps = starts.zip(ends).map(|(start, end)| start..end);
        gaps.filter(|gap| !gap.is_empty()).collect()
    }

    pub(super) fn place(&self, found: &Found) -> String {
        format!(
            "{}, line {}",
            quoted_path(&self.files[found.journal].0),
            found.line
        )
    }
}

/// The work of a question in a folder: as its journals describe it, or else as it is planned today. Fails if
/// the folder is of another question.
pub(super) fn units_in(
    folder: &Path,
    asked: &AskedJob,
    settings: &Settings,
) -> Result<JobUnits, Error> {
    let paths = paths_in(folder)?;
    let Some((path, Journal { header, .. })) = Journal::first_of(&paths)? else {
        return asked.planned(settings).cloned();
    };
    if header.question != asked.question {
        Journals::of(&asked.planned(settings)?.header).check(path, &header)?;
    }
    JobUnits::stored(header, path, settings)
}

/// Such as `unit 3`, or `units 3, 5-9 and 40 more`. The ranges are in order.
pub(super) fn listed(noun: &str, ranges: impl IntoIterator<Item = Range<u64>>) -> String {
    let join = |a: Range<u64>, b: Range<u64>| {
        if a.end == b.start {
            Ok(a.start..b.end)
        } else {
            Err((a, b))
        }
    };
    let ranges = ranges.into_iter().coalesce(join).collect_vec();
    let size = |ranges: &[Range<u64>]| {
        ranges
            .iter()
            .map(|range| range.end - range.start)
            .sum::<u64>()
    };
    let (named, rest) = ranges.split_at(ranges.len().min(MOST_NAMED));
    let named = named.iter().map(|range| match range.end - 1 {
        last if last == range.start => last.to_string(),
        last => format!("{}-{last}", range.start),
    });
    let plural = if size(&ranges) == 1 { "" } else { "s" };
    let more = (!rest.is_empty()).then(|| format!(" and {} more", size(rest)));
    format!(
        "{noun}{plural} {}{}",
        named.format(", "),
        more.unwrap_or_default()
    )
}
