//! The inner loop of the vector search: one more queen on many boards at once.
//!
//! Boards with the same number of queens wait on one stack, an array for each row:
//!
//! ```text
//!              board 0   board 1   board 2  ...      a vector spans 8, 16 or 32 boards
//!   rows[0]    0010100   0000011   1000000           safe squares of the row to fill next
//!   rows[1]    1000001   0110000   0001010           ... and of each row below it
//!   path[0]    5 2 0 7   5 2 7 1   5 3 0 6           the columns so far, four to a lane
//! ```
//!
//! In each round every board of a vector tries its next safe square. A table lookup gives the
//! squares that the queen attacks in each later row. The boards that still have a safe square in
//! every row and every free column are packed onto the next stack, and a board with nothing left to
//! try hands its lane to a waiting one. So no lane idles and no branch depends on a board, but
//! boards finish out of order.

use super::chunk::MAX_OPEN;
use crate::simd::{Backend, Kernel, Lanes, MAX_LANES, Table, Window};

/// A stack is worked on once it holds this many boards.
pub(super) const BATCH: usize = CAPACITY - FLOOR - MAX_LANES;
/// The most boards that are left on a stack when the vector can no longer be filled.
pub(super) const REMNANT: usize = MAX_LANES;
pub(super) const PATH_WORDS: usize = MAX_OPEN / 4;

/// Under every stack lies a vector of boards with no safe square, so that it never runs dry.
const FLOOR: usize = MAX_LANES;
const CAPACITY: usize = 512;

/// Multiplying a single bit by this de Bruijn sequence leaves a different top nibble for each bit.
const DE_BRUIJN: u16 = 0x09af;

/// The bit that stands for each free column, from the left: the one whose nibble is the column's
/// rank. That saves a bit scan, which vectors lack.
pub(super) const BIT_OF_RANK: [u16; MAX_OPEN] = {
    let (mut bits, mut shift) = ([0; MAX_OPEN], 0);
    while shift < MAX_OPEN {
        bits[((DE_BRUIJN << shift) >> 12) as usize] = 1 << shift;
        shift += 1;
    }
    bits
};

/// For each later row, and a queen in each column of this row, the columns that it attacks there.
pub(super) type Attacks = [Table; MAX_OPEN];

/// One 16-bit word of every board on a stack, with room for a whole vector after the last.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Words([u16; CAPACITY + MAX_LANES]);

impl Words {
    // The remainders change nothing, but let the compiler drop the bounds checks.
    #[inline(always)]
    fn at(&self, board: usize) -> &Window {
        debug_assert!(board < CAPACITY);
        self.0[board % CAPACITY..]
            .first_chunk()
            .expect("a window fits after any board")
    }

    #[inline(always)]
    fn at_mut(&mut self, board: usize) -> &mut Window {
        debug_assert!(board < CAPACITY);
        self.0[board % CAPACITY..]
            .first_chunk_mut()
            .expect("a window fits after any board")
    }
}

/// The boards that have the same rows filled.
pub(super) struct Stack {
    len: usize,
    path: [Words; PATH_WORDS],
    rows: Vec<Words>,
}

impl Stack {
    pub(super) fn new(open_rows: usize) -> Self {
        let words = Words([0; _]);
        Self {
            len: 0,
            path: [words; PATH_WORDS],
            rows: vec![words; open_rows],
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn clear(&mut self) {
        self.len = 0;
    }

    /// Makes a board with these safe squares the only one.
    pub(super) fn start(&mut self, rows: impl Iterator<Item = u16>) {
        for (words, squares) in self.rows.iter_mut().zip(rows) {
            words.0[FLOOR] = squares;
        }
        self.len = 1;
    }

    pub(super) fn paths(&self) -> [&[u16]; PATH_WORDS] {
        self.path
            .each_ref()
            .map(|words| &words.0[FLOOR..][..self.len])
    }
}

/// Fills the next row of the parents in every way, until the children make a batch or the parents
/// run out: `wholly`, or down to a remnant.
pub(super) struct Step<'a> {
    pub(super) parents: &'a mut Stack,
    pub(super) children: &'a mut Stack,
    pub(super) attacks: &'a Attacks,
    pub(super) wholly: bool,
}

impl Step<'_> {
    /// The children have `later_rows` open rows and `path_words` words of path, which a count does without.
    pub(super) fn run(self, backend: Backend, later_rows: usize, path_words: usize) {
        // With both numbers constant, the loops over them unroll and a board lives in registers.
        macro_rules! unrolled {
            ($($words:literal: $($later:literal)*;)*) => {
                match (path_words, later_rows) {
                    $($(($words, $later) => backend.run(Unrolled::<$later, $words>(self)),)*)*
                    _ => unreachable!("a chunk has at most {MAX_OPEN} open rows"),
                }
            };
        }
        unrolled! {
            0: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15;
            1: 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15;
            2: 0 1 2 3 4 5 6 7 8 9 10 11;
            3: 0 1 2 3 4 5 6 7;
            4: 0 1 2 3;
        }
    }
}

