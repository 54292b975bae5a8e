//! `queens compare`

use std::io::Write;

use clap::Args;
use itertools::{Itertools, chain};

use super::arguments::{between, one_of};
use super::output::Output;
use super::session::Session;
use super::table::{Cell, Table, TableFormat, TableOptions};
use super::watch::Watch;
use crate::runtime::Stopwatch;
use crate::{Error, Size, Sizes, Strategy, Tally, Trace, Value};

const COLUMNS: [&str; 10] = [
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
/// The columns and their widths. People get a table for each size, which fits in 100 columns.
const FOR_PEOPLE: [(&str, usize); 9] = [
    ("strategy", 12),
    ("placements", 0),
    ("rejections", 0),
    ("backtracks", 0),
    ("finds", 6),
    ("solutions", 0),
    ("duplicates", 0),
    ("space", MOST_DIGITS),
    ("seconds", 8),
];
/// For people, a longer number is given as a power of ten.
const MOST_DIGITS: usize = 8;
const KEY: &str = "Of the finds, the distinct ones are solutions and the rest duplicates.\n\
                   A strategy draws from a space of (n²)^n, C(n², n) or n^n arrangements.";

/// Run the textbook strategies to the end, and count what each one does
#[derive(Args)]
pub(super) struct Arguments {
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
    table: TableOptions<TableFormat>,
}

struct Measurement {
    size: Size,
    strategy: Strategy,
    tally: Tally,
    seconds: f64,
}

impl Arguments {
    pub(super) fn run(&self, session: &Session) -> Result<(), Error> {
        let format = self.table.format()?;
        let mut out = Output::open(self.table.output.as_deref(), session)?;
        let all_finished = Watch::unseen(session, out.is_pipe()).over(|_| match format {
            TableFormat::Table => self.for_people(&mut out, session),
            _ => self.for_programs(&mut out, format, session),
        })?;
        let (budget, rest) = (
            self.budget,
            "its figures are those so far, and --budget allows more",
        );
        match format {
            _ if all_finished => {}
            TableFormat::Table => {
                writeln!(out, "A strategy is stopped after {budget} steps:\n{rest}.")?
            }
            _ => session.note(format_args!(
                "a strategy that is not finished was stopped after {budget} steps: {rest}"
            )),
        }
        out.finish()
    }

    fn for_programs(
        &self,
        out: &mut Output,
        format: TableFormat,
        session: &Session,
    ) -> Result<bool, Error> {
        let mut table = Table::new(out, format, COLUMNS.map(|name| (name.into(), 0)));
        let mut all_finished = true;
        for size in self.sizes.iter() {
            all_finished &= self.add_rows(size, &mut table, Measurement::for_programs, session)?;
        }
        table.finish()?;
        Ok(all_finished)
    }

    fn for_people(&self, out: &mut Output, session: &Session) -> Result<bool, Error> {
        let mut all_finished = true;
        for size in self.sizes.iter() {
            let rooks = briefly((1..=size.get()).map(|factor| factor as f64).product());
            writeln!(out, "n = {size}, where the rooks have n! = {rooks}")?;
            let columns = FOR_PEOPLE.map(|(name, width)| (name.into(), width));
            let mut table = Table::new(&mut *out, TableFormat::Table, columns);
            all_finished &= self.add_rows(size, &mut table, Measurement::for_people, session)?;
            writeln!(out)?;
        }
        writeln!(out, "{KEY}")?;
        Ok(all_finished)
    }

    /// Adds a row for each strategy, and says whether all finished.
    fn add_rows(
        &self,
        size: Size,
        table: &mut Table<&mut Output>,
        cells: fn(&Measurement) -> Vec<Cell>,
        session: &Session,
    ) -> Result<bool, Error> {
        let strategies = match &self.strategies[..] {
            [] => Strategy::ALL,
            chosen => chosen,
        };
        strategies
            .iter()
            .unique()
            .try_fold(true, |all_finished, &strategy| {
                let trace = Trace::new(size).strategy(strategy).all(true);
                let start = Stopwatch::start();
                let tally = trace.limit(self.budget).tally(&session.settings)?;
                let seconds = start.elapsed().as_secs_f64();
                table.rows(&[cells(&Measurement {
                    size,
                    strategy,
                    tally,
                    seconds,
                })])?;
                Ok(all_finished && tally.is_finished)
            })
    }
}

impl Measurement {
    fn for_programs(&self) -> Vec<Cell> {
        let space = self.strategy.space(self.size);
        let mut cells = self.counts(None);
        cells.insert(0, Cell::Count(self.size.get() as u128));
        cells.extend([
            space.parse().map_or(Cell::Word(space), Cell::Count),
            Cell::Figure(format!("{:.6}", self.seconds)),
            Cell::Value(Value::Boolean(self.tally.is_finished)),
        ]);
        cells
    }

    fn for_people(&self) -> Vec<Cell> {
        let space = self.strategy.space(self.size).parse();
        let time = match self.tally.is_finished {
            true => format!("{:.6}", self.seconds)[..MOST_DIGITS].to_owned(),
            false => "stopped".into(),
        };
        let mut cells = self.counts(Some(self.tally.finds()));
        cells.extend([briefly(space.unwrap_or(f64::INFINITY)), time].map(Cell::Figure));
        cells
    }

    /// After the strategy's name.
    fn counts(&self, finds: Option<u64>) -> Vec<Cell> {
        let tally = &self.tally;
        let steps = [tally.placements, tally.rejections, tally.backtracks];
        let counts = chain!(steps, finds, [tally.solutions, tally.duplicates]);
        let counts = counts.map(|count| Cell::Count(count.into()));
        chain!([Cell::Word(self.strategy.to_string())], counts).collect()
    }
}

fn briefly(number: f64) -> String {
    match format!("{number:.0}") {
        whole if whole.len() <= MOST_DIGITS => whole,
        _ => format!("{number:.2e}"),
    }
}
