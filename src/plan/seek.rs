//! Finds a place in a listing by counting what comes before it, a row at a time.
//!
//! The search starts at the first match, and climbs towards the top row only as far as it must. So it never
//! counts many times more solutions than it skips, however large the board.

use itertools::Itertools;

use super::batch::Ranks;
use super::count::Count;
use super::list_plan::ListPlan;
use crate::board::{Size, Solution};
use crate::error::Error;
use crate::expr::{Predicate, Question};
use crate::field::Field;
use crate::runtime::Settings;

/// Fewer solutions are skipped sooner by listing them.
pub(super) const FEW: u64 = if cfg!(test) { 8 } else { 1 << 17 };
/// With no more open rows, a board has too few solutions to be worth a count of its own.
const FEW_ROWS: usize = if cfg!(test) { 3 } else { 12 };
/// With so many times the last column's solutions left to skip, all columns are counted in one go.
const MANY_COLUMNS: u128 = 3;

/// A place in a listing: so many matches after the start of those with some top rows.
pub(super) struct Start {
    /// Zero in the other rows.
    pub(super) top: Option<Solution>,
    pub(super) skipped: u64,
}

/// Where the match with so many before it stands. It may be past the end, and is for sure if there is nothing.
/// The question must be settled.
pub(super) fn seek(
    question: &Question,
    offset: u64,
    settings: &Settings,
) -> Result<Option<Start>, Error> {
    let (size, settings) = (question.size, &settings.aside());
    if offset < FEW {
        return Ok(Some(Start {
            top: None,
            skipped: offset,
        }));
    }
    let only_first = ListPlan {
        limit: Some(1),
        ..ListPlan::new(question, false, Ranks::default())
    };
    let Some(first) = only_first.boards(settings)?.pop() else {
        return Ok(None);
    };
    let mut seeker = Seeker {
        question,
        settings,
        left: offset.into(),
    };
    let (first, deepest) = (first.columns(), size.get().saturating_sub(FEW_ROWS));
    let mut climb = (0..=deepest).rev().map(|row| {
        let from = usize::from(first[row]) + usize::from(row < deepest);
        let passed = u128::from(offset) - seeker.left;
        let column = seeker.pass_columns(&first[..row], from, passed)?;
        Ok::<_, Error>(column.map(|column| [&first[..row], &[column]].concat()))
    });
    let Some(mut top) = climb.find_map(Result::transpose).transpose()? else {
        return Ok(None);
    };
    while seeker.left >= FEW.into() {
        let column = seeker.pass_columns(&top, 1, 0)?;
        top.push(column.expect("the next row's columns add up to the count"));
    }
    Ok(Some(Start {
        top: Some(Solution::from_valid_columns(size, top)),
        skipped: seeker.left as u64,
    }))
}

struct Seeker<'a> {
    question: &'a Question,
    settings: &'a Settings,
    /// The matches that are still to be skipped.
    left: u128,
}

impl Seeker<'_> {
    /// Skips the matches under the top rows, from a column of the next row on, and gives the first column
    /// that has too many. `usual` is about how many a column has, or 0.
    fn pass_columns(
        &mut self,
        top: &[u8],
        from: usize,
        mut usual: u128,
    ) -> Result<Option<u8>, Error> {
        let (size, mut all) = (self.question.size, None);
        for column in (from..=size.get()).filter(|&column| !top.contains(&(column as u8))) {
            if all.is_none() && usual > 0 && self.left > MANY_COLUMNS * usual {
                let by_column =
                    count(self.question, top, 1..=size.get()).by(Field::of_row(top.len() + 1));
                all = Some(by_column.run(self.settings)?);
            }
            let matches = match &all {
                Some(groups) => groups[column - 1].1.total,
                None => count(self.question, top, column..=column).total(self.settings)?,
            };
            match self.left.checked_sub(matches) {
                Some(left) => (self.left, usual) = (left, usual.max(matches)),
                None => return Ok(Some(column as u8)),
            }
        }
        Ok(None)
    }
}

fn count(question: &Question, top: &[u8], next: impl IntoIterator<Item = usize>) -> Count {
    Count::of(question.requiring(Predicate::starting(top, next, question.size))).classes(false)
}

/// How many solutions come before a board, which may have only its top rows.
pub(super) fn solutions_before(board: &Solution, settings: &Settings) -> Result<u64, Error> {
    let (all, columns) = (Question::everything(board.size()), board.columns());
    let rows = columns.iter().positions(|&column| column > 1);
    let earlier = rows
        .map(|row| count(&all, &columns[..row], 1..columns[row].into()).total(&settings.aside()));
    let sum = earlier.sum::<Result<u128, Error>>()?;
    u64::try_from(sum).map_err(|_| Error::Refused(format!("the id of {board} passes 64 bits")))
}

/// Up to so many solutions in a row, from the one with so many before it.
pub(super) fn solutions_from(
    size: Size,
    offset: u64,
    len: u64,
    settings: &Settings,
) -> Result<Option<ListPlan>, Error> {
    let plan = ListPlan {
        limit: Some(len),
        ..ListPlan::complete(size, false)
    };
    let start = seek(&Question::everything(size), offset, settings)?;
    Ok(start.map(|Start { top, skipped }| plan.starting(top, skipped)))
}
