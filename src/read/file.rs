//! One file, from opening it to the last note on it.

use std::io;
use std::path::Path;

use csv::ByteRecord;
use itertools::Itertools;

use super::choose::choose;
use super::entry::{Entry, Spot};
use super::foreign::check_is_text;
use super::heading::{Cells, Column, Heading};
use super::layout::Layout;
use super::names::tidy;
use super::npy;
use super::options::{InputFormat, Options};
use super::rank_claims::{self, RankClaims};
use super::resolver::Resolver;
use super::source::Source;
use super::stop::Stop;
use super::stream::Stream;
use super::table::{ParquetTable, Table};
use crate::board::Solution;
use crate::error::{Error, ErrorKind, Fault, Remedy, quoted, quoted_path};
use crate::runtime::Settings;

/// What a fault needs to know of its file.
#[derive(Clone, Copy)]
pub(crate) struct Origin<'a> {
    name: &'a Path,
    /// Whether it has rows, and no lines.
    is_binary: bool,
    compression: Option<&'static str>,
}

pub(crate) struct InputFile<'a> {
    origin: Origin<'a>,
    options: Options<'a>,
    settings: &'a Settings,
    note: &'a dyn Fn(&str),
    content: Content<'a>,
    /// The columns, as far as they are known before the reading.
    pub(crate) heading: Heading,
}

