//! Boards from files, and from arrays and tables that Python has written as files in memory.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use numpy::IntoPyArray;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use queens::{Error, Format, Input, Query, Size};

use crate::errors::Result;
use crate::listing::Flat;
use crate::memory::{FILE, Growing};
use crate::question::{Columns, Select};
use crate::running::Run;
use crate::table::Arrow;

#[derive(FromPyObject)]
pub struct Source {
    /// A path, or a name for the content.
    name: PathBuf,
    content: Option<PyBackedBytes>,
    column: Option<String>,
    format: Option<String>,
    zero_based: Option<bool>,
    by_column: bool,
    size: Option<usize>,
}

#[derive(FromPyObject)]
pub struct Kept {
    select: Select,
    fundamental: bool,
    limit: Option<u64>,
    skip_invalid: bool,
}

/// What the readers say of their files.
#[derive(Clone, Default)]
pub struct Notes(Arc<Mutex<Vec<String>>>);

impl Notes {
    pub fn take(&self) -> Vec<String> {
        self.0
            .lock()
            .map(|mut own| std::mem::take(&mut *own))
            .unwrap_or_default()
    }
}

impl Source {
    pub fn input(&self, Notes(notes): &Notes) -> std::result::Result<Input, Error> {
        let (notes, input) = (
            Arc::clone(notes),
            match &self.content {
                Some(bytes) => Input::from_bytes(&self.name.to_string_lossy(), bytes),
                None => Input::new([&self.name]),
            },
        );
        let input = input.by_column(self.by_column).on_note(move |note| {
            if let Ok(mut notes) = notes.lock() {
                notes.push(note.into());
            }
        });
        let input = self
            .column
            .iter()
            .fold(input, |input, name| input.column(name));
        let input = self.zero_based.into_iter().fold(input, Input::zero_based);
        let input = self
            .size
            .map(Size::new)
            .transpose()?
            .into_iter()
            .fold(input, Input::size);
        let format = self.format.as_deref().map(str::parse).transpose()?;
        Ok(format.into_iter().fold(input, Input::format))
    }
}

impl Kept {
    fn query(&self, input: Input, format: Format) -> std::result::Result<Query, Error> {
        let query = Query::new(input, format).select(&self.select.selection_with_columns()?);
        let query = query
            .fundamental(self.fundamental)
            .skip_invalid(self.skip_invalid);
        Ok(self.limit.into_iter().fold(query, Query::limit))
    }
}

/// The bytes of NumPy's file, and the notes.
#[pyfunction]
pub fn read(
    python: Python<'_>,
    source: Source,
    kept: Kept,
    zero_based: bool,
    run: Run,
) -> Result<(Flat<'_>, Vec<String>)> {
    let notes = Notes::default();
    let (bytes, ()) = run.run(python, |call| {
        let query = kept
            .query(source.input(&notes)?, Format::Npy)?
            .zero_based(zero_based)?;
        Growing::written(FILE, |out| query.write(&call.settings, out))
    })?;
    Ok((bytes.into_pyarray(python), notes.take()))
}

#[pyfunction]
pub fn tag(
    python: Python,
    source: Source,
    kept: Kept,
    columns: Columns,
    run: Run,
) -> Result<(Arrow, Vec<String>)> {
    let notes = Notes::default();
    let (table, ()) = run.run(python, |call| {
        let query = kept
            .query(source.input(&notes)?, Format::Parquet)?
            .zero_based(columns.zero_based)?;
        let fields = columns.properties(&kept.select.selection_with_columns()?)?;
        let query = fields.into_iter().try_fold(query, Query::properties)?;
        let query = columns.split()?.into_iter().try_fold(query, Query::split)?;
        Arrow::written(call, |out| query.write(&call.settings, out))
    })?;
    Ok((table, notes.take()))
}
