//! A model of the join's memory, which limits the threads, and has no say in the units.

use itertools::izip;

use super::Join;
use super::cost::group_size;
use super::level::{EVEN_ROWS, Level, ODD_ROWS, PROBING, SLICED};
use super::scan::BAND;
use super::shape::{Shape, TWINS, screened};
use crate::runtime::{MIB, Needs};

/// In bytes for each placement: in a chunk, in a list of probes, and while it is being listed or sorted.
const IN_CHUNK: f64 = 10.0;
const IN_PROBES: f64 = 8.0;
const IN_PLACER: f64 = 16.0;
/// The sparse kernel keeps a shorter copy of the probes at each depth of its sieve.
const SIFTED_COPIES: f64 = 3.0;
/// The light colour's table, and the counters of either kernel.
const A_CELL: f64 = 10.0;
/// Some sets have larger groups than the usual one, vectors have room to grow, and the allocator keeps what is freed.
const SLACK: f64 = 1.25;
/// A scan's lists against a count's.
const WITH_COLUMNS: f64 = 1.5;
/// A heavy pair as it is found and once it is sorted, with room for bands that are richer than most.
const A_PAIR: f64 = 250.0;
/// The tables for two queens, and what else does not grow with the lists.
const FIXED: f64 = MIB;

impl Join {
    pub(super) fn memory(&self) -> Needs {
        self.memory_in(self.shapes.iter().copied())
    }

    fn memory_in(&self, shapes: impl Iterator<Item = Shape>) -> Needs {
        let of_levels = izip!(&self.levels, shapes).map(|(level, shape)| self.parts(level, &shape));
        // Buffers are kept from level to level, so each may be at its largest together.
        let largest = of_levels.fold([0.0_f64; 3], |most, parts| {
            std::array::from_fn(|part| most[part].max(parts[part]))
        });
        Needs {
            shared: 0.0,
            each_thread: FIXED + SLACK * largest.iter().sum::<f64>(),
        }
    }

    /// The same for a scan, which keeps each placement's columns too, and the heavy pairs of a band.
    pub(crate) fn scan_memory(&self) -> Needs {
        let of_band = |(level, shape): (&Level, &Shape)| {
            let cells = (BAND * shape.sets[SLICED].min(level.sets[SLICED].len())) as f64;
            cells * (A_CELL + A_PAIR * level.heavy_cost.survivors)
        };
        let pairs = self
            .levels
            .iter()
            .zip(&self.shapes)
            .map(of_band)
            .fold(0.0, f64::max);
        let without_pivots = |&shape| Shape {
            pivot_rows: [0; 2],
            ..shape
        };
        let counting = self.memory_in(self.shapes.iter().map(without_pivots));
        Needs {
            shared: 0.0,
            each_thread: WITH_COLUMNS * counting.each_thread + pairs,
        }
    }

    /// The bytes of a full unit's lists, of the buffers in which they are made, and of the kernels.
    fn parts(&self, level: &Level, shape: &Shape) -> [f64; 3] {
        let sets = |at: usize| shape.sets[at].min(level.sets[at].len()) as f64;
        let (heavy, light) = (&level.heavy_cost, &level.light_cost);
        let batch = (shape.batch as f64).min(sets(EVEN_ROWS));
        let [heavy_sliced, light_sliced] = [heavy, light].map(|cost| sets(SLICED) * cost.sliced);
        let [heavy_probes, light_probes] = [heavy, light].map(|cost| sets(PROBING) * cost.probes);

        let copies = izip!(screened(level, shape.sets), shape.pivot_rows)
            .map(|(a_row, rows)| a_row * rows as f64);
        let lists = IN_CHUNK * copies.sum::<f64>()
            + sets(EVEN_ROWS) * (IN_CHUNK * heavy_sliced + TWINS * IN_PROBES * light_probes)
            + sets(ODD_ROWS) * (IN_PROBES * heavy_probes + TWINS * IN_CHUNK * light_sliced)
            + IN_PLACER * batch * heavy_sliced;
        let placing = |side: usize, at| self.most_placed(level, at, side, sets(at));
        let placer = 2.0 * IN_PLACER * placing(0, SLICED).max(placing(1, PROBING));
        let kernels = SIFTED_COPIES * IN_PROBES * heavy_probes
            + A_CELL * batch * sets(SLICED) * sets(PROBING);
        [lists, placer, kernels]
    }

    /// The longest list on the way to so many heavy groups. Those of fewer queens are smaller, but more.
    fn most_placed(&self, level: &Level, at: usize, side: usize, groups: f64) -> f64 {
        let (quarter, queens) = (
            self.board.quarter(level.heavy, level.axes[at]),
            level.heavy_cost.queens[side],
        );
        let placed = |fewer| {
            let subsets = (groups * choose(queens, fewer)).min(choose(quarter.width, fewer));
            subsets * group_size(quarter, fewer)
        };
        (0..=queens).map(placed).fold(0.0, f64::max)
    }
}

fn choose(all: usize, some: usize) -> f64 {
    (0..some).fold(1.0, |ways, taken| {
        ways * all.saturating_sub(taken) as f64 / (taken + 1) as f64
    })
}
