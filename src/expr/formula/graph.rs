//! An expression at one size, unrolled into operations on numbers.

use std::collections::BTreeSet;
use std::ops::{BitAnd, BitOr};
use std::sync::Arc;

use crate::board::{Place, Size, ones};
use crate::expr::operator::{Comparison, Operator};
use crate::expr::predicate::BoardOperand;
use crate::expr::syntax::Listed;
use crate::field::Field;

/// A node's place in its graph. Operands come before what uses them.
pub(super) type Id = u32;

/// A row or a column, from 0. Its value is where its queen stands on it, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Line {
    Row(usize),
    Column(usize),
}

impl Line {
    /// By its position on the line, from 0.
    pub(crate) fn square(self, position: usize) -> Place {
        match self {
            Self::Row(row) => (row, position),
            Self::Column(column) => (position, column),
        }
    }
}

/// Every node has a value on every board. Where the expression has none, another node says so.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Node {
    Constant(i64),
    Line(Line),
    /// By its [`codes`](Field::codes).
    Field(Field),
    Boards(Box<[BoardOperand; 2]>, Comparison),
    Cycles,
    /// Zero for an index off the board.
    Lookup(Listed, Id),
    /// Any function of a node with few values: an entry for each, from its least.
    Table(Id, Arc<[i64]>),
    Binary(Operator, Id, Id),
    Overflows(Operator, Id, Id),
    Compare(Comparison, Id, Id),
    Choice([Id; 3]),
    /// A sum that cannot overflow, the least or the greatest. Of conditions, the last two are `all` and `any`.
    Fold(Operator, Box<[Id]>),
    Distinct(Box<[Id]>),
}

impl Node {
    pub(super) fn operands(&self) -> impl Iterator<Item = Id> {
        let (own, listed): (_, &[Id]) = match self {
            &Self::Lookup(_, a) | &Self::Table(a, _) => ([Some(a), None], &[]),
            &Self::Binary(_, a, b) | &Self::Overflows(_, a, b) | &Self::Compare(_, a, b) => {
                ([Some(a), Some(b)], &[])
            }
            Self::Choice(all) => ([None; 2], all),
            Self::Fold(_, all) | Self::Distinct(all) => ([None; 2], all),
            _ => ([None; 2], &[]),
        };
        own.into_iter().flatten().chain(listed.iter().copied())
    }

    pub(super) fn renumbered(&self, new: impl Fn(Id) -> Id) -> Self {
        let mut node = self.clone();
        let mut renumber = |id: &mut Id| *id = new(*id);
        match &mut node {
            Self::Lookup(_, a) | Self::Table(a, _) => renumber(a),
            Self::Binary(_, a, b) | Self::Overflows(_, a, b) | Self::Compare(_, a, b) => {
                [a, b].into_iter().for_each(&mut renumber)
            }
            Self::Choice(all) => all.iter_mut().for_each(renumber),
            Self::Fold(_, all) | Self::Distinct(all) => all.iter_mut().for_each(renumber),
            _ => {}
        }
        node
    }
}

/// A value lies between these, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bounds {
    pub(crate) least: i64,
    pub(crate) most: i64,
}

impl Bounds {
    pub(super) const TRUTH: Self = Self { least: 0, most: 1 };

    pub(super) fn of(values: impl IntoIterator<Item = i64>) -> Self {
        let each = values.into_iter().map(|value| Self {
            least: value,
            most: value,
        });
        each.reduce(BitOr::bitor).expect("there is a value")
    }

    pub(crate) fn len(self) -> u128 {
        u128::from(self.most.abs_diff(self.least)) + 1
    }

    pub(super) fn contains(self, other: Self) -> bool {
        self | other == self
    }

    pub(super) fn magnitude(self) -> i128 {
        self.least
            .unsigned_abs()
            .max(self.most.unsigned_abs())
            .into()
    }

    /// Of an operation's results, unless one may overflow. They include the 0 that stands for an undefined one.
    pub(super) fn after(operator: Operator, a: Self, b: Self) -> Option<Self> {
        let [[a0, a1], [b0, b1]] = [a, b].map(|own| [own.least, own.most].map(i128::from));
        let corners = |of: fn(i128, i128) -> i128| {
            let all = [of(a0, b0), of(a0, b1), of(a1, b0), of(a1, b1)];
            (
                all.into_iter().fold(i128::MAX, i128::min),
                all.into_iter().fold(i128::MIN, i128::max),
            )
        };
        let (least, most) = match operator {
            Operator::Add => (a0 + b0, a1 + b1),
            Operator::Subtract => (a0 - b1, a1 - b0),
            Operator::Multiply => corners(|a, b| a * b),
            Operator::Divide if b0 > 0 => corners(i128::div_euclid),
            Operator::Divide => (-a.magnitude(), a.magnitude()),
            Operator::Remainder => ((b0 + 1).min(0), (b1 - 1).max(0)),
            Operator::Power => {
                let most = a.magnitude().checked_pow(b1.clamp(0, 128) as u32)?.max(1);
                (if a0 < 0 { -most } else { 0 }, most)
            }
            Operator::Min => (a0.min(b0), a1.min(b1)),
            Operator::Max => (a0.max(b0), a1.max(b1)),
            Operator::Gcd => (0, a.magnitude().max(b.magnitude())),
        };
        Some(Self {
            least: least.try_into().ok()?,
            most: most.try_into().ok()?,
        })
    }
}

