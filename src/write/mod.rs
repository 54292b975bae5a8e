//! Writing boards and traces as text, Parquet, NumPy arrays and sheets of pictures.

pub(crate) mod cell;
mod computed;
mod grid;
mod listing;
mod notation;
mod npy;
#[cfg_attr(not(feature = "parquet"), path = "parquet/absent.rs")]
pub(crate) mod parquet;
mod record;
mod renderer;
mod segment;
mod sink;
mod steps;
mod style;
mod table;
#[cfg(test)]
mod tests;
mod text;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use itertools::Itertools;

pub use listing::Listing;
pub(crate) use renderer::{Piece, Renderer};
pub(crate) use sink::Sink;
#[cfg(feature = "routes")]
pub(crate) use steps::step_json;
#[cfg(feature = "cli")]
pub(crate) use style::MOST_ACROSS;
pub(crate) use style::{MOST_DRAWN, Style, TABLES};
pub(crate) use table::Columns;
#[cfg(feature = "dataset")]
pub(crate) use {grid::Grids, record::csv_text};

use crate::error::{Error, Remedy, by_name, quoted};
use crate::files::OutputFile;

pub(crate) const NO_PICTURES: &str = "a picture needs the cargo feature `pictures`";

/// A way to write solutions. The examples are the first solution of size 4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A header, then a row of fields for each solution.
    #[default]
    Csv,
    /// `2 4 1 3`
    Columns,
    /// Boards of rows like `+ X + +`, with a blank line between them.
    Grid,
    /// The same with `0 1 0 0`.
    Matrix,
    /// `b4 d3 a2 c1`
    Algebraic,
    /// `1Q2/3Q/Q3/2Q1 w - - 0 1`
    Fen,
    /// A JSON object of fields on each line.
    Jsonl,
    /// A binary table of fields, in which a board is a list of integers. Parquet needs the cargo feature `parquet`.
    Parquet,
    /// A NumPy array of `uint8`, with a row of columns for each board. All boards must have one size.
    Npy,
    /// A picture of up to 1,000 boards. Pictures need the cargo feature `pictures`.
    Svg,
    /// The same picture in pixels.
    Png,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Csv,
        Self::Columns,
        Self::Grid,
        Self::Matrix,
        Self::Algebraic,
        Self::Fen,
        Self::Jsonl,
        Self::Parquet,
        Self::Npy,
        Self::Svg,
        Self::Png,
    ];

    /// The name that `--format` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Csv => "csv",
            Self::Columns => "columns",
            Self::Grid => "grid",
            Self::Matrix => "matrix",
            Self::Algebraic => "algebraic",
            Self::Fen => "fen",
            Self::Jsonl => "jsonl",
            Self::Parquet => "parquet",
            Self::Npy => "npy",
            Self::Svg => "svg",
            Self::Png => "png",
        }
    }

    /// Whether the format is for looking at. A picture cannot be read back.
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Svg | Self::Png)
    }

    /// The format that a file's extension asks for, looking past `.gz` and `.zst`: a format's own
    /// name, `.txt` for grids, or `.ndjson`. A name with no extension asks for none.
    pub fn of_path(path: &Path) -> Result<Option<Self>, Error> {
        let format = |extension: String| match extension.as_str() {
            "txt" => Ok(Self::Grid),
            "ndjson" => Ok(Self::Jsonl),
            name => name.parse().map_err(|_| {
                let (extension, formats) =
                    (quoted(&format!(".{name}")), Self::ALL.iter().join(", "));
                Error::Invalid(format!("no format goes with the extension {extension}"))
                    .with_remedy(Remedy::NameTheFormat { formats })
            }),
        };
        OutputFile::extension(path).map(format).transpose()
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        by_name("format", text, Self::ALL)
    }
}
