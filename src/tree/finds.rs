//! What the probes of a sample found, and how much they may have missed.

use crate::expr::Predicate;
use crate::runtime::Guesses;

/// A part of an open board has up to about so many solutions for each step that it takes.
const RICHEST: f64 = 4.0;

/// Each probe's guesses at the solutions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Finds {
    /// Those that pass the test.
    pub(crate) passing: Guesses,
    pub(super) all: Guesses,
    /// The largest guess at the work, in steps.
    pub(super) busiest: f64,
    /// Whether any probe had a choice. If none had, each has searched the whole tree.
    pub(super) has_chosen: bool,
}

impl Finds {
    /// How far the real number that pass the filter may be from the mean, at 95%.
    ///
    /// Matches come in clusters, and probes weigh unequally, so the probes that were not drawn may
    /// have much more than those that were. The missed ones are taken to have as much as the best evidence allows.
    pub(crate) fn error(&self, filter: Option<&Predicate>) -> f64 {
        let Self { passing, all, .. } = self;
        if !self.has_chosen {
            return 0.0;
        }
        passing.error(if !all.has_enough_hits() {
            all.largest.max(RICHEST * self.busiest)
        } else if !passing.has_enough_hits() || filter.is_some_and(has_alternatives) {
            all.largest
        } else {
            passing.largest
        })
    }
}

/// The hits of one alternative say nothing about the clusters of another.
fn has_alternatives(filter: &Predicate) -> bool {
    match filter {
        Predicate::Any(_) | Predicate::Same(_) | Predicate::Formula(..) => true,
        Predicate::All(parts) => parts.iter().any(has_alternatives),
        _ => false,
    }
}
