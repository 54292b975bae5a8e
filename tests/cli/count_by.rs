//! `count` by several keys and by expressions, and the forms that its table takes.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Scratch, ok, rows};

#[test]
fn two_keys_make_a_cross_table_with_margins() {
    assert_eq!(
        ok("count 7 --by q1%2,corner_queen"),
        "Size 7, by q1%2 (down) and corner_queen (across):\n \
         q1%2  false  true  total\n    \
            0     16     4     20\n    \
            1      8    12     20\n\
        total     24    16     40\n"
    );
}

#[test]
fn a_row_comes_for_each_combination_that_occurs_in_order() {
    let keys = ["q1-q2", "min(q3,q4)", "cycles()"];
    let listed = rows(&ok(&format!(
        "list 9 --fields {},canonical",
        keys.join(",")
    )));
    let values = |row: &BTreeMap<String, String>| keys.map(|key| row[key].parse::<i64>().unwrap());
    let groups = BTreeMap::from_iter(listed.iter().into_group_map_by(|row| values(row)));
    let expected = groups.into_iter().map(|(values, members)| {
        let classes = members.iter().unique_by(|row| &row["canonical"]).count();
        (
            values,
            [members.len(), classes].map(|count| count.to_string()),
        )
    });

    let table = ok(&format!("count 9 --by {} --format csv", keys.join(",")));
    let counted = rows(&table).into_iter().map(|row| {
        let counts = ["total", "fundamental"].map(|name| row[name].clone());
        (values(&row), counts)
    });
    assert_eq!(counted.collect_vec(), expected.collect_vec());
    assert_eq!(
        ok(&format!(
            "count 9 --by {} --format csv",
            keys.join(" --by ")
        )),
        table
    );
}

#[test]
fn an_expression_in_a_header_stays_text() {
    assert!(
        ok("count 6 --by -q1 --fields total --format csv").starts_with("n,'-q1,total\n6,-5,1\n")
    );
    assert!(ok("list 6 --fields -q1,min(q1,q2)").starts_with("'-q1,\"min(q1,q2)\"\n-2,2\n"));
    let scratch = Scratch::new();
    scratch.ok("count 6 --by q1<q2 --plot a.svg");
    let picture = scratch.read("a.svg");
    assert!(picture.contains("q1&#60;q2") && !picture.contains("q1<q2"));
}

#[test]
fn a_plot_by_one_key_or_two_has_each_total() {
    let scratch = Scratch::new();
    for keys in ["q1%7", "cycles(),corner_queen"] {
        let table = scratch.ok(&format!("count 11 --by {keys} --format csv --plot a.svg"));
        let picture = scratch.read("a.svg");
        let title = format!("<title>Solutions by {}<", keys.replace(',', " and "));
        assert!(picture.contains(&title) && rows(&table).len() > 6);
        for row in rows(&table) {
            let label = format!("aria-label=\"{}\"", row["total"]);
            assert!(picture.contains(&label), "{keys}: {row:?}");
        }
    }
}

#[test]
fn a_b_file_has_a_size_and_one_count_on_each_line() {
    assert_eq!(ok("count 3..6 --format bfile"), "3 0\n4 2\n5 10\n6 4\n");
    assert_eq!(
        ok("count 5..6 --format bfile --fields fundamental"),
        "5 2\n6 1\n"
    );
    let scratch = Scratch::new();
    scratch.ok("count 5..6 --state s");
    assert_eq!(scratch.ok("merge s --format bfile"), "5 10\n6 4\n");
}

#[test]
fn ratio_and_growth_are_fields_and_are_empty_where_nothing_divides() {
    assert_eq!(
        ok("count 3..7 --fields ratio,growth --format csv"),
        "n,ratio,growth\n3,,\n4,2.000000,\n5,5.000000,5.000000\n6,4.000000,0.400000\n7,6.666667,10.000000\n"
    );
    let table: serde_json::Value = ok("count 3..4 --fields ratio --format json")
        .parse()
        .unwrap();
    assert_eq!(
        table,
        serde_json::json!([{ "n": 3, "ratio": null }, { "n": 4, "ratio": 2.0 }])
    );
}
