//! What a kill leaves in a dataset folder, and what the next run makes of it.

use std::fs;
use std::os::unix::process::ExitStatusExt;

use super::fixtures::{SELECTED_SPLIT, stored};
use super::{hash, manifest};
use crate::{Scratch, contents};

/// A folder changes only in these, or when a file is made just before one. The `?` is for those that a CPU lacks.
const CALLS: [&str; 6] = [
    "?mkdir,mkdirat",
    "write",
    "fsync",
    "?rename,?renameat,renameat2",
    "?unlink,?rmdir",
    "unlinkat",
];

/// Kills a command before each file operation in turn, each time in a new folder, and has that inspected.
fn kill_at_each_call(prepare: impl Fn() -> Scratch, command: &str, inspect: impl Fn(&Scratch)) {
    let mut kills = 0;
    for call in CALLS.iter().flat_map(|calls| calls.split(',')) {
        for nth in 1.. {
            let scratch = prepare();
            let output = kill_at(&scratch, command, call, nth);
            if output.status.signal().is_none() {
                assert!(output.status.success(), "{output:?}");
                break;
            }
            println!("killed at {call} number {nth}");
            assert_names_only_whole_files(&scratch);
            inspect(&scratch);
            kills += 1;
        }
    }
    assert!(kills > 15, "{kills}");
}

fn kill_at(scratch: &Scratch, command: &str, call: &str, nth: u32) -> std::process::Output {
    scratch.shell(&format!(
        "exec strace -o /dev/null -e 'trace={call}' -e 'inject={call}:signal=KILL:when={nth}' \
         \"$0\" {command} --threads 1 --quiet"
    ))
}

fn assert_names_only_whole_files(scratch: &Scratch) {
    let hidden = contents(&scratch.path("")).into_keys().find(|path| {
        let path = path.to_string_lossy();
        path.starts_with("d/n") && path.contains("/.")
    });
    assert_eq!(hidden, None);
    if !scratch.path("d/datapackage.json").exists() {
        return;
    }
    for resource in manifest(scratch)["resources"].as_array().unwrap() {
        let bytes = fs::read(scratch.path("d").join(resource["path"].as_str().unwrap()));
        let hash = hash(bytes.unwrap());
        assert_eq!(resource["hash"], hash, "{}", resource["path"]);
    }
}

fn written(commands: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    for command in commands {
        scratch.ok(&format!("dataset {command} --out d"));
    }
    scratch
}

#[test]
#[ignore = "needs strace"]
fn a_kill_in_the_first_size_leaves_a_folder_that_any_run_can_have() {
    let outcomes = [written(&["6"]), written(&["5..6"])].map(|scratch| scratch.contents());
    let other_options = written(&["6 --fundamental"]).contents();
    kill_at_each_call(Scratch::new, "dataset 5 --out d", |scratch| {
        let (status, boards, _) = scratch.run("query d --format columns");
        assert_eq!(boards.lines().count(), if status == 0 { 10 } else { 0 });
        scratch.ok("dataset 6 --out d");
        assert!(scratch.contents() == outcomes[usize::from(status == 0)]);
    });
    kill_at_each_call(Scratch::new, "dataset 5 --out d", |scratch| {
        if scratch.run("check d").0 != 0 {
            scratch.ok("dataset 6 --fundamental --out d");
            assert!(scratch.contents() == other_options);
        }
    });
}

#[test]
#[ignore = "needs strace"]
fn a_kill_in_a_later_size_is_mended_by_a_run_for_any_size() {
    let [without, with] =
        [written(&["4", "6"]), written(&["4..6"])].map(|scratch| scratch.contents());
    for (sizes, always_has_it) in [("6", false), ("5..6", true)] {
        kill_at_each_call(
            || written(&["4"]),
            "dataset 5 --out d",
            |scratch| {
                scratch.ok("check d");
                let has_it = always_has_it || manifest(scratch)["queens"]["summary"][1]["n"] == 5;
                scratch.ok(&format!("dataset {sizes} --out d"));
                assert!(scratch.contents() == *if has_it { &with } else { &without });
            },
        );
    }
}

#[test]
#[ignore = "needs strace"]
fn so_is_a_kill_of_the_run_that_mends() {
    let expected = written(&["4", "6"]).contents();
    let killed_at_last_rename = || {
        let scratch = written(&["4"]);
        let output = kill_at(&scratch, "dataset 5 --out d", CALLS[3], 7);
        assert!(output.status.signal().is_some() && scratch.read("d/summary.csv").contains("\n5,"));
        scratch
    };
    kill_at_each_call(killed_at_last_rename, "dataset 6 --out d", |scratch| {
        scratch.ok("dataset 6 --out d");
        assert!(scratch.contents() == expected);
    });
}

