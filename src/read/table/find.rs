//! Finds a table's header and its columns of boards, from its first rows.

use csv::ByteRecord;
use itertools::{Itertools, chain, iproduct, izip};

use super::boards::{Boards, is_empty_list, is_filled};
use super::columns::Table;
use crate::board::{MAX_SIZE, Solution};
use crate::read::cell::{in_cell, number};
use crate::read::claims::flag;
use crate::read::found::{BLANK, Found, Shape, TELLING, base_of_permutation, commonest, counts_up};
use crate::read::names::{self, Name};
use crate::read::options::InputFormat;
use crate::read::text::{plain, words};

/// Without a name for its boards, a wider row is no table's: it has grids or lists side by side.
const MOST_CELLS: usize = 1000;

/// A row and its line.
pub(super) type Placed = (u64, ByteRecord);

/// The first header that names the boards.
pub(super) fn by_names(rows: &[Placed]) -> Option<Table> {
    (0..rows.len()).find_map(|place| named(&rows[place], &rows[place + 1..], &rows[..place]))
}

/// Where the first row is certainly the header.
pub(super) fn under_header(rows: &[Placed]) -> Option<Table> {
    named(&rows[0], &rows[1..], &[]).or_else(|| {
        let rows_below = rows[1..].iter().map(|(_, row)| row).collect_vec();
        // Under its name, a column is taken even if its first boards are all damaged.
        let is_named = |name: &[u8]| Name::of(&names::tidy(&plain(name))) == Name::Board;
        let boards = column_of_boards(&rows_below)
            .or_else(|| window(&rows_below))
            .or_else(|| column_of_lists(&rows_below))
            .or_else(|| rows[0].1.iter().position(is_named).map(Boards::InCell))?;
        Some(Table::new(boards, Some(rows[0].clone()), &rows_below))
    })
}

fn in_most(rows: &[&ByteRecord], test: impl Fn(&ByteRecord) -> bool) -> bool {
    2 * rows.iter().filter(|row| test(row)).count() >= rows.len()
}

pub(super) fn tidy_names(header: &ByteRecord) -> Vec<String> {
    header
        .iter()
        .map(|name| names::tidy(&plain(name)))
        .collect()
}

/// Only the first row of a file is a header with no row under it, or with a board of size 1.
fn named(header @ (_, cells): &Placed, below: &[Placed], above: &[Placed]) -> Option<Table> {
    let names = tidy_names(cells);
    let rows = below
        .iter()
        .map(|(_, row)| row)
        .filter(|row| row.len() > 1 || names.len() == 1)
        .collect_vec();
    // A single column is a list under a title, unless it has nothing but that.
    let is_name = |cell: &[u8]| {
        plain(cell)
            .chars()
            .all(|c| c.is_alphanumeric() || " _-".contains(c))
    };
    let may_stand_alone = above.is_empty() && cells.iter().all(is_name) && names.concat() != "q";
    let is_table = if below.is_empty() {
        may_stand_alone
    } else {
        names.len() > 1 && !rows.is_empty()
    };
    if !is_table {
        return None;
    }
    let called = |name| {
        names
            .iter()
            .positions(move |own| Name::of(own) == name)
            .sorted_by_key(|&place| names[place] != "solution")
            .map(Boards::InCell)
    };
    let is_top = above.iter().all(|(_, row)| {
        row.iter()
            .filter(|cell| is_filled(cell) && number(cell).is_some())
            .count()
            < TELLING - 1
    });
    let series = || {
        names::series(names.iter().map(String::as_str))
            .into_iter()
            .filter(|places| places.len() <= MOST_CELLS && is_header(places, &names, &rows, is_top))
    };
    let wide = series()
        .filter(|places| places.len() >= TELLING)
        .filter(|places| {
            // Beside canonical forms, a series may be a user's own fields. It always is in a table of classes.
            let spread = Boards::Spread(places.clone());
            let has_solution = |row: &ByteRecord| spread.of(row).iter().any(Found::is_convincing);
            called(Name::Canonical).next().is_none()
                || ["q0", "q1"].contains(&&*names[places[0]])
                || names[..2] != ["class_id", "canonical"] && in_most(&rows, has_solution)
        })
        .map(Boards::Spread);
    let is_board = |found: &Found| match &found.shape {
        Shape::List(list) if found.format == InputFormat::Digits => list.len() >= TELLING,
        Shape::List(list) => {
            list.len() > 1
                && list.iter().any(|column| !(0..=1).contains(column))
                && !(counts_up(list) && rows.len() > 1)
        }
        Shape::Damaged(..) if found.format == InputFormat::Digits => false,
        shape => shape.len() > 1,
    };
    let holds_boards = |boards: &Boards| {
        let has_one = matches!(boards, Boards::InCell(_))
            && rows
                .iter()
                .any(|row| boards.of(row).iter().any(Found::is_convincing));
        has_one || in_most(&rows, |row| boards.of(row).iter().any(is_board))
    };
    // The board of size 1 is just a number.
    let is_tiny = |boards: &Boards| {
        may_stand_alone
            && rows.len() == 1
            && boards
                .of(rows[0])
                .iter()
                .any(|found| found.shape.len() == 1 && found.shape.within(1) == 1)
    };
    let boards = chain!(
        called(Name::Board),
        pairs(&names),
        wide,
        called(Name::Canonical)
    )
    .find(holds_boards);
    let boards = boards.or_else(|| per_queen(&names, &rows)).or_else(|| {
        chain!(
            called(Name::Board),
            series().map(Boards::Spread),
            called(Name::Canonical)
        )
        .find(is_tiny)
    })?;
    Some(Table::new(boards, Some(header.clone()), &rows))
}

