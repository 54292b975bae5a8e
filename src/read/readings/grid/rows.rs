//! Cuts rows into boards: stacked or side by side, with or without gaps between them.

use std::collections::VecDeque;
use std::rc::Rc;

use itertools::{Itertools, iproduct};

use super::symbols::{Item, Symbols, is_number};
use crate::board::{MAX_SIZE, Size};
use crate::error::quoted;
use crate::read::found::{Found, Row, Shape, TELLING, commonest};
use crate::read::options::InputFormat;
use crate::read::readings::reading::{Maker, Reading, Sink};
use crate::read::stop::{Stop, too_wide};

/// The rows that show the width and the labels of the boards which they begin.
const LEADING: usize = 4;
/// More squares than the most boards across have. This width bounds the rows that wait.
const WIDEST: usize = 100_000;

/// One for each choice of symbols that these records allow.
pub(in crate::read) fn grids(records: &[&str]) -> Vec<Maker> {
    let choices = iproduct!(
        [Spacing::Close, Spacing::Loose, Spacing::Tall],
        Symbols::choices(records)
    );
    let maker = |(spacing, symbols): (Spacing, Symbols)| -> Maker {
        Rc::new(move || {
            Box::new(Grid {
                symbols: symbols.clone(),
                spacing,
                rows: VecDeque::new(),
                unbroken: 0,
                last_len: None,
            })
        })
    };
    let is_possible = |(spacing, symbols): &(Spacing, Symbols)| match spacing {
        Spacing::Close => true,
        Spacing::Loose => records.iter().any(|record| {
            !record.contains(char::is_alphanumeric) && symbols.items(record).is_none()
        }),
        Spacing::Tall => symbols.has_bare_rows,
    };
    choices.filter(is_possible).map(maker).collect()
}

/// What may stand between the rows of one board.
#[derive(Clone, Copy, PartialEq)]
enum Spacing {
    /// A rule or a blank line after each row, or nothing.
    Close,
    /// Any number of those anywhere.
    Loose,
    /// Lines with no queen too, since a square is several lines high.
    Tall,
}

struct Grid {
    symbols: Symbols,
    spacing: Spacing,
    /// Rows that follow each other, with their lines. The first starts a board.
    rows: VecDeque<(u64, Vec<Item>)>,
    /// The rows since the last rule or blank line.
    unbroken: usize,
    /// The items in the last row that had a queen.
    last_len: Option<usize>,
}

impl Reading for Grid {
    fn record(&mut self, number: u64, text: &str, sink: &mut dyn Sink) -> Result<(), Stop> {
        // A line with no queen may as well be a rule. One of dashes is, where no board lacks a row.
        let is_row = |items: &Vec<Item>| {
            // A caption or a total may be all zeros and ones.
            if is_number(text)
                && items.len() < TELLING
                && (self.rows.is_empty() || items.len() == 1)
            {
                return false;
            }
            let (fits, is_plain) = (
                self.last_len == Some(items.len()),
                !items.iter().any(|item| matches!(item, Item::Stranger(_))),
            );
            let is_due = sink.options().partial || !self.rows.len().is_multiple_of(items.len());
            let is_ruled = text.trim().chars().all(|c| "-+=_".contains(c));
            items.contains(&Item::Queen)
                || if is_ruled {
                    fits && is_plain && is_due
                } else {
                    fits || is_plain
                }
        };
        match self.symbols.items(text).filter(is_row) {
            Some(items) if items.len() > WIDEST => return Err(too_wide(number, items.len())),
            Some(items) if self.spacing == Spacing::Tall && !items.contains(&Item::Queen) => {}
            Some(items) => {
                self.last_len = items
                    .contains(&Item::Queen)
                    .then_some(items.len())
                    .or(self.last_len);
                self.rows.push_back((number, items));
                self.unbroken += 1;
                if self.rows.len() > MAX_SIZE {
                    self.cut(false, sink)?;
                }
            }
            None if self.spacing != Spacing::Close && !text.contains(char::is_alphanumeric) => {}
            // A frame may have a rule under each row, and a file a blank line.
            None if std::mem::take(&mut self.unbroken) == 1
                && !text.contains(char::is_alphanumeric)
                && self.last_len != Some(1) => {}
            None => {
                self.finish(sink)?;
                sink.pass_over(number, text);
            }
        }
        Ok(())
    }

    fn finish(&mut self, sink: &mut dyn Sink) -> Result<(), Stop> {
        while !self.rows.is_empty() {
            self.cut(true, sink)?;
        }
        Ok(())
    }

    fn is_far_fetched(&self) -> bool {
        self.spacing != Spacing::Close
    }

    fn in_words(&self) -> String {
        format!(" with {}", self.symbols)
    }
}

