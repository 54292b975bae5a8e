//! A search written out in one format.

use std::io::Write;

use super::Format;
use super::style::Style;
use super::{Columns, Renderer, Sink};
use crate::error::Error;
use crate::expr::Property;
use crate::field::Field;
use crate::plan::{Batch, Delivery, Estimate, Ranks, Search};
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
    search: Search,
    style: Style,
}

impl Listing {
    /// The solutions of a search, with the default fields and those that its selection defines, if the format has fields.
    pub fn new(search: Search, format: Format) -> Self {
        Self {
            style: Style::new(format).and_defined(search.defined.iter().cloned()),
            search,
        }
    }

    /// Which fields to write, in CSV, JSON Lines or Parquet.
    pub fn fields(self, fields: impl IntoIterator<Item = Field>) -> Result<Self, Error> {
        self.properties(fields.into_iter().map(Property::from))
    }

    /// The same for any properties.
    pub fn properties(self, properties: impl IntoIterator<Item = Property>) -> Result<Self, Error> {
        let style = self.style.fields(properties)?;
        style.columns(self.search.size)?;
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

    /// Roughly how long the listing is. The estimate fails where [`write`](Self::write) would refuse to start.
    pub fn estimate(&self, settings: &Settings) -> Result<Estimate, Error> {
        let (.., Delivery { ranks, bytes_each }) = self.prepare(settings)?;
        let estimate = self.search.estimate_with(ranks, settings)?;
        Ok(Estimate {
            bytes: estimate.boards * bytes_each as f64,
            ..estimate
        })
    }

    /// How the listing would search, in plain words.
    pub fn explain(&self) -> String {
        self.search.explain_with(Ranks::among(&self.style.fields))
    }

    /// Searches and writes. Writes are large and each is flushed, so `out` needs no buffer.
    pub fn write(&self, settings: &Settings, out: impl Write + Send) -> Result<(), Error> {
        let (columns, renderer, delivery) = self.prepare(settings)?;
        let mut sink = Sink::start(&self.style, &columns, out)?;
        let render = |batch: &Batch| renderer.render(batch, &[]);
        self.search
            .deliver(settings, delivery, render, |piece| sink.put(piece?))?;
        sink.finish().map(drop)
    }

    /// Fails where a column makes no sense at the size.
    #[cfg(feature = "cli")]
    pub(crate) fn check(&self) -> Result<(), Error> {
        let size = self.search.size;
        Renderer::new(&self.style, &self.style.columns(size)?, size).map(drop)
    }

    fn prepare(&self, settings: &Settings) -> Result<(Columns, Renderer, Delivery), Error> {
        let (size, ranks) = (self.search.size, Ranks::among(&self.style.fields));
        self.search.check(ranks, settings)?;
        let columns = self.style.columns(size)?;
        let renderer = Renderer::new(&self.style, &columns, size)?;
        let bytes_each = renderer.bytes_each(self.search.rank_digits());
        Ok((columns, renderer, Delivery { ranks, bytes_each }))
    }
}
