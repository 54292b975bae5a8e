//! `queens show`

use clap::Args;
use itertools::Itertools;
use queens::{Error, Field, Position, Solution};

use super::Answer;
use super::output::print;

/// A board that is far from a solution has thousands.
const MOST_ATTACKS: usize = 20;

/// Show one board: its grid, its fields, and the members of its class
#[derive(Args)]
pub struct Arguments {
    /// Each row's column, top row first, from 1: 3 5 2 8 1 7 4 6
    #[arg(required = true, allow_negative_numbers = true)]
    board: Vec<String>,
}

impl Arguments {
    pub fn run(&self) -> Result<Answer, Error> {
        let position: Position = self.board.join(" ").parse()?;
        let (answer, report) = match Solution::try_from(&position) {
            Ok(solution) => (Answer::Yes, describe(&solution)),
            Err(_) => (Answer::No, faults(&position)),
        };
        match print(format!("{}\n{report}", position.to_grid())) {
            Err(error) if !error.is_closed_pipe() => Err(error),
            _ => Ok(answer),
        }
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
    let mut attacks = position.attacks();
    let shown = attacks
        .by_ref()
        .take(MOST_ATTACKS)
        .map(|attack| format!("  {attack}\n"))
        .join("");
    match attacks.count() {
        0 => format!("Not a solution:\n{shown}"),
        more => format!("Not a solution:\n{shown}  and {more} more\n"),
    }
}
