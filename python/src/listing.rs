//! Solutions as arrays and as tables. An array leaves as flat bytes, and gets its shape in Python.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};

use numpy::{IntoPyArray, PyArray1};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use queens::{
    Error, Field, FieldType, Format, Listing, Property, Sample, SampleMethod, Search, Size, Solve,
};

use crate::errors::{Failure, Result};
use crate::memory::{Growing, SAMPLE, SOLUTIONS, TABLE, rows};
use crate::question::{Columns, Listed, Select};
use crate::running::{Call, Run, guarded, worker};
use crate::table::Arrow;

/// No listing up to this size is large enough to be worth an estimate.
const SMALL: usize = 12;

pub type Flat<'py> = Bound<'py, PyArray1<u8>>;
type Pieces = Receiver<Result<Vec<u8>>>;

#[pyfunction]
pub fn solutions(
    python: Python<'_>,
    listed: Listed,
    zero_based: bool,
    run: Run,
) -> Result<Flat<'_>> {
    let bytes = run.run(python, |call| {
        let (search, mut all) = (
            listed.search(&listed.select.selection()?)?,
            Growing::new(SOLUTIONS),
        );
        if listed.n > SMALL {
            let estimate = search.estimate(&call.settings)?;
            all.expect(estimate.boards * listed.n as f64)?;
            call.expect(|_| Ok(estimate));
        }
        search.map_batches(
            &call.settings,
            |batch| rows(batch, zero_based),
            |more| all.push(&more),
        )?;
        Ok(all.finish())
    })?;
    Ok(bytes.into_pyarray(python))
}

#[pyfunction]
pub fn table(python: Python, listed: Listed, columns: Columns, run: Run) -> Result<Arrow> {
    run.run(python, |call| {
        let selection = listed.select.selection()?;
        let usual = || {
            Field::defaults()
                .map(Property::from)
                .chain(selection.defined())
                .collect()
        };
        let fields = columns.properties(&selection)?.unwrap_or_else(usual);
        let width = |field: &Property| match field.field_type() {
            _ if field.field() == Some(Field::Q) => 4 * listed.n,
            FieldType::Board => 4 * listed.n + 4,
            FieldType::Boolean => 1,
            _ => 8,
        };
        let bytes_each: usize = fields.iter().map(width).sum();
        let listing =
            Listing::new(listed.search(&selection)?, Format::Parquet).properties(fields)?;
        let listing = columns
            .split()?
            .into_iter()
            .try_fold(listing.zero_based(columns.zero_based)?, Listing::split)?;
        if listed.n > SMALL {
            let estimate = listing.estimate(&call.settings)?;
            TABLE.check(estimate.boards * bytes_each as f64)?;
            call.expect(|_| Ok(estimate));
        }
        Arrow::written(call, |out| listing.write(&call.settings, out)).map(|(table, ())| table)
    })
}

#[derive(FromPyObject)]
pub struct Draw {
    count: u64,
    seed: u64,
    distinct: bool,
    fundamental: bool,
    method: String,
}

/// With whether the walk drew it.
#[pyfunction]
pub fn sample(
    python: Python<'_>,
    n: usize,
    select: Select,
    draw: Draw,
    zero_based: bool,
    run: Run,
) -> Result<(Flat<'_>, bool)> {
    let (bytes, method) = run.run(python, |call| {
        let sample = Sample::new(Size::new(n)?).select(&select.selection()?)?;
        let sample = sample
            .count(draw.count)
            .seed(draw.seed)
            .method(draw.method.parse()?);
        let (sample, mut all) = (
            sample.distinct(draw.distinct).fundamental(draw.fundamental),
            Growing::new(SAMPLE),
        );
        all.expect(draw.count as f64 * n as f64)?;
        let method = sample.chosen_method(&call.settings)?;
        call.expect(|settings| sample.estimate(settings));
        sample.for_each_batch(&call.settings, |batch| all.push(&rows(batch, zero_based)))?;
        Ok((all.finish(), method))
    })?;
    Ok((bytes.into_pyarray(python), method == SampleMethod::Walk))
}

