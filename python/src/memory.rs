//! Results that are held whole, and are refused where they would not fit.

use std::io::{self, Write};

use pyo3::exceptions::PyMemoryError;
use queens::{Error, Settings, Solution};

use crate::errors::{Failure, Result};

/// Less is not worth asking the system about.
const SMALL: usize = 16 << 20;
const GIB: f64 = (1 << 30) as f64;

/// What a result is, and what to do if it is too large.
#[derive(Clone, Copy)]
pub struct Held {
    what: &'static str,
    fix: &'static str,
}

pub const SOLUTIONS: Held = Held {
    what: "the array of solutions",
    fix: "take it a piece at a time with batches(), or give a limit",
};
pub const SAMPLE: Held = Held {
    what: "the array of the sample",
    fix: "draw it in batches, each with a seed of its own",
};
pub const TABLE: Held = Held {
    what: "the table",
    fix: "ask for fewer rows, or for solutions, pass each of batches() to tag()",
};
pub const FILE: Held = Held {
    what: "the array of the file's boards",
    fix: "give a limit or a selection",
};

impl Held {
    pub fn check(self, bytes: f64) -> Result<()> {
        if bytes < SMALL as f64 {
            return Ok(());
        }
        let short = Settings::new().check_memory(bytes as u64).err();
        short.map_or(Ok(()), |error| {
            Err(self.refusal(bytes, error.bytes_available()))
        })
    }

    fn refusal(self, bytes: f64, available: Option<u64>) -> Failure {
        let (Self { what, fix }, needed) = (self, bytes / GIB);
        let needed = if needed < 1e6 {
            format!("{needed:.1}")
        } else {
            format!("{needed:.1e}")
        };
        let free = available.map(|own| format!(", and {:.1} GiB are free", own as f64 / GIB));
        let free = free.unwrap_or_default();
        Failure(PyMemoryError::new_err(format!(
            "{what} would need about {needed} GiB{free}: {fix}"
        )))
    }
}

/// Bytes that look at the free memory before they grow.
pub struct Growing {
    bytes: Vec<u8>,
    held: Held,
    refusal: Option<Failure>,
}

impl Growing {
    pub fn new(held: Held) -> Self {
        let (bytes, refusal) = (Vec::new(), None);
        Self {
            bytes,
            held,
            refusal,
        }
    }

    pub fn push(&mut self, more: &[u8]) -> Result<()> {
        if self.bytes.spare_capacity_mut().len() < more.len() {
            let step = more.len().max(self.bytes.len() / 4);
            let has_room =
                self.held.check(step as f64).is_ok() && self.bytes.try_reserve_exact(step).is_ok();
            if !has_room {
                return Err(self.held.refusal((self.bytes.len() + step) as f64, None));
            }
        }
        self.bytes.extend_from_slice(more);
        Ok(())
    }

    /// Refuses so many bytes at once, or makes room for them. Room that is never used costs no memory.
    pub fn expect(&mut self, bytes: f64) -> Result<()> {
        self.held.check(bytes)?;
        if bytes >= SMALL as f64 && self.bytes.try_reserve_exact((1.1 * bytes) as usize).is_ok() {
            #[cfg(target_os = "linux")]
            ask_for_huge_pages(&mut self.bytes);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.shrink_to_fit();
        self.bytes
    }

    /// What something writes, and what it returns.
    pub fn written<T>(
        held: Held,
        write: impl FnOnce(&mut Self) -> std::result::Result<T, Error>,
    ) -> Result<(Vec<u8>, T)> {
        let mut out = Self::new(held);
        let outcome = write(&mut out);
        match out.refusal.take() {
            Some(refusal) => Err(refusal),
            None => Ok((out.finish(), outcome?)),
        }
    }
}

impl Write for Growing {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        self.refusal = self.refusal.take().or_else(|| self.push(more).err());
        match self.refusal {
            Some(_) => Err(io::ErrorKind::OutOfMemory.into()),
            None => Ok(more.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// As NumPy does for its own arrays, since small pages take a tenth of a listing's time.
#[cfg(target_os = "linux")]
fn ask_for_huge_pages(bytes: &mut Vec<u8>) {
    const PAGE: usize = 4096;
    let start = bytes.as_mut_ptr();
    let before = start.addr() % PAGE;
    #[allow(unsafe_code)]
    // SAFETY: this advice changes neither what any page holds nor who may use it, and a wrong range only fails.
    unsafe {
        libc::madvise(
            start.wrapping_sub(before).cast(),
            before + bytes.capacity(),
            libc::MADV_HUGEPAGE,
        );
    }
}

/// A byte for each queen.
pub fn rows(boards: &[Solution], zero_based: bool) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(
        boards
            .first()
            .map_or(0, |own| own.columns().len() * boards.len()),
    );
    boards
        .iter()
        .for_each(|own| bytes.extend_from_slice(own.columns()));
    if zero_based {
        bytes.iter_mut().for_each(|column| *column -= 1);
    }
    bytes
}
