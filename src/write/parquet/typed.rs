//! A user's own columns in a Parquet file that is written. The Arrow crates encode them.

use std::sync::Arc;

use arrow_array::{
    ArrayRef, BooleanArray, Float64Array, Int32Array, Int64Array, StringArray, UInt32Array,
    new_null_array,
};
use arrow_schema::{DataType, Field, FieldRef, Schema};
use itertools::{Itertools, izip};
use parquet::arrow::arrow_writer::{ArrowColumnWriter, ArrowRowGroupWriterFactory, compute_leaves};
use parquet::arrow::{
    ArrowSchemaConverter, add_encoded_arrow_schema_to_metadata, parquet_to_arrow_schema,
};
use parquet::basic::{ConvertedType, LogicalType};
use parquet::errors::ParquetError;
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::types::{SchemaDescriptor, Type, TypePtr};

use super::cells::Cells;
use super::stored::{StoredRow, meaning, reinterpreted};
use super::write::{root, writing};
use crate::error::Error;
use crate::write::Columns;
use crate::write::cell::CellType;

pub(super) struct TypedColumns {
    fields: Vec<FieldRef>,
    factory: ArrowRowGroupWriterFactory,
    /// For each leaf, its part of the group of rows.
    writers: Vec<ArrowColumnWriter>,
    /// For each leaf, how many of our own columns stand before it.
    places: Vec<usize>,
}

impl TypedColumns {
    /// Adds the columns to a file's schema, and Arrow's own types to its metadata, where readers
    /// find time zones, durations and categories.
    pub(super) fn after(
        schema: &mut Vec<TypePtr>,
        all: &Columns,
        properties: &mut WriterProperties,
    ) -> Result<Self, ParquetError> {
        let columns = &all.typed;
        let fields = columns.iter().map(|(name, own)| field(name, own).into());
        let fields: Vec<FieldRef> = fields.collect();
        let types: Vec<_> = izip!(&fields, columns)
            .map(|(field, (_, own))| parquet_type(field, own))
            .try_collect()?;
        let before = parquet_to_arrow_schema(&SchemaDescriptor::new(root(schema.clone())?), None)?;
        let arranged = all.arrange(before.fields(), &fields).cloned().collect_vec();
        add_encoded_arrow_schema_to_metadata(&Schema::new(arranged), properties);
        *schema = all.arrange(&*schema, &types).cloned().collect();
        let leaves = SchemaDescriptor::new(root(types.clone())?);
        let place = |leaf| {
            all.places
                .get(leaves.get_column_root_idx(leaf))
                .copied()
                .unwrap_or(usize::MAX)
        };

        // The factory takes its columns from a file, and is to make writers for these alone.
        let alone = SerializedFileWriter::new(Vec::new(), root(types)?, properties.clone().into())?;
        let factory =
            ArrowRowGroupWriterFactory::try_new(&alone, Schema::new(fields.clone()).into())?;
        Ok(Self {
            fields,
            writers: factory.create_column_writers(0)?,
            factory,
            places: (0..leaves.num_columns()).map(place).collect(),
        })
    }

    /// Gives the bytes that the group holds so far.
    pub(super) fn write(&mut self, arrays: &[ArrayRef]) -> Result<usize, ParquetError> {
        let mut writers = self.writers.iter_mut();
        for (field, array) in izip!(&self.fields, arrays) {
            izip!(compute_leaves(field, array)?, &mut writers)
                .try_for_each(|(leaf, writer)| writer.write(&leaf))?;
        }
        let each = self.writers.iter();
        Ok(each.map(ArrowColumnWriter::get_estimated_total_bytes).sum())
    }

    pub(super) fn end_group(
        &mut self,
        group: &mut SerializedRowGroupWriter<Vec<u8>>,
    ) -> Result<(), ParquetError> {
        self.append_before(usize::MAX, group)?;
        self.writers = self.factory.create_column_writers(0)?;
        Ok(())
    }

