//! Two processes in one folder, where the file system does not pass locks on.

use std::process::{Command, Stdio};
use std::time::SystemTime;

use super::{assert_same_folders, records};
use crate::running::{Running, wait_until};
use crate::{QUEENS, Scratch, assert_one_line_error, words};

/// Takes some seconds, and has many units.
const SLOW: &str =
    "dataset 15 --where \"knight_pairs > 11\" --formats csv --simd scalar --threads 1 --quiet";
/// What `flock` does where locks are refused, and where each machine has its own.
const NO_LOCKS: [&str; 2] = ["flock:error=ENOLCK", "flock:retval=0"];

/// Runs a command under a host name of its own, with a system call tampered with.
fn on_machine(scratch: &Scratch, host: &str, fault: &str, arguments: &str) -> Running {
    let script = format!(
        "hostname {host} && exec strace -D -o /dev/null -e trace=flock,?mkdir,mkdirat -e 'inject={fault}' \"$@\""
    );
    let mut command = Command::new("unshare");
    command
        .args([
            "--uts",
            "--map-root-user",
            "sh",
            "-c",
            &script,
            "sh",
            QUEENS,
        ])
        .args(words(arguments))
        .current_dir(scratch.path(""))
        .stdout(Stdio::null())
        .stderr(Stdio::piped());
    Running(command.spawn().unwrap())
}

/// The status and standard error.
fn outcome(mut running: Running) -> (Option<i32>, String) {
    let error = std::io::read_to_string(running.0.stderr.take().unwrap()).unwrap();
    (running.status(), error)
}

fn hidden_files(scratch: &Scratch, folder: &str) -> Vec<String> {
    let entries = scratch.path(folder).read_dir().into_iter().flatten();
    let names = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.starts_with('.')).collect()
}

#[test]
#[ignore = "needs strace and unshare"]
fn of_two_questions_that_start_at_once_one_wins() {
    let scratch = Scratch::new();
    // Each has seen an empty folder before either goes on.
    let pause = "?mkdir,mkdirat:delay_enter=1500000";
    let questions = ["count 12", "count 13"];
    let runs = [0, 1].map(|shard| {
        let command = format!("{} --state s --shard {shard}/2", questions[shard]);
        on_machine(&scratch, &format!("node{shard}"), pause, &command)
    });
    let outcomes = runs.map(outcome);
    let winner = usize::from(outcomes[1].0 == Some(0));
    let (status, error) = &outcomes[1 - winner];
    assert!(
        *status == Some(2) && error.contains("another question"),
        "{outcomes:?}"
    );
    assert_eq!(outcomes[winner].0, Some(0));
    let question = questions[winner];
    assert_eq!(
        scratch.ok(&format!("{question} --state s")),
        scratch.ok(question)
    );
}

#[test]
#[ignore = "needs strace and unshare"]
fn a_second_process_is_refused_a_shard_or_a_dataset_that_is_being_written() {
    for (fault, host) in NO_LOCKS.into_iter().zip(["first", "second"]) {
        for (command, folder, refusal) in [
            (
                "count 24 --threads 1 --state s",
                "s",
                "another process is running shard 0/1",
            ),
            (
                "dataset 19 --where knight_pairs>20 --formats csv --threads 1 --out d",
                "d",
                "another run is writing",
            ),
        ] {
            let scratch = Scratch::new();
            let mut first = on_machine(&scratch, "first", fault, command);
            wait_until(|| {
                scratch.path("s/0-of-1.journal").exists() || scratch.path("d/n19").exists()
            });
            let before = hidden_files(&scratch, folder);
            let mut second = on_machine(&scratch, host, fault, command);
            assert_eq!(second.status(), Some(2));
            assert!(outcome(second).1.contains(refusal));
            assert!(
                first.0.try_wait().unwrap().is_none() && hidden_files(&scratch, folder) == before
            );
        }
    }
}

