//! Tables, from CSV or Parquet: a board in each row, and perhaps a user's own columns beside it.

mod find;
mod parquet;
mod records;

use std::io::BufRead;

use csv::ByteRecord;
use itertools::Itertools;

pub(super) use find::in_csv;
pub(super) use parquet::ParquetTable;
use records::Records;

use super::found::{BLANK, Found, Setting, Shape, TELLING, base_of_permutation};
use super::heading::{Cells, Column};
use super::options::InputFormat;
use super::resolver::Resolver;
use super::stream::{Lines, Stop};
use super::{line, names};
use crate::board::{MAX_SIZE, whole_number};
use crate::error::quoted;
use crate::write::cell::CellType;

/// Where a row has its board.
#[derive(Clone, Debug, PartialEq)]
enum Boards {
    InCell(usize),
    /// A cell for each row of the board.
    Spread(Vec<usize>),
    /// A cell for each queen's row, and one for its column.
    Pairs(Vec<[usize; 2]>),
    InEveryCell,
}

pub(super) struct Table {
    boards: Boards,
    /// The header, after the number of its line.
    header: Option<(u64, ByteRecord)>,
    width: usize,
    /// Without the columns at the end that have no name and, in the first rows, no value.
    used_width: usize,
    /// The places of the columns that hold no part of the board.
    beside: Vec<usize>,
}

impl Table {
    fn new(boards: Boards, header: Option<(u64, ByteRecord)>, rows: &[&ByteRecord]) -> Self {
        let names = header.as_ref().map(|(_, names)| names);
        let width = names.unwrap_or_else(|| rows[0]).len();
        let is_unused = |&place: &usize| {
            let mut cells = rows
                .iter()
                .copied()
                .chain(names)
                .filter_map(|row| row.get(place));
            !boards.includes(place) && !cells.any(is_filled)
        };
        Self {
            used_width: width - (0..width).rev().take_while(is_unused).count(),
            beside: (0..width)
                .filter(|&place| !boards.includes(place))
                .collect(),
            boards,
            header,
            width,
        }
    }

    /// Whether the table's boards are canonical forms, and not the solutions that its rows are about.
    pub(super) fn has_only_forms(&self) -> bool {
        matches!((&self.boards, &self.header), (&Boards::InCell(place), Some((_, names)))
            if names::tidy(&line::plain(&names[place])) == "canonical")
    }

    /// Passes over the other columns beside the board.
    pub(super) fn keep_only(&mut self, name: &str) {
        let names = self.header.as_ref().map(|(_, names)| names);
        self.beside
            .retain(|&place| names.is_some_and(|names| &names[place] == name.as_bytes()));
    }

    /// Those beside the board, in CSV.
    pub(super) fn columns(&self) -> Vec<Column> {
        let column = |&place: &usize| {
            let name = self
                .header
                .as_ref()
                .map(|(_, names)| names[place].trim_ascii());
            let cell_type = match name {
                None | Some([]) => CellType::Unknown,
                Some(_) => CellType::Text,
            };
            Column::new(name, place, cell_type)
        };
        self.beside.iter().map(column).collect()
    }

    /// Fills in a row's cells beside the board.
    fn pick(&self, record: &ByteRecord, cells: &mut Cells) {
        let each = self.beside.iter();
        cells.values.clear();
        cells
            .values
            .extend(each.map(|&place| record.get(place).unwrap_or_default()));
    }

    pub(super) fn in_words(&self) -> String {
        let name = |&place: &usize| {
            self.header
                .as_ref()
                .map_or((place + 1).to_string(), |(_, names)| {
                    quoted(&line::plain(&names[place]))
                })
        };
        match &self.boards {
            Boards::InCell(place) => format!("column {}", name(place)),
            Boards::Spread(places) => format!(
                "columns {} to {}",
                name(&places[0]),
                name(&places[places.len() - 1])
            ),
            Boards::Pairs(pairs) => format!(
                "columns {}, {} and so on",
                name(&pairs[0][0]),
                name(&pairs[0][1])
            ),
            Boards::InEveryCell => "every column".into(),
        }
    }

