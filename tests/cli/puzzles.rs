//! `puzzles`, and the manual's way from nothing to a scored model.

use super::{Scratch, ok, rows};

#[test]
fn the_columns_are_as_the_manual_gives_them() {
    let (one, listed) = (
        "puzzles 5 --givens 1 --all-solutions",
        "\"1 3 5 2 4;1 4 2 5 3\"",
    );
    let csv = format!(
        "n,givens,puzzle,completions,solution,solutions\n5,1,1 0 0 0 0,2,1 3 5 2 4,{listed}\n"
    );
    assert!(ok(one).starts_with(&csv));
    let json = r#"{"n":5,"givens":1,"puzzle":[0,-1,-1,-1,-1],"completions":2,"solution":[0,2,4,1,3],"solutions":[[0,2,4,1,3],[0,3,1,4,2]],"split":"all"}"#;
    let text = ok(&format!("{one} --zero-based --format jsonl --split all=1"));
    assert_eq!(
        (text.lines().next(), text.lines().count()),
        (Some(json), 25)
    );
}

#[test]
fn our_own_files_of_puzzles_are_completed_alike_in_every_format_and_base() {
    let (scratch, some) = (Scratch::new(), "puzzles 9 --givens 0..5 --count 40");
    let figures = |text: &str| {
        let rows = rows(text).into_iter();
        Vec::from_iter(rows.map(|row| ["puzzle", "completions"].map(|name| row[name].clone())))
    };
    for name in ["a.csv", "a.jsonl", "a.parquet", "a.csv.zst"] {
        for base in ["", "--zero-based --all-solutions"] {
            scratch.ok(&format!("{some} {base} -o {name}"));
            let again = scratch.ok(&format!("puzzles --from {name}"));
            assert_eq!(figures(&again), figures(&ok(some)), "{name} {base}");
        }
    }
}

#[test]
fn a_users_partial_boards_are_completed_in_other_layouts() {
    let scratch = Scratch::new();
    for text in [
        "2 0 0 0\n0 4 0 3\n",
        "givens,solution\n2 0 0 0,2 4 1 3\n0 4 0 3,2 4 1 3\n",
        "{\"input\":[1,-1,-1,-1],\"solution\":[1,3,0,2]}\n{\"input\":[-1,3,-1,2],\"solution\":[1,3,0,2]}\n",
        "b4\nd3 c1\n",
        ".Q..\n....\n....\n....\n\n....\n...Q\n....\n..Q.\n",
        "My puzzles\n\nName;Puzzle\r\nfirst;2 0 0 0\r\n;\r\nsecond;0 4 0 3\r\n",
    ] {
        scratch.write("mine.txt", text);
        let expected = "\n4,1,2 0 0 0,1,2 4 1 3\n4,2,0 4 0 3,1,2 4 1 3\n";
        assert!(
            scratch.ok("puzzles 4 --from mine.txt").ends_with(expected),
            "{text}"
        );
    }
}

#[test]
fn a_worksheet_has_the_givens_and_its_key_the_solutions() {
    let (scratch, some) = (Scratch::new(), "puzzles 8 --givens 3 --unique --count 6");
    scratch.ok(&format!("{some} -o sheet.svg --answers key.svg"));
    let [sheet, key] = ["sheet.svg", "key.svg"].map(|name| scratch.read(name));
    assert_eq!(sheet.matches("\"1 completion\"").count(), 6);
    for row in rows(&ok(some)) {
        assert!(key.contains(&row["solution"]) && !sheet.contains(&row["solution"]));
    }
}

#[test]
fn an_empty_part_gets_a_note() {
    for name in ["a.csv", "a.parquet"] {
        let notes = |n| {
            super::run(&format!(
                "puzzles {n} --givens 3 --unique --split train=0.8,test=0.2 -o {name}"
            ))
            .2
        };
        assert_eq!([notes(6), notes(8)], ["note: the part test is empty\n", ""]);
    }
}

#[test]
fn what_cannot_be_made_is_refused_with_its_figure() {
    let scratch = Scratch::new();
    scratch.write("twice.txt", "a4 b4\n");
    scratch.write("short.txt", "2 0 0 0 3 0 0 0\n2 0 0 3 0 0 0\n");
    scratch.write("unclear.txt", "[1, -1, -1, -1]\n[-1, 3, -1, 2]\n");
    for (arguments, phrases) in [
        (
            "8 --givens 2 --count 2000 -o a.csv",
            ["only 1052 puzzles", "2000"],
        ),
        (
            "6 --givens 1 --unique --count 25 -o a.csv",
            ["only 24 puzzles", "25"],
        ),
        ("8 --givens 1 --unique", ["0 puzzles", "more queens"]),
        (
            "8 --givens 1 --unique --count 1",
            ["0 puzzles", "more queens"],
        ),
        (
            "8 --givens 2 --where knight_pairs>40",
            ["0 puzzles", "selection"],
        ),
        ("30 --givens 3 --count 5 --quiet", ["years", "more queens"]),
        ("22 --givens 8", ["years", "--count"]),
        (
            "17 --givens 1 --count 2 --all-solutions",
            ["completions", "100000"],
        ),
        ("8 --givens 9", ["9 givens", "0 to 8"]),
        ("8 --givens 4..2", ["backwards", "2..4"]),
        ("8 --givens 3 -o a.svg", ["1,000", "--count"]),
        (
            "8 --givens 3 --count 2 -o a.csv --answers b.svg",
            ["worksheet", "svg"],
        ),
        (
            "8 --givens 3 --count 2 -o a.svg --answers a.svg",
            ["a.svg", "name"],
        ),
        ("4 --from twice.txt --quiet", ["line 1", "share a row"]),
        ("8 --from short.txt", ["line 2", "7 rows"]),
        ("--from unclear.txt", ["from 0 or from 1", "--input-base"]),
        ("4 --from twice.txt -o twice.txt", ["twice.txt", "name"]),
    ] {
        scratch.refuses(&format!("puzzles {arguments}"), &phrases);
    }
}

#[cfg(unix)]
#[test]
fn the_manual_goes_from_nothing_to_a_scored_model() {
    let (page, scratch) = (include_str!("../../docs/training.md"), Scratch::new());
    let blocks = |kind: &'static str| {
        page.split(kind)
            .skip(1)
            .filter_map(|rest| rest.split("```").next())
    };
    scratch.write("greedy.awk", blocks("```awk\n").next().unwrap());
    let examples = Vec::from_iter(blocks("```console\n").flat_map(|own| own.split("$ ").skip(1)));
    assert!(examples.len() >= 8);
    for (command, shown) in examples.iter().filter_map(|own| own.split_once('\n')) {
        let done = scratch.shell(&format!(
            "exec 2>&1; q=$0; queens() {{ \"$q\" \"$@\"; }}; {command}"
        ));
        assert!(done.status.success(), "{command}");
        assert_eq!(
            String::from_utf8_lossy(&done.stdout).trim_end(),
            shown.trim_end(),
            "{command}"
        );
    }
}
