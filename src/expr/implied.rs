//! What a predicate lets a search rule out.

use super::formula::Formula;
use super::operator::Comparison;
use super::predicate::{BoardOperand, Predicate};
use super::quantity::{Quantity, Values, extent, values};
use crate::board::{Constraints, Size, Solution, Squares, ones};
use crate::field::{Field, Implies};

/// Constraints that every solution meets for which a predicate holds.
pub(crate) struct Implied {
    pub(crate) constraints: Constraints,
    /// Whether the reverse is so too, and nothing is left to test.
    pub(crate) is_exact: bool,
}

impl Implied {
    fn exactly(constraints: Constraints) -> Self {
        Self {
            constraints,
            is_exact: true,
        }
    }

    fn at_least(constraints: Constraints) -> Self {
        Self {
            constraints,
            is_exact: false,
        }
    }
}

impl Predicate {
    pub(crate) fn implied(&self, size: Size) -> Implied {
        let none = Constraints::none(size);
        let implied = match self {
            Self::Always(true) => Some(Implied::exactly(none.clone())),
            Self::Always(false) => Some(Implied::exactly(Constraints::within(size, Squares::NONE))),
            Self::All(parts) => {
                parts
                    .iter()
                    .map(|part| part.implied(size))
                    .reduce(|a, b| Implied {
                        constraints: a.constraints.and(&b.constraints),
                        is_exact: a.is_exact && b.is_exact,
                    })
            }
            Self::Any(parts) => {
                let each = parts.iter().map(|part| part.implied(size).constraints);
                let possible = each.filter(|constraints| constraints.impossibility().is_none());
                Some(Implied::at_least(
                    possible
                        .reduce(|a, b| a.or(&b))
                        .unwrap_or(Constraints::within(size, Squares::NONE)),
                ))
            }
            Self::Among(Quantity::QueensOn(squares), wanted) => {
                allowed_by_count(squares, *wanted, size)
                    .map(|allowed| Implied::exactly(Constraints::within(size, allowed)))
            }
            Self::Among(Quantity::Field(field), wanted) => by_field(*field, *wanted, none.clone()),
            Self::Boards(pair, Comparison::EQUAL) => match &**pair {
                [BoardOperand::Field(field), BoardOperand::Literal(board)]
                | [BoardOperand::Literal(board), BoardOperand::Field(field)] => {
                    by_board(*field, board)
                }
                _ => None,
            },
            // A table of attacks breaks symmetries, so it is left to `Goal::tabulated`.
            Self::Formula(formula, wanted) if !formula.can_fail() => {
                let tables = formula.tables(*wanted);
                let mut constraints = tables.constraints.clone();
                let is_exact = constraints.attacks.table.take().is_none() && tables.is_exact;
                Some(Implied {
                    constraints,
                    is_exact,
                })
            }
            _ => None,
        };
        implied.unwrap_or(Implied::at_least(none))
    }
}

impl Predicate {
    /// What a factor says about each two queens, unless it is one that has no such thing to say.
    pub(super) fn tabulated(&self, size: Size) -> Option<Implied> {
        let of = |formula: &Formula, wanted| {
            let tables = formula.tables(wanted);
            Implied {
                constraints: tables.constraints.clone(),
                is_exact: tables.is_exact,
            }
        };
        match self {
            _ if self.can_fail() || !self.ranks().is_empty() => None,
            Self::Formula(formula, wanted) => Some(of(formula, *wanted)),
            Self::Among(Quantity::Field(_), _) | Self::Boards(..) => None,
            _ => Some(of(&Formula::of_predicate(self, size), true)),
        }
    }
}

/// Only no queen at all, or one in every row or column of the squares, says where queens stand.
fn allowed_by_count(squares: &Squares, wanted: Values, size: Size) -> Option<Squares> {
    let ([rows, columns], all, last) = (extent(squares), Squares::all(size), size.get() - 1);
    let lines: Vec<_> = if wanted == values([0]) {
        return Some(all - *squares);
    } else if wanted == values([rows]) {
        ones(squares.rows())
            .map(|row| Squares::rectangle(row..=row, 0..=last))
            .collect()
    } else if wanted == values([columns]) {
        ones(squares.columns())
            .map(|column| Squares::rectangle(0..=last, column..=column))
            .collect()
    } else {
        return None;
    };
    Some(lines.into_iter().fold(all, |rest, line| rest - line) | *squares)
}

fn by_field(field: Field, wanted: Values, mut constraints: Constraints) -> Option<Implied> {
    if let Some(row) = field.row() {
        constraints.allowed[row - 1] = (wanted >> 1) as u64;
        return Some(Implied::exactly(constraints));
    }
    let Implies::Rules { rules, .. } = field.implies() else {
        return None;
    };
    let rule = rules
        .iter()
        .find(|rule| wanted == values(rule.values.iter().copied()))?;
    (rule.constrain)(&mut constraints);
    Some(Implied {
        constraints,
        is_exact: rule.is_exact,
    })
}

fn by_board(field: Field, board: &Solution) -> Option<Implied> {
    let (size, queens) = (board.size(), Squares::from_iter(board.places()));
    match field.implies() {
        Implies::Board => Some(Implied::exactly(Constraints::within(size, queens))),
        Implies::Image => Some(Implied::at_least(Constraints::within(
            size,
            queens.with_images(size),
        ))),
        _ => None,
    }
}
