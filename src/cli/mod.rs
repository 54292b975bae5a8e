//! The command line: a file for each command, and the pieces that they share.

mod arguments;
mod boards;
mod check;
mod compare;
mod completions;
mod count;
mod dataset;
mod fields;
mod heatmap;
mod input;
mod list;
mod long;
mod man;
mod merge;
mod output;
mod picture;
mod query;
mod select;
mod serve;
mod session;
mod show;
mod signals;
mod slurm;
mod solve;
mod status;
mod table;
mod trace;
mod watch;

use std::process::ExitCode;

use clap::{Parser, Subcommand};
use queens::Error;

use session::{Session, say};

const NO: u8 = 1;
const FAILED: u8 = 2;

/// Lists, classifies, tags and counts the solutions of the n-queens puzzle.
#[derive(Parser)]
#[command(name = "queens", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    common: session::Common,
}

const EXAMPLES: &str = "Examples:
  queens dataset 8
  queens list 8 --fundamental --across 4
  queens list 12 --fields id,solution,toroidal -o boards.csv.gz
  queens count 1..16
  queens count 4..20 --where 'central_symmetry and q1 < 5' --by center_queens
  queens solve 50 --queen d5 --seed 7
  queens show 3 5 2 8 1 7 4 6
  queens check mine.txt --complete
  queens query mine.txt --where toroidal -o boards.parquet
  queens list 8 --fundamental -o classes.png
  queens trace 6 --animate
  queens compare 4..8
  queens serve
  queens count 23 --state n23
  queens slurm --shards 200 --sbatch --time=4:00:00 --submit -- count 26";

#[derive(Subcommand)]
enum Command {
    Dataset(dataset::Arguments),
    List(list::Arguments),
    Count(count::Arguments),
    Solve(solve::Arguments),
    Heatmap(heatmap::Arguments),
    Show(show::Arguments),
    Query(query::Arguments),
    Check(check::Arguments),
    Trace(trace::Arguments),
    Compare(compare::Arguments),
    Serve(serve::Arguments),
    Status(status::Arguments),
    Merge(merge::Arguments),
    Slurm(slurm::Arguments),
    /// Describe the fields that a listing or a dataset can have
    Fields,
    Completions(completions::Arguments),
    /// Print the manual page, in roff
    Man,
}

/// How a command ended that did not fail.
#[derive(PartialEq)]
enum Answer {
    Yes,
    No,
}

pub fn main() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => return fail(&arguments::explain(&error)),
    };
    hush_parquet();
    let session = Session::start(&cli.common);
    let outcome = run(cli.command, &session);
    if let Some(status) = session.signals.exit_status() {
        return ExitCode::from(status);
    }
    match outcome {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(NO),
        Err(error) if error.is_closed_pipe() => ExitCode::SUCCESS,
        Err(error) => fail(&error.to_string()),
    }
}

fn run(command: Command, session: &Session) -> Result<Answer, Error> {
    match command {
        Command::Dataset(arguments) => arguments.run(session)?,
        Command::List(arguments) => arguments.run(session)?,
        Command::Count(arguments) => return arguments.run(session),
        Command::Solve(arguments) => return arguments.run(session),
        Command::Heatmap(arguments) => arguments.run(session)?,
        Command::Show(arguments) => return arguments.run(session),
        Command::Query(arguments) => arguments.run(session)?,
        Command::Check(arguments) => return arguments.run(session),
        Command::Trace(arguments) => arguments.run(session)?,
        Command::Compare(arguments) => arguments.run(session)?,
        Command::Serve(arguments) => arguments.run(session)?,
        Command::Status(arguments) => return arguments.run(session),
        Command::Merge(arguments) => return arguments.run(session),
        Command::Slurm(arguments) => arguments.run(session)?,
        Command::Fields => fields::run()?,
        Command::Completions(arguments) => arguments.run()?,
        Command::Man => man::run()?,
    }
    Ok(Answer::Yes)
}

/// The parquet crate panics on some damaged files, which the library turns into an error of its own.
fn hush_parquet() {
    let usual = std::panic::take_hook();
    std::panic::set_hook(Box::new(move |panic| {
        if !panic.location().is_some_and(|location| {
            ["parquet-", "bytes-"]
                .iter()
                .any(|name| location.file().contains(name))
        }) {
            usual(panic);
        }
    }));
}

fn fail(message: &str) -> ExitCode {
    say(format_args!("error: {message}"));
    ExitCode::from(FAILED)
}
