//! `queens list`

use std::path::PathBuf;

use clap::Args;
use queens::{Error, Field, Format, Listing, Search, Size};

use super::arguments::{between, one_of};
use super::output::Output;
use super::session::Session;
use super::watch::Watch;

/// Up to this size the first solution comes within a second.
const QUICK_START: usize = 32;

/// List every solution of one size, in order
#[derive(Args)]
pub struct Arguments {
    /// The side of the board, from 1 to 64
    #[arg(value_name = "N", allow_negative_numbers = true)]
    size: Size,
    /// List only the smallest solution of each class
    #[arg(long)]
    fundamental: bool,
    /// Stop after so many solutions
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = between(0, u64::MAX))]
    limit: Option<u64>,
    /// How to write them [default: by the extension of the output file, or else csv]
    #[arg(long, value_name = "F", ignore_case = true)]
    #[arg(value_parser = one_of::<Format>(Format::ALL.iter().map(|format| format.name())))]
    format: Option<Format>,
    /// The fields of csv or jsonl, between commas; `queens fields` describes them
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    fields: Option<Vec<Field>>,
    /// Set so many grids side by side; makes grid the default format
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = between(1, Listing::MOST_ACROSS))]
    across: Option<usize>,
    /// Count columns from 0
    #[arg(long)]
    zero_based: bool,
    /// Write to this file; .gz or .zst at its end compresses it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Arguments {
    pub fn run(&self, session: &Session) -> Result<(), Error> {
        let (listing, settings) = (self.listing()?, &session.settings);
        let mut out = Output::open(self.output.as_deref(), session)?;
        // Through a pipe, rows may well reach the same terminal, and a bar would tear them.
        let bar = !out.is_terminal() && !out.is_pipe();
        let watch = Watch {
            session,
            estimate: &|| listing.estimate(settings),
            bar,
            slow_start: self.size.get() > QUICK_START,
            piped: out.is_pipe(),
        };
        watch.over(|_| listing.write(settings, &mut out))?;
        out.finish()
    }

    fn listing(&self) -> Result<Listing, Error> {
        let mut search = Search::new(self.size).fundamental(self.fundamental);
        if let Some(limit) = self.limit {
            search = search.limit(limit);
        }
        let mut listing = Listing::new(search, self.format()?);
        if let Some(fields) = &self.fields {
            listing = listing.fields(fields.iter().copied())?;
        }
        if let Some(across) = self.across {
            listing = listing.across(across)?;
        }
        listing.zero_based(self.zero_based)
    }

    fn format(&self) -> Result<Format, Error> {
        let chosen = match (self.format, &self.output) {
            (None, Some(path)) => Format::of_path(path)?,
            (format, _) => format,
        };
        Ok(chosen.unwrap_or(if self.across.is_some() {
            Format::Grid
        } else {
            Format::Csv
        }))
    }
}
