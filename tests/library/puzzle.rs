//! Puzzles against a grouping of the plain search, and their splits against every symmetry.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;

use itertools::{Itertools, iproduct, izip};
use queens::{Input, Puzzle, Puzzles, Settings, Simd, Solution, Split, plain_solutions};

use super::{matching, size};

fn made(puzzles: Puzzles) -> Vec<Puzzle> {
    puzzles.run(&Settings::new()).unwrap()
}

fn puzzles(n: usize, givens: RangeInclusive<usize>) -> Puzzles {
    Puzzles::new(size(n), givens).unwrap()
}

/// Every puzzle, with its completions in order.
fn plain(n: usize, givens: RangeInclusive<usize>) -> BTreeMap<Vec<u8>, Vec<Solution>> {
    let mut all = BTreeMap::<_, Vec<_>>::new();
    let row_sets = givens
        .flat_map(|own| (0..n).combinations(own))
        .collect_vec();
    for (solution, rows) in iproduct!(plain_solutions(size(n)), &row_sets) {
        let mut columns = vec![0; n];
        rows.iter()
            .for_each(|&row| columns[row] = solution.columns()[row]);
        all.entry(columns).or_default().push(solution);
    }
    all
}

#[track_caller]
fn assert_true(puzzles: &[Puzzle], plain: &BTreeMap<Vec<u8>, Vec<Solution>>, are_listed: bool) {
    assert!(puzzles.iter().map(Puzzle::columns).all_unique());
    for puzzle in puzzles {
        let completions = &plain[puzzle.columns()];
        assert_eq!(puzzle.completions, completions.len() as u64);
        assert!(completions.contains(&puzzle.solution.unwrap()));
        assert_eq!(
            puzzle.solutions,
            if are_listed { &completions[..] } else { &[] }
        );
    }
}

#[test]
fn all_puzzles_are_those_of_the_plain_search() {
    for (n, unique, lists) in iproduct!(4..=9, [false, true], [false, true]) {
        let plain = plain(n, 0..=4);
        let all = made(puzzles(n, 0..=4).unique(unique).all_solutions(lists));
        assert_true(&all, &plain, lists);
        let wanted = plain.values().filter(|own| !unique || own.len() == 1);
        assert_eq!(all.len(), wanted.count());
    }
}

#[test]
fn a_selection_chooses_the_puzzles_and_leaves_their_completions_whole() {
    let (plain, fits) = (plain(9, 2..=3), |own: &Solution| {
        own.columns()[..2].is_sorted()
    });
    for unique in [false, true] {
        let selected = puzzles(9, 2..=3)
            .select(&matching("q1 < q2"))
            .unique(unique);
        let wanted = plain
            .values()
            .filter(|own| own.iter().any(fits) && (!unique || own.len() == 1));
        for (puzzles, len) in [
            (selected.clone(), wanted.count()),
            (selected.count(200), 200),
        ] {
            let all = made(puzzles.all_solutions(true));
            assert_true(&all, &plain, true);
            assert!(all.len() == len && all.iter().all(|own| fits(&own.solution.unwrap())));
        }
    }
}

#[test]
fn random_puzzles_are_true_and_the_same_with_any_threads_and_instructions() {
    let plain = plain(10, 2..=4);
    for (count, unique) in iproduct!([5, 3000], [false, true]) {
        let puzzles = puzzles(10, 2..=4)
            .count(count)
            .unique(unique)
            .all_solutions(true);
        let all = made(puzzles.clone());
        assert_true(&all, &plain, true);
        assert!(all.len() as u64 == count && all.iter().all(|own| !unique || own.completions == 1));
        for (simd, threads) in iproduct!(Simd::available(), [1, 3]) {
            assert_eq!(
                puzzles
                    .run(&Settings::new().simd(simd).threads(threads))
                    .unwrap(),
                all
            );
        }
        assert_ne!(made(puzzles.seed(1)), all);
    }
}

#[test]
fn completions_on_larger_boards_are_those_of_a_count() {
    for (n, givens, unique) in [
        (16, 7, true),
        (16, 4, false),
        (18, 1, false),
        (40, 26, false),
        (64, 52, true),
    ] {
        for puzzle in made(puzzles(n, givens..=givens).unique(unique).count(4)) {
            let total = super::total(n, &(&puzzle.position()).into());
            assert_eq!(u128::from(puzzle.completions), total, "{puzzle:?}");
            assert!(puzzle.givens() == givens && (!unique || total == 1));
        }
    }
}

#[test]
fn a_files_boards_are_completed_in_its_order() {
    let text = "puzzle\n0 0 0 0 0 0\n2 0 0 0 0 0\n1 0 0 0 0 0\n2 3 0 0 0 0\n0 4 0 0\n";
    let own = Puzzles::from_input(Input::from_bytes("mine.csv", text));
    let figures = |puzzles| {
        let each = made(puzzles).into_iter();
        Vec::from_iter(
            each.map(|own| (own.completions, own.solutions.len(), own.solution.is_some())),
        )
    };
    let (none, one) = ((0, 0, false), (1, 1, true));
    let listed = own.all_solutions(true);
    assert_eq!(
        figures(listed.clone()),
        [(4, 4, true), one, none, none, one]
    );
    assert_eq!(figures(listed.unique(true)), [one, one]);
}

/// By quarter turns and a mirror of its own, apart from the library's symmetries.
fn images(columns: &[u8]) -> Vec<Vec<u8>> {
    let turned = |columns: &Vec<u8>| {
        let mut turned = vec![0; columns.len()];
        for (row, &column) in izip!(0.., columns).filter(|&(_, &column)| column > 0) {
            turned[usize::from(column) - 1] = columns.len() as u8 - row;
        }
        Some(turned)
    };
    let turns = std::iter::successors(Some(columns.to_vec()), turned).take(4);
    Vec::from_iter(turns.flat_map(|own| [own.iter().rev().copied().collect(), own]))
}

#[test]
fn no_test_puzzle_or_only_answer_is_a_turned_or_mirrored_training_one() {
    let split: Split = "train=0.8,test=0.2".parse().unwrap();
    for puzzles in [
        puzzles(12, 3..=3).count(40_000),
        puzzles(9, 1..=4),
        puzzles(10, 4..=5).unique(true).count(20_000),
        puzzles(17, 9..=12)
            .select(&matching("central_symmetry"))
            .count(5000),
    ] {
        let all = made(puzzles.split(split.clone().seed(5)));
        let leaks = |is_tested: &dyn Fn(usize) -> bool| {
            let (test, train): (Vec<_>, Vec<_>) =
                all.iter().enumerate().partition(|&(at, _)| is_tested(at));
            assert!((0.1..0.3).contains(&(test.len() as f64 / all.len() as f64)));
            let boards = |(_, own): &(usize, &Puzzle)| {
                let only = own.solution.filter(|_| own.completions == 1);
                let only = only.map(|only| only.columns().to_vec());
                [own.columns().to_vec()]
                    .into_iter()
                    .chain(only)
                    .collect_vec()
            };
            let trained: BTreeSet<_> = train.iter().flat_map(boards).collect();
            let tested = test.iter().flat_map(boards);
            tested
                .filter(|own| images(own).iter().any(|image| trained.contains(image)))
                .count()
        };
        assert_eq!(leaks(&|at| all[at].split.as_deref() == Some("test")), 0);
        assert!(leaks(&|at| at % 5 == 0) > 100);
    }
}
