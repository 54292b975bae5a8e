//! NumPy's array file, whose header must say how many rows follow.

use std::io::{self, Seek, Write};

use tempfile::SpooledTempFile;

use crate::board::{Size, Solution};
use crate::error::{Error, Remedy};

/// Rows of an unknown number wait in so much memory, and then in a temporary file.
const IN_MEMORY: usize = 16 << 20;

pub(super) struct Array {
    size: Option<Size>,
    rows: u128,
    /// Nothing once the number of rows is known, and they go straight out.
    waiting: Option<SpooledTempFile>,
    /// Until it is written.
    header: Vec<u8>,
}

/// The rows of some boards of one size.
pub(super) fn rows(solutions: &[Solution], zero_based: bool) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(
        solutions
            .first()
            .map_or(0, |own| own.size().get() * solutions.len()),
    );
    solutions
        .iter()
        .for_each(|own| bytes.extend_from_slice(own.columns()));
    bytes
        .iter_mut()
        .for_each(|column| *column -= u8::from(zero_based));
    bytes
}

impl Array {
    pub(super) fn new(size: Option<Size>, rows: Option<u128>) -> Self {
        Self {
            size,
            rows: 0,
            waiting: rows.is_none().then(|| SpooledTempFile::new(IN_MEMORY)),
            header: rows.map_or(Vec::new(), |rows| header(rows, size)),
        }
    }

    pub(super) fn put(
        &mut self,
        size: Size,
        rows: &[u8],
        out: &mut impl Write,
    ) -> Result<(), Error> {
        let first = *self.size.get_or_insert(size);
        if size != first {
            let cause =
                format!("an array has boards of one size, and these have {first} and {size}");
            return Err(
                Error::Invalid(cause).with_remedy(Remedy::OneSizeOnly { size: first.get() })
            );
        }
        self.rows += (rows.len() / size.get()) as u128;
        match &mut self.waiting {
            Some(waiting) => waiting.write_all(rows).map_err(in_temporary_folder),
            None => Ok(out
                .write_all(&std::mem::take(&mut self.header))
                .and_then(|()| out.write_all(rows))?),
        }
    }

    pub(super) fn finish(self, out: &mut impl Write) -> Result<(), Error> {
        out.write_all(&self.header)?;
        if let Some(mut waiting) = self.waiting {
            waiting.rewind().map_err(in_temporary_folder)?;
            out.write_all(&header(self.rows, self.size))?;
            io::copy(&mut io::BufReader::with_capacity(1 << 20, waiting), out)?;
        }
        Ok(out.flush()?)
    }
}

fn in_temporary_folder(error: io::Error) -> Error {
    Error::writing(&std::env::temp_dir(), error)
}

/// Of version 1.0, padded to 128 bytes so that the rows are aligned.
fn header(rows: u128, size: Option<Size>) -> Vec<u8> {
    let width = size.map_or(0, Size::get);
    let words = format!("{{'descr': '|u1', 'fortran_order': False, 'shape': ({rows}, {width}), }}");
    [
        b"\x93NUMPY\x01\x00\x76\x00",
        format!("{words:<117}\n").as_bytes(),
    ]
    .concat()
}