#[test]
#[ignore = "needs strace"]
fn a_killed_job_carries_on_in_its_own_journal_and_leaves_no_lease() {
    let command = "dataset 5 --formats csv --state s --out d";
    let files = |scratch: &Scratch| {
        scratch.ok(command);
        let mut files = scratch.contents();
        // Its records have times.
        files
            .remove(std::path::Path::new("s/0-of-1.journal"))
            .unwrap();
        // A kill may leave boards that no record names.
        files.remove(std::path::Path::new("s/0-of-1.part")).unwrap();
        files
    };
    let expected = files(&Scratch::new());
    kill_at_each_call(Scratch::new, command, |scratch| {
        assert!(files(scratch) == expected)
    });
}

#[test]
#[ignore = "needs strace"]
fn a_kill_mixes_no_rules_in_an_older_split() {
    let options = format!("{SELECTED_SPLIT} --out d");
    let older = stored("version-3").read("d/n08/classes.csv");
    let prepare = || stored("version-3");
    kill_at_each_call(prepare, &format!("dataset 9 {options}"), |scratch| {
        scratch.ok(&format!("dataset 7 {options}"));
        scratch.ok("check d");
        assert_eq!(scratch.read("d/n08/classes.csv"), older);
    });
    // Split anew, and killed with some of the new files in.
    for nth in 1..=7 {
        let scratch = stored("version-3");
        fs::remove_dir_all(scratch.path("d/n08")).unwrap();
        let output = kill_at(&scratch, &format!("dataset 8 {options}"), CALLS[3], nth);
        assert!(output.status.signal().is_some());
        scratch.ok(&format!("dataset 8 {options}"));
        scratch.ok("check d");
        assert_ne!(scratch.read("d/n08/classes.csv"), older);
    }
}

#[test]
#[ignore = "needs strace"]
fn a_file_that_was_changed_after_a_kill_is_the_users() {
    let scratch = written(&["4"]);
    assert!(
        kill_at(&scratch, "dataset 5 --out d", CALLS[3], 4)
            .status
            .signal()
            .is_some()
    );
    assert!(scratch.path("d/n05/classes.csv").exists());
    scratch.write("d/n05/classes.csv", "mine");
    scratch.ok("dataset 6 --out d");
    assert_eq!(scratch.read("d/n05/classes.csv"), "mine");
    scratch.refuses(
        "dataset 5 --out d",
        &["classes.csv", "not written by queens"],
    );
}

/// An older release put the manifest in first, and tried a size's folder with an empty file.
#[test]
fn what_a_kill_of_an_older_release_left_is_mended_by_a_run_for_another_size() {
    let scratch = written(&["4..5"]);
    for file in ["classes.txt", "solutions.csv", "solutions.txt"] {
        fs::remove_file(scratch.path("d/n05").join(file)).unwrap();
    }
    scratch.write("d/summary.csv", &written(&["4"]).read("d/summary.csv"));
    scratch.write("d/n05/.queens-partial-a1B2c3", "");
    scratch.write(
        "d/.queens-partial-d4E5f6/n05-classes.txt.partial",
        "Class 1",
    );
    let (status, report, _) = scratch.run("check d");
    assert!(
        status == 1 && report.contains("solutions.csv: the file is missing"),
        "{report}"
    );

    let (status, _, notes) = scratch.run("dataset 6 --out d");
    assert!(
        status == 0 && notes.contains("'d/n05' lacks files"),
        "{notes}"
    );
    assert!(scratch.contents() == written(&["4..6"]).contents());
}

#[test]
fn a_merge_mends_a_size_that_is_not_its_own() {
    let scratch = written(&["5"]);
    fs::remove_file(scratch.path("d/n05/solutions.csv")).unwrap();
    scratch.ok("dataset 6 --state s --out d");
    assert!(contents(&scratch.path("d")) == contents(&written(&["5..6"]).path("d")));
}

#[test]
fn a_size_whose_folder_was_deleted_leaves_the_manifest() {
    let scratch = written(&["4..5"]);
    fs::remove_dir_all(scratch.path("d/n05")).unwrap();
    assert_eq!(scratch.run("check d").0, 1);
    let (status, _, notes) = scratch.run("dataset 4 --out d");
    assert!(status == 0 && notes.contains("drops size 5"), "{notes}");
    assert!(scratch.contents() == written(&["4"]).contents());
}
