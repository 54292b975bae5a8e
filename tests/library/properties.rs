//! Fields of a program's own: definitions and closures.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;
use queens::{
    Count, ErrorKind, Field, Format, Listing, Property, Search, Selection, Settings, Solution,
    Solve, Value,
};

use super::{batched, count, matching, size, total};

const INVERSIONS: &str = "count(q[i] > q[j] for i in 1..n for j in i+1..n)";

fn inversions(board: &Solution) -> i64 {
    let pairs = board.columns().iter().array_combinations();
    pairs.filter(|[a, b]| a > b).count() as i64
}

#[test]
fn a_closure_and_its_expression_give_the_same_groups_and_rows() {
    let defined = Selection::new().define("inv", INVERSIONS).unwrap();
    let by_closure = Selection::new()
        .filter(|board| inversions(board) % 3 == 0)
        .queen("2,4")
        .unwrap();
    let by_text = defined.clone().matching("inv % 3 = 0 and q2 = 4").unwrap();
    let pairs = [
        (by_closure, Property::integer("inv", inversions).unwrap()),
        (by_text, defined.property("INV").unwrap()),
    ];
    let [one, other] = pairs.map(|(selection, key)| {
        let settings = Settings::new().threads(3);
        let groups = count(11, &selection)
            .by(key.clone())
            .by(Field::CORNER_QUEEN)
            .run(&settings)
            .unwrap();
        let (search, mut text) = (
            Search::new(size(11)).select(&selection).unwrap(),
            Vec::new(),
        );
        let listing = Listing::new(search, Format::Jsonl).properties([key, Field::SOLUTION.into()]);
        listing.unwrap().write(&settings, &mut text).unwrap();
        (groups, String::from_utf8(text).unwrap())
    });
    assert_eq!(one, other);
    let matches = queens::plain_solutions(size(11))
        .filter(|board| inversions(board) % 3 == 0 && board.columns()[1] == 4);
    assert_eq!(one.1.lines().count(), matches.count());
    assert!(one.1.starts_with("{\"inv\":"), "{}", one.1);
}

#[test]
fn a_closure_sees_each_solution_that_the_other_conditions_pass_and_no_other() {
    static SEEN: AtomicUsize = AtomicUsize::new(0);
    let selection = matching("q1 + q2 > q3 + q4 + q5").filter(|board| {
        let [a, b, c, d, e] = board.columns()[..5] else {
            unreachable!()
        };
        assert!(a + b > c + d + e);
        SEEN.fetch_add(1, Relaxed);
        true
    });
    assert_eq!(total(10, &selection), SEEN.load(Relaxed) as u128);
    assert!(SEEN.load(Relaxed) > 0);
}

#[test]
fn several_keys_may_have_boards_and_ranks_among_them() {
    let keys = Selection::new()
        .properties("q1 % 2, class_id, solution")
        .unwrap();
    let forms = queens::solutions(size(8))
        .map(|board| board.canonical())
        .sorted()
        .dedup()
        .collect_vec();
    for used in 2..=3 {
        let values = |board: Solution| {
            let class_id = forms.binary_search(&board.canonical()).unwrap() as i64 + 1;
            [
                Value::Integer(i64::from(board.columns()[0] % 2)),
                Value::Integer(class_id),
                board.into(),
            ][..used]
                .to_vec()
        };
        let expected = BTreeMap::from_iter(queens::solutions(size(8)).counts_by(values));
        let count = keys[..used]
            .iter()
            .cloned()
            .fold(Count::new(size(8)), Count::by);
        let groups = count.run(&Settings::new()).unwrap();
        assert!(groups.iter().all(|(_, counts)| counts.fundamental == 1));
        let totals = groups
            .into_iter()
            .map(|(values, counts)| (values, counts.total as usize));
        assert_eq!(totals.collect_vec(), Vec::from_iter(expected));
    }
}

#[test]
fn a_definition_cannot_take_a_name_or_use_itself() {
    let known = Selection::new().define("gap", "abs(q1 - q2)").unwrap();
    for (name, expression, phrase) in [
        ("Knight_Pairs", "1", "is a field already"),
        ("q70", "1", "is a field already"),
        ("rotate90", "1", "is a symmetry already"),
        ("for", "1", "cannot be a field's name"),
        ("my gap", "1", "cannot be a field's name"),
        ("GAP", "1", "defined twice"),
        ("total", "total + 1", "used in its own definition"),
        ("form", "canonical", "where a number is needed"),
        ("early", "id < 5", "plain number"),
        ("twice", "2 * gpa", "did you mean gap?"),
    ] {
        let message = known
            .clone()
            .define(name, expression)
            .unwrap_err()
            .message();
        assert!(message.contains(phrase), "{name}: {message}");
    }
    let in_a_query = known.with_columns().define("score", "score + 1");
    assert!(
        in_a_query
            .unwrap_err()
            .message()
            .contains("its own definition")
    );
}

