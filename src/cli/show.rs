//! `queens show`

use clap::Args;
use itertools::Itertools;
use queens::{Error, Field, Input, Position, Solution};

use super::Answer;
use super::input::InputOptions;
use super::output::{print, unless_closed};

/// A board that is far from a solution has thousands.
const MOST_FAULTS: usize = 20;

/// Show one board: its grid, its fields, and the members of its class
#[derive(Args)]
pub struct Arguments {
    /// Each row's column, like 2 4 1 3, or any other layout that fits on a line: 2413, b4 d3 a2 c1, 1Q2/3Q/Q3/2Q1
    #[arg(required = true, allow_negative_numbers = true)]
    board: Vec<String>,
    #[command(flatten)]
    options: InputOptions,
}

impl Arguments {
    pub fn run(&self) -> Result<Answer, Error> {
        let position = self
            .options
            .apply(Input::default())
            .board(&self.board.join(" "))?;
        let (answer, report) = match Solution::try_from(&position) {
            Ok(solution) => (Answer::Yes, describe(&solution)),
            Err(_) => (Answer::No, faults(&position)),
        };
        unless_closed(print(format!("{}\n{report}", position.to_grid())))?;
        Ok(answer)
    }
}

fn describe(solution: &Solution) -> String {
    let values = Field::all()
        .filter_map(|field| Some((field.to_string(), field.value(solution)?)))
        .collect_vec();
    let width = values.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let fields = values
        .iter()
        .map(|(name, value)| format!("{name:width$}  {value}\n"))
        .join("");
    let screen = terminal_size::terminal_size_of(std::io::stdout())
        .map_or(usize::MAX, |(columns, _)| columns.0.into());
    format!(
        "{fields}\nIts class, made from the canonical form:\n\n{}",
        solution.class_grids(screen)
    )
}

fn faults(position: &Position) -> String {
    let mut faults = position.faults();
    let shown = faults
        .by_ref()
        .take(MOST_FAULTS)
        .map(|fault| format!("  {fault}\n"))
        .join("");
    match faults.count() {
        0 => format!("Not a solution:\n{shown}"),
        more => format!("Not a solution:\n{shown}  and {more} more\n"),
    }
}
