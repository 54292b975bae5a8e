//! Without the cargo feature `parquet`, starting to read or to write a file fails.

use std::fs::File;

use csv::ByteRecord;

use crate::board::Size;
use crate::error::Error;
use crate::format::Columns;
use crate::plan::Batch;

const NO_FEATURE: &str = "Parquet needs the cargo feature `parquet`";

pub(crate) struct Cells;
pub(crate) struct Gatherer;
pub(crate) enum Encoder {}
pub(crate) enum Rows {}

impl Gatherer {
    pub(crate) fn new(_: &Columns, _: Size, _: bool) -> Self {
        Self
    }

    pub(crate) fn gather(&self, _: &Batch, _: &[ByteRecord]) -> Cells {
        Cells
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

impl Rows {
    pub(crate) fn open(_: File, _: impl Fn(&str) -> bool) -> Result<(ByteRecord, Self), String> {
        Err(NO_FEATURE.into())
    }
}

impl Iterator for Rows {
    type Item = Result<ByteRecord, String>;

    fn next(&mut self) -> Option<Self::Item> {
        match *self {}
    }
}
