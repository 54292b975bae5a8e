//! Times the command beside the textbook programs, and checks every answer.
//!
//! `cargo bench` runs size 16, for which the targets are set. `cargo bench --bench speed -- 13` runs another.
//! `cargo bench --bench speed -- count [NAME=COMMAND]...` times counts of sizes 16 to 20.
//! `cargo bench --bench speed -- rewrites` times the questions that the planner rewrites.
//! `cargo bench --bench speed -- properties` times users' own properties.
//! `cargo bench --bench speed -- scans` times the scan and the heatmap of size 20.
//! `cargo bench --bench speed -- samples` times samples, offsets, estimates and puzzles.
//! `cargo bench --bench speed -- read` times `query` and `check`.
//! `cargo bench --bench speed -- jobs` times journals and shards.

mod answers;
mod counting;
mod jobs;
mod measure;
mod properties;
mod reading;
mod rewrites;
mod sampling;
mod scans;
mod selections;
mod textbook;

use std::env;
use std::process::Command;
use std::time::Duration;

use itertools::Itertools;
use queens::Simd;

use answers::Answers;

const TARGET_SIZE: u32 = 16;
const ROUNDS: usize = 5;

/// A command to time.
struct Case {
    arguments: String,
    answer: Vec<u8>,
    /// The place of the case that it is compared with, and the speed-up that it should reach.
    against: Option<(usize, Option<f64>)>,
}

fn main() {
    let arguments = env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect_vec();
    let size = |text: &str| {
        text.parse()
            .ok()
            .filter(|n| (4..=20).contains(n))
            .expect("give a size from 4 to 20")
    };
    match arguments.iter().map(String::as_str).collect_vec()[..] {
        ["textbook", "count", n] => textbook::count(size(n)),
        ["textbook", "list", n] => textbook::list(size(n)),
        ["textbook", property, n] => textbook::count_by(property, size(n)),
        ["count", ref others @ ..] => {
            println!("{}", measure::cpu());
            counting::benchmark(counting::TARGET_SIZES, others);
        }
        ["rewrites"] => {
            println!("{}", measure::cpu());
            rewrites::benchmark(rewrites::TARGET_SIZE);
        }
        ["properties"] => {
            println!("{}", measure::cpu());
            properties::benchmark(properties::TARGET_SIZE);
        }
        ["scans"] => {
            println!("{}", measure::cpu());
            scans::benchmark(scans::TARGET_SIZE);
        }
        ["samples"] => {
            println!("{}", measure::cpu());
            sampling::benchmark(sampling::TARGET_SIZE);
        }
        ["read"] => {
            println!("{}", measure::cpu());
            reading::benchmark(reading::TARGET_SIZE);
        }
        ["jobs"] => {
            println!("{}", measure::cpu());
            jobs::benchmark(jobs::TARGET_SIZE);
        }
        [n] => benchmark(size(n)),
        _ if env::args().any(|argument| argument == "--bench") => benchmark(TARGET_SIZE),
        // `cargo test --all-targets` only wants to see that it works.
        _ => benchmark(10),
    }
}

/// The baselines are this program run again, so that both sides pay for a process and its output.
fn command(arguments: &str) -> Command {
    let is_baseline = arguments.starts_with("textbook");
    let mut command = Command::new(if is_baseline {
        env::current_exe().unwrap()
    } else {
        env!("CARGO_BIN_EXE_queens").into()
    });
    command
        .args(shlex::split(arguments).expect("the quotes are closed"))
        .args((!is_baseline).then_some("--quiet"));
    command
}

