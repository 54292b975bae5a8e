//! What a row says of its board must be true.

use std::fs;

use itertools::Itertools;

use super::report;
use crate::{Scratch, ok};

/// The reasons of the faults in a file. `query` must stop at the first, and write nothing.
#[track_caller]
fn faults(text: &str, options: &str) -> Vec<String> {
    let scratch = Scratch::new();
    scratch.write("a", text);
    let (status, report) = report(&scratch, &format!("a {options}"));
    let reasons = report["findings"].as_array().unwrap().iter();
    let reasons = reasons.map(|fault| fault["reason"].as_str().unwrap().to_owned());
    let (reasons, query) = (
        reasons.collect_vec(),
        format!("query a -q -o b.csv {options}"),
    );
    assert_eq!(status, i32::from(!reasons.is_empty()), "{text}");
    match reasons.first() {
        Some(reason) => scratch.refuses(&query, &[reason, "--skip-invalid"]),
        None => _ = scratch.ok(&query),
    }
    reasons
}

#[test]
fn a_false_value_under_a_fields_name_is_a_fault() {
    let size = "n is '8' and should be '4'";
    for (text, fault) in [
        ("n,solution\n8,2 4 1 3\n", size),
        ("q1;q2;q3;q4;n\n2;4;1;3;8\n", size),
        (r#"{"n":8,"solution":[2,4,1,3]}"#, size),
        (
            r#"{"n":{"0":4,"1":8},"solution":{"0":[2,4,1,3],"1":[3,1,4,2]}}"#,
            size,
        ),
        (r#"{"n":8,"solutions":[[2,4,1,3]]}"#, size),
        ("{\n\"solutions\": [\n[2,4,1,3]\n],\n\"n\": 8\n}", size),
        (
            "solution,Central Symmetry\n2 4 1 3,FALSE\n",
            "Central Symmetry is 'FALSE' and should be 'true'",
        ),
        (
            "solution,toroidal\n2 4 1 3,1\n",
            "toroidal is '1' and should be 'false'",
        ),
        (
            "solution,canonical\n1 3 5 2 4,2 5 3 1 4\n",
            "canonical is '2 5 3 1 4' and should be '1 3 5 2 4'",
        ),
        (
            "solution,canonical\n2 4 1 3,9 9 9 9\n",
            "canonical is '9 9 9 9' and should be '2 4 1 3'",
        ),
        (
            "solution,canonical\n1 3 0 2,2 4 1 3\n",
            "canonical is '2 4 1 3' and should be '1 3 0 2'",
        ),
        ("solution,q1\n1 3 0 2,2\n", "q1 is '2' and should be '1'"),
        (
            "solution,q5\n2 4 1 3,2\n",
            "q5 is '2', and the board has only 4 rows",
        ),
        (
            "solution,from_canonical\n3 1 4 2,identity\n",
            "from_canonical is 'identity' and should be 'flip_left_right'",
        ),
        (
            "solution,knight_pairs\n2 4 1 3,4\n3 1 4 2,for\n",
            "knight_pairs is 'for' and should be '4'",
        ),
    ] {
        assert_eq!(faults(text, ""), [fault], "{text}");
    }
}

#[test]
fn every_field_is_held_against_every_board_in_either_base() {
    let fields = queens::Field::all().filter(|field| !field.to_string().ends_with("id"));
    let fields = fields.format(",").to_string();
    for options in ["", "--zero-based"] {
        let listing = ok(&format!("list 9 --fields {fields} {options}"));
        assert_eq!(faults(&listing, ""), [""; 0]);
        // The last row is past those that decide how the file is read.
        let (head, last) = listing.trim_end().rsplit_once('\n').unwrap();
        let names = head.lines().next().unwrap().split(',');
        for (place, name) in names.enumerate().filter(|&(_, name)| name != "solution") {
            let mut cells = last.split(',').collect_vec();
            cells[place] = match cells[place] {
                "true" => "false",
                "false" => "true",
                board if board.contains(' ') => "2 4 1 3",
                number if number.parse::<u8>().is_ok() => "77",
                _ => "identity",
            };
            let found = faults(&format!("{head}\n{}\n", cells.join(",")), "");
            assert!(
                found.len() == 1 && found[0].starts_with(name),
                "{name}: {found:?}"
            );
        }
    }
}

#[test]
fn what_is_true_or_the_users_own_is_no_fault() {
    for (text, options) in [
        ("id,class_id,solution\nS17,9,2 4 1 3\n40,40,3 1 4 2\n", ""),
        ("solution,canonical\n2 4 1 3,3 1 4 2\n", ""),
        (
            "solution,canonical,is_canonical,from_canonical\n3 1 4 2,3 1 4 2,yes,identity\n",
            "",
        ),
        (
            "n,solution,toroidal,canonical\nNina,2 4 1 3,maybe,true\n",
            "",
        ),
        ("n,solution\n1,1\n2,2 4 1 3\n3,3 1 4 2\n", ""),
        ("n,solution\n1,2 4 1 3\n2,3 1 4 2\n", ""),
        ("n,solution,toroidal\n4.0,2 4 1 3,NA\n,3 1 4 2,0\n", ""),
        ("solution,q0,q1,q2,q3\n1 3 0 2,1,3,0,2\n", ""),
        ("board,q1\nb4 d3 a2 c1,1\n", ""),
        ("solution,q2\n1 4 2 5 3,4\n", "--by-column"),
    ] {
        assert_eq!(faults(text, options), [""; 0], "{text}");
    }
}

#[test]
fn a_stated_size_is_that_of_a_partial_board() {
    let scratch = Scratch::new();
    scratch.write("a", "n,solution\n8,1 5 8 6\n");
    let (status, report) = report(&scratch, "a --partial --input-base 1");
    assert!(status == 0 && report["findings"][0]["n"] == 8, "{report}");
}

#[test]
fn in_a_file_of_ours_the_ranks_and_the_canonical_form_are_ours() {
    let scratch = Scratch::new();
    scratch.ok("dataset 8 --out d --formats csv,parquet");
    scratch.ok("list 18 --limit 3 --fields id,class_id,solution -o a.parquet");
    for file in ["d/n08/solutions.csv", "d/n08/classes.parquet", "a.parquet"] {
        assert_eq!(report(&scratch, file).0, 0, "{file}");
    }
    let (file, sound) = ("d/n08/solutions.csv", scratch.read("d/n08/solutions.csv"));
    for (from, to, fault) in [
        ("\n2,2,", "\n7,2,", "id is '7' and should be '2'"),
        (
            "\n2,2,",
            "\n2,99999999999,",
            "class_id is '99999999999' and should be '2'",
        ),
        (
            "4,1 5 8 6 3 7 2 4",
            "4,8 4 1 3 6 2 7 5",
            "canonical is '8 4 1 3 6 2 7 5'",
        ),
    ] {
        scratch.write(file, &sound.replacen(from, to, 1));
        let (status, out, _) = scratch.run(&format!("check {file}"));
        assert!(status == 1 && out.contains(fault), "{out}");
        fs::copy(scratch.path(file), scratch.path("mine.csv")).unwrap();
        assert_eq!(report(&scratch, "mine.csv").0, 0, "{fault}");
    }
}
