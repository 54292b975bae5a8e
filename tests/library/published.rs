//! Agreement with published counts, for sizes 1 to 16, and beyond where a selection prunes.
//!
//! The numbers are from The On-Line Encyclopedia of Integer Sequences, <https://oeis.org/>, by the
//! OEIS Foundation and its contributors. Each array names its sequence.

use itertools::Itertools;
use queens::{Count, Error, Field, Search, Settings, Solution, Value};

use super::{count, matching, size, total};

/// A000170
const TOTAL: [u128; 16] = [
    1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512,
];
/// A002562
const FUNDAMENTAL: [u128; 16] = [
    1, 0, 0, 1, 2, 1, 6, 12, 46, 92, 341, 1787, 9233, 45752, 285053, 1846955,
];
/// A260320
const CLASSES_OF_8: [u128; 16] = [
    0, 0, 0, 0, 1, 0, 4, 11, 42, 89, 329, 1765, 9197, 45647, 284743, 1846189,
];
/// A260319
const CLASSES_OF_4: [u128; 16] = [0, 0, 0, 0, 0, 1, 2, 1, 4, 3, 12, 18, 32, 105, 310, 734];
/// A260318
const CLASSES_OF_2: [u128; 16] = [1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 4, 4, 0, 0, 32];
/// A032522
const HALF_TURN: [u128; 16] = [1, 0, 0, 2, 2, 4, 8, 4, 16, 12, 48, 80, 136, 420, 1240, 3000];
/// A033148
const QUARTER_TURN: [u128; 16] = [1, 0, 0, 2, 2, 0, 0, 0, 0, 0, 0, 8, 8, 0, 0, 64];
/// A051906
const TOROIDAL: [u128; 16] = [1, 0, 0, 0, 10, 0, 28, 0, 0, 0, 88, 0, 4524, 0, 0, 0];
/// A051223
const SUPERQUEENS: [u128; 16] = [
    1, 0, 0, 0, 0, 0, 0, 0, 0, 4, 44, 156, 1876, 5180, 32516, 202900,
];
/// A051224
const SUPERQUEEN_CLASSES: [u128; 16] = [1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 6, 22, 239, 653, 4089, 25411];
/// A225740
const OFF_THE_DIAGONALS: [u128; 16] = [
    0, 0, 0, 2, 0, 4, 0, 12, 8, 12, 64, 760, 2080, 11524, 77672, 454376,
];
/// A365437
const NO_THREE_IN_LINE: [u128; 16] = [
    1, 0, 0, 2, 0, 0, 0, 8, 32, 40, 96, 410, 1392, 4416, 18752, 71486,
];

fn has(name: &str, value: Value) -> impl Fn(&Solution) -> bool + Sync {
    let field: Field = name.parse().unwrap();
    move |solution| field.value(solution).as_ref() == Some(&value)
}

fn is(name: &str) -> impl Fn(&Solution) -> bool + Sync {
    has(name, Value::Boolean(true))
}

type Test<'a> = &'a (dyn Fn(&Solution) -> bool + Sync);

/// How many solutions of a search pass each test.
fn tally<const N: usize>(search: Search, tests: [Test; N]) -> [u128; N] {
    let mut totals = [0; N];
    let passing = |batch: &[Solution]| {
        tests.map(|test| batch.iter().filter(|solution| test(solution)).count())
    };
    let add = |counts: [usize; N]| {
        totals
            .iter_mut()
            .zip(counts)
            .for_each(|(total, count)| *total += count as u128);
        Ok::<(), Error>(())
    };
    search.map_batches(&Settings::new(), passing, add).unwrap();
    totals
}

#[test]
fn counts() {
    for (i, n) in (1..=16).enumerate() {
        let counts = Count::new(size(n)).with_classes(&Settings::new()).unwrap();
        // A260318 counts the one class of size 1 among the quarter-turn classes.
        let found = [
            counts.total,
            counts.fundamental,
            counts.classes_of_8,
            counts.classes_of_4,
            counts.classes_of_2 + counts.classes_of_1,
        ];
        assert_eq!(
            found,
            [
                TOTAL[i],
                FUNDAMENTAL[i],
                CLASSES_OF_8[i],
                CLASSES_OF_4[i],
                CLASSES_OF_2[i]
            ],
            "size {n}"
        );
        assert_eq!(counts.classes_of_1, u128::from(n == 1));
    }
}

#[test]
fn solutions_with_each_field() {
    for (i, n) in (1..=16).enumerate() {
        let found = tally(
            Search::new(size(n)),
            [
                &|_| true,
                &is("is_canonical"),
                &is("central_symmetry"),
                &is("quarter_turn_symmetry"),
                &is("toroidal"),
                &is("superqueens"),
                &has("long_diagonal_queens", Value::Integer(0)),
                &is("no_three_in_line"),
            ],
        );
        let published = [
            TOTAL,
            FUNDAMENTAL,
            HALF_TURN,
            QUARTER_TURN,
            TOROIDAL,
            SUPERQUEENS,
            OFF_THE_DIAGONALS,
            NO_THREE_IN_LINE,
        ];
        assert_eq!(found, published.map(|sequence| sequence[i]), "size {n}");
    }
}

