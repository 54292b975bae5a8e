//! Turns a chunk into its solutions, in order.

use super::chunk::{Chunk, MAX_OPEN};
use super::lanes::LaneSearch;
use super::ones;
use super::sort::sort_keys;
use crate::board::{Class, Solution};
use crate::simd::Backend;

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
        let is_canonical =
            |&place: &usize| Class::of(&self.decoder.solution(self.keys[place])).is_canonical();
        let places: Vec<usize> = (0..self.keys.len()).filter(is_canonical).collect();
        for (to, &from) in places.iter().enumerate() {
            self.keys[to] = self.keys[from];
        }
        self.keys.truncate(places.len());
        places
    }

    pub(crate) fn solutions(
        &self,
        range: std::ops::Range<usize>,
    ) -> impl Iterator<Item = Solution> {
        self.keys[range]
            .iter()
            .map(|&key| self.decoder.solution(key))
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
    open: u128,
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
            open: u128::from_le_bytes(open),
            pairs,
        }
    }

    #[inline(always)]
    fn solution(&self, key: u64) -> Solution {
        let bytes = key.unbounded_shr(4 * self.filled as u32).to_le_bytes();
        let columns = bytes.into_iter().fold(0, |all, byte| {
            all << 16 | u128::from(self.pairs[usize::from(byte)])
        });
        let mut solution = self.start;
        let window = solution.padded_mut()[self.window..]
            .first_chunk_mut()
            .expect("the window lies on the board");
        *window = (u128::from_le_bytes(*window) | columns & self.open).to_le_bytes();
        solution
    }
}
