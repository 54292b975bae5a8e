//! The options that say how solutions are written.

use std::path::PathBuf;

use clap::Args;
use queens::{Error, Field, Format, Input, Listing, Query, Search};

use super::arguments::{between, one_of};
use super::output::Output;
use super::session::Session;

#[derive(Args)]
pub struct BoardOptions {
    /// How to write them [default: by the extension of the output file, or else csv]
    #[arg(long, value_name = "F", ignore_case = true)]
    #[arg(value_parser = one_of::<Format>(Format::ALL.iter().map(|format| format.name())))]
    format: Option<Format>,
    /// The fields of csv, jsonl or parquet, between commas; `queens fields` describes them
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

impl BoardOptions {
    /// `usual` is the format if no option suggests another.
    pub fn listing(&self, search: Search, usual: Format) -> Result<Listing, Error> {
        let mut listing = Listing::new(search, self.format(usual)?);
        if let Some(fields) = &self.fields {
            listing = listing.fields(fields.iter().copied())?;
        }
        if let Some(across) = self.across {
            listing = listing.across(across)?;
        }
        listing.zero_based(self.zero_based)
    }

    pub fn query(&self, input: Input) -> Result<Query, Error> {
        let query = Query::new(input, self.format(Format::Csv)?);
        let query = self
            .fields
            .clone()
            .into_iter()
            .try_fold(query, Query::fields)?;
        self.across
            .into_iter()
            .try_fold(query, Query::across)?
            .zero_based(self.zero_based)
    }

    pub fn open(&self, session: &Session) -> Result<Output, Error> {
        let out = Output::open(self.output.as_deref(), session)?;
        if out.is_terminal() && self.format == Some(Format::Parquet) {
            return Err(Error::Invalid(
                "Parquet is binary, and not for a terminal: give -o and a file".into(),
            ));
        }
        Ok(out)
    }

    fn format(&self, usual: Format) -> Result<Format, Error> {
        let chosen = match (self.format, &self.output) {
            (None, Some(path)) => Format::of_path(path)?,
            (format, _) => format,
        };
        Ok(match chosen {
            Some(format) => format,
            None if self.across.is_some() => Format::Grid,
            None if self.fields.is_some() => Format::Csv,
            None => usual,
        })
    }
}
