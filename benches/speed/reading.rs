//! Reading a listing back, beside the time that the textbook program takes to write it.

use std::fs::{self, File};
use std::io::read_to_string;
use std::time::Duration;

use itertools::Itertools;

use super::{ROUNDS, command, measure, memory_row, verdict};

pub const TARGET_SIZE: u32 = 15;
const QUERY: &str = "query all --where central_symmetry --threads 1";
const CHECK: &str = "check all --complete --threads 1";
const LEAD: f64 = 4.0;
const TENFOLD: f64 = 11.0;
const BYTES_A_BOARD: f64 = 64.0;

pub fn benchmark(n: u32) {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let start = |arguments: &str| {
        let mut command = command(arguments);
        command.current_dir(&folder);
        command
    };
    let output = |arguments: &str| {
        measure::read_output(&mut start(arguments), |out| read_to_string(out).unwrap())
    };
    let (textbook, path) = (format!("textbook list {n}"), |name| {
        folder.path().join(name)
    });
    assert!(
        start(&textbook)
            .stdout(File::create(path("all")).unwrap())
            .status()
            .unwrap()
            .success()
    );
    let all = fs::read_to_string(path("all")).unwrap();
    let boards = all.lines().count();
    fs::write(path("tenth"), all.lines().step_by(10).join("\n")).unwrap();

    let is_symmetric = |line: &&str| {
        let columns = line.split(' ').map(|column| column.parse::<u32>().unwrap());
        columns
            .clone()
            .zip(columns.rev())
            .all(|(one, other)| one + other == n + 1)
    };
    let found = output(QUERY);
    let solutions = found
        .lines()
        .skip(1)
        .filter_map(|row| row.split(',').nth(1));
    assert!(
        solutions.eq(all.lines().filter(is_symmetric)),
        "wrong answer: {QUERY}"
    );
    assert!(
        output(CHECK).contains(&format!("every solution: {boards} of {boards} ")),
        "wrong answer: {CHECK}"
    );

    let cases = [
        &textbook,
        QUERY,
        &QUERY.replace("all", "tenth"),
        "check all --threads 1",
        "check tenth --threads 1",
    ];
    let mut best = [f64::INFINITY; 5];
    for _ in 0..2 * ROUNDS {
        for (arguments, best) in cases.iter().zip(&mut best) {
            *best = best.min(measure::seconds(&mut start(arguments)));
        }
    }
    let judge = |met| {
        if n == TARGET_SIZE {
            verdict(met)
        } else {
            "not at this size"
        }
    };
    let [written, query, query_tenth, check, check_tenth] = best;
    println!(
        "\n| {boards} boards, one thread | seconds | ratio | target |\n| --- | --- | --- | --- |"
    );
    println!("| `{textbook}`, which is T | {written:.3} | | |");
    println!(
        "| `query --where central_symmetry` | {query:.3} | T/{:.1} | T/{LEAD}, {} |",
        written / query,
        judge(written / query >= LEAD)
    );
    let tenth = |whole: f64, tenth: f64| {
        let ratio = whole / tenth;
        println!(
            "| the same on every tenth | {tenth:.3} | 1/{ratio:.1} | 1/{TENFOLD} or more, {} |",
            judge(ratio <= TENFOLD)
        );
    };
    tenth(query, query_tenth);
    println!("| `check` | {check:.3} | T/{:.1} | |", written / check);
    tenth(check, check_tenth);

    let peak = |arguments| measure::peak_memory(&mut start(arguments), Duration::MAX);
    println!(
        "\n| command | peak MiB | target |\n| --- | --- | --- |\n{}",
        memory_row(QUERY, peak(QUERY), 64.0)
    );
    if let Some(peak) = peak(CHECK) {
        let each = peak * f64::from(1 << 20) / boards as f64;
        println!(
            "| `{CHECK}` | {peak:.0}, or {each:.0} bytes a board | {BYTES_A_BOARD} bytes, {} |",
            judge(each < BYTES_A_BOARD)
        );
    }
}
