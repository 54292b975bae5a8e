//! Turns an expression into a predicate for one size.
//!
//! Fields that are about the same thing become the same quantity here, so that the planner need
//! know only a few. Each field's entry in the table says which.

use std::cmp::Ordering;

use super::expression::{self, Condition, Number};
use super::predicate::{BoardOperand, Predicate, Rank};
use super::quantity::{Quantity, Values, values};
use super::token::{Comparison, Fault, Span, fault};
use crate::board::{Place, Size, SquareName, Squares};
use crate::field::{Compute, Field, Implies};

/// A number at a known size.
enum Known {
    Constant(u64),
    Quantity(Quantity),
    Rank { of_classes: bool },
}

impl Condition {
    pub(super) fn at(&self, size: Size) -> Result<Predicate, Fault> {
        let each = |parts: &[Self]| {
            parts
                .iter()
                .map(|part| part.at(size))
                .collect::<Result<Vec<_>, _>>()
        };
        Ok(match self {
            Self::Always(truth) => Predicate::Always(*truth),
            Self::Flag(field) => flag(*field, size),
            Self::Queen(name, span) => Predicate::queen_on(place(*name, span, size)?, size),
            Self::Not(inner) => inner.at(size)?.negated(size),
            Self::All(parts) => Predicate::all(each(parts)?, size),
            Self::Any(parts) => Predicate::any(each(parts)?, size),
            Self::Same(pair) => Predicate::same([pair[0].at(size)?, pair[1].at(size)?], size),
            Self::Numbers(pair, comparison) => compared(
                known(&pair[0], size)?,
                *comparison,
                known(&pair[1], size)?,
                size,
            ),
            Self::Boards(pair, comparison) => Predicate::Boards(
                Box::new([board(&pair[0], size)?, board(&pair[1], size)?]),
                *comparison,
            ),
        })
    }
}

impl Predicate {
    /// For each value that a field can have at this size, its code and the predicate that it has it.
    /// There are none unless the values are few, and each may prune a search.
    pub(crate) fn for_each_value(field: Field, size: Size) -> Option<Vec<(u8, Self)>> {
        let quantity = match (field.compute(), field.implies()) {
            (Compute::Column, _)
            | (
                _,
                Implies::Rules {
                    values: Some(_), ..
                },
            ) => Quantity::Field(field),
            (_, Implies::QueensOn(region)) => Quantity::queens_on(region(size)),
            (_, Implies::Nothing) => return None,
            (Compute::Flag(_), _) => {
                let holds = flag(field, size);
                return Some(vec![(0, holds.clone().negated(size)), (1, holds)]);
            }
            _ => return None,
        };
        let possible = quantity.possible(size);
        let codes = (0..Values::BITS as u8).filter(|code| possible >> code & 1 == 1);
        let has = |code: u8| (code, Self::among(quantity.clone(), 1 << code, size));
        Some(codes.map(has).collect())
    }
}

fn flag(field: Field, size: Size) -> Predicate {
    let among = |field, wanted: &[usize]| {
        Predicate::among(Quantity::Field(field), values(wanted.iter().copied()), size)
    };
    match field.implies() {
        Implies::Among(other, wanted) => among(other, wanted),
        Implies::NoQueenOn(region) => Predicate::no_queen_on(region(size), size),
        Implies::SomeQueenOn(region) => Predicate::no_queen_on(region(size), size).negated(size),
        _ => among(field, &[1]),
    }
}

fn known(number: &Number, size: Size) -> Result<Known, Fault> {
    let queens_on = |squares| Known::Quantity(Quantity::queens_on(squares));
    Ok(match number {
        Number::Literal(number) => Known::Constant(*number),
        Number::Center(side) => queens_on(Squares::center(size, *side)),
        Number::QueensIn([(first, first_span), (second, second_span)]) => {
            let (a, b) = (
                place(*first, first_span, size)?,
                place(*second, second_span, size)?,
            );
            let between = |one: usize, other: usize| one.min(other)..=one.max(other);
            queens_on(Squares::rectangle(between(a.0, b.0), between(a.1, b.1)))
        }
        Number::Field(field, span) => match (field.implies(), field.compute()) {
            (Implies::Size, _) => Known::Constant(size.get() as u64),
            (Implies::QueensOn(region), _) => queens_on(region(size)),
            (_, Compute::Id) => Known::Rank { of_classes: false },
            (_, Compute::ClassId) => Known::Rank { of_classes: true },
            _ => {
                field
                    .check_row(size)
                    .or_else(|message| fault(span, message))?;
                Known::Quantity(Quantity::Field(*field))
            }
        },
    })
}

fn compared(left: Known, comparison: Comparison, right: Known, size: Size) -> Predicate {
    match (left, right) {
        (Known::Constant(a), Known::Constant(b)) => Predicate::Always(comparison.holds(a.cmp(&b))),
        (Known::Quantity(a), Known::Quantity(b)) => Predicate::Numbers([a, b], comparison),
        (Known::Quantity(quantity), Known::Constant(constant)) => {
            let holds = |&value: &usize| comparison.holds((value as u64).cmp(&constant));
            Predicate::among(
                quantity,
                values((0..Values::BITS as usize).filter(holds)),
                size,
            )
        }
        (Known::Rank { .. }, Known::Constant(0)) => {
            Predicate::Always(comparison.holds(Ordering::Greater))
        }
        (Known::Rank { of_classes }, Known::Constant(number)) => {
            Predicate::Rank(Rank { of_classes, number }, comparison)
        }
        (left @ Known::Constant(_), right) => compared(right, comparison.swapped(), left, size),
        _ => unreachable!("a rank was checked to be compared with a plain number"),
    }
}

fn board(board: &expression::BoardTerm, size: Size) -> Result<BoardOperand, Fault> {
    match board {
        expression::BoardTerm::Field(field) => Ok(BoardOperand::Field(*field)),
        expression::BoardTerm::Literal(board, _) if board.size() == size => {
            Ok(BoardOperand::Literal(*board))
        }
        expression::BoardTerm::Literal(board, span) => fault(
            span,
            format!(
                "this board has {} rows: give one of size {size}",
                board.size()
            ),
        ),
    }
}

fn place(name: SquareName, span: &Span, size: Size) -> Result<Place, Fault> {
    name.on(size)
        .map(|square| square.place())
        .or_else(|message| fault(span, message))
}
