//! Rough figures for a run, known before it starts.

use std::iter::Sum;

use crate::board::{Size, Solution};
use crate::error::Error;
use crate::query::{Predicate, Question};
use crate::search::{Sample, Scope, Settings};

/// A search of fewer solutions ends within minutes, and is not worth the wait for a sample.
const WORTH_TIMING: f64 = 5e9;
const USUAL_SECONDS_PER_SOLUTION: f64 = 1e-7;
/// Some tens of milliseconds.
pub(super) const SAMPLE_STEPS: u64 = 200_000;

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
    /// What the run adds to [`Control::work`](crate::Control::work). It is zero unless the run is
    /// divided into units of known cost, as a count by the join is.
    pub work: f64,
}

impl Estimate {
    /// For a search that takes so long on one thread.
    pub(super) fn of_search(boards: f64, seconds: f64, settings: &Settings) -> Self {
        Self {
            boards,
            seconds: seconds / settings.parallelism() as f64,
            ..Self::default()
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
    /// The question has no ranks.
    pub(super) fn of(
        question: &Question,
        fundamental: bool,
        settings: &Settings,
    ) -> Result<Self, Error> {
        settings.backend()?;
        let sample = |fundamental| {
            sample(
                &Scope::new(question.goal()),
                fundamental,
                SAMPLE_STEPS,
                settings,
            )
        };
        if !question.is_everything() {
            let Sample {
                passing, seconds, ..
            } = sample(fundamental)?;
            return Ok(Self {
                boards: passing,
                seconds,
            });
        }
        let all = expected_boards(question.size, false);
        Ok(Self {
            boards: expected_boards(question.size, fundamental),
            seconds: if all < WORTH_TIMING {
                all * USUAL_SECONDS_PER_SOLUTION
            } else {
                sample(false)?.seconds
            },
        })
    }
}

/// What passes are the matches, or the first match of each class.
pub(super) fn sample(
    scope: &Scope,
    fundamental: bool,
    steps: u64,
    settings: &Settings,
) -> Result<Sample, Error> {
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
    // A step does not count the filter's time, which a long expression makes the greater part.
    let tests = scope.goal.filter.as_ref().map_or(0, Predicate::tests) as u64;
    Sample::take(
        &scope.rules,
        steps / (1 + tests / 16),
        needs_boards.then_some(&passing),
        settings,
    )
}

impl Sum for Estimate {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |all, part| Self {
            boards: all.boards + part.boards,
            bytes: all.bytes + part.bytes,
            seconds: all.seconds + part.seconds,
            work: all.work + part.work,
        })
    }
}

/// The number of solutions grows as (0.143 n)^n, as Michael Simkin proved. The factor in front is a fit.
pub(super) fn expected_boards(size: Size, fundamental: bool) -> f64 {
    let n = size.get() as f64;
    6.4 * n.sqrt() * (0.1431 * n).powf(n) / if fundamental { 8.0 } else { 1.0 }
}
