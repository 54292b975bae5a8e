//! The solutions read so far, and where each first stood.

use std::collections::BTreeMap;

use itertools::izip;

use super::Finding;
use crate::board::{Class, Seen, Size, Solution, Symmetry, grow, too_many};
use crate::error::{Error, Fault};
use crate::input::Origin;

/// Classes are found much faster for many boards at once.
const BATCH: usize = 256;
const NONE: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Ledger<'a> {
    pub(super) lists: BTreeMap<Size, List>,
    /// Each file so far, after the lines of those before it. So one number tells both file and line.
    files: Vec<(u64, Origin<'a>)>,
    last_line: u64,
    waiting: Vec<Solution>,
    waiting_lines: Vec<u64>,
}

/// The solutions of one size.
pub(super) struct List {
    pub(super) seen: Seen,
    pub(super) valid: u64,
    /// For each class, the place of its latest member.
    latest: Vec<u32>,
    members: Vec<Member>,
}

struct Member {
    line: u64,
    /// The place of the one before it in its class.
    earlier: u32,
    symmetry: Symmetry,
}

impl<'a> Ledger<'a> {
    pub(super) fn begin(&mut self, origin: Origin<'a>) {
        self.files.push((self.last_line, origin));
    }

    pub(super) fn list(&mut self, size: Size) -> &mut List {
        self.lists.entry(size).or_insert_with(|| List {
            seen: Seen::new(size),
            valid: 0,
            latest: Vec::new(),
            members: Vec::new(),
        })
    }

    pub(super) fn add(
        &mut self,
        solution: Solution,
        line: u64,
        take: &mut impl FnMut(Finding) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let line = line + self.files.last().map_or(0, |&(before, _)| before);
        self.last_line = self.last_line.max(line);
        self.waiting.push(solution);
        self.waiting_lines.push(line);
        if self.waiting.len() == BATCH {
            self.flush(take)
        } else {
            Ok(())
        }
    }

    /// Reports the duplicates among the solutions that wait.
    pub(super) fn flush(
        &mut self,
        take: &mut impl FnMut(Finding) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let classes = Class::of_each(&self.waiting);
        self.waiting.clear();
        for (class, line) in izip!(classes, std::mem::take(&mut self.waiting_lines)) {
            if let Some(first) = self.list(class.canonical.size()).add(&class, line)? {
                let ((file, first), (own_file, mut fault)) =
                    (self.locate(first), self.locate(line));
                let other_file = if file == own_file {
                    String::new()
                } else {
                    format!("{}, ", first.file)
                };
                fault.reason = format!(
                    "a duplicate of {other_file}{}",
                    first.place().unwrap_or_default()
                );
                take(Finding::Fault(fault))?;
            }
        }
        Ok(())
    }

    /// With the number of its file.
    fn locate(&self, line: u64) -> (usize, Fault) {
        let file = self.files.partition_point(|&(before, _)| before < line) - 1;
        let (before, origin) = self.files[file];
        (file, origin.fault(line - before, String::new()))
    }
}

impl List {
    pub(super) fn distinct(&self) -> u64 {
        self.members.len() as u64
    }

    /// For a duplicate, the line of the first.
    fn add(&mut self, class: &Class, line: u64) -> Result<Option<u64>, Error> {
        let before = self.seen.add(class)?;
        self.valid += 1;
        if !before.has_class {
            grow(&mut self.latest, 1)?;
            self.latest.push(NONE);
        }
        let (latest, symmetry) = (&mut self.latest[before.class_number], class.from_canonical);
        if before.has_member {
            let member = |place: u32| self.members.get(place as usize);
            let mut members = std::iter::successors(member(*latest), |later| member(later.earlier));
            return Ok(members
                .find(|member| member.symmetry == symmetry)
                .map(|member| member.line));
        }
        let place = u32::try_from(self.members.len() + 1).map_err(too_many)? - 1;
        grow(&mut self.members, 1)?;
        self.members.push(Member {
            line,
            earlier: std::mem::replace(latest, place),
            symmetry,
        });
        Ok(None)
    }
}
