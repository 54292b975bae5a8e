//! `queens compare`

use itertools::Itertools;

use super::{ok, rows, run};

#[test]
fn csv_has_a_row_for_each_strategy() {
    let csv = ok("compare 4 --format csv");
    let without_time = |line: &str| {
        let mut cells = line.split(',').collect_vec();
        let seconds = cells.remove(8);
        assert!(seconds == "seconds" || seconds.parse::<f64>().is_ok());
        cells.join(",")
    };
    assert_eq!(
        csv.lines().map(without_time).collect_vec(),
        [
            "n,strategy,placements,rejections,backtracks,solutions,duplicates,space,finished",
            "4,permutations,296,3064,296,2,46,65536,true",
            "4,squares,86,272,86,2,0,1820,true",
            "4,rows,16,44,16,2,0,256,true",
            "4,iterative,16,44,16,2,0,256,true",
            "4,forward,16,28,16,2,0,256,true",
            "4,fewest,16,28,16,2,0,256,true"
        ]
    );
}

#[test]
fn a_strategy_over_budget_shows_exactly_the_steps_that_it_took() {
    let (_, csv, note) = run("compare 8 --budget 10000 --strategy rows,fewest --format csv");
    let steps = rows(&csv).into_iter().map(|row| {
        let kinds = ["placements", "rejections", "backtracks", "solutions"];
        let steps: u64 = kinds
            .iter()
            .map(|&kind| row[kind].parse::<u64>().unwrap())
            .sum();
        (steps, row["finished"] == "true")
    });
    assert_eq!(steps.collect_vec(), [(10000, false), (9268, true)]);
    assert!(note.contains("stopped after 10000 steps"), "{note}");
}

#[test]
fn the_table_has_the_finds_and_the_rooks() {
    for (n, rooks, ending) in [
        (4, "24", "48 2 46 65536 0."),
        (20, "2.43e18", "0 0 0 1.10e52 stopped"),
    ] {
        let table = ok(&format!("compare {n} --budget 4000"));
        let lines = table.lines().collect_vec();
        assert!(lines[0].ends_with(&format!("n! = {rooks}")), "{table}");
        assert!(
            lines[2]
                .split_whitespace()
                .skip(4)
                .join(" ")
                .starts_with(ending),
            "{table}"
        );
        assert!(lines[1..8].iter().all(|line| line.len() == 99), "{table}");
    }
}

#[test]
fn json_keeps_every_digit_of_a_space() {
    let json = ok("compare 16 --budget 1 --format json");
    let json: serde_json::Value = json.parse().unwrap();
    assert_eq!(json[0]["space"], "340282366920938463463374607431768211456");
    assert_eq!(json[5]["strategy"], "fewest");
}
