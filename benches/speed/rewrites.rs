//! Questions that the planner rewrites, beside the counts that they should cost about as much as.

use std::io::read_to_string;

use itertools::{Itertools, chain};

use super::{best_times, command, measure, verdict};

pub const TARGET_SIZE: u32 = 19;
/// The tree takes minutes at the sizes that are timed, so each question is verified at this one.
const VERIFIED_SIZE: u32 = 14;

/// How many sizes below the target, a question, those that it is held against, and the most times their sum.
const CASES: [(u32, &str, &[&str], f64); 8] = [
    (0, "--where corner_queen", &[""], 2.5),
    (0, "--where !central_symmetry", &[""], 2.5),
    (0, "--by orbit_size", &[""], 2.5),
    (
        0,
        "--where !empty_center_4x4",
        &["", "--where empty_center_4x4"],
        2.0,
    ),
    (0, "--where queen(1,1)||queen(2,5)", EITHER_QUEEN, 2.0),
    (
        0,
        "--where queen(1,1)||queen(2,5) --fields total",
        EITHER_QUEEN,
        2.0,
    ),
    (1, "--queen d5", &["--queen d5 --fields total"], 3.0),
    (1, "--block 1,2", &["--block 1,2 --fields total"], 3.0),
];
const EITHER_QUEEN: &[&str] = &[
    "--queen 1,1 --fields total",
    "--queen 2,5 --fields total",
    "--queen 1,1 --queen 2,5 --fields total",
];

pub fn benchmark(n: u32) {
    let count = |n: u32, question: &str| format!("count {n} {question}").trim_end().to_owned();
    for (_, question, ..) in CASES {
        let verify = count(VERIFIED_SIZE, question) + " --verify";
        let table = measure::read_output(&mut command(&verify), |out| read_to_string(out).unwrap());
        assert!(table.contains("agree"), "{verify}");
    }
    let on_one_thread = |below: u32, question: &str| count(n - below, question) + " --threads 1";
    let runs = CASES.iter().flat_map(|&(below, question, others, _)| {
        chain!([question], others.iter().copied())
            .map(move |question| on_one_thread(below, question))
    });
    let runs = runs.unique().collect_vec();
    let times = best_times(&runs.iter().collect_vec());
    let seconds = |below, question| {
        let place = runs
            .iter()
            .position(|run| *run == on_one_thread(below, question));
        times[place.unwrap()]
    };
    println!(
        "\n| command, on one thread | seconds | beside | seconds | ratio | target |\n{}|",
        "| --- ".repeat(6)
    );
    for (below, question, others, most) in CASES {
        let own = seconds(below, question);
        let theirs: f64 = others.iter().map(|other| seconds(below, other)).sum();
        let names = others
            .iter()
            .map(|other| format!("`{}`", count(n - below, other)));
        println!(
            "| `{}` | {own:.2} | {} | {theirs:.2} | {:.2}× | {most}×, {} |",
            count(n - below, question).replace("||", " or "),
            names.format(" + "),
            own / theirs,
            if n == TARGET_SIZE {
                verdict(own <= most * theirs)
            } else {
                ""
            }
        );
    }
}
