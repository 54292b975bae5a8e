//! One record of a file, and the quick tests of what it holds.

use crate::board::{Position, whole_number};
use crate::read::cell::in_cell;
use crate::read::found::{Found, Setting};

/// What may be one board.
#[derive(Clone)]
pub(super) struct Record {
    pub(super) line: u64,
    pub(super) text: String,
    /// Unless it is still to be found in the text.
    pub(super) board: Option<Known>,
}

#[derive(Clone)]
pub(super) enum Known {
    AsWritten(Found),
    Placed(Position),
}

impl Record {
    pub(super) fn of_text(line: u64, text: impl Into<String>) -> Self {
        let (text, board) = (text.into(), None);
        Self { line, text, board }
    }
}

pub(super) fn has_board(text: &str) -> bool {
    in_cell(text.as_bytes()).iter().any(Found::is_convincing)
}

/// Whole numbers and nothing else, within one pair of brackets or none.
pub(super) fn plain_list(text: &str) -> Option<Found> {
    let text = text.trim().trim_start_matches('\'');
    let inner = text
        .strip_prefix(['[', '('])
        .and_then(|rest| rest.strip_suffix([']', ')']));
    let inner = inner.unwrap_or(text);
    // With both, the spaces may stand between pairs.
    let separator = if inner.contains(',') { ',' } else { ' ' };
    let words = inner
        .split(separator)
        .map(str::trim)
        .filter(|word| separator == ',' || !word.is_empty());
    let numbers: Vec<_> = words.map(whole_number).collect::<Option<_>>()?;
    (numbers.len() > 1 || matches!(numbers[..], [-1..=1]))
        .then(|| Found::of_numbers(numbers, Setting::Certain))
}
