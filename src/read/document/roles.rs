//! What the columns of a table are for.
//!
//! The predictions are never told by what they hold: a poor model's have no boards, and the key beside them has.

use itertools::Itertools;

use super::record::{has_board, plain_list};
use super::sheet::{PUZZLE, SAMPLE, Sheet};
use crate::read::names::{is_index, tidy};

/// Our own columns that are never a prediction.
const OURS: [&str; 8] = [
    "n",
    "givens",
    PUZZLE,
    "completions",
    "solutions",
    "split",
    "canonical",
    "from_canonical",
];
/// A word of a name that shows the question or its key.
const SET: [&str; 11] = [
    "prompt",
    "question",
    "input",
    "instruction",
    "target",
    "label",
    "expected",
    "truth",
    "gold",
    "reference",
    "key",
];
/// The last word of a name that numbers the records, and of one that says where they came from.
const NUMBERING: [&str; 3] = ["id", "idx", "index"];
const ORIGIN: [&str; 5] = ["model", "name", "role", "reason", "timestamp"];

impl Sheet {
    /// The columns, or series of them, that could have the predictions. With `has_key`, or beside our
    /// `completions`, the column `solution` cannot.
    pub(super) fn answers(&self, has_key: bool) -> Vec<Vec<usize>> {
        let has_key = has_key || self.column("completions").is_some();
        let could_answer = |&at: &usize| {
            let name = tidy(&self.names[at]);
            let last = name.rsplit('_').next().unwrap_or_default();
            let is_other = OURS.contains(&&*name)
                || has_key && name == "solution"
                || name.split('_').any(|word| SET.contains(&word))
                || ORIGIN.contains(&last);
            !(is_other || self.is_numbering(at) || self.has_figures(at))
        };
        let alone = (0..self.names.len())
            .filter(could_answer)
            .map(|at| vec![at]);
        let series = self.series();
        let all = alone.filter(|own| {
            !series
                .iter()
                .any(|all| all.contains(&own[0]) && self.has_no_board(own[0]))
        });
        let all = all
            .chain(
                series
                    .iter()
                    .filter(|own| self.has_no_board(own[0]))
                    .cloned(),
            )
            .collect_vec();
        let is_named = |own: &&Vec<usize>| is_prediction(&self.names[own[0]]);
        match (
            self.column("prediction"),
            all.iter().filter(is_named).cloned().collect_vec(),
        ) {
            (Some(at), _) => vec![vec![at]],
            (_, named) if !named.is_empty() => named,
            _ => all,
        }
    }

    /// The one column of boards that stands beside a column of solutions.
    pub(super) fn beside_solutions(&self) -> Option<usize> {
        let solutions = self.column("solution")?;
        let is_own = |&at: &usize| {
            let name = tidy(&self.names[at]);
            let has_boards = self.cells(at).any(|cell| {
                has_board(cell) || plain_list(cell).is_some_and(|own| own.shape.len() > 2)
            });
            at != solutions && !["solutions", "canonical"].contains(&&*name) && has_boards
        };
        (0..self.names.len()).filter(is_own).exactly_one().ok()
    }

    /// A column that numbers so many things from 0 or 1, but not in order, with its numbers.
    pub(super) fn shuffled(&self, things: usize) -> Option<(&str, Vec<usize>)> {
        (0..self.names.len())
            .filter(|&at| self.is_numbering(at))
            .find_map(|at| {
                let last_digits = |cell: &str| {
                    cell.trim()
                        .rsplit(|c: char| !c.is_ascii_digit())
                        .next()?
                        .parse()
                        .ok()
                };
                let numbers = self.rows.iter().map(|(_, row)| last_digits(row.get(at)?));
                let numbers: Vec<usize> = numbers.collect::<Option<_>>()?;
                let (first, different) = (
                    *numbers.iter().min()?,
                    numbers.iter().copied().sorted().dedup(),
                );
                let is_whole = first <= 1 && different.eq(first..first + things);
                (is_whole && !numbers.is_sorted()).then(|| (&*self.names[at], numbers))
            })
    }

    fn cells(&self, at: usize) -> impl Iterator<Item = &str> {
        let cells = self
            .rows
            .iter()
            .take(SAMPLE)
            .filter_map(move |(_, row)| row.get(at));
        cells.map(str::trim).filter(|cell| !cell.is_empty())
    }

    fn is_numbering(&self, at: usize) -> bool {
        let name = tidy(&self.names[at]);
        name.is_empty()
            || is_index(&name) && self.has_figures(at)
            || name
                .rsplit('_')
                .next()
                .is_some_and(|last| NUMBERING.contains(&last))
    }

    fn has_no_board(&self, at: usize) -> bool {
        !self.cells(at).any(has_board)
    }

    /// Whether it has some numbers or booleans, and nothing else.
    fn has_figures(&self, at: usize) -> bool {
        let is_figure = |cell: &str| {
            cell.to_lowercase().parse::<bool>().is_ok()
                || cell.replace(',', ".").parse::<f64>().is_ok()
        };
        self.cells(at).next().is_some() && self.cells(at).all(is_figure) && self.has_no_board(at)
    }
}

pub(super) fn is_prediction(name: &str) -> bool {
    tidy(name).split('_').any(|word| word.starts_with("pred"))
}