#[test]
#[ignore = "needs strace and unshare"]
fn a_stalled_shard_is_taken_over_and_spoils_nothing_when_it_wakes() {
    let (scratch, command) = (Scratch::new(), format!("{SLOW} --state s --shard 0/1"));
    let first = on_machine(&scratch, "first", NO_LOCKS[1], &command);
    wait_until(|| records(&scratch, "s/0-of-1.journal") > 0);
    first.signal("STOP");
    let second = on_machine(&scratch, "second", NO_LOCKS[1], &command);
    let before = records(&scratch, "s/0-of-1.journal");
    wait_until(|| {
        records(&scratch, "s/0-of-1.journal") > before + 1
            || records(&scratch, "s/0-of-1.2.journal") > 0
    });
    first.signal("CONT");
    let [first, second] = [first, second].map(outcome);
    let report = scratch.ok("status s");
    assert!(!report.contains("Damage"), "{report}");
    assert!(
        first.0 == Some(2) && first.1.contains("taken over"),
        "{first:?}"
    );
    assert_eq!(second.0, Some(0));
    assert!(hidden_files(&scratch, "s").is_empty());
    scratch.ok("merge s --out merged");
    scratch.ok(&format!("{SLOW} --out plain"));
    assert_same_folders(&scratch, "merged", "plain");
}

#[test]
#[ignore = "needs strace and unshare"]
fn a_stalled_dataset_run_is_taken_over_and_moves_nothing_in_when_it_wakes() {
    let scratch = Scratch::new();
    let first = on_machine(&scratch, "first", NO_LOCKS[1], &format!("{SLOW} --out d"));
    wait_until(|| scratch.path("d/n15").exists());
    first.signal("STOP");
    let other_size = SLOW.replace("15", "9");
    let second = on_machine(
        &scratch,
        "second",
        NO_LOCKS[1],
        &format!("{other_size} --out d"),
    );
    assert_eq!(outcome(second).0, Some(0));
    first.signal("CONT");
    let (status, error) = outcome(first);
    assert!(status == Some(2) && error.contains("taken over"), "{error}");
    scratch.ok(&format!("{other_size} --out plain"));
    assert_same_folders(&scratch, "d", "plain");
}

#[test]
fn a_lease_that_another_machine_keeps_touching_is_respected() {
    let scratch = Scratch::new();
    for (lease, command, refusal) in [
        (
            "d/.queens-lease.dataset.far-1-1.0",
            "dataset 4 --out d",
            "another run is writing",
        ),
        (
            "s/.queens-lease.0a0a0a0a-1-of-2.far-1-1.0",
            "count 4 --state s --shard 0/2",
            "another question",
        ),
    ] {
        scratch.write(lease, "");
        let (before, file) = (
            scratch.contents(),
            std::fs::File::create(scratch.path(lease)).unwrap(),
        );
        let mut command = scratch.command(command);
        let mut child = command
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        wait_until(|| {
            file.set_modified(SystemTime::now()).unwrap();
            child.try_wait().unwrap().is_some()
        });
        assert_one_line_error(&child.wait_with_output().unwrap(), &[refusal]);
        assert!(scratch.contents() == before);
    }
}

#[test]
fn the_work_of_a_machine_that_fell_silent_is_kept_and_its_files_are_left_alone() {
    let scratch = Scratch::new();
    scratch.ok("count 14 --state s");
    let whole = scratch.read("s/0-of-1.journal");
    // Its last line may be one that it has yet to finish.
    let torn = &whole[..whole.len() - 3];
    scratch.write("s/0-of-1.journal", torn);
    let job = &whole.split("\"id\":\"").nth(1).unwrap()[..8];
    scratch.write(&format!("s/.queens-lease.{job}-0-of-1.far-1-1.0"), "");
    assert_eq!(scratch.ok("count 14 --state s"), scratch.ok("count 14"));
    assert_eq!(scratch.read("s/0-of-1.journal"), torn);
    assert_eq!(records(&scratch, "s/0-of-1.2.journal"), 1);
}