impl Grid {
    /// Takes the boards that stand side by side in the first rows.
    fn cut(&mut self, has_ended: bool, sink: &mut dyn Sink) -> Result<(), Stop> {
        let labels = self.gaps().unwrap_or_else(|| self.labels());
        let squares = |(_, items): &(u64, Vec<Item>)| {
            let is_kept = |&(place, _): &(usize, &Item)| labels.binary_search(&place).is_err();
            items
                .iter()
                .enumerate()
                .filter(is_kept)
                .map(|(_, &item)| item)
                .collect_vec()
        };
        let (line, mut rows) = (
            self.rows[0].0,
            self.rows.iter().take(LEADING).map(squares).collect_vec(),
        );
        let width = commonest(rows.iter().map(Vec::len)).unwrap_or(1).max(1);
        let queens = |row: &Vec<Item>| row.iter().filter(|&&item| item == Item::Queen).count();
        let across = commonest(rows.iter().map(queens)).unwrap_or(1).max(1);
        let height = has_ended.then_some(self.rows.len());
        let by_queens = Some(width / across).filter(|&size| width % across == 0 && size >= TELLING);
        let grow = |rows: &mut Vec<_>, height: usize| {
            rows.extend(self.rows.iter().take(height).skip(rows.len()).map(squares))
        };

        // Unless they give a solution, the queens of a row may be too many or too few to go by.
        let size = match (sink.options().size.map(Size::get), by_queens, height) {
            (Some(size), ..) if width % size == 0 => size,
            (_, Some(size), _)
                if across == 1
                    && height.is_none_or(|height| !sink.options().partial || height >= size) =>
            {
                size
            }
            (_, Some(size), _)
                if {
                    grow(&mut rows, size);
                    board(&rows[..size.min(rows.len())], 0, size, width).is_solution()
                } =>
            {
                size
            }
            (.., Some(height)) if height >= TELLING && width % height == 0 => height,
            (_, Some(size), _) => size,
            _ => width,
        };
        if size > MAX_SIZE {
            return Err(too_wide(line, size));
        }
        grow(&mut rows, size);
        rows.truncate(size);
        for start in (0..width).step_by(size) {
            sink.take(
                line,
                Found::certain(InputFormat::Grid, board(&rows, start, size, width)),
            )?;
        }
        self.rows.drain(..rows.len());
        Ok(())
    }

    /// The places of the gaps between framed boards, if those are as wide as a square and look like an empty one.
    fn gaps(&self) -> Option<Vec<usize>> {
        let rows = self.rows.iter().take(LEADING).map(|(_, items)| items);
        let queens = |items: &Vec<Item>| items.iter().filter(|&&item| item == Item::Queen).count();
        let (width, across) = commonest(rows.clone().map(|items| (items.len(), queens(items))))?;
        let step = (across > 1 && (width + 1) % across == 0).then(|| (width + 1) / across)?;
        let gaps = (1..across).map(|board| board * step - 1).collect_vec();
        let has_gaps =
            |items: &Vec<Item>| gaps.iter().all(|&gap| items.get(gap) == Some(&Item::Empty));
        (step > TELLING && rows.clone().all(has_gaps)).then_some(gaps)
    }

    /// The places at which rows have labels. Among zeros and ones, those of two ranks look like squares.
    fn labels(&self) -> Vec<usize> {
        let rows = self.rows.iter().take(2 * LEADING);
        let counts = rows
            .clone()
            .flat_map(|(_, items)| items.iter().positions(|&item| item == Item::Label))
            .counts();
        counts
            .into_iter()
            .filter(|&(_, count)| count >= rows.len().min(2))
            .map(|(place, _)| place)
            .sorted()
            .collect()
    }
}

/// One of the boards in rows that should all have that width.
fn board(rows: &[Vec<Item>], start: usize, size: usize, width: usize) -> Shape {
    let is_odd = |row: &&Vec<Item>| {
        row.len() != width
            || row[start..start + size]
                .iter()
                .any(|item| !matches!(item, Item::Queen | Item::Empty))
    };
    // A flaw in most rows is more likely one of this reading.
    let likeness = if 3 * rows.iter().filter(is_odd).count() <= rows.len() {
        size
    } else {
        0
    };
    if let Some(place) = rows.iter().position(|row| row.len() != width) {
        return Shape::Damaged(
            format!(
                "row {} has {} squares, and others have {width}",
                place + 1,
                rows[place].len()
            ),
            likeness,
        );
    }
    let rows = rows.iter().map(|row| &row[start..start + size]);
    for (row, items) in (1..).zip(rows.clone()) {
        let stranger = items.iter().find_map(|item| match item {
            Item::Stranger(character) => Some(quoted(&character.to_string())),
            Item::Label => Some("a number".into()),
            _ => None,
        });
        if let Some(stranger) = stranger {
            return Shape::Damaged(
                format!("row {row} has {stranger}, which is neither a queen nor an empty square"),
                likeness,
            );
        }
    }
    Shape::drawn(
        &rows
            .map(|items| {
                items
                    .iter()
                    .map(|&item| item == Item::Queen)
                    .collect::<Row>()
            })
            .collect_vec(),
    )
}
