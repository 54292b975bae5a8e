use itertools::Itertools;

use super::{Scratch, ok, run};

#[test]
fn csv_has_the_total_and_the_classes() {
    let header = "n,total,fundamental,classes_of_8,classes_of_4,classes_of_2,classes_of_1";
    assert_eq!(
        ok("count 8 --format csv"),
        format!("{header}\n8,92,12,11,1,0,0\n")
    );
    for sizes in ["1..4", "1..=4", "1-4"] {
        let rows = "1,1,1,0,0,0,1\n2,0,0,0,0,0,0\n3,0,0,0,0,0,0\n4,2,1,0,0,1,0\n";
        assert_eq!(
            ok(&format!("count {sizes} --format csv")),
            format!("{header}\n{rows}")
        );
    }
}

#[test]
fn the_table_is_aligned_and_has_the_chosen_columns() {
    assert_eq!(
        ok("count 9..10 --fields fundamental,n,total"),
        " n  fundamental  total\n 9           46    352\n10           92    724\n"
    );
}

#[test]
fn the_extension_picks_json() {
    let scratch = Scratch::new();
    scratch.ok("count 7..8 --fields total -o counts.json");
    let counts: serde_json::Value = scratch.read("counts.json").parse().unwrap();
    assert_eq!(
        counts,
        serde_json::json!([{ "n": 7, "total": 40 }, { "n": 8, "total": 92 }])
    );
}

#[test]
fn by_puts_the_field_after_n() {
    assert_eq!(
        ok("count 8 --by center_queens --fields total,fundamental --format csv"),
        "n,center_queens,total,fundamental\n8,0,60,8\n8,1,32,4\n"
    );
    assert_eq!(
        ok("count 3..4 --by Toroidal --fields total --format csv"),
        "n,toroidal,total\n3,false,0\n3,true,0\n4,false,2\n4,true,0\n"
    );
    assert_eq!(
        ok("count 2..3 --by orbit_size --fields total --format csv"),
        "n,orbit_size,total\n"
    );
    assert_eq!(ok("count 7 --by n"), ok("count 7"));
}

#[test]
fn by_gives_each_value_its_type_in_json() {
    let first = |field: &str| {
        let rows: serde_json::Value = ok(&format!("count 2..4 --by {field} --format json"))
            .parse()
            .unwrap();
        rows[0][field].clone()
    };
    assert_eq!(
        serde_json::Value::from(["canonical", "from_canonical", "toroidal", "class_id"].map(first)),
        serde_json::json!([[2, 4, 1, 3], "identity", false, 1])
    );
    assert_eq!(ok("count 2 --by knight_pairs --format json"), "[\n]\n");
}

#[test]
fn overlapping_class_counts_are_pointed_out() {
    let says_so = |arguments| {
        let (_, out, error) = run(arguments);
        [out, error].map(|text| text.contains("overlap"))
    };
    assert_eq!(says_so("count 8 --by q1"), [true, false]);
    assert_eq!(says_so("count 8 --by q1 --format csv"), [false, true]);
    assert_eq!(says_so("count 8 --by q1 --fields total"), [false, false]);
    assert_eq!(says_so("count 8 --by corner_queen"), [false, false]);
}

#[test]
fn only_a_selection_that_prunes_goes_past_size_32() {
    assert_eq!(
        ok("count 62..64 --where toroidal --fields total --format csv"),
        "n,total\n62,0\n63,0\n64,0\n"
    );
    Scratch::new().refuses("count 40 --where knight_pairs=3", &["size 40", "prunes"]);
}

#[test]
fn the_table_is_aligned_even_if_the_last_size_has_nothing() {
    let table = ok("count 28..39 --where quarter_turn_symmetry --fields total");
    assert!(table.lines().map(str::len).all_equal(), "{table}");
}
