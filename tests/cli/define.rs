//! `--define`, in each command that takes it.

use itertools::{Itertools, izip};
use serde_json::{Value, json};

use super::{Scratch, ok, rows, run};

const GAP: &str = "--define gap=q1-q2 --define rises=gap<0";

#[test]
fn defined_fields_end_the_default_columns() {
    let ends = ["gap,rises", "-2,true", "-3,true", "3,false", "2,false"];
    let plain = ok("list 6 --format csv");
    let expected = izip!(plain.lines(), ends).map(|(line, end)| format!("{line},{end}\n"));
    let defined = ok(&format!("list 6 {GAP} --format csv"));
    assert_eq!(defined, expected.collect::<String>());

    let scratch = Scratch::new();
    scratch.ok("list 6 --format columns -o boards.txt");
    assert_eq!(scratch.ok(&format!("query boards.txt {GAP}")), defined);
    let shown = ok(&format!("show 2 4 1 3 {GAP}"));
    let mut words = shown.split_whitespace().tuple_windows::<(_, _, _, _)>();
    assert!(words.contains(&("gap", "-2", "rises", "true")), "{shown}");
}

#[test]
fn a_name_selects_what_its_definition_does() {
    for command in [
        "list 8 --format columns",
        "count 7..9",
        "heatmap 8",
        "solve 40",
    ] {
        assert_eq!(
            ok(&format!("{command} {GAP} --where \"rises and gap > -4\"")),
            ok(&format!("{command} --where \"q1-q2<0 and q1-q2 > -4\"")),
            "{command}"
        );
    }
}

#[test]
fn values_have_64_bits_and_a_sign_in_every_format() {
    let (scratch, extremes) = (
        Scratch::new(),
        "--define low=-(2**62)-2**62+q1-2 --define high=-1-low --fields solution,low,high",
    );
    let lines = ok(&format!("list 4 {extremes} --format jsonl"));
    let first: Value = lines.lines().next().unwrap().parse().unwrap();
    assert_eq!(
        first,
        json!({ "solution": [2, 4, 1, 3], "low": i64::MIN, "high": i64::MAX })
    );
    scratch.ok(&format!("list 4 {extremes} -o a.parquet"));
    assert_eq!(
        scratch.ok("query a.parquet --fields solution --format jsonl"),
        lines
    );
    let count = "count 4 --by -(2**62)-2**62+q1-2 --fields total --format csv";
    assert!(ok(count).contains(&format!("\n4,{},1\n", i64::MIN)));
    assert_eq!(scratch.ok(&format!("{count} --state s")), ok(count));
}

#[test]
fn a_dataset_records_types_and_checks_its_own_fields() {
    let scratch = Scratch::new();
    scratch.ok(&format!("dataset 6 {GAP} --formats csv,parquet --out d"));
    let package: Value = scratch.read("d/datapackage.json").parse().unwrap();
    assert_eq!(
        package["queens"]["options"]["define"],
        json!(["gap=q1 - q2", "rises=gap < 0"])
    );
    let resources = package["resources"].as_array().unwrap().iter();
    let tables = resources.filter(|own| own["path"].as_str().unwrap().starts_with("n06"));
    let last_types = |table: &Value| {
        let columns = table["schema"]["fields"].as_array().unwrap().iter();
        Value::from_iter(columns.map(|column| column["type"].clone()).tail(2))
    };
    assert_eq!(
        tables.map(last_types).collect_vec(),
        vec![json!(["integer", "boolean"]); 4]
    );
    assert_eq!(
        scratch.ok("query d --where rises --fields gap"),
        "gap\n-2\n-3\n"
    );
    scratch.ok("check d");
    scratch.refuses(
        "dataset 7 --define gap=q2 --formats csv,parquet --out d",
        &["other options", "gap=q1 - q2"],
    );

    let edited = scratch.read("d/n06/solutions.csv").replace(",-3,", ",-4,");
    scratch.write("d/n06/solutions.csv", &edited);
    let (status, report, _) = scratch.run("check d");
    assert!(
        status == 1 && report.contains("line 3: gap is '-4' and should be '-3'"),
        "{report}"
    );
}

