//! Parts of a search that need no order, and how they are cut up.

use std::collections::VecDeque;
use std::sync::Arc;

use super::chunk::{is_chunk, is_worth_lanes};
use super::fewest::Branch;
use super::folded::{Cells, Folding};
use super::node::Node;
use super::rules::Rules;
use crate::board::Turn;

/// The solutions that extend some board.
#[derive(Clone)]
pub(crate) struct Task(pub(super) Start);

#[derive(Clone)]
pub(super) enum Start {
    Queens(Box<Node>),
    Folded(Arc<Folding>, Cells),
}

/// The search that starts on a task.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum SearchKind {
    Vector,
    MostConstrained,
    HalfTurn,
    QuarterTurn,
}

impl Task {
    pub(crate) fn new(node: &Node, rules: &Rules) -> Self {
        Self(if rules.suit_folding() && node.open() > 0 {
            let folding = Folding::new(node, rules);
            let cells = folding.no_cells();
            Start::Folded(Arc::new(folding), cells)
        } else {
            Start::Queens(Box::new(*node))
        })
    }

    /// The whole search, unless it plainly has no solution.
    pub(crate) fn of_root(rules: &Rules) -> Option<Self> {
        rules.root().map(|root| Self::new(&root, rules))
    }

    pub(crate) fn search_kind(&self, rules: &Rules) -> SearchKind {
        match (&self.0, rules.constraints.turn) {
            (_, Turn::Quarter) => SearchKind::QuarterTurn,
            (_, Turn::Half) => SearchKind::HalfTurn,
            (Start::Queens(node), _) if is_worth_lanes(node, rules) => SearchKind::Vector,
            _ => SearchKind::MostConstrained,
        }
    }

    /// Numbers that tell it from other tasks, and are the same on every machine.
    pub(crate) fn outline(&self, note: &mut dyn FnMut(u64)) {
        match &self.0 {
            Start::Queens(node) => node.free_by_row().for_each(note),
            Start::Folded(_, cells) => [cells.open() as u64, cells.weight()]
                .into_iter()
                .for_each(note),
        }
    }

    /// The rows that are left to fill, or on a folded board those of its top half.
    pub(super) fn open(&self) -> usize {
        match &self.0 {
            Start::Queens(node) => node.open(),
            Start::Folded(_, cells) => cells.open(),
        }
    }

    /// Whether it takes no more than a millisecond or so.
    pub(super) fn is_small(&self, rules: &Rules) -> bool {
        match &self.0 {
            Start::Queens(node) if rules.suit_lanes() => is_chunk(node, rules),
            Start::Queens(node) => node.open() <= 9 + 3 * rules.constraints.turn.rotations().len(),
            Start::Folded(folding, cells) => {
                cells.open() <= if folding.is_quarter() { 12 } else { 7 }
            }
        }
    }

    /// Tasks that have the same solutions between them. This one must have an open row.
    pub(super) fn split(&self, rules: &Rules) -> Vec<Self> {
        match &self.0 {
            Start::Queens(node) => Branch::fewest(node, rules)
                .places()
                .filter_map(|place| node.with_queen(place, rules)?.tested(rules))
                .map(|child| Self::new(&child, rules))
                .collect(),
            Start::Folded(folding, cells) => {
                let mut children = Vec::new();
                folding.branch(cells, &mut children);
                let task = |cells| Self(Start::Folded(Arc::clone(folding), cells));
                children.into_iter().map(task).collect()
            }
        }
    }
}

/// Splits the tasks nearest the top until there are enough, or all are small. Each passes its tag on.
pub(crate) fn spread<T: Copy>(
    tasks: Vec<(Task, T)>,
    enough: usize,
    rules: &Rules,
) -> Vec<(Task, T)> {
    // A tree that stays narrow would otherwise be searched here to its end.
    let (mut large, mut small, mut splits_left) = (VecDeque::from(tasks), Vec::new(), 4 * enough);
    while large.len() + small.len() < enough && splits_left > 0 {
        match large.pop_front() {
            None => break,
            Some((task, tag)) if task.is_small(rules) => small.push((task, tag)),
            Some((task, tag)) => {
                large.extend(task.split(rules).into_iter().map(|part| (part, tag)))
            }
        }
        splits_left -= 1;
    }
    large.into_iter().chain(small).collect()
}
