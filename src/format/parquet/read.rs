//! The rows of any Parquet file, as the text that CSV would have.

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};

use csv::ByteRecord;
use itertools::Itertools;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::record::reader::RowIter;
use parquet::schema::types::Type;

/// An error says what is wrong with the file.
pub(crate) struct Rows(RowIter<'static>);

impl Rows {
    /// With the names of the columns that are wanted. The others are never unpacked.
    pub(crate) fn open(
        file: File,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Result<(ByteRecord, Self), String> {
        guarded(|| {
            let reader = SerializedFileReader::new(file)?;
            let schema = reader.metadata().file_metadata().schema();
            let wanted = schema
                .get_fields()
                .iter()
                .filter(|column| is_wanted(column.name()));
            let names = wanted.clone().map(|column| column.name()).collect();
            let schema = Type::group_type_builder(schema.name())
                .with_fields(wanted.cloned().collect())
                .build()?;
            let rows = RowIter::from_file_into(Box::new(reader)).project(Some(schema))?;
            Ok((names, Self(rows)))
        })
    }
}

impl Iterator for Rows {
    type Item = Result<ByteRecord, String>;

    fn next(&mut self) -> Option<Self::Item> {
        let row = guarded(|| self.0.next().transpose()).transpose()?;
        Some(row.map(|row| {
            row.get_column_iter()
                .map(|(_, value)| as_text(value))
                .collect()
        }))
    }
}

fn as_text(value: &Field) -> String {
    match value {
        Field::Null => String::new(),
        Field::Str(text) => text.clone(),
        Field::Bytes(bytes) => String::from_utf8_lossy(bytes.data()).into(),
        Field::ListInternal(list) => list.elements().iter().join(" "),
        other => other.to_string(),
    }
}

/// The parquet crate panics on some damaged files.
fn guarded<T>(read: impl FnOnce() -> Result<T, ParquetError>) -> Result<T, String> {
    match catch_unwind(AssertUnwindSafe(read)) {
        Ok(outcome) => outcome.map_err(|error| error.to_string().replace(char::is_control, " ")),
        Err(_) => Err("its data do not fit its schema".into()),
    }
}