fn benchmark(n: u32) {
    println!("{}; the best of {ROUNDS} rounds\n", measure::cpu());
    let answers = measure::read_output(
        &mut command(&format!("textbook list {n}")),
        Answers::from_listing,
    );
    let cases = cases(n, &answers);
    for case in &cases {
        assert!(
            measure::output_hash(&mut command(&case.arguments)) == case.answer,
            "wrong answer: {}",
            case.arguments
        );
    }
    let best = best_times(&cases.iter().map(|case| &case.arguments).collect_vec());
    println!("| # | command | seconds | speed-up | target |\n| --- | --- | --- | --- | --- |");
    for (place, (case, seconds)) in cases.iter().zip(&best).enumerate() {
        let (speed_up, target) = case
            .against
            .map_or_else(Default::default, |(other, target)| {
                let ratio = best[other] / seconds;
                let target = target
                    .filter(|_| n == TARGET_SIZE)
                    .map(|target| format!("{target}×, {}", verdict(ratio >= target)));
                (
                    format!("{ratio:.2}× #{}", other + 1),
                    target.unwrap_or_default(),
                )
            });
        println!(
            "| {} | `{}` | {seconds:.2} | {speed_up} | {target} |",
            place + 1,
            case.arguments
        );
    }
    selections::benchmark(n, &answers);
    memory(n, &answers);
    // Away from the targets, this is a check that the benchmarks work.
    if n != TARGET_SIZE {
        counting::benchmark(10..=12, &[]);
        rewrites::benchmark(n.max(6));
        properties::benchmark(n.min(12));
        scans::benchmark(n.clamp(6, 14));
        sampling::benchmark(n.clamp(8, 14));
        reading::benchmark(n);
        jobs::benchmark(n);
    }
}

/// Each round runs every command, so that a slow spell of the machine does not fall on one alone.
fn best_times(commands: &[&String]) -> Vec<f64> {
    best_of(ROUNDS, commands)
}

fn best_of(rounds: usize, commands: &[&String]) -> Vec<f64> {
    let mut best = vec![f64::INFINITY; commands.len()];
    for _ in 0..rounds {
        for (arguments, best) in commands.iter().zip(&mut best) {
            *best = best.min(measure::seconds(&mut command(arguments)));
        }
    }
    best
}

fn cases(n: u32, answers: &Answers) -> Vec<Case> {
    let mut cases = vec![Case {
        arguments: format!("textbook list {n}"),
        answer: answers.columns.clone(),
        against: None,
    }];
    for (job, answer, target) in [
        (format!("list {n} --format columns"), &answers.columns, 4.0),
        (format!("list {n}"), &answers.csv, 3.0),
        (
            format!("list {n} --fundamental"),
            &answers.fundamental,
            12.0,
        ),
    ] {
        let mut add = |simd: Simd, threads: usize, against| {
            let arguments = format!("{job} --simd {simd} --threads {threads}");
            cases.push(Case {
                arguments,
                answer: answer.clone(),
                against: Some(against),
            });
            cases.len() - 1
        };
        // The narrowest vectors meet the baseline, and each wider kind the one before.
        let (mut against, mut widest) = ((0, Some(target)), Simd::Scalar);
        for simd in Simd::available().skip(usize::from(Simd::available().count() > 1)) {
            (against, widest) = ((add(simd, 1, against), Some(1.0)), simd);
        }
        add(widest, 2, (against.0, Some(1.8)));
    }
    cases
}

fn memory(n: u32, answers: &Answers) {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let (to_the_end, a_while) = (Duration::MAX, Duration::from_secs(5));
    println!("\n| command | peak MiB | target |\n| --- | --- | --- |");
    for (arguments, time, target) in [
        (format!("list {n}"), to_the_end, 64.0),
        (format!("list {n} --threads 256"), to_the_end, 64.0),
        ("list 24 --format grid".to_owned(), a_while, 64.0),
        ("list 64".to_owned(), a_while, 64.0),
        (format!("dataset {n} --formats csv"), to_the_end, 256.0),
    ] {
        let peak = measure::peak_memory(command(&arguments).current_dir(&folder), time);
        println!("{}", memory_row(&arguments, peak, target));
    }
    let summary =
        std::fs::read_to_string(folder.path().join("queens-dataset/summary.csv")).unwrap();
    assert!(
        summary.contains(&format!("\n{n},{},{},", answers.total, answers.classes)),
        "wrong dataset"
    );
}

fn memory_row(arguments: &str, peak: Option<f64>, target: f64) -> String {
    match peak {
        Some(peak) => format!(
            "| `{arguments}` | {peak:.0} | {target}, {} |",
            verdict(peak < target)
        ),
        None => format!("| `{arguments}` | not measured | {target} |"),
    }
}

fn verdict(met: bool) -> &'static str {
    if met { "met" } else { "MISSED" }
}
