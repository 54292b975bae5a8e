//! Runs that would never finish: they stream, warn, and stop when told to.

use std::io::{BufRead, BufReader, Read, read_to_string};
use std::thread::sleep;
use std::time::Duration;

use super::Scratch;
use super::running::{Running, wait_until};

/// Takes some seconds, and needs little disk.
const SLOW_DATASET: &str =
    "dataset 16 --fundamental --formats csv --fields n --simd scalar --threads 1 --out d";

fn first_lines(from: impl Read, count: usize) -> Vec<String> {
    BufReader::new(from)
        .lines()
        .take(count)
        .map(Result::unwrap)
        .collect()
}

fn has_temporary_file(scratch: &Scratch, folder: &str) -> bool {
    let mut entries = scratch
        .path(folder)
        .read_dir()
        .into_iter()
        .flatten()
        .flatten();
    entries.any(|entry| entry.file_name().to_string_lossy().starts_with(".queens"))
}

#[test]
fn a_closed_pipe_ends_a_run_silently_even_between_rows() {
    for (arguments, lines) in [("list 24 -q", 5), ("list 64 -q", 1), ("count 1..30 -q", 3)] {
        let mut run = Running::start(&Scratch::new(), arguments);
        assert_eq!(
            first_lines(run.0.stdout.take().unwrap(), lines).len(),
            lines
        );
        assert_eq!(run.status(), Some(0), "{arguments}");
        assert_eq!(read_to_string(run.0.stderr.take().unwrap()).unwrap(), "");
    }
}

#[test]
fn a_run_of_days_says_so_and_goes_on() {
    for arguments in ["list 24 -o /dev/null", "count 1..26", "list 64 --limit 1"] {
        let mut run = Running::start(&Scratch::new(), &format!("{arguments} --threads 1"));
        let note = first_lines(run.0.stderr.as_mut().unwrap(), 1).concat();
        assert!(
            note.starts_with("note: ") && (note.contains(" days") || note.contains(" years")),
            "{note}"
        );
        run.signal("INT");
        assert_eq!(run.fatal_signal(), Some(2), "{arguments}");
    }
}

#[test]
fn slow_classes_point_to_the_total_alone() {
    let mut run = Running::start(
        &Scratch::new(),
        "count 21 --where q1<15 --where q2>3 --threads 1",
    );
    let note = first_lines(run.0.stderr.as_mut().unwrap(), 1).concat();
    assert!(note.contains("--fields total leaves them out"), "{note}");
    run.signal("INT");
    assert_eq!(run.fatal_signal(), Some(2));
}

#[test]
fn a_signal_leaves_no_temporary_file_and_the_older_ones_untouched() {
    let scratch = Scratch::new();
    scratch.write("a.csv", "older");
    let before = scratch.contents();
    for (arguments, folder) in [
        ("list 64 -o a.csv", ""),
        ("list 20 -o b.csv.zst", ""),
        ("count 30 -o a.csv", ""),
        (SLOW_DATASET, "d"),
    ] {
        for (signal, number) in [("INT", 2), ("TERM", 15)] {
            let mut run = Running::start(&scratch, arguments);
            wait_until(|| has_temporary_file(&scratch, folder));
            run.signal(signal);
            assert_eq!(run.fatal_signal(), Some(number), "{arguments}");
            assert!(scratch.contents() == before, "{arguments}");
        }
    }
}

