mod fixtures;
#[cfg(unix)]
mod kills;

use std::fs;
use std::path::Path;

use itertools::Itertools;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{Scratch, contents, ok, rows};

fn manifest(scratch: &Scratch) -> Value {
    scratch.read("d/datapackage.json").parse().unwrap()
}

fn header(csv: &str) -> &str {
    csv.lines().next().unwrap()
}

/// As a manifest writes it.
pub(super) fn hash(bytes: impl AsRef<[u8]>) -> String {
    format!("sha256:{:02x}", Sha256::digest(bytes).iter().format(""))
}

#[test]
fn the_committed_data_is_what_the_command_writes() {
    let mut committed = contents(&Path::new(env!("CARGO_MANIFEST_DIR")).join("data"));
    for other in [
        "README.md",
        "b033148.txt",
        "b189875.txt",
        "b189880.txt",
        "b189881.txt",
        "b225740.txt",
        "b260319.txt",
        "b260320.txt",
        "b352661.txt",
        "b352662.txt",
        "b352663.txt",
        "counts.csv",
        "empty_center_4x4.csv",
        "heatmap_22.csv",
        "knight_pairs.csv",
    ] {
        committed.remove(Path::new(other));
    }
    for options in ["--threads 1 --simd scalar", "--threads 5"] {
        let scratch = Scratch::new();
        scratch.ok(&format!("dataset 1..10 --out d {options}"));
        let written = contents(&scratch.path("d"));
        assert_eq!(written.keys().collect_vec(), committed.keys().collect_vec());
        for (path, bytes) in &written {
            assert!(*bytes == committed[path], "data/{} differs", path.display());
        }
    }
}

#[test]
fn the_files_agree_with_listings_and_with_each_other() {
    let scratch = Scratch::new();
    assert_eq!(
        scratch
            .ok("dataset 12 --out d")
            .lines()
            .nth(1)
            .unwrap()
            .split_whitespace()
            .join(" "),
        "12 14200 1787 1765 18 4 0"
    );
    let (solutions, classes) = (
        scratch.read("d/n12/solutions.csv"),
        scratch.read("d/n12/classes.csv"),
    );
    let shared = "orbit_size,central_symmetry,quarter_turn_symmetry,empty_center_4x4";
    let more = "center_queens,corner_queen,long_diagonal_queens,knight_pairs,superqueens,toroidal,no_three_in_line";
    assert!(
        solutions
            == ok(&format!(
                "list 12 --fields id,class_id,n,solution,canonical,from_canonical,{shared},is_canonical,{more}"
            ))
    );
    assert!(
        classes
            == ok(&format!(
                "list 12 --fundamental --fields class_id,canonical,n,{shared},{more}"
            ))
    );

    let (solutions, summary) = (rows(&solutions), scratch.read("d/summary.csv"));
    let counts = ok("count 12 --format csv");
    assert!(
        summary
            .lines()
            .zip_eq(counts.lines())
            .all(|(line, start)| line.starts_with(start))
    );
    for flag in solutions[0]
        .iter()
        .filter(|(_, value)| value.parse::<bool>().is_ok())
        .map(|(name, _)| name)
    {
        assert_eq!(
            rows(&summary)[0][flag],
            solutions
                .iter()
                .filter(|row| row[flag] == "true")
                .count()
                .to_string(),
            "{flag}"
        );
    }

    let grids = ok("list 12 --format grid");
    let captioned = solutions.iter().zip_eq(grids.split("\n\n"));
    let expected = captioned
        .map(|(row, grid)| format!("Solution {}, class {}\n{grid}", row["id"], row["class_id"]))
        .join("\n\n");
    assert!(scratch.read("d/n12/solutions.txt") == expected);
    let class = |row: &std::collections::BTreeMap<String, String>| {
        format!(
            "Class {}\n{}",
            row["class_id"],
            row["canonical"]
                .parse::<queens::Solution>()
                .unwrap()
                .class_grids(usize::MAX)
        )
    };
    assert!(scratch.read("d/n12/classes.txt") == rows(&classes).iter().map(class).join("\n"));
}

