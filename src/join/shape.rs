//! How many sets a unit takes on each axis. That bounds a thread's memory and a unit's time at every size.

use std::array::from_fn;

use super::cost;
use super::level::{EVEN_ROWS, Level, ODD_ROWS, PROBING, SLICED};
use super::planes::PATH_QUEENS;
use super::sparse::MAX_GROUPS;

/// The placements in a frame's sliced lists together, and in one list of probes, by the cost model.
const MOST_SLICED: f64 = (1 << 23) as f64;
const MOST_PROBES: f64 = (1 << 21) as f64;
/// Fewer probes would not pay for filling a chunk's tables.
const FEWEST_PROBES: f64 = (1 << 17) as f64;
/// A unit should be short enough to be lost or redone without regret. In modelled nanoseconds.
const MOST_TIME: f64 = 4e9;
/// The cells that a batch counts at once. More would fall out of the cache.
const MOST_CELLS: usize = 1 << 21;
const LARGEST_BATCH: usize = 12;
const _: () = assert!(
    LARGEST_BATCH * MAX_GROUPS <= 1 << 16,
    "a sieve numbers a batch's groups in 16 bits"
);
/// Even rows come in so many orientations, and a batch has only one.
const ORIENTATIONS: usize = 4;
/// The lists on odd rows are made anew for each unit, and so many even rows make that cheap.
const ENOUGH_EVEN_ROWS: usize = 16;
/// Neighbouring sets of odd rows are often twins, and then share their lists.
const ENOUGH_ODD_ROWS: usize = 4;
/// A light list is made for each twin of the rows, and kept.
pub(super) const TWINS: f64 = 2.0;

/// The share of a sliced list that a pivot leaves alone.
const LEFT_ALONE: f64 = 0.4;
/// One of three central rows is among nine sets of rows in ten.
const MOST_PIVOT_ROWS: usize = 3;
/// The placements in one colour's copies together.
const MOST_SCREENED: f64 = (1 << 25) as f64;
/// With fewer pairs to test in a dense cell, adding up each pivot's counts takes more than it spares.
const FEWEST_PAIRS: f64 = 1400.0;
/// Fewer probes of one pivot would not pay for filling the tables of each chunk that they reach in a sieve.
const FEWEST_REACHING: f64 = 600.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    /// The most sets on each axis.
    pub(super) sets: [usize; 4],
    /// The most sets of even rows whose heavy placements go into one sieve. A larger sieve spares more tests.
    pub(super) batch: usize,
    /// For the heavy colour and the light one, how many central rows may hold the pivots.
    pub(super) pivot_rows: [usize; 2],
}

impl Shape {
    /// The shape in which a level is best counted. Journals of version 1 do not store theirs and
    /// assume these sets, so `job/version_1.rs` needs a copy of them before they are tuned.
    pub(super) fn working(level: &Level) -> Self {
        let cost = level.heavy_cost;
        let range = |at: usize, most: f64| {
            equal_parts(level.sets[at].len(), (most as usize).clamp(1, MAX_GROUPS))
        };
        let sliced = range(SLICED, MOST_SLICED / cost.sliced);
        let cached = ((MOST_CELLS / sliced) as f64).max(FEWEST_PROBES / cost.probes);
        let probing = range(PROBING, cached.min(MOST_PROBES / cost.probes));
        let batch = batch_of(level, sliced * probing);
        let fitting = (MOST_SLICED / (sliced as f64 * cost.sliced)) as usize;
        let of_rows = cost::of_rows(level, (sliced * probing) as f64);
        let choices = ((MOST_TIME / of_rows) as usize).max(1);
        let even_rows = fitting
            .clamp(1, ENOUGH_EVEN_ROWS.max(ORIENTATIONS * batch))
            .min(choices.max(batch));
        let odd_rows = (choices / even_rows).clamp(1, ENOUGH_ODD_ROWS.min(even_rows));
        Self::tuned(level, [even_rows, odd_rows, sliced, probing])
    }

    /// One choice of rows, with so many sets of columns each way.
    pub(super) fn sliver(side: usize) -> Self {
        Self {
            sets: [1, 1, side, side],
            batch: 1,
            pivot_rows: [0; 2],
        }
    }

    /// Neither the batch nor the pivots change a unit's result.
    fn tuned(level: &Level, sets: [usize; 4]) -> Self {
        Self {
            sets,
            batch: batch_of(level, sets[SLICED] * sets[PROBING]),
            pivot_rows: pivot_rows(level, sets),
        }
    }

    /// Nothing if a kernel could not take so many sets.
    #[cfg(feature = "jobs")]
    pub(super) fn with_sets(level: &Level, sets: [usize; 4]) -> Option<Self> {
        (!sets.contains(&0) && sets[SLICED].max(sets[PROBING]) <= MAX_GROUPS)
            .then(|| Self::tuned(level, sets))
    }
}

/// For a unit with so many cells on each choice of rows.
fn batch_of(level: &Level, cells: usize) -> usize {
    match level.heavy_cost.is_dense {
        true => 1,
        false => (MOST_CELLS / cells).clamp(1, LARGEST_BATCH),
    }
}

/// As many as pay and fit. Probes that are longer than a path are divided finely enough already.
/// The light colour's sliced lists last only for a unit, so its copies must earn more.
fn pivot_rows(level: &Level, sets: [usize; 4]) -> [usize; 2] {
    let (heavy, light) = (&level.heavy_cost, &level.light_cost);
    let reaching = sets[PROBING] as f64 * heavy.probes * heavy.tested / heavy.probing_width;
    let pays = [
        match heavy.is_dense {
            true => heavy.sliced * heavy.probes >= FEWEST_PAIRS,
            false => reaching >= FEWEST_REACHING && heavy.queens[1] <= PATH_QUEENS + 1,
        },
        light.is_dense && light.sliced * light.probes >= 2.0 * FEWEST_PAIRS,
    ];
    let copies = screened(level, sets);
    from_fn(|colour| match pays[colour] {
        true => ((MOST_SCREENED / copies[colour]) as usize).min(MOST_PIVOT_ROWS),
        false => 0,
    })
}

/// For the heavy colour and the light one, the placements in a unit's copies for one row of pivots.
pub(super) fn screened(level: &Level, sets: [usize; 4]) -> [f64; 2] {
    let sets = |at: usize| sets[at].min(level.sets[at].len()) as f64;
    let lists = [
        (&level.heavy_cost, sets(EVEN_ROWS)),
        (&level.light_cost, TWINS * sets(ODD_ROWS)),
    ];
    lists.map(|(cost, lists)| lists * sets(SLICED) * cost.sliced * cost.probing_width * LEFT_ALONE)
}

/// The size of the parts, if a number is divided into the fewest that are no larger than `most`.
pub(super) fn equal_parts(number: usize, most: usize) -> usize {
    number.div_ceil(number.div_ceil(most).max(1)).max(1)
}
