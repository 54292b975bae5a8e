//! Counts, by keys and by squares.

use std::sync::Arc;

use arrow_array::builder::{Int32Builder, ListBuilder};
use arrow_array::{ArrayRef, BooleanArray, Decimal128Array, Int64Array, RecordBatch, StringArray};
use itertools::Itertools;
use pyo3::prelude::*;
use queens::{Count, Counts, FieldType, Group, Heatmap, Size, Value};

use crate::errors::Result;
use crate::question::{Select, properties};
use crate::running::Run;
use crate::table::Arrow;

#[pyfunction]
pub fn count(
    python: Python,
    n: usize,
    select: Select,
    classes: bool,
    run: Run,
) -> Result<Vec<u128>> {
    run.run(python, |call| {
        let count = Count::new(Size::new(n)?)
            .select(&select.selection()?)?
            .classes(classes);
        call.expect(|settings| count.estimate(settings));
        let columns = count.run(&call.settings)?[0].1.columns();
        Ok(columns.into_iter().map(|(_, count)| count).collect())
    })
}

#[pyfunction]
pub fn count_by(
    python: Python,
    n: usize,
    by: Vec<String>,
    select: Select,
    classes: bool,
    run: Run,
) -> Result<Arrow> {
    run.run(python, |call| {
        let selection = select.selection()?;
        let keys = properties(&selection, &by)?;
        let count = Count::new(Size::new(n)?)
            .select(&selection)?
            .classes(classes);
        let count = keys.iter().cloned().fold(count, Count::by);
        call.expect(|settings| count.estimate(settings));
        let groups = count.run(&call.settings)?;
        let of_keys = keys.iter().enumerate();
        let of_keys =
            of_keys.map(|(at, key)| (key.to_string(), key_column(&groups, at, key.field_type())));
        let names =
            Counts::default()
                .columns()
                .into_iter()
                .take(if classes { usize::MAX } else { 1 });
        let of_counts = names.enumerate().map(|(at, (name, _))| {
            let counts = groups.iter().map(|(_, counts)| counts.columns()[at].1);
            (name.to_owned(), count_column(&counts.collect_vec()))
        });
        Ok(RecordBatch::try_from_iter(of_keys.chain(of_counts))?.into())
    })
}

#[pyfunction]
pub fn heatmap(python: Python, n: usize, select: Select, run: Run) -> Result<Vec<Vec<u128>>> {
    run.run(python, |call| {
        let heatmap = Heatmap::new(Size::new(n)?).select(&select.selection()?)?;
        call.expect(|settings| heatmap.estimate(settings));
        Ok(heatmap.run(&call.settings)?)
    })
}

fn key_column(groups: &[Group], at: usize, field_type: FieldType) -> ArrayRef {
    let values = groups.iter().map(|(values, _)| &values[at]);
    match field_type {
        FieldType::Boolean => Arc::new(BooleanArray::from_iter(
            values.map(|own| Some(*own == Value::Boolean(true))),
        )),
        FieldType::Integer => Arc::new(Int64Array::from_iter(values.map(|own| match own {
            Value::Integer(number) => Some(*number),
            _ => None,
        }))),
        FieldType::Board => {
            let mut lists = ListBuilder::new(Int32Builder::new());
            lists.extend(values.map(|own| match own {
                Value::Board(board) => {
                    Some(board.columns().iter().map(|&column| Some(column.into())))
                }
                _ => None,
            }));
            Arc::new(lists.finish())
        }
        _ => Arc::new(StringArray::from_iter_values(values.map(Value::to_string))),
    }
}

/// Of 64 bits, unless one count needs more.
fn count_column(counts: &[u128]) -> ArrayRef {
    match counts
        .iter()
        .map(|&own| i64::try_from(own))
        .collect::<std::result::Result<Vec<_>, _>>()
    {
        Ok(narrow) => Arc::new(Int64Array::from(narrow)),
        Err(_) => {
            let wide = Decimal128Array::from_iter_values(counts.iter().map(|&own| own as i128));
            Arc::new(
                wide.with_precision_and_scale(38, 0)
                    .expect("Arrow allows 38 digits"),
            )
        }
    }
}
