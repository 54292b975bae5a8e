//! `dataset --split`

use itertools::Itertools;

use super::{Scratch, rows};

const SPLIT: &str = "--split train=0.8,test=0.2";

#[test]
fn each_class_stays_whole_and_the_shares_hold() {
    let scratch = Scratch::new();
    scratch.ok(&format!("dataset 8..11 --out d {SPLIT} --seed 3"));
    for (folder, tested) in [("n08", 2), ("n11", 68)] {
        let [solutions, classes] =
            ["solutions", "classes"].map(|name| scratch.read(&format!("d/{folder}/{name}.csv")));
        assert!(
            solutions.starts_with("id,class_id,split,n,")
                && classes.starts_with("class_id,split,canonical,")
        );
        let parts = |text| {
            rows(text)
                .into_iter()
                .map(|row| (row["canonical"].clone(), row["split"].clone()))
                .unique()
                .sorted()
                .collect_vec()
        };
        assert_eq!(parts(&solutions), parts(&classes));
        assert_eq!(
            parts(&classes)
                .iter()
                .filter(|(_, part)| part == "test")
                .count(),
            tested
        );
    }
}

/// A stored dataset is checked by drawing again, so the draw must never change.
#[test]
fn the_seed_alone_decides() {
    let tested = |options: &str| {
        let scratch = Scratch::new();
        scratch.ok(&format!("dataset 8 --out d {SPLIT} {options}"));
        rows(&scratch.read("d/n08/classes.csv"))
            .iter()
            .filter(|row| row["split"] == "test")
            .map(|row| &row["class_id"])
            .join(" ")
    };
    assert_eq!(
        ["", "--seed 0 --threads 3 --fundamental", "--seed 1"].map(tested),
        ["3 8", "3 8", "2 10"]
    );
}

#[test]
fn a_folder_keeps_its_split_and_a_query_carries_it() {
    let scratch = Scratch::new();
    scratch.ok(&format!("dataset 5 --out d {SPLIT} --formats parquet"));
    assert!(
        scratch
            .read("d/datapackage.json")
            .contains("\"format_version\": 3")
    );
    scratch.ok(&format!("dataset 6 --out d {SPLIT} --formats parquet"));
    scratch.refuses(
        &format!("dataset 7 --out d {SPLIT} --formats parquet --seed 1"),
        &[SPLIT, "--seed 0"],
    );
    assert!(
        scratch
            .ok("query d --fields n")
            .starts_with("n,split\n5,train\n")
    );
}

#[test]
fn a_split_that_makes_no_sense_is_refused() {
    for (options, cause) in [
        ("--split train=0.8,test=0.3", "add up to 1.1"),
        ("--split a=0.5,a=0.5", "twice"),
        ("--split train,test=1", "no share"),
        ("--split a=nan,b=1", "no share"),
        ("--split +a=1", "not a name"),
        ("--split a=1 --formats grid", "csv or parquet"),
        ("--seed 1", "--split"),
    ] {
        Scratch::new().refuses(&format!("dataset 8 {options}"), &[cause]);
    }
}
