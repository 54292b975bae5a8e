//! Samples, offsets, estimates and puzzles, each beside a count.

use std::io::{BufRead, read_to_string};

use itertools::{Itertools, izip};

use super::{best_of, command, measure, verdict};

pub const TARGET_SIZE: u32 = 20;
const ROUNDS: usize = 3;

pub fn benchmark(n: u32) {
    let (is_target, smaller) = (n == TARGET_SIZE, n - 2);
    let output = |arguments: &str| {
        measure::read_output(&mut command(arguments), |out| read_to_string(out).unwrap())
    };
    let total = output(&format!("count {smaller} --format bfile"));
    let total: u64 = total.split_whitespace().last().unwrap().parse().unwrap();
    let (offset, many) = if is_target {
        (600_000_000, 100_000)
    } else {
        (total * 9 / 10, 100)
    };
    let skipping = format!("list {smaller} --offset {offset} --limit 1 --format columns");
    let (large, small) = (format!("count {n}"), format!("count {smaller}"));
    // Each has the lines that it must write, the count that it is set beside, and the most times that it may take.
    let cases = [
        (large.clone(), 2, &large, None),
        (small.clone(), 2, &small, None),
        (
            format!("sample {n} --count {many}"),
            many + 1,
            &large,
            Some(4.0),
        ),
        (
            format!("sample 30 --count {many} --format columns"),
            many,
            &large,
            None,
        ),
        (
            format!("sample 64 --count {many} --format columns"),
            many,
            &large,
            None,
        ),
        (skipping.clone(), 1, &small, Some(30.0)),
        (
            "count 30 --estimate --format csv".into(),
            2,
            &large,
            Some(1.0),
        ),
        (
            "count 64 --estimate --format csv".into(),
            2,
            &large,
            Some(5.0),
        ),
        (
            "puzzles 10 --givens 1..3 --all-solutions".into(),
            0,
            &small,
            Some(1.0),
        ),
        (
            format!("puzzles 16 --givens 7 --unique --count {many}"),
            many + 1,
            &large,
            Some(1.0),
        ),
    ];
    for (arguments, lines, ..) in cases.iter().filter(|own| own.1 > 0) {
        let text = output(arguments);
        assert_eq!(text.lines().count(), *lines, "{arguments}");
        if arguments.contains("--estimate") {
            let figures = text.lines().last().unwrap().split(',').skip(1).take(2);
            let (total, error) = figures
                .map(|own| own.parse::<f64>().unwrap())
                .collect_tuple()
                .unwrap();
            assert!(error <= 0.05 * total, "{text}");
        }
    }
    let listing = format!("list {smaller} --limit {} --format columns", offset + 1);
    let last = measure::read_output(&mut command(&listing), |mut out| {
        (0..offset).for_each(|_| _ = out.skip_until(b'\n').unwrap());
        read_to_string(out).unwrap()
    });
    assert_eq!(output(&skipping), last);

    let on_one_thread = cases.each_ref().map(|own| format!("{} --threads 1", own.0));
    let times = best_of(
        if is_target { ROUNDS } else { 1 },
        &on_one_thread.each_ref(),
    );
    println!(
        "\n| command, on one thread | seconds | beside | target |\n{}|",
        "| --- ".repeat(4)
    );
    for ((arguments, _, count, most), seconds) in izip!(&cases, &times) {
        let ratio = seconds / times[usize::from(*count == &small)];
        let target = most
            .filter(|_| is_target)
            .map(|most| format!("{most}×, {}", verdict(ratio <= most)));
        println!(
            "| `{arguments}` | {seconds:.2} | {ratio:.2}× `{count}` | {} |",
            target.unwrap_or_default()
        );
    }
}
