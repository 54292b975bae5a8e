//! Arrow's values as JSON. The Arrow crates print them, but for those that they would lose or garble.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use arrow_array::cast::AsArray;
use arrow_array::types::{Float16Type, Float32Type, Float64Type, IntervalMonthDayNanoType};
use arrow_array::{Array, IntervalMonthDayNanoArray, ListArray, RecordBatch, make_array};
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use arrow_json::writer::{Encoder, EncoderFactory, EncoderOptions, NullableEncoder, make_encoder};
use arrow_schema::{ArrowError, DataType, FieldRef};
use csv::ByteRecord;
use itertools::{Itertools, izip};
use parquet::basic::{ConvertedType, LogicalType};
use serde::de::IgnoredAny;

use crate::write::cell::{json_string, on_one_line};
use crate::write::parquet::{Meaning, StoredType, meaning};

/// A record for each row, with a JSON value for each column.
pub(super) fn printed(
    batch: &RecordBatch,
    types: &[StoredType],
) -> Result<Vec<ByteRecord>, ArrowError> {
    let leaves = types.iter().flat_map(|own| &own.leaves);
    let exceptions = Exceptions(Mutex::new(leaves.map(|leaf| meaning(leaf)).collect()));
    let options = EncoderOptions::default()
        .with_explicit_nulls(true)
        .with_encoder_factory(Arc::new(exceptions));
    let mut encoders: Vec<_> = izip!(types, batch.columns())
        .map(|(own, array)| make_encoder(&own.field, array, &options))
        .try_collect()?;
    let (mut record, mut value) = (ByteRecord::new(), Vec::new());
    let print = |row| {
        record.clear();
        for encoder in &mut encoders {
            encode(encoder, row, &mut value);
            record.push_field(&value);
        }
        record.clone()
    };
    Ok((0..batch.num_rows()).map(print).collect())
}

fn encode(encoder: &mut NullableEncoder, row: usize, value: &mut Vec<u8>) {
    value.clear();
    match encoder.is_null(row) {
        true => value.extend(b"null"),
        false => encoder.encode(row, value),
    }
}

/// What each leaf means in the file. Arrow asks for their encoders in that order.
#[derive(Debug)]
struct Exceptions(Mutex<VecDeque<Meaning>>);

struct Printed(Vec<Vec<u8>>);

impl Encoder for Printed {
    fn encode(&mut self, row: usize, out: &mut Vec<u8>) {
        out.extend(&self.0[row]);
    }
}

impl EncoderFactory for Exceptions {
    fn make_default_encoder<'a>(
        &self,
        field: &'a FieldRef,
        array: &'a dyn Array,
        options: &'a EncoderOptions,
    ) -> Result<Option<NullableEncoder<'a>>, ArrowError> {
        let values = match array.data_type() {
            // A JSON object can have only text for its keys.
            DataType::Map(entry, _) if !array.as_map().key_type().is_string() => {
                let map = array.as_map();
                let (offsets, entries) = (map.offsets().clone(), Arc::new(map.entries().clone()));
                let list = ListArray::try_new(entry.clone(), offsets, entries, None)?;
                Some(by_arrow(field, &list, options)?)
            }
            DataType::Dictionary(..) | DataType::RunEndEncoded(..) => None,
            other if other.is_nested() => None,
            _ => {
                let meaning = self.0.lock().expect("no panic holds it").pop_front();
                of_leaf(field, array, meaning.unwrap_or((ConvertedType::NONE, None)))?
            }
        };
        let nulls = array.nulls().cloned();
        Ok(values.map(|values| NullableEncoder::new(Box::new(Printed(values)), nulls)))
    }
}

fn by_arrow(
    field: &FieldRef,
    array: &dyn Array,
    options: &EncoderOptions,
) -> Result<Vec<Vec<u8>>, ArrowError> {
    let (mut encoder, mut value) = (make_encoder(field, array, options)?, Vec::new());
    let print = |row| {
        encode(&mut encoder, row, &mut value);
        value.clone()
    };
    Ok((0..array.len()).map(print).collect())
}

/// Arrow's general cast could stand for this and the next, but linking it slows the start of every command.
fn bytes_of(array: &dyn Array) -> Vec<Option<&[u8]>> {
    fn of_texts<'a>(texts: impl Iterator<Item = Option<&'a str>>) -> Vec<Option<&'a [u8]>> {
        texts.map(|text| text.map(str::as_bytes)).collect()
    }
    match array.data_type() {
        DataType::Utf8 => of_texts(array.as_string::<i32>().iter()),
        DataType::LargeUtf8 => of_texts(array.as_string::<i64>().iter()),
        DataType::Utf8View => of_texts(array.as_string_view().iter()),
        DataType::Binary => array.as_binary::<i32>().iter().collect(),
        DataType::LargeBinary => array.as_binary::<i64>().iter().collect(),
        DataType::BinaryView => array.as_binary_view().iter().collect(),
        _ => vec![None; array.len()],
    }
}

