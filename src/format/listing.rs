//! A search written out in one format.

use std::io::Write;

use super::Format;
use super::grid::Grids;
use super::notation::Notation;
use super::record::Records;
use crate::board::Solution;
use crate::error::Error;
use crate::field::Field;
use crate::plan::{Batch, Delivery, Estimate, Ranks, Search};
use crate::search::Settings;

/// Solutions as text. It streams, in bounded memory unless `class_id` is among the fields.
///
/// ```
/// use queens::{Format, Listing, Search, Settings, Size};
///
/// let listing = Listing::new(Search::new(Size::new(4)?), Format::Csv)
///     .fields(["id".parse()?, "solution".parse()?])?;
/// let mut text = Vec::new();
/// listing.write(&Settings::new(), &mut text)?;
/// assert_eq!(text, b"id,solution\n1,2 4 1 3\n2,3 1 4 2\n");
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Listing {
    search: Search,
    format: Format,
    columns: Vec<Field>,
    across: usize,
    zero_based: bool,
}

enum Layout {
    Records(Records),
    Notation(Notation),
    Grids(Grids),
}

impl Listing {
    /// The most boards side by side. A row of them is built in memory, so it must have an end.
    pub const MOST_ACROSS: usize = 1000;

    /// The solutions of a search, with the default fields if the format has fields.
    pub fn new(search: Search, format: Format) -> Self {
        let columns = match format {
            Format::Csv | Format::Jsonl => Field::defaults().collect(),
            _ => vec![Field::named("solution")],
        };
        Self {
            search,
            format,
            columns,
            across: 1,
            zero_based: false,
        }
    }

    /// Which fields to write, in CSV or JSON Lines.
    pub fn fields(self, fields: impl IntoIterator<Item = Field>) -> Result<Self, Error> {
        self.require("--fields", &[Format::Csv, Format::Jsonl])?;
        let columns = Field::columns(&Vec::from_iter(fields), self.search.size)?;
        if columns.is_empty() {
            return Err(Error::Invalid(
                "no field was given: name at least one".into(),
            ));
        }
        Ok(Self { columns, ..self })
    }

    /// How many grids or matrices stand side by side.
    pub fn across(self, across: usize) -> Result<Self, Error> {
        self.require("--across", &[Format::Grid, Format::Matrix])?;
        if !(1..=Self::MOST_ACROSS).contains(&across) {
            return Err(Error::Invalid(format!(
                "cannot set {across} boards across: give a number from 1 to {}",
                Self::MOST_ACROSS
            )));
        }
        Ok(Self { across, ..self })
    }

    /// Counts columns from 0, in the formats that write them as numbers. Ranks still count from 1.
    pub fn zero_based(self, zero_based: bool) -> Result<Self, Error> {
        if zero_based {
            self.require(
                "--zero-based",
                &[Format::Csv, Format::Jsonl, Format::Columns],
            )?;
        }
        Ok(Self { zero_based, ..self })
    }

    /// Roughly how long the listing is. It fails where [`write`](Self::write) would refuse to start.
    pub fn estimate(&self, settings: &Settings) -> Result<Estimate, Error> {
        let ranks = Ranks::among(&self.columns);
        self.search.check(ranks, settings)?;
        let estimate = self.search.estimate_with(ranks, settings)?;
        Ok(Estimate {
            bytes: estimate.boards * self.bytes_each(&self.layout()) as f64,
            ..estimate
        })
    }

    /// How it would search, in plain words.
    pub fn explain(&self) -> String {
        self.search.explain_with(Ranks::among(&self.columns))
    }

    /// Searches and writes. Writes are large and each is flushed, so `out` needs no buffer.
    pub fn write(&self, settings: &Settings, mut out: impl Write + Send) -> Result<(), Error> {
        let mut put = |text: &[u8]| {
            out.write_all(text)
                .and_then(|()| out.flush())
                .map_err(Error::from)
        };
        let (layout, ranks) = (self.layout(), Ranks::among(&self.columns));
        self.search.check(ranks, settings)?;
        let delivery = Delivery {
            ranks,
            bytes_each: self.bytes_each(&layout),
        };
        if self.format == Format::Csv {
            put(&Records::csv_header(&self.columns))?;
        }
        match &layout {
            Layout::Records(records) => self.search.deliver(
                settings,
                delivery,
                |batch| records.render(batch),
                |text| put(&text),
            ),
            Layout::Notation(notation) => self.search.deliver(
                settings,
                delivery,
                |batch| notation.render(batch.boards.solutions),
                |text| put(&text),
            ),
            Layout::Grids(grids) => self.write_grids(grids, settings, delivery, put),
        }
    }

    fn write_grids(
        &self,
        grids: &Grids,
        settings: &Settings,
        delivery: Delivery,
        mut put: impl FnMut(&[u8]) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let render = |solutions: &[Solution]| {
            let mut text = Vec::with_capacity(solutions.len() * delivery.bytes_each);
            for boards in solutions.chunks(self.across) {
                text.push(b'\n');
                grids.draw(boards.iter().map(Solution::columns), &mut text);
            }
            text
        };
        // Every row of boards is drawn under a blank line, which the very first does without.
        let mut skip = 1;
        let mut put = |text: Vec<u8>| {
            if text.is_empty() {
                Ok(())
            } else {
                put(&text[std::mem::take(&mut skip)..])
            }
        };
        if self.across == 1 {
            return self.search.deliver(
                settings,
                delivery,
                |batch| render(batch.boards.solutions),
                put,
            );
        }
        // A row of boards may span batches, so rows are drawn as the batches arrive.
        let mut waiting = Vec::new();
        self.search.deliver(
            settings,
            delivery,
            |batch: &Batch| batch.boards.solutions.to_vec(),
            |solutions| {
                waiting.extend(solutions);
                let whole_rows = waiting.len() - waiting.len() % self.across;
                put(render(waiting.drain(..whole_rows).as_slice()))
            },
        )?;
        put(render(&waiting))
    }

    fn layout(&self) -> Layout {
        let size = self.search.size;
        match self.format {
            Format::Csv | Format::Columns => {
                Layout::Records(Records::csv(&self.columns, size, self.zero_based))
            }
            Format::Jsonl => Layout::Records(Records::json(&self.columns, size, self.zero_based)),
            Format::Grid => Layout::Grids(Grids::new(size)),
            Format::Matrix => Layout::Grids(Grids::matrix(size)),
            Format::Algebraic => Layout::Notation(Notation::algebraic(size)),
            Format::Fen => Layout::Notation(Notation::fen(size)),
        }
    }

    fn bytes_each(&self, layout: &Layout) -> usize {
        match layout {
            Layout::Records(records) => records.longest_row(self.search.rank_digits()),
            Layout::Notation(notation) => notation.longest_row(),
            Layout::Grids(grids) => {
                (self.search.size.get() * grids.line_len(self.across) + 1).div_ceil(self.across)
            }
        }
    }

    fn require(&self, option: &str, formats: &[Format]) -> Result<(), Error> {
        if formats.contains(&self.format) {
            return Ok(());
        }
        let names = itertools::join(formats, " or ");
        Err(Error::Invalid(format!(
            "the {} format has no use for {option}: drop it, or use --format {names}",
            self.format
        )))
    }
}
