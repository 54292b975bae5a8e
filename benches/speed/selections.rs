//! Counts that a selection prunes, and `solve`, beside the textbook counter.

use std::io::read_to_string;

use itertools::Itertools;

use super::answers::Answers;
use super::{TARGET_SIZE, best_times, command, measure, verdict};

/// A size and a condition, the count from the OEIS, and the share of the textbook's time to stay within.
const PUBLISHED: [(u32, &str, u64, f64); 4] = [
    // A032522
    (22, "central_symmetry", 1_250_692, 30.0),
    // A033148
    (36, "quarter_turn_symmetry", 5_845_504, 10.0),
    // A051906
    (17, "toroidal", 140_692, 20.0),
    // A051223
    (17, "superqueens", 1_330_622, 8.0),
];
const EMPTY_CENTER_TARGET: f64 = 10.0;
const SOLVE_TARGET: f64 = 300.0;

pub fn benchmark(n: u32, answers: &Answers) {
    let output = |arguments: &str| {
        measure::read_output(&mut command(arguments), |out| read_to_string(out).unwrap())
    };
    let empty_centers = (
        n,
        "empty_center_4x4",
        answers.empty_centers,
        EMPTY_CENTER_TARGET,
    );
    let counts =
        PUBLISHED
            .into_iter()
            .chain([empty_centers])
            .map(|(n, condition, total, target)| {
                let job = format!("count {n} --where {condition}");
                let arguments = format!("{job} --fields total --format csv --threads 1");
                assert_eq!(
                    output(&arguments),
                    format!("n,total\n{n},{total}\n"),
                    "{job}"
                );
                (format!("`{job}`"), vec![arguments], target)
            });
    let solves = (4..=64).map(|n| {
        let arguments = format!("solve {n} --format columns --threads 1");
        assert!(is_solution(&output(&arguments), n), "{arguments}");
        arguments
    });
    let textbook = format!("textbook count {n}");
    let mut cases = vec![(format!("`{textbook}`, which is T"), vec![textbook], 1.0)];
    cases.extend(counts);
    cases.push((
        "`solve N`, the slowest of 4 to 64".into(),
        solves.collect(),
        SOLVE_TARGET,
    ));

    let mut times =
        best_times(&cases.iter().flat_map(|(_, runs, _)| runs).collect_vec()).into_iter();
    let slowest = cases
        .iter()
        .map(|(_, runs, _)| times.by_ref().take(runs.len()).fold(0.0, f64::max))
        .collect_vec();
    println!(
        "\n| command, on one thread | milliseconds | share of T | target |\n| --- | --- | --- | --- |"
    );
    for (place, ((name, _, target), seconds)) in cases.iter().zip(&slowest).enumerate() {
        let ratio = slowest[0] / seconds;
        let target = (place > 0 && n == TARGET_SIZE)
            .then(|| format!("T/{target}, {}", verdict(ratio >= *target)));
        let share = (place > 0).then(|| format!("T/{ratio:.0}"));
        println!(
            "| {name} | {:.1} | {} | {} |",
            seconds * 1e3,
            share.unwrap_or_default(),
            target.unwrap_or_default()
        );
    }
}

fn is_solution(line: &str, n: i32) -> bool {
    let columns = line
        .split_whitespace()
        .map(|column| column.parse::<i32>().unwrap())
        .collect_vec();
    let differ = |slope: i32| {
        (0..)
            .zip(&columns)
            .map(|(row, column)| column + slope * row)
            .all_unique()
    };
    columns.iter().copied().sorted().eq(1..=n) && differ(1) && differ(-1)
}
