//! The error bars against exact counts, where the matches are rare or come in clusters.

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::*;
use crate::board::Size;
use crate::expr::Selection;

fn count(n: usize, selection: &Selection) -> Count {
    Count::new(Size::new(n).unwrap()).select(selection).unwrap()
}

fn matching(n: usize, expression: &str) -> Count {
    count(n, &Selection::new().matching(expression).unwrap())
}

/// Each square is allowed with this chance.
fn masked(n: usize, chance: f64, random: &mut Rng) -> Count {
    let blocked = iproduct!(1..=n, 1..=n).filter(|_| random.f64() >= chance);
    let block = |all: Selection, (row, column)| all.block(format!("{row},{column}")).unwrap();
    count(n, &blocked.fold(Selection::new(), block))
}

/// Each `step`th case is estimated as a user's is. All are with populations so small that they miss far more.
/// Gives the number of those that have matches, all of which the sample missed.
fn assert_covered(counts: impl Iterator<Item = Count>, step: usize) -> usize {
    let (settings, mut usual, mut small) = (Settings::new(), Vec::new(), Vec::new());
    for (number, count) in counts.enumerate() {
        let (question, real) = (
            &count.asked.question,
            count.total(&settings).unwrap() as f64,
        );
        if number % step == 0 {
            usual.push((
                real,
                by_keys(question, &[], 1.0, &settings).unwrap()[&Vec::new()],
            ));
        }
        let survey = survey(question, (50, 0));
        small.push((real, survey.judge(survey.matches)));
    }
    for cases in [&usual, &small] {
        assert!(
            cases
                .iter()
                .all(|(real, found)| found.error > 0.0 || found.total == *real),
            "{cases:?}"
        );
        let outside = cases
            .iter()
            .filter(|(real, found)| (found.total - real).abs() > found.error);
        assert!(20 * outside.count() <= cases.len(), "{cases:?}");
    }
    small
        .iter()
        .filter(|(real, found)| *real > 0.0 && found.total == 0.0)
        .count()
}

fn survey(question: &Question, boards_and_seed: (usize, u64)) -> Survey<()> {
    let unsorted = |_: &[Solution], _: &mut dyn FnMut(usize, ())| Ok(());
    Survey::take(
        &Scope::new(question.goal()),
        boards_and_seed,
        0.0,
        &Settings::new(),
        &unsorted,
    )
    .unwrap()
}

#[test]
fn the_error_bar_holds_for_rare_filters() {
    let knights = (8..=15).map(|pairs| format!("knight_pairs >= {pairs}"));
    // A cluster lies on few branches. As an alternative, it is left to the filter.
    let clusters = iproduct!([1, 6, 7], [1, 2, 6], [8, 13]).map(|(row, column, pairs)| {
        let next = (row + 1, column + 3);
        format!("queen({row},{column}) and queen{next:?} or knight_pairs > {pairs}")
    });
    let expressions = knights.chain(clusters).collect_vec();
    let counts = iproduct!([14, 15], &expressions).map(|(n, expression)| matching(n, expression));
    assert!(assert_covered(counts, 4) >= 2);
}

#[test]
fn the_error_bar_holds_where_the_search_meets_few_solutions() {
    let mut random = Rng::with_seed(1);
    let shapes = [(20, 0.36), (24, 0.30), (28, 0.25), (32, 0.22)].repeat(25);
    let masks = shapes
        .into_iter()
        .map(|(n, chance)| masked(n, chance, &mut random));
    let rules = [
        (19, "toroidal"),
        (19, "toroidal and superqueens"),
        (18, "superqueens and no_three_in_line and corner_queen"),
        (24, "central_symmetry and knight_pairs >= 22"),
    ];
    let counts = masks.chain(rules.map(|(n, expression)| matching(n, expression)));
    assert!(assert_covered(counts, 1) >= 2);
}

#[test]
fn the_error_bar_holds_for_rare_masks() {
    let mut random = Rng::with_seed(2);
    let shapes = [(18, 0.36), (18, 0.5), (20, 0.33), (20, 0.42)].repeat(2);
    let masks = shapes
        .into_iter()
        .map(|(n, chance)| masked(n, chance, &mut random));
    assert_covered(masks, 1);
}

/// A000170 in the On-Line Encyclopedia of Integer Sequences, from size 20.
const PUBLISHED: [f64; 8] = [
    39_029_188_884.0,
    314_666_222_712.0,
    2_691_008_701_644.0,
    24_233_937_684_440.0,
    227_514_171_973_736.0,
    2_207_893_435_808_352.0,
    22_317_699_616_364_044.0,
    234_907_967_154_122_528.0,
];

/// Seed 0 is the one in use. With a third of the error the same check must fail, or the bars would say little.
#[test]
fn the_error_bar_covers_the_published_totals_about_as_often_as_it_claims() {
    let off = |((n, real), seed): ((usize, f64), u64)| {
        let survey = survey(
            &Question::everything(Size::new(n).unwrap()),
            (BOARDS[0], seed),
        );
        let found = survey.judge(survey.matches);
        assert!(found.error < CLOSE * real, "{n}: {found:?}");
        (found.total - real).abs() / found.error
    };
    let cases = iproduct!((20..).zip(PUBLISHED), 0..10)
        .map(off)
        .collect_vec();
    let outside = |share| cases.iter().filter(|&&own| own > share).count();
    // Four of 80 are due, and more than nine come once in 150 times.
    assert!(outside(1.0) <= 9 && outside(1.0 / 3.0) > 20, "{cases:?}");
}
