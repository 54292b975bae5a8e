//! What must be so before an expression is unrolled at a size.

use std::hint::black_box;

use super::bind::{board_operand, place};
use super::plain::{Plain, stand_in};
use super::syntax::{Expression, Fault, Kind, Loop, Span, Term, fault, unknown};
use crate::board::Size;
use crate::error::{Error, ErrorKind, Subject};

/// Three nested ranges at size 32 leave room for 60 terms in the innermost.
const MOST_TERMS: u64 = 2_000_000;
/// At the most, in the copies of its graph and its programs.
const BYTES_A_TERM: usize = 256;

/// Checks that the board has every row and square that is named, and that the ranges are within the limit.
/// Only a query has columns.
pub(super) fn check(expression: &Expression, size: Size, has_columns: bool) -> Result<(), Error> {
    let bytes = unrolled_bytes(expression, size)?;
    // Unrolling makes many small allocations, of which one that failed would end the process.
    let mut trial = Vec::<u8>::new();
    let has_room = trial.try_reserve_exact(bytes).is_ok();
    drop(black_box(trial));
    if !has_room {
        let message = format!(
            "at size {size} the expression may need {} MB once it is unrolled, which is more than is left: \
             narrow its ranges, or allow more memory",
            bytes / 1_000_000
        );
        return Err(Error::new(ErrorKind::Memory, Subject::Nothing, message));
    }
    for expression in expression.with_definitions() {
        let mut terms = expression.root.walk();
        terms
            .try_for_each(|term| fits(term, size, has_columns))
            .map_err(|fault| expression.error(*fault))?;
    }
    Ok(())
}

/// The memory that unrolling may take, unless it would pass the limit.
pub(super) fn unrolled_bytes(expression: &Expression, size: Size) -> Result<usize, Error> {
    let mut left = MOST_TERMS;
    let plain = Plain {
        expression,
        board: &stand_in(size),
        is_real: false,
        cells: None,
    };
    spend(&plain, &expression.root, &mut Vec::new(), &mut left).map_err(|span| {
        let message = format!(
            "at size {size} the expression would unroll into more than 2,000,000 terms: narrow its ranges, or nest fewer"
        );
        Expression::located(&expression.text, span, message)
    })?;
    Ok((MOST_TERMS - left) as usize * BYTES_A_TERM)
}

fn fits(term: &Term, size: Size, has_columns: bool) -> Result<(), Box<Fault>> {
    match &term.kind {
        Kind::Field(field) => field
            .check_row(size)
            .or_else(|message| fault(&term.span, message)),
        Kind::Queen(square) => place(square, size).map(drop),
        Kind::QueensIn(corners) => corners
            .iter()
            .try_for_each(|corner| place(corner, size).map(drop)),
        Kind::Board(_) => board_operand(term, size).map(drop),
        Kind::Cell(name) if !has_columns => Err(unknown(name, &term.span, Vec::new())),
        _ => Ok(()),
    }
}

/// Counts terms without making any. The error is the outermost range or definition in which they ran out.
fn spend<'a>(
    plain: &Plain<'a>,
    term: &'a Term,
    variables: &mut Vec<i64>,
    left: &mut u64,
) -> Result<(), Span> {
    *left = left.checked_sub(1).ok_or_else(|| term.span.clone())?;
    let outcome = match &term.kind {
        Kind::Over(_, body, loops) => spend_on_loops(plain, (body, loops), variables, left),
        Kind::Defined(definition) => {
            spend(plain, &definition.expression.root, &mut Vec::new(), left)
        }
        kind => {
            return kind
                .inner()
                .into_iter()
                .try_for_each(|inner| spend(plain, inner, variables, left));
        }
    };
    outcome.map_err(|_| term.span.clone())
}

fn spend_on_loops<'a>(
    plain: &Plain<'a>,
    (body, loops): (&'a Term, &'a [Loop]),
    variables: &mut Vec<i64>,
    left: &mut u64,
) -> Result<(), Span> {
    let Some((outer, inner)) = loops.split_first() else {
        return spend(plain, body, variables, left);
    };
    spend(plain, &outer.first, variables, left)?;
    spend(plain, &outer.last, variables, left)?;
    // A bound that has no value is an error only if it is reached.
    for number in plain.range(outer, variables).into_iter().flatten() {
        variables.push(number);
        let mut goes_on = true;
        if let Some(condition) = &outer.condition {
            spend(plain, condition, variables, left)?;
            goes_on = condition.reads_board || !matches!(plain.value(condition, variables), Ok(0));
        }
        if goes_on {
            spend_on_loops(plain, (body, inner), variables, left)?;
        }
        variables.pop();
    }
    Ok(())
}
