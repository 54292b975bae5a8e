//! Rough figures for a run, known before it starts.

use std::iter::Sum;

use crate::board::{Size, Solution};
use crate::error::Error;
use crate::expr::{Predicate, Question};
use crate::runtime::Settings;
use crate::simd::Backend;
use crate::tree::{Sample, Scope};

/// A search of fewer solutions ends within minutes, and is not worth the wait for a sample.
const WORTH_TIMING: f64 = 5e9;
pub(super) const USUAL_SECONDS_PER_SOLUTION: f64 = 1e-7;
/// Some tens of milliseconds.
pub(super) const SAMPLE_STEPS: u64 = 200_000;
/// One of so few hits may be a fluke, which stands for thousands of times the matches that there are.
const LUCKY_HITS: u64 = 2;
/// Below size 12 the formula may fall short by more than a tenth, but not by more boards than this.
const SMALL_MISFIT: f64 = 100.0;

/// Rough figures for a run, which are good for progress bars and warnings, and are not counts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Estimate {
    /// The boards to be listed or counted: within a tenth from size 12 up. Under a selection
    /// it is the mean of a small sample, and `most_boards` says how far off that may be.
    pub boards: f64,
    /// The boards are no more than this, at least 19 times in 20. The bound allows for matches that the
    /// sample missed, and so is far above `boards` where they are rare.
    pub most_boards: f64,
    /// The bytes to be written, before any compression.
    pub bytes: f64,
    /// The time that the search takes, without the writing: within a factor of a few.
    pub seconds: f64,
    /// What the run adds to [`Control::work`](crate::Control::work). That is zero unless the run has
    /// units of known cost, as a count by the join or in several parts has.
    pub work: f64,
}

impl Estimate {
    /// For a search that takes so long on one thread.
    pub(super) fn of_search(found: Foreseen, seconds: f64, settings: &Settings) -> Self {
        Self {
            boards: found.boards,
            most_boards: found.most,
            seconds: seconds / settings.parallelism() as f64,
            ..Self::default()
        }
    }
}

/// A number of boards that is not known yet.
#[derive(Clone, Copy, Default)]
pub(crate) struct Foreseen {
    pub(crate) boards: f64,
    pub(super) most: f64,
    /// What may be held against a run: nothing, if a lucky hit or two are all the evidence.
    pub(super) evident: f64,
}

impl Foreseen {
    pub(super) fn unselected(size: Size, fundamental: bool) -> Self {
        let boards = expected_boards(size, fundamental);
        Self {
            boards,
            most: 1.1 * boards + SMALL_MISFIT,
            evident: boards,
        }
    }

    pub(super) fn sampled(scope: &Scope, Sample { finds, .. }: &Sample) -> Self {
        let boards = finds.passing.mean();
        let is_evident = finds.passing.hits > LUCKY_HITS;
        scope.root.map_or_else(Self::default, |_| Self {
            boards,
            most: boards + finds.error(scope.goal.filter.as_ref()),
            evident: if is_evident { boards } else { 0.0 },
        })
    }

    pub(super) fn after(self, skipped: u64) -> Self {
        let [boards, most, evident] =
            [self.boards, self.most, self.evident].map(|all| (all - skipped as f64).max(0.0));
        Self {
            boards,
            most,
            evident,
        }
    }

    pub(super) fn limited(self, limit: Option<u64>) -> Self {
        let limit = limit.map_or(f64::INFINITY, |limit| limit as f64);
        Self {
            boards: self.boards.min(limit),
            most: self.most.min(limit),
            evident: self.evident.min(limit),
        }
    }
}

/// A search that runs to its end on one thread, and uses no symmetry.
pub(super) struct Whole {
    /// The matches, or one for each of their classes.
    pub(super) found: Foreseen,
    pub(super) seconds: f64,
}

impl Whole {
    /// As many boards as a run may be refused for. Only a selection makes this take a sample.
    pub(super) fn evident_boards(
        question: &Question,
        fundamental: bool,
        limit: Option<u64>,
        settings: &Settings,
    ) -> Result<f64, Error> {
        let found = match question.is_everything() {
            true => Foreseen::unselected(question.size, fundamental),
            false => Self::of(&question.without_ranks(), fundamental, settings)?.found,
        };
        Ok(found.limited(limit).evident)
    }

    /// The question has no ranks.
    pub(super) fn of(
        question: &Question,
        fundamental: bool,
        settings: &Settings,
    ) -> Result<Self, Error> {
        settings.backend()?;
        let scope = Scope::new(question.goal());
        let sample = |fundamental| sample(&scope, fundamental, SAMPLE_STEPS, settings);
        if !question.is_everything() {
            let sample = sample(fundamental)?;
            return Ok(Self {
                found: Foreseen::sampled(&scope, &sample),
                seconds: sample.seconds,
            });
        }
        let all = expected_boards(question.size, false);
        Ok(Self {
            found: Foreseen::unselected(question.size, fundamental),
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
    let backend = settings.backend()?;
    let passing = |solutions: &[Solution]| passing(scope, fundamental, solutions, backend);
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

/// An expression that fails here is left for the run to report, which may never come to that board.
pub(super) fn passing(
    scope: &Scope,
    fundamental: bool,
    solutions: &[Solution],
    backend: Backend,
) -> usize {
    let mut spare = Vec::new();
    let matches = scope
        .matches(solutions, &mut spare, backend)
        .unwrap_or_default();
    match fundamental {
        true => scope
            .first_of_class(matches, backend)
            .0
            .into_iter()
            .filter(|&first| first)
            .count(),
        false => matches.len(),
    }
}

impl Sum for Estimate {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |all, part| Self {
            boards: all.boards + part.boards,
            most_boards: all.most_boards + part.most_boards,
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

/// About as many digits as the last rank has.
pub(crate) fn rank_digits(size: Size) -> usize {
    (expected_boards(size, false) as u64).max(1).ilog10() as usize + 1
}
