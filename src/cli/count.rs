//! `queens count`

use std::path::PathBuf;

use clap::Args;
use clap::builder::PossibleValuesParser;
use itertools::Itertools;
use queens::{Count, Counts, Error, Settings, Sizes};

use super::output::Output;
use super::session::Session;
use super::table::{Table, TableFormat};
use super::watch::Watch;

/// Count the solutions and their classes
#[derive(Args)]
pub struct Arguments {
    /// One size or a range, up to 32: 8 or 4..12
    #[arg(allow_negative_numbers = true)]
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
        let counts: Vec<Count> = self.sizes.iter().map(Count::new).try_collect()?;
        let format = self
            .format
            .map_or_else(|| TableFormat::of_path(self.output.as_deref()), Ok)?;
        let mut out = Output::open(self.output.as_deref(), session)?;

        let estimate = || counts.iter().map(|count| count.estimate(settings)).sum();
        let watch = Watch {
            session,
            estimate: &estimate,
            bar: true,
            piped: out.is_pipe(),
        };
        let mut table = Table::new(
            &mut out,
            format,
            columns.iter().map(|&name| (name, self.digits(name))),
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

    /// Rows are printed before the widest is known. No count up to size 32 has more digits than this.
    fn digits(&self, column: &str) -> usize {
        let largest = self.sizes.largest();
        match column {
            "n" => largest.to_string().len(),
            "total" | "fundamental" | "classes_of_8" => largest.get() * 3 / 4,
            _ => 0,
        }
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
