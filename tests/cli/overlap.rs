//! An output is never one of the inputs, nor another output.

use super::{Scratch, assert_one_line_error, ok};

const MINE: &str = "# my only copy\n2 4 1 3\n3 1 4 2\n";

#[track_caller]
fn refuses(scratch: &Scratch, line: &str, phrase: &str) {
    let before = scratch.contents();
    assert_one_line_error(&scratch.shell(&format!("\"$0\" {line}")), &[phrase]);
    assert!(scratch.contents() == before, "{line}");
}

#[test]
fn a_file_that_is_read_is_not_written_by_any_path_link_or_stream() {
    let scratch = Scratch::new();
    scratch.write("mine.txt", MINE);
    scratch.write("sub/other.txt", MINE);
    scratch.shell("ln -s mine.txt soft.txt; ln mine.txt hard.txt; ln -s .. sub/up");
    for line in [
        "query mine.txt -o mine.txt",
        "query sub/other.txt mine.txt -o sub/../mine.txt",
        "query mine.txt -o \"$PWD/sub/up/mine.txt\"",
        "query mine.txt -o soft.txt",
        "query soft.txt -o mine.txt",
        "query mine.txt -o hard.txt",
        "query - -o mine.txt <mine.txt",
        "query /dev/stdin -o mine.txt <mine.txt",
        "query mine.txt -o /dev/fd/3 3>>mine.txt",
        "query mine.txt >>mine.txt",
        "query mine.txt -o - >>hard.txt",
        "query mine.txt -o new.csv --explain >>mine.txt",
        "check mine.txt >>mine.txt",
        "check - <mine.txt >>mine.txt",
    ] {
        refuses(&scratch, line, "which this command reads");
    }
}

#[test]
fn an_instance_is_not_written() {
    let scratch = Scratch::new();
    scratch.write("a.txt", "n = 6");
    scratch.write("a.svg", "n = 6");
    for line in [
        "list --instance a.txt -o a.txt",
        "solve --instance a.txt -o a.txt",
        "heatmap --instance a.svg -o a.svg",
        "count --instance a.txt -o a.txt",
        "count --instance a.txt --estimate -o a.txt",
        "count --instance a.txt --state s -o a.txt",
        "count --instance a.txt --state s -o s/../a.txt",
        "count --instance a.svg --plot a.svg",
        "count --instance - -o a.txt <a.txt",
        "dataset --instance a.txt >>a.txt",
        "query /dev/null --instance a.txt -o a.txt",
        "slurm --shards 2 -- count --instance a.txt -o a.txt",
    ] {
        refuses(&scratch, line, "which this command reads");
    }
}

#[test]
fn the_files_of_a_dataset_are_not_written_but_others_beside_them_are() {
    let scratch = Scratch::new();
    scratch.ok("dataset 6 --out d");
    scratch.shell("ln d/n06/classes.csv hard.csv; rm d/n06/classes.txt");
    for line in [
        "query d -o d/n06/solutions.csv",
        "query d -o d/summary.csv",
        "query d -o d/n06/classes.txt",
        "query d -o hard.csv",
        "query d --format jsonl -o d/datapackage.json",
        "check d >>d/summary.csv",
        "dataset 5 --out d >>d/summary.csv",
    ] {
        refuses(&scratch, line, "which this command reads");
    }
    scratch.ok("dataset 6 --out d");
    for _ in 0..2 {
        scratch.ok("query d -o d/n06/mine.columns");
    }
    assert_eq!(
        scratch.read("d/n06/mine.columns"),
        ok("list 6 --format columns")
    );
}

#[test]
fn the_files_of_a_state_folder_are_not_written_but_others_beside_them_are() {
    let scratch = Scratch::new();
    scratch.ok("count 8 --state s");
    scratch.ok("dataset 6 --state queens-dataset --shard 0/1 --out other");
    scratch.shell("ln -s s/0-of-1.journal soft.csv; ln -s new/0-of-1.journal ahead.csv");
    for line in [
        "merge s --format csv -o s/0-of-1.journal",
        "merge s -o soft.csv",
        "count 8 --state s -o soft.csv",
        "status s >>s/0-of-1.journal",
        "merge queens-dataset --out other >>queens-dataset/0-of-1.part",
        "merge queens-dataset",
        "dataset 6 --state new --out new/",
        "count 8 --state new -o new",
    ] {
        refuses(&scratch, line, "which this command reads");
    }
    for line in [
        "count 8 --state new --format csv -o new/0-of-1.journal",
        "count 8 --state new -o ahead.csv",
        "merge s --format csv -o s/result.journal",
        "slurm --shards 2 -- count 8 --format csv -o queens-state/1-of-2.journal",
    ] {
        refuses(&scratch, line, "keeps for itself");
    }
    for _ in 0..2 {
        scratch.ok("merge s -o s/counts.csv");
        scratch.ok("merge queens-dataset --out queens-dataset/merged");
    }
    assert_eq!(scratch.read("s/counts.csv"), ok("count 8 --format csv"));
}

#[test]
fn two_outputs_are_two_files() {
    let scratch = Scratch::new();
    scratch.write("a.svg", "older");
    scratch.shell("ln a.svg hard.csv; ln -s new.svg ahead.csv");
    for line in [
        "count 8 --plot a.svg -o hard.csv",
        "count 8 --plot new.svg -o ahead.csv",
        "count 8 --plot a.svg >>a.svg",
    ] {
        refuses(&scratch, line, "name one file");
    }
}

#[test]
fn a_device_may_be_both_read_and_written() {
    let output = Scratch::new().shell("\"$0\" check - </dev/null >/dev/null");
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code().is_some() && !error.contains("this command reads"),
        "{error}"
    );
}
