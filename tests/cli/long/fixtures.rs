//! What users stored with format version 1. These files must never be made anew: if a test here
//! fails, the change has broken someone's run.

use itertools::Itertools;

use super::assert_same_folders;
use crate::{Scratch, ok};

/// Each is a folder with shards 0/2 and 1/2 of its command. Between them they have every method and subject.
const COUNTS: [(&str, &str); 5] = [
    ("count", "count 16..17"),
    (
        "count-census",
        "count 15 --where \"q1 < 6\" --by knight_pairs",
    ),
    ("count-columns", "count 9 --by q1"),
    ("count-flag", "count 12 --by superqueens"),
    ("count-symmetric", "count 20 --where \"central_symmetry\""),
];
const DATASET: &str = "dataset 7..8 --formats csv,grid,parquet --split train=0.8,test=0.2 \
                       --fields solution,canonical,from_canonical,toroidal";

fn stored() -> Scratch {
    let scratch = Scratch::new();
    let copy = std::process::Command::new("cp")
        .args([
            "-R",
            concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/version-1/."),
        ])
        .arg(scratch.path(""))
        .status();
    assert!(copy.unwrap().success());
    scratch
}

#[test]
fn stored_counts_merge_and_their_units_mean_what_they_did() {
    let scratch = stored();
    for (folder, command) in COUNTS {
        let expected = ok(&format!("{command} --format csv"));
        assert!(
            scratch
                .ok(&format!("status {folder}"))
                .starts_with(&format!("queens {command}\n"))
        );
        assert_eq!(
            scratch.ok(&format!("merge {folder} --audit 9999 --format csv")),
            expected
        );

        std::fs::remove_file(scratch.path(&format!("{folder}/1-of-2.journal"))).unwrap();
        assert_eq!(scratch.run(&format!("status {folder}")).0, 1);
        scratch.ok(&format!("{command} --state {folder} --shard 1/2"));
        assert_eq!(
            scratch.ok(&format!("merge {folder} --format csv")),
            expected
        );
    }
}

#[test]
fn stored_parts_merge_into_their_dataset() {
    let scratch = stored();
    scratch.ok("status dataset-state");
    scratch.ok("merge dataset-state --audit 9999 --out merged");
    for file in ["n07/solutions.txt", "n08/classes.csv", "n08/solutions.csv"] {
        assert_eq!(
            scratch.read(&format!("merged/{file}")),
            scratch.read(&format!("dataset/{file}"))
        );
    }
    // The sizes of the parts have joined the summary since.
    let [merged, older] =
        ["merged", "dataset"].map(|name| scratch.read(&format!("{name}/summary.csv")));
    for (merged, older) in merged.lines().zip_eq(older.lines()) {
        assert_eq!(merged.rsplitn(5, ',').last(), Some(older));
    }
    assert!(scratch.shell("rm dataset-state/0-of-2.*").status.success());
    scratch.ok(&format!("{DATASET} --state dataset-state --out resumed"));
    assert_same_folders(&scratch, "merged", "resumed");
}

#[test]
fn so_do_those_of_a_search_that_was_cut_by_its_top_rows() {
    let scratch = stored();
    scratch.ok("merge selected-state --audit 9999 --out merged");
    let listed = ok("list 15 --where \"knight_pairs > 11\" --format columns");
    assert_eq!(scratch.ok("query merged --format columns"), listed);
    assert!(listed.lines().count() > 8);
}

#[test]
fn a_stored_dataset_is_read_whole() {
    let scratch = stored();
    let both = ok("list 7 --format columns") + &ok("list 8 --format columns");
    assert_eq!(scratch.ok("query dataset --format columns"), both);
    assert_eq!(
        scratch
            .ok("query dataset/n08/solutions.parquet --format columns")
            .lines()
            .count(),
        92
    );
    scratch.ok("check dataset");
}
