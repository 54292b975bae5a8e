//! `dataset --split`

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Scratch, rows};

const SPLIT: &str = "--split train=0.8,test=0.2";

#[test]
fn each_class_stays_whole_and_the_shares_hold() {
    let scratch = Scratch::new();
    scratch.ok(&format!("dataset 8..11 --out d {SPLIT} --seed 3"));
    for (folder, tested) in [("n08", 2), ("n11", 68)] {
        let [solutions, classes] =
            ["solutions", "classes"].map(|name| scratch.read(&format!("d/{folder}/{name}.csv")));
        assert!(
            solutions.starts_with("id,class_id,split,n,")
                && classes.starts_with("class_id,split,canonical,")
        );
        let parts = |text| {
            rows(text)
                .into_iter()
                .map(|row| (row["canonical"].clone(), row["split"].clone()))
                .unique()
                .sorted()
                .collect_vec()
        };
        assert_eq!(parts(&solutions), parts(&classes));
        assert_eq!(
            parts(&classes)
                .iter()
                .filter(|(_, part)| part == "test")
                .count(),
            tested
        );
    }
}

/// A stored dataset is checked by drawing again, so the draw must never change.
#[test]
fn the_seed_alone_decides() {
    let tested = |options: &str| {
        let scratch = Scratch::new();
        scratch.ok(&format!("dataset 8 --out d {SPLIT} {options}"));
        rows(&scratch.read("d/n08/classes.csv"))
            .iter()
            .filter(|row| row["split"] == "test")
            .map(|row| &row["class_id"])
            .join(" ")
    };
    assert_eq!(
        ["", "--seed 0 --threads 3 --fundamental", "--seed 1"].map(tested),
        ["3 8", "3 8", "2 10"]
    );
}

/// The part of each class, by its canonical form.
fn parts(size: usize, options: &str) -> BTreeMap<String, String> {
    let scratch = Scratch::new();
    scratch.ok(&format!(
        "dataset {size} --out d --formats csv --fields n {SPLIT} {options}"
    ));
    let classes = rows(&scratch.read(&format!("d/n{size:02}/classes.csv")));
    classes
        .iter()
        .map(|row| (row["canonical"].clone(), row["split"].clone()))
        .collect()
}

#[test]
fn no_selection_moves_a_class() {
    let plain = parts(10, "");
    for options in [
        "--where \"knight_pairs > 3\"",
        "--where \"knight_pairs > 3\" --state s",
        "--queen 1,2 --fundamental",
        "--block 1,1 --block 2,4",
        "--where \"class_id < 9\"",
    ] {
        let selected = parts(10, options);
        assert!(selected.len() > 4);
        assert!(
            selected.iter().all(|(class, part)| plain[class] == *part),
            "{options}"
        );
    }
}

/// As the manual gives it.
fn lot(canonical: &str, seed: u64) -> u64 {
    let split_mix = |z: u64| {
        let z = z.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let z = (z ^ (z >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        z ^ (z >> 31)
    };
    let columns = canonical
        .split(' ')
        .map(|column| column.parse::<u64>().unwrap())
        .collect_vec();
    let words = columns
        .chunks(8)
        .map(|eight| eight.iter().rfold(0, |word, column| word << 8 | column));
    words.fold(split_mix(seed), |hash, word| split_mix(hash ^ word)) % 65_536
}

#[test]
fn past_size_16_the_cuts_are_the_shares_of_the_hash() {
    for (size, selection) in [(17, "central_symmetry"), (20, "quarter_turn_symmetry")] {
        let parts = parts(size, &format!("--where {selection} --fundamental --seed 7"));
        assert!(parts.len() > 100);
        for (class, part) in parts {
            assert_eq!(part == "train", lot(&class, 7) < 52_429, "{class}");
        }
    }
}

#[test]
fn each_part_has_its_size_printed_and_stored_and_an_empty_one_a_note() {
    // The names are those of other columns, or their starts.
    let (names, scratch) = (["total", "classes_of"], Scratch::new());
    let (status, out, notes) =
        scratch.run("dataset 4..9 --where q1<4 --split total=80,classes_of=20 --out d");
    assert_eq!(status, 0);
    assert!(
        notes.starts_with("note: the part classes_of is empty at sizes 4, 5, 6\n"),
        "{notes}"
    );
    assert_eq!(notes.matches("note:").count(), 1);
    let printed = rows(
        &out.lines()
            .map(|line| line.split_whitespace().join(","))
            .join("\n"),
    );
    for (printed, summary) in printed.iter().zip_eq(rows(&scratch.read("d/summary.csv"))) {
        for (file, name) in ["classes", "solutions"]
            .into_iter()
            .cartesian_product(names)
        {
            let rows = rows(&scratch.read(&format!("d/n0{}/{file}.csv", summary["n"])));
            let count = rows
                .iter()
                .filter(|row| row["split"] == name)
                .count()
                .to_string();
            let column = format!("{file}_in_{name}");
            assert_eq!([&printed[&column], &summary[&column]], [&count, &count]);
        }
    }
    let manifest = scratch.read("d/datapackage.json");
    scratch.write(
        "d/datapackage.json",
        &manifest.replacen("\"classes_in_total\": 1", "\"classes_in_total\": 2", 1),
    );
    assert!(
        scratch
            .run("check d")
            .1
            .contains("at size 4, classes_in_total is 2 and should be 1")
    );
}

#[test]
fn a_folder_keeps_its_split_and_a_query_carries_it() {
    let scratch = Scratch::new();
    scratch.ok(&format!("dataset 5 --out d {SPLIT} --formats parquet"));
    assert!(
        scratch
            .read("d/datapackage.json")
            .contains("\"format_version\": 4")
    );
    scratch.ok(&format!("dataset 6 --out d {SPLIT} --formats parquet"));
    scratch.refuses(
        &format!("dataset 7 --out d {SPLIT} --formats parquet --seed 1"),
        &[SPLIT, "--seed 0"],
    );
    assert!(
        scratch
            .ok("query d --fields n")
            .starts_with("n,split\n5,train\n")
    );
}

#[test]
fn a_split_that_makes_no_sense_is_refused() {
    for (options, cause) in [
        ("--split train=0.8,test=0.3", "add up to 1.1"),
        ("--split a=0.5,a=0.5", "twice"),
        ("--split train,test=1", "no share"),
        ("--split a=nan,b=1", "no share"),
        ("--split +a=1", "not a name"),
        ("--split a=1 --formats grid", "csv or parquet"),
        ("--seed 1", "--split"),
    ] {
        Scratch::new().refuses(&format!("dataset 8 {options}"), &[cause]);
    }
}
