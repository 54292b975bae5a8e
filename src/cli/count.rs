//! `queens count`

use std::path::PathBuf;

use clap::Args;
use clap::builder::PossibleValuesParser;
use itertools::Itertools;
use queens::{Count, Counts, Error, Estimate, Settings, Sizes};

use super::output::Output;
use super::session::Session;
use super::table::{Table, TableFormat};
use super::watch::Watch;

/// Count the solutions and their classes
#[derive(Args)]
pub struct Arguments {
    /// One size or a range, up to 32: 8 or 4..12
    #[arg(allow_negative_numbers = true, value_parser = sizes)]
    sizes: Sizes,
    /// The columns after n, between commas; total alone skips the work for the classes
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(all_columns()))]
    fields: Option<Vec<String>>,
    /// How to write the table [default: by the extension of the output file, or else table]
    #[arg(long, value_name = "F", ignore_case = true)]
    format: Option<TableFormat>,
    /// Write to this file; .gz or .zst at its end compresses it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn sizes(text: &str) -> Result<Sizes, Error> {
    text.parse()
        .map_err(|error| Error::Invalid(format!("{error}; counting stops at 32")))
}

fn all_columns() -> Vec<&'static str> {
    ["n"]
        .into_iter()
        .chain(
            Counts::default()
                .columns()
                .into_iter()
                .map(|(name, _)| name),
        )
        .collect()
}

impl Arguments {
    pub fn run(&self, session: &Session) -> Result<(), Error> {
        let (settings, columns) = (&session.settings, self.columns());
        let counts = self.sizes.iter().map(Count::new).collect_vec();
        // This also refuses a size that is too large before the smaller ones are counted.
        let largest = counts
            .last()
            .expect("a range is never empty")
            .estimate(settings)?;
        let format = self
            .format
            .map_or_else(|| TableFormat::of_path(self.output.as_deref()), Ok)?;
        let mut out = Output::open(self.output.as_deref(), session)?;

        let estimate = || counts.iter().map(|count| count.estimate(settings)).sum();
        let watch = Watch {
            session,
            estimate: &estimate,
            bar: true,
            slow_start: false,
            piped: out.is_pipe(),
        };
        let mut table = Table::new(
            &mut out,
            format,
            columns
                .iter()
                .map(|&name| (name, self.digits(name, &largest))),
        );
        watch.over(|bar| {
            self.sizes
                .iter()
                .zip(&counts)
                .try_for_each(|(size, count)| {
                    let mut found = compute(count, &columns, settings)?;
                    found.push(("n", size.get() as u128));
                    let value = |name| {
                        found
                            .iter()
                            .find(|(column, _)| column == name)
                            .map(|&(_, value)| value)
                    };
                    let row = columns.iter().filter_map(value).collect_vec();
                    bar.suspend(|| table.row(&row)).map_err(Error::from)
                })
        })?;
        table.finish()?;
        out.finish()
    }

    fn columns(&self) -> Vec<&'static str> {
        let Some(fields) = &self.fields else {
            return all_columns();
        };
        let known = |field: &String| {
            all_columns()
                .into_iter()
                .find(|name| name.eq_ignore_ascii_case(field))
        };
        ["n"]
            .into_iter()
            .chain(fields.iter().filter_map(known))
            .unique()
            .collect()
    }

    /// Rows are printed before the widest is known, so the widths come from its estimate.
    fn digits(&self, column: &str, largest: &Estimate) -> usize {
        let most = match column {
            "n" => self
                .sizes
                .iter()
                .last()
                .map_or(0, |size| size.get() as u128),
            "total" => (largest.boards * 1.1) as u128,
            "fundamental" | "classes_of_8" => (largest.boards * 1.1 / 8.0) as u128,
            _ => 0,
        };
        most.to_string().len()
    }
}

fn compute(
    count: &Count,
    columns: &[&str],
    settings: &Settings,
) -> Result<Vec<(&'static str, u128)>, Error> {
    if columns
        .iter()
        .all(|&column| column == "n" || column == "total")
    {
        return Ok(vec![("total", count.total(settings)?)]);
    }
    Ok(count.with_classes(settings)?.columns())
}
