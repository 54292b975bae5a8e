//! Each exact engine against the plain search, by χ² over all solutions and over all classes.

use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::pool::{Pool, Wanted};
use super::urn::Urn;
use super::*;
use crate::plan::part::{Engine, Part, is_mask};
use crate::simd::Simd;
use crate::tree::{Scope, plain_solutions};

/// Of a normal variable. A fair draw passes it about three times in a million.
const MOST_DEVIATIONS: f64 = 4.5;

type Test = fn(&[u8]) -> bool;

/// Each has a test of its own. Only the first and the last two are symmetric.
const SELECTIONS: [(&str, Test); 6] = [
    ("true", |_| true),
    ("q1 <= 3", |q| q[0] <= 3),
    ("q1 < q2 or q3 = 1", |q| q[0] < q[1] || q[2] == 1),
    ("q2 != 4 and q1 + q4 > 5", |q| q[1] != 4 && q[0] + q[3] > 5),
    ("not corner_queen", |q| {
        let ends = [1, q.len() as u8];
        !ends.contains(&q[0]) && !ends.contains(&q[q.len() - 1])
    }),
    ("central_symmetry", |q| {
        let mut opposite = q.iter().zip(q.iter().rev());
        opposite.all(|(a, b)| usize::from(a + b) == q.len() + 1)
    }),
];

#[derive(Clone, Copy, Debug)]
enum Way {
    Urn(Engine),
    Pool(Engine),
}

const WAYS: [Way; 4] = [
    Way::Urn(Engine::Join),
    Way::Urn(Engine::Tree),
    Way::Pool(Engine::Scan),
    Way::Pool(Engine::Tree),
];

fn sample(n: usize, expression: &str) -> Sample {
    let selection = Selection::new().matching(expression).unwrap();
    let sample = Sample::new(Size::new(n).unwrap());
    sample.select(&selection).unwrap().seed(n as u64)
}

/// Nothing if the engine cannot take the selection.
fn planned(sample: &Sample, way: Way, settings: &Settings) -> Option<SamplePlan> {
    let mut plan = SamplePlan::new(&sample.request, settings).unwrap();
    plan.exact(settings).unwrap();
    let exact = plan.exact.get_mut().unwrap();
    let ((part, seconds), other, engine) = match way {
        Way::Urn(engine) => (&mut exact.urn, &mut exact.pool, engine),
        Way::Pool(engine) => (&mut exact.pool, &mut exact.urn, engine),
    };
    (*seconds, other.1) = (1e-6, 1e9);
    *part = Part {
        is_shifted: false,
        ..Part::new(&Scope::new(part.goal.clone()), engine, None)
    };
    (engine == Engine::Tree || is_mask(&part.goal.constraints)).then_some(plan)
}

fn drawn(sample: &Sample, way: Way, settings: &Settings) -> Option<Vec<Solution>> {
    let mut drawer = Drawer::new(planned(sample, way, settings)?, settings);
    let mut boards = Vec::new();
    while let left @ 1.. = sample.len() - boards.len() as u64 {
        boards.extend(drawer.next_round(left).unwrap());
    }
    Some(boards)
}

/// All matches, or the smallest of each class.
fn matches(n: usize, test: Test, fundamental: bool) -> Vec<Solution> {
    let all = plain_solutions(Size::new(n).unwrap()).filter(|own| test(own.columns()));
    all.unique_by(|own| if fundamental { own.canonical() } else { *own })
        .collect()
}

/// How far χ² is above what equal chances would give, by the rule of Wilson and Hilferty.
fn deviations(boards: &[Solution], possible: &[Solution]) -> f64 {
    let mut counts = BTreeMap::from_iter(possible.iter().map(|&own| (own, 0.0)));
    for board in boards {
        *counts.get_mut(board).expect("it is a match") += 1.0;
    }
    let expected = boards.len() as f64 / counts.len() as f64;
    let squares = counts.values().map(|own: &f64| (own - expected).powi(2));
    let freedom = (counts.len() as f64 - 1.0).max(1.0);
    let variance = 2.0 / (9.0 * freedom);
    ((squares.sum::<f64>() / expected / freedom).cbrt() - 1.0 + variance) / variance.sqrt()
}

