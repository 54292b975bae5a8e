//! One colour's counts, on boards that are too large to count whole.

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::{random_squares, size};
use crate::board::{Place, Squares, ones};
use crate::join::dense;
use crate::join::pivot::Pivots;
use crate::join::placer::List;
use crate::join::quarter::{MAX_LINES, Quarter, Set};
use crate::join::side::{Joiner, Probing, Sliced};
use crate::join::table::Sink;
use crate::runtime::Control;
use crate::simd::Backend;

struct Cells(Vec<Vec<u64>>);

impl Sink for Cells {
    fn add<C: Copy + Into<u32>>(&mut self, row: usize, start: usize, counts: &[C]) {
        for (column, &count) in (start..).zip(counts) {
            self.0[row][column] += u64::from(count.into());
        }
    }
}

/// The ways to fill the rows with the columns of their own quarter, a queen at a time.
fn plainly(rows: &[(usize, u64)], used: u64, queens: &mut Vec<Place>, allowed: &Squares) -> u64 {
    let Some((&(row, columns), rest)) = rows.split_first() else {
        return 1;
    };
    let mut ways = 0;
    for column in ones(columns & allowed[row] & !used) {
        if queens
            .iter()
            .all(|queen| queen.0.abs_diff(row) != queen.1.abs_diff(column))
        {
            queens.push((row, column));
            ways += plainly(rest, used | 1 << column, queens, allowed);
            queens.pop();
        }
    }
    ways
}

/// Checks some cells with so many queens on each side, and gives the largest, and whether the dense
/// kernel's sums over the pivots might have passed 16 bits.
fn check(
    n: usize,
    queens: [usize; 2],
    groups: usize,
    chance: f64,
    random: &mut Rng,
) -> (u64, bool) {
    let allowed = random_squares(size(n), chance, random);
    let colour = random.usize(..2);
    let parities = [[0, colour], [1, 1 - colour]];
    let quarters = parities.map(|parities| Quarter::new(size(n), &allowed, parities));
    let [sliced, probing] = [0, 1].map(|side| {
        let mut set = |lines: usize| {
            let chosen = random.choose_multiple(0..lines, queens[side]);
            chosen.iter().fold(0, |set: Set, line| set | 1 << line)
        };
        let quarter = &quarters[side];
        let rows = set(quarter.height);
        List {
            quarter,
            rows,
            columns: (0..groups).map(|_| set(quarter.width)).unique().collect(),
        }
    });

    let on_board = |side: usize, rows: Set, columns: Set| {
        let [row_parity, column_parity] = parities[side];
        let columns =
            ones(columns.into()).fold(0, |all, column| all | 1 << (2 * column + column_parity));
        ones(rows.into()).map(move |row| (2 * row + row_parity, columns))
    };
    let cell = |of_probes: Set, of_sliced: Set| {
        let rows = on_board(0, sliced.rows, of_sliced).merge(on_board(1, probing.rows, of_probes));
        plainly(&rows.collect_vec(), 0, &mut Vec::new(), &allowed)
    };
    let row = |&of_probes: &Set| {
        sliced
            .columns
            .iter()
            .map(|&of_sliced| cell(of_probes, of_sliced))
            .collect_vec()
    };
    let expected = probing.columns.iter().map(row).collect_vec();

    let (control, can_be_dense) = (
        Control::new(),
        queens.iter().all(|&queens| queens <= dense::MAX_QUEENS),
    );
    let mut is_wide = false;
    for (backend, is_dense, pivot_rows) in iproduct!(
        Backend::testable(),
        [false, can_be_dense].into_iter().dedup(),
        [0, MAX_LINES]
    ) {
        let pivots = Pivots::new(probing.quarter, probing.rows, pivot_rows);
        let mut joiner = Joiner::new(backend, &control);
        let planes = joiner.sliced(std::slice::from_ref(&sliced), pivots, is_dense);
        let probes = joiner.probing(&probing, pivots, is_dense);
        if let (Sliced::Dense(layers), Probing::Dense(runs)) = (&planes, &probes) {
            is_wide = !dense::is_narrow(layers, runs);
        }
        let mut cells = Cells(vec![vec![0; sliced.columns.len()]; probing.columns.len()]);
        joiner.join(&planes, &probes, probing.columns.len(), &mut cells);
        assert_eq!(
            cells.0, expected,
            "size {n}, {queens:?} queens, on {backend:?}, dense: {is_dense}, pivots in {:?}",
            pivots.row
        );
    }
    (expected.into_iter().flatten().max().unwrap(), is_wide)
}

#[test]
fn both_kernels_count_as_a_plain_search_does() {
    let mut random = Rng::with_seed(5);
    for (n, queens) in iproduct!(
        [17, 24, 31, 32],
        [[1, 0], [0, 1], [2, 3], [4, 4], [5, 5], [6, 5]]
    ) {
        assert!(check(n, queens, 20, 0.95, &mut random).0 > 0);
    }
}

#[test]
fn counts_past_a_byte_are_not_lost() {
    let random = &mut Rng::with_seed(6);
    let (largest, is_wide): (Vec<_>, Vec<_>) =
        (0..6).map(|_| check(32, [6, 6], 8, 1.0, random)).unzip();
    assert!(largest[0] > 512);
    assert!(is_wide.contains(&true) && is_wide.contains(&false));
}

#[test]
fn probes_may_be_longer_than_a_path() {
    let mut random = Rng::with_seed(7);
    for (n, queens, chance) in [
        (29, [7, 7], 0.9),
        (32, [4, 9], 0.8),
        (31, [3, 10], 0.7),
        (32, [2, 12], 0.8),
        (32, [11, 3], 0.8),
    ] {
        assert!(check(n, queens, 3, chance, &mut random).0 > 0, "{queens:?}");
    }
}
