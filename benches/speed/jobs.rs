//! What a journal costs, and how even the shards are.

use std::fs;
use std::io::read_to_string;
use std::path::Path;
use std::process::Command;

use itertools::Itertools;

use super::{command, measure, verdict};

pub const TARGET_SIZE: u32 = 19;
const SHARDS: usize = 64;
const MOST_COST: f64 = 0.02;
const MOST_IMBALANCE: f64 = 1.25;
const MOST_BYTES_A_CLASS: f64 = 16.0;

struct Scratch(tempfile::TempDir);

impl Scratch {
    /// On one thread.
    fn command(&self, arguments: &str) -> Command {
        let mut command = command(&format!("{arguments} --threads 1"));
        command.current_dir(&self.0);
        command
    }

    fn output(&self, arguments: &str) -> String {
        measure::read_output(&mut self.command(arguments), |out| {
            read_to_string(out).unwrap()
        })
    }

    fn seconds(&self, arguments: &str) -> f64 {
        measure::seconds(&mut self.command(arguments))
    }

    fn clear(&self) {
        for folder in ["s", "queens-dataset"] {
            let _ = fs::remove_dir_all(self.0.path().join(folder));
        }
    }

    /// Summed over the records of a folder's journals.
    fn seconds_in_units(&self) -> f64 {
        let journals = fs::read_dir(self.0.path().join("s"))
            .unwrap()
            .map(|entry| entry.unwrap().path());
        let of_journal = |path: &Path| {
            let text = fs::read_to_string(path).unwrap();
            let times = text
                .lines()
                .skip(3)
                .map(|line| line.split(' ').nth(2).unwrap().parse::<f64>().unwrap());
            times.sum::<f64>() / 1e6
        };
        journals.map(|path| of_journal(&path)).sum()
    }
}

pub fn benchmark(n: u32) {
    let scratch = Scratch(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let rounds = if n == TARGET_SIZE { 15 } else { 2 };
    let judge = |met| if n == TARGET_SIZE { verdict(met) } else { "" };
    println!("\n| on one thread, best of {rounds} | measured | target |\n| --- | --- | --- |");
    let plain = journal(&scratch, n, rounds, &judge);
    shards(&scratch, n, rounds, plain, &judge);
    dataset(&scratch, n - 3, &judge);
}

/// Two runs differ by more than the journal costs, so it also takes the time outside the units of
/// one run, which is all that the journal can have added. It gives the time with no journal.
fn journal(scratch: &Scratch, n: u32, rounds: usize, judge: &dyn Fn(bool) -> &'static str) -> f64 {
    let (plain, journalled) = (
        format!("count {n} --format csv"),
        format!("count {n} --format csv --state s"),
    );
    assert_eq!(scratch.output(&journalled), scratch.output(&plain));
    let (mut best, mut outside) = ([f64::INFINITY; 2], Vec::new());
    for _ in 0..rounds {
        scratch.clear();
        let [without, with] = [&plain, &journalled].map(|arguments| scratch.seconds(arguments));
        best = [best[0].min(without), best[1].min(with)];
        outside.push(1.0 - scratch.seconds_in_units() / with);
    }
    outside.sort_by(f64::total_cmp);
    let ([without, with], outside, most) = (best, outside[rounds / 2], 100.0 * MOST_COST);
    println!("| `count {n}` | {without:.3} s | |");
    let cost = with / without - 1.0;
    println!(
        "| with `--state` | {with:.3} s, {:+.1}% | under {most}%, {} |",
        100.0 * cost,
        judge(cost < MOST_COST)
    );
    println!(
        "| its time outside the units, the median | {:.1}% | under {most}%, {} |",
        100.0 * outside,
        judge(outside < MOST_COST)
    );
    without
}

fn shards(
    scratch: &Scratch,
    n: u32,
    rounds: usize,
    plain: f64,
    judge: &dyn Fn(bool) -> &'static str,
) {
    let mut best = [f64::INFINITY; SHARDS];
    for _ in 0..rounds {
        scratch.clear();
        for (index, best) in best.iter_mut().enumerate() {
            *best =
                best.min(scratch.seconds(&format!("count {n} --state s --shard {index}/{SHARDS}")));
        }
    }
    assert_eq!(
        scratch.output("merge s --format csv"),
        scratch.output(&format!("count {n} --format csv"))
    );
    let (sum, slowest) = (
        best.iter().sum::<f64>(),
        best.into_iter().fold(0.0, f64::max),
    );
    let ratio = slowest / (sum / SHARDS as f64);
    println!(
        "| the slowest of {SHARDS} shards | {slowest:.3} s, {ratio:.2}× the mean | {MOST_IMBALANCE}×, {} |",
        judge(ratio <= MOST_IMBALANCE)
    );
    println!(
        "| all {SHARDS} together | {sum:.2} s, {:.2}× one run | |",
        sum / plain
    );
}

fn dataset(scratch: &Scratch, n: u32, judge: &dyn Fn(bool) -> &'static str) {
    let plain = format!("dataset {n} --formats csv");
    let (mut best, mut manifests) = ([f64::INFINITY; 2], Vec::new());
    for (place, options) in [(0, ""), (1, " --state s")].into_iter().cycle().take(10) {
        scratch.clear();
        best[place] = best[place].min(scratch.seconds(&format!("{plain}{options}")));
        manifests.push(fs::read(scratch.0.path().join("queens-dataset/datapackage.json")).unwrap());
    }
    assert!(manifests.iter().all_equal(), "the datasets differ");
    let [without, with] = best;
    println!("| `{plain}`, best of 5 | {without:.2} s | |");
    let cost = with / without - 1.0;
    println!(
        "| with `--state` | {with:.2} s, {:+.1}% | under {}%, {} |",
        100.0 * cost,
        100.0 * MOST_COST,
        judge(cost < MOST_COST)
    );

    let counts = scratch.output(&format!("count {n} --fields fundamental --format csv"));
    let classes: f64 = counts.trim().rsplit(',').next().unwrap().parse().unwrap();
    fs::remove_dir_all(scratch.0.path().join("queens-dataset")).unwrap();
    if let Some(peak) =
        measure::peak_memory(&mut scratch.command("merge s"), std::time::Duration::MAX)
    {
        let each = peak * f64::from(1 << 20) / classes;
        println!(
            "| the whole memory of its merge | {peak:.0} MiB, {each:.1} bytes a class | {MOST_BYTES_A_CLASS}, {} |",
            judge(each <= MOST_BYTES_A_CLASS)
        );
    }
}
