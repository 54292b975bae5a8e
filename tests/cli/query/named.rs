//! Expressions and `--fields` that name the columns of the input.

use crate::{Scratch, ok};

const SCORES: &str = "who,board,Final score,id,2nd\n\
                      ann,2 4 1 3,0.9,x7,yes\n\
                      bob,3 1 4 2,12,x8,no\n\
                      cy,1 3 5 2 4,,x9,yes\n";

#[test]
fn columns_compare_with_numbers_text_and_boards_in_every_kind_of_file() {
    let scratch = Scratch::new();
    scratch.write("a.csv", SCORES);
    scratch.write("b.csv", &SCORES.replace(',', ";").replace("0.9", "−0,9"));
    scratch.ok("query a.csv -o a.jsonl");
    scratch.ok("query a.csv -o a.parquet");
    for (condition, expected) in [
        ("final_score > 1", "bob\n"),
        ("Final_Score <= 0.9", "ann\n"),
        ("final_score != 12", "ann\ncy\n"),
        ("final_score > q1 + q2", "bob\n"),
        ("final_score > 1 and final_score // 5 = 2", "bob\n"),
        ("who = 'cy' or input_id = 'x7'", "ann\ncy\n"),
        ("input_2nd and n = 5", "cy\n"),
    ] {
        for file in ["a.csv", "b.csv", "a.jsonl", "a.parquet"] {
            let query = format!("query {file} --where \"{condition}\" --fields who");
            assert_eq!(scratch.ok(&query), format!("who\n{expected}"), "{query}");
        }
    }
}

#[test]
fn named_columns_come_in_the_order_given() {
    let scratch = Scratch::new();
    scratch.write("a.csv", SCORES);
    let query = "query a.csv --limit 1 --fields final_score,q1+q2,who,solution";
    assert_eq!(
        scratch.ok(query),
        "Final score,q1+q2,who,solution\n0.9,6,ann,2 4 1 3\n"
    );
    assert_eq!(
        scratch.ok(&format!("{query} --format jsonl")),
        "{\"Final score\":\"0.9\",\"q1+q2\":6,\"who\":\"ann\",\"solution\":[2,4,1,3]}\n"
    );
    scratch.ok(&format!("{query} -o a.parquet"));
    assert_eq!(
        scratch.ok("query a.parquet --fields n"),
        "n,Final score,q1+q2,who\n4,0.9,6,ann\n"
    );
}

#[test]
fn a_split_selects_its_part_of_a_dataset() {
    let scratch = Scratch::new();
    scratch.ok("dataset 8 --split train=0.5,test=0.5 --formats csv --out d");
    for input in ["d", "d/n08/solutions.csv"] {
        let [train, test] = ["train", "test"].map(|part| {
            let query = format!("query {input} --where \"split = '{part}'\" --format columns");
            scratch.ok(&query)
        });
        let mut both = Vec::from_iter(train.lines().chain(test.lines()));
        both.sort_unstable();
        assert!(!train.is_empty() && !test.is_empty());
        assert!(both.into_iter().eq(ok("list 8 --format columns").lines()));
    }
}

#[test]
fn a_wrong_name_or_cell_is_shown_with_its_fix() {
    let scratch = Scratch::new();
    scratch.write("a.csv", SCORES);
    for (condition, phrase) in [
        ("final_scor > 1", "did you mean final_score?"),
        ("who = bob", "put text in quotes"),
        ("who > 1", "'ann' in place of a number"),
        ("final_score * 2 > 1", "'0.9' in place of a whole number"),
        ("n = 5 and final_score * 2 > 1", "leave such rows out"),
    ] {
        let (status, _, error) =
            scratch.run(&format!("query a.csv --where \"{condition}\" -o b.csv"));
        assert!(status == 2 && error.contains(phrase), "{error}");
        assert!(!scratch.path("b.csv").exists());
    }
}

#[test]
fn a_cell_equals_a_board_in_any_layout() {
    let scratch = Scratch::new();
    let cells = [
        "1 3 0 2",
        "b4 d3 a2 c1",
        "2413",
        "\"[2, 4, 1, 3]\"",
        "3 1 4 2",
        "1 1 1 1",
        "",
    ];
    let rows = (1..)
        .zip(cells)
        .map(|(place, cell)| format!("1 3 0 2,{cell},p{place}\n"));
    scratch.write(
        "a.csv",
        &format!("solution,guess,who\n{}", rows.collect::<String>()),
    );
    let query = "query a.csv --where guess=solution --fields who";
    assert_eq!(scratch.ok(query), "who\np1\np2\np3\np4\n");
    assert!(
        scratch
            .ok(&format!("{query} --by-column"))
            .starts_with("who\np1\np3\np4\n")
    );
}

#[test]
fn whole_numbers_past_63_bits_compare_exactly() {
    let scratch = Scratch::new();
    scratch.write(
        "a.csv",
        "board,hash\n2 4 1 3,18446744073709551000\n3 1 4 2,18446744073709551001\n",
    );
    assert_eq!(
        scratch.ok("query a.csv --where hash=18446744073709551001 --format columns"),
        "3 1 4 2\n"
    );
    let same = "9223372036854775808=9223372036854775809";
    assert_eq!(
        ok(&format!("list 1 --define same={same} --fields same")),
        "same\nfalse\n"
    );
}

#[test]
fn a_name_with_two_meanings_among_the_inputs_is_refused() {
    let scratch = Scratch::new();
    for (folder, definition) in [("one", "q1"), ("other", "q2"), ("same", "q1")] {
        scratch.ok(&format!(
            "dataset 4 --define score={definition} --out {folder}"
        ));
    }
    scratch.write("a.csv", "board,score\n2 4 1 3,90\n");
    for rest in ["other --fields score", "a.csv --where score>50"] {
        scratch.refuses(
            &format!("query one {rest} --quiet"),
            &["score means one thing in"],
        );
    }
    assert_eq!(
        scratch.ok("query one same --fields score"),
        "score\n2\n3\n2\n3\n"
    );
}
