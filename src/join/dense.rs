//! The join for a colour with few queens, where many pairs survive: it tests them all, and counts
//! the survivors a byte at a time.

use itertools::izip;

use super::layers::{Layers, SEGMENT, SEGMENTS};
use super::planes::{Fill, Filled, PairTables, pairs};
use super::runs::Runs;
use super::table::Sink;
use super::unsort::{self, Transposed};
use crate::simd::{Backend, Kernel, Lanes, SHORTS, Words};

/// The most queens in a quarter that this join takes.
pub(super) const MAX_QUEENS: usize = 6;

/// Whether 16 bits hold each cell's sum over all the pivots.
pub(super) fn is_narrow(layers: &[Layers], probes: &[Runs]) -> bool {
    let most =
        izip!(layers, probes).map(|(layers, runs)| layers.largest_group * runs.largest_group);
    most.sum::<usize>() <= u16::MAX.into()
}

/// One thread's memory.
#[derive(Default)]
pub(super) struct DenseJoin {
    counters: Counters,
    /// The sums over the pivots, which spare the sink all but one look at each cell.
    totals: Vec<u16>,
}

impl DenseJoin {
    /// Counts the pairs of the first `height` groups of probes. Each side has a part for each pivot, or just one.
    pub(super) fn run(
        &mut self,
        backend: Backend,
        tables: &mut PairTables,
        (layers, probes, height): (&[Layers], &[Runs], usize),
        sink: &mut impl Sink,
    ) {
        let Self { counters, totals } = self;
        if layers.len() < 2 || !is_narrow(layers, probes) {
            for (layers, probes) in izip!(layers, probes) {
                counters.count(backend, tables, (layers, probes, height), sink);
            }
            return;
        }
        let width = layers[0].groups;
        totals.clear();
        totals.resize(height * width, 0);
        for (layers, probes) in izip!(layers, probes) {
            counters.count(
                backend,
                tables,
                (layers, probes, height),
                &mut Totals { totals, width },
            );
        }
        backend.run_scalar(
            #[inline(always)]
            || {
                for (group, counts) in totals.chunks(width.max(1)).enumerate() {
                    sink.add(group, 0, counts);
                }
            },
        );
    }
}

struct Totals<'a> {
    totals: &'a mut [u16],
    width: usize,
}

impl Sink for Totals<'_> {
    #[inline(always)]
    fn add<C: Copy + Into<u32>>(&mut self, row: usize, start: usize, counts: &[C]) {
        for (total, &count) in izip!(&mut self.totals[row * self.width + start..], counts) {
            *total += count.into() as u16;
        }
    }
}

#[derive(Default)]
struct Counters {
    /// All zero between joins. Rows are cleared as they are read, while they are in the cache.
    cells: Vec<u16>,
    transposed: Box<Transposed>,
}

impl Counters {
    fn count(
        &mut self,
        backend: Backend,
        tables: &mut PairTables,
        (layers, probes, height): (&Layers, &Runs, usize),
        sink: &mut impl Sink,
    ) {
        let Self { cells, transposed } = self;
        let groups = &probes.groups[..probes
            .groups
            .partition_point(|&group| usize::from(group) < height)];
        if groups.is_empty() || layers.chunks.is_empty() {
            return;
        }
        let width = layers.groups.next_multiple_of(SHORTS);
        let len = groups.len().next_multiple_of(unsort::ROWS) * width;
        cells.resize(cells.len().max(len + SHORTS), 0);
        // A vector that straddles two lines of the cache is slower to add to.
        let aligned = cells
            .as_ptr()
            .align_offset(size_of::<[u16; SHORTS]>())
            .min(SHORTS);
        let cells = &mut cells[aligned..][..len];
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
                segments: cells[..groups.len() * width].as_chunks_mut().0,
                stride: width / SEGMENT,
            };
            match pairs(probes.rows) {
                1 => backend.run(Meet::<1>(meeting)),
                2 => backend.run(Meet::<2>(meeting)),
                _ => backend.run(Meet::<3>(meeting)),
            }
        }
        for (groups, rows) in izip!(
            groups.chunks(unsort::ROWS),
            cells.chunks_mut(unsort::ROWS * width)
        ) {
            if let Some(pieces) = &layers.pieces {
                transposed.unsort(backend, rows.as_chunks_mut().0, pieces);
            }
            backend.run_scalar(
                #[inline(always)]
                || {
                    for (&group, counts) in izip!(groups, rows.chunks(width)) {
                        sink.add(group.into(), 0, &counts[..layers.groups]);
                    }
                },
            );
            rows.fill(0);
        }
    }
}

struct Meeting<'a> {
    tables: Filled<'a>,
    probes: &'a Runs<'a>,
    starts: [u16; SEGMENTS],
    segments: &'a mut [[u16; SEGMENT]],
    stride: usize,
}

/// Tests every probe against a chunk, as far as the table has rows for them.
struct Meet<'a, const PAIRS: usize>(Meeting<'a>);

impl<const PAIRS: usize> Kernel for Meet<'_, PAIRS> {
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
        for &(row, len) in &probes.runs {
            let run;
            (run, entries) = entries.split_at(len.into());
            let Some(row) = segments
                .get_mut(usize::from(row) * stride..)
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
                    cells[byte] += u16::from(counts[segment * SEGMENT + byte]);
                }
            }
        }
    }
}