/// As under `row1,col1,row2,col2`.
fn pairs(names: &[String]) -> Option<Boards> {
    let series = names::series(names.iter().map(String::as_str));
    let called = |stems: &[&str]| {
        let stem =
            |place: usize| names[place].trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
        series
            .iter()
            .find(|places| stems.contains(&stem(places[0])))
    };
    let (rows, columns) = (called(&names::ROW)?, called(&names::COLUMN)?);
    (rows.len() == columns.len() && rows.len() <= MOST_CELLS).then(|| {
        Boards::Pairs(
            izip!(rows, columns)
                .map(|(&row, &column)| [row, column])
                .collect(),
        )
    })
}

/// As under `solution,row,col`.
fn per_queen(names: &[String], rows: &[&ByteRecord]) -> Option<Boards> {
    let called = |words: &[&str]| {
        let is_word = |name: &&str| words.contains(name);
        let within = |name: &String| {
            name.split('_').count() == 2
                && name.split('_').any(|own| is_word(&own) && own.len() > 1)
        };
        let by_word = words
            .iter()
            .find_map(|word| names.iter().position(|name| name == word));
        by_word.or_else(|| names.iter().position(within))
    };
    let square = [called(&names::ROW)?, called(&names::COLUMN)?];
    let is_line =
        |cell: &[u8]| number(cell).is_some_and(|line| (0..=MAX_SIZE as i64).contains(&line));
    let flags = |place: usize| {
        rows.iter()
            .map(move |row| flag(plain(row.get(place)?).trim()))
    };
    let is_dense = square
        .iter()
        .any(|&place| 3 * rows.iter().map(|row| row.get(place)).dedup().count() < rows.len());
    // An index from 0 has only zeros and ones at first too, but in blocks.
    let is_value = |&place: &usize| {
        let queens = flags(place).filter(|&own| own == Some(true)).count();
        is_dense
            && !square.contains(&place)
            && flags(place).all(|own| own.is_some())
            && queens > 0
            && 3 * queens < rows.len()
            && flags(place).dedup().count() > queens
    };
    let has_squares = !rows.is_empty()
        && in_most(rows, |row| {
            square
                .iter()
                .all(|&place| row.get(place).is_some_and(is_line))
        });
    let is_named = |&place: &usize| {
        ["value", "val", "is_queen", "has_queen", "occupied"].contains(&&*names[place])
    };
    let has_queen = (0..names.len())
        .find(|place| is_named(place) && flags(*place).all(|own| own.is_some()) || is_value(place));
    (has_squares && square[0] != square[1]).then_some(Boards::PerQueen { square, has_queen })
}

