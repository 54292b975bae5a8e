//! The vector search: finishes a chunk, many boards per instruction.
//!
//! A chunk has at most 16 open rows and as many free columns, so whatever the size of the board, a
//! row's safe squares fit a 16-bit lane. This file renumbers the columns to make that so, and keeps
//! the stacks of boards busy. The step from one stack to the next is in `kernel`.

use itertools::izip;

use super::chunk::{Chunk, MAX_OPEN};
use super::kernel::{self, Attacks, BATCH, BIT_OF_RANK, PATH_WORDS, Stack, Step};
use super::ones;
use crate::board::MAX_SIZE;
use crate::simd::Backend;

/// The working memory of the vector search, used for chunk after chunk.
pub(crate) struct LaneSearch {
    backend: Backend,
    /// By the number of queens placed in the chunk.
    stacks: Vec<Stack>,
    open_rows: usize,
    attacks: Attacks,
}

impl LaneSearch {
    pub(crate) fn new(backend: Backend) -> Self {
        let stacks = (0..=MAX_OPEN).rev().map(Stack::new).collect();
        Self {
            backend,
            stacks,
            open_rows: 0,
            attacks: Attacks::default(),
        }
    }

    /// The number of solutions in a chunk.
    pub(crate) fn count(&mut self, chunk: &Chunk) -> u64 {
        // A chunk has at most 16! solutions, which is below 2^45.
        let mut total = 0;
        self.solve(chunk, false, &mut |solved| total += solved.len() as u64);
        total
    }

    /// Appends a chunk's solutions in no particular order. Each is a key: from the highest nibble
    /// down, every open row's column as its rank among the free columns.
    pub(super) fn list(&mut self, chunk: &Chunk, keys: &mut Vec<u64>) {
        // A word with fewer than four columns has them in its low nibbles, under stale ones.
        let stale_bits = |word: usize| 4 * (4 * word + 4).saturating_sub(chunk.open_rows).min(4);
        let shifts: [usize; PATH_WORDS] = std::array::from_fn(stale_bits);
        let key = |words: [u16; PATH_WORDS]| {
            izip!(words, shifts).fold(0, |key, (word, shift)| {
                key << 16 | u64::from(word) << shift & 0xffff
            })
        };
        self.solve(chunk, true, &mut |solved| {
            let [a, b, c, d] = solved.paths();
            keys.extend(izip!(a, b, c, d).map(|(&a, &b, &c, &d)| key([a, b, c, d])));
        });
    }

    fn solve(&mut self, chunk: &Chunk, paths: bool, collect: &mut dyn FnMut(&Stack)) {
        self.load(chunk);
        for depth in 0..=chunk.open_rows {
            self.drain(depth, true, paths, collect);
        }
    }

    /// Renumbers the chunk's free columns, and puts its board on the first stack.
    fn load(&mut self, chunk: &Chunk) {
        // By column, with a margin on each side for the diagonals that leave the board.
        let mut bits = [0; MAX_OPEN + MAX_SIZE + MAX_OPEN];
        for (column, bit) in ones(chunk.free_columns).zip(BIT_OF_RANK) {
            bits[MAX_OPEN + column] = bit;
        }
        for (rank, column) in ones(chunk.free_columns).enumerate() {
            let at = MAX_OPEN + column;
            for (distance, table) in (1..chunk.open_rows).zip(&mut self.attacks) {
                table.set(rank, bits[at - distance] | bits[at] | bits[at + distance]);
            }
        }
        let renumber = |squares| ones(squares).fold(0, |all, column| all | bits[MAX_OPEN + column]);
        self.stacks[0].start(chunk.allowed.map(renumber));
        self.open_rows = chunk.open_rows;
    }

    /// Works off a stack, and each later one whenever it holds a batch. Unless `wholly`, the last
    /// boards stay behind, since they would not fill a vector.
    fn drain(&mut self, depth: usize, wholly: bool, paths: bool, collect: &mut dyn FnMut(&Stack)) {
        if depth == self.open_rows {
            collect(&self.stacks[depth]);
            return self.stacks[depth].clear();
        }
        while self.stacks[depth].len() > if wholly { 0 } else { kernel::REMNANT } {
            let (above, below) = self.stacks.split_at_mut(depth + 1);
            let step = Step {
                parents: &mut above[depth],
                children: &mut below[0],
                attacks: &self.attacks,
                wholly,
            };
            let path_words = if paths { depth / 4 + 1 } else { 0 };
            step.run(self.backend, self.open_rows - depth - 1, path_words);
            if self.stacks[depth + 1].len() >= BATCH {
                self.drain(depth + 1, false, paths, collect);
            }
        }
    }
}
