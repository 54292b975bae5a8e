//! With little memory, a run uses fewer threads, or is refused with the figure. It never aborts.

use std::process::Output;

use crate::{Scratch, assert_one_line_error, ok};

fn under(scratch: &Scratch, limit: &str, arguments: &str) -> Output {
    scratch.shell(&format!("ulimit {limit}; exec \"$0\" {arguments}"))
}

#[test]
fn a_count_that_cannot_fit_is_refused_with_the_figure() {
    let scratch = Scratch::new();
    for limit in ["-v", "-d"] {
        for arguments in [
            "count 30",
            "count 20..30",
            "count 20..30 --state s",
            "count 20..30 --estimate --time-units",
            "count 30 --by q1 --fields total",
            "count 23 --verify",
            "count 24 --by knight_pairs --state s",
        ] {
            assert_one_line_error(
                &under(
                    &scratch,
                    &format!("{limit} 100000"),
                    &format!("{arguments} --quiet"),
                ),
                &[
                    "needs about",
                    &format!("MB of memory left under ulimit {limit}"),
                ],
            );
        }
        let job = under(
            &scratch,
            &format!("{limit} 200000"),
            "count 26 --state s --quiet",
        );
        assert_one_line_error(&job, &["needs about"]);
    }
}

#[test]
fn too_many_threads_give_way_and_change_no_result() {
    for arguments in [
        "count 18",
        "count 11..13 --verify",
        "count 12 --by knight_pairs",
        "count 12 --by solution",
        "count 13 --state s",
        "heatmap 12",
        "list 12 --fields class_id,solution",
        "list 18 --where central_symmetry --format columns",
        "solve 13 --where 'knight_pairs > 13'",
        "dataset 4..12 --formats csv,parquet",
    ] {
        let free = Scratch::new();
        let expected = free.shell(&format!("\"$0\" {arguments}"));
        assert!(!expected.stdout.is_empty() || expected.status.code() == Some(1));
        for limit in ["-v 500000", "-v 800000", "-d 100000"] {
            let scratch = Scratch::new();
            let found = under(&scratch, limit, &format!("{arguments} --threads 2000"));
            assert!(
                (found.status, &found.stdout) == (expected.status, &expected.stdout),
                "{arguments} under {limit}: {}",
                String::from_utf8_lossy(&found.stderr)
            );
        }
    }
}

/// The limit rises until the run is let in, so the model is tried where it has least to spare.
#[test]
fn a_run_that_is_let_in_has_room_to_finish() {
    for (arguments, step) in [
        ("count 18 --fields total", 1000),
        ("count 12 --by solution", 2000),
    ] {
        let (scratch, expected) = (Scratch::new(), ok(arguments));
        let mut outputs = (0..100).map(|more| {
            let limit = format!("-d {}", 8000 + more * step);
            under(&scratch, &limit, &format!("{arguments} --quiet"))
        });
        assert_one_line_error(&outputs.next().unwrap(), &["needs about"]);
        let first = outputs
            .find(|output| output.status.code() != Some(2))
            .unwrap();
        assert!(first.status.success(), "{arguments}: {}", first.status);
        assert!(first.stdout == expected.as_bytes(), "{arguments}");
    }
}

/// The search fills these rows first, so their matches lie on a few of its branches.
#[test]
fn matches_that_the_sample_missed_cannot_exhaust_the_memory() {
    let arguments =
        "count 15 --by solution --where 'q8 = 1 and q7 in 3..4 or knight_pairs > 20' --quiet";
    let output = under(&Scratch::new(), "-d 16000", arguments);
    assert_one_line_error(&output, &["with the groups found so far", "needs about"]);
}

#[test]
fn a_thread_that_cannot_be_started_is_an_error_and_no_panic() {
    let scratch = Scratch::new();
    for arguments in ["count 8", "list 8 -o boards.csv", "dataset 8"] {
        let mut command = scratch.command(arguments);
        let output = command.env("RUST_MIN_STACK", (1_u64 << 60).to_string());
        assert_one_line_error(&output.output().unwrap(), &["cannot start a thread"]);
        assert!(scratch.contents().is_empty(), "{arguments}");
    }
}

#[test]
fn an_expression_is_unrolled_under_a_cap_or_refused_at_once() {
    const THREE: &str = "for i in 1..n for j in 1..n for k in 1..n";
    let solve = |ranges: &str| {
        let arguments = format!("solve 32 --where 'sum(q[i] * q[j] * q[k] - i {ranges}) > 1'");
        under(&Scratch::new(), "-v 300000", &arguments)
    };
    assert!(solve(THREE).status.success());
    for (ranges, phrase) in [
        (
            format!("{THREE} for l in 1..n"),
            "more than 2,000,000 terms",
        ),
        (format!("{THREE} for l in 1..6"), "allow more memory"),
    ] {
        let output = solve(&ranges);
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && error.contains(phrase),
            "{error}"
        );
    }
}

#[test]
fn more_groups_than_fit_stop_with_the_reason() {
    let arguments =
        "count 15 --by 'sum(q[i] * 16 ** (i - 1) for i in 1..n)' --fields total --quiet";
    assert_one_line_error(
        &under(&Scratch::new(), "-d 100000", arguments),
        &["with the groups found so far", "--fields 'sum(q[i]"],
    );
}
