//! Turns the vector search's keys into solutions.

use super::chunk::{Chunk, MAX_OPEN};
use crate::board::{Solution, ones};

pub(super) struct Decoder<'a> {
    chunk: &'a Chunk,
    /// The column that each nibble of a key stands for.
    columns: [u8; MAX_OPEN],
    /// In a listing the open rows are usually the last ones, and can be written together.
    window: Option<Box<Window>>,
}

/// Sixteen rows that end with the open ones.
struct Window {
    first_row: usize,
    /// The chunk's rows that lie above the open ones.
    filled: usize,
    /// All ones in the open rows.
    open: [u64; 2],
    /// The two columns that each byte of a key stands for.
    pairs: [u16; 256],
}

impl<'a> Decoder<'a> {
    pub(super) fn new(chunk: &'a Chunk) -> Self {
        let mut columns = [0; MAX_OPEN];
        for (rank, column) in ones(chunk.node.free_columns).enumerate() {
            columns[rank] = column as u8 + 1;
        }
        let (n, open) = (chunk.node.board.size().get(), chunk.rows().len());
        let are_last = chunk.rows().iter().copied().eq(n - open..n);
        Self {
            chunk,
            columns,
            window: are_last.then(|| Box::new(Window::new(n, open, &columns))),
        }
    }

    /// Makes `solutions` those that the keys stand for.
    pub(super) fn decode(&self, keys: &[u64], solutions: &mut Vec<Solution>) {
        solutions.clear();
        solutions.resize(keys.len(), self.chunk.node.board);
        if let Some(window) = &self.window {
            for (&key, solution) in keys.iter().zip(solutions) {
                window.fill(key, solution);
            }
            return;
        }
        for (&row, nibble) in self.chunk.rows().iter().zip((0..MAX_OPEN).rev()) {
            for (key, solution) in keys.iter().zip(&mut *solutions) {
                solution.padded_mut()[row] = self.columns[(key >> (4 * nibble)) as usize & 15];
            }
        }
    }
}

impl Window {
    fn new(n: usize, open_rows: usize, columns: &[u8; MAX_OPEN]) -> Self {
        let first_row = n.saturating_sub(MAX_OPEN);
        let filled = n - open_rows - first_row;
        let mut open = [0; MAX_OPEN];
        open[filled..][..open_rows].fill(u8::MAX);
        Self {
            first_row,
            filled,
            open: [0, 1].map(|half| u64::from_le_bytes(open.as_chunks().0[half])),
            pairs: std::array::from_fn(|byte| {
                u16::from_le_bytes([columns[byte >> 4], columns[byte & 15]])
            }),
        }
    }

    #[inline(always)]
    fn fill(&self, key: u64, solution: &mut Solution) {
        let key = key.unbounded_shr(4 * self.filled as u32);
        let window: &mut [u8; MAX_OPEN] = solution.padded_mut()[self.first_row..]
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
