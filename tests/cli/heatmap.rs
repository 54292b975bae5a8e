use itertools::Itertools;

use super::{Scratch, ok, rows};

#[test]
fn the_table_is_laid_out_as_the_board() {
    assert_eq!(
        ok("heatmap 4 --where q1=2"),
        "row\\column  1  2  3  4\n         1  0  1  0  0\n         2  0  0  0  1\n         3  1  0  0  0\n         4  0  0  1  0\n"
    );
}

#[test]
fn csv_has_a_row_for_each_square_that_agrees_with_count() {
    let scratch = Scratch::new();
    scratch.ok("heatmap 7 --block b6 -o heat.csv");
    let text = scratch.read("heat.csv");
    assert!(text.starts_with("row,column,solutions\n1,1,"));
    let by_row = |row| rows(&ok(&format!("count 7 --block b6 --by q{row} --format csv")));
    assert_eq!(
        rows(&text)
            .iter()
            .map(|square| square["solutions"].clone())
            .collect_vec(),
        (1..=7)
            .flat_map(by_row)
            .map(|group| group["total"].clone())
            .collect_vec()
    );
}