struct Unrolled<'a, const LATER: usize, const WORDS: usize>(Step<'a>);

impl<const LATER: usize, const WORDS: usize> Kernel for Unrolled<'_, LATER, WORDS> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let Step {
            parents,
            children,
            attacks,
            wholly,
        } = self.0;
        let (mut waiting, mut grown) = (parents.len, children.len);
        let (this_row, later_rows) = parents.rows.split_first_mut().expect("a row is open");
        let (later_rows, child_rows) = (&mut later_rows[..LATER], &mut children.rows[..LATER]);

        let zero = lanes.splat(0);
        let (mut untried, mut later, mut path) = (zero, [zero; LATER], [zero; WORDS]);
        loop {
            let (holes, taken) = lanes.holes(untried);
            let from = FLOOR + waiting - taken;
            waiting = waiting.saturating_sub(taken);
            untried = lanes.fill(untried, holes, this_row.at(from));
            let mut free_columns = untried;
            for row in 0..LATER {
                later[row] = lanes.fill(later[row], holes, later_rows[row].at(from));
                free_columns = lanes.or(free_columns, later[row]);
            }
            for (word, words) in path.iter_mut().zip(&parents.path) {
                *word = lanes.fill(*word, holes, words.at(from));
            }

            let queen = lanes.without(untried, lanes.wrapping_sub(untried, lanes.splat(1)));
            untried = lanes.without(untried, queen);
            let rank = lanes.top_nibble(lanes.wrapping_mul(queen, lanes.splat(DE_BRUIJN)));
            let index = lanes.index(rank);
            let (mut safe, mut least, mut covered) = (later, queen, queen);
            for row in 0..LATER {
                safe[row] = lanes.without(later[row], lanes.lookup(&attacks[row], index));
                least = lanes.min(least, safe[row]);
                covered = lanes.or(covered, safe[row]);
            }
            if let [next, below @ ..] = &mut safe[..] {
                *next = narrowed(lanes, *next, below);
            }
            let mut longer_path = path;
            if let Some(last) = longer_path.last_mut() {
                *last = lanes.or(lanes.wrapping_mul(*last, lanes.splat(1 << 4)), rank);
            }

            let (alive, count) = lanes.choose(least, covered, free_columns);
            pack_all(lanes, &safe, alive, child_rows, grown);
            pack_all(lanes, &longer_path, alive, &mut children.path, grown);
            grown += count;
            if grown >= BATCH || waiting == 0 && (!wholly || lanes.all_zero(untried)) {
                break;
            }
        }

        let (unfinished, count) = lanes.choose(untried, zero, zero);
        lanes.pack(untried, unfinished, this_row.at_mut(FLOOR + waiting));
        pack_all(lanes, &later, unfinished, later_rows, waiting);
        pack_all(lanes, &path, unfinished, &mut parents.path, waiting);
        (parents.len, children.len) = (waiting + count, grown);
    }
}

/// A row's safe squares, cut down to the columns that no row below can take, if there are any.
#[inline(always)]
fn narrowed<L: Lanes>(lanes: L, safe: L::Vector, below: &[L::Vector]) -> L::Vector {
    let mut only_here = safe;
    for &row in below {
        only_here = lanes.without(only_here, row);
    }
    // A subset is the smaller number, unless it is empty and taking one away wraps it round.
    let one = lanes.splat(1);
    let smaller = lanes.min(
        lanes.wrapping_sub(only_here, one),
        lanes.wrapping_sub(safe, one),
    );
    lanes.wrapping_sub(smaller, lanes.splat(u16::MAX))
}

/// Puts the chosen lanes of each vector on top of `len` boards.
#[inline(always)]
fn pack_all<L: Lanes>(
    lanes: L,
    vectors: &[L::Vector],
    choice: L::Choice,
    stack: &mut [Words],
    len: usize,
) {
    for (&vector, words) in vectors.iter().zip(stack) {
        lanes.pack(vector, choice, words.at_mut(FLOOR + len));
    }
}
