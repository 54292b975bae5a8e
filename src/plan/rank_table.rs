//! Finds a board's place in a sorted list, in about five bytes a board.
//!
//! A board's last twelve rows are its tail, and those above are its head. Dozens of boards in a row
//! have one head, so that is stored once, and leads by a hash table to their tails. Those have the
//! same columns in different orders, and the number of an order fits 32 bits.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::search::Search;
use crate::board::{Class, Solution};
use crate::error::{Error, ErrorKind, Remedy, Subject};
use crate::runtime::{Needs, Settings, in_units};

const TAIL_ROWS: usize = 12;
/// With its share of the heads, and of the room to grow.
const BYTES_A_BOARD: f64 = 6.0;

/// Of the canonical forms, or else of all solutions.
pub(super) struct RankTable {
    head_rows: usize,
    /// End to end.
    heads: Vec<u8>,
    /// Where each head's tails start, and at last where they end.
    starts: Vec<usize>,
    tails: Vec<u32>,
    /// The heads' numbers.
    index: HashTable<usize>,
    hasher: DefaultHashBuilder,
}

impl RankTable {
    /// Refuses a table of these boards if the memory could not hold it.
    pub(super) fn check_room(listed: &Search) -> Result<(), Error> {
        Self::threads(listed, 1).map(drop)
    }

    /// Those that leave room for the table while they list its boards.
    fn threads(listed: &Search, wanted: usize) -> Result<usize, Error> {
        let needs = Needs::LISTING.and_shared(Self::expected_bytes(listed));
        let (table, fix) = Self::words(listed);
        (needs.fit(wanted)).map_err(|short| short.refusal_with(&table, fix))
    }

    fn expected_bytes(listed: &Search) -> f64 {
        listed.unselected_boards() * BYTES_A_BOARD
    }

    /// What a refusal calls the table, and its advice.
    fn words(listed: &Search) -> (String, Remedy) {
        let (rank, fix) = match listed.fundamental {
            true => ("class_id", Remedy::NoClassIdTable),
            false => ("id", Remedy::NoIdTable),
        };
        (format!("the table for {rank} at size {}", listed.size), fix)
    }

    fn too_large(listed: &Search) -> Error {
        let (table, fix) = Self::words(listed);
        let bytes = in_units(Self::expected_bytes(listed));
        let cause = format!("{table} needs about {bytes}, and the memory ran out");
        Error::new(ErrorKind::Memory, Subject::Nothing, cause).with_remedy(fix)
    }

    pub(super) fn build(listed: &Search, settings: &Settings) -> Result<Self, Error> {
        let mut table = Self {
            head_rows: listed.size.get().saturating_sub(TAIL_ROWS),
            heads: Vec::new(),
            starts: Vec::new(),
            tails: Vec::new(),
            index: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        };
        let threads = Self::threads(listed, settings.thread_count())?;
        listed.for_each_batch(&settings.aside().threads(threads), |batch| {
            let tails = &mut table.tails;
            if tails.capacity() - tails.len() < batch.len() {
                // Doubling could ask for far more than the check allowed for.
                let grown = tails.try_reserve_exact(batch.len().max(tails.len() / 16));
                grown.map_err(|_| Self::too_large(listed))?;
            }
            batch.iter().for_each(|board| table.push(board));
            Ok::<(), Error>(())
        })?;

        let (heads, mut index) = (table.starts.len(), HashTable::new());
        let hash = |&number: &usize| table.hasher.hash_one(table.head(number));
        index
            .try_reserve(heads, hash)
            .map_err(|_| Self::too_large(listed))?;
        for number in 0..heads {
            settings.control.check()?;
            index.insert_unique(hash(&number), number, hash);
        }
        table.starts.push(table.tails.len());
        Ok(Self { index, ..table })
    }

    fn push(&mut self, board: &Solution) {
        let (head, tail) = self.divide(board);
        if self.starts.is_empty() || !self.heads.ends_with(head) {
            self.heads.extend_from_slice(head);
            self.starts.push(self.tails.len());
        }
        self.tails.push(tail);
    }

    fn head(&self, number: usize) -> &[u8] {
        &self.heads[number * self.head_rows..][..self.head_rows]
    }

    /// Tails compare as their boards do.
    fn divide<'a>(&self, board: &'a Solution) -> (&'a [u8], u32) {
        // On a small board the tail runs on into the zeros after the last row.
        let (head, rest) = board.padded().split_at(self.head_rows);
        let tail = &rest[..TAIL_ROWS];
        // The Lehmer code: each row's digit is the number of later rows with a smaller column.
        let add = |code: u32, row: usize| {
            let smaller = tail[row + 1..]
                .iter()
                .map(|&later| u8::from(later < tail[row]));
            code * (TAIL_ROWS - row) as u32 + u32::from(smaller.sum::<u8>())
        };
        (head, (0..TAIL_ROWS).fold(0, add))
    }

    pub(super) fn class_ids(&self, classes: &[Class]) -> Vec<u64> {
        self.ranks(classes.iter().map(|class| &class.canonical))
    }

    pub(super) fn ranks<'a>(&self, boards: impl IntoIterator<Item = &'a Solution>) -> Vec<u64> {
        let ranks = self.find(boards);
        ranks.expect("a canonical form comes no later than any member of its class")
    }

    /// The ranks, unless a board is not in the table.
    pub(super) fn find<'a>(
        &self,
        boards: impl IntoIterator<Item = &'a Solution>,
    ) -> Option<Vec<u64>> {
        let find_tails = |board| {
            let (head, tail) = self.divide(board);
            let is_head = |&number: &usize| self.head(number) == head;
            let places = self.index.find(self.hasher.hash_one(head), is_head);
            (
                places.map_or(0..0, |&number| self.starts[number]..self.starts[number + 1]),
                tail,
            )
        };
        // In two passes, the processor waits for the memory of several boards at once.
        let found: Vec<_> = boards.into_iter().map(find_tails).collect();
        let mut ranks = Vec::with_capacity(found.len());
        for (places, tail) in found {
            let place = places.start + self.tails[places].binary_search(&tail).ok()?;
            ranks.push(place as u64 + 1);
        }
        Some(ranks)
    }
}
