mod claims;
mod repeats;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Scratch, ok};

fn report(scratch: &Scratch, arguments: &str) -> (i32, Value) {
    let (status, out, _) = scratch.run(&format!("check {arguments} --format json"));
    (status, out.parse().unwrap())
}

#[test]
fn each_fault_has_its_line_and_then_come_the_figures() {
    let scratch = Scratch::new();
    scratch.write("a", "1 3 5 2 4\n2 4 1 3 5\n1 3 5 2\n1 3 5 2 4\n2 5 3 1 1\n");
    scratch.write("b", "\n24135\n25314\n");
    let (status, out, _) = scratch.run("check a b");
    let expected = "a, line 3: row 5 is missing its queen\n\
        a, line 4: a duplicate of line 1\n\
        a, line 5: the queens on c3 and a1 share a diagonal; the queens on a2 and a1 share a column\n\
        b, line 2: a duplicate of a, line 2\n\
        \nboards    7\nvalid     5\ndistinct  3\nclasses   2\nfaults    4\n";
    assert_eq!((status, &*out), (1, expected));
    let (_, report) = report(&scratch, "a b");
    assert_eq!(
        Value::from_iter(["boards", "valid", "distinct", "classes"].map(|key| report[key].clone())),
        json!([7, 5, 3, 2])
    );
    assert_eq!(
        report["findings"][1],
        json!({"kind": "fault", "file": "a", "line": 4, "board": 1, "reason": "a duplicate of line 1"})
    );
}

#[test]
fn boards_on_one_line_are_told_apart_and_json_stays_whole_after_a_refusal() {
    let scratch = Scratch::new();
    scratch.write("a", "[[2,4,1,3],[3,1,4,2],[3,1,4,2]]");
    assert!(
        scratch
            .run("check a")
            .1
            .starts_with("a, line 1, board 3: a duplicate of line 1, board 2\n")
    );
    let (status, report) = report(&scratch, "a missing");
    assert!(
        status == 2 && report["error"].is_string() && report["findings"][0]["board"] == 3,
        "{report}"
    );
}

#[test]
fn complete_knows_all_solutions_from_one_of_each_class_and_prints_what_is_missing() {
    let (scratch, all, classes) = (
        Scratch::new(),
        ok("list 8 --format columns"),
        ok("list 8 --fundamental --format columns"),
    );
    let without = |text: &str, line: usize| {
        text.lines()
            .enumerate()
            .filter(|&(place, _)| place != line)
            .map(|(_, line)| line)
            .join("\n")
    };
    for (text, status, ending) in [
        (
            all.clone(),
            0,
            "complete, with every solution: 92 of 92 solutions, in 12 of 12 classes.\n",
        ),
        (
            classes.clone(),
            0,
            "complete, with exactly one of every class: 12 of 92 solutions, in 12 of 12 classes.\n",
        ),
        (
            without(&all, 91),
            1,
            "91 of 92 solutions, in 12 of 12 classes.\nMissing solutions: 1\n8 4 1 3 6 2 7 5\n",
        ),
        (
            without(&classes, 1),
            1,
            "Missing classes, by their canonical forms: 1\n1 6 8 3 7 4 2 5\n",
        ),
        ("1 2 3 4".into(), 1, "the missing ones are printed.\n"),
    ] {
        scratch.write("a", &text);
        let found = scratch.run("check a --complete");
        assert!(found.0 == status && found.1.ends_with(ending), "{found:?}");
        assert_eq!(report(&scratch, "a --complete").1["complete"], status == 0);
    }
}

#[test]
fn a_large_board_is_shown_to_be_incomplete_without_counting() {
    let scratch = Scratch::new();
    for (n, missing) in [(13, 1000), (50, 1)] {
        scratch.ok(&format!("solve {n} -o a.fen"));
        let (status, report) = report(&scratch, "a.fen --complete");
        assert_eq!(
            (
                status,
                report["sizes"][0]["missing"].as_array().unwrap().len()
            ),
            (1, missing)
        );
    }
}

