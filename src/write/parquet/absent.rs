//! Without the cargo feature `parquet`, starting to write a file fails.

use csv::ByteRecord;

use crate::board::Size;
use crate::error::Error;
use crate::plan::Batch;
use crate::write::Columns;
use crate::write::cell::CellType;
use crate::write::computed::Computed;

pub(crate) const NO_FEATURE: &str = "Parquet needs the cargo feature `parquet`";

pub(crate) struct Cells;
pub(crate) struct Gatherer;
pub(crate) enum Encoder {}
#[derive(Clone)]
pub(crate) enum StoredRow {}
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum StoredType {}

impl Cells {
    pub(crate) fn push_printed(&mut self, _: &CellType, _: &[Option<String>]) {}

    pub(crate) fn push_stored(&mut self, _: &[&StoredRow], _: usize) -> Result<(), Error> {
        Ok(())
    }
}

impl StoredType {
    pub(crate) fn loosened(&self) -> CellType {
        match *self {}
    }

    pub(crate) fn is_ours(&self) -> bool {
        match *self {}
    }
}

impl Gatherer {
    pub(crate) fn new(_: &Columns, _: Vec<Computed>, _: Size, _: bool) -> Self {
        Self
    }

    pub(crate) fn gather(&self, _: &Batch, _: &[ByteRecord]) -> Result<Cells, Error> {
        Ok(Cells)
    }

    pub(crate) fn bytes_each(&self) -> usize {
        0
    }
}

impl Encoder {
    pub(crate) fn new(_: &Columns) -> Result<Self, Error> {
        Err(Error::Refused(NO_FEATURE.into()))
    }

    pub(crate) fn push(&mut self, _: Cells) -> Result<Vec<u8>, Error> {
        match *self {}
    }

    pub(crate) fn finish(self) -> Result<Vec<u8>, Error> {
        match self {}
    }
}
