//! Turns an expression into a predicate for one size.
//!
//! Fields that are about the same thing become the same quantity here, so that the planner need
//! know only a few. A field that is not named in this file is simply tested on each solution.

use std::cmp::Ordering;

use super::expression::{self, Condition, Number};
use super::predicate::{Board, Predicate, Rank};
use super::quantity::{Quantity, Values, values};
use super::token::{Comparison, Fault, Span, fault};
use crate::board::{Place, Size, SquareName, Squares};
use crate::field::{Compute, Field};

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

fn flag(field: Field, size: Size) -> Predicate {
    let among = |name, wanted: &[usize]| {
        Predicate::among(
            Quantity::Field(Field::named(name)),
            values(wanted.iter().copied()),
            size,
        )
    };
    match field.name() {
        "central_symmetry" => among("orbit_size", &[1, 2, 4]),
        "quarter_turn_symmetry" => among("orbit_size", &[1, 2]),
        "superqueens" => among("knight_pairs", &[0]),
        "empty_center_4x4" => Predicate::no_queen_on(Squares::center(size, 4), size),
        "corner_queen" => Predicate::no_queen_on(Squares::corners(size), size).negated(size),
        name => among(name, &[1]),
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
        Number::Field(field, span) => match (field.name(), field.compute()) {
            ("n", _) => Known::Constant(size.get() as u64),
            ("center_queens", _) => queens_on(Squares::center(size, 2)),
            ("long_diagonal_queens", _) => queens_on(Squares::long_diagonals(size)),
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

fn board(board: &expression::Board, size: Size) -> Result<Board, Fault> {
    match board {
        expression::Board::Field(field) => Ok(Board::Field(*field)),
        expression::Board::Literal(board, _) if board.size() == size => Ok(Board::Literal(*board)),
        expression::Board::Literal(board, span) => fault(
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
