//! Rough figures for a run, known before it starts.

use std::iter::Sum;

use crate::board::{Size, Solution};
use crate::query::Question;
use crate::search::{Sample, Scope, Settings};
use crate::simd::Backend;

/// A search of fewer solutions ends within minutes, and is not worth the wait for a sample.
const WORTH_TIMING: f64 = 5e9;
const USUAL_SECONDS_PER_SOLUTION: f64 = 1e-7;
/// Some tens of milliseconds.
const SAMPLE_STEPS: u64 = 200_000;
/// Using the eight symmetries leaves a fifth of the work, not an eighth.
pub(super) const SYMMETRY_LOSS: f64 = 1.6;

/// Rough figures for a run. They are good for progress bars and warnings, and are not counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The boards to be listed or counted: within a tenth from size 12 up. Under a selection
    /// the figure is from a small sample, which can miss a rare kind of board altogether.
    pub boards: f64,
    /// The bytes to be written, before any compression.
    pub bytes: f64,
    /// The time that the search takes, without the writing: within a factor of a few.
    pub seconds: f64,
}

impl Estimate {
    /// For a search that takes so long on one thread.
    pub(super) fn of_search(boards: f64, seconds: f64, settings: &Settings) -> Self {
        Self {
            boards,
            bytes: 0.0,
            seconds: seconds / settings.parallelism() as f64,
        }
    }
}

/// A search that runs to its end on one thread, and uses no symmetry.
pub(super) struct Whole {
    /// The matches, or one for each of their classes.
    pub(super) boards: f64,
    pub(super) seconds: f64,
}

impl Whole {
    /// With no selection, this takes no sample.
    pub(super) fn boards(question: &Question, fundamental: bool) -> f64 {
        if question.is_everything() {
            expected_solutions(question.size) / if fundamental { 8.0 } else { 1.0 }
        } else {
            Self::of(question, fundamental, Backend::widest()).boards
        }
    }

    /// The question has no ranks.
    pub(super) fn of(question: &Question, fundamental: bool, backend: Backend) -> Self {
        let sample = || {
            sample(
                &Scope::new(question.goal()),
                fundamental,
                backend,
                SAMPLE_STEPS,
            )
        };
        if !question.is_everything() {
            let Sample {
                passing, seconds, ..
            } = sample();
            return Self {
                boards: passing,
                seconds,
            };
        }
        let all = expected_solutions(question.size);
        Self {
            boards: Self::boards(question, fundamental),
            seconds: if all < WORTH_TIMING {
                all * USUAL_SECONDS_PER_SOLUTION
            } else {
                sample().seconds
            },
        }
    }
}

/// What passes are the matches, or the first match of each class.
pub(super) fn sample(scope: &Scope, fundamental: bool, backend: Backend, steps: u64) -> Sample {
    let passing = |solutions: &[Solution]| {
        let mut spare = Vec::new();
        let matches = scope.matches(solutions, &mut spare);
        if fundamental {
            scope
                .first_of_class(matches)
                .into_iter()
                .filter(|&first| first)
                .count()
        } else {
            matches.len()
        }
    };
    let needs_boards = fundamental || scope.goal.filter.is_some();
    Sample::take(
        &scope.rules,
        backend,
        steps,
        needs_boards.then_some(&passing),
    )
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
