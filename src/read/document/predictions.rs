//! The predictions of a file, each as a board of its puzzle's size or as nothing.

use std::borrow::Cow;

use itertools::{Itertools, izip};
use serde_json::value::RawValue;

use super::content::Content;
use super::record::{Known, Record, has_board, plain_list};
use super::sheet::Sheet;
use super::{Document, Prediction, prose};
use crate::board::Size;
use crate::error::{Error, Remedy, quoted};
use crate::read::cell::in_cell;
use crate::read::found::{Found, Setting, Shape, base_of_permutation, counts_up};
use crate::read::line;
use crate::read::stop::Stop;
use crate::read::table::no_column;
use crate::read::text::plain;
use crate::runtime::{Needs, map_in_order};

/// The records that a thread parses at once.
const AT_ONCE: usize = 1024;

/// A file's records, before their puzzles are known.
pub(crate) struct Records(Vec<Record>);

impl Records {
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// Where each record is a list of so many, those.
    pub(crate) fn flattened(&self, each: usize) -> Option<Self> {
        let parts = |record| parts_of(record).filter(|own| own.len() == each);
        let all: Vec<_> = self.0.iter().map(parts).collect::<Option<_>>()?;
        Some(Self(all.concat()))
    }

    /// How many predictions there are, if some record is a list of several boards.
    pub(crate) fn len_if_nested(&self) -> Option<usize> {
        let boards = |parts: &Vec<Record>| parts.iter().filter(|own| has_board(&own.text)).count();
        let parts = self.0.iter().map(parts_of);
        let is_nested = parts.clone().flatten().any(|own| boards(&own) > 1);
        is_nested.then(|| parts.map(|own| own.map_or(1, |own| own.len())).sum())
    }
}

/// Those of a list of lists or strings, as JSON or Python writes it.
fn parts_of(record: &Record) -> Option<Vec<Record>> {
    let start = record.text.strip_prefix('[')?.trim_start().chars().next()?;
    let text = match start {
        '\'' => Cow::Owned(record.text.replace('\'', "\"")),
        '[' | '"' | 'n' => Cow::Borrowed(&record.text),
        _ => return None,
    };
    let parts: Vec<&RawValue> = serde_json::from_str(&text).ok()?;
    let part = |part: &RawValue| {
        let text = serde_json::from_str(part.get()).unwrap_or_else(|_| part.get().to_owned());
        Record::of_text(record.line, text)
    };
    Some(parts.into_iter().map(part).collect())
}

