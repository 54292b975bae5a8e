//! State folders that must not be mixed or merged.

use itertools::Itertools;

use super::records;
use crate::Scratch;
use crate::running::{Running, wait_until};

/// Changes the text of each line, and gives it a checksum that fits, as a faulty machine or another release would.
fn forge(scratch: &Scratch, journal: &str, change: impl Fn(&str) -> String) {
    let text = scratch.read(journal);
    let id = text.split("\"id\":\"").nth(1).unwrap()[..8].to_owned();
    let forged = text.lines().map(|line| {
        let Some((text, _)) = line.rsplit_once(' ') else {
            return "\n".into();
        };
        let (text, id) = (change(text), if line.starts_with('{') { "" } else { &id });
        format!(
            "{text} {:08x}\n",
            crc32fast::hash(format!("{id}{text}").as_bytes())
        )
    });
    scratch.write(journal, &forged.collect::<String>());
}

/// Adds to the result of unit 3.
fn miscount(more: u128) -> impl Fn(&str) -> String {
    move |text| match text.rsplit_once(' ') {
        Some((rest, result)) if text.starts_with("3 ") => {
            format!("{rest} {}", result.parse::<u128>().unwrap() + more)
        }
        _ => text.into(),
    }
}

#[test]
fn a_folder_of_another_question_is_left_alone() {
    let scratch = Scratch::new();
    scratch.ok("count 9 --where \"q1 < 5\" --queen e5 --shard 0/2 --state s");
    scratch.ok("count 9 --queen E5 --where Q1<5 --shard 1/2 --state s --threads 1");
    scratch.ok("dataset 9 --formats csv --shard 0/2 --state other");
    for command in [
        "count 9 --state s",
        "count 9 --where q1<6 --queen e5 --shard 0/2 --state s",
        "count 9 --where q1<5 --queen e5 --fields total --shard 1/2 --state s",
        "dataset 9 --state s",
        "slurm --shards 2 -- count 10 --state s",
    ] {
        scratch.refuses(
            command,
            &["of-2.journal' is of another question, `count 9 --where \"q1 < 5\" --queen \"e5\"`"],
        );
    }
    scratch.refuses(
        "dataset 9 --shard 1/2 --state other",
        &["`dataset 9 --formats csv`", "`dataset 9`"],
    );
    for command in ["status s other", "merge s other"] {
        scratch.refuses(
            command,
            &[
                "'other/0-of-2.journal' is of another question",
                "'s/0-of-2.journal'",
            ],
        );
    }
}

#[test]
fn another_division_or_a_newer_format_is_named() {
    let scratch = Scratch::new();
    for folder in ["same", "divided", "newer"] {
        scratch.ok(&format!("count 16 --state {folder}"));
    }
    forge(&scratch, "divided/0-of-1.journal", |text| {
        text.replace("\"division\":\"", "\"division\":\"0")
    });
    forge(&scratch, "newer/0-of-1.journal", |text| {
        text.replace("{\"queens_journal\":2,", "{\"queens_journal\":3,")
    });
    for command in [
        "count 16 --state divided",
        "count 16 --state divided --shard 0/2",
        "merge same divided",
        "merge divided --audit 1",
    ] {
        scratch.refuses(
            command,
            &["'divided/0-of-1.journal' divides the work in another way"],
        );
    }
    assert_eq!(scratch.ok("merge divided"), scratch.ok("merge same"));
    for command in ["count 16 --state newer", "status newer", "merge newer"] {
        scratch.refuses(
            command,
            &[
                "'newer/0-of-1.journal' has format version 3",
                "newer release",
            ],
        );
    }
}

#[test]
fn a_wrong_result_is_caught_by_overlap_by_its_sum_or_by_an_audit() {
    let scratch = Scratch::new();
    for folder in ["right", "odd", "wrong"] {
        scratch.ok(&format!("count 16 --state {folder}"));
    }
    forge(&scratch, "odd/0-of-1.journal", miscount(1));
    forge(&scratch, "wrong/0-of-1.journal", miscount(8 * 840));
    scratch.refuses("merge odd", &["size 16 do not add up"]);
    for command in ["merge right wrong -o t.csv", "status right wrong"] {
        scratch.refuses(
            command,
            &[
                "disagree about unit 3,",
                "'right/0-of-1.journal', line",
                "'wrong/0-of-1.journal', line",
            ],
        );
    }
    let (status, out, error) = scratch.run("merge wrong --audit 9999");
    assert!(
        status == 1 && out.is_empty() && error.contains("disagrees about unit 3,"),
        "{error}"
    );
}

