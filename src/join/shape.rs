//! How many sets a unit takes on each axis. That bounds a thread's memory and a unit's time at every size.

use super::cost;
use super::level::{Level, PROBING, SLICED};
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

#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    /// The most sets on each axis.
    pub(super) sets: [usize; 4],
    /// The most sets of even rows whose heavy placements go into one sieve. A larger sieve spares more tests.
    pub(super) batch: usize,
}

impl Shape {
    /// The shape in which a level is best counted. Journals of version 1 do not store theirs and
    /// assume this one, so `job/version_1.rs` needs a copy of it before it is tuned.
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
        Self {
            sets: [even_rows, odd_rows, sliced, probing],
            batch,
        }
    }

    /// Nothing if a kernel could not take so many sets.
    #[cfg(feature = "jobs")]
    pub(super) fn with_sets(level: &Level, sets: [usize; 4]) -> Option<Self> {
        (!sets.contains(&0) && sets[SLICED].max(sets[PROBING]) <= MAX_GROUPS).then(|| Self {
            sets,
            batch: batch_of(level, sets[SLICED] * sets[PROBING]),
        })
    }
}

/// For a unit with so many cells on each choice of rows. The batch changes no unit's result.
fn batch_of(level: &Level, cells: usize) -> usize {
    match level.heavy_cost.is_dense {
        true => 1,
        false => (MOST_CELLS / cells).clamp(1, LARGEST_BATCH),
    }
}

/// The size of the parts, if a number is divided into the fewest that are no larger than `most`.
pub(super) fn equal_parts(number: usize, most: usize) -> usize {
    number.div_ceil(number.div_ceil(most).max(1)).max(1)
}
