//! The rows of any Parquet file, each both as JSON values and as it is stored. `absent.rs` stands
//! in for this folder without the cargo feature.

mod int96;
mod print;

use std::fs::File;
use std::sync::Arc;

use csv::ByteRecord;
use itertools::Itertools;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReader,
    ParquetRecordBatchReaderBuilder,
};
use parquet::basic::{ConvertedType, Type as Physical};
use parquet::errors::ParquetError;
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use parquet::schema::types::SchemaDescriptor;

use crate::write::parquet::{StoredRow, StoredType, VERSION_KEY, guarded, meaning, reinterpreted};
use print::printed;

/// A batch has so many rows, or about so many bytes if its rows are long.
const BATCH_ROWS: i64 = 1024;
const BATCH_BYTES: i64 = 1 << 20;

/// An error says what is wrong with the file.
pub(crate) struct Rows {
    batches: ParquetRecordBatchReader,
    types: Vec<StoredType>,
    waiting: std::vec::IntoIter<(ByteRecord, StoredRow)>,
}

impl Rows {
    /// With the name and the type of each column.
    pub(crate) fn open(file: File) -> Result<(Vec<(String, StoredType)>, Self), String> {
        guarded(|| {
            let metadata = ParquetMetaDataReader::new().parse_and_finish(&file)?;
            let schema = metadata.file_metadata().schema_descr();
            let options = ArrowReaderOptions::new().with_parquet_schema(bare_intervals(schema)?);
            let mut typed = ArrowReaderMetadata::load(&file, options)?;
            if schema
                .columns()
                .iter()
                .any(|leaf| leaf.physical_type() == Physical::INT96)
            {
                let options = ArrowReaderOptions::new()
                    .with_schema(int96::widened(&file, typed.schema())?.into());
                typed = ArrowReaderMetadata::try_new(typed.metadata().clone(), options)?;
            }
            let reader = ParquetRecordBatchReaderBuilder::new_with_metadata(file, typed);
            let mut keys = metadata.file_metadata().key_value_metadata().into_iter();
            let is_in_our_file = keys.any(|keys| keys.iter().any(|own| own.key == VERSION_KEY));
            let mut leaves = (0..schema.num_columns())
                .map(|leaf| {
                    let column = schema.get_column_root_idx(leaf);
                    (column, schema.column(leaf).self_type_ptr())
                })
                .into_group_map();
            let fields = reader.schema().fields().iter().enumerate();
            let types = fields.map(|(column, field)| StoredType {
                field: field.clone(),
                leaves: leaves.remove(&column).unwrap_or_default(),
                is_in_our_file,
            });
            let types = types.collect_vec();
            let columns = types
                .iter()
                .map(|own| (own.field.name().clone(), own.clone()));
            let columns = columns.collect();
            let rows = Self {
                batches: reader.with_batch_size(batch_rows(&metadata)).build()?,
                types,
                waiting: Default::default(),
            };
            Ok((columns, rows))
        })
    }

    /// Says whether there was another batch.
    fn refill(&mut self) -> Result<bool, ParquetError> {
        let Some(batch) = self.batches.next().transpose()?.map(Arc::new) else {
            return Ok(false);
        };
        let rows = printed(&batch, &self.types)?.into_iter().zip(0..);
        let rows = rows.map(|(values, row)| (values, StoredRow(batch.clone(), row)));
        self.waiting = rows.collect_vec().into_iter();
        Ok(true)
    }
}

impl Iterator for Rows {
    type Item = Result<(ByteRecord, StoredRow), String>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.waiting.as_slice().is_empty() {
            match guarded(|| self.refill()) {
                Ok(true) => {}
                Ok(false) => return None,
                Err(cause) => return Some(Err(cause)),
            }
        }
        self.waiting.next().map(Ok)
    }
}

/// The Arrow reader would drop an INTERVAL's months, so it is told that they are just twelve bytes.
fn bare_intervals(schema: &SchemaDescriptor) -> Result<Arc<SchemaDescriptor>, ParquetError> {
    let root = reinterpreted(&schema.root_schema_ptr(), &mut |leaf| {
        (meaning(leaf).0 == ConvertedType::INTERVAL).then_some((ConvertedType::NONE, None))
    })?;
    Ok(SchemaDescriptor::new(root).into())
}

fn batch_rows(metadata: &ParquetMetaData) -> usize {
    let groups = metadata.row_groups().iter();
    let bytes_each = groups.map(|group| group.total_byte_size() / group.num_rows().max(1));
    (BATCH_BYTES / bytes_each.max().unwrap_or(0).max(1)).clamp(1, BATCH_ROWS) as usize
}
