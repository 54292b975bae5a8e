//! Finds a board's place in a sorted list, in about five bytes a board.
//!
//! A board's last twelve rows are its tail, and those above are its head. Dozens of boards in a row
//! have one head, so that is stored once, and leads by a hash table to their tails. Those have the
//! same columns in different orders, and the number of an order fits 32 bits.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::board::{Class, Size, Solution};
use crate::error::Error;
use crate::runtime::Control;

const TAIL_ROWS: usize = 12;
/// With its share of the heads, and of the room to grow.
pub(super) const BYTES_A_BOARD: f64 = 6.0;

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
    pub(super) fn new(size: Size) -> Self {
        Self {
            head_rows: size.get().saturating_sub(TAIL_ROWS),
            heads: Vec::new(),
            starts: Vec::new(),
            tails: Vec::new(),
            index: HashTable::new(),
            hasher: DefaultHashBuilder::default(),
        }
    }

    /// Adds the next boards of the list, unless the memory runs out.
    pub(super) fn extend(&mut self, boards: &[Solution]) -> Option<()> {
        let tails = &mut self.tails;
        if tails.capacity() - tails.len() < boards.len() {
            // Doubling could ask for far more than was allowed for.
            tails
                .try_reserve_exact(boards.len().max(tails.len() / 16))
                .ok()?;
        }
        boards.iter().for_each(|board| self.push(board));
        Some(())
    }

    /// Ready for boards to be found, unless the memory runs out.
    pub(super) fn indexed(mut self, control: &Control) -> Result<Option<Self>, Error> {
        let (heads, mut index) = (self.starts.len(), HashTable::new());
        let hash = |&number: &usize| self.hasher.hash_one(self.head(number));
        if index.try_reserve(heads, hash).is_err() {
            return Ok(None);
        }
        for number in 0..heads {
            control.check()?;
            index.insert_unique(hash(&number), number, hash);
        }
        self.starts.push(self.tails.len());
        Ok(Some(Self { index, ..self }))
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