enum Content<'a> {
    Text(Stream<'a>, Layout),
    Parquet(Box<ParquetTable>),
    Npy(Stream<'a>),
    Generated(Generated<'a>),
}

/// Solutions that a search finds, in the place of a table's rows.
pub(crate) struct Generated<'a> {
    pub(crate) columns: Vec<Column>,
    pub(crate) search: Box<Search<'a>>,
}

type Search<'a> = dyn FnOnce(&mut TakeRow) -> Result<(), Stop> + 'a;

/// Takes a solution, and the cells beside it if there are any.
type TakeRow<'a> = dyn FnMut(Solution, Option<&ByteRecord>) -> Result<(), Stop> + 'a;

impl<'a> Origin<'a> {
    pub(super) fn new(source: &'a Source, is_binary: bool) -> Self {
        Self {
            name: source.name(),
            is_binary,
            compression: None,
        }
    }

    pub(crate) fn fault(self, spot: Spot, reason: String) -> Fault {
        let mut fault = Fault::of_file(self.name, reason).at(spot.line, self.is_binary);
        fault.board = spot.board;
        fault
    }

    pub(super) fn about(self, text: String) -> String {
        Fault::of_file(self.name, text).to_string()
    }

    pub(super) fn error(self, stop: Stop) -> Error {
        let at = |line: Option<u64>, reason| {
            Error::in_file(match line {
                Some(line) => self.fault(Spot { line, board: 1 }, reason),
                None => Fault::of_file(self.name, reason),
            })
        };
        match stop {
            Stop::Other(error) => error,
            Stop::Refusal(line, reason) => at(line, reason),
            Stop::Unclear(line, cause, remedy) => at(line, cause).with_remedy(remedy),
            Stop::Unreadable(error) if error.kind() == io::ErrorKind::NotFound => {
                let cause = format!(
                    "there is no file {}: check the path",
                    quoted_path(self.name)
                );
                Error::about(ErrorKind::Invalid, self.name, cause)
            }
            // zstd takes the whole window that a frame asks for.
            Stop::Unreadable(error) if error.kind() == io::ErrorKind::OutOfMemory => {
                let cause = self.about("there is not enough memory to unpack it".into());
                Error::about(ErrorKind::Memory, self.name, cause).with_remedy(Remedy::SmallerWindow)
            }
            // What the system did not report, the unpacking did.
            Stop::Unreadable(error) if error.raw_os_error().is_none() => at(
                None,
                format!("the archive is cut off or damaged ({error}): save or fetch it again"),
            ),
            Stop::Unreadable(error) => Error::reading(self.name, error),
        }
    }
}

impl<'a> InputFile<'a> {
    /// With `generated`, the source only gives its name and its author.
    pub(crate) fn open(
        source: &'a Source,
        generated: Option<Generated<'a>>,
        mut options: Options<'a>,
        settings: &'a Settings,
        note: &'a dyn Fn(&str),
    ) -> Result<Self, Error> {
        let mut origin = Origin::new(source, false);
        if source.is_part_of_folder() {
            (options.base, options.by_column) = (Some(1), false);
        }
        let content = match generated {
            Some(generated) => Ok(Content::Generated(generated)),
            None => Content::open(source, options, settings, &mut origin),
        };
        let mut content = content.map_err(|stop| origin.error(stop))?;
        if let Some(table) = content.table_mut().filter(|_| source.is_part_of_folder()) {
            table.keep_only("split");
        }
        let has_only_forms = content
            .table_mut()
            .is_some_and(|table| table.has_only_forms());
        let (columns, is_json) = match &content {
            Content::Parquet(table) => (table.columns(), true),
            Content::Text(_, Layout::Csv(table, _)) => (table.columns(), false),
            Content::Text(_, layout) => (Vec::new(), matches!(layout, Layout::Json(_))),
            Content::Npy(_) => (Vec::new(), false),
            Content::Generated(generated) => (generated.columns.clone(), false),
        };
        Ok(Self {
            origin,
            options,
            settings,
            note,
            content,
            heading: Heading {
                has_only_forms: has_only_forms
                    || options.column.is_some_and(|name| tidy(name) == "canonical"),
                is_chosen: options.column.is_some(),
                ..Heading::new(columns, is_json, source.author)
            },
        })
    }

    pub(crate) fn origin(&self) -> Origin<'a> {
        self.origin
    }

    /// Learns what the columns are from the head, and says whether the rest could hold more. With
    /// `conventions`, a canonical form of the user's own counts as one more.
    pub(crate) fn survey_head(&mut self, conventions: bool) -> bool {
        let (mut heading, no_cells) = (self.heading.clone(), Cells::default());
        if heading.columns.is_empty() && !heading.is_json {
            return false;
        }
        heading.is_survey = true;
        let mut ignore = |_: Entry| Ok(());
        let mut resolver = Resolver::new(self.options, heading, &no_cells, &|_| {}, &mut ignore);
        // The head may end anywhere, and the reading itself reports what is wrong.
        let _ = match &self.content {
            Content::Text(stream, layout) => layout.read(&mut stream.head_lines(), &mut resolver),
            Content::Parquet(table) => table.read_head(&mut resolver),
            Content::Npy(_) | Content::Generated(_) => Ok(()),
        };
        let _ = resolver.settle();
        self.heading = resolver.heading;
        self.heading.is_survey = false;
        match &self.content {
            Content::Text(stream, _) if stream.is_all_head => false,
            _ if conventions && self.heading.may_have_own_convention() => true,
            Content::Text(stream, Layout::Json(_)) => stream.head.contains(&b'{'),
            Content::Text(..) => self.heading.columns.iter().any(|own| own.is_stray()),
            _ => false,
        }
    }

    /// Learns the columns from as many boards as the file has, or from the first so many.
    pub(crate) fn survey(self, mut heading: Heading, most: u64) -> Heading {
        let (no_cells, mut boards) = (Cells::default(), 0..most);
        let mut count = |_: Entry| boards.next().map(drop).ok_or(Error::Cancelled);
        heading.is_survey = true;
        let mut resolver = Resolver::new(self.options, heading, &no_cells, &|_| {}, &mut count);
        let _ = self.content.read(self.settings, &mut resolver);
        resolver.heading.is_survey = false;
        resolver.heading
    }

    pub(crate) fn read(
        self,
        take: &mut dyn FnMut(Entry) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let Self {
            origin,
            options,
            settings,
            note,
            content,
            heading,
        } = self;
        let note = |text| note(&origin.about(text));
        let packing = origin
            .compression
            .map(|name| format!(", packed with {name}"));
        let (before, after) = content.in_words();
        let announce = |boards: &str| {
            let packing = packing.as_deref().unwrap_or_default();
            note(format!("read as {before}{boards}{after}{packing}"))
        };
        let may_be_empty = !matches!(content, Content::Text(_, Layout::Records(..)));
        let has_our_columns = heading.columns.iter().any(|own| own.is_ours);
        let (no_cells, mut ranks) = (Cells::default(), RankClaims::default());
        let mut with_ranks;
        let take: &mut dyn FnMut(Entry) -> _ = if has_our_columns {
            with_ranks = |mut entry: Entry| {
                ranks.test(&mut entry, settings)?;
                take(entry)
            };
            &mut with_ranks
        } else {
            take
        };
        let mut resolver = Resolver::new(options, heading, &no_cells, &announce, take);
        content
            .read(settings, &mut resolver)
            .and_then(|()| conclude(&resolver, may_be_empty, &note))
            .map_err(|stop| origin.error(stop))?;
        if ranks.has_untested {
            note(format!(
                "its ranks over {} were not tested, since all before them would have to be listed",
                rank_claims::HIGHEST
            ));
        }
        Ok(())
    }
}