#[test]
fn a_second_run_is_kept_out_of_a_dataset_and_clears_up_after_a_killed_one() {
    let scratch = Scratch::new();
    let mut first = Running::start(&scratch, SLOW_DATASET);
    wait_until(|| has_temporary_file(&scratch, "d"));
    super::assert_one_line_error(
        &scratch.command("dataset 4 --out d").output().unwrap(),
        &["another run"],
    );
    first.signal("KILL");
    assert_eq!(first.status(), None);
    scratch.ok("dataset 4 --out d");
    assert!(!has_temporary_file(&scratch, "d"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_terminal_is_cleared_up_after_but_nohup_still_works() {
    for (disposition, number) in [("--default-signal=HUP", 1), ("--ignore-signal=HUP", 15)] {
        let scratch = Scratch::new();
        let mut command = std::process::Command::new("env");
        command.args([
            disposition,
            super::QUEENS,
            "-q",
            "list",
            "64",
            "-o",
            "a.csv",
        ]);
        let mut run = Running(command.current_dir(scratch.path("")).spawn().unwrap());
        wait_until(|| has_temporary_file(&scratch, ""));
        run.signal("HUP");
        if number == 15 {
            sleep(Duration::from_millis(300));
            run.signal("TERM");
        }
        assert_eq!(run.fatal_signal(), Some(number));
        assert!(scratch.contents().is_empty());
    }
}

#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_ends_a_shell_loop() {
    use std::os::unix::process::CommandExt;
    // The one dies at once, and the other after it has removed its temporary file.
    for output in [">rows.csv", "-o rows.csv"] {
        let scratch = Scratch::new();
        let script = format!("for n in 64 4; do : >began-$n; \"$0\" -q list $n {output}; done");
        let mut bash = std::process::Command::new("env");
        bash.args(["--default-signal=INT", "bash", "-c", &script, super::QUEENS]);
        bash.current_dir(scratch.path("")).process_group(0);
        let mut run = Running(bash.spawn().unwrap());
        let has_header = || {
            scratch
                .path("rows.csv")
                .metadata()
                .is_ok_and(|file| file.len() > 0)
        };
        wait_until(|| has_header() || has_temporary_file(&scratch, ""));
        // A terminal sends it to the whole group.
        scratch.shell(&format!("kill -INT -{}", run.0.id()));
        assert_eq!(run.fatal_signal(), Some(2), "{output}");
        assert!(!scratch.path("began-4").exists() && !has_temporary_file(&scratch, ""));
    }
}

#[test]
fn a_signal_that_the_parent_ignores_is_ignored() {
    for signal in ["INT", "TERM", "HUP"] {
        let scratch = Scratch::new();
        let output = scratch.shell(&format!(
            "mkfifo input; trap '' {signal}; \"$0\" query input -o a.columns &
             exec 3>input; kill -{signal} $!; sleep 0.3; echo 2 4 1 3 >&3; exec 3>&-; wait $!"
        ));
        assert!(output.status.success(), "{signal}");
        assert_eq!(scratch.read("a.columns"), "2 4 1 3\n");
    }
}

#[test]
fn a_file_that_appears_during_a_dataset_run_is_not_replaced() {
    let scratch = Scratch::new();
    let mut run = Running::start(&scratch, &format!("{SLOW_DATASET} -q"));
    wait_until(|| scratch.path("d/n16").exists());
    scratch.write("d/n16/classes.csv", "mine");
    assert_eq!(run.status(), Some(2));
    assert_eq!(scratch.read("d/n16/classes.csv"), "mine");
}

#[test]
fn a_signal_does_not_wait_for_input() {
    let scratch = Scratch::new();
    assert!(scratch.shell("mkfifo silent").status.success());
    let mut run = Running::start(&scratch, "query silent -o a.csv");
    wait_until(|| has_temporary_file(&scratch, ""));
    run.signal("INT");
    assert_eq!(run.fatal_signal(), Some(2));
    assert!(!has_temporary_file(&scratch, "") && !scratch.path("a.csv").exists());
}

#[test]
fn a_signal_does_not_wait_for_an_estimate() {
    let (scratch, slow_to_test) = (
        Scratch::new(),
        format!("{}toroidal", "q1=q2||".repeat(9000)),
    );
    for command in [
        "count 18..32 -o a.csv",
        "dataset 18..64",
        "solve 18 -o a.csv",
    ] {
        let mut run = Running::start(&scratch, &format!("{command} --where {slow_to_test}"));
        std::thread::sleep(std::time::Duration::from_millis(700));
        run.signal("INT");
        assert_eq!(run.fatal_signal(), Some(2), "{command}");
        assert!(scratch.contents().is_empty(), "{command}");
    }
}