impl Document<'_> {
    /// Plain text is cut so as to have the expected number, if it can be. With `has_key`, the file's own
    /// solutions are not taken for predictions.
    pub(crate) fn records(&self, expected: usize, has_key: bool) -> Result<Records, Error> {
        let refusal = |stop| self.origin().error(stop);
        Ok(Records(match (&self.content, self.options.column) {
            (Content::Table(sheet), name) => {
                let columns =
                    name.map_or_else(|| self.answers(sheet, has_key), |own| sheet.named(own));
                with_empty_lines(sheet.records(&columns.map_err(refusal)?), sheet, expected)
            }
            (_, Some(name)) => return Err(refusal(no_column(name, None))),
            (Content::List(records), None) => records.clone(),
            (Content::Text(text), None) => self.records_of_text(text, expected)?,
        }))
    }

    fn answers(&self, sheet: &Sheet, has_key: bool) -> Result<Vec<usize>, Stop> {
        let name = |columns: &Vec<usize>| quoted(&sheet.names[columns[0]]);
        let cause = match &sheet.answers(has_key)[..] {
            [only] => {
                self.tell(format!(
                    "the predictions are read from the column {}",
                    name(only)
                ));
                return Ok(only.clone());
            }
            [one, other, ..] => format!(
                "the columns {} and {} could both have the predictions",
                name(one),
                name(other)
            ),
            _ if has_key => "it has no column prediction, and no second file was given".into(),
            _ => "its columns seem to have puzzles or their key, and no predictions".into(),
        };
        Err(Stop::Unclear(None, cause, Remedy::NameTheColumn))
    }

    /// Fails if the rows are numbered for so many puzzles, and in another order than those.
    pub(crate) fn check_order(&self, of_puzzles: &Self, puzzles: usize) -> Result<(), Error> {
        let [own, theirs] = [&self.content, &of_puzzles.content].map(|content| match content {
            Content::Table(sheet) => sheet.shuffled(puzzles),
            _ => None,
        });
        match own {
            Some((name, numbers))
                if theirs.is_none_or(|(_, theirs)| !numbers.iter().dedup().eq(&theirs)) =>
            {
                Err(Error::Invalid(format!(
                    "{} is not in the order of its column {}: sort it by that, or leave that column out if the \
                     rows are in the puzzles' order",
                    self.name(),
                    quoted(name)
                )))
            }
            _ => Ok(()),
        }
    }

    /// Each record comes with the size of its puzzle. `usual_base` serves where the records show none.
    /// This adds a half to the control's work.
    pub(crate) fn predictions(
        &self,
        Records(records): Records,
        sizes: &[Size],
        usual_base: i64,
    ) -> Result<Vec<Prediction>, Error> {
        let (threads, mut boards) = (self.settings.workers(Needs::TREE)?.threads, Vec::new());
        let parse = |part: usize| {
            self.settings.control.check()?;
            let own = izip!(&records[part * AT_ONCE..], &sizes[part * AT_ONCE..]).take(AT_ONCE);
            self.settings
                .control
                .add_work(0.5 * own.len() as f64 / records.len() as f64);
            Ok::<_, Error>(
                own.map(|(record, size)| self.board_of(record, size.get()))
                    .collect_vec(),
            )
        };
        map_in_order(records.len().div_ceil(AT_ONCE), threads, parse, |more| {
            boards.extend(more);
            Ok(())
        })?;
        drop_index(&mut boards, sizes);
        let base = self
            .options
            .base
            .or_else(|| commonest_base(&boards, sizes))
            .unwrap_or(usual_base);
        if base != usual_base {
            self.tell(format!(
                "its predictions count from {base}, and the puzzles from {usual_base}"
            ));
        }
        let prediction = |(record, board, &size): (Record, Option<Known>, &Size)| {
            let position = match board {
                Some(Known::AsWritten(found)) if fits(&found, size.get()) => {
                    let by_column = found.by_column.unwrap_or(self.options.by_column);
                    found.shape.on(size, base, by_column).into_position()
                }
                Some(Known::Placed(position)) => Some(position).filter(|own| own.size() == size),
                _ => None,
            };
            Prediction {
                text: record.text,
                position,
            }
        };
        Ok(izip!(records, boards, sizes).map(prediction).collect())
    }

    /// The last board of that size in a record, since an answer comes after the thinking, or else the last of any.
    fn board_of(&self, Record { text, board, .. }: &Record, size: usize) -> Option<Known> {
        let format = self.options.format.filter(|own| own.is_one_line());
        let quickly = plain_list(text).filter(|own| {
            own.shape.len() == size && format.is_none_or(|format| format == own.format)
        });
        let found = || {
            let mut all = if format.is_some() {
                Vec::new()
            } else {
                in_cell(text.as_bytes())
            };
            let is_drawn = all.iter().any(|own| matches!(own.shape, Shape::Drawn(_)));
            if format.is_some() || text.contains('\n') && !is_drawn {
                all.extend(
                    text.lines()
                        .flat_map(|own| line::parse(&plain(own.as_bytes()), format)),
                );
            }
            let fits =
                |own: &Found| own.shape.len() == size && !matches!(own.shape, Shape::Damaged(..));
            let (best, lists) = (all.into_iter().max_by_key(fits), prose::lists(text, size));
            // Among the lists the order is known. One that ends the text also comes after any other layout.
            let is_last =
                |list: &Vec<i64>| match best.as_ref().filter(|own| fits(own)).map(|own| &own.shape)
                {
                    None => true,
                    Some(Shape::List(own))
                        if lists.contains(own) || base_of_permutation(own).is_none() =>
                    {
                        true
                    }
                    Some(_) => {
                        let end =
                            prose::lists(text.trim_end().lines().last().unwrap_or_default(), size);
                        is_drawn
                            && end.last() == Some(list)
                            && base_of_permutation(list).is_some()
                            && !counts_up(list)
                    }
                };
            let last = lists
                .last()
                .filter(|list| format.is_none() && is_last(list));
            let is_other = |list: &&Vec<i64>| {
                best.as_ref()
                    .is_none_or(|own| own.shape != Shape::List(list.to_vec()))
            };
            let last = last
                .filter(is_other)
                .map(|list| Found::of_numbers(list.clone(), Setting::Certain));
            last.or(best)
        };
        board
            .clone()
            .or_else(|| quickly.or_else(found).map(Known::AsWritten))
    }
}

