//! Runs that are killed, interrupted or out of space, and then run again.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::thread::sleep;
use std::time::Instant;

use super::{assert_same_folders, records};
use crate::running::{Running, wait_until};
use crate::{Scratch, ok};

const COUNT: &str = "count 17 --format csv";
/// With few fields and no vectors, the search takes about as long as the merge.
const DATASET: &str = "dataset 12..13 --formats csv --fields solution --simd scalar";
const JOURNAL: &str = "s/0-of-1.journal";

/// Kills the command at 50 moments within its usual time, and each time has `check` run it again.
fn kill_often(scratch: &Scratch, command: &str, check: impl Fn()) {
    let (start, mut random) = (Instant::now(), fastrand::Rng::with_seed(8));
    scratch.ok(command);
    let (mut usual, all) = (start.elapsed(), records(scratch, JOURNAL));
    let (mut killed, mut midway) = (0, 0);
    while killed < 50 {
        for folder in ["s", "d"] {
            let _ = fs::remove_dir_all(scratch.path(folder));
        }
        let mut running = Running::start(scratch, command);
        let moment = usual.mul_f64(random.f64());
        sleep(moment);
        running.0.kill().unwrap();
        if running.0.wait().unwrap().signal().is_none() {
            // The machine has got faster, and this one was over.
            usual = moment;
            continue;
        }
        killed += 1;
        midway += usize::from((1..all).contains(&records(scratch, JOURNAL)));
        check();
        assert_eq!(records(scratch, JOURNAL), all, "a unit was done twice");
    }
    assert!(midway > 0);
}

#[test]
fn a_count_survives_sigkill() {
    let (scratch, command, expected) = (Scratch::new(), format!("{COUNT} --state s"), ok(COUNT));
    assert!(expected.contains("17,95815104,11977939,"));
    kill_often(&scratch, &command, || {
        assert_eq!(scratch.ok(&command), expected)
    });
}

#[test]
fn a_dataset_survives_sigkill() {
    let (scratch, command) = (Scratch::new(), format!("{DATASET} --state s --out d"));
    scratch.ok(&format!("{DATASET} --out plain"));
    kill_often(&scratch, &command, || {
        scratch.ok(&command);
        assert_same_folders(&scratch, "d", "plain");
    });
}

#[test]
fn a_signal_keeps_the_finished_units_and_no_other() {
    for (signal, number) in [("INT", 2), ("TERM", 15)] {
        let scratch = Scratch::new();
        let mut running = Running::start(&scratch, "count 22 --state s");
        wait_until(|| records(&scratch, JOURNAL) >= 2);
        running.signal(signal);
        assert_eq!(running.fatal_signal(), Some(number));
        let (status, out, _) = scratch.run("status s");
        assert!(status == 1 && !out.contains("Damage"), "{out}");
        let state = queens::State::open([scratch.path("s")], &queens::Settings::new()).unwrap();
        assert_eq!(
            state.audit(usize::MAX, &queens::Settings::new()).unwrap(),
            None
        );
    }
}

#[test]
fn a_file_that_may_grow_no_more_stops_the_run_and_spoils_nothing() {
    let scratch = Scratch::new();
    scratch.ok(&format!("{DATASET} --out plain"));
    let (count, dataset) = (
        format!("{COUNT} --state c"),
        format!("{DATASET} --state s --out d"),
    );
    // In blocks of 512 bytes. Each run gets further: into the header, the records, the boards and the merge.
    for (command, blocks) in [
        (&count, &[0, 1, 3, 6][..]),
        (&dataset, &[0, 1, 5, 200, 3000]),
    ] {
        for blocks in blocks {
            let output = scratch.shell(&format!(
                "ulimit -f {blocks}; exec \"$0\" {command} --quiet"
            ));
            crate::assert_one_line_error(&output, &["cannot write", "make room"]);
        }
    }
    assert_eq!(scratch.ok(&count), ok(COUNT));
    scratch.ok(&dataset);
    assert_same_folders(&scratch, "d", "plain");
}

#[test]
#[ignore = "needs leave to mount a file system"]
fn so_does_a_full_disk() {
    let scratch = Scratch::new();
    for (command, room) in [
        (COUNT.to_owned(), "4k"),
        (format!("{DATASET} --out d"), "200k"),
    ] {
        let run = format!("\"$0\" {command} --state small/s");
        scratch.write(
            "run.sh",
            &format!(
                "mkdir -p small && mount -t tmpfs -o size={room} none small || exit
                 {run}; [ $? = 2 ] && mount -o remount,size=50m small && {run}"
            ),
        );
        let output =
            scratch.shell("unshare --mount --map-root-user sh -c \"$(cat run.sh)\" \"$0\"");
        let (out, error) = (
            String::from_utf8_lossy(&output.stdout),
            String::from_utf8_lossy(&output.stderr),
        );
        assert!(
            output.status.success()
                && error.contains("No space left")
                && error.contains("carrying on"),
            "{error}"
        );
        assert!(command != COUNT || out == ok(COUNT));
    }
    scratch.ok(&format!("{DATASET} --out plain"));
    assert_same_folders(&scratch, "d", "plain");
}
