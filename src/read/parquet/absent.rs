//! Without the cargo feature `parquet`, opening a file fails.

use std::fs::File;

use csv::ByteRecord;

use crate::write::parquet::{NO_FEATURE, StoredRow, StoredType};

pub(crate) enum Rows {}

impl Rows {
    pub(crate) fn open(_: File) -> Result<(Vec<(String, StoredType)>, Self), String> {
        Err(NO_FEATURE.into())
    }
}

impl Iterator for Rows {
    type Item = Result<(ByteRecord, StoredRow), String>;

    fn next(&mut self) -> Option<Self::Item> {
        match *self {}
    }
}
