//! One file, from opening it to the last note on it.

use std::fs::File;
use std::io::{self, ErrorKind, Seek};
use std::path::Path;

use csv::ByteRecord;
use itertools::Itertools;

use super::detect::Layout;
use super::found::Board;
use super::options::{InputFormat, Options};
use super::resolver::Resolver;
use super::stream::{Stop, Stream};
use super::table::{self, Table};
use super::{Source, carried};
use crate::error::{Error, Fault, quoted_path};
use crate::format::parquet::Rows;
use crate::search::Control;

/// How other kinds of file begin, and what to do about each.
const FOREIGN: [(&[u8], &str); 4] = [
    (
        b"PK\x03\x04",
        "a zip archive or a spreadsheet: unpack it, or save it as CSV",
    ),
    (b"\xfd7zXZ", "an xz archive: unpack it first"),
    (b"BZh", "a bzip2 archive: unpack it first"),
    (b"%PDF", "a PDF file: save its boards as text"),
];
const PARQUET_SAMPLE: usize = 40;

/// A board that was read, and the user's own cells beside it.
pub(crate) struct Entry<'a> {
    pub(crate) spot: Spot,
    pub(crate) board: Board,
    pub(crate) cells: &'a ByteRecord,
}

/// A line, and which of its boards.
#[derive(Clone, Copy, Default)]
pub(crate) struct Spot {
    pub(crate) line: u64,
    pub(crate) board: u32,
}

/// What a fault needs to know of its file.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    name: &'a Path,
    is_parquet: bool,
    compression: Option<&'static str>,
}

pub(crate) struct InputFile<'a> {
    origin: Origin<'a>,
    options: Options,
    control: &'a Control,
    note: &'a dyn Fn(&str),
    content: Content<'a>,
}

enum Content<'a> {
    Text(Stream<'a>, Layout),
    /// With the rows that were read to find the boards.
    Parquet(Table, Vec<ByteRecord>, Box<Rows>),
}

impl Origin<'_> {
    pub(crate) fn fault(self, spot: Spot, reason: String) -> Fault {
        let mut fault = Fault::of_file(self.name, reason).at(spot.line, self.is_parquet);
        fault.board = spot.board;
        fault
    }

    fn about(self, text: String) -> String {
        Fault::of_file(self.name, text).to_string()
    }

    fn error(self, stop: Stop) -> Error {
        match stop {
            Stop::Other(error) => error,
            Stop::Refusal(Some(line), reason) => {
                Error::Invalid(self.fault(Spot { line, board: 1 }, reason).to_string())
            }
            Stop::Refusal(None, reason) => Error::Invalid(self.about(reason)),
            Stop::Unreadable(error) if error.kind() == ErrorKind::NotFound => {
                Error::Invalid(format!(
                    "there is no file {}: check the path",
                    quoted_path(self.name)
                ))
            }
            // What the system did not report, the unpacking did.
            Stop::Unreadable(error) if error.raw_os_error().is_none() => {
                Error::Invalid(self.about(format!(
                    "the archive is cut off or damaged ({error}): save or fetch it again"
                )))
            }
            Stop::Unreadable(error) => Error::reading(self.name, error),
        }
    }
}

impl<'a> InputFile<'a> {
    pub(super) fn open(
        source: &'a Source,
        options: Options,
        control: &'a Control,
        note: &'a dyn Fn(&str),
    ) -> Result<Self, Error> {
        let mut origin = Origin {
            name: source.name(),
            is_parquet: false,
            compression: None,
        };
        let stream = Stream::open(source, control).map_err(|error| origin.error(error.into()))?;
        origin.compression = stream.compression;
        origin.is_parquet =
            stream.head.starts_with(b"PAR1") || options.format == Some(InputFormat::Parquet);
        let content = match origin.is_parquet {
            true => parquet(source, stream),
            false => check_is_text(&stream.head).map(|()| {
                let layout = Layout::detect(&stream, options);
                Content::Text(stream, layout)
            }),
        };
        Ok(Self {
            origin,
            options,
            control,
            note,
            content: content.map_err(|stop| origin.error(stop))?,
        })
    }

