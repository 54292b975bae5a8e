//! What a user can tell the reader.

use std::fmt;
use std::str::FromStr;

use crate::board::Size;
use crate::error::{Error, by_name};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options<'a> {
    pub(crate) format: Option<InputFormat>,
    /// The column or JSON member that has the boards.
    pub(crate) column: Option<&'a str>,
    pub(crate) base: Option<i64>,
    pub(crate) by_column: bool,
    pub(crate) size: Option<Size>,
    /// Boards may lack queens, so their numbers say less about the size and the base.
    pub(crate) partial: bool,
}

impl Options<'_> {
    /// That of a file which starts so, unless it is text.
    pub(super) fn binary_format(&self, head: &[u8]) -> Option<InputFormat> {
        let marks = [
            (InputFormat::Parquet, &b"PAR1"[..]),
            (InputFormat::Npy, b"\x93NUMPY"),
        ];
        let is_it = |&(format, mark): &_| head.starts_with(mark) || self.format == Some(format);
        marks.into_iter().find(is_it).map(|(format, _)| format)
    }

    pub(super) fn allows(&self, format: InputFormat) -> bool {
        self.format.is_none_or(|own| own == format)
    }
}

/// A layout of boards to be read. The examples are the first solution of size 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputFormat {
    /// `2 4 1 3`, with any separator or brackets, or a variable for each row.
    Columns,
    /// `2413`
    Digits,
    /// `(1,2) (2,4) (3,1) (4,3)`, a line for each queen, or a variable for each square.
    Pairs,
    /// `b4 d3 a2 c1`
    Algebraic,
    /// `1Q2/3Q/Q3/2Q1`
    Fen,
    /// `.Q.. ...Q Q... ..Q.` on one line, with or without gaps between the rows.
    Rows,
    /// A line for each row, in any two symbols; also named `matrix`.
    Grid,
    /// A table, with a column for each row or one for the whole board.
    Csv,
    /// JSON, or JSON Lines; also named `jsonl`.
    Json,
    /// A table like one of CSV.
    Parquet,
    /// A SAT solver's model, with a variable for each square: `v -1 2 -3 -4 …`
    Dimacs,
    /// A NumPy array.
    Npy,
}

impl InputFormat {
    /// Every layout.
    pub const ALL: &[Self] = &[
        Self::Columns,
        Self::Digits,
        Self::Pairs,
        Self::Algebraic,
        Self::Fen,
        Self::Rows,
        Self::Grid,
        Self::Csv,
        Self::Json,
        Self::Parquet,
        Self::Dimacs,
        Self::Npy,
    ];

    /// The name that `--input-format` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Columns => "columns",
            Self::Digits => "digits",
            Self::Pairs => "pairs",
            Self::Algebraic => "algebraic",
            Self::Fen => "fen",
            Self::Rows => "rows",
            Self::Grid => "grid",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Parquet => "parquet",
            Self::Dimacs => "dimacs",
            Self::Npy => "npy",
        }
    }

    pub(super) fn is_one_line(self) -> bool {
        use InputFormat::{Algebraic, Columns, Digits, Fen, Pairs, Rows};
        matches!(self, Columns | Digits | Pairs | Algebraic | Fen | Rows)
    }
}

impl fmt::Display for InputFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for InputFormat {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match &*text.trim().to_ascii_lowercase() {
            "matrix" => Ok(Self::Grid),
            "jsonl" => Ok(Self::Json),
            _ => by_name("input format", text, Self::ALL),
        }
    }
}