    pub(super) fn header_line(&self) -> Option<u64> {
        self.header.as_ref().map(|&(line, _)| line)
    }

    pub(super) fn read_csv(
        &self,
        lines: &mut Lines<impl BufRead>,
        delimiter: u8,
        resolver: &mut Resolver,
    ) -> Result<(), Stop> {
        // What stands above the header is no CSV, and may have a stray quote.
        while lines.number + 1 < self.header_line().unwrap_or(0)
            && let Some((number, title)) = lines.next()?
        {
            let title = line::plain(title);
            let is_board = !line::is_comment(&title)
                && line::parse(&title, None).iter().any(Found::is_convincing);
            if is_board {
                in_cell(title.as_bytes())
                    .into_iter()
                    .try_for_each(|found| resolver.found(number, found, resolver.no_cells))?;
            } else {
                resolver.skip_text(number, &title);
            }
        }
        let (mut records, mut record, mut cells) = (
            Records::new(lines, delimiter),
            ByteRecord::new(),
            Cells::default(),
        );
        while let Some(line) = records.next(&mut record)? {
            if record
                .iter()
                .any(|cell| has_swallowed_rows(cell, delimiter))
            {
                let reason =
                    "a quote runs on over lines that hold boards: close it, or write it twice";
                return Err(Stop::Refusal(Some(line), reason.into()));
            }
            if self
                .header
                .as_ref()
                .is_none_or(|(_, names)| *names != record)
            {
                self.pick(&record, &mut cells);
                self.row(line, &record, &cells, resolver)?;
            }
        }
        Ok(())
    }

    /// A title, a rule, a comment or a total, and not a row that has lost its board. The text is all its cells.
    fn is_remark(&self, record: &ByteRecord, text: &str) -> bool {
        let mut filled = record.iter().filter(|cell| is_filled(cell));
        let written = line::plain(filled.next().unwrap_or_default());
        let first = names::tidy(&written);
        let is_total = ["total", "totals", "grand_total", "sum", "count"].contains(&&*first);
        // One word or number in a whole row, or a person's name, is that of a board that is missing.
        let is_name = !first.contains('_')
            || written
                .split_whitespace()
                .all(|word| word.starts_with(char::is_uppercase))
                && !written.contains(|c: char| c.is_ascii_digit() || c == ':');
        let is_alone = filled.next().is_none() && (record.len() < self.used_width || !is_name);
        // Numbers with no word are what is left of a board, where one should be.
        let is_in_place = || {
            let filled = record.iter().position(is_filled);
            filled.is_some_and(|place| self.boards.includes(place))
        };
        let has_board = || {
            line::parse(text, None).iter().any(|found| {
                found.shape.within(MAX_SIZE) >= TELLING
                    || found.setting > Setting::Prose
                        && found.format != InputFormat::Digits
                        && found.shape.len() > 1
                        && record.len() >= self.used_width
                        && is_in_place()
            })
        };
        is_total
            || line::is_comment(text)
            || !text.contains(char::is_alphanumeric)
            || is_alone && !has_board()
    }

    /// Whether the row is longer than the table, or its board runs on into a column with no name.
    fn has_surplus(&self, record: &ByteRecord) -> bool {
        let runs_on = |next: &[u8]| {
            !matches!(self.boards, Boards::InCell(_))
                && self.boards.includes(self.used_width - 1)
                && is_filled(next)
                && number(next).is_some()
        };
        record.iter().skip(self.width).any(is_filled)
            || record.get(self.used_width).is_some_and(runs_on)
    }

