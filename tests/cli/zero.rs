//! Selections count from 1, whatever the boards do.

use super::{Scratch, ok};

#[test]
fn a_queen_is_not_compared_with_0() {
    let scratch = Scratch::new();
    scratch.write("mine.txt", "1 3 0 2");
    for command in [
        "list 8 --zero-based",
        "solve 8",
        "heatmap 8",
        "count 1..8 --plot a.svg",
        "count 8 --state s",
        "count 8 --explain",
        "dataset 8",
        "query mine.txt",
        "slurm --shards 2 -- count 8",
    ] {
        for expression in ["q1=0", "0=q1", "q1 != 0", "q2 in 0..3"] {
            let (status, out, error) = scratch.run(&format!("{command} --where \"{expression}\""));
            assert_eq!((status, out.as_str()), (2, ""), "{command} {expression}");
            assert!(error.contains("count columns from 1"), "{error}");
        }
    }
    assert_eq!(scratch.contents().len(), 1);
}

#[test]
fn with_boards_from_0_a_selection_that_numbers_columns_gets_a_note() {
    let scratch = Scratch::new();
    scratch.write("mine.txt", "0 4 7 5 2 6 1 3");
    scratch.write("a.param", "n = 8 init = [[0, 0]]");
    let has_note = |line: String| {
        let (status, _, error) = scratch.run(&line);
        assert_eq!(status, 0, "{error}");
        error.contains("selection counts rows and columns from 1")
    };
    for command in [
        "list 8 --zero-based",
        "solve 8 --zero-based --format columns",
        "query mine.txt --zero-based",
        "query mine.txt --input-base 0",
    ] {
        for (selection, is_noted) in [
            ("--where q1=1", true),
            ("--queen 1,1", true),
            ("--block 2,3", true),
            ("--where \"not queen(2,3)\"", true),
            ("--where \"solution = '1 5 8 6 3 7 2 4'\"", true),
            ("--queen a8 --where knight_pairs>0", false),
            ("--instance a.param", false),
            ("", false),
        ] {
            assert_eq!(
                has_note(format!("{command} {selection}")),
                is_noted,
                "{command} {selection}"
            );
        }
    }
    assert!(!has_note("list 8 --where q1=1".into()));
}

#[test]
fn a_folder_that_has_recorded_such_a_comparison_is_still_read_and_finished() {
    let scratch = Scratch::new();
    scratch.copy_fixture("compared-with-0/dataset", "d");
    scratch.copy_fixture("compared-with-0/state", "s");

    assert_eq!(
        scratch.ok("query d --format columns"),
        ok("list 8 --where q1<4 --format columns")
    );
    scratch.ok("dataset 6 --where \"q1 in 0..3\" --out d");
    scratch.ok("check d");
    scratch.ok("count 8 --where \"q1 in 0..3\" --state s --shard 1/2");
    assert_eq!(scratch.ok("merge s --audit 3"), ok("count 8 --where q1<4"));
    for other in ["dataset 6 --out d", "count 8 --state s"] {
        assert_eq!(scratch.run(&format!("{other} --where q1=0")).0, 2);
    }
}
