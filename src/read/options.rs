//! What a user can tell the reader.

use std::fmt;
use std::str::FromStr;

use crate::board::Size;
use crate::error::{Error, by_name};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Options {
    pub(crate) format: Option<InputFormat>,
    pub(crate) base: Option<i64>,
    pub(crate) by_column: bool,
    pub(crate) size: Option<Size>,
    /// Boards may lack queens, so their numbers say less about the size and the base.
    pub(crate) partial: bool,
}

/// A layout of boards to be read. The examples are the first solution of size 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InputFormat {
    /// `2 4 1 3`, with any separator or brackets.
    Columns,
    /// `2413`
    Digits,
    /// `(1,2) (2,4) (3,1) (4,3)`
    Pairs,
    /// `b4 d3 a2 c1`
    Algebraic,
    /// `1Q2/3Q/Q3/2Q1`
    Fen,
    /// `.Q.. ...Q Q... ..Q.` on one line.
    Rows,
    /// A line for each row, in any two symbols; also named `matrix`.
    Grid,
    /// A table, with a column for each row or one for the whole board.
    Csv,
    /// JSON, or JSON Lines; also named `jsonl`.
    Json,
    /// A table like one of CSV.
    Parquet,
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
        }
    }

    pub(super) fn is_one_line(self) -> bool {
        !matches!(self, Self::Grid | Self::Csv | Self::Json | Self::Parquet)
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
