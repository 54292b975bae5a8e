//! A count by the tree as numbered units, a task each.

use itertools::Itertools;

use super::census::{Grouping, Memberships};
use super::task::{Task, spread};
use super::traversal::{Traversal, for_matches};
use super::worker::{Sink, TreeWorker};
use crate::field::{Boards, Field};
use crate::runtime::{Context, UnitResult, UnitWorker, Units};

/// A look at each match, which sorts it by a field, by its class, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Census {
    pub(crate) by: Option<Field>,
    pub(crate) classes: bool,
}

impl Census {
    /// Whether every symmetry keeps a match in its group.
    pub(crate) fn is_shared_by_class(self) -> bool {
        self.by.is_none_or(Field::is_shared_by_class)
    }
}

/// A unit's result is its number of matches. With a census it is fours of numbers, in order: the
/// field's code, an orbit size, how many members of such a class have that code and match, and the
/// number of those matches. Without classes the middle two are zero.
pub(crate) struct TreeUnits {
    traversal: Traversal,
    census: Option<Census>,
    tasks: Vec<(Task, u64)>,
    /// Of them all.
    seconds: f64,
}

impl TreeUnits {
    /// Splits the top of the tree until there are `enough` tasks, or all are small.
    pub(crate) fn new(
        traversal: Traversal,
        census: Option<Census>,
        enough: usize,
        seconds: f64,
    ) -> Self {
        Self {
            tasks: spread(traversal.tasks(), enough, &traversal.scope.rules),
            traversal,
            census,
            seconds,
        }
    }

    fn run(&self, worker: &mut TreeWorker, unit: u64, found: &dyn Fn(u128)) -> Vec<u128> {
        let (scope, (task, weight)) = (&*self.traversal.scope, &self.tasks[unit as usize]);
        let mut total = 0;
        let mut add = |matches: u64| {
            let weighed = u128::from(matches) * u128::from(*weight);
            total += weighed;
            found(weighed);
        };
        let Some(census) = self.census else {
            match scope.goal.filter {
                None => worker.run(task, Sink::Count(&mut add)),
                Some(_) => for_matches(scope, worker, task, |matches| add(matches.len() as u64)),
            }
            return vec![total];
        };
        let grouping = Grouping {
            key: &|boards: &Boards| match census.by {
                Some(field) => field.codes(boards),
                None => vec![0; boards.solutions.len()],
            },
            is_shared_by_class: census.is_shared_by_class(),
            classes: census.classes,
        };
        let mut memberships = Memberships::new();
        for_matches(scope, worker, task, |matches| {
            add(matches.len() as u64);
            grouping.sort(scope, (matches, *weight), &mut memberships);
        });
        let fours = memberships
            .into_iter()
            .map(|((code, membership), matches)| {
                [
                    code.into(),
                    membership.orbit_size.into(),
                    membership.members.into(),
                    matches,
                ]
            });
        fours.sorted().flatten().collect()
    }
}

impl Units for TreeUnits {
    fn len(&self) -> u64 {
        self.tasks.len() as u64
    }

    fn seconds(&self, _: u64) -> f64 {
        self.seconds / self.tasks.len() as f64
    }

    fn outline(&self, note: &mut dyn FnMut(u64)) {
        for (task, weight) in &self.tasks {
            task.outline(note);
            note(*weight);
        }
    }

    fn worker<'a>(&'a self, context: Context<'a>) -> UnitWorker<'a> {
        let rules = &self.traversal.scope.rules;
        let mut worker = TreeWorker::new(rules, context.backend, context.is_cancelled);
        Box::new(move |unit| UnitResult {
            numbers: self.run(&mut worker, unit, context.found),
            ..UnitResult::default()
        })
    }
}
