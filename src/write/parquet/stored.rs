//! The types and the rows of a Parquet file that is read, kept so that they can be written again.

use std::sync::Arc;

use arrow_array::RecordBatch;
use arrow_schema::{DataType, FieldRef};
use itertools::Itertools;
use parquet::basic::{ConvertedType, LogicalType};
use parquet::errors::ParquetError;
use parquet::schema::types::{Type, TypePtr};

use crate::write::cell::CellType;

/// Which row of which batch.
#[derive(Clone)]
pub(crate) struct StoredRow(pub(crate) Arc<RecordBatch>, pub(crate) u32);

#[derive(Clone, Debug)]
pub(crate) struct StoredType {
    pub(crate) field: FieldRef,
    /// What the column's leaves are in the file. Arrow's types lack some of those, such as UUID and INTERVAL.
    pub(crate) leaves: Vec<TypePtr>,
    pub(crate) is_in_our_file: bool,
}

impl StoredType {
    /// The type for the column's values as text, where another file has another type under that name.
    pub(crate) fn loosened(&self) -> CellType {
        match self.field.data_type() {
            DataType::Null => CellType::Unknown,
            DataType::Boolean => CellType::Flag,
            DataType::UInt64 => CellType::Json,
            DataType::Int64 => CellType::Large,
            other if other.is_integer() => CellType::Whole,
            other if other.is_floating() => CellType::Real,
            other if other.is_nested() || other.is_numeric() => CellType::Json,
            _ => CellType::Text,
        }
    }

    /// Whether we computed the column. What we only carried may have nulls, or is text.
    pub(crate) fn is_ours(&self) -> bool {
        self.is_in_our_file && !self.field.is_nullable() && self.loosened() != CellType::Text
    }
}

impl PartialEq for StoredType {
    fn eq(&self, other: &Self) -> bool {
        let meanings = |own: &Self| own.leaves.iter().map(|leaf| meaning(leaf)).collect_vec();
        self.field.data_type() == other.field.data_type() && meanings(self) == meanings(other)
    }
}

pub(crate) type Meaning = (ConvertedType, Option<LogicalType>);

pub(crate) fn meaning(leaf: &Type) -> Meaning {
    let info = leaf.get_basic_info();
    (info.converted_type(), info.logical_type_ref().cloned())
}

/// The same schema, in which each leaf in turn may be given another meaning.
pub(crate) fn reinterpreted(
    schema: &TypePtr,
    change: &mut impl FnMut(&Type) -> Option<Meaning>,
) -> Result<TypePtr, ParquetError> {
    match &**schema {
        Type::GroupType { basic_info, fields } => {
            let fields = fields.iter().map(|field| reinterpreted(field, change));
            Ok(Arc::new(Type::GroupType {
                basic_info: basic_info.clone(),
                fields: fields.try_collect()?,
            }))
        }
        Type::PrimitiveType {
            basic_info,
            physical_type,
            type_length,
            ..
        } => match change(schema) {
            None => Ok(schema.clone()),
            Some((converted, logical)) => {
                Type::primitive_type_builder(basic_info.name(), *physical_type)
                    .with_repetition(basic_info.repetition())
                    .with_length(*type_length)
                    .with_converted_type(converted)
                    .with_logical_type(logical)
                    .build()
                    .map(Arc::new)
            }
        },
    }
}
