//! Chooses a table's delimiter and its column of boards: as the user says, or else the only one that has boards.

use csv::ByteRecord;
use itertools::{Itertools, chain};

use super::boards::Boards;
use super::columns::Table;
use super::find::{self, Placed, is_like_board, tidy_names};
use super::records::Records;
use crate::error::{Remedy, quoted};
use crate::read::cell::{in_cell, number};
use crate::read::found::{Found, TELLING, are_images, commonest};
use crate::read::names::{self, Name};
use crate::read::options::{InputFormat, Options};
use crate::read::stop::Stop;
use crate::read::stream::Stream;
use crate::read::text::plain;

pub(in crate::read) const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
/// The rows that are looked at.
pub(super) const SAMPLE: usize = 40;
const MOST_NAMED: usize = 12;

/// The table and its delimiter. A header that names the boards counts for more than what the cells look like.
pub(in crate::read) fn in_csv(
    stream: &Stream,
    options: Options,
) -> Result<Option<(Table, u8)>, Stop> {
    if !options.allows(InputFormat::Csv) {
        return options
            .column
            .map_or(Ok(None), |name| Err(no_column(name, None)));
    }
    let is_forced = options.format.is_some();
    let samples = DELIMITERS.map(|delimiter| (sample(stream, delimiter), delimiter));
    let width = |rows: &[Placed]| commonest(rows.iter().rev().map(|(_, row)| row.len()));
    let widest_first = samples.iter().sorted_by_key(|(rows, _)| {
        std::cmp::Reverse(rows.first().map(|(_, row)| row.len()).min(width(rows)))
    });
    let first = |find: &dyn Fn(&[Placed], u8) -> Option<Table>| {
        samples
            .iter()
            .find_map(|(rows, delimiter)| Some((find(rows, *delimiter)?, *delimiter, &rows[..])))
    };
    let found = first(&|rows, _| find::by_names(rows))
        .or_else(|| first(&|rows, delimiter| find::by_content(rows, delimiter, is_forced)));
    if let Some(name) = options.column {
        // A name is looked for with the delimiter that finds boards, and then with any.
        let likeliest = found.iter().map(|&(_, delimiter, rows)| (rows, delimiter));
        let mut each = likeliest
            .chain(widest_first.map(|(rows, delimiter)| (&rows[..], *delimiter)))
            .peekable();
        let (rows, delimiter) = *each.peek().expect("there are delimiters");
        let header = found.as_ref().and_then(|(table, ..)| table.header.clone());
        let table = each.find_map(|(rows, delimiter)| Some((chosen(rows, name)?, delimiter)));
        let table = table.or_else(|| Some((numbered(rows, header.as_ref(), name)?, delimiter)));
        let names = header.as_ref().or(rows.first()).map(|(_, names)| names);
        return table
            .map(Some)
            .ok_or_else(|| no_column(name, names.filter(|names| names.len() > 1)));
    }
    match found {
        Some((table, delimiter, rows)) => Ok(Some((unrivalled(table, rows)?, delimiter))),
        None if is_forced => {
            let (rows, delimiter) = widest_first
                .into_iter()
                .next()
                .expect("there are delimiters");
            Ok(Some((without_names(rows)?, *delimiter)))
        }
        None => Ok(None),
    }
}

/// The same where the first row is certainly the header.
pub(super) fn under_header(rows: &[Placed], column: Option<&str>) -> Result<Table, Stop> {
    let no_boards = || {
        Stop::Unclear(
            None,
            "none of its columns holds boards".into(),
            Remedy::NameTheColumn,
        )
    };
    match column {
        Some(name) => chosen(rows, name)
            .or_else(|| numbered(rows, rows.first(), name))
            .ok_or_else(|| no_column(name, Some(&rows[0].1))),
        None => unrivalled(find::under_header(rows).ok_or_else(no_boards)?, rows),
    }
}

