//! What users stored with each version of the journal. These files must never be made anew: if a test here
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

/// Each was left unfinished by a release of version 1: as shard 0/2 alone, or by a kill. Today's planner has other plans.
const HALF_DONE: [(&str, &str); 20] = [
    ("images", "13 --where corner_queen"),
    ("opposite", "12..13 --where \"not central_symmetry\""),
    ("orbit-size", "13 --by orbit_size"),
    ("opposite-of-mask", "13 --where \"not empty_center_4x4\""),
    ("alternatives", "14 --where \"queen(1,1) or queen(2,5)\""),
    (
        "not-both",
        "14 --where \"not (q1 < 5 and q2 > 6)\" --fields total",
    ),
    ("given-queen", "15 --queen d5"),
    ("blocked-square", "14 --block 1,2"),
    ("uneven-mask", "14 --where \"q1 < 6\""),
    ("blocked-join", "16 --block 1,2 --fields total"),
    ("flag-join", "16 --by corner_queen"),
    ("flag-tested", "12 --by no_three_in_line"),
    ("column-join", "17 --by q2 --fields total"),
    ("column", "10..11 --by q3 --where \"q1 != 2\""),
    ("region", "13 --by center_queens"),
    ("opposite-of-rule", "13 --where \"not toroidal\""),
    ("shifted", "17 --where toroidal"),
    ("rank", "15 --where \"id <= 1000000\""),
    (
        "rank-beyond",
        "10 --where \"class_id < 1000\" --by superqueens",
    ),
    (
        "large-tree",
        "17 --where \"superqueens or q1 = 9\" --fields total --queen 9,3",
    ),
];
/// Each is shard 0/2 alone. Between them they have every member of a header.
const VERSION_2: [(&str, &str); 8] = [
    ("join", "16 --block 1,2"),
    (
        "filter",
        "16 --where \"not (central_symmetry and knight_pairs in 4..6)\" --fields total",
    ),
    (
        "census",
        "14 --where \"no_three_in_line and q1 < q2\" --by knight_pairs",
    ),
    ("rows", "16 --where \"not superqueens\" --by corner_queen"),
    ("shifts", "17 --where toroidal"),
    ("scan", "18 --where knight_pairs>9 --by cycles()"),
    (
        "defined",
        "14 --define gap=q1-q2 --where \"gap * cycles() < 9\" --by gap,cycles()",
    ),
    (
        "attacks",
        "15 --where \"all(i + q[i] != j - q[j] and (j - i) * abs(q[j] - q[i]) != 5 for i in 1..n for j in 1..n)\"",
    ),
];

fn stored() -> Scratch {
    copy_of("version-1")
}

fn copy_of(fixtures: &str) -> Scratch {
    let scratch = Scratch::new();
    let copy = std::process::Command::new("cp")
        .args([
            "-R",
            &format!("{}/tests/fixtures/{fixtures}/.", env!("CARGO_MANIFEST_DIR")),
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

/// Finishes each run twice: by the command alone, and by the missing shard alone if there is one.
fn assert_resumed(fixtures: &str, runs: &[(&str, &str)]) {
    let [whole, sharded] = [(); 2].map(|()| copy_of(fixtures));
    for (folder, question) in runs {
        let expected = ok(&format!("count {question} --format csv"));
        assert_eq!(whole.run(&format!("status {folder}")).0, 1, "{folder}");
        let resumed = whole.ok(&format!("count {question} --state {folder} --format csv"));
        assert_eq!(resumed, expected, "{folder}");
        assert_eq!(
            whole.ok(&format!("merge {folder} --audit 9999 --format csv")),
            expected
        );

        if sharded.path(&format!("{folder}/0-of-2.journal")).exists() {
            sharded.ok(&format!("count {question} --state {folder} --shard 1/2"));
            assert_eq!(
                sharded.ok(&format!("merge {folder} --format csv")),
                expected
            );
        }
    }
}

#[test]
fn half_done_runs_of_version_1_keep_their_plans() {
    assert_resumed("half-done", &HALF_DONE);
}

#[test]
fn half_done_runs_of_version_2_keep_theirs() {
    assert_resumed("version-2", &VERSION_2);
}

#[test]
fn so_does_a_dataset_of_version_2() {
    let scratch = copy_of("version-2");
    let command = "dataset 12 --where \"q1 < 7 and knight_pairs > 9\" --formats csv";
    scratch.ok(&format!("{command} --state dataset --out resumed"));
    scratch.ok("merge dataset --audit 9999 --out merged");
    scratch.ok(&format!("{command} --out whole"));
    for folder in ["resumed", "merged"] {
        assert_same_folders(&scratch, folder, "whole");
    }
}

#[test]
fn a_journal_holds_any_expression_that_a_count_takes() {
    let long = vec!["q1<q3&&corner_queen"; 2900].join("||");
    let count = format!("count 9 --where {long} --format csv");
    assert_eq!(Scratch::new().ok(&format!("{count} --state s")), ok(&count));
}

#[test]
fn a_shard_of_today_in_a_folder_of_its_own_merges_with_one_of_version_1_if_their_plans_agree() {
    let scratch = stored();
    std::fs::remove_file(scratch.path("count/1-of-2.journal")).unwrap();
    scratch.ok("count 16..17 --state today --shard 1/2");
    assert!(
        scratch
            .read("today/1-of-2.journal")
            .starts_with("{\"queens_journal\":2,")
    );
    assert_eq!(
        scratch.ok("merge count today --format csv"),
        ok("count 16..17 --format csv")
    );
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
