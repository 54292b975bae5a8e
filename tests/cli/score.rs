//! `score`

use serde_json::{Value, json};

use super::{Scratch, rows};

/// Their completions are `1 3 5 2 4` and `1 4 2 5 3`; `2 4 1 3 5`; and `3 1 4 2 5`.
const PUZZLES: &str = "puzzle\n1 0 0 0 0\n2 4 0 0 0\n3 1 0 0 0\n";

fn with_puzzles() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("p.csv", PUZZLES);
    scratch
}

fn scores(scratch: &Scratch, arguments: &str) -> Value {
    serde_json::from_str(&scratch.ok(&format!("score {arguments} --format json"))).unwrap()
}

/// A letter for each prediction: right or wrong.
fn verdicts(scratch: &Scratch, arguments: &str) -> String {
    scratch.ok(&format!("score {arguments} --details d.csv"));
    let rows = rows(&scratch.read("d.csv")).into_iter();
    String::from_iter(rows.map(|row| if row["right"] == "true" { 'r' } else { 'w' }))
}

#[test]
fn each_figure_has_its_meaning() {
    let scratch = with_puzzles();
    scratch.write(
        "a.txt",
        "1 3 5 2 4\n1 3 5 2 4\n2 4 1 3 5\n1 2 3 4 5\n1 3 5 2 4\n=no idea\n",
    );
    let of = |counts: [u8; 4], shares: [f64; 3]| {
        json!({"puzzles": counts[0], "predictions": counts[1], "valid": counts[2], "right": counts[3],
            "accuracy": shares[0], "pass_at_k": shares[1], "coverage": shares[2]})
    };
    let mut expected = of([3, 6, 4, 3], [0.5, 2.0 / 3.0, 0.5]);
    expected["by_givens"] =
        json!({"1": of([1, 2, 2, 2], [1.0, 1.0, 0.5]), "2": of([2, 4, 2, 1], [0.25, 0.5, 0.5])});
    assert_eq!(
        scores(&scratch, "p.csv a.txt --per-puzzle 2 --details d.csv"),
        expected
    );
    let details = scratch.read("d.csv");
    assert!(details.starts_with(
        "puzzle,prediction,attacks,keeps_givens,right\n1 0 0 0 0,1 3 5 2 4,0,true,true\n"
    ));
    let end = "2 4 0 0 0,1 2 3 4 5,10,false,false\n3 1 0 0 0,1 3 5 2 4,0,false,false\n3 1 0 0 0,'=no idea,,false,false\n";
    assert!(details.ends_with(end), "{details}");
}

#[test]
fn a_wrong_record_shifts_nothing_in_any_layout() {
    let scratch = with_puzzles();
    let [first, last] = [
        "Q....\n..Q..\n....Q\n.Q...\n...Q.",
        "..Q..\nQ....\n...Q.\n.Q...\n....Q",
    ];
    for wrong in [
        "I do not know",
        "",
        "2 4 1 3",
        "2 4 1 3 5 6",
        "2 4 1 3 9",
        "2 4 0 0 0",
        "null",
        "# hmm",
        "???",
    ] {
        let quoted = json!(wrong);
        for text in [
            format!("1 3 5 2 4\n{wrong}\n3 1 4 2 5\n"),
            format!("[0, 2, 4, 1, 3]\r\n{wrong}\r\n[2, 0, 3, 1, 4]"),
            format!("The answer is 1,3,5,2,4.\n{wrong}\nNot 3 1 2 4 5, but [3, 1, 4, 2, 5]\n"),
            format!("a5 c4 e3 b2 d1\n{wrong}\nc5 a4 d3 b2 e1\n"),
            format!("id;Prediction\n1;1 3 5 2 4\n2;{wrong}\n3;3 1 4 2 5\n"),
            format!("[[1,3,5,2,4], {quoted}, [3,1,4,2,5]]"),
            format!(
                "{{\"output\":\"1 3 5 2 4\"}}\n{{\"output\":{quoted}}}\n{{\"output\":\"3 1 4 2 5\"}}\n"
            ),
            format!(
                "{first}\n\n{}\n\n{last}\n",
                if wrong.is_empty() { "none" } else { wrong }
            ),
        ] {
            scratch.write("a.txt", &text);
            assert_eq!(verdicts(&scratch, "p.csv a.txt"), "rwr", "{text}");
        }
    }
}