    pub(crate) fn origin(&self) -> Origin<'a> {
        self.origin
    }

    /// The names of the cells that each entry has.
    pub(super) fn carried(&self) -> Vec<String> {
        match &self.content {
            Content::Text(_, Layout::Csv(table, _)) | Content::Parquet(table, ..) => {
                table.carried.iter().map(|(_, name)| name.clone()).collect()
            }
            Content::Text(..) => Vec::new(),
        }
    }

    pub(crate) fn read(
        self,
        take: &mut dyn FnMut(Entry) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Self {
            origin,
            options,
            control,
            note,
            content,
        } = self;
        let announce = |layout: String| {
            let packing = origin
                .compression
                .map(|name| format!(", packed with {name}"));
            note(&origin.about(format!("read as {layout}{}", packing.unwrap_or_default())));
        };
        let no_cells = ByteRecord::new();
        let outcome = match content {
            Content::Text(stream, layout) => {
                let announce = |boards: &str| announce(layout.in_words(boards));
                let mut resolver = Resolver::new(options, &no_cells, &announce, take);
                layout
                    .read(&mut stream.into_lines(), &mut resolver)
                    .and_then(|()| {
                        let may_be_empty = matches!(layout, Layout::Csv(..) | Layout::Json(_));
                        conclude(&resolver, may_be_empty, &|text| note(&origin.about(text)))
                    })
            }
            Content::Parquet(table, first, rest) => {
                let announce = |boards: &str| {
                    announce(format!("Parquet, and in {} {boards}", table.in_words()))
                };
                let (mut resolver, mut cells) = (
                    Resolver::new(options, &no_cells, &announce, take),
                    ByteRecord::new(),
                );
                let rows = (1..)
                    .zip(first.into_iter().map(Ok).chain(rest))
                    .try_for_each(|(number, row)| {
                        control.check()?;
                        table.row(
                            number,
                            &row.map_err(damaged_parquet)?,
                            &mut cells,
                            &mut resolver,
                        )
                    });
                rows.and_then(|()| resolver.finish())
                    .and_then(|()| conclude(&resolver, true, &|text| note(&origin.about(text))))
            }
        };
        outcome.map_err(|stop| origin.error(stop))
    }
}

/// Says what was passed over, and refuses a file that had nothing else.
fn conclude(resolver: &Resolver, may_be_empty: bool, note: &dyn Fn(String)) -> Result<(), Stop> {
    let (named, count) = &resolver.skipped;
    if resolver.boards == 0 && (!may_be_empty || *count > 0) {
        let reason = "no board was found in it: check that it is the right file, or name its layout with --input-format";
        return Err(Stop::Refusal(None, reason.into()));
    }
    let more = if *count > named.len() as u64 {
        ", …"
    } else {
        ""
    };
    match named[..] {
        [] => {}
        [line] => note(format!(
            "passed over line {line}, which holds no such board"
        )),
        _ => note(format!(
            "passed over {count} lines that hold no such board: {}{more}",
            named.iter().format(", ")
        )),
    }
    Ok(())
}

fn check_is_text(head: &[u8]) -> Result<(), Stop> {
    let controls = head
        .iter()
        .filter(|&&byte| byte < b' ' && !b"\t\n\r\x0c\x1a\x1b".contains(&byte))
        .count();
    let reason = match FOREIGN.iter().find(|(magic, _)| head.starts_with(magic)) {
        Some((_, kind)) => format!("it is {kind}"),
        None if head.is_empty() => "it is empty: give a file that holds boards".into(),
        None if 50 * controls > head.len() => {
            "it is binary, and not text or Parquet: save the boards as text in UTF-8".into()
        }
        None => return Ok(()),
    };
    Err(Stop::Refusal(None, reason))
}

/// Parquet is read from its end, so any but a plain file is first copied to one.
fn parquet<'a>(source: &Source, stream: Stream) -> Result<Content<'a>, Stop> {
    let file = if source.is_regular_file() && stream.compression.is_none() {
        File::open(&source.path)?
    } else {
        let mut copy =
            tempfile::tempfile().map_err(|error| Error::writing(&std::env::temp_dir(), error))?;
        io::copy(&mut stream.into_lines().bytes, &mut copy)?;
        copy.rewind().map(|()| copy)?
    };
    let (header, mut rows) =
        Rows::open(file, carried::is_worth_reading).map_err(damaged_parquet)?;
    let first: Vec<_> = rows
        .by_ref()
        .take(PARQUET_SAMPLE)
        .try_collect()
        .map_err(damaged_parquet)?;
    let no_boards = || {
        Stop::Refusal(
            None,
            "none of its columns holds boards: name the one that does 'solution'".into(),
        )
    };
    Ok(Content::Parquet(
        table::under_header(header, &first).ok_or_else(no_boards)?,
        first,
        rows.into(),
    ))
}

fn damaged_parquet(cause: String) -> Stop {
    Stop::Refusal(
        None,
        format!(
            "it cannot be read as Parquet, and may be cut off or damaged ({cause}): save or fetch it again"
        ),
    )
}