#[test]
fn the_manifest_describes_every_file() {
    let scratch = Scratch::new();
    scratch.ok("dataset 3..5 --out d");
    let manifest = manifest(&scratch);
    assert_eq!(manifest["queens"]["format_version"], 1);
    let resources = manifest["resources"].as_array().unwrap();
    assert_eq!(resources.len(), 1 + 3 * 4);
    for resource in resources {
        let text = scratch.read(&format!("d/{}", resource["path"].as_str().unwrap()));
        assert_eq!(resource["hash"], hash(&text));
        assert_eq!(resource["bytes"], text.len());
        assert_eq!(resource.get("type"), None);
        if let Some(columns) = resource["schema"]["fields"].as_array() {
            assert_eq!(resource["dialect"]["lineTerminator"], "\n");
            assert_eq!(resource["rows"], rows(&text).len());
            assert_eq!(
                columns
                    .iter()
                    .map(|column| column["name"].as_str().unwrap())
                    .join(","),
                header(&text)
            );
        }
    }
}

#[test]
fn options_choose_the_files_and_their_columns() {
    let scratch = Scratch::new();
    scratch.ok("dataset 4 --out a --formats csv --fields toroidal,q,id");
    assert_eq!(
        header(&scratch.read("a/n04/solutions.csv")),
        "id,class_id,toroidal,q1,q2,q3,q4"
    );
    assert_eq!(
        header(&scratch.read("a/n04/classes.csv")),
        "class_id,canonical,toroidal"
    );
    assert_eq!(
        scratch.ok("dataset 4 --out b --formats grid --fundamental --quiet"),
        ""
    );
    let names = |folder| {
        contents(&scratch.path(folder))
            .keys()
            .map(|path| path.display())
            .join(" ")
    };
    assert_eq!(
        [names("a/n04"), names("b/n04")],
        ["classes.csv solutions.csv", "classes.txt"]
    );
    assert_eq!(scratch.read("a/summary.csv"), scratch.read("b/summary.csv"));
}

#[test]
fn later_runs_add_sizes_and_restore_what_is_missing() {
    let scratch = Scratch::new();
    scratch.ok("dataset 4..10 --out whole");
    for sizes in ["9..10", "4", "4..9"] {
        scratch.ok(&format!("dataset {sizes} --out d --formats grid,csv"));
    }
    assert!(contents(&scratch.path("d")) == contents(&scratch.path("whole")));
    // As a crash between two renames would leave it.
    let older_summary = scratch.read("d/summary.csv").lines().take(3).join("\n") + "\n";
    for (missing, sizes) in [("d/n08/classes.txt", "8"), ("d/summary.csv", "4")] {
        scratch.write("d/summary.csv", &older_summary);
        fs::remove_file(scratch.path(missing)).unwrap();
        scratch.ok(&format!("dataset {sizes} --out d"));
        assert!(
            contents(&scratch.path("d")) == contents(&scratch.path("whole")),
            "{missing}"
        );
    }
}

#[test]
fn other_options_are_refused_with_those_that_would_work() {
    let scratch = Scratch::new();
    scratch.ok("dataset 4 --out d --fundamental --formats csv --fields n");
    for (options, fix) in [
        ("--formats csv --fields n", "it with --fundamental\n"),
        ("--fundamental --fields n", "it with --formats csv\n"),
        (
            "--fundamental",
            "it with --formats csv and with --fields n\n",
        ),
    ] {
        scratch.refuses(
            &format!("dataset 5 --out d {options}"),
            &["other options", fix],
        );
    }
}

