//! A range of sizes, of which the small ones lack a row or a square that the question names.

use super::{Scratch, contents, ok, run};

#[test]
fn sizes_that_lack_a_row_or_a_square_are_left_out_with_a_note() {
    for (question, least) in [
        ("--where q4=1", 4),
        ("--where \"toroidal or not q2 < q5\"", 5),
        ("--where queen(b6)", 6),
        ("--where \"queens_in(1,1, 2,7) = 2\"", 7),
        ("--where \"solution > '3 5 2 8 1 7 4 6'\"", 8),
        ("--queen d5", 5),
        ("--block 3,6", 6),
        ("--by q4", 4),
        ("--queen c1 --by q5", 5),
        ("--queen d5 --explain", 5),
        ("--queen d5 --state s", 5),
    ] {
        let (status, out, note) = run(&format!("count 1..8 {question}"));
        assert_eq!(
            (status, out),
            (0, ok(&format!("count {least}..8 {question}"))),
            "{note}"
        );
        let said = format!("note: sizes 1 to {} are left out", least - 1);
        assert!(note.starts_with(&said), "{question}: {note}");
    }
    assert!(
        run("count 3..8 --where q4=1")
            .2
            .contains("size 3 is left out")
    );
    assert_eq!(run("count 4..8 --where q4=1").2, "");
}

#[test]
fn datasets_plots_and_shards_leave_out_the_same_sizes() {
    let [wide, fitting] = ["1..7", "5..7"].map(|sizes| {
        let scratch = Scratch::new();
        for command in [
            "dataset SIZES --block e1 --out out/blocked",
            "dataset SIZES --fields q5 --out out/fields",
            "count SIZES --where q5=1 --plot out/plot.svg",
            "count SIZES --where q5=1 --state s --shard 0/2",
            "count SIZES --where q5=1 --state s --shard 1/2",
            "merge s -o out/merged.csv",
        ] {
            scratch.ok(&command.replace("SIZES", sizes));
        }
        contents(&scratch.path("out"))
    });
    assert!(wide == fitting);
    let (status, _, note) = run("slurm --shards 2 -- count 1..7 --queen e1");
    assert!(
        status == 0 && note.contains("sizes 1 to 4 are left out"),
        "{note}"
    );
}

#[test]
fn it_is_an_error_if_no_size_remains() {
    let scratch = Scratch::new();
    scratch.refuses("count 1..4 --queen d5", &["d5 is off the 4×4 board"]);
    scratch.refuses("count 1..8 --queen 0,4", &["0,4 is off", "from 1"]);
    scratch.refuses("count 1..3 --by q4", &["no q4 at size 3"]);
    scratch.refuses("dataset 1..3 --fields q4", &["no q4 at size 3"]);
    let (status, _, error) = run("count 1..3 --where q4=1");
    assert!(
        status == 2 && error.starts_with("error: there is no q4 at size 3"),
        "{error}"
    );
}
