//! `queens compare`

use std::io::Write;
use std::time::Instant;

use clap::Args;
use itertools::{Itertools, iproduct};
use queens::{Error, Size, Sizes, Strategy, Tally, Trace, Value};

use super::arguments::{between, one_of};
use super::output::Output;
use super::session::Session;
use super::table::{Cell, Table, TableFormat, TableOptions};
use super::watch::Watch;

const FOR_PROGRAMS: [&str; 10] = [
    "n",
    "strategy",
    "placements",
    "rejections",
    "backtracks",
    "solutions",
    "duplicates",
    "space",
    "seconds",
    "finished",
];
/// In the table for people, a longer number is given as a power of ten.
const MOST_DIGITS: usize = 10;

/// Run the textbook strategies to the end, and count what each one does
#[derive(Args)]
pub struct Arguments {
    /// One size or a range: 8 or 4..8
    #[arg(allow_negative_numbers = true)]
    sizes: Sizes,
    /// Only these strategies, between commas [default: all]
    #[arg(
        long = "strategy",
        value_name = "LIST",
        value_delimiter = ',',
        ignore_case = true
    )]
    #[arg(value_parser = one_of::<Strategy>(Strategy::ALL.iter().map(|strategy| strategy.name())))]
    strategies: Vec<Strategy>,
    /// Stop a strategy after so many steps
    #[arg(
        long,
        value_name = "STEPS",
        default_value_t = 100_000_000,
        allow_negative_numbers = true
    )]
    #[arg(value_parser = between(1, u64::MAX))]
    budget: u64,
    #[command(flatten)]
    table: TableOptions,
}

struct Run {
    size: Size,
    strategy: Strategy,
    tally: Tally,
    seconds: f64,
}

impl Arguments {
    pub fn run(&self, session: &Session) -> Result<(), Error> {
        let format = self.table.format()?;
        let strategies = match self.strategies[..] {
            [] => Strategy::ALL.to_vec(),
            _ => self.strategies.iter().copied().unique().collect(),
        };
        let mut out = Output::open(self.table.output.as_deref(), session)?;
        let watch = Watch::unseen(session, out.is_pipe());
        let mut table = Table::new(&mut out, format, self.columns(format));
        let mut has_stopped = false;
        watch.over(|_| {
            iproduct!(self.sizes.iter(), strategies).try_for_each(|(size, strategy)| {
                let trace = Trace::new(size).strategy(strategy).all(true);
                let start = Instant::now();
                let tally = trace.limit(self.budget).tally(&session.settings)?;
                let seconds = start.elapsed().as_secs_f64();
                has_stopped |= !tally.is_finished;
                let run = Run {
                    size,
                    strategy,
                    tally,
                    seconds,
                };
                Ok::<_, Error>(table.rows(&[run.cells(format)])?)
            })
        })?;
        table.finish()?;
        let stopped = format!(
            "strategy that is not finished was stopped after {} steps, and its figures are those so far; \
             --budget allows more",
            self.budget
        );
        if format == TableFormat::Table {
            writeln!(out, "\n{KEY}")?;
        }
        match (has_stopped, format) {
            (false, _) => {}
            (true, TableFormat::Table) => writeln!(out, "A {stopped}.")?,
            (true, _) => session.note(format_args!("a {stopped}")),
        }
        out.finish()
    }

    fn columns(&self, format: TableFormat) -> Vec<(String, usize)> {
        let mut names = FOR_PROGRAMS.to_vec();
        if format == TableFormat::Table {
            names.insert(8, "n!");
            names.insert(5, "finds");
        }
        let width = |name| match name {
            "n" => self
                .sizes
                .iter()
                .last()
                .map_or(0, |size| size.to_string().len()),
            "strategy" => Strategy::ALL
                .iter()
                .map(|one| one.name().len())
                .max()
                .unwrap_or(0),
            "placements" | "rejections" | "backtracks" => {
                self.budget.min(1 << 40).to_string().len()
            }
            "space" | "n!" => MOST_DIGITS,
            "finds" => 6,
            "seconds" => 9,
            _ => 0,
        };
        names
            .iter()
            .map(|&name| (name.into(), width(name)))
            .collect()
    }
}

const KEY: &str = "Of the finds, the distinct ones are solutions and the rest duplicates. A strategy draws from a space \
                   of\n(n²)^n, C(n², n) or n^n arrangements, and n! is the number of ways to place n rooks.";

impl Run {
    fn cells(&self, format: TableFormat) -> Vec<Cell> {
        let (tally, n) = (&self.tally, self.size.get());
        let count = |count: u64| Cell::Count(count.into());
        let space = self.strategy.space(self.size);
        let mut cells = vec![
            count(n as u64),
            Cell::Word(self.strategy.to_string()),
            count(tally.placements),
            count(tally.rejections),
            count(tally.backtracks),
        ];
        let (found, seconds) = (
            [tally.solutions, tally.duplicates].map(count),
            Cell::Figure(format!("{:.6}", self.seconds)),
        );
        if format == TableFormat::Table {
            let rooks = (1..=n).map(|factor| factor as f64).product();
            let ending = if tally.is_finished { "yes" } else { "stopped" };
            cells.push(count(tally.finds()));
            cells.extend(found);
            cells.extend([space.parse().unwrap_or(f64::INFINITY), rooks].map(briefly));
            cells.extend([seconds, Cell::Word(ending.into())]);
        } else {
            cells.extend(found);
            cells.push(space.parse().map_or(Cell::Word(space), Cell::Count));
            cells.extend([seconds, Cell::Value(Value::Boolean(tally.is_finished))]);
        }
        cells
    }
}

fn briefly(number: f64) -> Cell {
    let whole = format!("{number:.0}");
    Cell::Figure(if whole.len() > MOST_DIGITS {
        format!("{number:.2e}")
    } else {
        whole
    })
}
