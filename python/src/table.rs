//! Tables in Arrow's memory, and their way to and from other libraries.
//!
//! The library's Parquet is the source, so a table has exactly the columns and types of the command's files.

use std::ffi::CStr;

use arrow_array::cast::AsArray;
use arrow_array::ffi_stream::{FFI_ArrowArrayStream, RecordBatchStreamReader};
use arrow_array::types::{Float64Type, Int32Type, Int64Type};
use arrow_array::{Array, BooleanArray, RecordBatch, RecordBatchIterator, RecordBatchReader};
use arrow_json::WriterBuilder;
use arrow_json::writer::JsonArray;
use arrow_schema::{DataType, SchemaRef};
use arrow_select::filter::filter_record_batch;
use itertools::Itertools;
use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArray1};
use parquet::arrow::ArrowWriter;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use queens::Error;

use crate::errors::Result;
use crate::memory::{Growing, TABLE};
use crate::running::{Call, guarded};

const STREAM: &CStr = c"arrow_array_stream";
/// Enough to be quick, and few enough that no list's offsets pass 32 bits.
const BATCH_ROWS: usize = 1 << 14;

#[pyclass(frozen, module = "n_queens._native")]
pub struct Arrow {
    schema: SchemaRef,
    batches: Vec<RecordBatch>,
}

impl From<RecordBatch> for Arrow {
    fn from(batch: RecordBatch) -> Self {
        let (schema, batches) = (batch.schema(), vec![batch]);
        Self { schema, batches }
    }
}

impl Arrow {
    /// Of the Parquet that something writes, with what that returns.
    pub fn written<T>(
        call: &Call,
        write: impl FnOnce(&mut Growing) -> std::result::Result<T, Error>,
    ) -> Result<(Self, T)> {
        let (bytes, returned) = Growing::written(TABLE, write)?;
        Ok((
            Self::decoded(bytes, || Ok(call.control.check()?))?,
            returned,
        ))
    }

    fn decoded(parquet: Vec<u8>, go_on: impl Fn() -> Result<()>) -> Result<Self> {
        let builder = ParquetRecordBatchReaderBuilder::try_new(bytes::Bytes::from(parquet))?;
        let chunks = builder
            .metadata()
            .row_groups()
            .iter()
            .flat_map(|group| group.columns());
        TABLE.check(chunks.map(|chunk| 4.0 * chunk.num_values() as f64).sum())?;
        let reader = builder.with_batch_size(BATCH_ROWS).build()?;
        let schema = reader.schema();
        let batches = reader.map(|batch| go_on().and_then(|()| Ok(batch?)));
        Ok(Self {
            schema,
            batches: batches.try_collect()?,
        })
    }

    /// Nothing unless each cell is a list of as many columns, from −1 to 64.
    fn boards(&self, at: usize) -> Option<(Vec<i8>, usize)> {
        let (mut cells, mut width) = (Vec::new(), None);
        for batch in self.batches.iter().filter(|own| own.num_rows() > 0) {
            let lists = batch.column(at).as_list_opt::<i32>()?;
            let (values, ends) = (
                lists.values().as_primitive_opt::<Int32Type>()?,
                lists.value_offsets(),
            );
            let width = *width.get_or_insert(ends[1] - ends[0]);
            let values = Some(&values.values()[ends[0] as usize..ends[lists.len()] as usize])
                .filter(|own| own.iter().all(|column| (-1..=64).contains(column)))
                .filter(|_| {
                    values.null_count() == 0 && ends.windows(2).all(|own| own[1] - own[0] == width)
                })?;
            cells.extend(values.iter().map(|&column| column as i8));
        }
        Some((cells, width? as usize))
    }
}

#[pymethods]
impl Arrow {
    /// Takes over the stream in a capsule.
    #[staticmethod]
    fn from_stream(capsule: &Bound<PyCapsule>) -> Result<Self> {
        let stream = capsule
            .pointer_checked(Some(STREAM))?
            .cast::<FFI_ArrowArrayStream>();
        #[allow(unsafe_code)]
        // SAFETY: by Arrow's protocol a capsule of this name holds such a stream. Moving it out leaves it marked as released.
        let stream = unsafe { FFI_ArrowArrayStream::from_raw(stream.as_ptr()) };
        guarded(|| {
            let reader = RecordBatchStreamReader::try_new(stream)?;
            let schema = reader.schema();
            Ok(Self {
                schema,
                batches: reader.try_collect()?,
            })
        })
    }

