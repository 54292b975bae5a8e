//! Users' own properties, beside a program written for each alone, and beside the built-in names.

use std::io::read_to_string;

use itertools::{Itertools, izip};
use queens::Simd;

use super::{best_times, command, measure, verdict};

pub const TARGET_SIZE: u32 = 16;

/// The baseline's name for a key, its expression, and the speed-up that it should reach.
const KEYS: [(&str, &str, f64); 3] = [
    (
        "inversions",
        "count(q[i] > q[j] for i in 1..n for j in i+1..n)",
        20.0,
    ),
    ("displacement", "sum(abs(q[i] - i) for i in 1..n)", 20.0),
    ("cycles", "cycles()", 10.0),
];
/// How many sizes above the target, a built-in condition, and the same written out.
const CONDITIONS: [(u32, &str, &str); 2] = [
    (
        3,
        "superqueens",
        "not any((j - i) * abs(q[j] - q[i]) = 2 for i in 1..n for j in i+1..n)",
    ),
    (
        4,
        "long_diagonal_queens = 0",
        "all(q[i] != i and q[i] != n + 1 - i for i in 1..n)",
    ),
];
/// The most times as long that a condition may take when it is written out.
const MOST_SLOWDOWN: f64 = 1.25;

pub fn benchmark(n: u32) {
    let met = |is_met| {
        if n == TARGET_SIZE {
            verdict(is_met)
        } else {
            ""
        }
    };
    let simd = Simd::available().take(2).last().unwrap();
    let count = |n: u32, question: &str| {
        format!("count {n} {question} --fields total --format csv --simd {simd} --threads 1")
    };

    let pairs = KEYS.map(|(name, key, _)| {
        [
            format!("textbook {name} {n}"),
            count(n, &format!("--define {name}='{key}' --by {name}")),
        ]
    });
    println!(
        "\n| size {n}, one {simd} thread | own program | queens | speed-up | target |\n{}|",
        "| --- ".repeat(5)
    );
    for ((name, _, least), [theirs, ours]) in izip!(KEYS, timed(&pairs)) {
        let ratio = theirs / ours;
        println!(
            "| by {name} | {theirs:.2} | {ours:.3} | {ratio:.1}× | {least}×, {} |",
            met(ratio >= least)
        );
    }

    let pairs = CONDITIONS.map(|(above, built_in, written_out)| {
        [built_in, written_out].map(|text| count(n + above, &format!("--where '{text}'")))
    });
    println!(
        "\n| one {simd} thread | built in | written out | ratio | target |\n{}|",
        "| --- ".repeat(5)
    );
    for ((above, name, _), [built_in, written_out]) in izip!(CONDITIONS, timed(&pairs)) {
        let ratio = written_out / built_in;
        println!(
            "| `{name}` at size {} | {built_in:.2} | {written_out:.2} | {ratio:.2}× | {MOST_SLOWDOWN}×, {} |",
            n + above,
            met(ratio <= MOST_SLOWDOWN)
        );
    }
}

/// The seconds of each command. The two of a pair must print the same.
fn timed(pairs: &[[String; 2]]) -> Vec<[f64; 2]> {
    for pair in pairs {
        let [one, other] = pair.each_ref().map(|arguments| {
            measure::read_output(&mut command(arguments), |out| read_to_string(out).unwrap())
        });
        assert_eq!(one, other, "{}", pair[1]);
    }
    let times = best_times(&pairs.as_flattened().iter().collect_vec());
    times.as_chunks().0.to_vec()
}
