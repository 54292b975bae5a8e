//! What `--where` reads, and what it says about mistakes.

use proptest::prelude::*;
use queens::{Count, Error, Selection, Settings};

use super::{matching, seeded, size, total};

fn at_size_8(expression: &str) -> Result<u128, Error> {
    let selection = Selection::new().matching(expression)?;
    Count::new(size(8))
        .select(&selection)?
        .total(&Settings::new())
}

#[test]
fn other_spellings_mean_the_same() {
    for (usual, other) in [
        (
            "center(4) = 0 and not corner_queen",
            "CENTRE( 4 )==0&&!Corner_Queen",
        ),
        ("empty_center_4x4", "empty_centre_4x4 = TRUE"),
        ("1 < q1 and q1 < q2", "1 < q[1] < q[2]"),
        ("q1 = 3", "row[3] = 1"),
        ("queen(2,5)", "queen(1 + 1, n - 3)"),
        ("corner_queen", "corner_queen + superqueens = 1"),
        ("q1 = 2", "-q1 ** 2 = -4"),
        ("q1 in 1..2", "-q1 // 2 = -1"),
        ("q1 = 2 or q1 = 5 or q1 = 8", "-q1 % 3 = 1"),
        ("q1 = 3", "q1 > 1 and 8 // (q1 - 1) = 4"),
        ("q1 = 3", "n > 8 and q[9] = 1 or q1 = 3"),
        (
            "q1 = 3",
            "q1 = 3 and q2 < 18446744073709551615 and all(false for i in 5..4)",
        ),
        ("not q1 in 2..5", "q1 not in 2..=5"),
        ("queen(d5)", "queen( (4, 4) )"),
        ("queens_in(b2,d4) ≥ 2", "queens_in(5,4, 7,2) >= 2"),
        ("from_canonical = rotate90", "from_canonical == 'Rotate90'"),
        (
            "q1 = 1 or q1 = 2 and q2 = 4",
            "q1 = 1 or (q1 = 2 and q2 = 4)",
        ),
        ("not q1 = 1 and q2 = 4", "(not (q1 = 1))\n\tand q2 = 4"),
    ] {
        let found = at_size_8(usual).unwrap();
        assert!((1..92).contains(&found), "{usual}");
        assert_eq!(at_size_8(other).unwrap(), found, "{other}");
    }
}

