//! A table of puzzles or predictions, and the names of its columns.

use std::cmp::Reverse;

use csv::{ByteRecord, ReaderBuilder, StringRecord};
use itertools::{Itertools, izip};

use super::record::{Record, has_board};
use crate::read::cell::number;
use crate::read::found::TELLING;
use crate::read::names::{self, Name, tidy};
use crate::read::stop::Stop;
use crate::read::table::{DELIMITERS, no_column};
use crate::read::text::plain;

pub(super) const PUZZLE: &str = "puzzle";
/// With or without an `s`, these show that a line is a header.
const ANSWERS: [&str; 7] = [
    "prediction",
    "predicted",
    "pred",
    "answer",
    "response",
    "output",
    "guess",
];
/// The lines that may stand above a header, and the rows that show what a column holds.
const MOST_ABOVE: usize = 10;
pub(super) const SAMPLE: usize = 200;

pub(super) struct Sheet {
    pub(super) names: Vec<String>,
    /// Each with its line.
    pub(super) rows: Vec<(u64, StringRecord)>,
    /// The line of the header of CSV with one column, in which an empty line may be an empty cell.
    pub(super) lone_header: Option<u64>,
    /// The column `solutions` can be most of a file, and is not kept.
    unkept: Option<usize>,
}

impl Sheet {
    pub(super) fn new(names: Vec<String>) -> Self {
        let has_puzzles = names.iter().any(|name| tidy(name) == PUZZLE);
        Self {
            unkept: names
                .iter()
                .position(|name| has_puzzles && tidy(name) == "solutions"),
            names,
            rows: Vec::new(),
            lone_header: None,
        }
    }

    pub(super) fn push(&mut self, line: u64, cells: &ByteRecord) {
        let kept = izip!(0.., cells).map(|(at, cell)| {
            if Some(at) == self.unkept {
                &b""[..]
            } else {
                cell
            }
        });
        self.rows
            .push((line, kept.map(String::from_utf8_lossy).collect()));
    }

    /// Nothing if the text has no header.
    pub(super) fn of_csv(text: &str, wanted: Option<&str>) -> Option<Self> {
        let starts = text.split_inclusive('\n').scan(0, |end, line| {
            *end += line.len();
            Some((*end - line.len(), line))
        });
        let filled =
            izip!(0.., starts).filter(|(_, (_, line))| line.contains(char::is_alphanumeric));
        let above = filled
            .take(MOST_ABOVE)
            .take_while_inclusive(|(_, (_, line))| !has_board(line));
        let each = above
            .cartesian_product(DELIMITERS)
            .map(|((lines, (start, _)), delimiter)| {
                let rows = records(&text[start..], delimiter)
                    .take(SAMPLE)
                    .map(|(_, row)| row);
                let rows = rows
                    .filter(|row| row.iter().any(|cell| !cell.is_empty()))
                    .collect_vec();
                // With one column, the delimiter is the comma.
                let width = (rows.first().map(ByteRecord::len), delimiter == b',');
                (
                    standing(&rows, wanted),
                    Reverse(lines),
                    width,
                    start,
                    delimiter,
                )
            });
        let best = each.max_by_key(|&(standing, line, width, ..)| (standing, line, width))?;
        let (Some(_), Reverse(above), _, start, delimiter) = best else {
            return None;
        };
        let mut rows = records(&text[start..], delimiter);
        let (first, header) = rows.next()?;
        let mut sheet = Self::new(
            header
                .iter()
                .map(|name| plain(name).trim().to_owned())
                .collect(),
        );
        sheet.lone_header = (header.len() == 1).then_some(above + first);
        let is_rule = |row: &ByteRecord| {
            let text = row.as_slice();
            text == b"```" || delimiter == b'|' && text.iter().all(|byte| b"-: ".contains(byte))
        };
        for (line, mut row) in rows.filter(|(_, row)| *row != header && !is_rule(row)) {
            let is_empty = row.iter().all(|cell| cell.trim_ascii().is_empty());
            // A board with commas may have lost its quotes.
            if row.len() > header.len()
                && row.iter().skip(header.len()).any(|cell| !cell.is_empty())
            {
                let last = row
                    .iter()
                    .skip(header.len() - 1)
                    .collect_vec()
                    .join(&delimiter);
                row.truncate(header.len() - 1);
                row.push_field(&last);
            }
            if !is_empty || row.len() == 1 && header.len() == 1 {
                sheet.push(above + line, &row);
            }
        }
        Some(sheet)
    }

    pub(super) fn column(&self, name: &str) -> Option<usize> {
        self.names.iter().position(|own| tidy(own) == name)
    }

