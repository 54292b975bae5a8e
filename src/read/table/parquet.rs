//! A table in a Parquet file.

use std::fs::File;
use std::io::{self, Seek};

use csv::ByteRecord;
use itertools::Itertools;

use super::choice;
use super::columns::Table;
use super::rows::Unfinished;
use crate::error::Error;
use crate::read::heading::{Cells, Column};
use crate::read::parquet::Rows;
use crate::read::resolver::Resolver;
use crate::read::source::Source;
use crate::read::stop::Stop;
use crate::read::stream::Stream;
use crate::runtime::Control;
use crate::write::cell::{CellType, unquoted};
use crate::write::parquet::{StoredRow, StoredType};

type Row = (ByteRecord, StoredRow);

pub(in crate::read) struct ParquetTable {
    pub(in crate::read) table: Table,
    columns: Vec<(String, StoredType)>,
    /// The rows that were read to find the boards.
    first: Vec<Row>,
    rest: Rows,
}

impl ParquetTable {
    pub(in crate::read) fn open(
        source: &Source,
        stream: Stream,
        column: Option<&str>,
    ) -> Result<Self, Stop> {
        let (columns, mut rest) = rows_of(source, stream)?;
        let first: Vec<_> = rest
            .by_ref()
            .take(choice::SAMPLE)
            .try_collect()
            .map_err(unreadable)?;
        let header = columns.iter().map(|(name, _)| name).collect();
        let rows = first
            .iter()
            .map(|(values, _)| values.iter().map(unquoted).collect());
        let rows = (0..).zip([header].into_iter().chain(rows)).collect_vec();
        Ok(Self {
            table: choice::under_header(&rows, column)?,
            columns,
            first,
            rest,
        })
    }

    /// Those beside the board.
    pub(in crate::read) fn columns(&self) -> Vec<Column> {
        let column = |&place: &usize| {
            let (name, stored) = &self.columns[place];
            Column::new(
                Some(name.as_bytes()),
                place,
                CellType::Stored(stored.clone()),
            )
        };
        self.table.beside.iter().map(column).collect()
    }

    pub(in crate::read) fn read_head(&self, resolver: &mut Resolver) -> Result<(), Stop> {
        read(&self.table, self.first.iter().cloned().map(Ok), resolver)
    }

    pub(in crate::read) fn read(
        self,
        control: &Control,
        resolver: &mut Resolver,
    ) -> Result<(), Stop> {
        let rest = self.rest.map(|row| {
            control.check()?;
            row.map_err(unreadable)
        });
        read(
            &self.table,
            self.first.into_iter().map(Ok).chain(rest),
            resolver,
        )
    }
}

/// Parquet is read from its end, so any but a plain file is first copied to one.
pub(in crate::read) fn rows_of(
    source: &Source,
    stream: Stream,
) -> Result<(Vec<(String, StoredType)>, Rows), Stop> {
    let file = if source.is_regular_file() && stream.compression.is_none() {
        File::open(&source.path)?
    } else {
        let copy = tempfile::tempfile();
        let mut copy = copy.map_err(|error| Error::writing(&std::env::temp_dir(), error))?;
        io::copy(&mut stream.into_lines().bytes, &mut copy)?;
        copy.rewind().map(|()| copy)?
    };
    Rows::open(file).map_err(unreadable)
}

fn read(
    table: &Table,
    rows: impl Iterator<Item = Result<Row, Stop>>,
    resolver: &mut Resolver,
) -> Result<(), Stop> {
    let (mut bare, mut cells) = (ByteRecord::new(), Cells::default());
    let mut unfinished = Unfinished::default();
    for (number, row) in (1..).zip(rows) {
        let (values, stored) = row?;
        bare.clear();
        bare.extend(values.iter().map(unquoted));
        table.pick(&values, &mut cells);
        cells.stored = Some(stored);
        table.row(number, (&bare, &cells), &mut unfinished, resolver)?;
    }
    unfinished.finish(resolver)?;
    resolver.settle()
}

pub(in crate::read) fn unreadable(cause: String) -> Stop {
    // This is how the crate says that it does not yet implement something.
    let reason = match cause.split_once("NYI: ") {
        Some((_, feature)) => format!(
            "it uses a feature of Parquet that cannot be read here ({feature}): save it with the usual settings, or as CSV"
        ),
        None => format!(
            "it cannot be read as Parquet, and may be cut off or damaged ({cause}): save or fetch it again"
        ),
    };
    Stop::Refusal(None, reason)
}
