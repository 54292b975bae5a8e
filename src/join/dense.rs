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
use super::planes::{CHUNK, Chunk, Fill, Filled, PairTables, Path, pairs};
use super::quarter::{BARRED, Quarter, Set};
use super::table::Sink;
use crate::simd::{Backend, Kernel, Lanes, Words};

/// The most queens in a quarter that this join takes.
pub(super) const MAX_QUEENS: usize = 6;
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
    queens: u32,
    groups: usize,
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
            queens: list.rows.count_ones(),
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
    paths: Vec<Path>,
}

impl<'a> Runs<'a> {
    pub(super) fn new(list: &List<'a>, placer: &mut Placer) -> Self {
        let groups = (0..).zip(placer.place(list));
        let mut runs = groups
            .flat_map(|(group, members)| members.chunks(RUN).map(move |run| (group, run)))
            .collect_vec();
        runs.sort_by_key(|(_, run)| run.len());
        let mut paths = Vec::new();
        for (_, run) in &runs {
            paths.extend(run.iter().map(|placement| placement.path as Path));
        }
        Self {
            quarter: list.quarter,
            rows: list.rows,
            runs: runs
                .into_iter()
                .map(|(group, run)| (group, run.len() as u8))
                .collect(),
            paths,
        }
    }
}

/// A cell's count. With at most 5 queens a quarter that stays within 5!² < 2¹⁶, and with 6 within 6!² < 2¹⁹.
pub(super) trait Counter: Copy + Default + AddAssign + From<u8> + Into<u32> {}
impl Counter for u16 {}
impl Counter for u32 {}

/// The most queens in a quarter for which 16 bits will do.
pub(super) const NARROW_QUEENS: u32 = 5;

pub(super) fn is_narrow(layers: &Layers, probes: &Runs) -> bool {
    layers.queens.max(probes.rows.count_ones()) <= NARROW_QUEENS
}

/// One thread's memory.
#[derive(Default)]
pub(super) struct DenseJoin<C> {
    segments: Vec<[C; SEGMENT]>,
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
        let Self { segments, unsorted } = self;
        let stride = layers.groups.div_ceil(SEGMENT).max(1);
        segments.clear();
        segments.resize(
            height.next_multiple_of(UNSORTED_ROWS) * stride,
            Default::default(),
        );
        for &(ref chunk, starts) in &layers.chunks {
            let segments = &mut segments[..height * stride];
            let tables = backend.run(Fill {
                tables,
                chunk,
                quarter: probes.quarter,
                rows: probes.rows,
                beyond: 0,
            });
            match pairs(probes.rows) {
                1 => backend.run(Meet::<C, 1> {
                    tables,
                    probes,
                    starts,
                    segments,
                    stride,
                }),
                2 => backend.run(Meet::<C, 2> {
                    tables,
                    probes,
                    starts,
                    segments,
                    stride,
                }),
                _ => backend.run(Meet::<C, 3> {
                    tables,
                    probes,
                    starts,
                    segments,
                    stride,
                }),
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

/// Tests every probe against a chunk, as far as the table has rows for them.
struct Meet<'a, C, const PAIRS: usize> {
    tables: Filled<'a>,
    probes: &'a Runs<'a>,
    starts: [u16; SEGMENTS],
    segments: &'a mut [[C; SEGMENT]],
    stride: usize,
}

impl<C: Counter, const PAIRS: usize> Kernel for Meet<'_, C, PAIRS> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let words = lanes.words();
        let Self {
            tables,
            probes,
            starts,
            segments,
            stride,
        } = self;
        let (mut paths, starts) = (&probes.paths[..], starts.map(usize::from));
        assert!(starts.iter().all(|&start| start < stride));
        for &(group, len) in &probes.runs {
            let run;
            (run, paths) = paths.split_at(len.into());
            let Some(row) = segments
                .get_mut(usize::from(group) * stride..)
                .and_then(|rest| rest.get_mut(..stride))
            else {
                continue;
            };
            let mut counts = words.splat(0);
            for &path in run {
                let survivors = tables.survivors::<_, PAIRS>(words, path);
                counts = words.wrapping_add(counts, words.ones_by_byte(survivors));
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
