//! Tables, from CSV or Parquet: a board in each row, and perhaps a user's own columns beside it.

mod find;
mod records;

use std::io::BufRead;

use csv::ByteRecord;
use itertools::Itertools;

pub(super) use find::{in_csv, under_header};
use records::Records;

use super::found::{BLANK, Found, Shape, TELLING, base_of_permutation};
use super::options::InputFormat;
use super::resolver::Resolver;
use super::stream::{Lines, Stop};
use super::{carried, line};
use crate::board::{MAX_SIZE, whole_number};
use crate::error::quoted;

/// Where a row has its board.
#[derive(Clone, Debug, PartialEq)]
enum Boards {
    InCell(usize),
    /// A cell for each row of the board.
    Spread(Vec<usize>),
    InEveryCell,
}

pub(super) struct Table {
    boards: Boards,
    /// With its line.
    header: Option<(u64, ByteRecord)>,
    width: usize,
    /// The user's own columns: the place and the name of each.
    pub(super) carried: Vec<(usize, String)>,
}

impl Table {
    fn new(boards: Boards, header: Option<(u64, ByteRecord)>, rows: &[&ByteRecord]) -> Self {
        let width = header
            .as_ref()
            .map_or_else(|| rows[0].len(), |(_, names)| names.len());
        let is_other = |place: &usize| match &boards {
            Boards::InCell(own) => own != place,
            Boards::Spread(own) => !own.contains(place),
            Boards::InEveryCell => false,
        };
        let carried = carried::among(
            (0..width).filter(is_other),
            header.as_ref().map(|(_, names)| names),
            rows,
        );
        Self {
            boards,
            header,
            width,
            carried,
        }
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
            resolver.skip_text(number, &line::plain(title));
        }
        let (mut records, mut record, mut cells) = (
            Records::new(lines, delimiter),
            ByteRecord::new(),
            ByteRecord::new(),
        );
        while let Some(line) = records.next(&mut record)? {
            if self
                .header
                .as_ref()
                .is_none_or(|(_, names)| *names != record)
            {
                self.row(line, &record, &mut cells, resolver)?;
            }
        }
        Ok(())
    }

    /// A title, a rule, a comment or a total, and not a row that has lost its board. The text is all its cells.
    fn is_remark(&self, record: &ByteRecord, text: &str) -> bool {
        let is_total = ["total", "sum", "count"]
            .iter()
            .any(|word| text.trim_start().starts_with(word));
        let is_alone = record.iter().filter(|cell| is_filled(cell)).count() == 1
            && (record.len() < self.width || text.contains(char::is_alphabetic));
        let has_board = || {
            line::parse(text, None)
                .iter()
                .any(|found| found.shape.within(MAX_SIZE) >= TELLING)
        };
        is_total
            || line::is_comment(text)
            || !text.contains(char::is_alphanumeric)
            || is_alone && !has_board()
    }

    /// `cells` is room for those that are carried.
    pub(super) fn row(
        &self,
        line: u64,
        record: &ByteRecord,
        cells: &mut ByteRecord,
        resolver: &mut Resolver,
    ) -> Result<(), Stop> {
        cells.clear();
        cells.extend(
            self.carried
                .iter()
                .map(|&(place, _)| record.get(place).unwrap_or_default()),
        );
        let has_surplus = record.iter().skip(self.width).any(is_filled);
        if let Boards::InCell(place) = self.boards
            && !has_surplus
            && resolver.quickly(line, record.get(place).unwrap_or_default(), cells)?
        {
            return Ok(());
        }
        let mut found = self.boards.of(record);
        if !found.iter().any(Found::is_convincing) {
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
                self.width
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

fn is_filled(cell: &[u8]) -> bool {
    !cell.trim_ascii().is_empty()
}

impl Boards {
    fn of(&self, record: &ByteRecord) -> Vec<Found> {
        let cell = |place: usize| record.get(place).unwrap_or_default();
        match self {
            &Self::InCell(place) => in_cell(cell(place)),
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

fn in_cell(cell: &[u8]) -> Vec<Found> {
    let found = line::parse(&line::plain(cell), None).into_iter();
    found
        .map(|found| Found::certain(found.format, found.shape))
        .collect()
}

/// Some spreadsheets write 3 as `3,0`.
fn number(cell: &[u8]) -> Option<i64> {
    match line::plain(cell).trim().trim_matches('"') {
        "" => Some(BLANK),
        text => whole_number(&text.replace(',', ".")),
    }
}
