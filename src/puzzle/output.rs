//! Puzzles, written in one format.

use std::io::Write;

use itertools::Itertools;

use super::maker::Puzzles;
use super::table::Layout;
use super::value::Puzzle;
use crate::error::{Error, OutputOption, Remedy};
use crate::plan::Split;
use crate::runtime::Settings;
use crate::write::{Format, MOST_DRAWN, TABLES};

/// Puzzles as a table, in CSV, JSON Lines or Parquet, or as a worksheet of up to 1,000, in SVG or PNG.
///
/// ```
/// use queens::{Format, PuzzleListing, Puzzles, Settings, Size};
///
/// let listing = PuzzleListing::new(Puzzles::new(Size::new(4)?, 1..=1)?, Format::Csv)?;
/// let mut text = Vec::new();
/// listing.write(&Settings::new(), &mut text)?;
/// assert!(text.starts_with(b"n,givens,puzzle,completions,solution\n4,1,2 0 0 0,1,2 4 1 3\n"));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct PuzzleListing {
    puzzles: Puzzles,
    format: Format,
    zero_based: bool,
}

impl PuzzleListing {
    /// The formats that puzzles can have.
    pub const FORMATS: &[Format] = &[
        Format::Csv,
        Format::Jsonl,
        Format::Parquet,
        Format::Svg,
        Format::Png,
    ];

    /// Fails if the format cannot show what the puzzles are asked to have.
    pub fn new(puzzles: Puzzles, format: Format) -> Result<Self, Error> {
        if !Self::FORMATS.contains(&format) {
            let formats = Self::FORMATS.iter().join(", ");
            let cause = Error::Invalid(format!("puzzles cannot be written as {format}"));
            return Err(cause.with_remedy(Remedy::NameTheFormat { formats }));
        }
        let listing = Self {
            puzzles,
            format,
            zero_based: false,
        };
        listing.require_table(listing.puzzles.split.is_some(), OutputOption::Split)?;
        listing.require_table(listing.puzzles.all_solutions, OutputOption::AllSolutions)?;
        Ok(listing)
    }

    /// Counts columns from 0, with −1 for an empty row.
    pub fn zero_based(self, zero_based: bool) -> Result<Self, Error> {
        self.require_table(zero_based, OutputOption::ZeroBased)?;
        Ok(Self { zero_based, ..self })
    }

    /// Makes the puzzles, and writes them. A run that is refused at its start writes nothing.
    /// This gives the names of the parts of a split that got no puzzle.
    pub fn write(&self, settings: &Settings, out: impl Write + Send) -> Result<Vec<String>, Error> {
        let mut empty = Vec::from_iter(
            self.puzzles
                .split
                .iter()
                .flat_map(Split::names)
                .map(String::from),
        );
        let tick_off = |batch: &[Puzzle]| {
            empty.retain(|name| batch.iter().all(|own| own.split.as_ref() != Some(name)));
        };
        match self.format {
            Format::Csv | Format::Jsonl => self.write_text(settings, out, tick_off),
            Format::Parquet => self.write_parquet(settings, out, tick_off),
            _ => Self::draw(&self.few(settings)?, false, self.format, out),
        }?;
        Ok(empty)
    }

    /// The same for a worksheet, and its answers as a second picture.
    pub fn write_with_answers(
        &self,
        settings: &Settings,
        out: impl Write,
        (format, answers): (Format, impl Write),
    ) -> Result<(), Error> {
        if !self.format.is_picture() || !format.is_picture() {
            return Err(Error::Invalid(
                "a sheet of answers goes with a worksheet, and a table has its own: write both as svg or png".into(),
            ));
        }
        let puzzles = self.few(settings)?;
        Self::draw(&puzzles, false, self.format, out)?;
        Self::draw(&puzzles, true, format, answers)
    }

    fn require_table(&self, is_chosen: bool, option: OutputOption) -> Result<(), Error> {
        if is_chosen {
            self.format.require(option, &TABLES)
        } else {
            Ok(())
        }
    }

    fn layout(&self) -> Layout {
        Layout {
            has_solutions: self.puzzles.all_solutions,
            has_split: self.puzzles.split.is_some(),
            zero_based: self.zero_based,
        }
    }

    fn write_text(
        &self,
        settings: &Settings,
        mut out: impl Write + Send,
        mut see: impl FnMut(&[Puzzle]) + Send,
    ) -> Result<(), Error> {
        let (layout, is_json) = (self.layout(), self.format == Format::Jsonl);
        let mut header = if is_json {
            String::new()
        } else {
            layout.names().join(",") + "\n"
        };
        let mut put = |rows: String| {
            out.write_all(std::mem::take(&mut header).as_bytes())?;
            Ok(out.write_all(rows.as_bytes()).and_then(|()| out.flush())?)
        };
        let rows = |batch: Vec<Puzzle>| Ok((layout.rows(&batch, is_json), batch));
        self.puzzles.map_batches(settings, rows, |(rows, batch)| {
            see(&batch);
            put(rows)
        })?;
        put(String::new())
    }

    #[cfg(feature = "parquet")]
    fn write_parquet(
        &self,
        settings: &Settings,
        mut out: impl Write + Send,
        mut see: impl FnMut(&[Puzzle]) + Send,
    ) -> Result<(), Error> {
        let mut encoder = super::parquet::Encoder::new(self.layout())?;
        self.puzzles.map_batches(settings, Ok, |batch| {
            see(&batch);
            Ok(out.write_all(&encoder.push(batch)?)?)
        })?;
        Ok(out
            .write_all(&encoder.finish()?)
            .and_then(|()| out.flush())?)
    }

    #[cfg(not(feature = "parquet"))]
    fn write_parquet(
        &self,
        _: &Settings,
        _: impl Write,
        _: impl FnMut(&[Puzzle]),
    ) -> Result<(), Error> {
        Err(Error::Refused(crate::write::parquet::NO_FEATURE.into()))
    }

    /// As many as a picture can have.
    fn few(&self, settings: &Settings) -> Result<Vec<Puzzle>, Error> {
        let check = |puzzles: u64| match puzzles > MOST_DRAWN as u64 {
            true => Err(
                Error::Refused("the worksheet would have over 1,000 puzzles".into())
                    .with_remedy(Remedy::FewerPuzzles { most: MOST_DRAWN }),
            ),
            false => Ok(()),
        };
        check(self.puzzles.count.unwrap_or(0))?;
        let mut all = Vec::new();
        self.puzzles.map_batches(settings, Ok, |batch| {
            all.extend(batch);
            check(all.len() as u64)
        })?;
        Ok(all)
    }

    #[cfg(feature = "pictures")]
    fn draw(
        puzzles: &[Puzzle],
        is_key: bool,
        format: Format,
        mut out: impl Write,
    ) -> Result<(), Error> {
        let each = puzzles
            .iter()
            .map(|own| (own.position(), own.solution, own.completions));
        let picture = crate::picture::Picture::puzzles(&each.collect_vec(), is_key);
        out.write_all(&match format {
            Format::Png => picture.to_png(),
            _ => picture.to_svg().into_bytes(),
        })?;
        Ok(out.flush()?)
    }

    #[cfg(not(feature = "pictures"))]
    fn draw(_: &[Puzzle], _: bool, _: Format, _: impl Write) -> Result<(), Error> {
        Err(Error::Refused(crate::write::NO_PICTURES.into()))
    }
}
