//! Puts the columns of the dense kernel's counters back in the order of their groups.
//!
//! Moving one counter at a time would take as long as counting a small group. So eight rows are transposed,
//! each column's eight counters move as one piece, and the rows are transposed back.

use itertools::izip;

use crate::simd::{Backend, Kernel, Lanes, SHORTS, Words};

/// The rows that are taken together.
pub(super) const ROWS: usize = 8;

/// A vector's counters, as pieces of eight.
type Block = [[u16; ROWS]; SHORTS / ROWS];

/// Which piece holds a column's counters, once they are transposed.
pub(super) fn piece_of(column: usize) -> u16 {
    let (block, lane, place) = (column / SHORTS, column % SHORTS / ROWS, column % ROWS);
    (block * SHORTS + place * (SHORTS / ROWS) + lane) as u16
}

/// One thread's memory. With a piece for each number of 12 bits, no look-up has its bounds checked.
#[repr(align(64))]
pub(super) struct Transposed([[Block; ROWS]; PIECES / SHORTS]);

const PIECES: usize = super::sparse::MAX_GROUPS;

impl Default for Box<Transposed> {
    fn default() -> Self {
        Box::new(Transposed([Default::default(); _]))
    }
}

impl Transposed {
    /// Each group's counters are in the piece that `pieces` names. The rows are as long as that.
    pub(super) fn unsort(
        &mut self,
        backend: Backend,
        rows: &mut [[u16; SHORTS]],
        pieces: &[[u16; SHORTS]],
    ) {
        backend.run(Unsort {
            transposed: self,
            rows,
            pieces,
        });
    }
}

struct Unsort<'a> {
    transposed: &'a mut Transposed,
    rows: &'a mut [[u16; SHORTS]],
    pieces: &'a [[u16; SHORTS]],
}

impl Kernel for Unsort<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let (
            words,
            Self {
                transposed,
                rows,
                pieces,
            },
        ) = (lanes.words(), self);
        let stride = pieces.len();
        assert_eq!(rows.len(), ROWS * stride);
        let mut vectors = [words.splat(0); ROWS];
        for (block, to) in transposed.0[..stride].iter_mut().enumerate() {
            for row in 0..ROWS {
                vectors[row] = words.load_shorts(&rows[row * stride + block]);
            }
            for (to, vector) in izip!(to, transpose(words, vectors)) {
                to.as_flattened_mut()
                    .copy_from_slice(&words.store_shorts(vector));
            }
        }
        let all = transposed.0.as_flattened().as_flattened();
        for (block, pieces) in pieces.iter().enumerate() {
            for (place, vector) in vectors.iter_mut().enumerate() {
                let piece = |lane: usize| &all[usize::from(pieces[lane * ROWS + place]) % PIECES];
                *vector = words.load_lanes([piece(0), piece(1), piece(2), piece(3)]);
            }
            for (row, vector) in transpose(words, vectors).into_iter().enumerate() {
                rows[row * stride + block] = words.store_shorts(vector);
            }
        }
    }
}

/// In each 128-bit lane by itself. Three perfect shuffles of eight rows are a transposition.
#[inline(always)]
fn transpose<W: Words>(words: W, mut rows: [W::Vector; ROWS]) -> [W::Vector; ROWS] {
    for _ in 0..ROWS.ilog2() {
        let before = rows;
        for row in 0..ROWS / 2 {
            let (upper, lower) = (before[row], before[row + ROWS / 2]);
            rows[2 * row] = words.interleave_first(upper, lower);
            rows[2 * row + 1] = words.interleave_last(upper, lower);
        }
    }
    rows
}
