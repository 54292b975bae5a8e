//! Counts a scan's solutions by square, without making any: a pair's queens stand in as many
//! solutions as the other colour has pairs in its cell.

use itertools::izip;

use super::halves::Halves;
use super::lists::Member;
use super::{Layout, LightPairs, Reader};
use crate::board::Size;

/// For each byte of a word of columns, the weighed solutions by its value.
type ByByte = [[u64; 256]; 4];

pub(crate) struct SquareReader {
    size: Size,
    /// By row and column, in `PARTS`. They are right for a square together with its images.
    counts: Vec<u128>,
    /// For the first and second words of each quarter of a layout. One band's sums stay far within 64 bits.
    by_byte: Box<[[ByByte; 2]; 4]>,
    /// The light pairs of each cell.
    light: Vec<u32>,
}

impl SquareReader {
    pub(crate) fn new(size: Size) -> Self {
        Self {
            size,
            counts: vec![0; size.get().pow(2)],
            by_byte: Box::new([[[[0; _]; _]; _]; _]),
            light: Vec::new(),
        }
    }

    pub(crate) fn into_counts(self) -> Vec<u128> {
        self.counts
    }
}

#[inline(always)]
fn note(sums: &mut [[u64; 256]], word: u32, solutions: u64) {
    for (sums, byte) in izip!(sums, word.to_le_bytes()) {
        sums[usize::from(byte)] += solutions;
    }
}

/// The bytes of each word that a quarter's queens fill.
fn bytes_of(layout: &Layout, quarter: usize) -> [usize; 2] {
    let queens = layout.0[quarter].rows.len();
    [
        queens.min(Member::A_WORD),
        queens.saturating_sub(Member::A_WORD),
    ]
    .map(|own| own.div_ceil(2))
}

impl Reader for SquareReader {
    fn add(&mut self, layout: &Layout, heavy: &Halves, light: LightPairs) {
        self.light.resize(heavy.height() * heavy.width(), 0);
        let [_, _, [sliced, _], [probing, _]] = &mut *self.by_byte;
        let (sliced, probing) = (
            &mut sliced[..bytes_of(layout, 2)[0]],
            &mut probing[..bytes_of(layout, 3)[0]],
        );
        for (cell, own, partners) in heavy.partners(&light) {
            let solutions = partners.len() as u64 * u64::from(heavy.weights[partners.start]);
            self.light[cell] += 1;
            note(sliced, own[0], solutions);
            note(probing, own[1], solutions);
        }
    }

    fn finish(&mut self, layout: &Layout, heavy: &Halves) {
        // Spreading each cell's count over its pairs first leaves the loops below no branch to miss.
        let mut solutions = Vec::new();
        for (places, partners) in izip!(heavy.cells(), self.light.drain(..)) {
            solutions.resize(places.end, u64::from(partners));
        }
        izip!(&mut solutions, &heavy.weights).for_each(|(own, &weight)| *own *= u64::from(weight));
        for (place, words) in heavy.words.iter().enumerate() {
            let (quarter, word) = (place % 2, place / 2);
            if let sums @ [_, ..] =
                &mut self.by_byte[quarter][word][..bytes_of(layout, quarter)[word]]
            {
                izip!(words, &solutions)
                    .for_each(|(&word, &solutions)| note(sums, word, solutions));
            }
        }

        let n = self.size.get();
        for (lines, by_byte) in izip!(&layout.0, &mut *self.by_byte) {
            for (rows, sums) in izip!(lines.rows.chunks(2), by_byte.as_flattened_mut()) {
                let mut by_column = [[0; 16]; 2];
                for (second, sums) in sums.as_chunks_mut::<16>().0.iter_mut().enumerate() {
                    by_column[1][second] = sums.iter().sum();
                    izip!(&mut by_column[0], sums)
                        .for_each(|(all, own)| *all += std::mem::take(own));
                }
                for (row, sums) in izip!(rows, by_column) {
                    let squares = self.counts[row * n..][lines.column_parity..n]
                        .iter_mut()
                        .step_by(2);
                    izip!(squares, sums).for_each(|(count, sum)| *count += u128::from(sum));
                }
            }
        }
    }
}