/// Every folder will be in this state once a release has one more boolean field.
#[test]
fn a_folder_with_fewer_summary_columns_can_be_added_to() {
    let scratch = Scratch::new();
    let without_last_column = |csv: String| {
        csv.lines()
            .map(|line| line.rsplit_once(',').unwrap().0.to_owned() + "\n")
            .join("")
    };
    scratch.ok("dataset 4..5 --out whole");
    scratch.ok("dataset 4 --out d");
    let mut older = manifest(&scratch);
    older["queens"]["summary"][0]
        .as_object_mut()
        .unwrap()
        .shift_remove("no_three_in_line")
        .unwrap();
    scratch.write("d/datapackage.json", &older.to_string());
    scratch.write(
        "d/summary.csv",
        &without_last_column(scratch.read("d/summary.csv")),
    );
    scratch.ok("dataset 5 --out d");
    assert_eq!(
        scratch.read("d/summary.csv"),
        without_last_column(scratch.read("whole/summary.csv"))
    );

    older["queens"]["options"]["from_a_later_release"] = json!(true);
    scratch.write("d/datapackage.json", &older.to_string());
    scratch.refuses("dataset 6 --out d", &["options", "does not know"]);
}

#[test]
#[cfg(unix)]
fn a_size_whose_folder_cannot_be_written_changes_nothing() {
    let scratch = Scratch::new();
    scratch.ok("dataset 4 --out d");
    std::os::unix::fs::symlink("nowhere", scratch.path("d/n06")).unwrap();
    scratch.refuses("dataset 6 --out d", &["d/n06"]);
}

#[test]
fn nothing_that_queens_did_not_write_is_replaced() {
    for (file, text, fault) in [
        ("summary.csv", "mine", "not written by queens"),
        ("n05/solutions.txt", "mine", "not written by queens"),
        ("datapackage.json", "{}", "not written by queens"),
        ("datapackage.json", "mine", "not JSON"),
        (
            "datapackage.json",
            r#"{"queens": {"format_version": 7}}"#,
            "format version 7",
        ),
        (
            "datapackage.json",
            r#"{"queens": {"format_version": 1}}"#,
            "damaged",
        ),
    ] {
        let scratch = Scratch::new();
        scratch.write(&format!("d/{file}"), text);
        scratch.refuses("dataset 4..5 --out d", &[file, fault, "--out"]);
    }
    for file in ["summary.csv", "n04/classes.csv"] {
        let (scratch, path) = (Scratch::new(), format!("d/{file}"));
        scratch.ok("dataset 4 --out d");
        scratch.write(&path, &(scratch.read(&path) + "my note\n"));
        scratch.refuses("dataset 4..5 --out d", &[file, "has changed"]);
    }
}

#[test]
fn what_a_user_adds_stays() {
    let scratch = Scratch::new();
    scratch.ok("dataset 4 --out d");
    let (mut edited, notes) = (
        manifest(&scratch),
        json!({ "name": "notes", "path": "n05/notes.txt" }),
    );
    edited["licenses"] = json!([{ "name": "CC0-1.0" }]);
    edited["resources"][0]["title"] = json!("My summary");
    edited["resources"][0]["type"] = json!("table");
    edited["resources"][0]["schema"]["fields"][0]["title"] = json!("Size");
    edited["resources"]
        .as_array_mut()
        .unwrap()
        .push(notes.clone());
    scratch.write("d/datapackage.json", &format!("\u{feff}{edited}\r\n"));
    scratch.write("d/n05/notes.txt", "mine");
    scratch.ok("dataset 5 --out d");
    let after = manifest(&scratch);
    assert_eq!(
        (&after["licenses"], &after["resources"][0]["title"]),
        (&edited["licenses"], &json!("My summary"))
    );
    for key in ["type", "schema"] {
        assert_eq!(after["resources"][0][key], edited["resources"][0][key]);
    }
    assert!(after["resources"].as_array().unwrap().contains(&notes));
    assert_eq!(scratch.read("d/n05/notes.txt"), "mine");
}

#[test]
fn the_estimated_size_is_near_the_real_one() {
    let (scratch, dataset) = (Scratch::new(), queens::Dataset::new("12".parse().unwrap()));
    scratch.ok("dataset 12 --out d");
    let real = contents(&scratch.path("d"))
        .values()
        .map(Vec::len)
        .sum::<usize>() as f64;
    let ratio = dataset.estimate(&queens::Settings::new()).unwrap().bytes / real;
    assert!((1.0..1.15).contains(&ratio), "{ratio}");
}
