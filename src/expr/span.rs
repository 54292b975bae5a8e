//! Conditions that compare a solution with a board, and so mark out a stretch of the list.

use std::cmp::Ordering;

use itertools::{Itertools, chain, izip};

use super::operator::Comparison;
use super::predicate::{BoardOperand, Predicate};
use super::quantity::{Quantity, values};
use super::question::{Clause, Question};
use crate::board::{Size, Solution, Span};
use crate::field::Field;

impl Predicate {
    /// The solutions with these top rows, whose next row has its queen in one of some columns, from 1.
    pub(crate) fn starting(top: &[u8], next: impl IntoIterator<Item = usize>, size: Size) -> Self {
        let row = |row: usize, columns| {
            Self::among(Quantity::Field(Field::of_row(row + 1)), columns, size)
        };
        let above = top.iter().map(|&column| values([column.into()]));
        let each = izip!(0..size.get(), chain!(above, [values(next)]));
        Self::all(each.map(|(at, columns)| row(at, columns)), size)
    }

    /// The board that the solution is compared with, and how.
    fn bound(&self) -> Option<(Solution, Comparison)> {
        let Self::Boards(pair, comparison) = self else {
            return None;
        };
        match **pair {
            [
                BoardOperand::Field(Field::SOLUTION),
                BoardOperand::Literal(board),
            ] => Some((board, *comparison)),
            [
                BoardOperand::Literal(board),
                BoardOperand::Field(Field::SOLUTION),
            ] => Some((board, comparison.swapped())),
            _ => None,
        }
    }

    /// A bound as masks that exclude each other: one for each row in which a solution may first differ from it.
    fn as_masks(&self, size: Size) -> Self {
        let Some((board, comparison)) = self.bound().filter(|(_, own)| own.needs_order()) else {
            return self.clone();
        };
        let (columns, n) = (board.columns(), size.get());
        let from_row = |row: usize| {
            let holds = |column: &usize| match column.cmp(&columns[row].into()) {
                Ordering::Equal if row + 1 < n => false,
                order => comparison.holds(order),
            };
            Self::starting(&columns[..row], (1..=n).filter(holds), size)
        };
        Self::any((0..n).map(from_row), size)
    }
}

impl Question {
    /// Every match lies within it.
    pub(crate) fn span(&self) -> Span {
        let factors = self.clauses.iter().flat_map(|own| own.predicate.factors());
        let span = |(board, comparison): (Solution, Comparison)| Span {
            first: (!comparison.holds(Ordering::Less)).then_some(board),
            last: (!comparison.holds(Ordering::Greater)).then_some(board),
        };
        let each = factors.filter_map(Predicate::bound).map(span);
        each.fold(Span::default(), Span::and)
    }

    /// The same question, in terms that a count can be rewritten by.
    pub(crate) fn with_bounds_as_masks(&self) -> Self {
        let (size, Span { first, last }) = (self.size, self.span());
        let clause = |Clause { words, predicate }: &Clause| Clause {
            words: words.clone(),
            predicate: Predicate::all(
                predicate.factors().iter().map(|own| own.as_masks(size)),
                size,
            ),
        };
        // Neither bound alone shows the top rows that both share.
        let shared = izip!(first, last).flat_map(|(first, last)| {
            let rows = izip!(first.columns(), last.columns()).take_while(|(a, b)| a == b);
            rows.map(|(&column, _)| column).collect_vec()
        });
        let shared = Predicate::starting(&shared.collect_vec(), 1..=size.get(), size);
        let clauses = self.clauses.iter().map(clause).collect();
        Self { size, clauses }.requiring(shared)
    }
}
