//! Finds the few pairs that survive a meeting of probes with a chunk, with no branch for any one of them.

use std::array::from_fn;

use super::planes::{Filled, Path, Plane, entry, pairs};
use super::quarter::{Diagonals, Quarter, Set};
use super::scan::BAND;
use super::sieve::SIFTED;
use crate::board::ones;
use crate::simd::{Backend, Kernel, Lanes, WORDS, Words};

/// The probes whose results are kept at once, with a bit of one word for each.
const AT_ONCE: usize = 64;
/// Fewer than half of this wait before more are tested, which adds at most half.
const ROOM: usize = 2 * AT_ONCE * WORDS;

/// Words that have survivors.
pub(super) struct Waiting {
    results: [Plane; AT_ONCE],
    words: [u32; ROOM + WORDS],
    /// The probe's group, shifted by `SIFTED`, and the place in the chunk of the word's first bit.
    tags: [u32; ROOM + WORDS],
    /// The same for single survivors.
    pairs: [u32; ROOM + WORDS],
    len: usize,
}

impl Default for Waiting {
    fn default() -> Self {
        Self {
            results: [Plane::default(); _],
            words: [0; _],
            tags: [0; _],
            pairs: [0; _],
            len: 0,
        }
    }
}

/// Placements on one set of rows that have the same queens past the end of their paths.
#[derive(Clone, Copy)]
pub(super) struct Probes<'a> {
    pub(super) quarter: &'a Quarter,
    pub(super) rows: Set,
    /// The diagonals of those queens.
    pub(super) beyond: Diagonals,
    pub(super) paths: &'a [Path],
    pub(super) tags: &'a [u32],
}

/// Which of a chunk's placements are of use with a probe.
pub(super) trait Mask {
    fn keep<W: Words>(&self, words: W, survivors: W::Vector, tag: u32) -> W::Vector;
}

pub(super) struct Unmasked;

impl Mask for Unmasked {
    #[inline(always)]
    fn keep<W: Words>(&self, _: W, survivors: W::Vector, _: u32) -> W::Vector {
        survivors
    }
}

/// By the lowest bits of a probe's tag.
pub(super) struct Masks(pub(super) [Plane; BAND]);

impl Mask for Masks {
    #[inline(always)]
    fn keep<W: Words>(&self, words: W, survivors: W::Vector, tag: u32) -> W::Vector {
        words.and(survivors, words.load(&self.0[tag as usize % BAND].0))
    }
}

impl Waiting {
    /// Hands over the pairs that survive, some at a time: the top of the probe's tag, and the place in the chunk.
    pub(super) fn meet(
        &mut self,
        backend: Backend,
        tables: Filled,
        Probes {
            rows,
            mut paths,
            mut tags,
            ..
        }: Probes,
        mask: &impl Mask,
        mut take: impl FnMut(&[u32]),
    ) {
        while !paths.is_empty() || self.len > 0 {
            let meeting = Meeting {
                tables,
                paths,
                tags,
                mask,
                waiting: self,
            };
            let tested = match pairs(rows) {
                1 => backend.run(Meet::<_, 1>(meeting)),
                2 => backend.run(Meet::<_, 2>(meeting)),
                3 => backend.run(Meet::<_, 3>(meeting)),
                _ => backend.run(Meet::<_, 4>(meeting)),
            };
            (paths, tags) = (&paths[tested..], &tags[tested..]);
            take(backend.run(TakeOneEach(self)));
        }
    }
}

#[inline(always)]
pub(super) fn window(words: &mut [u32], start: usize) -> &mut [u32; WORDS] {
    (&mut words[start..start + WORDS])
        .try_into()
        .expect("it has that length")
}

struct Meeting<'a, M> {
    tables: Filled<'a>,
    paths: &'a [Path],
    tags: &'a [u32],
    mask: &'a M,
    waiting: &'a mut Waiting,
}

/// Tests probes until there is no room for more survivors, and says how many it tested.
struct Meet<'a, M, const PAIRS: usize>(Meeting<'a, M>);

impl<M: Mask, const PAIRS: usize> Kernel for Meet<'_, M, PAIRS> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> usize {
        let words = lanes.words();
        let Meeting {
            tables,
            paths,
            tags,
            mask,
            waiting,
        } = self.0;
        let (mut len, mut tested) = (waiting.len, 0);
        for (paths, tags) in paths.chunks(AT_ONCE).zip(tags.chunks(AT_ONCE)) {
            if len >= ROOM / 2 {
                break;
            }
            let mut misses = u64::MAX;
            // The two lengths are equal and at most `AT_ONCE`. Saying so spares the bounds checks.
            for at in (0..paths.len().min(tags.len()).min(AT_ONCE)).rev() {
                let entries: [_; PAIRS] = from_fn(|pair| entry(paths[at], pair));
                let survivors = mask.keep(words, tables.survivors(words, &entries), tags[at]);
                waiting.results[at].0 = words.store(survivors);
                misses = misses << 1 | u64::from(words.all_zero(survivors));
            }
            for hit in ones(!misses) {
                let survivors = words.load(&waiting.results[hit].0);
                let ((choice, count), group) =
                    (words.nonzero(survivors), tags[hit] >> SIFTED << SIFTED);
                words.pack(survivors, choice, window(&mut waiting.words, len % ROOM));
                words.pack_places(group, choice, window(&mut waiting.tags, len % ROOM));
                len += count;
            }
            tested += paths.len();
        }
        waiting.len = len;
        tested
    }
}

/// Gives the pair of each waiting word's lowest bit. The words that have more go on waiting.
struct TakeOneEach<'a>(&'a mut Waiting);

impl<'a> Kernel for TakeOneEach<'a> {
    type Output = &'a [u32];

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> &'a [u32] {
        let (words, waiting) = (lanes.words(), self.0);
        let (len, mut kept) = (waiting.len, 0);
        *window(&mut waiting.words, len) = [0; WORDS];
        for at in (0..len).step_by(WORDS) {
            let bits = words.load(window(&mut waiting.words, at % ROOM));
            let tags = words.load(window(&mut waiting.tags, at % ROOM));
            let others = words.and(bits, words.wrapping_add(bits, words.splat(u32::MAX)));
            let lowest = words.bit_number(words.without(bits, others));
            *window(&mut waiting.pairs, at % ROOM) = words.store(words.or(tags, lowest));
            let (choice, count) = words.nonzero(others);
            words.pack(others, choice, window(&mut waiting.words, kept % ROOM));
            words.pack(tags, choice, window(&mut waiting.tags, kept % ROOM));
            kept += count;
        }
        waiting.len = kept;
        &waiting.pairs[..len]
    }
}
