//! A set of solutions, kept by class so that it also knows their classes.

use std::hash::BuildHasher;
use std::hint::black_box;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::{Class, Size};
use crate::error::{Error, ErrorKind, Subject};

/// The classes of one size, numbered as they come. Each takes n + 1 bytes, and 6 to 12 in the index.
pub(crate) struct Seen {
    /// Each class's canonical form, and then a bit for each member, by its symmetry.
    records: Vec<u8>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
    n: usize,
}

/// What a set knew of a solution.
#[derive(Clone, Copy)]
pub(crate) struct Sighting {
    pub(crate) class_number: usize,
    pub(crate) has_class: bool,
    pub(crate) has_member: bool,
}

impl Seen {
    pub(crate) fn new(size: Size) -> Self {
        Self {
            records: Vec::new(),
            numbers: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
            n: size.get(),
        }
    }

    pub(crate) fn classes(&self) -> usize {
        self.numbers.len()
    }

    pub(crate) fn look_up(&self, class: &Class) -> Sighting {
        let form = class.canonical.columns();
        let record = |number: u32| &self.records[number as usize * (self.n + 1)..][..=self.n];
        let found = self.numbers.find(self.hasher.hash_one(form), |&number| {
            record(number).starts_with(form)
        });
        Sighting {
            class_number: found.map_or(self.classes(), |&number| number as usize),
            has_class: found.is_some(),
            has_member: found.is_some_and(|&number| {
                record(number)[self.n] >> class.from_canonical as u8 & 1 == 1
            }),
        }
    }

    /// Brings what these classes will need into the cache, and gives their likely numbers. The loads do
    /// not wait for each other as those of a look-up do, so a large set is then much faster.
    pub(crate) fn fetch(&self, classes: &[Class]) -> Vec<usize> {
        let hashes: Vec<_> = classes
            .iter()
            .map(|class| self.hasher.hash_one(class.canonical.columns()))
            .collect();
        let slots: Vec<_> = hashes
            .iter()
            .filter_map(|&hash| self.numbers.find(hash, |_| true))
            .collect();
        let numbers: Vec<_> = slots.into_iter().map(|&number| number as usize).collect();
        let starts = numbers.iter().map(|number| number * (self.n + 1));
        black_box(starts.fold(0, |any, start| {
            any | self.records[start] | self.records[start + self.n]
        }));
        numbers
    }

    /// Says what was known before.
    pub(crate) fn add(&mut self, class: &Class) -> Result<Sighting, Error> {
        let (before, n) = (self.look_up(class), self.n);
        if !before.has_class {
            let number = u32::try_from(before.class_number).map_err(too_many)?;
            grow(&mut self.records, n + 1)?;
            self.records
                .extend(class.canonical.columns().iter().chain(&[0]));
            let hash = |&number: &u32| {
                self.hasher
                    .hash_one(&self.records[number as usize * (n + 1)..][..n])
            };
            self.numbers.try_reserve(1, hash).map_err(too_many)?;
            self.numbers.insert_unique(hash(&number), number, hash);
        }
        self.records[before.class_number * (n + 1) + n] |= 1 << class.from_canonical as u8;
        Ok(before)
    }
}

/// Makes room for more, by a quarter at a time. A list too long for the memory is an error, not a crash.
pub(crate) fn grow<T>(list: &mut Vec<T>, more: usize) -> Result<(), Error> {
    if list.capacity() - list.len() < more {
        list.try_reserve_exact(more.max(list.len() / 4))
            .map_err(too_many)?;
    }
    Ok(())
}

pub(crate) fn too_many(_: impl Sized) -> Error {
    Error::new(
        ErrorKind::Memory,
        Subject::Nothing,
        "there are too many boards to remember in this much memory: take them in parts",
    )
}
