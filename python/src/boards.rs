//! Users' own boards: many in an array of any integer type, or one.

use std::num::NonZeroUsize;
use std::slice::ChunksExact;
use std::sync::Mutex;
use std::thread;

use itertools::izip;
use numpy::{Element, PyReadonlyArray2, PyReadwriteArray1, PyUntypedArrayMethods};
use pyo3::prelude::*;
use queens::{Column, Error, Input, Picture, Position, Row, Size, Solution, Square, Verifier};

use crate::errors::Result;

/// The boards that a thread takes at once. Fewer than two such lots are not worth a second thread.
const LOT: usize = 1 << 13;
/// So many stay in the nearest cache.
const CACHED: usize = 128;

/// In C order.
#[derive(FromPyObject)]
pub enum Boards<'py> {
    U8(PyReadonlyArray2<'py, u8>),
    I64(PyReadonlyArray2<'py, i64>),
    I32(PyReadonlyArray2<'py, i32>),
    I16(PyReadonlyArray2<'py, i16>),
}

/// Sets a flag for each board.
#[pyfunction]
pub fn is_solution(
    boards: Boards,
    zero_based: bool,
    threads: usize,
    mut flags: PyReadwriteArray1<bool>,
) -> Result<()> {
    let mark = |verifier: &Verifier, boards: ChunksExact<u8>, flags: &mut [bool]| {
        izip!(boards, flags).for_each(|(columns, flag)| *flag = verifier.is_solution(columns));
    };
    boards.for_each(
        zero_based,
        threads,
        flags.as_slice_mut().map_err(PyErr::from)?,
        mark,
    )
}

/// Writes each board's canonical form, from 1. It leaves at least the row of the first that is no solution.
#[pyfunction]
pub fn canonical(
    boards: Boards,
    zero_based: bool,
    threads: usize,
    mut forms: PyReadwriteArray1<u8>,
) -> Result<()> {
    let write = |verifier: &Verifier, boards: ChunksExact<u8>, forms: &mut [u8]| {
        let (n, mut solutions) = (forms.len() / boards.len(), Vec::with_capacity(boards.len()));
        solutions.extend(boards.map_while(|columns| verifier.solution(columns)));
        for (form, own) in izip!(
            Solution::canonical_forms(&solutions),
            forms.chunks_exact_mut(n)
        ) {
            own.copy_from_slice(form.columns());
        }
    };
    boards.for_each(
        zero_based,
        threads,
        forms.as_slice_mut().map_err(PyErr::from)?,
        write,
    )
}

/// Takes a few boards as bytes from 1, and their share of the output.
trait Visit<T>: Fn(&Verifier, ChunksExact<u8>, &mut [T]) + Sync {}
impl<T, F: Fn(&Verifier, ChunksExact<u8>, &mut [T]) + Sync> Visit<T> for F {}

impl Boards<'_> {
    fn for_each<T: Send>(
        &self,
        zero_based: bool,
        threads: usize,
        out: &mut [T],
        visit: impl Visit<T>,
    ) -> Result<()> {
        match self {
            Self::U8(own) => for_each(own, zero_based, threads, out, visit),
            Self::I64(own) => for_each(own, zero_based, threads, out, visit),
            Self::I32(own) => for_each(own, zero_based, threads, out, visit),
            Self::I16(own) => for_each(own, zero_based, threads, out, visit),
        }
    }
}

fn for_each<N: Element + Copy + Sync + TryInto<u8>, T: Send>(
    boards: &PyReadonlyArray2<N>,
    zero_based: bool,
    threads: usize,
    out: &mut [T],
    visit: impl Visit<T>,
) -> Result<()> {
    let (cells, len, n) = (
        boards.as_slice().map_err(PyErr::from)?,
        boards.shape()[0],
        boards.shape()[1],
    );
    if cells.is_empty() || out.len() < len {
        return Ok(());
    }
    let (verifier, each) = (Verifier::new(Size::new(n)?), out.len() / len);
    let lots = Mutex::new(izip!(cells.chunks(LOT * n), out.chunks_mut(LOT * each)));
    let next = || lots.lock().ok()?.next();
    let work = || {
        let (mut bytes, shift) = (vec![0; CACHED * n], u8::from(zero_based));
        while let Some((cells, out)) = next() {
            for (cells, out) in izip!(cells.chunks(CACHED * n), out.chunks_mut(CACHED * each)) {
                // No number may wrap round into a column.
                for (byte, &cell) in izip!(&mut bytes, cells) {
                    *byte = cell.try_into().unwrap_or(u8::MAX).saturating_add(shift);
                }
                visit(&verifier, bytes[..cells.len()].chunks_exact(n), out);
            }
        }
    };
    let cores = || thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let threads = match (len / LOT, threads) {
        (0 | 1, _) => 1,
        (lots, 0) => lots.min(cores()),
        (lots, _) => lots.min(threads),
    };
    boards.py().detach(|| {
        thread::scope(|scope| {
            // A thread that cannot start leaves its lots to the others.
            (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, work)));
            work();
        })
    });
    Ok(())
}

/// The columns are from 1, with 0 for an empty row.
fn position(columns: &[usize]) -> std::result::Result<Position, Error> {
    let filled = izip!(1.., columns).filter(|&(_, &column)| column > 0);
    let queens = filled.map(|(row, &column)| Ok(Square::new(Row::new(row)?, Column::new(column)?)));
    Position::new(
        Size::new(columns.len())?,
        queens.collect::<std::result::Result<Vec<_>, Error>>()?,
    )
}

/// As SVG.
#[pyfunction]
pub fn draw(columns: Vec<usize>) -> Result<String> {
    Ok(Picture::board(&position(&columns)?).to_svg())
}

#[pyfunction]
pub fn why_no_solution(columns: Vec<usize>) -> Result<Option<String>> {
    Ok(position(&columns)?.faults().next())
}

/// Its size, and the row and column of each queen, from 1.
#[pyfunction]
pub fn parse_board(text: &str, zero_based: Option<bool>) -> Result<(usize, Vec<(usize, usize)>)> {
    let position = zero_based
        .into_iter()
        .fold(Input::default(), Input::zero_based)
        .board(text)?;
    let queens = position
        .queens()
        .map(|own| (own.row().get(), own.column().get()));
    Ok((position.size().get(), queens.collect()))
}