#[test]
fn a_mistake_is_marked_and_named() {
    for (expression, marked, phrase) in [
        (
            "q1 = 1 and centrl_symmetry",
            "centrl_symmetry",
            "did you mean central_symmetry?",
        ),
        ("superqueen", "superqueen", "did you mean superqueens?"),
        ("orbit = 4", "orbit", "did you mean orbit_size?"),
        ("qeen(d5)", "qeen", "did you mean queen?"),
        ("symmetric", "symmetric", "did you mean central_symmetry?"),
        ("empty_center_6x6", "empty_center_6x6", "center(6) = 0"),
        ("colour = 3", "colour", "the table of fields lists them all"),
        ("d5", "d5", "queen(d5)"),
        (
            "orbit_size and 3",
            "orbit_size",
            "is a number, where true or false is needed",
        ),
        ("toroidal or 3", "3", "is a number"),
        ("not solution", "solution", "is a board"),
        (
            "from_canonical = 1",
            "from_canonical = 1",
            "is a symmetry, but '1' is a number",
        ),
        (
            "from_canonical < rotate90",
            "from_canonical < rotate90",
            "no order",
        ),
        ("solution in 1..2", "solution", "where a number is needed"),
        ("id + 1 = 3", "id", "plain number"),
        ("any(id < 5 for i in 1..n)", "id < 5", "plain number"),
        (
            "id < 5 or 8 // (q1 - 1) = 2",
            "id < 5 or 8 // (q1 - 1) = 2",
            "only by and",
        ),
        ("id < q1", "id < q1", "plain number"),
        ("q = 3", "q", "q1"),
        ("q9 = 3", "q9", "q1 to q8"),
        ("q0 = 3", "q0", "q1 to qN"),
        ("q1 = 0", "q1", "count columns from 1"),
        ("toroidal or not 0 < q2", "q2", "count columns from 1"),
        ("(q3 != 0) = toroidal", "q3", "count columns from 1"),
        ("q1 = 1 and q4 not in 0..3", "q4", "count columns from 1"),
        ("solution = '1 3 0 2'", "'1 3 0 2'", "from 1, not from 0"),
        ("queen(i1)", "i1", "off the 8×8 board"),
        ("false and queens_in(a1, 9,9) = 1", "9,9", "from 1 to 8"),
        ("queen(0,3)", "0,3", "from 1 to 8"),
        ("queen(d)", "d", "not a square"),
        ("queen d5", "d5", "queen(d5)"),
        ("center(0) = 0", "0", "1 or more"),
        ("q1 in 5..2", "5..2", "2..5"),
        ("q1 in 2-5", "2-5", "2..5"),
        ("q1 in [2, 5]", "[", "2..5"),
        ("q1 < q2 in 2..5", "in", "chained"),
        (
            "q1 + q2",
            "q1 + q2",
            "is a number, where true or false is needed",
        ),
        ("q1 / 2 = 1", "/", "//"),
        ("q1 ^ 2 = 1", "^", "**"),
        ("q1 > 0.5", "0.5", "numbers are whole"),
        ("all(q[i] > 1 for i in range(n))", "range", "1..n"),
        (
            "all(q[i] > 1 for i in 1..q1)",
            "q1",
            "cannot depend on the board",
        ),
        ("all(q[j] > 1 for i in 1..n)", "j", "needs a range"),
        ("all(q[n] > 1 for n in 1..3)", "n", "another name"),
        ("count(q[i] for i in 1..n) = 2", "q[i]", "compare it"),
        ("(q[i] > 1 for i in 1..n)", "i", "needs a range"),
        ("sum(q1, q2) = 3", "sum(q1, q2)", "for i in"),
        ("q(1) = 3", "q", "q[1]"),
        ("cycles = 3", "=", "cycles()"),
        ("cycels() = 3", "cycels", "did you mean cycles?"),
        ("(q1 if q2 > 3) = 3", ")", "else"),
        ("q[1 = 3", "", "]"),
        (
            "all(q[i+1] > 1 for i in 1..n)",
            "i+1",
            "index 9 is off the 8×8 board, for every board",
        ),
        ("row[0] = 1", "0", "index 0 is off"),
        ("all(q[i] != 0 for i in 1..n)", "q[i]", "columns from 1"),
        ("0 = row[1]", "row[1]", "rows from 1"),
        ("queen(q1, n + 1)", "n + 1", "index 9 is off"),
        (
            "q1 % (n - 8) = 1",
            "q1 % (n - 8)",
            "division by zero, for every board",
        ),
        (
            "(q1 + 1) ** 64 > 1",
            "(q1 + 1) ** 64",
            "overflows 64 bits, for every board",
        ),
        (
            "q1 + 9223372036854775808 > 1",
            "9223372036854775808",
            "overflows",
        ),
        ("2 ** -q1 = 1", "2 ** -q1", "no whole number"),
        (
            "min(q[i] for i in 5..4) = 1",
            "min(q[i] for i in 5..4)",
            "no value",
        ),
        (
            "q2 = 5 and q3 = 8 and q4 = 6 and 1 // (q1 - 1) = 1",
            "1 // (q1 - 1)",
            "division by zero, for the board 1 5 8 6 3 7 2 4",
        ),
        (
            "q[q1 + 1] = 1",
            "q1 + 1",
            "index 9 is off the 8×8 board, for the board 8 ",
        ),
        (
            "sum(i for i in 1..10**18) > 1",
            "sum(i for i in 1..10**18)",
            "2,000,000 terms",
        ),
        ("toroidal & q1 = 1", "&", "&&"),
        (
            "q1 = 99999999999999999999",
            "99999999999999999999",
            "too large",
        ),
        ("solution = '2 4 1 3'", "'2 4 1 3'", "size 8"),
        ("solution = '1 2 3 4'", "'1 2 3 4'", "share a diagonal"),
        ("solution = '2 4", "'", "never closed"),
        ("(toroidal", "(", "never closed"),
        ("toroidal)", ")", "never opened"),
        ("toroidal superqueens", "superqueens", "out of place"),
        ("toroidal and ", "", "ends too soon"),
        ("  ", "", "empty"),
    ] {
        let error = at_size_8(expression).expect_err(expression);
        let (Some(text), Some(span), message) = (error.text(), error.span(), error.message())
        else {
            panic!("{expression} is not marked");
        };
        assert_eq!(error.kind(), queens::ErrorKind::Expression);
        assert_eq!((&text[span], text), (marked, expression));
        assert!(message.contains(phrase), "{expression}: {message}");
    }
}

#[test]
fn the_caret_stands_under_the_place_even_in_a_long_text_of_many_lines() {
    let text = format!(
        "{0}q1 ≤ 3 and\tnope or\u{1b}{0}",
        "q1 = 1 and\n".repeat(500)
    );
    let shown = at_size_8(&text.replace('\u{1b}', " "))
        .unwrap_err()
        .to_string();
    let [_, line, carets] = shown.lines().collect::<Vec<_>>()[..] else {
        panic!("{shown}");
    };
    let marked = line
        .chars()
        .zip(carets.chars())
        .filter(|&(_, mark)| mark == '^');
    assert_eq!(String::from_iter(marked.map(|(letter, _)| letter)), "nope");
    assert!(line.chars().count() < 100, "{shown}");
    assert!(!at_size_8(&text).unwrap_err().to_string().contains('\u{1b}'));
}