fn sample(stream: &Stream, delimiter: u8) -> Vec<Placed> {
    let (mut lines, mut record, mut rows) = (stream.head_lines(), ByteRecord::new(), Vec::new());
    let mut records = Records::new(&mut lines, delimiter);
    while rows.len() < SAMPLE
        && let Ok(Some(line)) = records.next(&mut record)
    {
        if plain(record.as_slice()).contains(char::is_alphanumeric) {
            rows.push((line, record.clone()));
        }
    }
    rows
}

fn below<'a>(rows: &'a [Placed], header: Option<&Placed>) -> Vec<&'a ByteRecord> {
    let start = header
        .and_then(|header| rows.iter().position(|own| own == header))
        .map_or(0, |place| place + 1);
    rows[start..].iter().map(|(_, row)| row).collect()
}

/// Under the first row that has the name, or a series of it such as `q1`, `q2`, …
fn chosen(rows: &[Placed], wanted: &str) -> Option<Table> {
    // In a row of numbers or boards, a number is no name.
    let mut headers = rows.iter().filter(|(_, row)| {
        !row.iter()
            .any(|cell| in_cell(cell).iter().any(is_like_board))
    });
    headers.find_map(|header @ (_, cells)| {
        let tidy = tidy_names(cells);
        let is_own = |places: &Vec<usize>| {
            let stem = tidy[places[0]].trim_end_matches(|c: char| c.is_ascii_digit());
            places.len() >= TELLING && !stem.is_empty() && names::is_meant(stem, wanted)
        };
        let exact = cells.iter().position(|name| plain(name).trim() == wanted);
        let alike = || {
            cells
                .iter()
                .position(|name| names::is_meant(&plain(name), wanted))
        };
        let series = || {
            names::series(tidy.iter().map(String::as_str))
                .into_iter()
                .find(is_own)
        };
        let is_name = |&place: &usize| {
            number(&cells[place]).is_none()
                || header == &rows[0] && cells.iter().all(|name| plain(name).trim().len() <= 2)
        };
        let boards = exact
            .or_else(alike)
            .filter(is_name)
            .map(Boards::InCell)
            .or_else(|| series().map(Boards::Spread))?;
        Some(Table::new(
            boards,
            Some(header.clone()),
            &below(rows, Some(header)),
        ))
    })
}

/// By its number, from 1.
fn numbered(rows: &[Placed], header: Option<&Placed>, wanted: &str) -> Option<Table> {
    let place = wanted.parse::<usize>().ok()?.checked_sub(1)?;
    let width = header.or(rows.first())?.1.len();
    (place < width)
        .then(|| Table::new(Boards::InCell(place), header.cloned(), &below(rows, header)))
}

/// What is left for a file that the user calls a table: one column, or nothing but numbers.
fn without_names(rows: &[Placed]) -> Result<Table, Stop> {
    let all = below(rows, None);
    let width = commonest(all.iter().rev().map(|row| row.len())).unwrap_or(1);
    let data = all
        .into_iter()
        .filter(|row| row.len() == width)
        .collect_vec();
    let numeric = data
        .iter()
        .filter(|row| row.iter().all(|cell| number(cell).is_some()))
        .count();
    let boards = match width {
        _ if data.is_empty() => None,
        1 => Some(Boards::InCell(0)),
        _ => (2 * numeric >= data.len()).then(|| Boards::Spread((0..width).collect())),
    };
    let is_header = |(_, row): &&Placed| {
        row.len() == width
            && row
                .iter()
                .all(|cell| number(cell).is_none() && in_cell(cell).is_empty())
    };
    let header = rows.first().filter(is_header).cloned();
    let cause = "none of its columns holds boards".into();
    boards
        .map(|boards| Table::new(boards, header, &data))
        .ok_or(Stop::Unclear(None, cause, Remedy::NameTheColumn))
}

