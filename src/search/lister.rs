//! Turns a chunk into its solutions, in order.

use std::ops::Range;

use itertools::Itertools;

use super::chunk::{Chunk, MAX_OPEN};
use super::lanes::LaneSearch;
use super::ones;
use super::sort::sort_keys;
use crate::board::{Class, Solution};
use crate::simd::Backend;

/// So many whole solutions, with their classes, stay in the fastest cache.
const AT_ONCE: usize = 128;

/// The working memory for listing chunk after chunk.
pub(crate) struct Lister {
    lanes: LaneSearch,
    keys: Vec<u64>,
    scratch: Vec<u64>,
}

impl Lister {
    pub(crate) fn new(backend: Backend) -> Self {
        Self {
            lanes: LaneSearch::new(backend),
            keys: Vec::new(),
            scratch: Vec::new(),
        }
    }

    pub(crate) fn solve(&mut self, chunk: &Chunk) -> Found<'_> {
        self.keys.clear();
        self.lanes.list(chunk, &mut self.keys);
        sort_keys(&mut self.keys, &mut self.scratch);
        Found {
            keys: &mut self.keys,
            decoder: Decoder::new(chunk),
        }
    }
}

/// A chunk's solutions. They stay eight bytes each until they are asked for.
pub(crate) struct Found<'a> {
    keys: &'a mut Vec<u64>,
    decoder: Decoder,
}

impl Found<'_> {
    pub(crate) fn len(&self) -> usize {
        self.keys.len()
    }

    /// Drops all but the canonical forms, and says where each of those stood.
    pub(crate) fn keep_canonical(&mut self) -> Vec<usize> {
        let (mut places, mut solutions) = (Vec::new(), Vec::new());
        for start in (0..self.len()).step_by(AT_ONCE) {
            self.decode(start..self.len().min(start + AT_ONCE), &mut solutions);
            places.extend(
                Class::of_each(&solutions)
                    .iter()
                    .positions(Class::is_canonical)
                    .map(|place| start + place),
            );
        }
        for (to, &from) in places.iter().enumerate() {
            self.keys[to] = self.keys[from];
        }
        self.keys.truncate(places.len());
        places
    }

    /// Makes `solutions` those in this range.
    pub(crate) fn decode(&self, range: Range<usize>, solutions: &mut Vec<Solution>) {
        solutions.clear();
        solutions.resize(range.len(), self.decoder.start);
        for (&key, solution) in self.keys[range].iter().zip(solutions) {
            self.decoder.finish(key, solution);
        }
    }
}

/// Expands a key into a window of sixteen rows that covers the open ones.
struct Decoder {
    start: Solution,
    /// The window's first row.
    window: usize,
    /// The rows of the window that lie above the open ones.
    filled: usize,
    /// All ones in the window's open rows.
    open: [u64; 2],
    /// The two columns that each byte of a key stands for.
    pairs: [u16; 256],
}

impl Decoder {
    fn new(chunk: &Chunk) -> Self {
        let n = chunk.start.size().get();
        let window = n.saturating_sub(MAX_OPEN);
        let filled = n - chunk.open_rows - window;
        let mut open = [0; MAX_OPEN];
        open[filled..][..chunk.open_rows].fill(u8::MAX);
        let mut columns = [0; MAX_OPEN];
        for (rank, column) in ones(chunk.free_columns).enumerate() {
            columns[rank] = column as u8 + 1;
        }
        let pairs = std::array::from_fn(|byte| {
            u16::from_le_bytes([columns[byte >> 4], columns[byte & 15]])
        });
        Self {
            start: chunk.start,
            window,
            filled,
            open: [0, 1].map(|half| u64::from_le_bytes(open.as_chunks().0[half])),
            pairs,
        }
    }

    /// Fills the open rows of a copy of `start`.
    #[inline(always)]
    fn finish(&self, key: u64, solution: &mut Solution) {
        let key = key.unbounded_shr(4 * self.filled as u32);
        let window: &mut [u8; MAX_OPEN] = solution.padded_mut()[self.window..]
            .first_chunk_mut()
            .expect("the window lies on the board");
        for (half, rows) in window.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let bytes = ((key >> (32 - 32 * half)) as u32).to_le_bytes();
            let columns = bytes.into_iter().fold(0, |all, byte| {
                all << 16 | u64::from(self.pairs[usize::from(byte)])
            });
            *rows = (u64::from_le_bytes(*rows) | columns & self.open[half]).to_le_bytes();
        }
    }
}