impl<'a> Content<'a> {
    /// Tells the origin what it finds out.
    fn open(
        source: &'a Source,
        options: Options<'a>,
        settings: &'a Settings,
        origin: &mut Origin,
    ) -> Result<Self, Stop> {
        let mut stream = Stream::open(source, &settings.control)?;
        origin.compression = stream.compression;
        let binary = options.binary_format(&stream.head);
        let [is_parquet, is_npy] =
            [InputFormat::Parquet, InputFormat::Npy].map(|own| binary == Some(own));
        origin.is_binary = is_parquet || is_npy;
        if is_parquet {
            return Ok(Self::Parquet(
                ParquetTable::open(source, stream, options.column)?.into(),
            ));
        } else if is_npy {
            let no_names = "a NumPy array has no names: name no column";
            return options.column.map_or(Ok(Self::Npy(stream)), |_| {
                Err(Stop::Refusal(None, no_names.into()))
            });
        }
        check_is_text(&stream.head)?;
        let layout = choose(&mut stream, options)?;
        Ok(Self::Text(stream, layout))
    }

    fn table_mut(&mut self) -> Option<&mut Table> {
        match self {
            Self::Text(_, Layout::Csv(table, _)) => Some(table),
            Self::Parquet(parquet) => Some(&mut parquet.table),
            _ => None,
        }
    }

    fn read(self, settings: &Settings, resolver: &mut Resolver) -> Result<(), Stop> {
        match self {
            Self::Text(stream, layout) => layout.read(&mut stream.into_lines(), resolver),
            Self::Parquet(table) => table.read(&settings.control, resolver),
            Self::Npy(stream) => {
                let take = |row, found| resolver.found(row, found, resolver.no_cells);
                npy::read(stream.into_lines().bytes, take)?;
                resolver.settle()
            }
            Self::Generated(Generated { search, .. }) => {
                // The header is line 1.
                let (mut cells, mut line) = (Cells::default(), 1);
                search(&mut |solution, beside| {
                    line += 1;
                    cells.values.clear();
                    cells.values.extend(beside.into_iter().flatten());
                    resolver.known(line, solution, &cells)
                })
            }
        }
    }

    /// What stands before and after the words for its boards.
    fn in_words(&self) -> (String, String) {
        match self {
            Self::Text(_, layout) => layout.in_words(),
            Self::Parquet(parquet) => (
                format!("Parquet, and in {} ", parquet.table.in_words()),
                String::new(),
            ),
            Self::Npy(_) => ("a NumPy array of ".into(), String::new()),
            Self::Generated(_) => Default::default(),
        }
    }
}

/// Says what was passed over, and refuses a file that had nothing else.
fn conclude(resolver: &Resolver, may_be_empty: bool, note: &dyn Fn(String)) -> Result<(), Stop> {
    let (named, count) = &resolver.skipped;
    if resolver.boards == 0 && (!may_be_empty || *count > 0) {
        let cause = "no board was found in the file".into();
        return Err(Stop::Unclear(
            named.first().copied(),
            cause,
            Remedy::NameTheLayout,
        ));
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
    if !resolver.skipped_members.is_empty() {
        let names = resolver.skipped_members.iter().map(|name| quoted(name));
        note(format!(
            "passed over members that go with no one board: {}",
            names.format(", ")
        ));
    }
    Ok(())
}
