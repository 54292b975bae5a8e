//! The pruned searches against the plain search and the plain evaluator, on random expressions.

use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::{Itertools, izip};

use super::tests::Whims;
use super::{Count, Counts, Heatmap, Search, Solve};
use crate::board::{Size, Solution};
use crate::error::{Error, ErrorKind};
use crate::expr::tests::{Author, plain_values};
use crate::expr::{Predicate, Selection};
use crate::field::Value;
use crate::runtime::Settings;
use crate::simd::Simd;
use crate::tree::{Scope, plain_solutions};

/// Nothing if a key has no value for some match.
fn by_plain_search(
    matches: &[Solution],
    keys: &[String],
    classes: bool,
) -> Option<BTreeMap<Vec<Value>, Counts>> {
    let values = keys
        .iter()
        .map(|key| plain_values(key, matches))
        .collect_vec();
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for (place, board) in matches.iter().enumerate() {
        let own = values
            .iter()
            .map(|values| values[place].map(Value::Integer));
        groups
            .entry(own.collect::<Option<Vec<_>>>()?)
            .or_default()
            .push(board.canonical());
    }
    let counts = |forms: Vec<Solution>| {
        let mut counts = Counts::of_total(forms.len() as u128);
        let forms = forms.iter().unique().filter(|_| classes);
        forms.for_each(|form| counts.add_classes(form.orbit_size() as u128, 1));
        counts
    };
    Some(
        groups
            .into_iter()
            .map(|(values, forms)| (values, counts(forms)))
            .collect(),
    )
}

/// An error in an expression is nothing.
#[track_caller]
fn answer<T>(outcome: Result<T, Error>) -> Option<T> {
    outcome
        .inspect_err(|error| assert_eq!(error.kind(), ErrorKind::Expression, "{error}"))
        .ok()
}

fn listed(search: &Search, settings: &Settings) -> Result<Vec<Solution>, Error> {
    let mut all = Vec::new();
    search.for_each_batch(settings, |batch| {
        all.extend_from_slice(batch);
        Ok::<(), Error>(())
    })?;
    Ok(all)
}

#[test]
fn every_search_finds_what_the_plain_evaluator_passes() {
    let all = (0..=11)
        .map(|n| Size::new(n).map_or(Vec::new(), |size| plain_solutions(size).collect()))
        .collect_vec();
    let (random, sets) = (&mut Rng::with_seed(17), Simd::available().collect_vec());
    let (mut tabulated, mut early, mut by_images, mut failing) = (0, 0, 0, 0);
    for case in 0..2000 {
        let n = random
            .choice([1, 4, 5, 6, 7, 8, 8, 8, 9, 9, 9, 10, 10, 11])
            .unwrap();
        let (size, classes, keys) = (Size::new(n).unwrap(), random.bool(), random.usize(..3));
        let mut author = Author {
            random,
            n,
            is_reckless: case % 5 < 2,
            variables: 0,
        };
        let text = (0..1 + case % 2)
            .map(|_| author.condition(case / 2 % 3))
            .join(" and ");
        let keys = (0..keys)
            .map(|_| format!("0 + {}", author.number(case % 3)))
            .collect_vec();
        let settings = &Settings::new()
            .simd(sets[case as usize % sets.len()])
            .threads(random.usize(1..=2));
        let told = format!("{text} by {keys:?} at size {n}");

        let selection = Selection::new().matching(&text).unwrap();
        let verdicts = plain_values(&text, &all[n])
            .into_iter()
            .collect::<Option<Vec<_>>>();
        let matches = verdicts.map(|own| {
            izip!(&all[n], own)
                .filter(|&(_, holds)| holds == 1)
                .map(|(board, _)| *board)
                .collect_vec()
        });
        let Some(search) = answer(Search::new(size).select(&selection)) else {
            // Before the run, it cannot be known whether an earlier condition lets any solution through.
            assert!(matches.is_none_or(|matches| matches.is_empty()), "{told}");
            continue;
        };
        assert_eq!(answer(listed(&search, settings)), matches, "{told}");
        let count = Count::new(size)
            .select(&selection)
            .unwrap()
            .classes(classes);
        let count = keys.iter().fold(count, |count, key| {
            count.by(selection.property(key).unwrap())
        });
        let plan = answer(count.plan_by(&Whims(case.into())));
        let groups = plan.as_ref().and_then(|plan| answer(plan.run(settings)));
        let groups = groups.map(|groups| {
            BTreeMap::from_iter(groups.into_iter().filter(|(_, counts)| counts.total > 0))
        });
        let Some(matches) = matches else {
            assert_eq!(groups, None, "{told}");
            failing += 1;
            continue;
        };
        if plan.is_some() || !matches.is_empty() {
            assert_eq!(groups, by_plain_search(&matches, &keys, classes), "{told}");
        }

        let firsts = matches
            .iter()
            .copied()
            .unique_by(Solution::canonical)
            .collect_vec();
        assert_eq!(
            listed(&search.fundamental(true), settings).unwrap(),
            firsts,
            "{told}"
        );
        let found = Solve::new(size)
            .select(&selection)
            .unwrap()
            .run(settings)
            .unwrap();
        assert!(
            found.map_or(matches.is_empty(), |board| matches.contains(&board)),
            "{told}"
        );
        let heatmap = Heatmap::new(size)
            .select(&selection)
            .unwrap()
            .run(settings)
            .unwrap();
        let corner = matches
            .iter()
            .filter(|board| board.columns()[0] == n as u8)
            .count();
        assert_eq!(heatmap[0][n - 1], corner as u128, "{told}");

        let question = selection.at(size).unwrap();
        let stored = Predicate::from_text(
            &question.whole().to_text(size),
            &selection.definitions,
            size,
        )
        .unwrap();
        let scope = Scope::new(
            crate::expr::Question::everything(size)
                .requiring(stored)
                .unpruned_goal(),
        );
        assert_eq!(
            scope
                .matches(&all[n], &mut Vec::new(), settings.backend().unwrap())
                .unwrap(),
            matches,
            "{told}"
        );

        let scope = Scope::new(question.goal());
        tabulated += usize::from(scope.goal.constraints.attacks.table.is_some());
        early += usize::from(scope.rules.tests.is_some());
        by_images += usize::from(
            plan.iter()
                .flat_map(|plan| &plan.parts)
                .any(|part| part.images.len() > 1),
        );
    }
    assert!(
        tabulated > 60 && early > 20 && by_images > 200 && failing > 5,
        "{tabulated} {early} {by_images} {failing}"
    );
}

