use itertools::Itertools;

use super::{Scratch, ok};

#[test]
fn a_solution_has_its_grid_its_fields_and_its_class() {
    let shown = ok("show 3 5 2 8 1 7 4 6");
    assert!(shown.starts_with("+ + X + + + + +\n+ + + + X + + +\n"));
    let lines = shown
        .lines()
        .map(|line| line.split_whitespace().join(" "))
        .collect_vec();
    for line in [
        "central_symmetry true",
        "empty_center_4x4 true",
        "orbit_size 4",
        "identity rotate90 flip_left_right transpose",
    ] {
        assert!(
            lines.iter().any(|found| found == line),
            "{line} in\n{shown}"
        );
    }
    assert!(
        shown.ends_with("+ + + + + X + +   + + + + X + + +   + + X + + + + +   + + + X + + + +\n")
    );
}

#[test]
fn a_board_may_have_commas_and_brackets() {
    for board in [
        "2,4,1,3",
        "[2, 4, 1, 3]",
        "(2;4;1;3)",
        r#""2","4","1","3""#,
        "2.0 4.0 1e+00 3",
    ] {
        // Not through `ok`, which would take the quotes away.
        let scratch = Scratch::new();
        let output = scratch
            .command("show")
            .args(board.split(' '))
            .output()
            .unwrap();
        assert!(output.status.success(), "{board}");
        assert_eq!(
            String::from_utf8(output.stdout).unwrap(),
            ok("show 2 4 1 3")
        );
    }
}

#[test]
fn a_board_may_be_in_any_layout_that_fits_a_line() {
    for board in [
        "1 3 0 2",
        "2413",
        "b4 d3 a2 c1",
        "1Q2/3Q/Q3/2Q1 w - - 0 1",
        "(0,1) (1,3) (2,0) (3,2)",
        ".Q../...Q/Q.../..Q.",
        "3 1 4 2 --by-column",
    ] {
        assert_eq!(ok(&format!("show {board}")), ok("show 2 4 1 3"), "{board}");
    }
}

#[test]
fn missing_rows_are_named_before_attacks() {
    let (status, out, _) = Scratch::new().run("show a4 c4 --size 4");
    let faults = "  rows 2, 3, 4 are missing their queens\n  the queens on a4 and c4 share a row\n";
    assert_eq!(
        (status, out),
        (
            1,
            format!(
                "X + X +\n{}\nNot a solution:\n{faults}",
                "+ + + +\n".repeat(3)
            )
        )
    );
}

#[test]
fn attacking_queens_are_named_with_status_1() {
    let output = Scratch::new().command("show 2 4 1 2").output().unwrap();
    let faults = "Not a solution:\n  the queens on b4 and b1 share a column\n  the queens on d3 and b1 share a diagonal\n  the queens on a2 and b1 share a diagonal\n";
    assert_eq!(
        String::from_utf8(output.stdout).unwrap(),
        format!("+ X + +\n+ + + X\nX + + +\n+ X + +\n\n{faults}")
    );
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn a_class_wraps_to_the_width_that_it_is_given() {
    let board: queens::Solution = "1 5 8 6 3 7 2 4".parse().unwrap();
    let widest = |width| {
        board
            .class_grids(width)
            .lines()
            .map(str::len)
            .max()
            .unwrap()
    };
    assert_eq!([141, 140, 68, 0].map(widest), [141, 69, 33, 15]);
}
