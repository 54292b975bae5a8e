//! The solutions themselves of a count by the tree: those at given places, or all of them.

use super::rules::Rules;
use super::task::Task;
use super::units::TreeUnits;
use super::worker::{Sink, TreeWorker};
use crate::board::Solution;
use crate::runtime::Context;

/// A task is listed if it has no more solutions than so many, or so many for each one that is wanted.
const FEW: u128 = 512;
const FEW_FOR_EACH: u128 = 64;
const MOST_LISTED: u128 = 1 << 16;

/// Takes some solutions, and the weight of each.
type Taker<'a> = dyn FnMut(&[Solution], u64) + 'a;

impl TreeUnits {
    /// Gives the solutions at some places within a unit's total, which are in order. A solution has
    /// as many places as it weighs. There must be no filter.
    pub(crate) fn drawer<'a>(
        &'a self,
        context: Context<'a>,
    ) -> impl FnMut(u64, u128, &[u128]) -> Vec<Solution> {
        let rules = &*self.traversal.rules;
        let mut worker = TreeWorker::new(rules, context.backend, context.is_cancelled);
        move |unit, total, places| {
            let ((task, weight), mut drawn) = (&self.tasks[unit as usize], Vec::new());
            let weight = u128::from(*weight);
            let places = Vec::from_iter(places.iter().map(|place| place / weight));
            let among = (task, total / weight);
            draw(&mut worker, rules, among, (0, &places), &mut drawn);
            drawn
        }
    }

    /// Hands over a unit's solutions, a batch at a time, with their weight. They may fail the filter.
    pub(crate) fn lister<'a>(&'a self, context: Context<'a>) -> impl FnMut(u64, &mut Taker) {
        let rules = &self.traversal.rules;
        let mut worker = TreeWorker::new(rules, context.backend, context.is_cancelled);
        move |unit, take| {
            let (task, weight) = &self.tasks[unit as usize];
            worker.run(task, Sink::List(&mut |found| take(found, *weight)));
        }
    }
}

/// From a task with so many solutions, the first of which has the place `first`.
fn draw(
    worker: &mut TreeWorker,
    rules: &Rules,
    (task, total): (&Task, u128),
    (mut first, mut places): (u128, &[u128]),
    drawn: &mut Vec<Solution>,
) {
    if task.open() == 0 || total <= (FEW_FOR_EACH * places.len() as u128).clamp(FEW, MOST_LISTED) {
        let mut all = Vec::new();
        worker.run(task, Sink::List(&mut |found| all.extend_from_slice(found)));
        // The order in which they are found depends on the instruction set.
        all.sort_unstable();
        let at = |place: &u128| all.get((place - first) as usize);
        return drawn.extend(places.iter().filter_map(at));
    }
    for part in task.split(rules) {
        if places.is_empty() {
            return;
        }
        let mut count = 0;
        worker.run(&part, Sink::Count(&mut |more| count += u128::from(more)));
        let (own, later) = places.split_at(places.partition_point(|&place| place < first + count));
        if !own.is_empty() {
            draw(worker, rules, (&part, count), (first, own), drawn);
        }
        (first, places) = (first + count, later);
    }
}
