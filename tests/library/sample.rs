//! Samples against exact counts, at sizes with too many solutions to count each one's draws.

use std::collections::BTreeMap;

use itertools::{Itertools, izip};
use queens::{Field, Heatmap, Sample, SampleMethod, Selection, Settings, Simd, Solution, Value};

use super::{count, matching, size};

const BOARDS: u64 = 40_000;
/// Of a normal variable. A fair draw passes it about three times in a million.
const MOST_DEVIATIONS: f64 = 4.5;

fn drawn(n: usize, selection: &Selection, method: SampleMethod, boards: u64) -> Vec<Solution> {
    let sample = Sample::new(size(n)).select(selection).unwrap();
    let (sample, settings) = (sample.method(method).count(boards), Settings::new());
    assert_eq!(sample.chosen_method(&settings).unwrap(), method);
    sample.seed(n as u64).run(&settings).unwrap()
}

/// How far χ² is above its usual value, by the rule of Wilson and Hilferty. Rare values are pooled.
fn deviations(values: impl Iterator<Item = usize>, exact: &BTreeMap<usize, u128>) -> f64 {
    let found = values.counts();
    assert!(found.keys().all(|value| exact[value] > 0));
    let scale = found.values().sum::<usize>() as f64 / exact.values().sum::<u128>() as f64;
    let cells = exact.iter().map(|(value, &total)| {
        let (seen, due) = (*found.get(value).unwrap_or(&0) as f64, total as f64 * scale);
        ((due >= 10.0).then_some(value), (seen, due))
    });
    let cells = cells.into_grouping_map();
    let cells = cells.reduce(|sum, _, own| (sum.0 + own.0, sum.1 + own.1));
    let cells = cells.into_values().filter(|&(_, due)| due > 0.0);
    let terms = Vec::from_iter(cells.map(|(seen, due)| (seen - due).powi(2) / due));
    let freedom = (terms.len() as f64 - 1.0).max(1.0);
    let variance = 2.0 / (9.0 * freedom);
    ((terms.iter().sum::<f64>() / freedom).cbrt() - 1.0 + variance) / variance.sqrt()
}

fn knight_pairs(board: &Solution) -> usize {
    let q = board.columns();
    let apart = |rows: usize| {
        izip!(q, &q[rows..]).filter(move |(a, b)| usize::from(a.abs_diff(**b)) == 3 - rows)
    };
    apart(1).count() + apart(2).count()
}

/// From `data/` for an open board, whose own test holds it to the published counts.
fn by_knight_pairs(n: usize, expression: &str) -> BTreeMap<usize, u128> {
    if expression == "true" {
        let rows = include_str!("../../data/knight_pairs.csv").lines();
        let rows =
            rows.filter_map(|row| row.strip_prefix(&format!("{n},"))?.split(',').next_tuple());
        return BTreeMap::from_iter(
            rows.map(|(pairs, total)| (pairs.parse().unwrap(), total.parse().unwrap())),
        );
    }
    let count = count(n, &matching(expression)).by(Field::KNIGHT_PAIRS);
    let groups = count.classes(false).run(&Settings::new()).unwrap();
    let group = |(values, counts): &(Vec<Value>, queens::Counts)| {
        (values[0].to_string().parse().unwrap(), counts.total)
    };
    groups.iter().map(group).collect()
}

fn assert_both_methods_match_the_counts(n: usize, expression: &str) {
    let selection = matching(expression);
    let heatmap = Heatmap::new(size(n)).select(&selection).unwrap();
    let (heatmap, knights) = (
        heatmap.run(&Settings::new()).unwrap(),
        by_knight_pairs(n, expression),
    );
    let worst = |boards: &[Solution]| {
        let rows = heatmap.iter().enumerate().map(|(row, exact)| {
            let columns = boards.iter().map(|own| own.columns()[row].into());
            deviations(columns, &(1..).zip(exact.iter().copied()).collect())
        });
        [
            rows.fold(0.0, f64::max),
            deviations(boards.iter().map(knight_pairs), &knights),
        ]
    };
    for method in [SampleMethod::Exact, SampleMethod::Walk] {
        let boards = drawn(n, &selection, method, BOARDS);
        let found = worst(&boards);
        assert!(
            found.iter().all(|&own| own < MOST_DEVIATIONS),
            "{n} {expression} {method}: {found:?}"
        );

        // The same boards, with those of one kind a third heavier, must fail.
        let is_heavy = |own: &&Solution| knight_pairs(own) < 4 || own.columns()[3] < 4;
        let biased = boards
            .iter()
            .chain(boards.iter().filter(is_heavy).step_by(3));
        let found = worst(&biased.copied().collect_vec());
        assert!(
            found.iter().all(|&own| own > MOST_DEVIATIONS),
            "{n} {expression} {method}: {found:?}"
        );
    }
}