#[test]
fn partial_boards_are_told_their_completions() {
    let scratch = Scratch::new();
    for (text, options, completions) in [
        ("d5\na8 c7\n", "--size 8", json!([8, 0])),
        ("0 0 0 4 0 0 0 0\n1 5 0 0 0 0 0 0\n", "", json!([8, 1])),
        ("[0, 4, -1, -1, -1, -1, -1, -1]\n", "", json!([1])),
        ("1 5 8 6 3 7 2 4\n1 5\n", "", json!([1])),
        (". Q . .\n. . . .\n. . . .\n. . . .\n", "", json!([1])),
        ("a1\n", "--size 31", json!([null])),
    ] {
        scratch.write("a", text);
        let (status, report) = report(&scratch, &format!("a --partial {options}"));
        let found = report["findings"]
            .as_array()
            .unwrap()
            .iter()
            .map(|finding| finding["completions"].clone());
        assert_eq!(
            (status, Value::from_iter(found)),
            (0, completions),
            "{text}"
        );
        assert_eq!(scratch.run(&format!("check a {options}")).0, 1, "{text}");
    }
    scratch.write("a", "(1,1) (2,2)\n");
    scratch.refuses("check a --partial --size 8", &["line 1", "--input-base"]);
    scratch.refuses("check a --partial --input-base 1", &["line 1", "--size"]);
    let (status, out, _) = scratch.run("check a --partial --size 8 --input-base 1");
    assert!(
        status == 1 && out.starts_with("a, line 1: the queens on a8 and b7 share a diagonal\n"),
        "{out}"
    );
}

#[test]
fn a_sound_dataset_has_no_fault() {
    for options in [
        "",
        "--fundamental --formats grid",
        "--formats parquet --fields q --split a=0.5,b=0.5",
        "--where \"q1 < 3\" --formats csv,parquet",
    ] {
        let scratch = Scratch::new();
        scratch.ok(&format!("dataset 1..8 --out d {options}"));
        let (status, report) = report(&scratch, "d");
        assert!(
            status == 0 && report["classes"].as_u64() > Some(10),
            "{options}: {report}"
        );
    }
}

#[test]
fn the_committed_dataset_is_sound_and_complete() {
    let mut check = std::process::Command::new(super::QUEENS);
    let output = check
        .args(["check", "--complete", "data"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .output()
        .unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(
        output.status.success() && report.starts_with("boards    1225\n"),
        "{report}"
    );
}

#[test]
fn a_dataset_is_checked_by_hash_by_field_and_by_count() {
    for (file, from, to, fault) in [
        (
            "n08/classes.txt",
            "Class 2",
            "Class 9",
            "classes.txt: its SHA-256 hash is not",
        ),
        (
            "n08/classes.txt",
            "Class 2",
            "Class 9",
            "classes.txt, line 12: it is 'Class 9' and should be 'Class 2'",
        ),
        (
            "n08/solutions.csv",
            "identity,8,false",
            "identity,8,true",
            "line 2: central_symmetry is 'true' and should be 'false'",
        ),
        (
            "n08/solutions.csv",
            "\n2,2,",
            "\n2,3,",
            "line 3: class_id is '3' and should be '2'",
        ),
        (
            "summary.csv",
            "8,92,",
            "8,93,",
            "summary.csv, line 2: it is '8,93,",
        ),
        (
            "datapackage.json",
            "\"total\": 92",
            "\"total\": 93",
            "at size 8, total is 93 and should be 92",
        ),
        (
            "datapackage.json",
            "\"rows\": 92",
            "\"rows\": 93",
            "does not give n08/solutions.csv the 92 rows",
        ),
    ] {
        let (scratch, file) = (Scratch::new(), &format!("d/{file}"));
        scratch.ok("dataset 8 --out d");
        scratch.write(file, &scratch.read(file).replacen(from, to, 1));
        let (status, out, _) = scratch.run("check d");
        assert!(status == 1 && out.contains(fault), "{out}");
    }
    let scratch = Scratch::new();
    scratch.ok("dataset 8 --out d --formats csv,parquet");
    scratch.refuses("check d --input-format fen", &["no board"]);
    scratch.write(
        "d/datapackage.json",
        &scratch
            .read("d/datapackage.json")
            .replace("n08/classes.csv", "n07/classes.csv"),
    );
    assert!(
        scratch
            .run("check d")
            .1
            .contains("files of size 7, but has no summary")
    );
    std::fs::remove_file(scratch.path("d/n08/solutions.csv")).unwrap();
    scratch.write("d/n08/classes.parquet", "PAR1");
    let (status, out, _) = scratch.run("check d");
    assert!(
        status == 1
            && out.contains("solutions.csv: the file is missing")
            && out.contains("classes.parquet: it is damaged"),
        "{out}"
    );
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_does_not_change_the_verdict() {
    let scratch = Scratch::new();
    scratch.write("a", &"2 4 1 3\n".repeat(100_000));
    let output = scratch.shell(r#"{ "$0" check a --quiet; echo $? >&2; } | head -n 1"#);
    assert_eq!(
        (&*output.stdout, &*output.stderr),
        (&b"a, line 2: a duplicate of line 1\n"[..], &b"1\n"[..])
    );
}
