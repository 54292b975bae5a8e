//! A model of the join's time, which picks the kernels, sizes the units and weighs their progress.
//!
//! Times are nanoseconds, fitted on a Zen 3 with AVX2. Only the four basic operations are used,
//! since those give the same result, and so the same units, on every machine. Pivots are left out,
//! so the levels that have them take about two thirds of the model's time.

use super::dense;
use super::level::Level;
use super::planes::CHUNK;
use super::quarter::{Quarter, Set};

/// The sets of even rows that share a sieve.
const USUAL_BATCH: f64 = 6.0;
/// The share of all choices of rows on which the heavy colour is joined.
const FIRST_TWINS: f64 = 0.6;
/// What a choice of rows costs, however few its cells.
const SETTING_UP: f64 = 8000.0;

/// One colour's part in a cell.
#[derive(Clone, Copy, Debug)]
pub(super) struct ColourCost {
    /// On the sliced side and on the probing one.
    pub(super) queens: [usize; 2],
    /// The placements in a group, on each side.
    pub(super) sliced: f64,
    pub(super) probes: f64,
    /// The pairs that have no diagonal in common.
    pub(super) survivors: f64,
    /// The squares in a row of the probes.
    pub(super) probing_width: f64,
    /// The share of the tests that a sieve leaves.
    pub(super) tested: f64,
    pub(super) is_dense: bool,
    pub(super) nanoseconds: f64,
}

impl ColourCost {
    /// Each side is a quarter and its number of queens. The sliced one has so many groups.
    pub(super) fn new(
        sliced: (&Quarter, usize),
        probing: (&Quarter, usize),
        groups: usize,
    ) -> Self {
        let (queens, lines) = ([sliced.1, probing.1], sliced.0.width.max(2) as f64);
        let (sliced, probes) = (
            group_size(sliced.0, sliced.1),
            group_size(probing.0, probing.1),
        );
        let (chunk, [own, other]) = (CHUNK as f64, queens.map(|queens| queens as f64));

        // A group wastes half a byte.
        let dense = 1.0 + (2.6 * probes + 5.0) * (sliced + 4.0) / chunk;
        // Each halving of the sliced list spares the pairs that meet on one more long diagonal.
        let (mut tested, mut chunks) = (1.0, USUAL_BATCH * sliced * groups as f64 / chunk);
        while chunks > 2.0 {
            tested *= 1.0 - (own * other / (1.3 * lines * lines)).min(0.3);
            chunks /= 2.0;
        }
        // Long diagonals are used most, so it is as if there were fewer of equal length.
        let diagonals = 1.53 * lines;
        let apart = (0..queens[1]).fold(1.0, |chance: f64, queen| {
            chance * (1.0 - own / (diagonals - queen as f64).max(1.0)).max(0.0)
        });
        let sparse = 2.0 + sliced * probes * (7.0 * tested / chunk + 3.2 * apart * apart);

        let is_dense = dense < sparse && queens.iter().all(|&queens| queens <= dense::MAX_QUEENS);
        Self {
            queens,
            sliced,
            probes,
            survivors: sliced * probes * apart * apart,
            probing_width: probing.0.width as f64,
            tested,
            is_dense,
            nanoseconds: if is_dense { dense } else { sparse },
        }
    }
}

/// The time for a typical choice of rows that has so many cells.
pub(super) fn of_rows(level: &Level, cells: f64) -> f64 {
    of_joins(level, cells, [FIRST_TWINS, 1.0])
}

/// The same for one that joins the heavy and the light colour so often.
pub(super) fn of_joins(level: &Level, cells: f64, [heavy, light]: [f64; 2]) -> f64 {
    SETTING_UP
        + cells * (heavy * level.heavy_cost.nanoseconds + light * level.light_cost.nanoseconds)
}

/// How many times as long a level takes to scan as to count.
pub(super) fn scan_slowing(level: &Level) -> f64 {
    /// To find a pair and put it in its place, and to make a board and look at it. The model has more
    /// survivors than there are, so both really take about twice as long.
    const A_PAIR: f64 = 3.0;
    const A_BOARD: f64 = 1.8;
    let (heavy, light) = (level.heavy_cost, level.light_cost);
    let counting = FIRST_TWINS * heavy.nanoseconds + light.nanoseconds;
    let pairs = FIRST_TWINS * heavy.survivors + heavy.survivors.min(1.0) * light.survivors;
    1.5 + (A_PAIR * pairs + A_BOARD * heavy.survivors * light.survivors) / counting
}

/// About how many placements of so many queens a set of rows and a set of columns have.
pub(super) fn group_size(quarter: &Quarter, queens: usize) -> f64 {
    // A row with a single square, as of a given queen, offers no choice.
    let rows = (0..quarter.height).map(|row| quarter.allowed_in(row));
    let open = rows.clone().filter(|columns| columns.count_ones() > 1);
    let columns = open
        .clone()
        .fold(0, |all: Set, columns| all | columns)
        .count_ones();
    let squares = open.clone().map(Set::count_ones).sum::<u32>();
    let allowed = f64::from(squares) / f64::from(open.count() as u32 * columns).max(1.0);
    let given = rows.filter(|columns| columns.count_ones() == 1).count();

    let peace = 1.0 - 1.45 / quarter.width.max(3) as f64;
    let (mut size, mut safe) = (1.0, 1.0);
    for choices in 1..=queens.saturating_sub(given) {
        size *= choices as f64 * allowed * safe;
        safe *= peace;
    }
    size
}
