//! Totals and other sums, by walking the search tree.

use super::parts::weighted_parts;
use crate::board::{Constraints, Solution, Symmetry};
use crate::error::Error;
use crate::runtime::{Needs, Settings};
use crate::tree::{Scope, Sink, Task, TreeWorker};

/// Using the eight symmetries leaves a fifth of the work, not an eighth.
pub(crate) const SYMMETRY_LOSS: f64 = 1.6;

/// The number of matches.
pub(super) fn total(scope: &Scope, settings: &Settings) -> Result<u128, Error> {
    if scope.goal.filter.is_some() {
        let add = |total: &mut u128, matches: &[Solution], weight| {
            *total += u128::from(weight) * matches.len() as u128
        };
        return Ok(sum_over_matches(scope, &scope.symmetries, settings, add)?
            .into_iter()
            .sum());
    }
    let (workers, control, rules) = (
        settings.workers(Needs::TREE)?,
        &settings.control,
        &*scope.rules,
    );
    let parts = parts_of_total(scope);
    let totals = workers.explore(
        rules,
        parts,
        &|| control.is_cancelled(),
        |worker, task, weight, total: &mut u128| {
            // At most 2^45 come at once, with a weight below 2^9.
            let mut add = |found: u64| {
                control.advance(found * weight);
                *total += u128::from(found * weight);
            };
            worker.run(task, Sink::Count(&mut add));
        },
    );
    control.check().map(|()| totals.into_iter().sum())
}

/// Tasks with weights, for a total that needs no filter.
pub(super) fn parts_of_total(scope: &Scope) -> Vec<(Task, u64)> {
    let (mut root, mut shifts, rules) = (scope.root, 1, &*scope.rules);
    if can_shift(scope) {
        let n = scope.size().get();
        (root, shifts) = (
            root.and_then(|root| root.with_queen((n / 2, n / 2), rules)),
            n as u64,
        );
    }
    let mut parts = weighted_parts(root, &scope.symmetries, rules);
    parts.iter_mut().for_each(|(_, weight)| *weight *= shifts);
    parts
}

/// About how much of the whole tree a total has to walk.
pub(crate) fn share_searched(scope: &Scope) -> f64 {
    let shifts = if can_shift(scope) {
        scope.size().get()
    } else {
        1
    };
    (SYMMETRY_LOSS / scope.equivalents() as f64).min(1.0) / shifts as f64
}

/// A toroidal solution stays one when it is shifted sideways. So if nothing else is asked, each
/// square of a row has equally many, and those with a queen on the centre keep every symmetry.
pub(crate) fn can_shift(scope: &Scope) -> bool {
    let only_toroidal = Constraints {
        toroidal: true,
        ..Constraints::none(scope.size())
    };
    scope.goal.constraints == only_toroidal && scope.goal.filter.is_none()
}

/// Has `add` take in the matches, with a weight for each. They are right for any sum that the
/// symmetries do not change. Each thread gives its own sum.
pub(crate) fn sum_over_matches<R: Default + Send>(
    scope: &Scope,
    symmetries: &[Symmetry],
    settings: &Settings,
    add: impl Fn(&mut R, &[Solution], u64) + Sync,
) -> Result<Vec<R>, Error> {
    sum_unless(scope, symmetries, settings, &|| false, add)
}

/// The same, but the sums mean nothing once `give_up` has said so.
pub(super) fn sum_unless<R: Default + Send>(
    scope: &Scope,
    symmetries: &[Symmetry],
    settings: &Settings,
    give_up: &(dyn Fn() -> bool + Sync),
    add: impl Fn(&mut R, &[Solution], u64) + Sync,
) -> Result<Vec<R>, Error> {
    let (workers, control, rules) = (
        settings.workers(Needs::TREE)?,
        &settings.control,
        &*scope.rules,
    );
    let parts = weighted_parts(scope.root, symmetries, rules);
    let sums = workers.explore(
        rules,
        parts,
        &|| control.is_cancelled() || give_up(),
        |worker, task, weight, sum| {
            for_matches(scope, worker, task, |matches| {
                control.advance(weight * matches.len() as u64);
                add(sum, matches, weight);
            });
        },
    );
    control.check().map(|()| sums)
}

/// Hands over one task's matches, some at a time.
pub(super) fn for_matches(
    scope: &Scope,
    worker: &mut TreeWorker,
    task: &Task,
    mut take: impl FnMut(&[Solution]),
) {
    let mut spare = Vec::new();
    let mut sift = |solutions: &[Solution]| take(scope.matches(solutions, &mut spare));
    worker.run(task, Sink::List(&mut sift));
}
