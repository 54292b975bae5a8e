//! Encodes cells as a Parquet file, a group of rows at a time.

use std::sync::Arc;

use itertools::{Itertools, izip};
use parquet::basic::{Compression, LogicalType, Repetition, Type as Physical, ZstdLevel};
use parquet::data_type::{BoolType, ByteArray, ByteArrayType, DataType, Int32Type, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::metadata::KeyValue;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::types::{Type, TypePtr};

use super::cells::{Cells, Column};
use super::typed::TypedColumns;
use super::{VERSION_KEY, guarded};
use crate::board::Symmetry;
use crate::error::Error;
use crate::expr::Property;
use crate::field::{Compute, FieldType};
use crate::write::Columns;

/// A group has exactly so many rows, so that the file does not depend on how they came in batches.
const GROUP_ROWS: usize = 1 << 17;
/// A user's own columns are encoded as they come, so with them a group ends with a batch: the one
/// that reaches those rows or these bytes.
const GROUP_TYPED_BYTES: usize = 16 << 20;
/// The rows that are widened to Parquet's types at once.
const STEP: usize = 1024;
const FORMAT_VERSION: &str = "1";

/// An encoder gives the bytes to be written, so that a failed write is reported as for any other format.
pub(crate) struct Encoder {
    writer: SerializedFileWriter<Vec<u8>>,
    /// Of each column. Text has none.
    types: Vec<Option<FieldType>>,
    waiting: Cells,
    typed: Option<TypedColumns>,
}

/// Those of every file that we write.
pub(crate) fn properties() -> WriterProperties {
    let version = KeyValue::new(VERSION_KEY.into(), FORMAT_VERSION.to_owned());
    WriterProperties::builder()
        .set_compression(Compression::ZSTD(ZstdLevel::default()))
        .set_key_value_metadata(Some(vec![version]))
        .build()
}

pub(crate) fn writing<T>(write: impl FnOnce() -> Result<T, ParquetError>) -> Result<T, Error> {
    guarded(write).map_err(|cause| {
        Error::Refused(format!(
            "cannot write this as Parquet ({cause}): write csv or jsonl instead"
        ))
    })
}

impl Encoder {
    pub(crate) fn new(columns: &Columns) -> Result<Self, Error> {
        writing(|| {
            let texts = columns.text_names();
            let own = columns.arrange(
                columns.fields.iter().map(type_of),
                texts.clone().map(|name| text(&name)),
            );
            let mut schema: Vec<_> = own.map_ok(Arc::new).try_collect()?;
            let mut properties = properties();
            let typed = (!columns.typed.is_empty())
                .then(|| TypedColumns::after(&mut schema, columns, &mut properties))
                .transpose()?;
            Ok(Self {
                writer: SerializedFileWriter::new(Vec::new(), root(schema)?, properties.into())?,
                types: columns
                    .arrange(
                        columns.fields.iter().map(|field| Some(field.field_type())),
                        texts.map(|_| None),
                    )
                    .collect(),
                waiting: Cells::default(),
                typed,
            })
        })
    }

    pub(crate) fn push(&mut self, mut cells: Cells) -> Result<Vec<u8>, Error> {
        let arrays = std::mem::take(&mut cells.typed);
        self.waiting.append(cells);
        writing(|| {
            let is_full = self.waiting.rows >= GROUP_ROWS;
            if let Some(typed) = &mut self.typed {
                if typed.write(&arrays)? >= GROUP_TYPED_BYTES || is_full {
                    self.end_group()?;
                }
            } else if is_full {
                let rest = self.waiting.split_off(GROUP_ROWS);
                self.end_group()?;
                self.waiting = rest;
            }
            Ok(std::mem::take(self.writer.inner_mut()))
        })
    }

    pub(crate) fn finish(mut self) -> Result<Vec<u8>, Error> {
        writing(|| {
            if self.waiting.rows > 0 {
                self.end_group()?;
            }
            self.writer.into_inner()
        })
    }

    fn end_group(&mut self) -> Result<(), ParquetError> {
        let mut group = self.writer.next_row_group()?;
        for (place, column, field_type) in
            izip!(0.., std::mem::take(&mut self.waiting).columns, &self.types)
        {
            if let Some(typed) = &mut self.typed {
                typed.append_before(place, &mut group)?;
            }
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
                (Column::Numbers(flags), Some(FieldType::Boolean)) => {
                    plain::<BoolType, _>(&mut out, flags, |&flag| flag == 1)
                }
                (Column::Numbers(numbers), _) => {
                    plain::<Int64Type, _>(&mut out, numbers, |&number| number)
                }
                (Column::Texts(texts), _) => {
                    plain::<ByteArrayType, _>(&mut out, texts, |text| text.as_str().into())
                }
                (Column::Boards(columns, sizes), _) => lists(&mut out, columns, sizes),
            }?;
            out.close()?;
        }
        if let Some(typed) = &mut self.typed {
            typed.end_group(&mut group)?;
        }
        group.close().map(drop)
    }
}

pub(super) fn root(columns: Vec<TypePtr>) -> Result<TypePtr, ParquetError> {
    let root = Type::group_type_builder("queens").with_fields(columns);
    root.build().map(Arc::new)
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

fn type_of(property: &Property) -> Result<Type, ParquetError> {
    let name = property.to_string();
    let required = |name, physical| {
        Type::primitive_type_builder(name, physical)
            .with_repetition(Repetition::REQUIRED)
            .build()
    };
    let Some(field) = property.field() else {
        let is_flag = property.field_type() == FieldType::Boolean;
        return required(
            &name,
            if is_flag {
                Physical::BOOLEAN
            } else {
                Physical::INT64
            },
        );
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