/// A reader of CSV passes over empty lines. With one column they are empty cells, if that gives the expected number.
fn with_empty_lines(records: Vec<Record>, sheet: &Sheet, expected: usize) -> Vec<Record> {
    let Some(mut next) = sheet
        .lone_header
        .map(|line| line + 1)
        .filter(|_| records.len() < expected)
    else {
        return records;
    };
    let mut all = Vec::new();
    for record in &records {
        all.extend((next..record.line).map(|line| Record::of_text(line, "")));
        next = record.line + record.text.lines().count().max(1) as u64;
        all.push(record.clone());
    }
    if all.len() == expected { all } else { records }
}

/// Pairs and squares may be too few, which shows as empty rows.
fn fits(found: &Found, size: usize) -> bool {
    matches!(found.shape, Shape::Pairs(_, None) | Shape::Squares(_))
        || found.shape.own_size() == size
}

fn list_of(board: &mut Option<Known>) -> Option<&mut Vec<i64>> {
    match board {
        Some(Known::AsWritten(Found {
            shape: Shape::List(list),
            ..
        })) => Some(list),
        _ => None,
    }
}

/// Where most lists are one too long, and start with their own number.
fn drop_index(boards: &mut [Option<Known>], sizes: &[Size]) {
    for first in 0..=1 {
        let lists = izip!(first.., &mut *boards, sizes)
            .filter_map(|(number, board, size)| Some((number, list_of(board)?, size)));
        let (numbered, others): (Vec<_>, Vec<_>) = lists
            .partition(|(number, list, size)| list.len() == size.get() + 1 && list[0] == *number);
        if numbered.len() > others.len().max(1) {
            return numbered
                .into_iter()
                .for_each(|(_, list, _)| _ = list.remove(0));
        }
    }
}

/// As most of the boards count that have each column once, or else as more have a 0 or an n.
fn commonest_base(boards: &[Option<Known>], sizes: &[Size]) -> Option<i64> {
    let mut votes = [[0; 2]; 2];
    for (board, size) in izip!(boards, sizes) {
        let numbers = match board {
            Some(Known::AsWritten(found)) if fits(found, size.get()) => match &found.shape {
                Shape::List(list) => list.clone(),
                Shape::Pairs(pairs, _) => pairs.iter().map(|pair| pair[1]).collect(),
                _ => continue,
            },
            _ => continue,
        };
        let whole = base_of_permutation(&numbers).filter(|_| numbers.len() == size.get());
        whole.iter().for_each(|&base| votes[0][base as usize] += 1);
        votes[1][0] += u64::from(numbers.contains(&0));
        votes[1][1] += u64::from(numbers.contains(&(size.get() as i64)));
    }
    let decisive = votes.into_iter().find(|[zeros, ones]| zeros != ones);
    decisive.map(|[zeros, ones]| i64::from(ones > zeros))
}