#[test]
fn listed_classes() {
    for (i, n) in (1..=16).enumerate() {
        let found = tally(
            Search::new(size(n)).fundamental(true),
            [&|_| true, &is("superqueens")],
        );
        assert_eq!(found, [FUNDAMENTAL[i], SUPERQUEEN_CLASSES[i]], "size {n}");
    }
}

/// The same sequences, by searches that the selection prunes. The second list goes on from size 17.
#[test]
fn counts_under_a_selection() {
    let sequences: [(&str, [u128; 16], &[u128]); 6] = [
        (
            "central_symmetry",
            HALF_TURN,
            &[
                8152, 18104, 44184, 144620, 375664, 1250692, 3581240, 11675080,
            ],
        ),
        (
            "quarter_turn_symmetry",
            QUARTER_TURN,
            &[
                128, 0, 0, 480, 704, 0, 0, 3328, 3264, 0, 0, 32896, 43776, 0, 0, 406784, 667904, 0,
                0, 5845504, 8650752, 0, 0, 77184000, 101492736, 0, 0,
            ],
        ),
        ("toroidal", TOROIDAL, &[140692, 0, 820496, 0, 0, 0]),
        ("superqueens", SUPERQUEENS, &[1330622]),
        ("long_diagonal_queens = 0", OFF_THE_DIAGONALS, &[2972720]),
        ("no_three_in_line", NO_THREE_IN_LINE, &[]),
    ];
    for (expression, first, later) in sequences {
        for (n, &published) in (1..).zip(first.iter().chain(later)) {
            assert_eq!(
                total(n, &matching(expression)),
                published,
                "{expression} at size {n}"
            );
        }
    }
    for (n, published) in (1..).zip(SUPERQUEEN_CLASSES) {
        let counts = count(n, &matching("superqueens")).with_classes(&Settings::new());
        assert_eq!(counts.unwrap().fundamental, published, "size {n}");
    }
}

/// A059963
#[test]
fn counts_by_first_row() {
    let published: [&[u128]; 12] = [
        &[1],
        &[0, 0],
        &[0, 0, 0],
        &[0, 1, 1, 0],
        &[2, 2, 2, 2, 2],
        &[0, 1, 1, 1, 1, 0],
        &[4, 7, 6, 6, 6, 7, 4],
        &[4, 8, 16, 18, 18, 16, 8, 4],
        &[28, 30, 47, 44, 54, 44, 47, 30, 28],
        &[64, 48, 65, 93, 92, 92, 93, 65, 48, 64],
        &[96, 219, 209, 295, 346, 350, 346, 295, 209, 219, 96],
        &[
            500, 806, 1165, 1359, 1631, 1639, 1639, 1631, 1359, 1165, 806, 500,
        ],
    ];
    for (n, published) in (1..).zip(published) {
        let groups = Count::new(size(n))
            .by("q1".parse::<queens::Field>().unwrap())
            .classes(false)
            .run(&Settings::new())
            .unwrap();
        let expected = (1..).map(Value::Integer).zip(published.iter().copied());
        let totals = groups
            .into_iter()
            .map(|(value, counts)| (value[0].clone(), counts.total));
        assert_eq!(totals.collect_vec(), expected.collect_vec());
    }
}

/// A141843 and A059963.
#[test]
fn first_solution_and_first_row_at_size_12() {
    assert_eq!(
        queens::solutions(size(12)).next().unwrap().to_string(),
        "1 3 5 8 10 12 6 11 2 7 9 4"
    );
    let by_first_column = queens::solutions(size(12))
        .map(|solution| solution.columns()[0])
        .dedup_with_count();
    assert_eq!(
        by_first_column.map(|(count, _)| count).collect_vec(),
        [
            500, 806, 1165, 1359, 1631, 1639, 1639, 1631, 1359, 1165, 806, 500
        ]
    );
}

/// These are not in the OEIS.
#[test]
fn empty_centers() {
    let empty = |n, fundamental| {
        tally(
            Search::new(size(n)).fundamental(fundamental),
            [&is("empty_center_4x4")],
        )[0]
    };
    assert_eq!(
        [8, 10, 12, 13].map(|n| empty(n, false)),
        [4, 40, 2028, 1112]
    );
    assert_eq!([8, 10, 12].map(|n| empty(n, true)), [1, 6, 263]);
}

#[test]
fn estimates_are_near_the_totals() {
    for n in 12..=16 {
        let ratio = Search::new(size(n))
            .estimate(&Settings::new())
            .unwrap()
            .boards
            / TOTAL[n - 1] as f64;
        assert!((0.9..1.1).contains(&ratio), "size {n}: {ratio}");
    }
}

#[test]
fn estimates_under_a_selection_are_within_a_factor_of_two() {
    for (expression, published) in [
        ("central_symmetry", HALF_TURN),
        ("superqueens", SUPERQUEENS),
        ("long_diagonal_queens = 0", OFF_THE_DIAGONALS),
        ("is_canonical", FUNDAMENTAL),
    ] {
        let estimate = count(16, &matching(expression))
            .estimate(&Settings::new())
            .unwrap();
        let ratio = estimate.boards / published[15] as f64;
        assert!((0.5..2.0).contains(&ratio), "{expression}: {ratio}");
    }
}
