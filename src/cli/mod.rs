//! The command line: a file for each command, and the pieces that they share.

mod arguments;
mod boards;
mod check;
mod compare;
mod completions;
mod count;
mod dataset;
mod fields;
mod figures;
mod heatmap;
mod hints;
mod input;
mod list;
mod long;
mod man;
mod merge;
mod output;
mod overlap;
mod panics;
mod picture;
mod puzzles;
mod query;
mod sample;
mod score;
mod seeds;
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

use std::ffi::OsString;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use hints::hinted;
use overlap::Paths;
use session::{Session, say};

use crate::Error;

const NO: u8 = 1;
const FAILED: u8 = 2;
const PANICKED: u8 = 101;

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
  queens sample 30 --count 1000 --split train=0.8,test=0.2 -o boards.parquet
  queens puzzles 10 --givens 3..5 --unique --count 5000 -o puzzles.csv
  queens score puzzles.csv answers.txt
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
    Sample(sample::Arguments),
    Puzzles(puzzles::Arguments),
    Score(score::Arguments),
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

/// Runs the `queens` command on the arguments of this process.
pub fn main() -> ExitCode {
    guarded(std::env::args_os().collect(), None)
}

/// The same within an interpreter. The first argument is the script that stands for the command.
pub fn main_from_script(arguments: Vec<OsString>) -> ExitCode {
    let script = arguments.first().map(PathBuf::from);
    guarded(arguments, script)
}

fn guarded(arguments: Vec<OsString>, script: Option<PathBuf>) -> ExitCode {
    panics::catch(|| answer(arguments, script)).unwrap_or_else(|panic| fail(panic, PANICKED))
}

fn answer(arguments: Vec<OsString>, script: Option<PathBuf>) -> ExitCode {
    let (cli, paths) = match parse(arguments, None) {
        Ok(parsed) => parsed,
        Err(error) => return fail(hinted(&error), FAILED),
    };
    let session = Session::start(&cli.common, script);
    let outcome = run(cli.command, paths, &session);
    if let Some(status) = session.signals.pass_on() {
        return status;
    }
    match outcome {
        Ok(Answer::Yes) => ExitCode::SUCCESS,
        Ok(Answer::No) => ExitCode::from(NO),
        Err(error) if error.is_closed_pipe() => ExitCode::SUCCESS,
        Err(error) => fail(hinted(&error), FAILED),
    }
}

/// A command line that is safe to run. `usual_state` is its state folder if it names none.
fn parse(
    words: impl IntoIterator<Item: Into<OsString> + Clone>,
    usual_state: Option<&Path>,
) -> Result<(Cli, Paths), Error> {
    let invalid = |error| Error::Invalid(arguments::explain(&error));
    let matches = Cli::command().try_get_matches_from(words);
    let matches = matches.map_err(invalid)?;
    let mut cli = Cli::from_arg_matches(&matches).map_err(invalid)?;
    let paths = usual_state
        .into_iter()
        .fold(Paths::of(&matches), Paths::or_state);
    paths.check()?;
    if let Command::Count(count::Arguments { select, .. })
    | Command::Dataset(dataset::Arguments { select, .. }) = &mut cli.command
    {
        select.repeats_a_stored_one = paths.adds_to_earlier_work();
    }
    Ok((cli, paths))
}

fn run(command: Command, paths: Paths, session: &Session) -> Result<Answer, Error> {
    match command {
        Command::Dataset(arguments) => arguments.run(session)?,
        Command::List(arguments) => arguments.run(session)?,
        Command::Count(arguments) => return arguments.run(session),
        Command::Sample(arguments) => arguments.run(session)?,
        Command::Puzzles(arguments) => arguments.run(session)?,
        Command::Score(arguments) => arguments.run(session)?,
        Command::Solve(arguments) => return arguments.run(session),
        Command::Heatmap(arguments) => arguments.run(session)?,
        Command::Show(arguments) => return arguments.run(session),
        Command::Query(arguments) => arguments.run(session)?,
        Command::Check(arguments) => return arguments.run(session),
        Command::Trace(arguments) => arguments.run(session)?,
        Command::Compare(arguments) => arguments.run(session)?,
        Command::Serve(arguments) => {
            panics::report_at_once();
            arguments.run(session)?;
        }
        Command::Status(arguments) => return arguments.run(session),
        Command::Merge(arguments) => return arguments.run(paths, session),
        Command::Slurm(arguments) => arguments.run(session)?,
        Command::Fields => fields::run()?,
        Command::Completions(arguments) => arguments.run()?,
        Command::Man => man::run()?,
    }
    Ok(Answer::Yes)
}

fn fail(message: impl Display, status: u8) -> ExitCode {
    say(format_args!("error: {message}"));
    ExitCode::from(status)
}
