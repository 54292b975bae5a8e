//! A count by the tree as numbered units, a task each.

use super::census::{Census, Tally};
use super::task::{Task, spread};
use super::traversal::Traversal;
use super::worker::{Sink, TreeWorker};
use crate::board::Solution;
use crate::runtime::{Context, Needs, UnitResult, UnitWorker, Units};

/// A unit's result is its number of matches. With a census it has some numbers for each group, in order:
/// each key's value in two's complement, or a 0 if there is no key, an orbit size, how many members
/// of such a class have those values and match, and the number of those matches. Without classes the
/// orbit size and the members are zero. Each counted image of a board adds one.
pub(crate) struct TreeUnits {
    pub(crate) traversal: Traversal,
    census: Option<Census>,
    pub(super) tasks: Vec<(Task, u64)>,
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
            tasks: spread(
                traversal.tasks(),
                enough,
                &traversal.scope.rules.without_tests(),
            ),
            traversal,
            census,
            seconds,
        }
    }

    fn run(&self, worker: &mut TreeWorker, unit: u64, context: Context) -> Vec<u128> {
        let (task, weight) = &self.tasks[unit as usize];
        let mut total = 0;
        let mut add = |matches: u64| {
            let weighed = u128::from(matches) * u128::from(*weight);
            total += weighed;
            (context.found)(weighed / u128::from(self.divisor()));
        };
        if self.census.is_none() && self.traversal.scope.goal.filter.is_none() {
            worker.run(task, Sink::Count(&mut add));
            return vec![total];
        }
        let (only_matches, mut spare) = (Census::of_classes(false), Vec::new());
        let mut tally = Tally::new(
            self.census.as_ref().unwrap_or(&only_matches),
            &self.traversal.scope,
            self.traversal.images,
            context.backend,
        );
        let mut take = |found: &[Solution]| {
            if !(context.is_cancelled)() {
                tally
                    .add(found, &mut spare)
                    .map_or_else(context.fail, &mut add);
            }
        };
        worker.run(task, Sink::List(&mut take));
        match self.census {
            Some(_) => tally.into_numbers(*weight),
            None => vec![total],
        }
    }
}

impl Units for TreeUnits {
    fn len(&self) -> u64 {
        self.tasks.len() as u64
    }

    fn seconds(&self, _: u64) -> f64 {
        self.seconds / self.tasks.len() as f64
    }

    fn needs(&self) -> Needs {
        let of_keys = self.census.as_ref().map_or(0, Census::register_bytes);
        Needs::TREE.and_each_thread(of_keys.max(self.traversal.scope.register_bytes()))
    }

    fn divisor(&self) -> u32 {
        self.traversal.images.len() as u32
    }

    fn outline(&self, note: &mut dyn FnMut(u64)) {
        for (task, weight) in &self.tasks {
            task.outline(note);
            note(*weight);
        }
    }

    fn worker<'a>(&'a self, context: Context<'a>) -> UnitWorker<'a> {
        let rules = &self.traversal.rules;
        let mut worker = TreeWorker::new(rules, context.backend, context.is_cancelled);
        Box::new(move |unit| UnitResult {
            numbers: self.run(&mut worker, unit, context),
            ..UnitResult::default()
        })
    }
}