/// `1,2,3,4` may be a header or a wrong board. Such a row is the header if it has other names, or solutions under it.
/// So is `0,1,2,3` above all other numbers, as pandas writes it.
fn is_header(places: &[usize], names: &[String], rows: &[&ByteRecord], is_top: bool) -> bool {
    let is_bare = names.iter().all(|name| name.parse::<u16>().is_ok());
    let is_solution = |row: &ByteRecord| {
        let list: Option<Vec<_>> = row.iter().map(number).collect();
        let columns = |list: Vec<i64>| {
            base_of_permutation(&list).map(|base| {
                list.iter()
                    .map(|column| (column + 1 - base) as u8)
                    .collect_vec()
            })
        };
        list.and_then(columns)
            .is_some_and(|columns| Solution::new(&columns).is_ok())
    };
    let is_in_order = places.len() >= TELLING
        && counts_up(&places.iter().map(|&place| place as i64).collect_vec());
    match names[places[0]].parse::<u16>() {
        Err(_) => true,
        Ok(_) if is_bare => {
            is_in_order
                && places.len() == names.len()
                && !rows.is_empty()
                && (is_top && names[0] == "0" || in_most(rows, is_solution))
        }
        Ok(_) => is_in_order,
    }
}

/// By what its cells look like. Unless it `is_forced`, a file that the reader of lines can make out is no table.
pub(super) fn by_content(all: &[Placed], delimiter: u8, is_forced: bool) -> Option<Table> {
    let all = all.iter().filter(|(_, row)| row.len() <= MOST_CELLS);
    let all = &all.cloned().collect_vec();
    let has_numbers = |row: &&ByteRecord| {
        row.as_slice().iter().any(u8::is_ascii_digit)
            || row.iter().any(|cell| !in_cell(cell).is_empty())
    };
    let numeric = all
        .iter()
        .map(|(_, row)| row)
        .filter(has_numbers)
        .filter(|row| row.len() > 1)
        .collect_vec();
    let width = commonest(numeric.iter().rev().map(|row| row.len()))?;
    let rows = numeric
        .iter()
        .copied()
        .filter(|row| row.len() == width)
        .collect_vec();
    let sure = column_of_boards(&rows).or_else(|| window(&rows));
    let is_sure = sure.is_some();
    let boards = sure.or_else(|| column_of_lists(&rows))?;
    let is_data = |row: &ByteRecord| {
        boards
            .of(row)
            .iter()
            .any(|found| found.shape.len() > 1 && !matches!(found.shape, Shape::Damaged(..)))
    };
    let first = all.iter().position(|(_, row)| is_data(row))?;
    let is_header = |(_, row): &&Placed| {
        let words = row.iter().filter(|cell| number(cell).is_none()).count();
        row.len() == width
            && 2 * words >= width
            && !row.iter().any(is_empty_list)
            && (is_sure
                || row
                    .iter()
                    .all(|cell| !plain(cell).contains(['[', '(', ':', '='])))
            && row
                .iter()
                .all(|cell| !in_cell(cell).iter().any(Found::is_convincing))
    };
    let rows = rows.into_iter().filter(|row| is_data(row)).collect_vec();
    if let Some(header) = all[..first].iter().rfind(is_header) {
        return Some(Table::new(boards, Some(header.clone()), &rows));
    }

    let is_everywhere = |test: &dyn Fn(&[u8]) -> bool| in_most(&rows, |row| row.iter().all(test));
    let has_gaps = !is_everywhere(&is_filled);
    let is_regular =
        10 * rows.len() >= 9 * (all.len() - first).saturating_sub(1) && !rows.is_empty();
    match boards {
        Boards::InCell(_)
            if is_everywhere(&|cell| {
                !is_filled(cell) || in_cell(cell).iter().any(Found::is_convincing)
            }) && rows[0].iter().filter(|cell| is_filled(cell)).count() > 1
                && (is_regular || is_forced) =>
        {
            Some(Table::new(Boards::InEveryCell, None, &rows))
        }
        boards if is_forced => Some(Table::new(boards, None, &rows)),
        // A board among words is in a line of text, such as a log's, that happens to have the delimiter.
        Boards::InCell(place)
            if in_most(&rows, |row| {
                words(&plain(&row[place]))
                    .any(|word| word.len() > 3 && word.chars().unique().count() > 2)
            }) =>
        {
            None
        }
        // The delimiter is within a bracket.
        _ if in_most(&rows, |row| {
            row[0].trim_ascii().starts_with(b"[") && !row[0].contains(&b']')
        }) =>
        {
            None
        }
        _ if !is_sure || !is_regular || has_gaps && (width == 2 || delimiter == b'\t') => None,
        Boards::Spread(_) if is_everywhere(&|cell| number(cell).is_some()) || rows.len() < 2 => {
            None
        }
        boards => Some(Table::new(boards, None, &rows)),
    }
}