#[test]
fn answers_are_found_among_other_numbers_and_under_titles() {
    let scratch = with_puzzles();
    let each = |form: &str| {
        ["1 3 5 2 4", "1 2 3 4 5", "3 1 4 2 5"]
            .map(|own| form.replace("{}", own) + "\n")
            .concat()
    };
    for text in [
        each("For the 5-queens puzzle, step 3 gives {}."),
        each("I tried 2 4 1 3 5 but it failed, so {}"),
        each("2 4 0 0 0 -> {}"),
        each("2 4 0 0 0,{}"),
        each("{} completes [2, 4, 0, 0, 0]"),
        "Columns 1, 3, 5, 2, and 4.\nNo\nColumns 3, 1, 4, 2 and 5.\n".into(),
        format!("Here are the answers:\n\n{}", each("{}")),
        format!("| run | prediction |\n|---|:--|\n{}", each("| a | {} |")),
        format!("```csv\nrun,prediction\n{}```\n", each("1,{}")),
        format!("# model v1\n{}", each(r#"{"output": "{}"}"#)),
        "# model v1\n1 3 5 2 4\n\n3 1 4 2 5\n".into(),
        "prediction\n1 3 5 2 4\n\n3 1 4 2 5\n".into(),
        each(
            r#"{"prompt": "Like 2 4 1 3 5", "result": {"text": "{}", "target": [2, 4, 1, 3, 5]}, "tokens": 7}"#,
        ),
    ] {
        scratch.write("a.txt", &text);
        assert_eq!(verdicts(&scratch, "p.csv a.txt"), "rwr", "{text}");
    }
}

#[test]
fn the_key_is_never_taken_for_the_predictions() {
    let scratch = Scratch::new();
    scratch.ok("puzzles 8 --givens 3 --unique --count 3 -o p.csv");
    let (own, keys) = (scratch.read("p.csv"), rows(&scratch.read("p.csv")));
    let each = |form: &str| {
        String::from_iter(
            keys.iter()
                .map(|row| form.replace("KEY", &row["solution"]) + "\n"),
        )
    };
    for text in [
        own.replace('\n', ",no\n").replacen(",no\n", ",mine\n", 1),
        each(r#"{"ground_truth": "KEY", "got": "no"}"#),
        each(r#"{"answer": "KEY", "y_pred": null}"#),
    ] {
        scratch.write("a.txt", &text);
        assert_eq!(verdicts(&scratch, "p.csv a.txt"), "www", "{text}");
    }
    for text in [
        own,
        each(r#"{"answer": "KEY", "model_response": "no"}"#),
        each(r#"{"solution": "KEY", "y_hat": [1, 2, 3]}"#),
        each(r#"{"doc": {"solution": "KEY"}, "resps": [["no"]]}"#),
    ] {
        scratch.write("a.txt", &text);
        scratch.refuses("score p.csv a.txt", &["--column"]);
    }
}

#[test]
fn what_would_be_dropped_or_shifted_is_refused() {
    let scratch = with_puzzles();
    for (text, phrases) in [
        (
            "# model v1\n1 3 5 2 4\n2 4 1 3 5\n",
            ["2 predictions", "3 puzzles"],
        ),
        (
            &"[[1,3,5,2,4], [2,4,1,3,5]]\n".repeat(3),
            ["6 predictions", "--per-puzzle"],
        ),
        (
            "id,output\n2,3 1 4 2 5\n0,1 3 5 2 4\n1,no\n",
            ["column 'id'", "sort"],
        ),
    ] {
        scratch.write("a.txt", text);
        scratch.refuses("score p.csv a.txt --quiet", &phrases);
    }
    scratch.write(
        "a.csv",
        &format!("prediction\n{}", "\"['no', '2 4 1 3 5']\"\n".repeat(3)),
    );
    assert_eq!(verdicts(&scratch, "p.csv a.csv --per-puzzle 2"), "wwwrww");
}

#[test]
fn a_table_is_matched_by_its_puzzles_and_may_be_the_only_file() {
    let scratch = with_puzzles();
    scratch.write(
        "a.csv",
        "puzzle,prediction\n3 1 0 0 0,3 1 4 2 5\n1 0 0 0 0,no\n2 4 0 0 0,2 4 1 3 5\n",
    );
    assert_eq!(verdicts(&scratch, "p.csv a.csv"), "rwr");
    assert_eq!(scores(&scratch, "a.csv"), scores(&scratch, "p.csv a.csv"));
    scratch.write(
        "b.csv",
        &scratch.read("a.csv").replace("1 0 0 0 0", "5 0 0 0 0"),
    );
    scratch.refuses("score p.csv b.csv --quiet", &["line 3", "not among"]);
}

#[test]
fn our_own_solutions_score_in_full_in_every_format_and_base() {
    let (scratch, some) = (
        Scratch::new(),
        "puzzles 10 --givens 4..6 --unique --count 30",
    );
    scratch.ok(&format!("{some} -o key.csv"));
    let key = rows(&scratch.read("key.csv")).into_iter();
    scratch.write(
        "key.txt",
        &String::from_iter(key.map(|row| row["solution"].clone() + "\n")),
    );
    for (puzzles, answers) in [
        ("p.csv", "a.npy"),
        ("p.jsonl --zero-based", "a.grid"),
        ("p.parquet", "a.columns --zero-based"),
        ("p.parquet --zero-based", "a.fen"),
        ("p.csv.gz --zero-based", "a.parquet --fields solution"),
    ] {
        scratch.ok(&format!("{some} -o {puzzles}"));
        scratch.ok(&format!("query key.txt -o {answers}"));
        let names = [puzzles, answers].map(|own| own.split(' ').next().unwrap());
        let scores = scores(&scratch, &names.join(" "));
        assert_eq!(
            [&scores["accuracy"], &scores["coverage"]],
            [1.0, 1.0],
            "{names:?}"
        );
    }
}

#[test]
fn files_that_do_not_fit_are_refused_with_both_numbers() {
    let scratch = with_puzzles();
    scratch.write("a.txt", "1 3 5 2 4\nno\n3 1 4 2 5\n2 4 1 3 5\n");
    scratch.write("empty.txt", "");
    scratch.ok("puzzles 5 --givens 1 -o own.csv");
    for (arguments, phrases) in [
        (
            "p.csv a.txt --details d.csv",
            ["4 predictions", "3 puzzles"],
        ),
        ("p.csv a.txt --per-puzzle 2", ["4 predictions", "need 6"]),
        ("p.csv empty.txt", ["0 predictions", "3 puzzles"]),
        ("own.csv", ["no column prediction", "second file"]),
        ("p.csv a.txt --details p.csv", ["p.csv", "name"]),
        ("p.csv lost.txt", ["lost.txt", "no file"]),
    ] {
        scratch.refuses(&format!("score {arguments}"), &phrases);
    }
}

/// They must never be made anew.
#[test]
fn the_first_stored_puzzles_still_open() {
    let scratch = Scratch::new();
    scratch.copy_fixture("puzzles", "p");
    for name in ["version-1.csv", "version-1.jsonl", "version-1.parquet"] {
        let scores = scores(&scratch, &format!("p/{name} --column solution"));
        assert_eq!([&scores["puzzles"], &scores["right"]], [6, 6], "{name}");
    }
}