/// Size 5 has a class of 2, and sizes 6 to 10 have classes of 4.
#[test]
fn each_engine_gives_every_solution_and_every_class_the_same_chance() {
    let (settings, mut tested) = (Settings::new(), 0);
    for (n, (expression, test), fundamental) in iproduct!(5..=10, SELECTIONS, [false, true]) {
        let possible = matches(n, test, fundamental);
        let each = if fundamental { 200 } else { 30 };
        let sample = sample(n, expression)
            .fundamental(fundamental)
            .count((each * possible.len() as u64).max(2000));
        for way in WAYS.into_iter().filter(|_| !possible.is_empty()) {
            if let Some(boards) = drawn(&sample, way, &settings) {
                let found = deviations(&boards, &possible);
                assert!(found < MOST_DEVIATIONS, "{n} {expression} {way:?}: {found}");
                tested += 1;
            }
        }
    }
    assert_eq!(tested, 240);
}

#[test]
fn the_test_fails_when_a_weight_is_broken() {
    let (settings, mut random) = (Settings::new(), Rng::with_seed(1));
    for (n, engine) in iproduct!([5, 7, 9, 10], [Engine::Join, Engine::Tree]) {
        let [solutions, classes] = [false, true].map(|own| matches(n, |_| true, own));
        let open = sample(n, "true").count(200 * classes.len() as u64 + 2000);
        let plan = planned(&open, Way::Urn(engine), &settings).unwrap();
        let urn = Urn::fill(&plan.exact(&settings).unwrap().urn.0, 1e-6, &settings).unwrap();

        // The first half of the count weighs so many times what it should.
        let mut weighing = |times: u128| {
            let (all, half) = (urn.weight(), urn.weight() / 2);
            let place = |_| match random.u128(..all + (times - 1) * half) {
                place if place < all => place,
                place => (place - all) % half,
            };
            let places = (0..open.len()).map(place).sorted().collect_vec();
            let boards = urn.at(&places, 0.0, &settings).unwrap();
            let turned = |own: &Solution| own.apply(crate::Symmetry::ALL[random.usize(..8)]);
            deviations(&boards.iter().map(turned).collect_vec(), &solutions)
        };
        assert!(weighing(1) < MOST_DEVIATIONS, "{n} {engine:?}");
        assert!(weighing(2) > MOST_DEVIATIONS, "{n} {engine:?}");

        // Here a class weighs as much as it has members.
        let boards = drawn(&open, Way::Urn(engine), &settings).unwrap();
        let unweighed = boards.iter().map(Solution::canonical).collect_vec();
        assert!(deviations(&unweighed, &classes) > MOST_DEVIATIONS, "{n}");
    }
}

#[test]
fn a_seed_gives_the_same_boards_with_any_threads_and_instructions() {
    for (way, (expression, _)) in iproduct!(WAYS, &SELECTIONS[..3]) {
        let sample = sample(12, expression).count(300);
        let settings = iproduct!(Simd::available(), [1, 3])
            .map(|(simd, threads)| Settings::new().simd(simd).threads(threads));
        let mut all = settings.map(|own| drawn(&sample, way, &own).unwrap());
        let first = all.all_equal_value().expect("they are the same");
        let other = drawn(&sample.seed(0), way, &Settings::new());
        assert_ne!(Some(first), other, "{way:?} {expression}");
    }
}

/// The first of many distinct boards is as fair as the last.
#[test]
fn distinct_boards_come_in_random_order() {
    let (settings, possible) = (Settings::new().threads(1), matches(7, |_| true, false));
    for way in WAYS {
        let orders = (0..400).map(|seed| {
            let sample = sample(7, "true").distinct(true).count(30).seed(seed);
            drawn(&sample, way, &settings).unwrap()
        });
        let orders = orders.collect_vec();
        assert!(orders.iter().all(|own| own.iter().all_unique()));
        for place in [0, 29] {
            let boards = orders.iter().map(|own| own[place]).collect_vec();
            assert!(deviations(&boards, &possible) < MOST_DEVIATIONS, "{way:?}");
        }
    }
}

#[test]
fn a_wrong_guess_at_the_matches_leaves_the_pool_the_same() {
    let settings = Settings::new();
    let plan = planned(&sample(12, "true"), Way::Pool(Engine::Tree), &settings).unwrap();
    let pools = [0.0, 14_000.0, 1e9].map(|fewest| {
        let wanted = Wanted {
            scope: &plan.scope,
            fundamental: false,
            seed: 1,
            most: 500,
            fewest,
        };
        Pool::fill(wanted, &plan.exact(&settings).unwrap().pool, &settings)
            .unwrap()
            .boards
    });
    assert!(pools[0].len() == 500 && pools.iter().all_equal());
}
