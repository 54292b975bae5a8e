//! `dataset` with a selection.

use serde_json::{Value, json};

use super::{Scratch, ok, rows};

#[test]
fn its_files_agree_with_list_and_count() {
    for selection in [
        "--where central_symmetry",
        "--block 1,2 --where \"q2 > q3\"",
        "--where \"id in 2..30\"",
    ] {
        let scratch = Scratch::new();
        scratch.ok(&format!("dataset 3..9 {selection} --out d"));
        let counts = rows(&ok(&format!("count 3..9 {selection} --format csv")));
        for (counts, summary) in counts.iter().zip(rows(&scratch.read("d/summary.csv"))) {
            let n = &counts["n"];
            for (file, option) in [("solutions", ""), ("classes", "--fundamental")] {
                let text = scratch.read(&format!("d/n0{n}/{file}.csv"));
                let fields = text.lines().next().unwrap();
                assert!(
                    !fields
                        .split(',')
                        .any(|field| ["id", "class_id"].contains(&field))
                );
                assert_eq!(
                    text,
                    ok(&format!("list {n} {selection} {option} --fields {fields}"))
                );
            }
            let solutions = rows(&scratch.read(&format!("d/n0{n}/solutions.csv")));
            for (name, found) in summary {
                let having = || {
                    solutions
                        .iter()
                        .filter(|row| row[&name] == "true")
                        .count()
                        .to_string()
                };
                assert_eq!(
                    found,
                    counts.get(&name).cloned().unwrap_or_else(having),
                    "{name} at size {n}"
                );
            }
        }
    }
}

#[test]
fn grids_are_captioned_by_their_boards() {
    let scratch = Scratch::new();
    scratch.ok("dataset 4 --where q1=3 --out d");
    assert_eq!(
        scratch.read("d/n04/solutions.txt"),
        "Solution 3 1 4 2\n+ + X +\nX + + +\n+ + + X\n+ X + +\n"
    );
    assert!(
        scratch
            .read("d/n04/classes.txt")
            .starts_with("Class of 2 4 1 3\nidentity ")
    );
}

#[test]
fn ranks_that_are_named_are_those_of_the_complete_list() {
    let scratch = Scratch::new();
    scratch.ok("dataset 8 --queen d5 --fields toroidal,class_id,id --out d");
    for (file, options) in [
        ("solutions", "--fields id,class_id,solution,toroidal"),
        (
            "classes",
            "--fundamental --fields class_id,canonical,toroidal",
        ),
    ] {
        assert_eq!(
            scratch.read(&format!("d/n08/{file}.csv")),
            ok(&format!("list 8 --queen d5 {options}"))
        );
    }
}

#[test]
fn the_manifest_records_the_selection_in_one_spelling() {
    let (in_two, at_once) = (Scratch::new(), Scratch::new());
    in_two.ok("dataset 8 --where \"!CORNER_QUEEN&&q1==2\" --block 3,3 --block B1 --out d");
    in_two
        .ok("dataset 5..7 --block b1 --block 3,3 --where \"not corner_queen and q1 = 2\" --out d");
    at_once
        .ok("dataset 5..8 --block b1 --block 3,3 --where \"not corner_queen and q1 = 2\" --out d");
    assert!(in_two.contents() == at_once.contents());

    let package: Value = at_once.read("d/datapackage.json").parse().unwrap();
    assert_eq!(package["queens"]["format_version"], 2);
    assert_eq!(
        package["queens"]["options"]["selection"],
        json!({ "where": ["not corner_queen and q1 = 2"], "queen": [], "block": ["3,3", "b1"] })
    );
}

#[test]
fn another_selection_is_refused() {
    let scratch = Scratch::new();
    scratch.ok("dataset 5 --where toroidal --out some");
    scratch.ok("dataset 5 --out all");
    scratch.refuses("dataset 6 --out some", &["with --where \"toroidal\""]);
    scratch.refuses(
        "dataset 6 --where toroidal --queen a1 --out some",
        &["with --where \"toroidal\""],
    );
    scratch.refuses(
        "dataset 6 --where toroidal --out all",
        &["with no selection"],
    );
}
