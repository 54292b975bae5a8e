//! A condition on the solutions of one size, simplified for the planner.

use std::cmp::Ordering;
use std::sync::Arc;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::formula::Formula;
use super::operator::Comparison;
use super::quantity::{Quantity, Values, values};
use crate::board::{Place, Size, Solution, Squares, Symmetry};
use crate::field::{Boards, Compute, Field};

/// There is no `not`: a negation is pushed down to the leaves, where the planner can see it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Predicate {
    Always(bool),
    All(Vec<Self>),
    Any(Vec<Self>),
    Same(Box<[Self; 2]>),
    Among(Quantity, Values),
    Numbers([Quantity; 2], Comparison),
    Boards(Box<[BoardOperand; 2]>, Comparison),
    /// Any other condition, or its opposite. One that can fail is only ever a factor of the whole.
    Formula(Arc<Formula>, bool),
    /// How a board's rank compares with this one. A rank cannot be tested until it is settled.
    Rank(Rank, Comparison),
}

/// A place in the list of all solutions, or of all classes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rank {
    pub(crate) of_classes: bool,
    pub(crate) number: u64,
}

/// What a listing shows about a rank.
#[derive(Clone, Copy)]
pub(crate) struct Ranked {
    pub(crate) board: Solution,
    /// Where the solutions up to that rank have queens.
    pub(crate) squares_so_far: Squares,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BoardOperand {
    Literal(Solution),
    Field(Field),
}

impl BoardOperand {
    pub(super) fn of<'a>(&'a self, boards: &'a Boards) -> Vec<&'a Solution> {
        match self {
            Self::Literal(board) => vec![board; boards.solutions.len()],
            Self::Field(field) => match field.compute() {
                Compute::Board(of) => of(boards),
                _ => unreachable!("{field} was checked to be a board"),
            },
        }
    }
}

impl Predicate {
    pub(crate) fn among(quantity: Quantity, values: Values, size: Size) -> Self {
        let possible = quantity.possible(size);
        match values & possible {
            0 => Self::Always(false),
            values if values == possible => Self::Always(true),
            values => Self::Among(quantity, values),
        }
    }

    pub(crate) fn queen_on((row, column): Place, size: Size) -> Self {
        Self::among(
            Quantity::Field(Field::of_row(row + 1)),
            values([column + 1]),
            size,
        )
    }

    pub(super) fn no_queen_on(squares: Squares, size: Size) -> Self {
        Self::among(Quantity::queens_on(squares), values([0]), size)
    }

    pub(crate) fn all(parts: impl IntoIterator<Item = Self>, size: Size) -> Self {
        Self::join(true, parts, size)
    }

    pub(super) fn any(parts: impl IntoIterator<Item = Self>, size: Size) -> Self {
        Self::join(false, parts, size)
    }

    /// Flattens the parts, and makes one of those that are about the same quantity.
    fn join(is_all: bool, parts: impl IntoIterator<Item = Self>, size: Size) -> Self {
        let flat = parts.into_iter().flat_map(|part| match (part, is_all) {
            (Self::All(inner), true) | (Self::Any(inner), false) => inner,
            (part, _) => vec![part],
        });
        let (mut joined, mut places) = (Vec::new(), HashMap::new());
        for part in flat {
            let Self::Among(quantity, values) = &part else {
                joined.push(part);
                continue;
            };
            match places.entry(quantity.clone()) {
                Entry::Vacant(entry) => {
                    entry.insert(joined.len());
                    joined.push(part);
                }
                Entry::Occupied(entry) => {
                    if let Self::Among(_, earlier) = joined[*entry.get()] {
                        let both = if is_all {
                            earlier & values
                        } else {
                            earlier | values
                        };
                        joined[*entry.get()] = Self::among(quantity.clone(), both, size);
                    }
                }
            }
        }
        joined.retain(|part| *part != Self::Always(is_all));
        match joined.len() {
            _ if joined.contains(&Self::Always(!is_all)) => Self::Always(!is_all),
            0 => Self::Always(is_all),
            1 => joined.remove(0),
            _ if is_all => Self::All(joined),
            _ => Self::Any(joined),
        }
    }

    pub(super) fn same(pair: [Self; 2], size: Size) -> Self {
        match pair {
            [Self::Always(true), other] | [other, Self::Always(true)] => other,
            [Self::Always(false), other] | [other, Self::Always(false)] => other.negated(size),
            pair => Self::Same(Box::new(pair)),
        }
    }

