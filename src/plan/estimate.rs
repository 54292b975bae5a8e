//! Rough figures for a run, known before it starts.

use std::iter::Sum;

use crate::board::Size;
use crate::error::Error;
use crate::search::{Settings, seconds_per_solution};

/// A search of fewer solutions ends within minutes, and is not worth the wait for a sample.
const WORTH_TIMING: f64 = 1e9;
const USUAL_SECONDS_PER_SOLUTION: f64 = 1e-7;

/// Rough figures for a run. They are good for progress bars and warnings, and are not counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The boards to be listed or counted: within a tenth from size 12 up.
    pub boards: f64,
    /// The bytes to be written, before any compression.
    pub bytes: f64,
    /// The time that the search takes, without the writing: within a factor of a few.
    pub seconds: f64,
}

impl Estimate {
    /// For a run that yields `boards` and has to find `searched` solutions to do so.
    pub(super) fn of_search(
        size: Size,
        boards: f64,
        searched: f64,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let backend = settings.backend()?;
        let each = if searched < WORTH_TIMING {
            USUAL_SECONDS_PER_SOLUTION
        } else {
            seconds_per_solution(size, backend)
        };
        Ok(Self {
            boards,
            bytes: 0.0,
            seconds: searched * each / settings.parallelism() as f64,
        })
    }
}

impl Sum for Estimate {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |all, part| Self {
            boards: all.boards + part.boards,
            bytes: all.bytes + part.bytes,
            seconds: all.seconds + part.seconds,
        })
    }
}

/// The number of solutions grows as (0.143 n)^n, as Michael Simkin proved. The factor in front is a fit.
pub(super) fn expected_solutions(size: Size) -> f64 {
    let n = size.get() as f64;
    6.4 * n.sqrt() * (0.1431 * n).powf(n)
}

/// A number of bytes, for people.
pub(crate) fn in_units(bytes: f64) -> String {
    let units = ["kB", "MB", "GB", "TB", "PB", "EB"].into_iter().zip(1..);
    let mut scaled = units.map(|(unit, power)| (bytes / 1000_f64.powi(power), unit));
    match scaled.find(|&(amount, _)| amount < 1000.0) {
        Some((amount, unit)) => format!("{amount:.1} {unit}"),
        None => format!("{bytes:.0e} bytes"),
    }
}
