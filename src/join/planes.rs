//! Placements stored a bit each, and the tables by which one probe is tested against 512 of them.

use super::quarter::{BARRED, Diagonals, MAX_LINES, Quarter, Set};
use crate::board::ones;
use crate::simd::{Kernel, Lanes, WORDS, Words};

/// The placements of a chunk.
pub(super) const CHUNK: usize = 32 * WORDS;

/// The queens that a probe's path has room for.
pub(super) const PATH_QUEENS: usize = 8;

/// A probe's first queens: the low half of a placement's path.
pub(super) type Path = u32;

/// A bit for each placement of a chunk.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Plane(pub(super) [u32; WORDS]);

/// For each diagonal, the placements that use it. The last plane marks the gaps.
pub(super) struct Chunk([Plane; 64]);

/// A chunk whose placements are still whole words. It starts as gaps.
pub(super) struct Untransposed([Plane; 64]);

impl Default for Untransposed {
    #[inline(always)]
    fn default() -> Self {
        let mut planes = [Plane::default(); 64];
        planes[32..].fill(Plane([(BARRED >> 32) as u32; WORDS]));
        Self(planes)
    }
}

impl Untransposed {
    #[inline(always)]
    pub(super) fn put(&mut self, slot: usize, diagonals: Diagonals) {
        let (word, bit) = (slot / 32 % WORDS, slot % 32);
        self.0[bit].0[word] = diagonals as u32;
        self.0[32 + bit].0[word] = (diagonals >> 32) as u32;
    }

    #[inline(always)]
    pub(super) fn transpose(self) -> Chunk {
        let Self(mut planes) = self;
        // Transposes 32×32 bits in each word of each half, by swapping ever smaller blocks.
        for (step, kept) in [
            (16, 0x0000_ffff),
            (8, 0x00ff_00ff),
            (4, 0x0f0f_0f0f),
            (2, 0x3333_3333),
            (1, 0x5555_5555),
        ] {
            for block in planes.chunks_exact_mut(2 * step) {
                let (front, back) = block.split_at_mut(step);
                for (Plane(front), Plane(back)) in front.iter_mut().zip(back) {
                    for word in 0..WORDS {
                        let differing = (front[word] >> step ^ back[word]) & kept;
                        front[word] ^= differing << step;
                        back[word] ^= differing;
                    }
                }
            }
        }
        Chunk(planes)
    }
}

impl Chunk {
    /// A placement that is `BARRED`, or past the end, is a gap.
    #[inline(always)]
    pub(super) fn new(placements: impl Iterator<Item = Diagonals>) -> Self {
        let mut chunk = Untransposed::default();
        for (slot, diagonals) in placements.take(CHUNK).enumerate() {
            chunk.put(slot, diagonals);
        }
        chunk.transpose()
    }

    /// The placements that use any of the diagonals.
    #[inline(always)]
    fn using<W: Words>(&self, words: W, diagonals: Diagonals) -> W::Vector {
        let mut any = words.splat(0);
        for diagonal in ones(diagonals) {
            any = words.or(any, words.load(&self.0[diagonal].0));
        }
        any
    }
}

/// The word of the tables at which a plane starts. A kernel loads it and needs no arithmetic.
pub(super) type Entry = u16;

/// A table has a plane for each byte.
const TABLE: usize = 256;

/// The entry for one pair of a probe's queens.
#[inline(always)]
pub(super) fn entry(path: Path, pair: usize) -> Entry {
    ((pair * TABLE + usize::from(path.to_le_bytes()[pair])) * WORDS) as Entry
}

/// The tables fill a quarter of this. With room for a plane at any `Entry`, no look-up has its bounds checked.
#[repr(align(64))]
struct TableWords([u32; Entry::MAX as usize + 1 + WORDS]);

/// For each pair of a probe's rows, and each byte of path, the placements of one chunk that those
/// two queens leave alone.
pub(super) struct PairTables(Box<TableWords>);

impl Default for PairTables {
    fn default() -> Self {
        Self(Box::new(TableWords([0; _])))
    }
}

/// The tables that a probe on these rows looks into.
pub(super) fn pairs(rows: Set) -> usize {
    (rows.count_ones() as usize)
        .clamp(1, PATH_QUEENS)
        .div_ceil(2)
}

/// Fills the tables for a chunk.
pub(super) struct Fill<'a, 'b> {
    pub(super) tables: &'a mut PairTables,
    pub(super) chunk: &'b Chunk,
    /// Those of the probes.
    pub(super) quarter: &'b Quarter,
    pub(super) rows: Set,
    /// The diagonals of the queens that the probes have past the end of their paths.
    pub(super) beyond: Diagonals,
}

impl<'a> Kernel for Fill<'a, '_> {
    type Output = Filled<'a>;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> Filled<'a> {
        let words = lanes.words();
        let Self {
            tables,
            chunk,
            quarter,
            rows,
            beyond,
        } = self;
        let present = words.without(words.splat(u32::MAX), chunk.using(words, beyond | BARRED));
        let (pairs, mut rows) = (pairs(rows), ones(rows.into()));
        let mut spared = [[present; MAX_LINES]; 2];
        let planes = tables.0.0.as_chunks_mut::<WORDS>().0;
        for table in planes.chunks_exact_mut(TABLE).take(pairs) {
            // A missing row has one queen, in column 0, that attacks nothing.
            let mut widths = [1; 2];
            (spared[0][0], spared[1][0]) = (present, present);
            for (half, row) in (0..2).zip(&mut rows) {
                widths[half] = quarter.width;
                for (spared, &square) in spared[half]
                    .iter_mut()
                    .zip(&quarter.squares[row][..quarter.width])
                {
                    // A barred square has the gaps for both its diagonals. No probe stands there.
                    let (one, other) = (square.trailing_zeros(), square.ilog2());
                    let [one, other] =
                        [one, other].map(|diagonal| &chunk.0[diagonal as usize % 64].0);
                    let attacked = words.or(words.load(one), words.load(other));
                    *spared = words.without(present, attacked);
                }
            }
            for (entries, &second) in table
                .chunks_exact_mut(widths[0])
                .zip(&spared[1][..widths[1]])
            {
                for (entry, &first) in entries.iter_mut().zip(&spared[0]) {
                    *entry = words.store(words.and(first, second));
                }
            }
        }
        Filled(&tables.0)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Filled<'a>(&'a TableWords);

impl Filled<'_> {
    /// The placements of the chunk that share no diagonal with a probe.
    #[inline(always)]
    pub(super) fn survivors<W: Words, const PAIRS: usize>(
        self,
        words: W,
        entries: &[Entry; PAIRS],
    ) -> W::Vector {
        let mut survivors = words.splat(u32::MAX);
        for &entry in entries {
            let plane = self.0.0[entry.into()..].first_chunk();
            survivors = words.and(survivors, words.load(plane.expect("any entry has room")));
        }
        survivors
    }
}