    pub(crate) fn negated(self, size: Size) -> Self {
        let each = |parts: Vec<Self>| parts.into_iter().map(|part| part.negated(size)).collect();
        match self {
            Self::Always(truth) => Self::Always(!truth),
            Self::All(parts) => Self::Any(each(parts)),
            Self::Any(parts) => Self::All(each(parts)),
            Self::Same(pair) => {
                let [first, second] = *pair;
                Self::Same(Box::new([first, second.negated(size)]))
            }
            Self::Among(quantity, values) => Self::among(quantity, !values, size),
            Self::Numbers(pair, comparison) => Self::Numbers(pair, comparison.negated()),
            Self::Boards(pair, comparison) => Self::Boards(pair, comparison.negated()),
            Self::Formula(formula, wanted) => Self::Formula(formula, !wanted),
            Self::Rank(rank, comparison) => Self::Rank(rank, comparison.negated()),
        }
    }

    pub(crate) fn can_fail(&self) -> bool {
        let mut factors = self.factors().iter();
        factors.any(|factor| matches!(factor, Self::Formula(formula, _) if formula.can_fail()))
    }

    /// True only if it holds for a board just when it holds for the board's image.
    pub(crate) fn is_kept_by(&self, symmetry: Symmetry, size: Size) -> bool {
        let keeps = |quantity: &Quantity| quantity.is_kept_by(symmetry, size);
        match self {
            _ if symmetry == Symmetry::Identity => true,
            Self::Among(quantity, _) => keeps(quantity),
            Self::Numbers(pair, _) => pair.iter().all(keeps),
            Self::Boards(pair, _) => pair.iter().all(
                |board| !matches!(board, BoardOperand::Field(field) if !field.is_shared_by_class()),
            ),
            Self::Formula(formula, _) => formula.symmetries().contains(symmetry),
            Self::Rank(rank, _) => rank.of_classes,
            _ => self
                .parts()
                .iter()
                .all(|part| part.is_kept_by(symmetry, size)),
        }
    }

    /// False only if it cannot hold for a solution whose queens are all on these squares.
    pub(crate) fn can_hold_within(&self, squares: &Squares, size: Size) -> bool {
        let can_hold = |part: &Self| part.can_hold_within(squares, size);
        match self {
            Self::All(parts) => parts.iter().all(can_hold),
            Self::Any(parts) => parts.iter().any(can_hold),
            Self::Among(Quantity::QueensOn(region), wanted) => {
                Quantity::queens_on(**region & *squares).possible(size) & wanted != 0
            }
            _ => true,
        }
    }

    /// About how many comparisons it makes of each board.
    pub(crate) fn tests(&self) -> usize {
        /// So many operations on a batch take about as long as a field does.
        const OPERATIONS_A_TEST: usize = 16;
        match self {
            Self::Formula(formula, _) => formula.operations().div_ceil(OPERATIONS_A_TEST),
            _ => self.parts().iter().map(Self::tests).sum::<usize>().max(1),
        }
    }

    pub(crate) fn ranks(&self) -> Vec<Rank> {
        match self {
            Self::Rank(rank, _) => vec![*rank],
            _ => self.parts().iter().flat_map(Self::ranks).collect(),
        }
    }

    /// The same without ranks. The lists are in order, so ranks compare as their boards do, and
    /// one that nothing has lies beyond them all.
    pub(crate) fn settled(&self, ranked: &impl Fn(Rank) -> Option<Ranked>, size: Size) -> Self {
        let settle = |part: &Self| part.settled(ranked, size);
        match self {
            Self::All(parts) => Self::all(parts.iter().map(settle), size),
            Self::Any(parts) => Self::any(parts.iter().map(settle), size),
            Self::Same(pair) => Self::same(pair.each_ref().map(settle), size),
            &Self::Rank(rank, comparison) => {
                let Some(Ranked {
                    board,
                    squares_so_far,
                }) = ranked(rank)
                else {
                    return Self::Always(comparison.holds(Ordering::Less));
                };
                let field = if rank.of_classes {
                    Field::CANONICAL
                } else {
                    Field::SOLUTION
                };
                let test = Self::Boards(
                    Box::new([BoardOperand::Field(field), BoardOperand::Literal(board)]),
                    comparison,
                );
                // This says nothing new, but the planner can make a mask of it.
                let mask = (!comparison.holds(Ordering::Greater))
                    .then(|| Self::no_queen_on(Squares::all(size) - squares_so_far, size));
                Self::all([test].into_iter().chain(mask), size)
            }
            _ => self.clone(),
        }
    }

    /// What `and` joins at the top.
    pub(crate) fn factors(&self) -> &[Self] {
        match self {
            Self::All(parts) => parts,
            one => std::slice::from_ref(one),
        }
    }

    pub(crate) fn parts(&self) -> &[Self] {
        match self {
            Self::All(parts) | Self::Any(parts) => parts,
            Self::Same(pair) => &pair[..],
            _ => &[],
        }
    }
}
