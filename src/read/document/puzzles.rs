//! The partial boards of a file: those in its column `puzzle`, or else in any layout.

use csv::ByteRecord;
use itertools::{Itertools, izip};

use super::content::Content;
use super::record::{Record, plain_list};
use super::sheet::{PUZZLE, Sheet};
use super::{Document, Posed};
use crate::board::Size;
use crate::error::{Error, Remedy, quoted};
use crate::read::cell::{in_cell, number};
use crate::read::found::{BLANK, Found, Parsed, Shape, base_of_permutation};
use crate::read::options::Options;
use crate::read::stop::Stop;
use crate::read::text::is_comment;

impl Document<'_> {
    /// Whether each row names its puzzle.
    pub(crate) fn names_puzzles(&self) -> bool {
        matches!(&self.content, Content::Table(sheet) if sheet.column(PUZZLE).is_some())
    }

    /// With whether they count from 0. `column` is in place of `puzzle`, and `base` serves where the file shows none.
    pub(crate) fn puzzles(
        &self,
        column: Option<&str>,
        base: Option<i64>,
    ) -> Result<(Vec<Posed>, bool), Error> {
        let of_lines = self.full_lists().filter(|_| column.is_none());
        let sheet = match (&self.content, &of_lines) {
            (Content::Table(sheet), _) | (_, Some(sheet)) => sheet,
            _ => return self.partial_boards(column, base),
        };
        let columns = match (
            column,
            sheet.column(PUZZLE).or_else(|| sheet.beside_solutions()),
        ) {
            (Some(name), _) => sheet
                .named(name)
                .map_err(|stop| self.origin().error(stop))?,
            (None, Some(at)) => vec![at],
            (None, None) => return self.partial_boards(column, base),
        };
        let records = sheet.records(&columns);
        let shape = |record: &Record| {
            let found = plain_list(&record.text).or_else(|| in_cell(record.text.as_bytes()).pop());
            found.ok_or_else(|| {
                self.fault(
                    record.line,
                    format!(
                        "{} is no puzzle: mend it, or leave its row out",
                        quoted(&record.text)
                    ),
                )
            })
        };
        let shapes: Vec<_> = records.iter().map(shape).try_collect()?;
        let base = base_of(sheet, &shapes).or(base).ok_or_else(|| {
            let cause = "its puzzles could count from 0 or from 1".into();
            self.origin()
                .error(Stop::Unclear(None, cause, Remedy::NameTheBase))
        })?;
        let number_in =
            |name: &str, row: usize| number(sheet.rows[row].1.get(sheet.column(name)?)?.as_bytes());
        let [has_sizes, has_completions] =
            ["n", "completions"].map(|name| sheet.column(name).is_some());
        let posed = |(row, mut found, Record { line, .. }): (usize, Found, &Record)| {
            let own = match &mut found.shape {
                Shape::List(list) => {
                    list.iter_mut()
                        .filter(|own| **own == 0 && base == 1)
                        .for_each(|own| *own = BLANK);
                    Some(list.len())
                }
                shape => shape.states_size().then(|| shape.own_size()),
            };
            let stated = has_sizes
                .then(|| number_in("n", row)?.try_into().ok())
                .flatten();
            let Some(size) = stated.or(self.options.size.map(Size::get)).or(own) else {
                let cause = "a board that lacks queens does not show its size".into();
                return Err(self.origin().error(Stop::Unclear(
                    Some(*line),
                    cause,
                    Remedy::NameTheSize,
                )));
            };
            let size = Size::new(size).map_err(|error| self.fault(*line, error.message()))?;
            if let Some(own) = own.filter(|&own| own != size.get()) {
                let reason = format!(
                    "the puzzle has {own} rows, and the size is {size}: mend it, or leave it out"
                );
                return Err(self.fault(*line, reason));
            }
            let by_column = found.by_column.unwrap_or(self.options.by_column);
            let completions =
                has_completions.then(|| number_in("completions", row)?.try_into().ok());
            self.posed(
                *line,
                found.shape.on(size, base, by_column),
                completions.flatten(),
            )
        };
        Ok((
            izip!(0.., shapes, &records).map(posed).try_collect()?,
            base == 0,
        ))
    }

    /// Text in which each line is a list, and some mark their empty rows. A short one is then no mere start of a board.
    fn full_lists(&self) -> Option<Sheet> {
        let Content::Text(text) = &self.content else {
            return None;
        };
        let (mut sheet, mut marks_rows) = (Sheet::new(vec![PUZZLE.into()]), false);
        for (line, text) in izip!(1.., text.lines().map(str::trim))
            .filter(|(_, own)| !own.is_empty() && !is_comment(own))
        {
            let Shape::List(list) = plain_list(text)?.shape else {
                return None;
            };
            // A grid of zeros and ones has no higher number.
            let empty_rows = list.iter().map(|&own| {
                if own == BLANK {
                    2
                } else {
                    usize::from(own == 0)
                }
            });
            marks_rows |= empty_rows.sum::<usize>() > 1 && list.iter().any(|&own| own > 1);
            sheet.push(line, &ByteRecord::from(vec![text]));
        }
        Some(sheet).filter(|_| marks_rows && self.options.format.is_none())
    }

    fn partial_boards(
        &self,
        column: Option<&str>,
        base: Option<i64>,
    ) -> Result<(Vec<Posed>, bool), Error> {
        let options = Options {
            partial: true,
            column,
            base: base.or(self.options.base),
            ..self.options
        };
        let boards = self.boards(options, self.note)?.into_iter();
        let posed = boards.map(|(line, board)| self.posed(line, board, None));
        Ok((posed.try_collect()?, options.base == Some(0)))
    }

    fn posed(&self, line: u64, board: Parsed, completions: Option<u64>) -> Result<Posed, Error> {
        let position = match board {
            Parsed::Damaged(reason) => {
                return Err(self.fault(line, format!("{reason}: mend the puzzle, or leave it out")));
            }
            board => board
                .into_position()
                .expect("only a damaged board has none"),
        };
        Ok(Posed {
            line,
            position,
            completions,
        })
    }
}

/// A solution shows it best. A puzzle from 1 may have n, or several zeros, and one from 0 has no n.
fn base_of(sheet: &Sheet, puzzles: &[Found]) -> Option<i64> {
    let of_solution = sheet.column("solution").and_then(|at| {
        let mut lists = sheet
            .rows
            .iter()
            .filter_map(|(_, row)| plain_list(row.get(at)?));
        lists.find_map(|found| match found.shape {
            Shape::List(list) => base_of_permutation(&list),
            _ => None,
        })
    });
    let lists = puzzles.iter().filter_map(|found| match &found.shape {
        Shape::List(list) => Some(list),
        _ => None,
    });
    let zeros = |list: &Vec<i64>| list.iter().filter(|&&own| own == 0).count();
    let is_from_1 = lists
        .clone()
        .any(|list| list.contains(&(list.len() as i64)) || zeros(list) > 1);
    let is_from_0 = lists
        .clone()
        .any(|list| zeros(list) == 1 && list.contains(&BLANK));
    let has_no_numbers = puzzles
        .iter()
        .all(|found| !matches!(found.shape, Shape::List(_) | Shape::Pairs(..)));
    let has_zero = puzzles
        .iter()
        .any(|found| matches!(&found.shape, Shape::Pairs(pairs, _) if pairs.concat().contains(&0)));
    of_solution
        .or((is_from_1 || has_no_numbers).then_some(1))
        .or((is_from_0 || has_zero).then_some(0))
}