    fn row(
        &self,
        line: u64,
        record: &ByteRecord,
        cells: &Cells,
        resolver: &mut Resolver,
    ) -> Result<(), Stop> {
        let has_surplus = self.has_surplus(record);
        if let Boards::InCell(place) = self.boards
            && !has_surplus
            && resolver.quickly(line, record.get(place).unwrap_or_default(), cells)?
        {
            return Ok(());
        }
        let mut found = self.boards.of(record);
        // Parquet has nothing but rows.
        if cells.stored.is_none() && !found.iter().any(Found::is_convincing) {
            let text = line::plain(&record.iter().collect_vec().join(&b' ')).to_lowercase();
            if self.is_remark(record, &text) {
                resolver.skip_text(line, &text);
                return Ok(());
            }
        }
        if has_surplus && self.boards != Boards::InEveryCell {
            found = vec![Found::damaged(format!(
                "the row has {} cells, and the table {} columns",
                record.len(),
                self.used_width
            ))];
        } else if found.is_empty() {
            found.push(Found::damaged(format!(
                "there is no board in {}",
                self.in_words()
            )));
        }
        found
            .into_iter()
            .try_for_each(|found| resolver.found(line, found, cells))
    }
}

fn has_swallowed_rows(cell: &[u8], delimiter: u8) -> bool {
    let mut later_lines = cell.split(|&byte| byte == b'\n').skip(1);
    later_lines.any(|line| {
        let mut parts = line.split(|&byte| byte == delimiter).chain([line]);
        line.contains(&delimiter)
            && parts.any(|part| {
                in_cell(part)
                    .iter()
                    .any(|found| found.is_convincing() && found.format != InputFormat::Pairs)
            })
    })
}

fn is_filled(cell: &[u8]) -> bool {
    !cell.trim_ascii().is_empty()
}

impl Boards {
    fn includes(&self, place: usize) -> bool {
        match self {
            &Self::InCell(own) => own == place,
            Self::Spread(own) => own.contains(&place),
            Self::Pairs(own) => own.as_flattened().contains(&place),
            Self::InEveryCell => true,
        }
    }

    fn of(&self, record: &ByteRecord) -> Vec<Found> {
        let cell = |place: usize| record.get(place).unwrap_or_default();
        match self {
            &Self::InCell(place) => in_cell(cell(place)),
            Self::Pairs(pairs) => {
                let pair =
                    |&[row, column]: &[usize; 2]| Some([number(cell(row))?, number(cell(column))?]);
                let pairs = pairs
                    .iter()
                    .map(pair)
                    .filter(|&pair| pair != Some([BLANK; 2]))
                    .collect::<Option<_>>();
                let shape = pairs
                    .map(|pairs| Found::certain(InputFormat::Pairs, Shape::Pairs(pairs, None)));
                shape.into_iter().collect()
            }
            Self::InEveryCell => record.iter().flat_map(in_cell).collect(),
            Self::Spread(places) => {
                let number = |&place: &usize| {
                    number(cell(place)).ok_or_else(|| {
                        format!(
                            "{} is not a whole number",
                            quoted(&line::plain(cell(place)))
                        )
                    })
                };
                let shape = match places.iter().map(number).collect::<Result<Vec<_>, _>>() {
                    Err(reason) => Shape::Damaged(reason, 0),
                    Ok(mut list) => {
                        // A smaller board leaves the last cells empty.
                        let len = list
                            .iter()
                            .rposition(|&column| column != BLANK)
                            .map_or(0, |last| last + 1);
                        if len >= TELLING && base_of_permutation(&list[..len]).is_some() {
                            list.truncate(len);
                        }
                        Shape::List(list)
                    }
                };
                vec![Found::certain(InputFormat::Columns, shape)]
            }
        }
    }
}

pub(super) fn in_cell(cell: &[u8]) -> Vec<Found> {
    let found = line::parse(&line::plain(cell), None).into_iter();
    found.map(Found::into_certain).collect()
}

/// Some spreadsheets write 3 as `3,0`.
pub(super) fn number(cell: &[u8]) -> Option<i64> {
    match line::plain(cell).trim().trim_matches('"') {
        "" => Some(BLANK),
        text if text.contains(',') => whole_number(&text.replace(',', ".")),
        text => whole_number(text),
    }
}
