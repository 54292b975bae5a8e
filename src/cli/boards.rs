//! The options that say how solutions are written.

use std::path::PathBuf;

use clap::Args;

use super::arguments::{between, one_of};
use super::output::Output;
use super::select::properties;
use super::session::Session;
use crate::write::MOST_ACROSS;
use crate::{Error, Format, Input, Listing, Query, Selection};

#[derive(Args)]
pub(super) struct BoardOptions {
    /// How to write them [default: by the extension of the output file, or else csv]
    #[arg(long, value_name = "F", ignore_case = true)]
    #[arg(value_parser = one_of::<Format>(Format::ALL.iter().map(|format| format.name())))]
    format: Option<Format>,
    /// The fields or expressions of csv, jsonl or parquet, between commas; `queens fields` describes them
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    fields: Option<Vec<String>>,
    /// Set so many boards side by side, in grids or a picture; makes grid the default format
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = between(1, MOST_ACROSS))]
    across: Option<usize>,
    /// Shade the central K×K block of each board in a picture [default: 4]
    #[arg(long, alias = "shade-centre", value_name = "K", num_args = 0..=1, default_missing_value = "4")]
    #[arg(value_parser = between(1_usize, 64))]
    shade_center: Option<usize>,
    /// Write columns as counted from 0; selections still count from 1
    #[arg(long)]
    pub(super) zero_based: bool,
    /// Write to this file; .gz or .zst at its end compresses it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl BoardOptions {
    /// `usual` is the format if no option suggests another.
    pub(super) fn listing(
        &self,
        in_format: impl FnOnce(Format) -> Listing,
        selection: &Selection,
        usual: Format,
    ) -> Result<Listing, Error> {
        let mut listing = in_format(self.format(usual)?);
        if let Some(fields) = &self.fields {
            listing = listing.properties(properties(selection, fields)?)?;
        }
        if let Some(across) = self.across {
            listing = listing.across(across)?;
        }
        if let Some(k) = self.shade_center {
            listing = listing.shade_center(k)?;
        }
        listing.zero_based(self.zero_based)
    }

    pub(super) fn query(&self, input: Input, selection: &Selection) -> Result<Query, Error> {
        let query = Query::new(input, self.format(Format::Csv)?).select(selection);
        let fields = self
            .fields
            .as_ref()
            .map(|lists| properties(selection, lists));
        let query = fields
            .transpose()?
            .into_iter()
            .try_fold(query, Query::properties)?;
        let query = self
            .shade_center
            .into_iter()
            .try_fold(query, Query::shade_center)?;
        self.across
            .into_iter()
            .try_fold(query, Query::across)?
            .zero_based(self.zero_based)
    }

    pub(super) fn fields(&self) -> &[String] {
        self.fields.as_deref().unwrap_or_default()
    }

    pub(super) fn open(&self, session: &Session) -> Result<Output, Error> {
        let out = Output::open(self.output.as_deref(), session)?;
        self.format
            .iter()
            .try_for_each(|&format| out.refuse_if_binary(format))?;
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
