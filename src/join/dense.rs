//! The join for a colour with few queens, where many pairs survive: it tests them all, and counts
//! the survivors a byte at a time.
//!
//! A byte of a plane holds up to eight placements of one group. The groups are sorted by size and
//! laid out in layers: first one byte of every group, then the second byte of those that have one,
//! and so on. So neighbouring bytes always belong to neighbouring cells of the table.
//!
//! ```text
//! group A  ████████ ████████ ███·····
//! group B  ████████ █████···              bytes of the plane:  A B C | A B | A
//! group C  ██████··
//! ```

use std::array::from_fn;
use std::cmp::Reverse;
use std::ops::AddAssign;

use itertools::Itertools;

use super::placer::{List, Placer};
use super::planes::{CHUNK, Chunk, Entry, Fill, Filled, PairTables, Path, entry, pairs};
use super::quarter::{BARRED, Quarter, Set};
use super::table::Sink;
use crate::simd::{Backend, Kernel, Lanes, Words};

/// The most queens in a quarter that this join takes.
pub(super) const MAX_QUEENS: usize = 6;
const MAX_PAIRS: usize = MAX_QUEENS / 2;
/// Groups of fewer queens fill so few bytes that sorting them gains less than undoing it costs.
const SORTED_QUEENS: u32 = 5;
/// A layer is padded to a multiple of so many bytes, which are added to the table together.
const SEGMENT: usize = 16;
const SEGMENTS: usize = CHUNK / 8 / SEGMENT;
/// A probe adds at most 8 to a byte, so 31 cannot overflow it.
const RUN: usize = 31;

/// So many rows share each look at where a column went.
const UNSORTED_ROWS: usize = 4;

/// The side of a join that is stored in planes. A list has at most 2¹² groups, so 16 bits number them.
pub(super) struct Layers {
    /// Each with the segment of the table to which each of its own is added.
    chunks: Vec<(Chunk, [u16; SEGMENTS])>,
    groups: usize,
    largest_group: usize,
    /// If the groups were sorted, the column that each went to.
    columns: Option<Vec<u16>>,
}

impl Layers {
    #[inline(always)]
    pub(super) fn new(list: &List, placer: &mut Placer) -> Self {
        let mut groups = placer.place(list).enumerate().collect_vec();
        let columns = (list.rows.count_ones() >= SORTED_QUEENS).then(|| {
            groups.sort_by_key(|(_, members)| Reverse(members.len().div_ceil(8)));
            let mut columns = vec![0; groups.len()];
            (0..)
                .zip(&groups)
                .for_each(|(column, (group, _))| columns[*group] = column);
            columns
        });

        let (mut slots, mut starts) = (Vec::new(), Vec::new());
        for (start, segment) in (0..).zip(groups.chunks(SEGMENT)) {
            let layers = segment
                .iter()
                .map(|(_, members)| members.len().div_ceil(8))
                .max();
            let first = slots.len();
            slots.resize(first + layers.unwrap_or(0), [[BARRED; 8]; SEGMENT]);
            starts.resize(slots.len(), start);
            for (byte, (_, members)) in segment.iter().enumerate() {
                for (member, placement) in members.iter().enumerate() {
                    slots[first + member / 8][byte][member % 8] = placement.diagonals;
                }
            }
        }
        starts.resize(starts.len().next_multiple_of(SEGMENTS), 0);

        let mut chunks = Vec::with_capacity(starts.len() / SEGMENTS);
        for (slots, &starts) in slots.chunks(SEGMENTS).zip(starts.as_chunks().0) {
            chunks.push((
                Chunk::new(slots.as_flattened().as_flattened().iter().copied()),
                starts,
            ));
        }
        Self {
            chunks,
            largest_group: groups
                .iter()
                .map(|(_, members)| members.len())
                .max()
                .unwrap_or(0),
            groups: groups.len(),
            columns,
        }
    }
}

/// The side of a join that is read a placement at a time.
pub(super) struct Runs<'a> {
    quarter: &'a Quarter,
    rows: Set,
    /// Each run's group and length. Runs are sorted by length, so that the CPU foresees where each ends.
    runs: Vec<(u16, u8)>,
    /// For each probe in turn, an entry for each pair of its queens.
    entries: Vec<Entry>,
    largest_group: usize,
}

impl<'a> Runs<'a> {
    pub(super) fn new(list: &List<'a>, placer: &mut Placer) -> Self {
        let groups = placer.place(list).collect_vec();
        let mut runs = (0..)
            .zip(&groups)
            .flat_map(|(group, members)| members.chunks(RUN).map(move |run| (group, run)))
            .collect_vec();
        runs.sort_by_key(|(_, run)| run.len());
        let (pairs, probes) = (pairs(list.rows), groups.iter().map(|group| group.len()));
        let (mut entries, mut at) = (
            vec![0; probes.clone().sum::<usize>() * pairs + MAX_PAIRS],
            0,
        );
        for (_, run) in &runs {
            // A copy of fixed length is the quickest. The next probe overwrites the excess.
            for placement in *run {
                let own: [_; MAX_PAIRS] = from_fn(|pair| entry(placement.path as Path, pair));
                entries[at..at + MAX_PAIRS].copy_from_slice(&own);
                at += pairs;
            }
        }
        Self {
            quarter: list.quarter,
            rows: list.rows,
            runs: runs
                .into_iter()
                .map(|(group, run)| (group, run.len() as u8))
                .collect(),
            entries,
            largest_group: probes.max().unwrap_or(0),
        }
    }
}

