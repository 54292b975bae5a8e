use super::{Scratch, ok};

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