pub(in crate::read) fn no_column(wanted: &str, names: Option<&ByteRecord>) -> Stop {
    let fix = match names {
        Some(names) => {
            let more = if names.len() > MOST_NAMED {
                ", …"
            } else {
                ""
            };
            let each = names
                .iter()
                .take(MOST_NAMED)
                .map(|name| quoted(plain(name).trim()));
            format!(
                "name one of {}{more}, or give its number",
                each.format(", ")
            )
        }
        None => "only a table or JSON with objects has names, so name no column".into(),
    };
    Stop::Refusal(None, format!("it has no column {}: {fix}", quoted(wanted)))
}

/// Refuses a table that has other boards beside those that it would be read for.
fn unrivalled(table: Table, rows: &[Placed]) -> Result<Table, Stop> {
    let mut rows = below(rows, table.header.as_ref());
    // A quote that runs on over other rows has their boards, and the reading says so.
    rows.retain(|row| {
        !row.iter().any(|cell| {
            cell.contains(&b'\n')
                && in_cell(cell)
                    .iter()
                    .any(|own| own.format != InputFormat::Grid)
        })
    });
    let names = table
        .header
        .as_ref()
        .map_or(Vec::new(), |(_, names)| tidy_names(names));
    let first = |boards: &Boards| (0..table.width).find(|&place| boards.includes(place));
    let name = |boards: &Boards| {
        first(boards)
            .and_then(|place| names.get(place))
            .map_or("", String::as_str)
    };
    let is_form = |boards: &Boards| Name::of(name(boards)) == Name::Canonical;
    if name(&table.boards) == "solution" || is_form(&table.boards) {
        return Ok(table);
    }
    let own = rows
        .iter()
        .map(|row| table.boards.of(row).pop())
        .collect_vec();
    let is_rival = |other: &Boards| {
        let both = rows
            .iter()
            .zip(&own)
            .filter_map(|(row, own)| Some((own.as_ref()?, other.of(row).pop()?)));
        // Digits are a wrong board only beside digits that are boards, and not as a row's number.
        let may_be_digits = !names::is_index(name(other)) && !name(other).ends_with("id");
        let is_alike = |(own, other): &(&Found, Found)| {
            let are_digits =
                may_be_digits && [own.format, other.format] == [InputFormat::Digits; 2];
            is_like_board(other)
                || are_digits
                    && other.shape.len() == own.shape.len()
                    && other.shape.within(own.shape.len()) == own.shape.len()
        };
        let is_in_other_form =
            matches!(other, Boards::InCell(_)) != matches!(table.boards, Boards::InCell(_));
        // Lists under a name such as `prediction` may differ further down.
        let is_view =
            Name::of(name(other).trim_end_matches(|c: char| c.is_ascii_digit())) == Name::Board;
        // With no header, a canonical form shows only by its value.
        let is_repeat = |(own, other): &(&Found, Found)| {
            let positions = own.position().zip(other.position());
            let is_image = positions.is_some_and(|(own, other)| are_images(&own, &other));
            let is_list = [InputFormat::Columns, InputFormat::Digits].contains(&other.format);
            is_image
                && (names.is_empty()
                    || (is_in_other_form || own.format != other.format) && (is_view || !is_list))
        };
        let alike = both.filter(is_alike).collect_vec();
        let of_same_size = alike
            .iter()
            .filter(|(own, other)| own.shape.own_size() == other.shape.own_size());
        let has_boards = 4 * of_same_size.count() >= rows.len() || 2 * alike.len() > rows.len();
        has_boards && !is_form(other) && !alike.iter().all(is_repeat)
    };
    let series = names::series(names.iter().map(String::as_str))
        .into_iter()
        .filter(|places| places.len() >= TELLING);
    let series = series
        .filter(|places| !table.boards.includes(places[0]))
        .map(Boards::Spread);
    let rival = chain!(table.beside.iter().copied().map(Boards::InCell), series).find(is_rival);
    match first(&table.boards).zip(rival.as_ref().and_then(first)) {
        None => Ok(table),
        Some((own, other)) => {
            let cause = format!(
                "the columns {} and {} both hold boards",
                table.name(own.min(other)),
                table.name(own.max(other))
            );
            Err(Stop::Unclear(None, cause, Remedy::NameTheColumn))
        }
    }
}
