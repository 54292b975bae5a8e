//! Multiplies a scan's pairs out into boards, in the planes that the batch evaluator reads.

use itertools::izip;

use super::halves::{AT_ONCE, Halves};
use super::lists::Member;
use super::{Layout, LightPairs, Reader};
use crate::board::Size;
use crate::expr::{LANES, Planes, Register};
use crate::simd::Backend;

/// The boards of a batch, and those that the last copy wrote past its end.
const ROOM: usize = LANES + AT_ONCE;
/// For each quarter of a layout, the places of its first and second words.
const WORDS: [[usize; 2]; 4] = [[0, 2], [1, 3], [4, 4], [5, 5]];

/// Hands over batches of solutions, each solution with its weight in `PARTS`.
pub(crate) struct BoardReader<F> {
    size: Size,
    backend: Backend,
    /// The heavy colour's four words, and the light colour's two.
    words: Box<[[u32; ROOM]; 6]>,
    weights: [u16; ROOM],
    len: usize,
    rows: Vec<Register<i8>>,
    take: F,
}

impl<F: FnMut(&Planes, &[u16])> BoardReader<F> {
    pub(crate) fn new(size: Size, backend: Backend, take: F) -> Self {
        Self {
            size,
            backend,
            words: Box::new([[0; _]; _]),
            weights: [0; _],
            len: 0,
            rows: vec![Register::ZERO; size.get()],
            take,
        }
    }

    /// Hands over the first boards, and keeps the rest.
    #[inline(never)]
    fn flush(&mut self, layout: &Layout, len: usize) {
        self.backend.run_scalar(
            #[inline(always)]
            || {
                for (lines, places) in izip!(&layout.0, WORDS) {
                    for (rows, place) in izip!(lines.rows.chunks(Member::A_WORD), places) {
                        let words = self.words[place]
                            .first_chunk()
                            .expect("there is room for a batch");
                        spread(words, rows, lines.column_parity, &mut self.rows);
                    }
                }
            },
        );
        (self.take)(
            &Planes::of_rows(self.size, &self.rows, len),
            &self.weights[..len],
        );
        for words in self.words.iter_mut() {
            words.copy_within(LANES.., 0);
        }
        self.weights.copy_within(LANES.., 0);
    }
}

/// Fills the planes of the rows whose columns are in one word of each board.
#[inline(always)]
fn spread(words: &[u32; LANES], rows: &[usize], parity: usize, planes: &mut [Register<i8>]) {
    let mut bytes = [0_u8; LANES];
    for (shift, rows) in izip!((0..).step_by(8), rows.chunks(2)) {
        for lane in 0..LANES {
            bytes[lane] = (words[lane] >> shift) as u8;
        }
        for (shift, &row) in izip!([0, 4], rows) {
            for (column, byte) in izip!(planes[row].0.as_flattened_mut(), &bytes) {
                *column = (2 * (byte >> shift & 15) + parity as u8 + 1) as i8;
            }
        }
    }
}

#[inline(always)]
fn copy<T: Copy>(from: &[T], start: usize, to: &mut [T; ROOM], len: usize) {
    to[len..][..AT_ONCE].copy_from_slice(&from[start..start + AT_ONCE]);
}

impl<F: FnMut(&Planes, &[u16])> Reader for BoardReader<F> {
    fn add(&mut self, layout: &Layout, heavy: &Halves, light: LightPairs) {
        self.backend.run_scalar(
            #[inline(always)]
            || {
                let (mut len, weights) = (self.len, &heavy.weights[..]);
                let words = heavy.words.each_ref().map(|words| &words[..weights.len()]);
                for (_, own, mut partners) in heavy.partners(&light) {
                    // Most cells have few pairs, so one copy with no branch on their number is the rule.
                    loop {
                        let (start, at, to) = (partners.start, len % LANES, &mut *self.words);
                        copy(words[0], start, &mut to[0], at);
                        copy(words[1], start, &mut to[1], at);
                        if heavy.is_long {
                            copy(words[2], start, &mut to[2], at);
                            copy(words[3], start, &mut to[3], at);
                        }
                        to[4][at..][..AT_ONCE].fill(own[0]);
                        to[5][at..][..AT_ONCE].fill(own[1]);
                        copy(weights, start, &mut self.weights, at);
                        len += (partners.end - start).min(AT_ONCE);
                        if len >= LANES {
                            self.flush(layout, LANES);
                            len -= LANES;
                        }
                        partners.start += AT_ONCE;
                        if partners.is_empty() {
                            break;
                        }
                    }
                }
                self.len = len;
            },
        );
    }

    fn finish(&mut self, layout: &Layout, _: &Halves) {
        if let len @ 1.. = std::mem::take(&mut self.len) {
            self.flush(layout, len);
        }
    }
}
