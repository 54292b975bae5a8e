//! Folders of each format version. The release at commit 1c8e771 wrote 1 to 3, and the half-done
//! state folder. They must never be made anew: if a test here fails, the change has broken someone's data.

use std::fs;

use serde_json::json;

use super::manifest;
use crate::{Scratch, contents, ok, rows};

pub(super) const SELECTED_SPLIT: &str =
    "--where q1=2 --split train=0.5,test=0.5 --formats csv,parquet --fields canonical";

/// A scratch folder in which a fixture is `d`.
pub(super) fn stored(fixture: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.copy_fixture(&format!("datasets/{fixture}"), "d");
    scratch
}

#[test]
fn every_version_opens_checks_and_takes_another_size() {
    for (version, sizes, selection, options, later_version) in [
        (1, &[5][..], "", "--fields solution,toroidal", 1),
        (
            2,
            &[6],
            "--where q1<4",
            "--formats csv --fields toroidal",
            2,
        ),
        (3, &[8], "--where q1=2", SELECTED_SPLIT, 4),
        (
            4,
            &[16, 17],
            "--where \"quarter_turn_symmetry and q1 = 4\"",
            "--split train=0.5,test=0.5 --formats csv --fields canonical",
            4,
        ),
        (
            5,
            &[6],
            "--define gap=q1-q2 --define wide=abs(gap)>1 --where \"wide and gap<3\"",
            "--formats csv,parquet --fields solution,gap,wide,q1*q2",
            5,
        ),
    ] {
        let scratch = stored(&format!("version-{version}"));
        assert_eq!(manifest(&scratch)["queens"]["format_version"], version);
        let listed = |n: &i32| ok(&format!("list {n} {selection} --format columns"));
        let boards: String = sizes.iter().map(listed).collect();
        assert_eq!(scratch.ok("query d --format columns"), boards);
        scratch.ok("check d");

        let first = scratch.path(&format!("d/n{:02}", sizes[0]));
        let before = contents(&first);
        scratch.ok(&format!("dataset 4 {selection} {options} --out d"));
        assert!(contents(&first) == before);
        assert_eq!(scratch.ok("query d --format columns"), listed(&4) + &boards);
        scratch.ok("check d");
        assert_eq!(
            manifest(&scratch)["queens"]["format_version"],
            later_version
        );
    }
}

/// A later release may draw other boards, so only their number is fixed.
#[test]
fn a_sampled_folder_opens_checks_and_takes_another_size() {
    let scratch = stored("version-6");
    let before = contents(&scratch.path("d/n24"));
    assert_eq!(scratch.ok("query d --format columns").lines().count(), 8);
    scratch.ok("check d");
    let options = "--split train=0.5,test=0.5 --formats csv --fields canonical,knight_pairs";
    scratch.ok(&format!(
        "dataset 7..8 --sample 4 --seed 1 {options} --out d"
    ));
    assert!(contents(&scratch.path("d/n24")) == before);
    assert_eq!(scratch.ok("query d --format columns").lines().count(), 12);
    assert_eq!(manifest(&scratch)["queens"]["format_version"], 6);
    scratch.ok("check d");
}

#[test]
fn the_command_that_wrote_an_older_folder_makes_its_manifest_todays() {
    let scratch = stored("version-1");
    for folder in ["d", "fresh"] {
        scratch.ok(&format!(
            "dataset 5 --fields solution,toroidal --out {folder}"
        ));
    }
    assert!(contents(&scratch.path("d")) == contents(&scratch.path("fresh")));
}

/// Version 3, and beside it `fresh` with sizes 8 and 9.
fn older_split() -> Scratch {
    let scratch = stored("version-3");
    scratch.ok(&format!("dataset 8..9 {SELECTED_SPLIT} --out fresh"));
    assert_ne!(
        scratch.read("d/n08/classes.csv"),
        scratch.read("fresh/n08/classes.csv")
    );
    scratch
}

#[test]
fn a_size_that_joins_an_older_split_is_split_as_in_a_fresh_folder() {
    let scratch = older_split();
    let (status, _, notes) = scratch.run(&format!("dataset 8..9 {SELECTED_SPLIT} --out d"));
    assert!(
        status == 0 && notes.contains("an older release split 'd/n08',"),
        "{notes}"
    );
    assert!(contents(&scratch.path("d/n09")) == contents(&scratch.path("fresh/n09")));
    assert_eq!(manifest(&scratch)["queens"]["version_3_splits"], json!([8]));
    let [mixed, fresh] =
        ["d", "fresh"].map(|name| rows(&scratch.read(&format!("{name}/summary.csv"))));
    assert_eq!(
        (mixed[0]["classes_in_test"].as_str(), &mixed[1]),
        ("", &fresh[1])
    );
    scratch.ok("check d");
}

#[test]
fn a_lost_file_of_an_older_split_comes_back_as_it_was() {
    for size in [8, 9] {
        let scratch = older_split();
        let before = contents(&scratch.path("d/n08"));
        fs::remove_file(scratch.path("d/n08/solutions.csv")).unwrap();
        scratch.ok(&format!("dataset {size} {SELECTED_SPLIT} --out d"));
        assert!(contents(&scratch.path("d/n08")) == before);
        scratch.ok("check d");
    }
}

#[test]
fn an_older_split_that_is_deleted_is_split_anew() {
    let scratch = older_split();
    fs::remove_dir_all(scratch.path("d/n08")).unwrap();
    scratch.ok(&format!("dataset 8..9 {SELECTED_SPLIT} --out d"));
    assert!(contents(&scratch.path("d")) == contents(&scratch.path("fresh")));
}

#[test]
fn a_half_done_job_of_the_older_release_ends_with_one_rule_in_each_size() {
    let scratch = older_split();
    scratch.copy_fixture("datasets/version-3-state", "s");
    assert_eq!(scratch.run("status s").0, 1);
    let command = format!("dataset 8..9 {SELECTED_SPLIT} --state s");
    let (status, _, notes) = scratch.run(&format!("{command} --out resumed"));
    assert!(status == 0 && notes.contains("carrying on"), "{notes}");
    assert!(contents(&scratch.path("resumed")) == contents(&scratch.path("fresh")));

    // As if the older release had been killed while it moved the merged files in.
    let before = contents(&scratch.path("d/n08"));
    fs::remove_file(scratch.path("d/n08/solutions.csv")).unwrap();
    scratch.ok(&format!("{command} --out d"));
    assert!(contents(&scratch.path("d/n08")) == before);
    assert!(contents(&scratch.path("d/n09")) == contents(&scratch.path("fresh/n09")));
    scratch.ok("check d");
}
