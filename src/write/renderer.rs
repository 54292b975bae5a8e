//! Turns batches of one size into pieces of output. Many threads may do so at once.

use csv::ByteRecord;

use super::computed::Computed;
use super::grid::Grids;
use super::notation::Notation;
use super::style::Style;
use super::table::{Columns, Rows};
use super::{Format, npy, parquet};
use crate::board::{Size, Solution};
use crate::error::Error;
use crate::plan::Batch;

pub(crate) enum Renderer {
    Rows(Rows),
    Notation(Notation),
    /// With the number that stand side by side.
    Grids(Grids, usize),
    Parquet(parquet::Gatherer),
    /// With whether columns count from 0.
    Array(Size, bool),
    Picture,
}

/// What a `Sink` takes.
pub(crate) enum Piece {
    Text(Vec<u8>),
    /// Text that starts with a blank line, which the very first piece does without.
    Spaced(Vec<u8>),
    /// A row of grids or a picture may span batches, so the sink draws these.
    Boards(Vec<Solution>),
    Cells(parquet::Cells),
    Array(Size, Vec<u8>),
}

impl Renderer {
    pub(crate) fn new(style: &Style, columns: &Columns, size: Size) -> Result<Self, Error> {
        let computed = || Computed::of_each(columns, size);
        Ok(match style.format {
            Format::Csv | Format::Columns => Self::Rows(Rows::new(
                columns,
                &computed()?,
                size,
                style.zero_based,
                false,
            )),
            Format::Jsonl => Self::Rows(Rows::new(
                columns,
                &computed()?,
                size,
                style.zero_based,
                true,
            )),
            Format::Grid | Format::Matrix => Self::Grids(
                Grids::in_format(style.format, size),
                style.across.unwrap_or(1),
            ),
            Format::Algebraic => Self::Notation(Notation::algebraic(size)),
            Format::Fen => Self::Notation(Notation::fen(size)),
            Format::Parquet => Self::Parquet(parquet::Gatherer::new(
                columns,
                computed()?,
                size,
                style.zero_based,
            )),
            Format::Npy => Self::Array(size, style.zero_based),
            Format::Svg | Format::Png => Self::Picture,
        })
    }

    /// If there are columns of text, `texts` has a record of them for each board.
    pub(crate) fn render(&self, batch: &Batch, texts: &[ByteRecord]) -> Result<Piece, Error> {
        let solutions = batch.boards.solutions;
        Ok(match self {
            Self::Rows(rows) => Piece::Text(rows.render(batch, texts)?),
            Self::Notation(notation) => Piece::Text(notation.render(solutions)),
            Self::Grids(grids, 1) => Piece::Spaced(grids.in_rows(solutions, 1)),
            Self::Grids(..) | Self::Picture => Piece::Boards(solutions.to_vec()),
            &Self::Array(size, zero_based) => Piece::Array(size, npy::rows(solutions, zero_based)),
            Self::Parquet(gatherer) => Piece::Cells(gatherer.gather(batch, texts)?),
        })
    }

    /// About the most that a board takes, if ranks have so many digits. Parquet is then compressed.
    pub(crate) fn bytes_each(&self, rank_digits: usize) -> usize {
        match self {
            Self::Rows(rows) => rows.records.longest_row(rank_digits),
            Self::Notation(notation) => notation.longest_row(),
            Self::Grids(grids, across) => grids.bytes_each(*across),
            Self::Parquet(gatherer) => gatherer.bytes_each(),
            Self::Array(size, _) => size.get(),
            Self::Picture => size_of::<Solution>(),
        }
    }
}
