//! Spark's and Hive's timestamps. Arrow reads them as nanoseconds, which wrap round outside the years 1677 to 2262.

use std::fs::File;
use std::sync::Arc;

use arrow_schema::{DataType, FieldRef, Schema, TimeUnit};
use parquet::column::reader::ColumnReader;
use parquet::errors::ParquetError;
use parquet::file::reader::{FileReader, SerializedFileReader};

const STEP: usize = 4096;

/// The schema, with microseconds for each column that has such a date, as 9999-12-31.
pub(super) fn widened(file: &File, schema: &Schema) -> Result<Schema, ParquetError> {
    let (file, mut fields) = (
        SerializedFileReader::new(file.try_clone()?)?,
        schema.fields().to_vec(),
    );
    let leaves = file.metadata().file_metadata().schema_descr();
    let is_int96 =
        |&leaf: &usize| leaves.column(leaf).physical_type() == parquet::basic::Type::INT96;
    for leaf in (0..leaves.num_columns()).filter(is_int96) {
        if has_far_date(&file, leaf)? {
            let field = &mut fields[leaves.get_column_root_idx(leaf)];
            *field = in_microseconds(field);
        }
    }
    Ok(Schema::new(fields))
}

fn has_far_date(file: &impl FileReader, leaf: usize) -> Result<bool, ParquetError> {
    for group in 0..file.num_row_groups() {
        let ColumnReader::Int96ColumnReader(mut column) =
            file.get_row_group(group)?.get_column_reader(leaf)?
        else {
            break;
        };
        loop {
            let (mut depths, mut repeats, mut times) = Default::default();
            if column
                .read_records(STEP, Some(&mut depths), Some(&mut repeats), &mut times)?
                .0
                == 0
            {
                break;
            } else if times
                .iter()
                .any(|time| time.to_micros().checked_mul(1000).is_none())
            {
                return Ok(true);
            }
        }
    }
    Ok(false)
}

fn in_microseconds(field: &FieldRef) -> FieldRef {
    let data_type = match field.data_type() {
        DataType::Timestamp(TimeUnit::Nanosecond, None) => {
            DataType::Timestamp(TimeUnit::Microsecond, None)
        }
        DataType::List(part) => DataType::List(in_microseconds(part)),
        DataType::Map(entry, is_sorted) => DataType::Map(in_microseconds(entry), *is_sorted),
        DataType::Struct(parts) => DataType::Struct(parts.iter().map(in_microseconds).collect()),
        other => other.clone(),
    };
    Arc::new((**field).clone().with_data_type(data_type))
}
