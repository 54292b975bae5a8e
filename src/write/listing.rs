//! A search or a sample, written out in one format.

use std::io::Write;

use csv::ByteRecord;

use super::Format;
use super::cell::json_string;
use super::style::Style;
use super::{Columns, Renderer, Sink};
use crate::error::Error;
use crate::expr::Property;
use crate::field::Field;
use crate::plan::{Batch, Delivery, Estimate, Ranks, Sample, Search, Split, Supply, rank_digits};
use crate::runtime::Settings;

/// Solutions in a format. A listing streams, in bounded memory unless `class_id` is among the fields.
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
    supply: Supply,
    style: Style,
}

impl Listing {
    /// The solutions of a search, with the default fields and those that its selection defines, if the format has fields.
    pub fn new(search: Search, format: Format) -> Self {
        Self::of(Supply::Search(search), format)
    }

    /// The same for the solutions of a sample. Their ranks need a table of all solutions or classes of the size.
    ///
    /// ```
    /// use queens::{Format, Listing, Sample, Settings, Size};
    ///
    /// let sample = Sample::new(Size::new(30)?).count(100);
    /// let listing = Listing::of_sample(sample, Format::Csv).split("train=0.8,test=0.2".parse()?)?;
    /// let mut text = Vec::new();
    /// listing.write(&Settings::new(), &mut text)?;
    /// assert_eq!(text.iter().filter(|&&byte| byte == b'\n').count(), 101);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn of_sample(sample: Sample, format: Format) -> Self {
        Self::of(Supply::Sample(sample), format)
    }

    fn of(supply: Supply, format: Format) -> Self {
        Self {
            style: Style::new(format).and_defined(supply.defined().iter().cloned()),
            supply,
        }
    }

    /// Which fields to write, in CSV, JSON Lines or Parquet.
    pub fn fields(self, fields: impl IntoIterator<Item = Field>) -> Result<Self, Error> {
        self.properties(fields.into_iter().map(Property::from))
    }

    /// The same for any properties.
    pub fn properties(self, properties: impl IntoIterator<Item = Property>) -> Result<Self, Error> {
        let style = self.style.fields(properties)?;
        style.columns(self.supply.size())?;
        Ok(Self { style, ..self })
    }

    /// How many grids, matrices or boards in a picture stand side by side: from 1 to 1,000.
    pub fn across(self, across: usize) -> Result<Self, Error> {
        let style = self.style.across(across)?;
        Ok(Self { style, ..self })
    }

    /// Shades the central `k`×`k` block of each board in a picture.
    pub fn shade_center(self, k: usize) -> Result<Self, Error> {
        let style = self.style.shade_center(k)?;
        Ok(Self { style, ..self })
    }

    /// Words to set under a picture. No other format has them.
    #[must_use]
    pub fn caption(mut self, text: &str) -> Self {
        self.style.caption = text.to_owned();
        self
    }

    /// Counts columns from 0, in the formats that write them as numbers. Ranks still count from 1.
    pub fn zero_based(self, zero_based: bool) -> Result<Self, Error> {
        let style = self.style.zero_based(zero_based)?;
        Ok(Self { style, ..self })
    }

    /// Adds a last column, `split`, to CSV, JSON Lines or Parquet. A class is in the same part as in a dataset.
    pub fn split(self, split: Split) -> Result<Self, Error> {
        let style = self.style.split(split)?;
        Ok(Self { style, ..self })
    }

    /// Roughly how long the listing is. The estimate fails where [`write`](Self::write) would refuse to start.
    pub fn estimate(&self, settings: &Settings) -> Result<Estimate, Error> {
        let (.., Delivery { ranks, bytes_each }) = self.prepare(settings)?;
        let estimate = self.supply.estimate(ranks, settings)?;
        Ok(Estimate {
            bytes: estimate.boards * bytes_each as f64,
            ..estimate
        })
    }

    /// How the listing would search, in plain words.
    pub fn explain(&self) -> String {
        self.supply.explain(Ranks::among(&self.style.fields))
    }

    /// Searches and writes. Writes are large and each is flushed, so `out` needs no buffer.
    pub fn write(&self, settings: &Settings, out: impl Write + Send) -> Result<(), Error> {
        let (columns, renderer, delivery) = self.prepare(settings)?;
        let (size, mut sink) = (self.supply.size(), Sink::start(&self.style, &columns, out)?);
        sink.expect(size, || self.supply.len(settings))?;
        // The first solution in order can take long, and a search is not refused once it has begun.
        if let Supply::Search(_) = self.supply {
            sink.write_header()?;
        }
        let division = self
            .style
            .split
            .as_ref()
            .map(|split| split.at(size, settings));
        let (division, is_json) = (division.transpose()?, self.style.format == Format::Jsonl);
        let render = |batch: &Batch| {
            let texts = division.iter().flat_map(|own| own.texts_of(&batch.boards));
            let spelt = texts.map(|name| if is_json { in_quotes(&name) } else { name });
            renderer.render(batch, &Vec::from_iter(spelt))
        };
        self.supply
            .deliver(settings, delivery, render, |piece| sink.put(piece?))?;
        sink.finish().map(drop)
    }

    /// Fails where a column makes no sense at the size.
    #[cfg(feature = "cli")]
    pub(crate) fn check(&self) -> Result<(), Error> {
        let size = self.supply.size();
        Renderer::new(&self.style, &self.style.columns(size)?, size).map(drop)
    }

    fn prepare(&self, settings: &Settings) -> Result<(Columns, Renderer, Delivery), Error> {
        let (size, ranks) = (self.supply.size(), Ranks::among(&self.style.fields));
        self.supply.check(ranks, settings)?;
        let columns = self.style.columns(size)?;
        let renderer = Renderer::new(&self.style, &columns, size)?;
        let bytes_each = renderer.bytes_each(rank_digits(size));
        Ok((columns, renderer, Delivery { ranks, bytes_each }))
    }
}

fn in_quotes(texts: &ByteRecord) -> ByteRecord {
    let each = texts.iter().map(String::from_utf8_lossy);
    each.map(|text| json_string(&text)).collect()
}
