//! The solutions read so far, and where each first stood.

use std::collections::BTreeMap;
use std::hint::black_box;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;
use itertools::izip;

use super::Finding;
use crate::board::{Class, Seen, Size, Solution, grow, too_many};
use crate::error::{Error, Fault};
use crate::read::{Origin, Spot};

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
    /// Where the waiting solutions stand, with their labels.
    waiting_spots: Vec<(Spot, u64)>,
}

/// The solutions of one size.
pub(super) struct List {
    pub(super) seen: Seen,
    pub(super) valid: u64,
    /// For each class, the place of its latest member.
    latest: Vec<u32>,
    members: Vec<Member>,
    /// The label of each member's first row, up to the last member that has one.
    labels: Vec<u64>,
    /// By a member's place and another label, where it first had that.
    relabelled: HashMap<(u32, u64), Spot>,
}

/// A solution's first place, packed into 16 bytes.
struct Member {
    /// The line times 8, plus the symmetry that makes it from the canonical form.
    line_and_symmetry: u64,
    board: u32,
    /// The place of the one before it in its class.
    earlier: u32,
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
            labels: Vec::new(),
            relabelled: HashMap::new(),
        })
    }

    /// The label tells rows apart that have the same solution, and is 0 where nothing does.
    pub(super) fn add(
        &mut self,
        solution: Solution,
        mut spot: Spot,
        label: u64,
        take: &mut impl FnMut(Finding) -> Result<(), Error>,
    ) -> Result<(), Error> {
        spot.line += self.files.last().map_or(0, |&(before, _)| before);
        self.last_line = self.last_line.max(spot.line);
        self.waiting.push(solution);
        self.waiting_spots.push((spot, label));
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
        if let Some(list) = self
            .waiting
            .first()
            .and_then(|first| self.lists.get(&first.size()))
        {
            let numbers = list.seen.fetch(&classes).into_iter();
            black_box(numbers.fold(0, |any, number| any | list.latest[number]));
        }
        self.waiting.clear();
        for (class, (spot, label)) in izip!(classes, std::mem::take(&mut self.waiting_spots)) {
            if let Some(first) = self.list(class.canonical.size()).add(&class, spot, label)? {
                let ((file, first), (own_file, mut fault)) =
                    (self.locate(first), self.locate(spot));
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
    fn locate(&self, mut spot: Spot) -> (usize, Fault) {
        let file = self
            .files
            .partition_point(|&(before, _)| before < spot.line)
            - 1;
        let (before, origin) = self.files[file];
        spot.line -= before;
        (file, origin.fault(spot, String::new()))
    }
}

impl List {
    pub(super) fn distinct(&self) -> u64 {
        self.members.len() as u64
    }

    pub(super) fn repeats(&self) -> u64 {
        self.relabelled.len() as u64
    }

    /// For a duplicate with the same label, where the first stands.
    fn add(&mut self, class: &Class, spot: Spot, label: u64) -> Result<Option<Spot>, Error> {
        let before = self.seen.add(class)?;
        self.valid += 1;
        if !before.has_class {
            grow(&mut self.latest, 1)?;
            self.latest.push(NONE);
        }
        let (latest, symmetry) = (
            &mut self.latest[before.class_number],
            class.from_canonical as u64,
        );
        if before.has_member {
            let mut place = *latest;
            while self.members[place as usize].line_and_symmetry % 8 != symmetry {
                place = self.members[place as usize].earlier;
            }
            return self.add_again(place, spot, label);
        }
        let place = u32::try_from(self.members.len() + 1).map_err(too_many)? - 1;
        grow(&mut self.members, 1)?;
        self.members.push(Member {
            line_and_symmetry: 8 * spot.line + symmetry,
            board: spot.board,
            earlier: std::mem::replace(latest, place),
        });
        if label != 0 {
            let missing = self.members.len() - self.labels.len();
            grow(&mut self.labels, missing)?;
            self.labels.resize(place as usize, 0);
            self.labels.push(label);
        }
        Ok(None)
    }

    fn add_again(&mut self, place: u32, spot: Spot, label: u64) -> Result<Option<Spot>, Error> {
        if label == self.labels.get(place as usize).copied().unwrap_or(0) {
            let first = &self.members[place as usize];
            return Ok(Some(Spot {
                line: first.line_and_symmetry / 8,
                board: first.board,
            }));
        }
        self.relabelled.try_reserve(1).map_err(too_many)?;
        Ok(match self.relabelled.entry((place, label)) {
            Entry::Occupied(first) => Some(*first.get()),
            Entry::Vacant(free) => {
                free.insert(spot);
                None
            }
        })
    }
}
