//! `sample`, `dataset --sample`, and what they share with `list`: splits, offsets and NumPy's arrays.

use std::collections::BTreeMap;
use std::fs;

use itertools::Itertools;

use super::{Scratch, ok, rows, run};

const SPLIT: &str = "--split train=0.7,test=0.3";

#[test]
fn a_sample_has_the_rows_of_the_listing() {
    let fields = "--fields id,class_id,solution,canonical,knight_pairs,q1*q2 --zero-based";
    for options in [
        "",
        "--fundamental",
        "--where q1<q2 --block 2,3",
        "--where q1>4 --fundamental",
    ] {
        let listed = ok(&format!("list 9 {options} {fields}"));
        let all = listed.lines().count() - 1;
        let drawn = ok(&format!(
            "sample 9 {options} {fields} --count {all} --distinct"
        ));
        assert!(
            drawn != listed && drawn.lines().sorted().eq(listed.lines().sorted()),
            "{options}"
        );
    }
}

#[test]
fn every_format_has_the_same_boards() {
    let (scratch, sample) = (Scratch::new(), "sample 11 --count 20 --seed 4");
    let boards = ok(&format!("{sample} --format columns"));
    for name in [
        "csv",
        "jsonl.gz",
        "grid",
        "matrix",
        "algebraic",
        "fen",
        "parquet",
        "npy",
    ] {
        scratch.ok(&format!("{sample} -o a.{name}"));
        assert_eq!(
            scratch.ok(&format!("query a.{name} --format columns")),
            boards,
            "{name}"
        );
    }
    scratch.ok(&format!("{sample} -o a.svg"));
    assert!(
        boards
            .lines()
            .all(|board| scratch.read("a.svg").contains(board))
    );
    assert_eq!(ok("sample 11 --count 0 --format columns"), "");
}

#[test]
fn a_few_boards_get_their_ids_by_counting() {
    for row in rows(&ok("sample 15 --count 3 --fields id,solution")) {
        let offset = row["id"].parse::<u64>().unwrap() - 1;
        let listed = ok(&format!(
            "list 15 --offset {offset} --limit 1 --format columns"
        ));
        assert_eq!(listed.trim(), row["solution"]);
    }
}

#[test]
fn only_the_walk_is_called_approximate() {
    let (status, boards, note) = run("sample 64 --count 3 --format columns");
    assert!(
        status == 0 && boards.lines().count() == 3 && note.contains("approximate"),
        "{note}"
    );
    assert_eq!(run("sample 14").2, "");
    assert!(ok("sample 16 --method walk --explain").contains("approximate"));
    assert!(ok("sample 16 --explain").contains("exact"));
}

#[test]
fn too_few_boards_are_counted_and_a_hopeless_draw_is_refused() {
    let scratch = Scratch::new();
    for (arguments, phrases) in [
        ("3", ["0 solutions", "another size"]),
        ("8 --count 93 --distinct", ["only 92 solutions", "93"]),
        (
            "8 --count 13 --distinct --fundamental",
            ["only 12 classes", "13"],
        ),
        (
            "10 --where q1=1 --count 65 --distinct",
            ["only 64 matching", "65"],
        ),
        ("13 --where knight_pairs>40", ["0 matching", "selection"]),
        (
            "40 --queen a1 --queen b2 --quiet",
            ["0 matching", "selection"],
        ),
        (
            "40 --where knight_pairs>35",
            ["too rare for the walk", "solve"],
        ),
        (
            "18 --where toroidal --method walk",
            ["0 matching", "selection"],
        ),
        ("64 --method exact", ["years", "walk"]),
        ("8 --count -1", ["--count", "-1"]),
    ] {
        scratch.refuses(&format!("sample {arguments} -o a.csv"), &phrases);
    }
}

#[test]
fn a_class_is_in_the_same_part_in_every_file() {
    for (size, selection) in [(9, "true"), (17, "central_symmetry")] {
        let (scratch, split) = (Scratch::new(), format!("{SPLIT} --seed 3"));
        let parts = |text: &str| {
            let rows = rows(text).into_iter();
            Vec::from_iter(rows.map(|row| (row["canonical"].clone(), row["split"].clone())))
        };
        scratch.ok(&format!(
            "dataset {size} --where {selection} {split} --formats csv --out d"
        ));
        let stored =
            BTreeMap::from_iter(parts(&scratch.read(&format!("d/n{size:02}/classes.csv"))));
        let some = format!("{size} --where {selection} --where q1<5");
        scratch.ok(&format!("list {some} -o a.columns"));
        scratch.ok(&format!("dataset {some} --sample 40 {split} --out drawn"));
        for text in [
            scratch.ok(&format!("list {some} {split}")),
            scratch.ok(&format!("sample {some} --count 99 {split}")),
            scratch.ok(&format!(
                "sample {some} --count 99 {SPLIT} --seed 8 --split-seed 3"
            )),
            scratch.ok(&format!("query a.columns {split}")),
            scratch.read(&format!("drawn/n{size:02}/solutions.csv")),
        ] {
            let parts = parts(&text);
            assert!(parts.len() >= 40 && parts.iter().all(|(class, part)| stored[class] == *part));
        }
    }
    Scratch::new().refuses(&format!("list 8 {SPLIT} --format grid"), &["split", "grid"]);
}

