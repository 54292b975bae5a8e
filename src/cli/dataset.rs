//! `queens dataset`

use std::io::stdout;
use std::path::PathBuf;

use clap::Args;
use itertools::Itertools;
use queens::{Dataset, Error, Field, Format, Sizes, Summary};

use super::arguments::one_of;
use super::session::{Session, say};
use super::table::{Table, TableFormat};
use super::watch::Watch;

/// Write a folder with every solution and class, as CSV and as grids
#[derive(Args)]
pub struct Arguments {
    /// One size or a range: 8 or 4..12
    #[arg(allow_negative_numbers = true)]
    sizes: Sizes,
    /// Write only the classes, without the two solutions files
    #[arg(long)]
    fundamental: bool,
    /// The fields of the CSV files, between commas [default: all but q]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    fields: Option<Vec<Field>>,
    /// The folder; a later run with the same options adds its sizes
    #[arg(long, short, value_name = "DIR", default_value = "queens-dataset")]
    out: PathBuf,
    /// The kinds of file, between commas
    #[arg(
        long,
        value_name = "LIST",
        value_delimiter = ',',
        default_value = "csv,grid",
        ignore_case = true
    )]
    #[arg(value_parser = one_of::<Format>(["csv", "grid"]))]
    formats: Vec<Format>,
}

impl Arguments {
    pub fn run(self, session: &Session) -> Result<(), Error> {
        let mut dataset = Dataset::new(self.sizes)
            .fundamental(self.fundamental)
            .formats(self.formats)?;
        if let Some(fields) = self.fields {
            dataset = dataset.fields(fields.iter().copied())?;
            let left_out = fields
                .iter()
                .filter(|field| self.fundamental && !field.is_shared_by_class())
                .join(", ");
            if !left_out.is_empty() {
                session.note(format_args!(
                    "--fundamental leaves out the fields that a class does not share: {left_out}"
                ));
            }
        }
        let settings = &session.settings;
        session.signals.wait_for_clean_up();
        let watch = Watch {
            session,
            estimate: &|| dataset.estimate(settings),
            bar: true,
            slow_start: false,
            piped: false,
        };
        let summaries = watch.over(|_| dataset.write(settings, &self.out))?;
        if !session.quiet {
            print_summaries(&summaries)?;
            say(format_args!("The dataset is in {}", self.out.display()));
        }
        Ok(())
    }
}

fn print_summaries(summaries: &[Summary]) -> Result<(), Error> {
    let row = |summary: &Summary| {
        [("n", summary.size.get() as u128)]
            .into_iter()
            .chain(summary.counts.columns())
    };
    let Some(largest) = summaries.last() else {
        return Ok(());
    };
    let columns = row(largest).map(|(name, count)| (name, count.to_string().len()));
    let mut table = Table::new(stdout(), TableFormat::Table, columns);
    for summary in summaries {
        table.row(&row(summary).map(|(_, count)| count).collect_vec())?;
    }
    Ok(table.finish()?)
}
