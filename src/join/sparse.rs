//! The join for a colour with many queens, where few pairs survive: a sieve spares most of the
//! tests, and the survivors are taken one by one.

use hashbrown::HashMap;
use itertools::izip;

use super::placer::{Groups, Placement, diagonals_of};
use super::planes::{CHUNK, Fill, PATH_QUEENS, PairTables, Path};
use super::quarter::{Diagonals, Quarter, Set};
use super::sieve::{SIFTED, Sieve, Step};
use super::survivors::{Probes, Unmasked, Waiting, window};
use super::table::Sink;
use crate::board::ones;
use crate::runtime::Control;
use crate::simd::{Backend, Kernel, Lanes, Words};

/// A tag has a probe's group above its longest diagonals, which leaves room for so many groups.
pub(super) const MAX_GROUPS: usize = 1 << (32 - SIFTED);
pub(super) const DIAGONALS: u32 = (1 << SIFTED) - 1;

/// Words, each with a tag.
#[derive(Clone, Default)]
struct Tagged {
    words: Vec<u32>,
    tags: Vec<u32>,
}

/// The side of a join that is read a placement at a time.
pub(super) struct Parts<'a> {
    quarter: &'a Quarter,
    rows: Set,
    /// The paths, in the order of their groups. Probes that are longer than a path are divided by
    /// their further queens, whose diagonals stand beside them.
    parts: Vec<(Diagonals, Tagged)>,
}

impl<'a> Parts<'a> {
    /// The rows are those of the queens in a probe's path.
    pub(super) fn new(groups: &Groups, quarter: &'a Quarter, rows: Set) -> Self {
        let mut parts = HashMap::<u64, Tagged>::new();
        assert!(groups.len() <= MAX_GROUPS);
        let further = |placement: &Placement| placement.path >> Path::BITS;
        for (group, members) in (0..).zip(groups) {
            for alike in members.chunk_by(|one, next| further(one) == further(next)) {
                let part = parts.entry(further(&alike[0])).or_default();
                part.words
                    .extend(alike.iter().map(|probe| probe.path as Path));
                part.tags.extend(
                    alike
                        .iter()
                        .map(|probe| group << SIFTED | probe.diagonals as u32 & DIAGONALS),
                );
            }
        }
        let beyond = |further| diagonals_of(quarter, ones(rows.into()).skip(PATH_QUEENS), further);
        let parts = parts
            .into_iter()
            .map(|(further, part)| (beyond(further), part));
        Self {
            quarter,
            rows,
            parts: parts.collect(),
        }
    }
}

/// Memory for walking a sieve.
#[derive(Default)]
pub(super) struct Sifter {
    /// The probes that each branch on the way to the present one let through, and their number.
    sifted: [(Tagged, usize); SIFTED],
    pub(super) waiting: Box<Waiting>,
}

impl Sifter {
    /// Hands over the pairs that survive, some at a time, with what the sieve has kept of their chunk.
    pub(super) fn meet<T>(
        &mut self,
        backend: Backend,
        control: &Control,
        tables: &mut PairTables,
        sieve: &Sieve<T>,
        all: Probes,
        mut take: impl FnMut(&[u32], &[T; CHUNK]),
    ) {
        let mut chunks = sieve.chunks.iter();
        // On the largest boards one join takes seconds.
        for &step in sieve.steps.iter().take_while(|_| !control.is_cancelled()) {
            let (Step::Sift { depth, .. } | Step::Meet { depth }) = step;
            let (above, below) = self.sifted.split_at_mut(depth.into());
            let probes @ Probes { paths, tags, .. } =
                above.last().map_or(all, |(from, len)| Probes {
                    paths: &from.words[..*len],
                    tags: &from.tags[..*len],
                    ..all
                });
            if let Step::Sift { diagonal, .. } = step {
                below[0].1 = backend.run(Sift {
                    paths,
                    tags,
                    diagonal,
                    to: &mut below[0].0,
                });
                continue;
            }
            let (chunk, kept) = chunks.next().expect("each meeting has its chunk");
            if paths.is_empty() {
                continue;
            }
            let tables = backend.run(Fill {
                tables,
                chunk,
                quarter: all.quarter,
                rows: all.rows,
                beyond: all.beyond,
            });
            self.waiting
                .meet(backend, tables, probes, &Unmasked, |pairs| {
                    take(pairs, kept)
                });
        }
    }
}

