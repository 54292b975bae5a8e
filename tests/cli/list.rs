use itertools::{Itertools, iproduct};
use queens::Simd;

use super::{ok, rows};

#[test]
fn the_default_is_csv_with_eight_fields() {
    let csv = ok("list 8");
    let start = "n,solution,canonical,from_canonical,orbit_size,central_symmetry,quarter_turn_symmetry,empty_center_4x4\n\
                 8,1 5 8 6 3 7 2 4,1 5 8 6 3 7 2 4,identity,8,false,false,false\n";
    assert!(csv.starts_with(start), "{csv}");
    let classes = rows(&csv)
        .into_iter()
        .counts_by(|row| row["canonical"].clone());
    assert_eq!(
        classes.into_values().sorted().collect_vec(),
        [4, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8]
    );
}

#[test]
fn every_format() {
    for (options, expected) in [
        ("--format columns", "2 4 1 3\n3 1 4 2\n"),
        ("--format columns --zero-based", "1 3 0 2\n2 0 3 1\n"),
        (
            "--format GRID",
            "+ X + +\n+ + + X\nX + + +\n+ + X +\n\n+ + X +\nX + + +\n+ + + X\n+ X + +\n",
        ),
        (
            "--across 5",
            "+ X + +   + + X +\n+ + + X   X + + +\nX + + +   + + + X\n+ + X +   + X + +\n",
        ),
        (
            "--format matrix --limit 1",
            "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0\n",
        ),
        ("--format algebraic", "b4 d3 a2 c1\nc4 a3 d2 b1\n"),
        (
            "--format fen",
            "1Q2/3Q/Q3/2Q1 w - - 0 1\n2Q1/Q3/3Q/1Q2 w - - 0 1\n",
        ),
        (
            "--fields q,id,q2 --zero-based",
            "q1,q2,q3,q4,id\n1,3,0,2,1\n2,0,3,1,2\n",
        ),
        (
            "--format jsonl --fundamental --fields solution,from_canonical,toroidal,n",
            "{\"solution\":[2,4,1,3],\"from_canonical\":\"identity\",\"toroidal\":false,\"n\":4}\n",
        ),
    ] {
        assert_eq!(ok(&format!("list 4 {options}")), expected, "{options}");
    }
}

#[test]
fn an_empty_listing_is_no_failure() {
    for arguments in ["list 2", "list 3 --fundamental", "list 64 --limit 0"] {
        assert_eq!(
            ok(&format!("{arguments} --fields n,id,class_id")),
            "n,id,class_id\n"
        );
        assert_eq!(ok(&format!("{arguments} --format grid")), "");
        assert_eq!(ok(&format!("{arguments} --across 2")), "");
    }
}

#[test]
fn rows_of_grids_are_full_across_batches() {
    let single = ok("list 10 --format grid");
    let boards = single
        .split("\n\n")
        .map(|board| board.lines().collect_vec())
        .collect_vec();
    let strip = |boards: &[Vec<&str>]| {
        (0..10)
            .map(|row| boards.iter().map(|board| board[row]).join("   ") + "\n")
            .join("")
    };
    assert_eq!(boards.len(), 724);
    assert_eq!(
        ok("list 10 --across 7"),
        boards.chunks(7).map(strip).join("\n")
    );
}

#[test]
fn a_limit_makes_large_boards_and_their_ranks_cheap() {
    let first = "1 3 5 2 4 9 11 14 18 22 19 23 20 24 10 21 6 8 12 16 13 7 17 15";
    assert_eq!(
        ok("list 24 --limit 1 --fields id,class_id,solution"),
        format!("id,class_id,solution\n1,1,{first}\n")
    );
}

#[test]
fn ranks_and_limits_hold_where_a_chunk_has_many_batches() {
    let fields = "--fields id,class_id,solution,canonical,q";
    let all = rows(&ok(&format!("list 13 {fields}")));
    let forms = all
        .iter()
        .filter(|row| row["solution"] == row["canonical"])
        .cloned()
        .collect_vec();
    for (id, row) in (1..).zip(&all) {
        assert_eq!(row["id"], format!("{id}"));
        assert_eq!(
            forms[row["class_id"].parse::<usize>().unwrap() - 1]["solution"],
            row["canonical"]
        );
    }
    assert!(rows(&ok(&format!("list 13 {fields} --limit 30001"))) == all[..30_001]);
    assert!(rows(&ok(&format!("list 13 {fields} --limit 5001 --fundamental"))) == forms[..5001]);
}

#[test]
fn output_is_the_same_for_any_threads_and_instruction_set() {
    for arguments in [
        "list 13",
        "list 13 --fundamental --format jsonl --fields id,class_id,solution",
        "list 12 --fields class_id,q,knight_pairs",
        "list 11 --across 3",
        "list 18 --limit 20000 --format grid",
    ] {
        let expected = ok(&format!("{arguments} --threads 1 --simd scalar"));
        for (simd, threads) in iproduct!(Simd::available(), [1, 2, 7]) {
            assert!(
                ok(&format!("{arguments} --threads {threads} --simd {simd}")) == expected,
                "{arguments}, {simd}, {threads}"
            );
        }
    }
}
