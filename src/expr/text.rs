//! A predicate as an expression again. Journals store filters so, since an expression keeps its
//! meaning in every release and a `Predicate` need not.

use std::sync::Arc;

use itertools::Itertools;

use super::bind::{Guards, add_clauses};
use super::operator::Comparison;
use super::predicate::{BoardOperand, Predicate, Rank};
use super::quantity::{Quantity, Values, extent};
use super::syntax::{Definitions, Expression, Token};
use crate::board::{Size, Squares, Symmetry, ones};
use crate::error::Error;
use crate::field::{Compute, Field, Implies};

impl Predicate {
    pub(crate) fn to_text(&self, size: Size) -> String {
        let sign = |comparison: &Comparison| Token::Compare(*comparison);
        match self {
            Self::Always(truth) => truth.to_string(),
            Self::All(parts) => {
                let factor = |part: &Self| match part.to_text(size) {
                    text if !matches!(part, Self::Same(_) | Self::Formula(..))
                        && text.contains(" or ") =>
                    {
                        format!("({text})")
                    }
                    text => text,
                };
                parts.iter().map(factor).join(" and ")
            }
            Self::Any(parts) => parts.iter().map(|part| part.to_text(size)).join(" or "),
            Self::Same(pair) => {
                format!("({}) = ({})", pair[0].to_text(size), pair[1].to_text(size))
            }
            Self::Among(quantity, values) => among(quantity, *values, size),
            Self::Numbers(pair, comparison) => {
                let [a, b] = pair
                    .each_ref()
                    .map(|side| name(side, size).expect("only what was typed is compared"));
                format!("{a} {} {b}", sign(comparison))
            }
            Self::Boards(pair, comparison) => {
                let [a, b] = pair.each_ref().map(|side| match side {
                    BoardOperand::Field(field) => field.to_string(),
                    BoardOperand::Literal(board) => format!("'{board}'"),
                });
                format!("{a} {} {b}", sign(comparison))
            }
            Self::Formula(formula, true) => format!("({})", formula.text),
            Self::Formula(formula, false) => format!("not ({})", formula.text),
            Self::Rank(Rank { of_classes, number }, comparison) => {
                let field = if *of_classes {
                    Field::CLASS_ID
                } else {
                    Field::ID
                };
                format!("{field} {} {number}", sign(comparison))
            }
        }
    }

    /// The reverse of `to_text`, whose text may be longer than any that a user can give.
    #[cfg_attr(not(any(test, feature = "jobs")), expect(dead_code))]
    pub(crate) fn from_text(
        text: &str,
        definitions: &Definitions,
        size: Size,
    ) -> Result<Self, Error> {
        let (expression, mut clauses) = (Expression::condition(text, definitions)?, Vec::new());
        add_clauses(
            &mut clauses,
            (&Arc::new(expression), Guards::Mutual),
            size,
            false,
        )?;
        Ok(Self::all(
            clauses.into_iter().map(|clause| clause.predicate),
            size,
        ))
    }
}

fn among(quantity: &Quantity, values: Values, size: Size) -> String {
    let each = || (0..Values::BITS as usize).filter(|value| values >> value & 1 == 1);
    let in_runs = |number: &str| {
        let within = |[first, last]: [usize; 2]| match first == last {
            true => format!("{number} = {first}"),
            false => format!("{number} in {first}..{last}"),
        };
        runs(each()).map(within).join(" or ")
    };
    match (quantity, name(quantity, size)) {
        (Quantity::Field(field), _) if matches!(field.compute(), Compute::Flag(_)) => {
            format!("{}{field}", if values == 1 { "not " } else { "" })
        }
        (Quantity::Field(field), _) if matches!(field.compute(), Compute::Symmetry(_)) => each()
            .map(|code| format!("{field} = {}", Symmetry::ALL[code]))
            .join(" or "),
        (_, Some(name)) => in_runs(&name),
        (Quantity::QueensOn(squares), None) => {
            let asks_that = |field: &Field| matches!(field.implies(), Implies::SomeQueenOn(region) if region(size) == **squares);
            match Field::all().find(asks_that) {
                Some(field)
                    if values == 1 || values | 1 == quantity.possible(size) && values & 1 == 0 =>
                {
                    among(&Quantity::Field(field), values.min(2), size)
                }
                _ => {
                    let of_row = |row: usize| {
                        runs(ones(squares[row])).map(move |columns| rectangle([row; 2], columns))
                    };
                    in_runs(&ones(squares.rows()).flat_map(of_row).join(" + "))
                }
            }
        }
        (Quantity::Field(_), None) => unreachable!("every field has a name"),
    }
}

fn name(quantity: &Quantity, size: Size) -> Option<String> {
    let squares: &Squares = match quantity {
        Quantity::Field(field) => return Some(field.to_string()),
        Quantity::QueensOn(squares) => squares,
    };
    let counts_them = |field: &Field| matches!(field.implies(), Implies::QueensOn(region) if region(size) == *squares);
    if let Some(field) = Field::all().find(counts_them) {
        return Some(field.to_string());
    }
    let [rows, columns] =
        [squares.rows(), squares.columns()].map(|lines| runs(ones(lines)).exactly_one().ok());
    let is_full = squares.len() == extent(squares).into_iter().product::<usize>();
    is_full.then_some(rectangle(rows?, columns?))
}

/// From its first and last row and column, counting from 0.
fn rectangle([top, bottom]: [usize; 2], [left, right]: [usize; 2]) -> String {
    let corners = [top, left, bottom, right].map(|line| line + 1);
    format!("queens_in({})", corners.iter().format(","))
}

/// The first and the last of each run of consecutive numbers.
fn runs(numbers: impl Iterator<Item = usize>) -> impl Iterator<Item = [usize; 2]> {
    numbers
        .map(|number| [number; 2])
        .coalesce(|a, b| match a[1] + 1 == b[0] {
            true => Ok([a[0], b[1]]),
            false => Err((a, b)),
        })
}
