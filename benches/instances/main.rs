//! Times counting CSPLib instances beside OR-Tools CP-SAT, one worker each, and compares the counts.
//!
//! ```text
//! pip install ortools
//! cargo bench --bench instances -- FILE...
//! ```
//!
//! `PYTHON` names the interpreter, if that is not `python3`.

use std::env;
use std::process::{Command, Stdio};
use std::time::Instant;

use itertools::Itertools;
use queens::{Count, Selection, Settings};

const ROUNDS: usize = 5;
/// What has taken so many seconds in all is not run again.
const ENOUGH: f64 = 5.0;
/// The seconds that CP-SAT is given.
const PATIENCE: f64 = 600.0;

/// The best times of one program, in seconds.
#[derive(Clone, Copy)]
struct Timing {
    /// Nothing if the time ran out.
    solutions: Option<u128>,
    solving: f64,
    process: f64,
}

fn main() {
    let paths = env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect_vec();
    if paths.is_empty() {
        return println!(
            "To time instances beside CP-SAT: cargo bench --bench instances -- FILE..."
        );
    }
    println!(
        "| instance | solutions | solving, ms: queens | CP-SAT | speed-up | process, ms: queens | CP-SAT | speed-up |"
    );
    println!("{}|", "| --- ".repeat(8));
    for path in &paths {
        let (ours, theirs) = (best_of(|| run_queens(path)), cp_sat(path));
        let solutions = ours.solutions.expect("queens has no time limit");
        assert!(
            theirs.solutions.is_none_or(|count| count == solutions),
            "{path}: the counts differ"
        );
        let over = if theirs.solutions.is_none() {
            "over "
        } else {
            ""
        };
        let cells = |ours: f64, theirs: f64| {
            format!(
                "{:.2} | {over}{:.0} | {over}{:.0}×",
                ours * 1e3,
                theirs * 1e3,
                theirs / ours
            )
        };
        println!(
            "| `{}` | {solutions} | {} | {} |",
            path.rsplit(['/', '\\']).next().unwrap_or(path),
            cells(ours.solving, theirs.solving),
            cells(ours.process, theirs.process)
        );
    }
}

/// Solving takes in reading the file.
fn run_queens(path: &str) -> Timing {
    let (total, solving) = timed(|| {
        let instance = Selection::read_instance(path).unwrap_or_else(|error| panic!("{error}"));
        let count = Count::new(instance.size().unwrap())
            .select(&instance)
            .unwrap();
        count.total(&Settings::new().threads(1)).unwrap()
    });
    let options = "count --fields total --format csv --threads 1 --quiet --instance".split(' ');
    let (text, process) = output(
        Command::new(env!("CARGO_BIN_EXE_queens"))
            .args(options)
            .arg(path),
    );
    assert!(text.ends_with(&format!(",{total}\n")), "{path}: {text}");
    Timing {
        solutions: Some(total),
        solving,
        process,
    }
}

/// CP-SAT is credited with the faster of two models. The second gets only the time to show that it is.
fn cp_sat(path: &str) -> Timing {
    let boolean = best_of(|| run_cp_sat(path, "boolean", PATIENCE));
    let all_different = best_of(|| run_cp_sat(path, "all-different", boolean.solving.max(1.0)));
    if all_different.solutions.is_some() && all_different.solving < boolean.solving {
        all_different
    } else {
        boolean
    }
}

/// Solving leaves out reading the file and building the model.
fn run_cp_sat(path: &str, model: &str, patience: f64) -> Timing {
    let python = env::var_os("PYTHON").unwrap_or("python3".into());
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/instances/cp_sat.py");
    let (text, process) =
        output(Command::new(python).args([script, path, model, &patience.to_string()]));
    let (solutions, solving) = text.trim().split_once(' ').unwrap();
    Timing {
        solutions: solutions.parse().ok(),
        solving: solving.parse().unwrap(),
        process,
    }
}

fn best_of(run: impl Fn() -> Timing) -> Timing {
    let (start, mut best) = (Instant::now(), run());
    for _ in (1..ROUNDS).take_while(|_| start.elapsed().as_secs_f64() < ENOUGH) {
        let next = run();
        best.solving = best.solving.min(next.solving);
        best.process = best.process.min(next.process);
    }
    best
}

fn output(command: &mut Command) -> (String, f64) {
    let (output, seconds) = timed(|| command.stderr(Stdio::inherit()).output().unwrap());
    assert!(output.status.success(), "{command:?} failed");
    (String::from_utf8(output.stdout).unwrap(), seconds)
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (work(), start.elapsed().as_secs_f64())
}
