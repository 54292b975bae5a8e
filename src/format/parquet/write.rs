//! Encodes cells as a Parquet file, a group of rows at a time.

use std::sync::Arc;

use itertools::{Itertools, izip};
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical, ZstdLevel};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, Int32Type, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::Type;

use super::cells::{Cells, Column};
use crate::board::Symmetry;
use crate::error::Error;
use crate::field::{Compute, Field, FieldType};
use crate::format::Columns;

/// A group has exactly so many rows, so that the file does not depend on how they came in batches.
const GROUP_ROWS: usize = 1 << 17;
/// Only a user's own columns can end one sooner.
const GROUP_TEXT_BYTES: usize = 16 << 20;
/// The rows that are widened to Parquet's types at once.
const STEP: usize = 1024;
const FORMAT_VERSION: &str = "1";

/// It gives the bytes to be written, so that a failed write is reported as for any other format.
pub(crate) struct Encoder {
    writer: SerializedFileWriter<Vec<u8>>,
    /// Of each column. Text has none.
    types: Vec<Option<FieldType>>,
    waiting: Cells,
}

impl From<ParquetError> for Error {
    fn from(error: ParquetError) -> Self {
        std::io::Error::other(error).into()
    }
}

impl Encoder {
    pub(crate) fn new(columns: &Columns) -> Result<Self, Error> {
        let texts = columns.texts.iter();
        let schema = columns.arrange(
            |&field| type_of(field),
            texts.clone().map(|name| text(name)),
        );
        let schema = Type::group_type_builder("queens")
            .with_fields(schema.into_iter().map_ok(Arc::new).try_collect()?);
        let version = KeyValue::new("queens.format_version".into(), FORMAT_VERSION.to_owned());
        let properties = WriterProperties::builder()
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_key_value_metadata(Some(vec![version]));
        Ok(Self {
            writer: SerializedFileWriter::new(
                Vec::new(),
                schema.build()?.into(),
                properties.build().into(),
            )?,
            types: columns.arrange(|field| Some(field.field_type()), texts.map(|_| None)),
            waiting: Cells::default(),
        })
    }

    pub(crate) fn push(&mut self, cells: Cells) -> Result<Vec<u8>, Error> {
        self.waiting.append(cells);
        if self.waiting.rows >= GROUP_ROWS || self.waiting.text_bytes >= GROUP_TEXT_BYTES {
            let rest = self.waiting.split_off(self.waiting.rows.min(GROUP_ROWS));
            self.end_group()?;
            self.waiting = rest;
        }
        Ok(std::mem::take(self.writer.inner_mut()))
    }

    pub(crate) fn finish(mut self) -> Result<Vec<u8>, Error> {
        if self.waiting.rows > 0 {
            self.end_group()?;
        }
        Ok(self.writer.into_inner()?)
    }

    fn end_group(&mut self) -> Result<(), ParquetError> {
        let mut group = self.writer.next_row_group()?;
        for (column, field_type) in izip!(std::mem::take(&mut self.waiting).columns, &self.types) {
            let mut out = group.next_column()?.expect("the schema has each column");
            match (&column, field_type) {
                (Column::Codes(flags), Some(FieldType::Boolean)) => {
                    plain::<BoolType, _>(&mut out, flags, |&flag| flag == 1)
                }
                (Column::Codes(codes), Some(FieldType::Symmetry)) => {
                    let names = Symmetry::ALL.map(|symmetry| ByteArray::from(symmetry.name()));
                    plain::<ByteArrayType, _>(&mut out, codes, |&code| {
                        names[usize::from(code)].clone()
                    })
                }
                (Column::Codes(numbers), _) => {
                    plain::<Int32Type, _>(&mut out, numbers, |&number| number.into())
                }
                (Column::Ranks(ranks), _) => {
                    plain::<Int64Type, _>(&mut out, ranks, |&rank| rank as i64)
                }
                (Column::Texts(texts), _) => {
                    plain::<ByteArrayType, _>(&mut out, texts, |text| text.as_str().into())
                }
                (Column::Boards(columns, sizes), _) => lists(&mut out, columns, sizes),
            }?;
            out.close()?;
        }
        group.close().map(drop)
    }
}

fn plain<P: DataType, T>(
    out: &mut SerializedColumnWriter,
    values: &[T],
    widen: impl Fn(&T) -> P::T,
) -> Result<(), ParquetError> {
    values.chunks(STEP).try_for_each(|values| {
        let values = values.iter().map(&widen).collect_vec();
        out.typed::<P>().write_batch(&values, None, None).map(drop)
    })
}

fn lists(
    out: &mut SerializedColumnWriter,
    mut columns: &[u8],
    sizes: &[u8],
) -> Result<(), ParquetError> {
    sizes.chunks(STEP).try_for_each(|sizes| {
        // Level 0 starts a list, and level 1 goes on with it.
        let repeats = sizes
            .iter()
            .flat_map(|&size| (0..size).map(|row| i16::from(row > 0)))
            .collect_vec();
        let own = columns
            .split_off(..repeats.len())
            .expect("each board has its columns");
        let (values, present) = (
            own.iter().copied().map(i32::from).collect_vec(),
            vec![1; own.len()],
        );
        out.typed::<Int32Type>()
            .write_batch(&values, Some(&present), Some(&repeats))
            .map(drop)
    })
}

fn type_of(field: Field) -> Result<Type, ParquetError> {
    let name = field.to_string();
    let required = |name, physical| {
        Type::primitive_type_builder(name, physical)
            .with_repetition(Repetition::REQUIRED)
            .build()
    };
    match field.compute() {
        Compute::Flag(_) => required(&name, Physical::BOOLEAN),
        Compute::Number(_) | Compute::Column => required(&name, Physical::INT32),
        Compute::Id | Compute::ClassId => required(&name, Physical::INT64),
        Compute::Symmetry(_) => text(&name),
        Compute::Board(_) => {
            let list = Type::group_type_builder("list")
                .with_repetition(Repetition::REPEATED)
                .with_fields(vec![required("element", Physical::INT32)?.into()]);
            Type::group_type_builder(&name)
                .with_repetition(Repetition::REQUIRED)
                .with_logical_type(Some(LogicalType::List))
                .with_fields(vec![list.build()?.into()])
                .build()
        }
    }
}

fn text(name: &str) -> Result<Type, ParquetError> {
    Type::primitive_type_builder(name, Physical::BYTE_ARRAY)
        .with_repetition(Repetition::REQUIRED)
        .with_logical_type(Some(LogicalType::String))
        .build()
}
