//! Recognises a file's layout from its head, and reads the file by it.

use std::io::BufRead;

use itertools::Itertools;

use super::file::Entry;
use super::found::{Reading, TELLING};
use super::grid::{GridReader, Symbols};
use super::heading::{Cells, Heading};
use super::json::Json;
use super::line::plain;
use super::options::{InputFormat, Options};
use super::resolver::Resolver;
use super::stream::{Lines, Stop, Stream};
use super::table::{self, Table};

pub(super) enum Layout {
    Lines,
    Grid(Symbols),
    /// A table and its delimiter.
    Csv(Table, u8),
    Json(Json),
}

/// What a layout makes of the head.
#[derive(Default)]
struct Score {
    solutions: usize,
    /// Other boards that are nearly whole.
    likely: usize,
    /// Those and any others that have a queen past the second column, as no row of zeros and ones has.
    possible: usize,
    any: usize,
}

impl Layout {
    pub(super) fn detect(stream: &Stream, options: Options) -> Self {
        let grid = || {
            let lines = stream.head.split(|&byte| byte == b'\n' || byte == b'\r');
            Self::Grid(Symbols::of(lines.map(plain)))
        };
        let json = || Json::detect(stream, options.format.is_some()).map(Self::Json);
        let csv = || table::in_csv(stream).map(|(table, delimiter)| Self::Csv(table, delimiter));
        match options.format {
            Some(InputFormat::Grid) => grid(),
            Some(InputFormat::Json) => json().unwrap_or(Self::Json(Json::Document)),
            Some(InputFormat::Csv) => csv().unwrap_or(Self::Lines),
            Some(_) => Self::Lines,
            None => json()
                .or_else(csv)
                .unwrap_or_else(|| Self::better_of(grid(), stream, options)),
        }
    }

    /// Where each board is both listed and drawn, the grid counts, though the head may end before the last.
    fn better_of(grid: Self, stream: &Stream, options: Options) -> Self {
        let [drawn, listed] = [&grid, &Self::Lines].map(|layout| layout.score(stream, options));
        let is_drawn = match (drawn.solutions, listed.solutions) {
            (0, 0) => {
                drawn.any > 0
                    && (drawn.likely, drawn.possible > 0) >= (listed.likely, listed.possible > 0)
            }
            _ => {
                let unseen = usize::from(!stream.is_all_head);
                drawn.solutions > 0
                    && drawn.solutions + unseen >= listed.solutions
                    && drawn.any + unseen >= listed.solutions + listed.likely
            }
        };
        if is_drawn { grid } else { Self::Lines }
    }

    fn score(&self, stream: &Stream, options: Options) -> Score {
        let (mut score, no_cells) = (Score::default(), Cells::default());
        let mut take = |Entry { board, .. }: Entry| {
            match board {
                Reading::Solution(solution) if solution.size().get() >= TELLING => {
                    score.solutions += 1
                }
                Reading::Solution(_) => score.likely += 1,
                // The labels of a grid's files make a board too, with every queen on one diagonal.
                Reading::Position(position) => {
                    let columns = position.places().map(|(_, column)| column).unique().count();
                    let is_labels = position.places().all(|(row, column)| row == column);
                    score.possible +=
                        usize::from(position.places().any(|(_, column)| column > 1) && !is_labels);
                    score.likely += usize::from(
                        columns > 2 && 3 * columns > 2 * position.size().get() && !is_labels,
                    );
                }
                Reading::Damaged(_) | Reading::Misdescribed(..) => {}
            }
            score.any += 1;
            Ok(())
        };
        let mut resolver =
            Resolver::new(options, Heading::default(), &no_cells, &|_| {}, &mut take);
        let is_refused = self.read(&mut stream.head_lines(), &mut resolver).is_err();
        score.any += usize::from(is_refused);
        score
    }

    pub(super) fn read(
        &self,
        lines: &mut Lines<impl BufRead>,
        resolver: &mut Resolver,
    ) -> Result<(), Stop> {
        match self {
            Self::Lines => {
                while let Some((number, line)) = lines.next()? {
                    resolver.line(number, line)?;
                }
            }
            Self::Grid(symbols) => {
                let mut reader = GridReader::new(symbols);
                while let Some((number, line)) = lines.next()? {
                    reader.line(number, line, resolver)?;
                }
                reader.finish(resolver)?;
            }
            Self::Csv(table, delimiter) => table.read_csv(lines, *delimiter, resolver)?,
            Self::Json(json) => json.read(lines, resolver)?,
        }
        resolver.finish()
    }

    /// What stands before and after the words for its boards.
    pub(super) fn in_words(&self) -> (String, String) {
        let before = match self {
            Self::Lines => String::new(),
            Self::Grid(symbols) => return (String::new(), format!(" with {symbols}")),
            Self::Csv(table, _) => {
                let header = table.header_line().map_or("no header".into(), |line| {
                    format!("its header on line {line}")
                });
                format!("CSV with {header}, and in {} ", table.in_words())
            }
            Self::Json(Json::Document) => "JSON with ".into(),
            Self::Json(Json::Lines) => "lines of JSON with ".into(),
        };
        (before, String::new())
    }
}