/// A cell's count, which is at most the product of its groups' sizes: 6!² < 2¹⁹.
pub(super) trait Counter: Copy + Default + AddAssign + From<u8> + Into<u32> {}
impl Counter for u16 {}
impl Counter for u32 {}

/// Whether 16 bits will do.
pub(super) fn is_narrow(layers: &Layers, probes: &Runs) -> bool {
    layers.largest_group * probes.largest_group <= u16::MAX.into()
}

/// One thread's memory.
#[derive(Default)]
pub(super) struct DenseJoin<C> {
    cells: Vec<C>,
    unsorted: Vec<C>,
}

impl<C: Counter> DenseJoin<C> {
    /// Counts the pairs of the first `height` groups of probes.
    pub(super) fn run(
        &mut self,
        backend: Backend,
        tables: &mut PairTables,
        (layers, probes, height): (&Layers, &Runs, usize),
        sink: &mut impl Sink,
    ) {
        let Self { cells, unsorted } = self;
        let stride = layers.groups.div_ceil(SEGMENT).max(1);
        let len = height.next_multiple_of(UNSORTED_ROWS) * stride * SEGMENT;
        cells.clear();
        cells.resize(len + SEGMENT, C::default());
        // A segment that straddles two lines of the cache is slower to add to.
        let aligned = cells
            .as_ptr()
            .align_offset(size_of::<[C; SEGMENT]>())
            .min(SEGMENT);
        let segments = cells[aligned..][..len].as_chunks_mut().0;
        for &(ref chunk, starts) in &layers.chunks {
            let tables = backend.run(Fill {
                tables,
                chunk,
                quarter: probes.quarter,
                rows: probes.rows,
                beyond: 0,
            });
            let meeting = Meeting {
                tables,
                probes,
                starts,
                segments: &mut segments[..height * stride],
                stride,
            };
            match pairs(probes.rows) {
                1 => backend.run(Meet::<C, 1>(meeting)),
                2 => backend.run(Meet::<C, 2>(meeting)),
                _ => backend.run(Meet::<C, 3>(meeting)),
            }
        }
        let (counts, width) = (segments.as_flattened(), stride * SEGMENT);
        unsorted.resize(UNSORTED_ROWS * width, C::default());
        backend.run_scalar(
            #[inline(always)]
            || {
                for (block, mut counts) in counts.chunks(UNSORTED_ROWS * width).enumerate() {
                    if let Some(columns) = &layers.columns {
                        unsort(counts, columns, unsorted);
                        counts = unsorted;
                    }
                    for (group, counts) in (block * UNSORTED_ROWS..height).zip(counts.chunks(width))
                    {
                        sink.add(group, 0, &counts[..layers.groups]);
                    }
                }
            },
        );
    }
}

/// Puts the columns of some rows back in the order of their groups.
#[inline(never)]
fn unsort<C: Copy>(counts: &[C], columns: &[u16], unsorted: &mut [C]) {
    let width = unsorted.len() / UNSORTED_ROWS;
    let from: [_; UNSORTED_ROWS] = from_fn(|row| &counts[row * width..][..width]);
    let mut rows = unsorted.chunks_exact_mut(width);
    let to: [_; UNSORTED_ROWS] =
        from_fn(|_| &mut rows.next().expect("it has the rows")[..columns.len()]);
    for (group, &column) in columns.iter().enumerate() {
        for row in 0..UNSORTED_ROWS {
            to[row][group] = from[row][usize::from(column)];
        }
    }
}

struct Meeting<'a, C> {
    tables: Filled<'a>,
    probes: &'a Runs<'a>,
    starts: [u16; SEGMENTS],
    segments: &'a mut [[C; SEGMENT]],
    stride: usize,
}

/// Tests every probe against a chunk, as far as the table has rows for them.
struct Meet<'a, C, const PAIRS: usize>(Meeting<'a, C>);

impl<C: Counter, const PAIRS: usize> Kernel for Meet<'_, C, PAIRS> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let words = lanes.words();
        let Meeting {
            tables,
            probes,
            starts,
            segments,
            stride,
        } = self.0;
        let mut entries = probes.entries.as_chunks::<PAIRS>().0;
        let starts = starts.map(usize::from);
        assert!(starts.iter().all(|&start| start < stride));
        for &(group, len) in &probes.runs {
            let run;
            (run, entries) = entries.split_at(len.into());
            let Some(row) = segments
                .get_mut(usize::from(group) * stride..)
                .and_then(|rest| rest.get_mut(..stride))
            else {
                continue;
            };
            let mut counts = words.splat(0);
            for probe in run {
                counts =
                    words.wrapping_add(counts, words.ones_by_byte(tables.survivors(words, probe)));
            }
            let counts = words.store_bytes(counts);
            for segment in 0..SEGMENTS {
                let cells = &mut row[starts[segment]];
                for byte in 0..SEGMENT {
                    cells[byte] += C::from(counts[segment * SEGMENT + byte]);
                }
            }
        }
    }
}
