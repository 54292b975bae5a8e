//! `queens trace`

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Scratch, ok};

fn steps(arguments: &str) -> Vec<Value> {
    let lines = ok(&format!("trace {arguments} --format jsonl"));
    lines.lines().map(|line| line.parse().unwrap()).collect()
}

#[test]
fn the_search_of_size_4_is_told_in_words() {
    let text = ok("trace 4");
    let told = text.lines().filter_map(|line| line.trim().split_once(". "));
    let told =
        told.filter(|(number, step)| number.parse::<u8>().is_ok() && !step.starts_with("Reject"));
    assert_eq!(
        told.take(4).collect_vec(),
        [
            ("1", "Place a queen on a4."),
            ("4", "Place a queen on c3."),
            (
                "9",
                "Row 3 from the top has no safe square: backtrack, and lift the queen from c3."
            ),
            ("10", "Place a queen on d3.")
        ]
    );
    assert!(text.ends_with("8 placements, 18 rejections and 4 backtracks.\n2 4 1 3\n"));
}

#[test]
fn the_last_line_says_how_it_ended() {
    for (arguments, ending) in [
        (
            "4 --all --strategy permutations",
            ": 48 finds, of which 2 distinct.\n",
        ),
        (
            "4 --queen a4 --queen c3 --strategy forward",
            "a row with no safe square, so there is no solution.\n",
        ),
        ("3", "5 backtracks: no solution.\n"),
        (
            "8 --limit 3",
            "Stopped at the limit, after 1 placement, 2 rejections and 0 backtracks, with no solution so far.\n",
        ),
        (
            "1 --queen a1",
            "0 placements, 0 rejections and 0 backtracks.\n1\n",
        ),
    ] {
        let text = ok(&format!("trace {arguments}"));
        assert!(text.ends_with(ending), "{text}");
    }
}

#[test]
fn json_lines_have_each_kind_of_step() {
    let steps = steps("4");
    assert_eq!(
        json!([steps[0], steps[2], steps[8], steps[30]]),
        json!([
            { "step": 1, "kind": "place", "square": "a4", "row": 1, "column": 1, "queens": ["a4"] },
            { "step": 3, "kind": "reject", "square": "b3", "row": 2, "column": 2, "attacker": "a4", "line": "diagonal", "queens": ["a4"] },
            { "step": 9, "kind": "backtrack", "square": "c3", "row": 2, "column": 3, "reason": "dead_end", "failed_row": 3, "queens": ["a4"] },
            { "step": 31, "kind": "solution", "solution": [2, 4, 1, 3], "duplicate": false, "queens": ["b4", "d3", "a2", "c1"] }
        ])
    );
}

#[test]
fn a_given_queen_has_the_same_solutions_in_any_order_of_rows() {
    let listed = ok("list 8 --queen 4,4 --format columns");
    assert!(listed.lines().count() == 8 && listed.contains("3 5 8 4 1 7 2 6"));
    for (order, sixth_row) in [("4,5,6,7,8,1,2,3", 1), ("4,5,6,7,8,3,2,1", 3)] {
        let steps = steps(&format!(
            "8 --strategy iterative --queen 4,4 --row-order {order} --all"
        ));
        let found = steps.iter().filter_map(|step| step["solution"].as_array());
        let found = found.map(|columns| columns.iter().join(" ")).sorted();
        assert_eq!(found.collect_vec(), listed.lines().collect_vec());
        let sixth = steps
            .iter()
            .find(|step| step["queens"].as_array().unwrap().len() == 6);
        assert_eq!(sixth.unwrap()["row"], sixth_row);
    }
}

#[test]
fn bad_input_is_named() {
    let scratch = Scratch::new();
    for (arguments, phrases) in [
        (
            "4 --row-order 1,2,2,9",
            &[
                "row 9 is off the board",
                "row 2 is repeated",
                "rows 3, 4 are missing",
            ][..],
        ),
        ("4 --row-order 0,1,2,3", &["row 0 is off", "from 1 to 4"]),
        ("4 --row-order 1,two", &["'two' is not a row"]),
        ("4 --queen a4 --queen c2", &["a4 and c2 share a diagonal"]),
        ("4 --queen e1", &["off the 4×4 board"]),
        ("4 --strategy best", &["fewest"]),
        ("4 --speed 2", &["--animate"]),
        ("4 --speed 0 -o a.gif", &["from 0.01 to 1000"]),
        ("4 --animate", &["needs a terminal"]),
        ("4 -o a.jpg", &["'.jpg'", "gif, svg"]),
        (
            "8 --all -o a.gif",
            &["over 5,000 frames", "--limit 5000", "--all"],
        ),
        ("20 --animate", &["over 5,000 frames"]),
        ("8 --all -o a.svg", &["over 1,000 boards", "--limit"]),
    ] {
        scratch.refuses(&format!("trace {arguments}"), phrases);
    }
}

#[test]
fn the_limit_that_a_refused_tree_suggests_is_the_largest_that_fits() {
    let scratch = Scratch::new();
    let (.., error) = scratch.run("trace 8 --all -o a.svg");
    let limit = error.split("--limit ").nth(1).unwrap().split(',').next();
    let limit: u64 = limit.unwrap().parse().unwrap();
    scratch.refuses(
        &format!("trace 8 --all --limit {} -o a.svg", limit + 1),
        &["boards"],
    );
    scratch.ok(&format!("trace 8 --all --limit {limit} -o a.svg"));
    assert!(scratch.read("a.svg").contains("after 999 placements"));
}

#[cfg(unix)]
#[test]
fn an_endless_trace_ends_with_its_pipe() {
    let output = Scratch::new().shell("{ \"$0\" trace 40 --all; echo $? >&2; } | head -n 1");
    assert_eq!(output.stdout, "Strategy rows, 40×40 board\n".as_bytes());
    assert_eq!(output.stderr, b"0\n");
}