#[test]
fn a_long_run_records_its_definitions() {
    let (scratch, count) = (Scratch::new(), format!("count 11 {GAP} --by gap,rises"));
    for shard in ["0/2", "1/2"] {
        scratch.ok(&format!("{count} --state s --shard {shard}"));
    }
    assert_eq!(
        scratch.ok("merge s --audit 99 --format csv"),
        ok(&format!("{count} --format csv"))
    );
    assert!(scratch.ok("status s").contains("gap=q1 - q2"));
    let other = count.replace("q1-q2", "q2-q1");
    scratch.refuses(&format!("{other} --state s"), &["gap=q1 - q2"]);

    let dataset = format!("dataset 9 {GAP} --where rises --formats csv,parquet");
    scratch.ok(&format!("{dataset} --state t --shard 0/1"));
    scratch.ok("merge t --out merged");
    scratch.ok(&format!("{dataset} --out whole"));
    let [merged, whole] =
        ["merged", "whole"].map(|name| scratch.read(&format!("{name}/n09/solutions.csv")));
    assert_eq!(merged, whole);
    assert!(rows(&merged).iter().all(|row| row["rises"] == "true"));
    scratch.ok("check merged");
}

#[test]
fn conditions_guard_each_other_in_a_long_run_too() {
    let guarded = "--where 100//knight_pairs>20 --where knight_pairs>0 --where 9//(cycles()-2)>1 --where cycles()!=2";
    let count = format!("count 10 {guarded} --format csv");
    let scratch = Scratch::new();
    assert_eq!(scratch.ok(&format!("{count} --state s")), ok(&count));
    scratch.ok(&format!("dataset 10 {guarded} --state t"));
    assert_eq!(
        ok(
            "count 1..4 --where n>1 --where \"max(q[i+1] - q[i] for i in 1..n-1) > 1\" --format bfile"
        ),
        "1 0\n2 0\n3 0\n4 2\n"
    );
    let first =
        ok("list 24 --where \"q1 != 3 and q1 > 12 // abs(q1 - 3) + 9\" --limit 1 --fields q1");
    assert_eq!(first, "q1\n11\n");
}

#[test]
fn a_dataset_reads_back_whatever_its_columns_are_called() {
    let numbered = (1..=8)
        .map(|k| format!("--define r{k}=row[{k}] --define d{k}=q{k}-q1"))
        .join(" ");
    for options in [
        "--fields solution,min(q1,q2),-q1".to_owned(),
        format!("{numbered} --fundamental"),
    ] {
        let scratch = Scratch::new();
        scratch.ok(&format!(
            "dataset 8 {options} --formats csv,parquet --out d"
        ));
        scratch.ok("check d");
        assert_eq!(
            scratch.ok("query d/n08/classes.csv --format columns"),
            ok("list 8 --fundamental --format columns")
        );
        let header = rows(&scratch.read("d/n08/classes.csv")).remove(0);
        let package = scratch.read("d/datapackage.json");
        assert!(
            header
                .keys()
                .all(|name| package.contains(&format!("\"name\": \"{name}\"")))
        );
    }
}

#[test]
fn a_board_with_no_value_is_named_and_leaves_no_file() {
    let scratch = Scratch::new();
    for command in [
        "list 8 -o a.csv",
        "list 8 -o a.parquet",
        "count 8 --by own -o a.csv",
    ] {
        let (status, _, error) = scratch.run(&format!("{command} --define own=1//(q1-3)"));
        assert!(
            status == 2 && error.contains("division by zero, for the board 3 "),
            "{command}: {error}"
        );
        assert!(scratch.contents().is_empty());
    }
    let (status, _, error) = run("count 8 --where 1//(q1-3)=1 --state s");
    assert!(status == 2 && !error.contains("carries on"), "{error}");
}

#[test]
fn an_expression_beside_boards_that_count_from_0_gets_a_note() {
    let (_, out, note) = run("list 6 --zero-based --fields q1,q1+0 --limit 1");
    assert_eq!(out, "q1,q1+0\n1,2\n");
    assert!(note.contains("from 1"), "{note}");
    assert_eq!(run("list 6 --zero-based --fields q1").2, "");
}