impl BitOr for Bounds {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            least: self.least.min(other.least),
            most: self.most.max(other.most),
        }
    }
}

/// Sets of rows and of columns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Lines {
    pub(crate) rows: u64,
    pub(crate) columns: u64,
}

impl Lines {
    /// For what needs the whole board.
    pub(crate) const ALL: Self = Self {
        rows: u64::MAX,
        columns: u64::MAX,
    };

    pub(crate) fn len(self) -> usize {
        (self.rows.count_ones() + self.columns.count_ones()) as usize
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Line> + Clone {
        ones(self.rows)
            .map(Line::Row)
            .chain(ones(self.columns).map(Line::Column))
    }
}

impl BitAnd for Lines {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self {
            rows: self.rows & other.rows,
            columns: self.columns & other.columns,
        }
    }
}

impl BitOr for Lines {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self {
            rows: self.rows | other.rows,
            columns: self.columns | other.columns,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Graph {
    pub(super) size: Size,
    nodes: Vec<(Node, Bounds, Lines)>,
}

impl Graph {
    pub(super) fn new(size: Size) -> Self {
        Self {
            size,
            nodes: Vec::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    pub(super) fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize].0
    }

    pub(super) fn bounds(&self, id: Id) -> Bounds {
        self.nodes[id as usize].1
    }

    /// The lines whose queens decide the node's value.
    pub(super) fn reads(&self, id: Id) -> Lines {
        self.nodes[id as usize].2
    }

    pub(super) fn constant(&self, id: Id) -> Option<i64> {
        let Bounds { least, most } = self.bounds(id);
        (least == most).then_some(least)
    }

    pub(super) fn push(&mut self, node: Node, bounds: Bounds) -> Id {
        let reads = match node {
            Node::Line(Line::Row(row)) => Lines {
                rows: 1 << row,
                columns: 0,
            },
            Node::Line(Line::Column(column)) => Lines {
                rows: 0,
                columns: 1 << column,
            },
            Node::Field(_) | Node::Boards(..) | Node::Cycles | Node::Lookup(..) => Lines::ALL,
            _ => node
                .operands()
                .map(|id| self.reads(id))
                .fold(Lines::default(), BitOr::bitor),
        };
        self.nodes.push((node, bounds, reads));
        self.nodes.len() as Id - 1
    }

    /// The nodes that some others are computed from, and those themselves, in order.
    pub(super) fn needed_for(&self, roots: &[Id]) -> Vec<Id> {
        let (mut waiting, mut needed) = (BTreeSet::from_iter(roots.iter().copied()), Vec::new());
        while let Some(id) = waiting.pop_last() {
            needed.push(id);
            waiting.extend(self.node(id).operands());
        }
        needed.reverse();
        needed
    }

    /// Only what the roots need, which get their new numbers.
    pub(super) fn trimmed(&self, roots: &mut [Id]) -> Self {
        let (mut trimmed, mut new) = (Self::new(self.size), vec![0; self.len()]);
        for id in self.needed_for(roots) {
            let node = self.node(id).renumbered(|id| new[id as usize]);
            new[id as usize] = trimmed.push(node, self.bounds(id));
        }
        roots
            .iter_mut()
            .for_each(|root| *root = new[*root as usize]);
        trimmed
    }

    /// Some factors in a graph of their own, where those that read the same lines are one condition.
    /// Compiled apart, each would repeat the work that it shares with the others.
    pub(super) fn joined_by_lines(&self, mut factors: Vec<Id>) -> (Self, Vec<Id>) {
        let mut graph = self.trimmed(&mut factors);
        factors.sort_by_key(|&factor| graph.reads(factor));
        let groups = Vec::from_iter(factors.chunk_by(|&a, &b| graph.reads(a) == graph.reads(b)));
        let join = |group: &[Id]| match *group {
            [only] => only,
            _ => {
                // A factor may be any number from 0 up, as a term of `min(…) > 0` is.
                let each = group.iter().map(|&factor| graph.bounds(factor));
                let bounds = each.reduce(BitOr::bitor).expect("a group has factors");
                graph.push(Node::Fold(Operator::Min, group.into()), bounds)
            }
        };
        let conditions = groups.into_iter().map(join).collect();
        (graph, conditions)
    }

    /// What must all be other than 0 for a condition to hold.
    pub(super) fn factors(&self, condition: Id) -> Vec<Id> {
        match self.node(condition) {
            Node::Fold(Operator::Min, parts) => parts.to_vec(),
            _ if self.constant(condition) == Some(1) => Vec::new(),
            _ => vec![condition],
        }
    }
}
