//! Places that are found by counting, against the plain search. Here even a few solutions are counted.

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::seek::solutions_before;
use super::settle::squares_before;
use super::{Count, Search};
use crate::board::{Size, Solution, Squares};
use crate::error::Error;
use crate::expr::Selection;
use crate::runtime::Settings;
use crate::simd::Simd;
use crate::tree::plain_solutions;

fn listed(search: &Search, settings: &Settings) -> Vec<Solution> {
    let mut all = Vec::new();
    let keep = |batch: &[Solution]| {
        all.extend_from_slice(batch);
        Ok::<_, Error>(())
    };
    search.for_each_batch(settings, keep).unwrap();
    all
}

fn matching(expression: &str) -> Selection {
    Selection::new().matching(expression).unwrap()
}

#[test]
fn an_offset_skips_as_many_matches_as_the_listing_has() {
    let mut random = Rng::with_seed(1);
    let expressions = [
        "true",
        "q2 > 4",
        "q1 < q5 or knight_pairs = 1",
        "central_symmetry",
        "id > 20",
    ];
    for (n, expression, fundamental) in iproduct!(7..=11, expressions, [false, true]) {
        let search = Search::new(Size::new(n).unwrap()).fundamental(fundamental);
        let search = search.select(&matching(expression)).unwrap();
        let all = listed(&search, &Settings::new());
        let ends = [all.len().saturating_sub(1), all.len(), all.len() + 9];
        let offsets = [(); 4].map(|()| random.usize(..=all.len()));
        for (offset, simd) in iproduct!(
            ends.into_iter().chain(offsets),
            Simd::available().collect_vec()
        ) {
            let limit = [3, 100_000][random.usize(..2)];
            let later = search.clone().offset(offset as u64).limit(limit as u64);
            assert_eq!(
                listed(&later, &Settings::new().simd(simd)),
                Vec::from_iter(all.iter().copied().skip(offset).take(limit)),
                "{n} {expression} {offset} {fundamental}"
            );
        }
    }
}

#[test]
fn ids_name_the_places_of_the_plain_search() {
    let (mut random, settings) = (Rng::with_seed(2), Settings::new());
    for size in (6..=11).map(|n| Size::new(n).unwrap()) {
        let all = plain_solutions(size).collect_vec();
        for _ in 0..8 {
            let [low, high, other] = [(); 3].map(|()| random.usize(1..=all.len() + 2));
            let (low, high) = (low.min(high), low.max(high));
            let cases: [(_, &dyn Fn(usize) -> bool); 4] = [
                (format!("id = {other}"), &|id| id == other),
                (format!("id > {other}"), &|id| id > other),
                (format!("id in {low}..{high}"), &|id| {
                    id >= low && id <= high
                }),
                (format!("id < {low} or id = {high}"), &|id| {
                    id < low || id == high
                }),
            ];
            for (expression, holds) in cases {
                let expected = (1..=all.len()).filter(|&id| holds(id));
                let expected = expected.map(|id| all[id - 1]).collect_vec();
                let selection = matching(&expression);
                let search = Search::new(size).select(&selection).unwrap();
                assert_eq!(listed(&search, &settings), expected, "{size} {expression}");
                let count = Count::new(size).select(&selection).unwrap();
                let counts = count.with_classes(&settings).unwrap();
                let classes = expected.iter().map(Solution::canonical).unique();
                assert_eq!(
                    (counts.total, counts.fundamental),
                    (expected.len() as u128, classes.count() as u128),
                    "{size} {expression}"
                );
            }
        }
    }
}

#[test]
fn the_solutions_and_squares_before_a_board_are_those_of_the_plain_search() {
    let settings = Settings::new();
    for n in 5..=10 {
        let mut squares = Squares::NONE;
        for (before, board) in (0..).zip(plain_solutions(Size::new(n).unwrap())) {
            if before < 40 || before % 17 == 0 {
                assert_eq!(solutions_before(&board, &settings).unwrap(), before);
                assert_eq!(squares_before(&board, &settings).unwrap(), squares);
            }
            squares.extend(board.places());
        }
    }
}
