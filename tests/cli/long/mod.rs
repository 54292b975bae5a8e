//! `--state`, `--shard`, `status`, `merge` and `slurm`.

mod cluster;
mod crashes;
mod fixtures;
mod races;
mod refusals;
mod script;

use super::{Scratch, contents, ok};

/// The lines of a journal that are records. It has none if it is not there.
fn records(scratch: &Scratch, journal: &str) -> usize {
    let bytes = std::fs::read(scratch.path(journal)).unwrap_or_default();
    bytes
        .iter()
        .filter(|&&byte| byte == b'\n')
        .count()
        .saturating_sub(3)
}

#[track_caller]
fn assert_same_folders(scratch: &Scratch, a: &str, b: &str) {
    let [a, b] = [a, b].map(|name| contents(&scratch.path(name)));
    assert!(a == b && a.len() > 3);
}

#[test]
fn a_journalled_count_prints_what_a_plain_one_does_and_then_knows_it() {
    let scratch = Scratch::new();
    let command = "count 1..12 --by corner_queen --fields fundamental,total --format json";
    assert_eq!(scratch.ok(&format!("{command} --state s")), ok(command));
    let before = scratch.contents();
    assert_eq!(scratch.ok(&format!("{command} --state s")), ok(command));
    assert_eq!(
        scratch.ok("merge s --fields fundamental,total --format json --audit 5"),
        ok(command)
    );
    assert!(scratch.contents() == before);
}

#[test]
fn status_and_merge_name_what_is_missing_until_it_is_there() {
    let scratch = Scratch::new();
    for (shard, folder) in [(0, "a"), (1, "a"), (4, "b")] {
        assert_eq!(
            scratch.ok(&format!("count 16 --shard {shard}/6 --state {folder}")),
            ""
        );
    }
    let (status, out, _) = scratch.run("status a b");
    assert_eq!(status, 1);
    assert!(
        out.starts_with("queens count 16\n") && out.contains("spent, and about"),
        "{out}"
    );
    assert!(out.ends_with("in shards 2-3, 5 of 6.\n"), "{out}");
    let (status, out, error) = scratch.run("merge a b -o counts.csv");
    assert_eq!(
        (status, out.as_str(), scratch.path("counts.csv").exists()),
        (1, "", false)
    );
    assert!(
        error.contains("lacks units ") && error.contains("shards 2-3, 5 of 6"),
        "{error}"
    );

    for shard in [2, 3, 5] {
        scratch.ok(&format!("count 16 --shard {shard}/6 --state c"));
    }
    assert!(scratch.shell("cp c/* a").status.success());
    assert!(scratch.ok("status a b c").contains("It is finished"));
    scratch.ok("merge a b c -o counts.csv");
    assert_eq!(scratch.read("counts.csv"), ok("count 16 --format csv"));
}

#[test]
fn a_dataset_is_merged_from_its_shards() {
    let scratch = Scratch::new();
    for shard in 0..3 {
        scratch.ok(&format!(
            "dataset 8..12 --formats csv --shard {shard}/3 --state s"
        ));
    }
    assert!(!scratch.path("queens-dataset").exists());
    scratch.ok("merge s --audit 1000");
    scratch.ok("dataset 8..12 --formats csv --out plain");
    assert_same_folders(&scratch, "queens-dataset", "plain");
}

#[test]
fn a_renamed_journal_still_counts_and_an_unfinished_run_can_be_audited() {
    let scratch = Scratch::new();
    scratch.ok("count 16 --shard 0/2 --state s");
    std::fs::rename(
        scratch.path("s/0-of-2.journal"),
        scratch.path("s/node-0-of-2.journal"),
    )
    .unwrap();
    scratch.ok("count 16 --shard 0/2 --state s");
    assert_eq!(records(&scratch, "s/0-of-2.journal"), 0);
    let (status, _, error) = scratch.run("merge s --audit 3");
    assert!(
        status == 1 && error.starts_with("note: the audit agrees\nerror: the work is unfinished"),
        "{error}"
    );
}

#[test]
fn a_size_with_no_work_still_merges() {
    let scratch = Scratch::new();
    scratch.ok("count 2..3 --shard 1/2 --state s");
    assert_eq!(
        scratch.ok("merge s --format csv"),
        ok("count 2..3 --format csv")
    );
}