#[test]
fn an_offset_gives_the_rest_of_the_listing() {
    for options in ["--fields id,solution", "--where q2>q3 --fields solution"] {
        let all = ok(&format!("list 14 {options}"));
        for offset in [1, 140_000, 182_797, 365_590, 365_596, 10_usize.pow(15)] {
            let rest = ok(&format!("list 14 {options} --offset {offset} --limit 50"));
            assert!(
                rest.lines()
                    .skip(1)
                    .eq(all.lines().skip(1 + offset).take(50)),
                "{offset}"
            );
        }
    }
    // The mirror of the first solution is the last, and listing up to there takes minutes.
    let first = ok("list 18 --limit 1 --format columns");
    let mirrored = first
        .split_whitespace()
        .map(|own| 19 - own.parse::<u8>().unwrap());
    let last = ok("list 18 --where \"id = 666090624\" --format columns");
    assert_eq!(last, mirrored.format(" ").to_string() + "\n");
}

#[test]
fn an_array_has_a_header_with_its_shape_and_a_byte_for_each_queen() {
    let scratch = Scratch::new();
    scratch.ok("list 4 -o a.npy --zero-based");
    scratch.ok("list 4 -o a.csv");
    scratch.ok("query a.csv -o b.npy --zero-based");
    let bytes = fs::read(scratch.path("a.npy")).unwrap();
    let (header, data) = bytes.split_at(bytes.len() - 8);
    let text = String::from_utf8_lossy(header);
    assert!(
        text.contains("'|u1'") && text.contains("(2, 4)") && header.len() % 64 == 0,
        "{text}"
    );
    assert_eq!(data, [1, 3, 0, 2, 2, 0, 3, 1]);
    assert_eq!(fs::read(scratch.path("b.npy")).unwrap(), bytes);
    scratch.write("mixed.txt", "2 4 1 3\n1 3 5 2 4\n");
    scratch.refuses("query mixed.txt -o c.npy --quiet", &["size"]);
}

#[test]
fn a_sampled_dataset_records_its_draw_and_takes_more_sizes() {
    let (scratch, options) = (
        Scratch::new(),
        format!("--sample 30 --seed 2 {SPLIT} --formats csv,parquet"),
    );
    for (sizes, folder) in [
        ("9", "d"),
        ("30", "d"),
        ("30", "other --threads 3"),
        ("9", "other"),
    ] {
        scratch.ok(&format!("dataset {sizes} {options} --out {folder}"));
    }
    assert!(super::contents(&scratch.path("d")) == super::contents(&scratch.path("other")));
    let manifest: serde_json::Value =
        serde_json::from_str(&scratch.read("d/datapackage.json")).unwrap();
    let ours = &manifest["queens"];
    assert_eq!(
        [
            &ours["options"]["sample"]["count"],
            &ours["options"]["sample"]["seed"]
        ],
        [30, 2]
    );
    assert_eq!(
        [&ours["drawn_by"]["9"], &ours["drawn_by"]["30"]],
        ["exact", "walk"]
    );
    let boards = scratch.ok("query d --format columns");
    assert_eq!(boards.lines().unique().count(), 60);
    scratch.ok("check d");
    scratch.refuses(
        &format!("dataset 10 {} --out d", options.replace("30", "31")),
        &["--sample"],
    );
    scratch.refuses("dataset 5..6 --sample 5 --out e", &["only 4 solutions"]);
}

/// The hashes are mended too, so that only the values can give it away.
#[test]
fn check_finds_a_false_value_in_a_sampled_dataset() {
    for (old, new) in [("\ntrain,", "\ntest,"), (",identity,", ",rotate_90,")] {
        let scratch = Scratch::new();
        scratch.ok(&format!(
            "dataset 30 --sample 60 {SPLIT} --formats csv --out d"
        ));
        let (name, hash) = ("d/n30/solutions.csv", super::dataset::hash);
        let (before, manifest) = (scratch.read(name), scratch.read("d/datapackage.json"));
        let after = before.replacen(old, new, 1);
        scratch.write(name, &after);
        assert_eq!(scratch.run("check d").0, 1);
        let bytes = |text: &str| format!("\"bytes\": {}", text.len());
        let manifest = manifest.replace(&hash(&before), &hash(&after));
        scratch.write(
            "d/datapackage.json",
            &manifest.replace(&bytes(&before), &bytes(&after)),
        );
        let (status, report, _) = scratch.run("check d");
        assert!(
            status == 1 && report.contains(new.trim_matches([',', '\n'])),
            "{report}"
        );
    }
}