#[test]
fn definitions_that_double_each_time_are_refused_before_they_unroll() {
    let doubling = (1..100).fold(
        Selection::new().define("d0", "q1").unwrap(),
        |all, level| {
            all.define(&format!("d{level}"), &format!("d{0} + d{0}", level - 1))
                .unwrap()
        },
    );
    assert_eq!(
        total(8, &doubling.clone().matching("d10 = 1024").unwrap()),
        4
    );
    let error = Count::new(size(8))
        .select(&doubling.matching("d99 > 1").unwrap())
        .unwrap_err();
    assert!(error.message().contains("2,000,000"), "{error}");
}

#[test]
fn an_error_ends_a_listing_at_its_board_and_no_sooner() {
    let search = Search::new(size(8))
        .select(&matching("1 // (q1 - 2) != 7"))
        .unwrap();
    assert_eq!(batched(&search.clone().limit(4), &Settings::new()).len(), 4);
    let error = search
        .clone()
        .limit(5)
        .for_each_batch(&Settings::new(), |_| Ok::<(), queens::Error>(()))
        .unwrap_err();
    assert!(
        error.message().contains("the board 2 4 6 8 3 1 7 5"),
        "{error}"
    );

    let mut solutions = search.iter();
    assert_eq!(solutions.by_ref().take(4).count(), 4);
    assert_eq!(
        solutions.try_next().unwrap_err().kind(),
        ErrorKind::Expression
    );
    assert_eq!(solutions.try_next().unwrap(), None);

    // Conditions that are given apart guard each other, in whichever order.
    assert_eq!(
        total(
            8,
            &matching("1 // (q1 - 2) != 7")
                .matching("q1 + q2 != q2 + 2")
                .unwrap()
        ),
        84
    );
}

#[test]
fn conditions_on_a_few_queens_are_answered_at_once_on_large_boards() {
    let solve = |n, text| {
        Solve::new(size(n))
            .select(&matching(text))
            .unwrap()
            .run(&Settings::new())
            .unwrap()
    };
    for impossible in [
        "q1 = q2",
        "q[1] + q[2] + q[3] = 6",
        "row[4] - row[5] = 1",
        "q1 < q2 < q3 < q1",
    ] {
        assert_eq!(solve(30, impossible), None, "{impossible}");
    }
    for (n, text) in [
        (
            64,
            "not any((j - i) * abs(q[j] - q[i]) = 3 for i in 1..n for j in i+1..n)",
        ),
        (64, "all(i + q[i] != j - q[j] for i in 1..n for j in 1..n)"),
        (64, "q1 + q2 + q64 = 9 and row[9] * row[10] = 120"),
        (
            32,
            "all((q[j] - q[i]) * (k - i) != (q[k] - q[i]) * (j - i) for i in 1..n for j in i+1..n for k in j+1..n)",
        ),
    ] {
        let (property, board): (Property, _) = (text.parse().unwrap(), solve(n, text).unwrap());
        assert_eq!(property.value(&board).unwrap(), Some(true.into()), "{text}");
    }
    for (text, start) in [("q1 > q2", &[3, 1][..]), ("q22 + q23 + q24 = 9", &[])] {
        let first = Search::new(size(24))
            .select(&matching(text))
            .unwrap()
            .iter()
            .next()
            .unwrap();
        assert!(first.columns().starts_with(start));
        assert_eq!(
            text.parse::<Property>().unwrap().value(&first).unwrap(),
            Some(true.into())
        );
    }
}

#[cfg(feature = "jobs")]
#[test]
fn nothing_records_a_closure_or_a_definition_that_it_lacks() {
    let (sizes, closure) = (size(8).into(), Selection::new().filter(|_| true));
    let defined = Selection::new()
        .define("gap", "q1 - q2")
        .unwrap()
        .property("gap")
        .unwrap();
    let job = |selection: &Selection, by| {
        queens::Job::count(sizes, selection, by, true, &Settings::new()).map(drop)
    };
    for (outcome, phrase) in [
        (job(&closure, None), "closure"),
        (
            job(
                &Selection::new(),
                Some(Property::integer("inv", inversions).unwrap()),
            ),
            "closure",
        ),
        (
            job(&Selection::new(), Some(defined.clone())),
            "needs a definition",
        ),
        (
            queens::Dataset::new(sizes).select(&closure).map(drop),
            "closure",
        ),
        (
            queens::Dataset::new(sizes).properties([defined]).map(drop),
            "needs a definition",
        ),
    ] {
        assert!(outcome.unwrap_err().message().contains(phrase));
    }
}
