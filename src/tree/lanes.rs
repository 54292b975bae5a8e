//! The vector search: finishes a chunk, many boards per instruction.
//!
//! A chunk has at most 16 open rows and as many free columns, so whatever the size of the board, a
//! row's safe squares fit a 16-bit lane. This file renumbers the columns to make that so, and keeps
//! the stacks of boards busy. The step from one stack to the next is in `kernel`.

use itertools::izip;

use super::chunk::{Chunk, MAX_OPEN};
use super::kernel::{self, Attacks, BATCH, BIT_OF_RANK, PATH_WORDS, Stack, Step};
use super::rules::Rules;
use crate::board::{MAX_SIZE, ones};
use crate::simd::{Backend, Table};

/// The working memory of the vector search, used for chunk after chunk.
pub(super) struct LaneSearch {
    backend: Backend,
    /// By the number of queens placed in the chunk.
    stacks: Vec<Stack>,
    open_rows: usize,
    /// By the number of queens placed in the chunk.
    attacks: Vec<Attacks>,
    /// The boards that have been on a stack, which are the same on every back end.
    pub(super) boards_made: u64,
}

impl LaneSearch {
    pub(super) fn new(backend: Backend) -> Self {
        let stacks = (0..=MAX_OPEN).rev().map(Stack::new).collect();
        Self {
            backend,
            stacks,
            open_rows: 0,
            attacks: vec![Attacks::default(); MAX_OPEN],
            boards_made: 0,
        }
    }

    /// The number of solutions in a chunk.
    pub(super) fn count(&mut self, chunk: &Chunk, rules: &Rules) -> u64 {
        // A chunk has at most 16! solutions, which is below 2^45.
        let mut total = 0;
        self.load(chunk, rules);
        self.solve(false, &mut |solved| total += solved.len() as u64);
        total
    }

    /// Appends a chunk's solutions in no particular order. Each is a key: from the highest nibble
    /// down, the column of each of the chunk's rows, as its rank among the free columns.
    pub(super) fn list(&mut self, chunk: &Chunk, rules: &Rules, keys: &mut Vec<u64>) {
        self.load(chunk, rules);
        // A word with fewer than four columns has them in its low nibbles, under stale ones.
        let stale_bits = |word: usize| 4 * (4 * word + 4).saturating_sub(self.open_rows).min(4);
        let shifts: [usize; PATH_WORDS] = std::array::from_fn(stale_bits);
        let key = |words: [u16; PATH_WORDS]| {
            izip!(words, shifts).fold(0, |key, (word, shift)| {
                key << 16 | u64::from(word) << shift & 0xffff
            })
        };
        self.solve(true, &mut |solved| {
            let [a, b, c, d] = solved.paths();
            keys.extend(izip!(a, b, c, d).map(|(&a, &b, &c, &d)| key([a, b, c, d])));
        });
    }

    fn solve(&mut self, paths: bool, collect: &mut dyn FnMut(&Stack)) {
        for depth in 0..=self.open_rows {
            self.drain(depth, true, paths, collect);
        }
    }

    /// Renumbers the chunk's free columns, and puts its board on the first stack.
    fn load(&mut self, chunk: &Chunk, rules: &Rules) {
        let (node, rows) = (&chunk.node, chunk.rows());
        // By column, with a margin on each side for the attacks that leave the board.
        let mut bits = [0; 3 * MAX_SIZE];
        for (column, bit) in ones(node.free_columns).zip(BIT_OF_RANK) {
            bits[MAX_SIZE + column] = bit;
        }
        let distances = ones(node.open_rows).fold(0, |all, row| all | node.open_rows >> row);
        let mut by_distance = [Table::default(); MAX_SIZE];
        for distance in ones(distances & !1) {
            let (mut reach, mut entries) = (rules.reach(distance), [0; MAX_OPEN]);
            // Most rules have one move at each distance, and none has no move.
            let first = reach.trailing_zeros() as usize;
            reach &= reach - 1;
            for (entry, column) in izip!(&mut entries, ones(node.free_columns)) {
                let at = MAX_SIZE + column;
                let both_ways = |all, across| all | bits[at - across] | bits[at + across];
                *entry = ones(reach).fold(both_ways(bits[at], first), both_ways);
            }
            by_distance[distance] = Table::new(entries);
        }
        for (depth, attacks) in self.attacks[..rows.len()].iter_mut().enumerate() {
            for (row, table) in rows[depth + 1..].iter().zip(attacks) {
                *table = by_distance[row.abs_diff(rows[depth])];
            }
        }
        let renumber = |squares| ones(squares).fold(0, |all, column| all | bits[MAX_SIZE + column]);
        if let Some(extra) = &rules.constraints.attacks.table {
            for (depth, attacks) in self.attacks[..rows.len()].iter_mut().enumerate() {
                for (rank, column) in ones(node.free_columns).enumerate() {
                    let extra = extra.of((rows[depth], column));
                    for (&row, table) in izip!(&rows[depth + 1..], &mut *attacks) {
                        table.add(rank, renumber(extra[row] & node.squares[row]));
                    }
                }
            }
        }
        self.stacks[0].start(rows.iter().map(|&row| renumber(node.squares[row])));
        self.open_rows = rows.len();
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
            let waiting = below[0].len();
            let step = Step {
                parents: &mut above[depth],
                children: &mut below[0],
                attacks: &self.attacks[depth],
                wholly,
            };
            let path_words = if paths { depth / 4 + 1 } else { 0 };
            step.run(self.backend, self.open_rows - depth - 1, path_words);
            self.boards_made += (self.stacks[depth + 1].len() - waiting) as u64;
            if self.stacks[depth + 1].len() >= BATCH {
                self.drain(depth + 1, false, paths, collect);
            }
        }
    }
}