    #[staticmethod]
    fn from_parquet(parquet: &[u8]) -> Result<Self> {
        guarded(|| Self::decoded(parquet.to_vec(), || Ok(())))
    }

    fn to_stream<'py>(&self, python: Python<'py>) -> PyResult<Bound<'py, PyCapsule>> {
        let reader = RecordBatchIterator::new(
            self.batches.clone().into_iter().map(Ok),
            self.schema.clone(),
        );
        PyCapsule::new_with_value(python, FFI_ArrowArrayStream::new(Box::new(reader)), STREAM)
    }

    fn to_parquet(&self, python: Python) -> Result<Vec<u8>> {
        python.detach(|| {
            guarded(|| {
                let mut writer = ArrowWriter::try_new(Vec::new(), self.schema.clone(), None)?;
                self.batches
                    .iter()
                    .try_for_each(|batch| writer.write(batch))?;
                Ok(writer.into_inner()?)
            })
        })
    }

    fn names(&self) -> Vec<String> {
        self.schema
            .fields()
            .iter()
            .map(|own| own.name().clone())
            .collect()
    }

    fn rows(&self) -> usize {
        self.batches.iter().map(RecordBatch::num_rows).sum()
    }

    /// There must be a flag for each row.
    fn filter(&self, kept: PyReadonlyArray1<bool>) -> Result<Self> {
        let kept = kept.as_array();
        let mut kept = kept.iter().copied();
        let batches = self.batches.iter().map(|batch| {
            let own = BooleanArray::from(Vec::from_iter(kept.by_ref().take(batch.num_rows())));
            filter_record_batch(batch, &own)
        });
        Ok(Self {
            schema: self.schema.clone(),
            batches: batches.try_collect()?,
        })
    }

    /// An array if the column has booleans, numbers or boards throughout, and otherwise nothing.
    fn array(&self, python: Python, at: usize) -> PyResult<Option<Py<PyAny>>> {
        let columns = self.batches.iter().map(|batch| batch.column(at));
        let array = match self.schema.field(at).data_type() {
            _ if columns.clone().any(|own| own.null_count() > 0) => return Ok(None),
            DataType::Boolean => Vec::from_iter(columns.flat_map(|own| own.as_boolean().values()))
                .into_pyarray(python)
                .into_py_any(python),
            DataType::Int32 => {
                let numbers = columns.flat_map(|own| own.as_primitive::<Int32Type>().values());
                Vec::from_iter(numbers.map(|&own| i64::from(own)))
                    .into_pyarray(python)
                    .into_py_any(python)
            }
            DataType::Int64 => {
                let numbers = columns.flat_map(|own| own.as_primitive::<Int64Type>().values());
                Vec::from_iter(numbers.copied())
                    .into_pyarray(python)
                    .into_py_any(python)
            }
            DataType::Float64 => {
                let numbers = columns.flat_map(|own| own.as_primitive::<Float64Type>().values());
                Vec::from_iter(numbers.copied())
                    .into_pyarray(python)
                    .into_py_any(python)
            }
            _ => match self.boards(at) {
                Some((cells, width)) => cells
                    .into_pyarray(python)
                    .reshape([self.rows(), width])?
                    .into_py_any(python),
                None => return Ok(None),
            },
        };
        array.map(Some)
    }

    /// Some columns of the first rows, as a list of objects.
    fn json(&self, columns: Vec<usize>, mut rows: usize) -> Result<Vec<u8>> {
        guarded(|| {
            let mut writer = WriterBuilder::new()
                .with_explicit_nulls(true)
                .build::<_, JsonArray>(Vec::new());
            for batch in &self.batches {
                let own = rows.min(batch.num_rows());
                writer.write(&batch.project(&columns)?.slice(0, own))?;
                rows -= own;
            }
            writer.finish()?;
            Ok(writer.into_inner())
        })
    }
}