fn float_at(array: &dyn Array, row: usize) -> f64 {
    match array.data_type() {
        DataType::Float16 => array.as_primitive::<Float16Type>().value(row).to_f64(),
        DataType::Float32 => array.as_primitive::<Float32Type>().value(row).into(),
        _ => array.as_primitive::<Float64Type>().value(row),
    }
}

/// Nothing where Arrow's own way will do.
fn of_leaf(
    field: &FieldRef,
    array: &dyn Array,
    meaning: Meaning,
) -> Result<Option<Vec<Vec<u8>>>, ArrowError> {
    let usual = || by_arrow(field, array, &EncoderOptions::default());
    let fixed = || (0..array.len()).map(|row| array.as_fixed_size_binary().value(row));
    let or_usual = |own: Vec<Option<Vec<u8>>>| {
        let values = izip!(own, usual()?).map(|(own, usual)| own.unwrap_or(usual));
        Ok::<_, ArrowError>(values.collect())
    };
    let texts = |print: fn(&str) -> Option<Vec<u8>>| {
        let texts = bytes_of(array)
            .into_iter()
            .map(|bytes| str::from_utf8(bytes?).ok());
        or_usual(texts.map(|text| print(text?)).collect())
    };
    Ok(Some(match (array.data_type(), meaning) {
        (DataType::FixedSizeBinary(16), (_, Some(LogicalType::Uuid))) => {
            fixed().map(uuid).collect()
        }
        (DataType::FixedSizeBinary(12), (ConvertedType::INTERVAL, _)) => times(
            &IntervalMonthDayNanoArray::from_iter_values(fixed().map(interval)),
        ),
        (_, (ConvertedType::JSON, _) | (_, Some(LogicalType::Json))) => texts(|text| {
            let is_json = serde_json::from_str::<IgnoredAny>(text).is_ok();
            is_json.then(|| on_one_line(text.as_bytes()))
        })?,
        // Older programs and enums store text as plain bytes.
        (DataType::Binary | DataType::LargeBinary | DataType::BinaryView, _) => texts(|text| {
            let is_binary = text.contains(|c: char| c.is_control() && !c.is_whitespace());
            (!is_binary).then(|| json_string(text))
        })?,
        // JSON has no number for these, and Arrow would write null.
        (other, _) if other.is_floating() => {
            let name = |float: f64| (!float.is_finite()).then(|| json_string(&float.to_string()));
            or_usual(
                (0..array.len())
                    .map(|row| name(float_at(array, row)))
                    .collect(),
            )?
        }
        // A table of the named zones would add a third to the start of every command.
        (&DataType::Timestamp(unit, Some(ref zone)), _) if !zone.starts_with(['+', '-']) => {
            let in_utc = DataType::Timestamp(unit, Some("+00:00".into()));
            times(&make_array(
                array.to_data().into_builder().data_type(in_utc).build()?,
            ))
        }
        (other, _) if other.is_temporal() => times(array),
        _ => return Ok(None),
    }))
}

fn uuid(bytes: &[u8]) -> Vec<u8> {
    let hex = |part| format!("{:02x}", <[u8]>::iter(&bytes[part]).format(""));
    json_string(&[0..4, 4..6, 6..8, 8..10, 10..16].map(hex).join("-"))
}

fn interval(bytes: &[u8]) -> <IntervalMonthDayNanoType as arrow_array::ArrowPrimitiveType>::Native {
    let [months, days, milliseconds] = [0, 1, 2].map(|at| bytes.as_chunks().0[at]);
    IntervalMonthDayNanoType::make_value(
        i32::from_le_bytes(months),
        i32::from_le_bytes(days),
        i64::from(u32::from_le_bytes(milliseconds)) * 1_000_000,
    )
}

/// A calendar has no name for some values. DuckDB and PostgreSQL store infinity as the largest.
fn times(array: &dyn Array) -> Vec<Vec<u8>> {
    let (formatter, data) = (
        ArrayFormatter::try_new(array, &FormatOptions::new()).ok(),
        array.to_data(),
    );
    let unnamed = |row: usize| {
        let (ticks, most) = match array.data_type().primitive_width() {
            Some(4) => (data.buffer::<i32>(0)[row].into(), i32::MAX.into()),
            _ => (data.buffer::<i64>(0)[row], i64::MAX),
        };
        match ticks {
            _ if ticks == most => "infinity".into(),
            _ if ticks <= -most => "-infinity".into(),
            _ => format!("{ticks} as {}", array.data_type()),
        }
    };
    let print = |row| {
        let named = formatter.as_ref().map(|own| own.value(row).try_to_string());
        json_string(&named.and_then(Result::ok).unwrap_or_else(|| unnamed(row)))
    };
    (0..array.len()).map(print).collect()
}
