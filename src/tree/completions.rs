//! The solutions that have some given queens, for one set of queens after another.

use std::cell::Cell;

use super::node::Node;
use super::rules::Rules;
use super::task::Task;
use super::worker::{Sink, TreeWorker};
use crate::board::{Place, Solution};
use crate::simd::Backend;

/// One thread's memory. Once it has given up, its results mean nothing.
pub(crate) struct Completer<'a> {
    rules: &'a Rules,
    worker: TreeWorker<'a>,
    has_enough: &'a Cell<bool>,
}

impl Completer<'_> {
    /// Lends a completer to some work.
    pub(crate) fn with<T>(
        rules: &Rules,
        backend: Backend,
        give_up: &dyn Fn() -> bool,
        work: impl FnOnce(&mut Completer) -> T,
    ) -> T {
        let has_enough = Cell::new(false);
        let stops = || has_enough.get() || give_up();
        work(&mut Completer {
            rules,
            worker: TreeWorker::new(rules, backend, &stops),
            has_enough: &has_enough,
        })
    }

    /// The number of a board's completions, or once there are `enough`, any number from there.
    pub(crate) fn count(&mut self, node: &Node, enough: u64) -> u64 {
        let (mut count, has_enough) = (0, self.has_enough);
        let mut add = |more| {
            count += more;
            has_enough.set(count >= enough);
        };
        let task = Task::new(node, self.rules);
        self.worker.run(&task, Sink::Count(&mut add));
        has_enough.set(false);
        count
    }

    /// In order.
    pub(crate) fn list(&mut self, node: &Node) -> Vec<Solution> {
        let (task, mut all) = (Task::new(node, self.rules), Vec::new());
        let mut keep = |found: &[Solution]| all.extend_from_slice(found);
        self.worker.run(&task, Sink::List(&mut keep));
        all.sort_unstable();
        all
    }
}

impl Node {
    /// This board with more queens, unless they lead to a dead end.
    pub(crate) fn with_queens(
        mut self,
        queens: impl IntoIterator<Item = Place>,
        rules: &Rules,
    ) -> Option<Self> {
        let mut queens = queens.into_iter();
        queens.all(|place| self.place(place, rules)).then_some(self)
    }
}
