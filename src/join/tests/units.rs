//! The list of units, and what is said of its progress.

use fastrand::Rng;
use itertools::Itertools;

use super::{open, size, total};
use crate::join::column_twins::ColumnTwins;
use crate::join::level::PROBING;
use crate::join::rank::PARTS;
use crate::join::worker::Worker;
use crate::join::{Scanner, SquareReader};
use crate::plan::{Count, Method};
use crate::runtime::{Context, Control, Settings};
use crate::simd::Backend;

#[test]
fn a_unit_counts_the_same_alone_in_any_order_and_on_any_back_end() {
    let (join, control) = (open(15), Control::new());
    let mut in_turn = Worker::new(&join, Backend::widest(), &control);
    let each = (0..join.units.len())
        .map(|number| in_turn.count(&join.units.get(number)))
        .collect_vec();
    assert!(each.len() > 20);
    assert_eq!(
        each.iter().sum::<u128>(),
        u128::from(PARTS) * total(&join, Backend::Scalar)
    );

    let mut numbers = (0..join.units.len()).collect_vec();
    Rng::with_seed(8).shuffle(&mut numbers);
    for (number, backend) in numbers
        .into_iter()
        .zip(Backend::testable().collect_vec().into_iter().cycle())
    {
        let alone = Worker::new(&join, backend, &control).count(&join.units.get(number));
        assert_eq!(alone, each[number as usize]);
    }
}

/// The scan joins every set of columns, so it shows that twins leave each stored unit its meaning.
#[test]
fn twins_over_columns_spare_probes_and_change_no_unit() {
    let (join, control) = (open(16), Control::new());
    let backend = Backend::widest();
    let context = Context {
        backend,
        control: &control,
        found: &|_| {},
        fail: &|error| panic!("{error}"),
        is_cancelled: &|| false,
    };
    let (mut worker, mut scanner) = (
        Worker::new(&join, backend, &control),
        Scanner::new(&join, context),
    );
    let (mut joined, mut all) = (0, 0);
    for number in 0..join.units.len() {
        let (unit, mut squares) = (join.units.get(number), SquareReader::new(size(16)));
        scanner.scan(number, &mut squares);
        let in_first_row: u128 = squares.into_counts()[..16].iter().sum();
        assert_eq!(worker.count(&unit), in_first_row, "unit {number}");

        let scene = join.scene(&unit.frame);
        let height = scene.all_columns(PROBING).len();
        joined += ColumnTwins::new(scene)
            .joined(scene.level.heavy, height)
            .len();
        all += height;
    }
    assert!(joined * 10 < all * 9, "{joined} of {all}");
}

#[test]
fn large_boards_have_pivots_which_change_no_unit() {
    let control = Control::new();
    for (n, expected) in [(19, [3, 0]), (22, [3, 0]), (23, [3, 3])] {
        let join = open(n);
        let mut numbers = 0..join.units.len();
        let number = numbers.find(|&number| join.units.get(number).frame.pivot_rows == expected);
        let mut unit = join.units.get(number.unwrap());
        let count = |unit: &_| Worker::new(&join, Backend::widest(), &control).count(unit);
        let screened = count(&unit);
        unit.frame.pivot_rows = [0; 2];
        assert!(screened > 0);
        assert_eq!(screened, count(&unit), "size {n}");
    }
}

/// This test runs on more than one kind of CPU. Whoever changes these figures renumbers the work.
#[test]
fn the_units_are_the_same_on_every_machine() {
    let middle = |n| {
        let join = open(n);
        let unit = join.units.get(join.units.len() / 2);
        (
            join.units.len(),
            unit.frame.level,
            unit.frame.even_rows,
            unit.odd_rows,
        )
    };
    assert_eq!(
        [16, 19, 24, 28, 32].map(middle),
        [
            (88, 4, 0..28, 24..28),
            (604, 3, 64..80, 24..28),
            (12752, 4, 320..336, 32..36),
            (65590921, 7, 895..896, 54..55),
            (611120694881, 7, 3938..3939, 1078..1079),
        ]
    );
}

#[test]
fn progress_ends_at_the_cost_and_at_the_total() {
    for threads in [1, 7] {
        let (join, control) = (open(15), Control::new());
        let settings = Settings::new().threads(threads).control(&control);
        let total = Count::new(size(15))
            .method(Method::Join)
            .total(&settings)
            .unwrap();
        assert_eq!(u128::from(control.progress()), total);
        assert!((control.work() / join.total_seconds() - 1.0).abs() < 1e-9);
    }
}

#[test]
fn a_share_of_the_cost_falls_in_its_unit() {
    let (units, mut spent) = (open(17).units, 0.0);
    for number in 0..units.len() {
        assert_eq!(
            units.at_share((spent + units.cost_of(number) / 2.0) / units.cost()),
            number
        );
        spent += units.cost_of(number);
    }
    assert_eq!(
        [0.0, 1.0].map(|share| units.at_share(share)),
        [0, units.len() - 1]
    );
}