fn column_of_boards(rows: &[&ByteRecord]) -> Option<Boards> {
    let has_boards = |&place: &usize| {
        let filled = rows
            .iter()
            .copied()
            .filter(|row| !row.get(place).is_some_and(is_empty_list))
            .collect_vec();
        let has_board = |row: &ByteRecord| {
            Boards::InCell(place)
                .of(row)
                .iter()
                .any(Found::is_convincing)
        };
        let has_several = |row: &&ByteRecord| {
            Boards::InCell(place)
                .of(row)
                .iter()
                .filter(|own| own.is_convincing())
                .count()
                > 1
        };
        !filled.is_empty() && (in_most(&filled, has_board) || filled.iter().any(has_several))
    };
    (0..rows.first()?.len())
        .find(has_boards)
        .map(Boards::InCell)
}

/// The same for boards that are far from solutions, or lack most of their queens.
fn column_of_lists(rows: &[&ByteRecord]) -> Option<Boards> {
    let mut each = (0..rows.first()?.len()).map(Boards::InCell);
    each.find(|boards| in_most(rows, |row| boards.of(row).iter().any(is_like_board)))
}

pub(super) fn is_like_board(found: &Found) -> bool {
    match &found.shape {
        Shape::List(list) if found.format == InputFormat::Columns && list.len() >= TELLING => {
            let fits = |column: &&i64| (BLANK..=list.len() as i64).contains(column);
            4 * list.iter().filter(fits).count() >= 3 * list.len()
                && list.iter().any(|column| !(0..=1).contains(column))
        }
        _ => found.is_convincing(),
    }
}

/// The most neighbouring columns that have each number once, in most rows.
fn window(rows: &[&ByteRecord]) -> Option<Boards> {
    let numbers = rows
        .iter()
        .map(|row| {
            row.iter()
                .take(2 * MAX_SIZE)
                .map(|cell| number(cell).unwrap_or(-2))
                .collect_vec()
        })
        .collect_vec();
    let width = numbers.iter().map(Vec::len).min()?;
    let mut windows = iproduct!((TELLING..=width.min(MAX_SIZE)).rev(), 0..width)
        .map(|(len, start)| start..start + len);
    let window = windows.find(|window| {
        let is_in_range = |row: &&Vec<i64>| {
            row[window.clone()]
                .iter()
                .all(|&number| (0..=window.len() as i64).contains(&number))
        };
        window.end <= width
            && 2 * numbers
                .iter()
                .filter(is_in_range)
                .filter(|row| base_of_permutation(&row[window.clone()]).is_some())
                .count()
                >= rows.len()
    })?;
    Some(Boards::Spread(window.collect()))
}