    /// The cells of one column, or those of several with spaces between them.
    pub(super) fn records(&self, columns: &[usize]) -> Vec<Record> {
        let record = |(line, row): &(u64, StringRecord)| {
            let cells = columns
                .iter()
                .map(|&at| row.get(at).unwrap_or_default().trim());
            let spelt = cells.map(|cell| {
                if cell.is_empty() && columns.len() > 1 {
                    "_"
                } else {
                    cell
                }
            });
            Record::of_text(*line, spelt.format(" ").to_string())
        };
        self.rows.iter().map(record).collect()
    }

    /// The column of that name or number, or the series of that stem.
    pub(super) fn named(&self, wanted: &str) -> Result<Vec<usize>, Stop> {
        let by_name = self
            .names
            .iter()
            .position(|name| names::is_meant(name, wanted));
        let by_number = wanted
            .parse()
            .ok()
            .filter(|number| (1..=self.names.len()).contains(number));
        let has_stem = |places: &Vec<usize>| {
            names::is_meant(
                self.names[places[0]].trim_end_matches(|c: char| c.is_ascii_digit()),
                wanted,
            )
        };
        let one = by_name
            .or(by_number.map(|number| number - 1))
            .map(|at| vec![at]);
        one.or_else(|| self.series().into_iter().find(has_stem))
            .ok_or_else(|| no_column(wanted, Some(&self.names.iter().collect())))
    }

    pub(super) fn series(&self) -> Vec<Vec<usize>> {
        series(&self.names.iter().map(|name| tidy(name)).collect_vec())
    }
}

fn series(names: &[String]) -> Vec<Vec<usize>> {
    let mut all = names::series(names.iter().map(String::as_str));
    all.retain(|places| places.len() >= TELLING);
    all
}

/// Each with its line, from 1.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (u64, ByteRecord)> {
    let mut builder = ReaderBuilder::new();
    let reader = builder
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let placed = |row: ByteRecord| {
        // A record's position is where the last one ended, which may be before some empty lines.
        let start = row.position().map_or(0, |own| own.byte() as usize);
        let blank = text.as_bytes()[start..]
            .iter()
            .take_while(|byte| b"\r\n".contains(byte));
        (
            row.position().map_or(0, |own| own.line())
                + blank.filter(|&&byte| byte == b'\n').count() as u64,
            row,
        )
    };
    reader.into_byte_records().map_while(Result::ok).map(placed)
}

/// How surely the first of some rows is a header, if it is one at all.
fn standing(rows: &[ByteRecord], wanted: Option<&str>) -> Option<u8> {
    let (header, below) = rows.split_first()?;
    let names = header.iter().map(|name| tidy(&plain(name))).collect_vec();
    let is_known = |name: &String| {
        let stem = name.strip_suffix('s').unwrap_or(name);
        ANSWERS.contains(&stem)
            || ANSWERS.contains(&&**name)
            || Name::of(name) == Name::Board
            || wanted.is_some_and(|own| names::is_meant(name, own))
    };
    let is_word = |(cell, name): (&[u8], &String)| {
        name.is_empty() || number(cell).is_none() && name.matches('_').count() < 3
    };
    let has_width = 2 * below.iter().filter(|row| row.len() == header.len()).count() >= below.len();
    // `0,1,2,3` alone could be a wrong board.
    let has_series = series(&names).iter().any(|own| {
        own.len() < names.len() && names[0].is_empty() || number(&header[own[0]]).is_none()
    });
    let are_words = izip!(header, &names).all(is_word);
    // A row of a grid may have a lone `Q`, and the start of a list is no name either.
    let is_name = |cell: &[u8]| {
        let cell = plain(cell);
        let (letters, marks): (Vec<_>, Vec<_>) =
            cell.trim().chars().partition(|c| c.is_alphanumeric());
        marks.len() < letters.len() || letters.len() + marks.len() <= 1
    };
    let is_drawn =
        header.len() >= TELLING && header.iter().all(|cell| cell.trim_ascii().len() <= 1);
    let are_names = header.iter().all(is_name);
    match names.len() {
        2.. if names.iter().any(|name| name == PUZZLE) => Some(3),
        _ if !are_names => None,
        _ if has_series && has_width => Some(3),
        1 => names.iter().any(is_known).then_some(1),
        _ if !has_width || !are_words || is_drawn => None,
        _ if names.iter().any(is_known) => Some(3),
        _ => below
            .iter()
            .flatten()
            .any(|cell| has_board(&plain(cell)))
            .then_some(0),
    }
}