#[test]
fn length_and_depth_are_limited_and_nothing_within_them_overflows_a_small_stack() {
    let nested = |open: &str, close: &str, depth| {
        format!("{}q1 = 1{}", open.repeat(depth), close.repeat(depth))
    };
    let check = move || {
        for (open, close) in [
            ("(", ")"),
            ("not ", ""),
            ("(q2 < q3 and q4 < q5 or ", ")"),
            ("(corner_queen != ", ")"),
            ("(1 < 2 - ", ")"),
            ("q[1 + (", ")] > 1"),
        ] {
            let deepest = nested(open, close, 200 / close.matches([')', ']']).count().max(1))
                .replace("!= q1 = 1", "!= toroidal");
            assert!(at_size_8(&deepest).unwrap() <= 92);
            for depth in [201, 2000] {
                let error = at_size_8(&nested(open, close, depth))
                    .unwrap_err()
                    .to_string();
                assert!(error.contains("200 deep"), "{error}");
            }
        }
        let longest = format!("{}q1 = 1{}", "q2<q2 or ".repeat(7000), " ".repeat(2530));
        assert_eq!(at_size_8(&longest).unwrap(), 4);
        assert!(
            at_size_8(&format!("{longest} "))
                .unwrap_err()
                .to_string()
                .contains("64 KiB")
        );
    };
    // A spawned thread's usual stack is 2 MiB.
    std::thread::Builder::new()
        .stack_size(1 << 20)
        .spawn(check)
        .unwrap()
        .join()
        .unwrap();
}

#[test]
fn what_cannot_be_is_answered_without_a_search() {
    for expression in [
        "quarter_turn_symmetry",
        "toroidal",
        "toroidal or quarter_turn_symmetry",
        "central_symmetry and orbit_size = 8",
        "center_queens = 2",
        "long_diagonal_queens > 2",
        "center(32) = 0",
        "center(60) < 50",
        "queens_in(1,1, 20,43) = 0",
        "q1 > 5 and q1 < 3",
        "central_symmetry and corner_queen",
        "empty_center_4x4 and center_queens = 1",
    ] {
        assert_eq!(total(62, &matching(expression)), 0, "{expression}");
    }
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn any_text_is_read_or_has_a_place_marked(
        text in r"(q1|id|and|or|not|in|queen|center|queens_in|toroidal|solution|d5|sum|min|for i|if|else|q\[|i|[0-9]|\.\.|[()=<!,'é≤ %*+\]-]| ){0,12}"
    ) {
        match at_size_8(&text) {
            Ok(found) => prop_assert!(found <= 92),
            Err(error) => prop_assert!(error.to_string().lines().nth(2).is_some_and(|line| line.ends_with('^')), "{}", error),
        }
    }
}

#[test]
fn low_ranks_need_no_search_of_the_whole_board() {
    for (expression, expected) in [
        ("id = 7", 1),
        ("id <= 3", 3),
        ("id in 5..20", 16),
        ("class_id < 3", 16),
    ] {
        assert_eq!(total(24, &matching(expression)), expected, "{expression}");
    }
}

#[test]
fn a_name_that_is_written_apart_is_suggested_whole() {
    let selection = Selection::new().define("first_gap", "q2 - q1").unwrap();
    for (text, marked, name) in [
        ("central symmetry", "central symmetry", "central_symmetry"),
        (
            "not Central  Symetry and q1 = 2",
            "Central  Symetry",
            "central_symmetry",
        ),
        (
            "quarter-turn symmetry",
            "quarter-turn symmetry",
            "quarter_turn_symmetry",
        ),
        ("no three in line", "no three in line", "no_three_in_line"),
        ("centre queens > 1", "centre queens", "center_queens"),
        (
            "empty center or toroidal",
            "empty center",
            "empty_center_4x4",
        ),
        ("knight pairs in 1..3", "knight pairs", "knight_pairs"),
        ("first gap > 2", "first gap", "first_gap"),
        ("torodal or corner_queen", "torodal", "toroidal"),
    ] {
        let error = selection.clone().matching(text).unwrap_err();
        assert_eq!(&text[error.span().unwrap()], marked);
        assert!(
            error.message().ends_with(&format!("did you mean {name}?")),
            "{error}"
        );
    }
}
