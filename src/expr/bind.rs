//! Turns an expression into predicates for one size.
//!
//! Fields that are about the same thing become the same quantity here, so that the planner need
//! know only a few. Each field's entry in the table says which. Anything else is a formula.

use std::cmp::Ordering;
use std::sync::Arc;

use itertools::{Itertools, izip};

use super::check::check;
use super::formula::{Formula, Source};
use super::operator::Comparison;
use super::predicate::{BoardOperand, Predicate, Rank};
use super::quantity::{Quantity, Values, values};
use super::question::Clause;
use super::syntax::{Expression, Fault, Kind, Span, Term, Type, fault};
use crate::board::{Place, Size, SquareName, Squares};
use crate::error::Error;
use crate::field::{Compute, Field, Implies};

/// A number at a known size.
#[derive(Clone)]
enum Known {
    Constant(u64),
    Quantity(Quantity),
    Rank { of_classes: bool },
}

/// How the parts of an expression guard each other.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Guards {
    /// As in what a user types: a part guards those after it. Only a rank guards those before it too.
    InOrder,
    /// As conditions that are given apart do: each guards all the others.
    Mutual,
}

/// Adds one clause for each part. Parts that guard in order stay together from the first that may fail
/// for some board.
pub(super) fn add_clauses(
    clauses: &mut Vec<Clause>,
    (expression, guards): (&Arc<Expression>, Guards),
    size: Size,
    has_columns: bool,
) -> Result<(), Error> {
    check(expression, size, has_columns)?;
    let (parts, mut place) = (expression.parts(), 0);
    while let Some(part) = parts.get(place) {
        if let Some(predicate) = predicate(expression, part, size) {
            clauses.push(Clause {
                words: expression.spelling(part),
                predicate,
            });
            place += 1;
            continue;
        }
        if part.has_rank {
            let message = "id and class_id can be joined to this only by and: give them a condition of their own".into();
            return Err(Expression::located(
                &expression.text,
                part.span.clone(),
                message,
            ));
        }
        if clauses
            .iter()
            .any(|clause| clause.predicate == Predicate::Always(false))
        {
            break;
        }
        let has_no_rank = |part: &&Term| !part.has_rank;
        let (start, end) = match guards {
            Guards::InOrder => (
                place - parts[..place].iter().rev().take_while(has_no_rank).count(),
                place + parts[place..].iter().take_while(has_no_rank).count(),
            ),
            Guards::Mutual => (place, place + 1),
        };
        let from = |start| Formula::new(Source(Arc::clone(expression), start..end), size);
        // With the parts before it, it may have a value for every board, and then it can prune.
        let guarded = (start < place).then(|| from(start).ok()).flatten();
        let formula = guarded
            .filter(|formula| !formula.can_fail())
            .map_or_else(|| from(place), Ok)?;
        clauses.push(Clause {
            words: formula.text.clone(),
            predicate: formula.into_predicate(),
        });
        place = end;
    }
    Ok(())
}

/// Nothing if it may fail for some board, or has a rank where none can be.
pub(super) fn predicate(expression: &Expression, term: &Term, size: Size) -> Option<Predicate> {
    let each = |parts: &[Term]| {
        parts
            .iter()
            .map(|part| predicate(expression, part, size))
            .collect::<Option<Vec<_>>>()
    };
    match &term.kind {
        Kind::Defined(definition) => {
            predicate(&definition.expression, &definition.expression.root, size)
        }
        Kind::Not(inner) => Some(predicate(expression, inner, size)?.negated(size)),
        Kind::All(parts) => Some(Predicate::all(each(parts)?, size)),
        Kind::Any(parts) => Some(Predicate::any(each(parts)?, size)),
        Kind::Compare(first, rest) => match &rest[..] {
            [(comparison, second)]
                if !comparison.needs_order()
                    && [first.of_type, second.of_type] == [Type::Boolean; 2] =>
            {
                let same = Predicate::same(
                    [
                        predicate(expression, first, size)?,
                        predicate(expression, second, size)?,
                    ],
                    size,
                );
                Some(if *comparison == Comparison::EQUAL {
                    same
                } else {
                    same.negated(size)
                })
            }
            _ => leaf(expression, term, size),
        },
        _ => leaf(expression, term, size),
    }
}

