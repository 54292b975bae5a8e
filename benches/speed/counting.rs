//! Unconstrained counts, beside the textbook counter and any other programs that are named.

use std::io::read_to_string;
use std::ops::RangeInclusive;
use std::process::Command;
use std::time::{Duration, Instant};

use itertools::{Itertools, chain, izip};
use queens::Simd;

use super::{ROUNDS, command, measure, memory_row, verdict};

pub const TARGET_SIZES: RangeInclusive<usize> = 16..=20;
/// A000170 in the On-Line Encyclopedia of Integer Sequences, from size 10.
const PUBLISHED: [u64; 11] = [
    724,
    2_680,
    14_200,
    73_712,
    365_596,
    2_279_184,
    14_772_512,
    95_815_104,
    666_090_624,
    4_968_057_848,
    39_029_188_884,
];
/// What has taken so many seconds at one size is not run again there.
const ENOUGH: f64 = 20.0;
/// A program that took longer does not go on to the next size.
const PATIENCE: f64 = 20.0;
const LEAD: f64 = 3.0;
const SECOND_THREAD: f64 = 1.85;

struct Program {
    name: String,
    start: Box<dyn Fn(usize) -> Command>,
    /// The best time at each size that it reached.
    seconds: Vec<f64>,
}

impl Program {
    fn new(name: impl ToString, start: impl Fn(usize) -> Command + 'static) -> Self {
        Self {
            name: name.to_string(),
            start: Box::new(start),
            seconds: Vec::new(),
        }
    }

    fn ours(simd: Simd) -> Self {
        Self::new(format!("`queens`, {simd}"), move |n| {
            command(&format!("count {n} --simd {simd} --threads 1"))
        })
    }

    /// From `NAME=COMMAND`, in which `{n}` stands for the size.
    fn other(argument: &str) -> Self {
        let (name, line) = argument.split_once('=').expect("give NAME=COMMAND");
        let line = line.to_owned();
        Self::new(name, move |n| {
            let line = line.replace("{n}", &n.to_string());
            let mut words = line.split_whitespace();
            let mut command = Command::new(words.next().expect("give NAME=COMMAND"));
            command.args(words);
            command
        })
    }
}

pub fn benchmark(sizes: RangeInclusive<usize>, others: &[&str]) {
    let has_targets = sizes == TARGET_SIZES;
    let judge = |met| if has_targets { verdict(met) } else { "" };
    // The narrowest vectors come first, and the lead is theirs.
    let sets = Simd::available().skip(usize::from(Simd::available().count() > 1));
    let ours = sets.map(Program::ours).collect_vec();
    let first_rival = ours.len();
    let textbook = Program::new("textbook", |n| command(&format!("textbook count {n}")));
    let others = others.iter().map(|other| Program::other(other));
    let mut programs = chain!(ours, [textbook], others).collect_vec();
    sizes.clone().for_each(|n| race(&mut programs, n));

    println!(
        "\n| seconds, one thread | n = {} | our least lead | target {LEAD}× |\n{}|",
        sizes.clone().format(" | "),
        "| --- ".repeat(sizes.clone().count() + 3)
    );
    for (place, Program { name, seconds, .. }) in programs.iter().enumerate() {
        let cells = seconds.iter().map(|&seconds| three_digits(seconds));
        let mut cells = cells.pad_using(sizes.clone().count(), |_| String::new());
        let leads = izip!(seconds, &programs[0].seconds).map(|(theirs, ours)| theirs / ours);
        let lead = leads.fold(f64::INFINITY, f64::min);
        let lead = match place < first_rival {
            true => " | ".into(),
            false => format!("{lead:.1}× | {}", judge(lead >= LEAD)),
        };
        println!("| {name} | {} | {lead} |", cells.join(" | "));
    }
    threads(sizes.end() - 1, judge);
    memory(*sizes.end(), has_targets);
}

/// Each round runs every program, so that a slow spell of the machine does not fall on one alone.
fn race(programs: &mut [Program], n: usize) {
    let goes_on = |program: &&mut Program| program.seconds.iter().all(|&last| last < PATIENCE);
    let mut runs = programs
        .iter_mut()
        .filter(goes_on)
        .map(|program| (program, Vec::new()))
        .collect_vec();
    for _ in 0..ROUNDS {
        for (program, times) in &mut runs {
            if times.iter().sum::<f64>() < ENOUGH {
                times.push(checked_seconds((program.start)(n), n));
            }
        }
    }
    for (program, times) in runs {
        program.seconds.extend(times.into_iter().reduce(f64::min));
    }
}

/// The total must be among the numbers that the command prints.
fn checked_seconds(mut command: Command, n: usize) -> f64 {
    let start = Instant::now();
    let text = measure::read_output(&mut command, |out| read_to_string(out).unwrap());
    let (seconds, total) = (start.elapsed().as_secs_f64(), PUBLISHED[n - 10].to_string());
    let digits = text.replace([',', '\'', '_'], "");
    let mut numbers = digits.split(|character: char| !character.is_ascii_digit());
    assert!(numbers.contains(&total.as_str()), "{command:?}: {text}");
    seconds
}

fn three_digits(seconds: f64) -> String {
    let decimals = (2.0 - seconds.log10().floor()).clamp(0.0, 3.0) as usize;
    format!("{seconds:.decimals$}")
}

/// Two separate processes show what the machine's second core is worth.
fn threads(n: usize, judge: impl Fn(bool) -> &'static str) {
    let run = |threads| checked_seconds(command(&format!("count {n} --threads {threads}")), n);
    let side_by_side = || {
        std::thread::scope(|scope| {
            let other = scope.spawn(|| run(1));
            (run(1) + other.join().unwrap()) / 4.0
        })
    };
    let mut best = [f64::INFINITY; 3];
    for _ in 0..2 * ROUNDS {
        izip!(&mut best, [run(1), run(2), side_by_side()])
            .for_each(|(best, new)| *best = best.min(new));
    }
    let [one, two, apart] = best;
    println!(
        "\n| `count {n}` | seconds a count | speed-up | target {SECOND_THREAD}× |\n| --- | --- | --- | --- |\n\
         | one thread | {one:.2} | | |\n\
         | two threads | {two:.2} | {:.2}× | {} |\n\
         | two processes at once | {apart:.2} | {:.2}× | |",
        one / two,
        judge(one / two >= SECOND_THREAD),
        one / apart
    );
}

fn memory(n: usize, has_samples: bool) {
    let samples = has_samples.then(|| ("count 28 --estimate".to_owned(), 1024.0));
    println!("\n| command, on one thread | peak MiB | target |\n| --- | --- | --- |");
    for (job, target) in chain!([(format!("count {n}"), 64.0)], samples) {
        let peak = measure::peak_memory(&mut command(&format!("{job} --threads 1")), Duration::MAX);
        println!("{}", memory_row(&job, peak, target));
    }
}
