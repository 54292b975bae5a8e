//! A fault in what was read, and its place.

use std::fmt;
use std::path::Path;

use super::wording::plain_path;

/// Something wrong in a file of boards. A fault prints as `boards.csv, line 14: ` and the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The name of the file.
    pub file: String,
    /// From 1, unless the fault is of the whole file. In Parquet it is the row.
    pub line: Option<u64>,
    /// Which board of that line, from 1.
    pub board: u32,
    /// What is wrong, in one line.
    pub reason: String,
    counts_rows: bool,
}

impl Fault {
    pub(crate) fn of_file(path: &Path, reason: String) -> Self {
        Self {
            file: plain_path(path),
            line: None,
            board: 1,
            reason,
            counts_rows: false,
        }
    }

    pub(crate) fn at(self, line: u64, counts_rows: bool) -> Self {
        Self {
            line: Some(line),
            counts_rows,
            ..self
        }
    }

    /// Such as `line 14`, or `line 14, board 3`.
    pub(crate) fn place(&self) -> Option<String> {
        let line = format!(
            "{} {}",
            if self.counts_rows { "row" } else { "line" },
            self.line?
        );
        Some(if self.board > 1 {
            format!("{line}, board {}", self.board)
        } else {
            line
        })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.place().map(|place| format!(", {place}"));
        write!(
            f,
            "{}{}: {}",
            self.file,
            place.unwrap_or_default(),
            self.reason
        )
    }
}