#[inline(never)]
fn leaf(expression: &Expression, term: &Term, size: Size) -> Option<Predicate> {
    let simple = match &term.kind {
        &Kind::Truth(truth) => Some(Predicate::Always(truth)),
        &Kind::Field(field) => Some(Predicate::flag(field, size)),
        Kind::Queen(square) => place(square, size)
            .ok()
            .map(|place| Predicate::queen_on(place, size)),
        Kind::Compare(_, rest) => {
            let sides = term.kind.inner().into_iter().tuple_windows();
            let links =
                izip!(sides, rest).map(|((left, right), &(comparison, _))| match left.of_type {
                    Type::Board => Some(Predicate::Boards(
                        Box::new([
                            board_operand(left, size).ok()?,
                            board_operand(right, size).ok()?,
                        ]),
                        comparison,
                    )),
                    _ => Some(compared(
                        known(left, size)?,
                        comparison,
                        known(right, size)?,
                        size,
                    )),
                });
            links
                .collect::<Option<Vec<_>>>()
                .map(|links| Predicate::all(links, size))
        }
        _ => None,
    };
    simple.or_else(|| {
        (!term.has_rank)
            .then(|| Formula::of_condition(expression, term, size))?
            .map(Formula::into_predicate)
    })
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
            (Compute::Flag(_), _) => return Some(Self::flag(field, size).and_its_opposite(size)),
            _ => return None,
        };
        Some(Self::for_each_count(&quantity, size))
    }

    pub(super) fn for_each_count(quantity: &Quantity, size: Size) -> Vec<(u8, Self)> {
        let possible = quantity.possible(size);
        let codes = (0..Values::BITS as u8).filter(|code| possible >> code & 1 == 1);
        let has = |code: u8| (code, Self::among(quantity.clone(), 1 << code, size));
        codes.map(has).collect()
    }

    /// As the values 0 and 1.
    pub(super) fn and_its_opposite(self, size: Size) -> Vec<(u8, Self)> {
        vec![(0, self.clone().negated(size)), (1, self)]
    }

    pub(super) fn flag(field: Field, size: Size) -> Self {
        let among = |field, wanted: &[usize]| {
            Self::among(Quantity::Field(field), values(wanted.iter().copied()), size)
        };
        match field.implies() {
            Implies::Among(other, wanted) => among(other, wanted),
            Implies::NoQueenOn(region) => Self::no_queen_on(region(size), size),
            Implies::SomeQueenOn(region) => Self::no_queen_on(region(size), size).negated(size),
            _ => among(field, &[1]),
        }
    }
}

/// Nothing if it must be computed.
fn known(term: &Term, size: Size) -> Option<Known> {
    let queens_on = |squares| Known::Quantity(Quantity::queens_on(squares));
    Some(match &term.kind {
        &Kind::Literal(number) => Known::Constant(number),
        &Kind::Symmetry(symmetry) => Known::Constant(symmetry as u64),
        &Kind::Center(side) => queens_on(Squares::center(size, side)),
        Kind::QueensIn(corners) => queens_on(Squares::between(
            place(&corners[0], size).ok()?,
            place(&corners[1], size).ok()?,
        )),
        Kind::Field(field) if term.of_type != Type::Boolean => {
            match (field.implies(), field.compute()) {
                (Implies::Size, _) => Known::Constant(size.get() as u64),
                (Implies::QueensOn(region), _) => queens_on(region(size)),
                (_, Compute::Id) => Known::Rank { of_classes: false },
                (_, Compute::ClassId) => Known::Rank { of_classes: true },
                _ => Known::Quantity(Quantity::Field(*field)),
            }
        }
        _ => return None,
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

pub(super) fn board_operand(term: &Term, size: Size) -> Result<BoardOperand, Box<Fault>> {
    match &term.kind {
        &Kind::Field(field) => Ok(BoardOperand::Field(field)),
        Kind::Board(board) if board.size() == size => Ok(BoardOperand::Literal(**board)),
        Kind::Board(board) => fault(
            &term.span,
            format!(
                "this board has {} rows: give one of size {size}",
                board.size()
            ),
        ),
        _ => fault(&term.span, "this is no board"),
    }
}

pub(super) fn place((name, span): &(SquareName, Span), size: Size) -> Result<Place, Box<Fault>> {
    name.on(size)
        .map(|square| square.place())
        .or_else(|message| fault(span, message))
}