/// One thread's memory.
#[derive(Default)]
pub(super) struct SparseJoin {
    sifter: Sifter,
    /// A byte for each cell keeps them in the cache. One that wraps round is paid out at once.
    counters: Vec<u8>,
}

impl SparseJoin {
    /// Counts the pairs of the first `height` groups of probes. Each side has a part for each pivot, or just one.
    pub(super) fn run(
        &mut self,
        backend: Backend,
        control: &Control,
        tables: &mut PairTables,
        (sieves, parts, height): (&[Sieve<u16>], &[Parts], usize),
        sink: &mut impl Sink,
    ) {
        let width = sieves.first().map_or(0, |sieve| sieve.groups);
        self.counters.clear();
        self.counters.resize(height * width, 0);
        let each = izip!(sieves, parts)
            .flat_map(|(sieve, parts)| parts.parts.iter().map(move |part| (sieve, parts, part)));
        for (sieve, parts, &(beyond, ref all)) in each {
            let wanted = all
                .tags
                .partition_point(|tag| (tag >> SIFTED) < height as u32);
            let probes = Probes {
                quarter: parts.quarter,
                rows: parts.rows,
                beyond,
                paths: &all.words[..wanted],
                tags: &all.tags[..wanted],
            };
            let take =
                |pairs: &[u32], groups: &_| tally(pairs, groups, &mut self.counters, width, sink);
            self.sifter
                .meet(backend, control, tables, sieve, probes, take);
        }
        backend.run_scalar(
            #[inline(always)]
            || {
                for (row, counts) in self.counters.chunks(width.max(1)).enumerate() {
                    sink.add(row, 0, counts);
                }
            },
        );
    }
}

#[inline(never)]
fn tally(
    pairs: &[u32],
    groups: &[u16; CHUNK],
    counters: &mut [u8],
    width: usize,
    sink: &mut impl Sink,
) {
    for &pair in pairs {
        let (row, column) = (
            pair as usize >> SIFTED,
            usize::from(groups[pair as usize % CHUNK]),
        );
        let counter = &mut counters[row * width + column];
        *counter = counter.wrapping_add(1);
        if *counter == 0 {
            pay_out(sink, row, column);
        }
    }
}

#[cold]
#[inline(never)]
fn pay_out(sink: &mut impl Sink, row: usize, column: usize) {
    sink.add(row, column, &[1_u32 << u8::BITS]);
}

/// Keeps the probes that avoid a diagonal, and says how many they are.
struct Sift<'a> {
    paths: &'a [Path],
    tags: &'a [u32],
    diagonal: u8,
    to: &'a mut Tagged,
}

impl Kernel for Sift<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) -> usize {
        let words = lanes.words();
        let Self {
            paths,
            tags,
            diagonal,
            to,
        } = self;
        if to.words.len() < paths.len() {
            to.words.resize(paths.len(), 0);
            to.tags.resize(paths.len(), 0);
        }
        let (to_paths, to_tags) = (&mut to.words[..paths.len()], &mut to.tags[..paths.len()]);
        let ((paths, last_paths), (tags, last_tags)) = (paths.as_chunks(), tags.as_chunks());
        let (bit, mut len) = (1 << diagonal, 0);
        for (paths, tags) in paths.iter().zip(tags) {
            let tags = words.load(tags);
            let (choice, count) = words.nonzero(words.without(words.splat(bit), tags));
            words.pack(words.load(paths), choice, window(to_paths, len));
            words.pack(tags, choice, window(to_tags, len));
            len += count;
        }
        for (&path, &tag) in last_paths.iter().zip(last_tags) {
            (to_paths[len], to_tags[len]) = (path, tag);
            len += usize::from(tag & bit == 0);
        }
        len
    }
}
