use itertools::Itertools;

use super::{Scratch, ok, rows, run};

#[test]
fn it_draws_a_grid_that_the_seed_decides() {
    let grid = ok("solve 20");
    assert_eq!((grid.lines().count(), grid.matches('X').count()), (20, 20));
    assert_eq!(grid, ok("solve 20 --seed 0 --threads 1 --simd scalar"));
    assert!(
        (0..5)
            .map(|seed| ok(&format!("solve 20 --seed {seed}")))
            .all_unique()
    );
}

#[test]
fn it_has_the_formats_and_fields_of_a_listing() {
    let fields = "--fields id,class_id,solution,toroidal";
    let all = rows(&ok(&format!("list 9 {fields}")));
    let one = rows(&ok(&format!("solve 9 --seed 4 --where q1=2 {fields}")));
    assert!(one.len() == 1 && all.contains(&one[0]) && one[0]["solution"].starts_with("2 "));

    let scratch = Scratch::new();
    scratch.ok("solve 9 --seed 4 --where q1=2 -o board.columns");
    assert_eq!(scratch.read("board.columns").trim_end(), one[0]["solution"]);
}

#[test]
fn no_solution_is_status_1_and_writes_no_file() {
    for arguments in [
        "3",
        "62 --where quarter_turn_symmetry",
        "8 --where knight_pairs>12 --quiet",
    ] {
        assert_eq!(
            run(&format!("solve {arguments}")),
            (1, String::new(), "no solution\n".into())
        );
    }
    let scratch = Scratch::new();
    let status = scratch
        .command("solve 3 -o board.txt")
        .output()
        .unwrap()
        .status;
    assert!(status.code() == Some(1) && scratch.contents().is_empty());
}