/// Empty if there is no solution.
#[pyfunction]
pub fn solve(
    python: Python<'_>,
    n: usize,
    select: Select,
    seed: u64,
    zero_based: bool,
    run: Run,
) -> Result<Flat<'_>> {
    let found = run.run(python, |call| {
        let solve = Solve::new(Size::new(n)?).select(&select.selection()?)?;
        Ok(solve.seed(seed).run(&call.settings)?)
    })?;
    Ok(rows(found.as_slice(), zero_based).into_pyarray(python))
}

/// A listing that runs one piece ahead of its reader.
#[pyclass(frozen, module = "n_queens._native")]
pub struct Batches {
    search: Search,
    /// Of each piece but the last.
    bytes: usize,
    zero_based: bool,
    run: Run,
    call: Arc<Call>,
    /// From the first piece on, with the process that has the threads.
    started: Mutex<Option<(u32, Pieces)>>,
}

#[pymethods]
impl Batches {
    #[new]
    fn new(
        python: Python,
        listed: Listed,
        rows: usize,
        zero_based: bool,
        run: Run,
    ) -> Result<Self> {
        let search = run.run(python, |_| Ok(listed.search(&listed.select.selection()?)?))?;
        Ok(Self {
            search,
            bytes: rows.saturating_mul(listed.n),
            zero_based,
            call: Arc::new(run.call()?),
            run,
            started: Mutex::new(None),
        })
    }

    /// Nothing after the last.
    fn next_piece<'py>(&self, python: Python<'py>) -> Result<Option<Flat<'py>>> {
        self.run.tick(python, &self.call)?;
        let piece = python.detach(|| {
            let mut started = self.started.lock().unwrap_or_else(PoisonError::into_inner);
            let (process, receiver) = match &mut *started {
                Some(own) => own,
                None => started.insert((std::process::id(), self.start()?)),
            };
            if *process != std::process::id() {
                let cause = "these batches were begun in another process: call batches() in the worker, with its offset";
                return Err(Failure(PyRuntimeError::new_err(cause)));
            }
            self.run.wait(&self.call, receiver)?.transpose()
        })?;
        Ok(piece.map(|own| own.into_pyarray(python)))
    }
}

impl Batches {
    fn start(&self) -> PyResult<Pieces> {
        let (search, call, bytes, zero_based) = (
            self.search.clone(),
            Arc::clone(&self.call),
            self.bytes,
            self.zero_based,
        );
        let (sender, receiver) = mpsc::sync_channel(0);
        worker().spawn(move || {
            let send = |piece: Growing| {
                sender
                    .send(Ok(piece.finish()))
                    .map_err(|_| Error::Cancelled)
            };
            let list = || {
                let (mut piece, mut room) = (Growing::new(SOLUTIONS), bytes);
                call.expect(|settings| search.estimate(settings));
                let cut = |more: Vec<u8>| {
                    let mut rest = &more[..];
                    while let Some(fitting) = rest.split_off(..room) {
                        piece.push(fitting)?;
                        send(std::mem::replace(&mut piece, Growing::new(SOLUTIONS)))?;
                        room = bytes;
                    }
                    room -= rest.len();
                    piece.push(rest)
                };
                search.map_batches(&call.settings, |batch| rows(batch, zero_based), cut)?;
                Ok((room < bytes).then(|| send(piece)).transpose()?)
            };
            if let Err(failure) = guarded(list) {
                let _ = sender.send(Err(failure));
            }
        })?;
        Ok(receiver)
    }
}

impl Drop for Batches {
    fn drop(&mut self) {
        self.call.control.cancel();
        // After a fork, the channel's lock may be held by a thread that is not there.
        let started = self
            .started
            .get_mut()
            .unwrap_or_else(PoisonError::into_inner);
        std::mem::forget(started.take_if(|(process, _)| *process != std::process::id()));
    }
}