/// At these sizes the top of the tree is deep enough for the tests to prune it.
#[test]
fn early_tests_lose_no_solution() {
    let (size, settings) = (Size::new(13).unwrap(), &Settings::new());
    let all = Search::new(size).iter().collect_vec();
    for text in [
        "q1 + q2 + q3 = 14",
        "q11 * q12 - q13 = 20 and q1 < q2 < q3",
        "row[1] + row[2] + q5 = 9",
        "queens_in(1,1,3,3) = 2",
        "min(q1 % 2, 256 * (q1 + q2 + q3), 256 * q1 * q2 * q3, 256 * abs(q4 - q5), 256 * (q4 + q5)) > 0",
        "central_symmetry and q1 + q2 > q3 + q4 + 5",
        "superqueens and q1 + q2 + q7 < 20",
        "all(q[i] + q[i+2] != 2 * q[i+1] for i in 1..n-2)",
    ] {
        let selection = Selection::new().matching(text).unwrap();
        assert!(
            Scope::new(selection.at(size).unwrap().goal())
                .rules
                .tests
                .is_some(),
            "{text}"
        );
        let matches = izip!(&all, plain_values(text, &all)).filter(|&(_, holds)| holds == Some(1));
        let matches = matches.map(|(board, _)| *board).collect_vec();
        let search = Search::new(size).select(&selection).unwrap();
        assert!(
            !matches.is_empty() && listed(&search, settings).unwrap() == matches,
            "{text}"
        );
        let groups = Count::new(size)
            .select(&selection)
            .unwrap()
            .run(settings)
            .unwrap();
        assert_eq!(
            Some(BTreeMap::from_iter(groups)),
            by_plain_search(&matches, &[], true),
            "{text}"
        );
    }
}

#[test]
fn a_built_in_condition_that_is_written_out_has_the_same_parts() {
    let parts = |n, text| {
        let count =
            Count::new(Size::new(n).unwrap()).select(&Selection::new().matching(text).unwrap());
        count.unwrap().plan(&Settings::new()).unwrap().parts
    };
    for (n, name, written) in [
        (
            19,
            "superqueens",
            "not any((j - i) * abs(q[j] - q[i]) = 2 for i in 1..n for j in i+1..n)",
        ),
        (
            19,
            "superqueens",
            "count(abs((j - i) * (row[j] - row[i])) = 2 for i in 1..n for j in 1..n) < 1",
        ),
        (
            19,
            "not superqueens",
            "any((j - i) * abs(q[j] - q[i]) = 2 for i in 1..n for j in i+1..n)",
        ),
        (
            20,
            "long_diagonal_queens = 0",
            "all(q[i] != i and q[i] != n + 1 - i for i in 1..n)",
        ),
        (
            20,
            "long_diagonal_queens = 0",
            "sum(queen(i, i) + queen(i, n + 1 - i) for i in 1..n) = 0",
        ),
        (
            20,
            "corner_queen",
            "any(queen(i, j) for i in 1..n if i = 1 or i = n for j in 1..n if j = 1 or j = n)",
        ),
        (
            23,
            "toroidal",
            "distinct((q[i] + i) % n for i in 1..n) = n and distinct((q[i] - i) % n for i in 1..n) = n",
        ),
    ] {
        assert_eq!(parts(n, written), parts(n, name), "{written}");
    }
}