#[test]
fn samples_match_the_heatmap_and_the_counts_by_knight_pairs() {
    for n in 16..=18 {
        assert_both_methods_match_the_counts(n, "true");
    }
}

#[test]
#[ignore = "its exact heatmaps take a minute"]
fn large_samples_match_the_heatmap_and_the_counts_by_knight_pairs() {
    for n in 19..=20 {
        assert_both_methods_match_the_counts(n, "true");
    }
}

#[test]
fn so_do_samples_under_selections_that_are_not_symmetric() {
    assert_both_methods_match_the_counts(17, "queen(2,5) and q1 > 8");
    assert_both_methods_match_the_counts(16, "q1 < q2 and q5 != 3");
}

/// A walk that favoured some solutions, or could not reach some, would meet the others again too often.
#[test]
fn the_walk_repeats_solutions_and_classes_as_often_as_a_uniform_draw() {
    let (all, settings) = (Selection::new(), Settings::new());
    let counts = count(16, &all).with_classes(&settings).unwrap();
    for (fundamental, existing) in [(false, counts.total), (true, counts.fundamental)] {
        let sample = Sample::new(size(16)).method(SampleMethod::Walk);
        let boards = sample
            .fundamental(fundamental)
            .count(100_000)
            .run(&settings);
        let boards = boards.unwrap().into_iter().counts();
        assert!(!fundamental || boards.keys().all(|own| *own == own.canonical()));
        let pairs: usize = boards.values().map(|own| own * (own - 1) / 2).sum();
        let due = 100_000.0 * 99_999.0 / 2.0 / existing as f64;
        assert!(
            (pairs as f64 - due).abs() < 4.0 * due.sqrt(),
            "{pairs} {due}"
        );
    }
}

#[test]
fn the_walk_gives_the_same_boards_with_any_threads_and_instructions() {
    let selection = matching("queen(3,7) and q1 < q2");
    let sample = Sample::new(size(33)).select(&selection).unwrap().count(200);
    let boards = sample.run(&Settings::new().threads(1)).unwrap();
    let fits = |own: &Solution| own.columns()[2] == 7 && own.columns()[..2].is_sorted();
    assert!(boards.iter().all(fits) && boards.iter().all_unique());
    for simd in Simd::available() {
        assert_eq!(
            sample.run(&Settings::new().simd(simd).threads(3)).unwrap(),
            boards
        );
    }
}

#[test]
fn auto_is_exact_up_to_size_20_and_wherever_a_selection_makes_that_quick() {
    for (n, expression, method) in [
        (20, "true", SampleMethod::Exact),
        (21, "true", SampleMethod::Walk),
        (64, "true", SampleMethod::Walk),
        (24, "central_symmetry", SampleMethod::Exact),
        (22, "q1 = 3 and q2 = 9 and q3 = 15", SampleMethod::Exact),
    ] {
        let sample = Sample::new(size(n)).select(&matching(expression)).unwrap();
        for threads in [1, 64] {
            let chosen = sample.chosen_method(&Settings::new().threads(threads));
            assert_eq!(chosen.unwrap(), method, "{n} {expression}");
        }
    }
}

#[test]
fn estimates_by_a_key_and_by_square_cover_the_committed_counts() {
    let (exact, settings) = (by_knight_pairs(20, "true"), Settings::new());
    let count = count(20, &Selection::new()).by(Field::KNIGHT_PAIRS);
    let groups = count.approximate(&settings).unwrap();
    let misses = groups.iter().filter(|(values, found)| {
        let real = exact[&values[0].to_string().parse().unwrap()];
        (found.total - real as f64).abs() > found.error
    });
    assert!(groups.len() >= 12 && misses.count() <= 2, "{groups:?}");

    let squares = Heatmap::new(size(22))
        .approximate(&settings)
        .unwrap()
        .concat();
    let rows = include_str!("../../data/heatmap_22.csv").lines().skip(1);
    let real = rows.map(|row| row.rsplit(',').next().unwrap().parse::<f64>().unwrap());
    let misses = squares.iter().zip_eq(real).filter(|(found, real)| {
        assert!(found.error < 0.1 * real, "{found:?}");
        (found.total - real).abs() > found.error
    });
    assert!(misses.count() <= squares.len() / 8);
}
