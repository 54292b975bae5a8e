//! `--where`, `--queen`, `--block`, `--instance` and `--explain`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use itertools::Itertools;

use super::{Scratch, ok, run};

const COMMANDS: [&str; 5] = ["list", "count", "dataset", "solve", "heatmap"];

#[test]
fn a_queen_is_given_by_numbers_or_as_in_chess() {
    let boards = ok("list 8 --queen 4,4 --format columns");
    assert_eq!(boards, ok("list 8 --queen d5 --format columns"));
    assert_eq!(
        boards,
        ok("list 8 --queen D5 --queen \"(4, 4)\" --format columns")
    );
    assert_eq!(boards.lines().count(), 8);
    for board in [
        "3 5 8 4 1 7 2 6",
        "6 8 2 4 1 7 5 3",
        "6 3 7 4 1 8 2 5",
        "5 1 8 4 2 7 3 6",
    ] {
        assert!(boards.lines().contains(&board), "{board}");
    }
    assert_eq!(
        ok("list 8 --queen b4 --queen d5 --format columns")
            .lines()
            .count(),
        2
    );
    assert!(ok("solve 30 --queen ad30 --format columns").starts_with("30 "));
}

#[test]
fn one_symmetric_class_has_an_empty_center() {
    assert_eq!(
        ok(
            "list 8 --where \"central_symmetry and empty_center_4x4\" --fundamental --format columns"
        ),
        "3 5 2 8 1 7 4 6\n"
    );
}

#[test]
fn given_queens_that_attack_each_other_are_named_and_have_no_solution() {
    for (selection, attack) in [
        ("--queen a8 --queen c6", "a8 and c6 share a diagonal"),
        (
            "--where \"(queen(a8) and queen(c6))\"",
            "a8 and c6 share a diagonal",
        ),
        ("--queen 2,1 --queen 2,5", "a7 and e7 share a row"),
        (
            "--queen b1 --where \"q3 = 2 and toroidal\"",
            "b1 and b6 share a column",
        ),
    ] {
        let (status, out, error) = run(&format!("count 8 {selection} --format csv"));
        assert_eq!((status, out.lines().nth(1)), (0, Some("8,0,0,0,0,0,0")));
        assert!(error.contains(attack), "{error}");
        assert_eq!(ok(&format!("list 8 {selection} --format columns")), "");
    }
}

#[test]
fn a_wrong_expression_gets_a_caret() {
    for command in COMMANDS {
        let message = "error: unknown field 'torodial': did you mean toroidal?\n  q1 < 3 or torodial\n            ^^^^^^^^\n";
        assert_eq!(
            run(&format!("{command} 8 --where \"q1 < 3 or torodial\"")),
            (2, String::new(), message.into())
        );
    }
    let (_, _, error) = run("list 8 --where colour=3");
    assert!(
        error.contains("'colour': `queens fields` lists them all"),
        "{error}"
    );
}

#[test]
fn a_bad_square_or_instance_is_refused_before_anything_is_written() {
    let scratch = Scratch::new();
    scratch.write("a.param", "letting n = 8\nletting blocks = [[4, 4]]");
    scratch.write("b.param", "letting n = 8\nletting blocks = [[4, 9]]");
    scratch.write("d.tar", "name\0\0\0");
    for (command, (selection, phrases)) in COMMANDS.iter().cartesian_product([
        ("8 --queen i1", ["i1 is off the 8×8 board", "a1 to h8"]),
        ("8 --block 0,3", ["0,3 is off", "from 1 to 8"]),
        ("8 --queen 44", ["'44' is not a square", "d5"]),
        (
            "8 --queen d5 --block 4,4",
            ["d5", "both placed and blocked"],
        ),
        (
            "--instance a.param --queen d5",
            ["d5", "both placed and blocked"],
        ),
        ("9 --instance a.param", ["size 8", "leave the size out"]),
        ("--instance b.param", ["'b.param', line 2", "[4, 9]"]),
        ("--instance d.tar", ["'d.tar'", "not text"]),
        (
            "--instance missing.param",
            ["no file 'missing.param'", "check the path"],
        ),
    ]) {
        scratch.refuses(&format!("{command} {selection} -o out"), &phrases);
    }
}

#[test]
fn an_instance_gives_the_size_and_joins_other_conditions() {
    let scratch = Scratch::new();
    scratch.write("a.param", "letting n = 8\nletting init = [[3, 3]]");
    for command in ["list", "count", "solve", "heatmap"] {
        let expected = ok(&format!("{command} 8 --queen d5 --where q1>3"));
        assert_eq!(
            scratch.ok(&format!("{command} --instance a.param --where q1>3")),
            expected
        );
        assert_eq!(
            scratch.ok(&format!("{command} 8 --instance a.param --where q1>3")),
            expected
        );
    }
}

#[test]
fn explain_says_what_becomes_of_each_condition() {
    let (mask, symmetric, pruned, tested) = ("mask", "symmetric search", "Pruned", "Tested");
    for (condition, way) in [
        ("queen(d5)", mask),
        ("q3 = 5", mask),
        ("q1 in 1..4", mask),
        ("q1 = 1 or q1 = 3", mask),
        ("empty_center_4x4", mask),
        ("center(6) = 0", mask),
        ("not corner_queen", mask),
        ("long_diagonal_queens = 0", mask),
        ("queens_in(a1,a4) = 1", mask),
        ("central_symmetry", symmetric),
        ("quarter_turn_symmetry", symmetric),
        ("orbit_size < 8", symmetric),
        ("toroidal", pruned),
        ("superqueens", pruned),
        ("knight_pairs = 0", pruned),
        ("knight_pairs = 3", tested),
    ] {
        let plan = ok(&format!("count 17 --where \"{condition}\" --explain"));
        let lines = plan
            .lines()
            .filter(|line| line.ends_with(&format!(": {condition}.")))
            .collect_vec();
        assert!(matches!(lines[..], [line] if line.contains(way)), "{plan}");
    }
    assert!(ok("count 62 --where quarter_turn_symmetry --explain").contains("No search is needed"));
}

#[test]
fn explain_runs_nothing() {
    let scratch = Scratch::new();
    for command in COMMANDS {
        let plan = scratch.ok(&format!("{command} 30 --queen a1 --explain -o out"));
        assert!(
            plan.starts_with("Size 30:\n") && scratch.contents().is_empty(),
            "{plan}"
        );
    }
}

#[test]
fn a_slow_start_points_to_solve() {
    for selection in ["", "--queen 1,1"] {
        let scratch = Scratch::new();
        let mut command = scratch.command(&format!("list 64 --limit 1 --threads 1 {selection}"));
        let mut child = command
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
        let points = notes.any(|note| note.unwrap().contains("queens solve"));
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(points);
    }
}

#[test]
fn ranks_are_not_searched_for_past_the_last_match() {
    assert_eq!(
        ok("list 40 --where toroidal --fields id,class_id"),
        "id,class_id\n"
    );
    assert_eq!(
        ok("list 24 --where \"id in 3..4\" --fields id"),
        "id\n3\n4\n"
    );
}

#[cfg(unix)]
#[test]
fn an_instance_can_be_piped_in() {
    let output = Scratch::new().shell("echo 'n = 6' | \"$0\" count --instance -");
    assert_eq!(output.stdout, ok("count 6").as_bytes());
}