#[test]
fn a_dataset_that_has_lost_a_class_or_a_solution_is_not_written() {
    let scratch = Scratch::new();
    scratch.ok("dataset 8 --state right --out whole");
    for (unit, folder) in [("0 ", "classes"), ("1 ", "solutions")] {
        scratch.ok(&format!("dataset 8 --state {folder} --shard 0/1"));
        forge(&scratch, &format!("{folder}/0-of-1.journal"), |text| {
            let mut words = text.split(' ').map(str::to_owned).collect_vec();
            if text.starts_with(unit) {
                words[4] = (words[4].parse::<u64>().unwrap() - 1).to_string();
            }
            words.join(" ")
        });
        scratch.refuses(
            &format!("merge {folder}"),
            &["size 8 do not fit together", "--audit"],
        );
        scratch.refuses(
            &format!("merge {folder} --out whole"),
            &["size 8 is in 'whole' already"],
        );
    }
}

#[test]
fn a_shard_has_one_process_at_a_time() {
    let scratch = Scratch::new();
    let running = Running::start(&scratch, "count 22 --shard 1/2 --state s --threads 1");
    wait_until(|| records(&scratch, "s/1-of-2.journal") > 0);
    running.signal("STOP");
    wait_until(|| {
        let before = scratch.contents();
        scratch.run("status s").0 == 1 && scratch.contents() == before
    });
    scratch.refuses(
        "count 22 --shard 1/2 --state s",
        &["another process is running shard 1/2"],
    );
    let _sibling = Running::start(&scratch, "count 22 --shard 0/2 --state s --threads 1");
    wait_until(|| records(&scratch, "s/0-of-2.journal") > 0);
}

#[test]
fn bad_arguments_are_named() {
    let scratch = Scratch::new();
    scratch.ok("count 8 --fields total --state count");
    scratch.ok("dataset 4 --shard 0/1 --state dataset");
    scratch.write("mine/0-of-1.journal", "Dear diary");
    scratch.write("taken/summary.csv", "mine");
    scratch.write("taken/0-of-1.part", "mine");
    for (arguments, phrases) in [
        (
            "count 8 --state s --shard 4/4",
            &["no shard 4/4", "0/4 to 3/4"][..],
        ),
        ("count 8 --state s --shard 0/0", &["0 shards"]),
        ("count 8 --state s --shard -1/4", &["'-1/4' is not a shard"]),
        ("count 8 --shard 0/4", &["--state"]),
        ("count 8 --state s --verify", &["--verify"]),
        (
            "count 8 --state s --by canonical",
            &["by canonical", "dataset"],
        ),
        ("count 8 --state s -o missing/t.csv", &["cannot write"]),
        ("count 33 --state s", &["size 33"]),
        ("count 8 --state mine", &["no journal of queens"]),
        ("count 8 --state taken/summary.csv", &["not a folder"]),
        (
            "dataset 8 --state s --out taken",
            &["not written by queens"],
        ),
        (
            "dataset 8 --state s --where toroidal --fields id",
            &["id and class_id"],
        ),
        ("dataset 4 --state taken", &["0-of-1.part' has no journal"]),
        ("status nowhere", &["no journal in 'nowhere'"]),
        ("merge count nowhere", &["no journal in 'nowhere'"]),
        ("merge taken", &["no journal in 'taken'"]),
        ("merge count --out d", &["it is a count"]),
        ("merge count --fields fundamental", &["only totals"]),
        ("merge dataset -o t.csv", &["it is a dataset"]),
    ] {
        scratch.refuses(arguments, phrases);
    }
    assert_eq!(
        scratch.ok("merge count").split_whitespace().collect_vec(),
        ["n", "total", "8", "92"]
    );
}