    /// Ends the columns that stand before one of our own, and have not ended yet.
    pub(super) fn append_before(
        &mut self,
        place: usize,
        group: &mut SerializedRowGroupWriter<Vec<u8>>,
    ) -> Result<(), ParquetError> {
        let later = self.places.iter().filter(|&&own| own > place).count();
        let mut due = self.writers.drain(..self.writers.len() - later);
        due.try_for_each(|writer| writer.close()?.append_to_row_group(group))
    }
}

/// Any may have nulls, for the rows of a file that lacks it.
fn field(name: &str, cell_type: &CellType) -> Field {
    let data_type = match cell_type {
        CellType::Stored(stored) => {
            return Field::clone(&stored.field)
                .with_name(name)
                .with_nullable(true);
        }
        CellType::Flag => DataType::Boolean,
        CellType::Small => DataType::Int32,
        CellType::Whole | CellType::Large => DataType::Int64,
        CellType::Real => DataType::Float64,
        CellType::Unknown | CellType::Text | CellType::Json => DataType::Utf8,
    };
    Field::new(name, data_type, true)
}

/// Arrow's own choice, with the meanings that it does not know put back.
fn parquet_type(field: &FieldRef, cell_type: &CellType) -> Result<TypePtr, ParquetError> {
    let schema = ArrowSchemaConverter::new().convert(&Schema::new([field.clone()]))?;
    let chosen = &schema.root_schema().get_fields()[0];
    match cell_type {
        CellType::Json => reinterpreted(chosen, &mut |_| {
            Some((ConvertedType::JSON, Some(LogicalType::Json)))
        }),
        CellType::Stored(stored) => {
            let mut leaves = stored.leaves.iter();
            reinterpreted(chosen, &mut |leaf: &Type| {
                let read = leaves.next()?;
                let is_alike = read.get_physical_type() == leaf.get_physical_type();
                Some(meaning(read)).filter(|read| {
                    is_alike
                        && !matches!(
                            read,
                            (ConvertedType::NONE, None) | (ConvertedType::DECIMAL, _)
                        )
                })
            })
        }
        _ => Ok(chosen.clone()),
    }
}

impl Cells {
    /// Adds a column from the text of its values, which must fit the type.
    pub(crate) fn push_printed(&mut self, cell_type: &CellType, values: &[Option<String>]) {
        fn parsed<T: std::str::FromStr>(value: &Option<String>) -> Option<T> {
            value.as_ref()?.parse().ok()
        }
        let each = values.iter();
        self.typed.push(match field("", cell_type).data_type() {
            other if matches!(cell_type, CellType::Stored(_)) => {
                new_null_array(other, values.len())
            }
            DataType::Boolean => Arc::new(BooleanArray::from_iter(each.map(parsed::<bool>))),
            DataType::Int32 => Arc::new(Int32Array::from_iter(each.map(parsed::<i32>))),
            DataType::Int64 => Arc::new(Int64Array::from_iter(each.map(parsed::<i64>))),
            DataType::Float64 => Arc::new(Float64Array::from_iter(each.map(parsed::<f64>))),
            _ => Arc::new(StringArray::from_iter(each.map(Option::as_deref))),
        });
    }

    /// Adds a column as it is in some rows of a file that is read.
    pub(crate) fn push_stored(&mut self, rows: &[&StoredRow], column: usize) -> Result<(), Error> {
        let runs = rows.chunk_by(|one, next| Arc::ptr_eq(&one.0, &next.0));
        let taken = runs.map(|run| {
            let places = UInt32Array::from_iter_values(run.iter().map(|row| row.1));
            arrow_select::take::take(run[0].0.column(column), &places, None)
        });
        self.typed.push(writing(|| {
            let taken: Vec<_> = taken.try_collect()?;
            let arrays = taken.iter().map(AsRef::as_ref).collect_vec();
            Ok(arrow_select::concat::concat(&arrays)?)
        })?);
        Ok(())
    }
}
