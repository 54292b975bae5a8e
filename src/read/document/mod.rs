//! A file of puzzles or of predictions, as records that all count, whether they hold a board or not.
//!
//! The readers of boards pass over what is none. Here that would shift every later prediction.

mod content;
mod json;
mod lines;
mod predictions;
mod prose;
mod puzzles;
mod record;
mod roles;
mod sheet;

use std::io::Read;

use csv::ByteRecord;
use itertools::Itertools;

use super::entry::Spot;
use super::file::{InputFile, Origin};
use super::foreign::check_is_text;
use super::found::Parsed;
use super::npy;
use super::options::{InputFormat, Options};
use super::source::Source;
use super::stop::Stop;
use super::stream::Stream;
use super::table::{rows_of, unreadable};
use crate::board::Position;
use crate::error::{Error, Fault};
use crate::runtime::Settings;
use crate::write::cell::unquoted;
use content::Content;
use record::{Known, Record};
use sheet::Sheet;

/// A whole file, in memory.
pub(crate) struct Document<'a> {
    /// With its bytes, so that a pipe can be read again.
    source: Source,
    options: Options<'a>,
    settings: &'a Settings,
    note: &'a (dyn Fn(&str) + Sync),
    is_binary: bool,
    content: Content,
}

/// A puzzle as a file has it.
pub(crate) struct Posed {
    pub(crate) line: u64,
    pub(crate) position: Position,
    pub(crate) completions: Option<u64>,
}

pub(crate) struct Prediction {
    pub(crate) text: String,
    /// Unless the record has no board of its puzzle's size.
    pub(crate) position: Option<Position>,
}

impl<'a> Document<'a> {
    pub(crate) fn open(
        source: &Source,
        options: Options<'a>,
        settings: &'a Settings,
        note: &'a (dyn Fn(&str) + Sync),
    ) -> Result<Self, Error> {
        let whole = || {
            let (stream, mut bytes) = (Stream::open(source, &settings.control)?, Vec::new());
            let end = stream.line_end;
            stream.into_lines().bytes.read_to_end(&mut bytes)?;
            Ok((bytes, end))
        };
        let (bytes, line_end) = whole().map_err(|stop| Origin::new(source, false).error(stop))?;
        let binary = options.binary_format(&bytes);
        let source = Source {
            bytes: Some(bytes.into()),
            ..Source::at(source.name().into())
        };
        let content = Content::of(&source, binary, line_end, options, settings);
        Ok(Self {
            content: content.map_err(|stop| Origin::new(&source, binary.is_some()).error(stop))?,
            is_binary: binary.is_some(),
            source,
            options,
            settings,
            note,
        })
    }

    pub(crate) fn name(&self) -> String {
        Fault::of_file(self.source.name(), String::new()).file
    }

    pub(crate) fn fault(&self, line: u64, reason: String) -> Error {
        Error::in_file(self.origin().fault(Spot { line, board: 1 }, reason))
    }

    fn origin(&self) -> Origin<'_> {
        Origin::new(&self.source, self.is_binary)
    }

    fn tell(&self, note: String) {
        (self.note)(&self.origin().about(note));
    }

    /// What the readers of boards make of it, with the line on which each starts.
    fn boards(&self, options: Options, note: &dyn Fn(&str)) -> Result<Vec<(u64, Parsed)>, Error> {
        let mut boards = Vec::new();
        InputFile::open(&self.source, None, options, self.settings, note)?.read(&mut |entry| {
            boards.push((entry.spot.line, entry.board));
            Ok(())
        })?;
        Ok(boards)
    }
}

impl Content {
    fn of(
        source: &Source,
        binary: Option<InputFormat>,
        line_end: u8,
        options: Options,
        settings: &Settings,
    ) -> Result<Self, Stop> {
        let bytes = source.bytes.as_deref().unwrap_or_default();
        if binary == Some(InputFormat::Parquet) {
            let (columns, rows) = rows_of(source, Stream::open(source, &settings.control)?)?;
            let mut sheet = Sheet::new(columns.into_iter().map(|(name, _)| name).collect());
            for (line, row) in (1..).zip(rows) {
                settings.control.check()?;
                let (values, _) = row.map_err(unreadable)?;
                sheet.push(line, &ByteRecord::from_iter(values.iter().map(unquoted)));
            }
            return Ok(Self::Table(sheet));
        } else if binary.is_some() {
            let mut records = Vec::new();
            npy::read(bytes, |line, found| {
                let text = match &found.shape {
                    super::found::Shape::List(list) => list.iter().join(" "),
                    _ => String::new(),
                };
                records.push(Record {
                    line,
                    text,
                    board: Some(Known::AsWritten(found)),
                });
                Ok(())
            })?;
            return Ok(Self::List(records));
        }
        // No prediction at all is a number like any other.
        if !bytes.is_empty() {
            check_is_text(&bytes[..bytes.len().min(1 << 16)])?;
        }
        let mut text = String::from_utf8_lossy(bytes).into_owned();
        if line_end == b'\r' {
            text = text.replace('\r', "\n");
        }
        let json = options
            .allows(InputFormat::Json)
            .then(|| json::content(&text, options.column))
            .flatten();
        let table = || {
            options
                .allows(InputFormat::Csv)
                .then(|| Sheet::of_csv(&text, options.column))
                .flatten()
        };
        Ok(json
            .or_else(|| table().map(Self::Table))
            .unwrap_or(Self::Text(text)))
    }
}
