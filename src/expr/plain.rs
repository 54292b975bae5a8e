//! The plain evaluator: one board at a time, straight from the terms.
//!
//! The batch evaluator is tested against it, and leaves it to say why a board has no value. It also
//! evaluates closures, and the columns of a file.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::cell::{Amount, CellTexts, is_missing};
use super::operator::{Comparison, Operator, Undefined};
use super::syntax::{Aggregate, Expression, Kind, Listed, Loop, Span, Term, Type};
use crate::board::{Place, Size, Solution, SquareName, Squares};
use crate::error::{Error, quoted};
use crate::field::{Boards, Value};

/// Boxed, to keep the frames of recursive functions small.
pub(super) type Evaluated<T = i64> = Result<T, Box<Error>>;

#[derive(Clone, Copy)]
pub(super) struct Plain<'a> {
    pub(super) expression: &'a Expression,
    pub(super) board: &'a Solution,
    /// Whether a failure names the board, which is otherwise only a stand-in.
    pub(super) is_real: bool,
    /// With the board's place among them.
    pub(super) cells: Option<(CellTexts<'a>, usize)>,
}

/// A side of a comparison.
enum Side<'a> {
    Amount(Amount),
    Board(Solution),
    Text(Cow<'a, str>),
    Cell(String),
}

impl<'a> Plain<'a> {
    /// True is 1, and a symmetry is its place among the eight. The variables are from the outermost.
    pub(super) fn value(&self, term: &'a Term, variables: &mut Vec<i64>) -> Evaluated {
        match &term.kind {
            &Kind::Variable(place) => Ok(variables[place]),
            Kind::Defined(definition) => {
                let expression = &*definition.expression;
                Self {
                    expression,
                    ..*self
                }
                .value(&expression.root, &mut Vec::new())
            }
            Kind::Not(inner) => Ok(1 - self.value(inner, variables)?),
            Kind::All(parts) => self.until(0, parts, variables),
            Kind::Any(parts) => self.until(1, parts, variables),
            Kind::Choice(terms) => {
                let holds = self.value(&terms[0], variables)? == 1;
                self.value(&terms[if holds { 1 } else { 2 }], variables)
            }
            Kind::Compare(first, rest) => self.chain(first, rest, variables),
            Kind::Arithmetic(first, rest) => {
                let mut value = self.value(first, variables)?;
                for (operator, next) in rest {
                    let operands = [value, self.value(next, variables)?];
                    value = self.apply(*operator, operands, &(first.span.start..next.span.end))?;
                }
                Ok(value)
            }
            // The least number has no positive one to be the negative of.
            Kind::Negative(inner) if matches!(inner.kind, Kind::Literal(number) if number == 1 << 63) => {
                Ok(i64::MIN)
            }
            Kind::Negative(inner) | Kind::Absolute(inner) => match self.value(inner, variables)? {
                value @ 0.. if matches!(term.kind, Kind::Absolute(_)) => Ok(value),
                value => self.apply(Operator::Subtract, [0, value], &term.span),
            },
            Kind::Lookup(listed, index) => {
                Ok(look_up(self.board, *listed, self.index(index, variables)?))
            }
            Kind::QueenAt(pair) => {
                let (row, column) = (
                    self.index(&pair[0], variables)?,
                    self.index(&pair[1], variables)?,
                );
                Ok((usize::from(self.board.columns()[row]) == column + 1).into())
            }
            Kind::Over(aggregate, body, loops) => {
                self.aggregate(*aggregate, (body, loops), &term.span, variables)
            }
            _ => self.leaf(term),
        }
    }

    /// The first part that has the deciding value ends the evaluation.
    fn until(&self, deciding: i64, parts: &'a [Term], variables: &mut Vec<i64>) -> Evaluated {
        for part in parts {
            if self.value(part, variables)? == deciding {
                return Ok(deciding);
            }
        }
        Ok(1 - deciding)
    }

    #[inline(never)]
    fn leaf(&self, term: &'a Term) -> Evaluated {
        let (board, span) = (self.board, &term.span);
        let queens_on = |squares: Squares| i64::from(squares.queens_of(board));
        Ok(match &term.kind {
            &Kind::Truth(truth) => truth.into(),
            &Kind::Literal(number) => match number.try_into() {
                Ok(number) => number,
                Err(_) => {
                    return self.fail(
                        span,
                        "the number overflows 64 bits",
                        &format!("the largest is {}", i64::MAX),
                    );
                }
            },
            &Kind::Symmetry(symmetry) => symmetry as i64,
            Kind::Field(field) => field.codes(&Boards::new(std::slice::from_ref(board)))[0].into(),
            Kind::Closure(closure) => closure.0(board),
            Kind::Queen(square) => queens_on(Squares::from_iter([self.place(square)])),
            &Kind::Center(side) => queens_on(Squares::center(board.size(), side)),
            Kind::QueensIn(corners) => queens_on(Squares::between(
                self.place(&corners[0]),
                self.place(&corners[1]),
            )),
            Kind::Cycles => (0..board.size().get())
                .filter(|&row| cycle(board, row).all(|other| other >= row))
                .count() as i64,
            Kind::Cell(name) => match Amount::in_cell(&self.cell(name)).and_then(Amount::whole) {
                Some(number) => number,
                None => {
                    let (text, fix) = (self.cell(name), "only compare this column");
                    let guard = format!("leave such rows out, as in {name} = {name} and …");
                    let fix = if is_missing(&text) { &guard } else { fix };
                    return self.wrong_cell(term, &text, "a whole number", fix);
                }
            },
            Kind::Flag(inner) => match self.side(inner, &mut Vec::new())? {
                Side::Cell(text) if is_missing(&text) => 0,
                Side::Cell(text) => match Amount::in_cell(&text).and_then(Amount::whole) {
                    Some(truth @ 0..=1) => truth,
                    _ => {
                        return self.wrong_cell(
                            term,
                            &text,
                            "true or false",
                            "compare the column with something",
                        );
                    }
                },
                _ => unreachable!("a flag is of a cell"),
            },
            _ => unreachable!("the term was checked to have a number"),
        })
    }

    fn place(&self, (name, _): &(SquareName, Span)) -> Place {
        let square = name.on(self.board.size());
        square
            .expect("squares are checked when the size is known")
            .place()
    }

    /// From 0.
    fn index(&self, term: &'a Term, variables: &mut Vec<i64>) -> Evaluated<usize> {
        match self.value(term, variables)? {
            index if (1..=self.board.size().get() as i64).contains(&index) => {
                Ok(index as usize - 1)
            }
            index => self.off_board(index, &term.span, self.board.size()),
        }
    }

    #[cold]
    #[inline(never)]
    fn off_board(&self, index: i64, span: &Span, size: Size) -> Evaluated<usize> {
        self.fail(
            span,
            &format!("the index {index} is off the {size}×{size} board"),
            &format!("rows and columns go from 1 to {size}, and so does 1..n; narrow the range, or guard the index with if"),
        )
    }

    #[inline(never)]
    fn apply(&self, operator: Operator, [a, b]: [i64; 2], span: &Span) -> Evaluated {
        operator.apply(a, b).or_else(|undefined| match undefined {
            Undefined::Overflow => self.fail(
                span,
                "the result overflows 64 bits",
                "keep it smaller, as with %",
            ),
            Undefined::ZeroDivisor => self.fail(
                span,
                "division by zero",
                "guard it, as in x // y if y != 0 else 0",
            ),
            Undefined::NegativePower => self.fail(
                span,
                &format!("the power {b} gives no whole number"),
                "keep powers at 0 or more",
            ),
        })
    }

    #[inline(never)]
    fn chain(
        &self,
        first: &'a Term,
        rest: &'a [(Comparison, Term)],
        variables: &mut Vec<i64>,
    ) -> Evaluated {
        let mut left = (first, self.side(first, variables)?);
        for (comparison, term) in rest {
            let right = (term, self.side(term, variables)?);
            if !self.holds(&left, *comparison, &right)? {
                return Ok(0);
            }
            left = right;
        }
        Ok(1)
    }

    fn side(&self, term: &'a Term, variables: &mut Vec<i64>) -> Evaluated<Side<'a>> {
        Ok(match (&term.kind, term.of_type) {
            (&Kind::Decimal(real), _) => Side::Amount(Amount::Real(real)),
            // A plain number may be compared even if it is too large to compute with.
            (&Kind::Literal(number), _) => Side::Amount(Amount::Whole(number.into())),
            (Kind::Text(text), _) => Side::Text(text.into()),
            (Kind::Cell(name), _) => Side::Cell(self.cell(name)),
            (Kind::Board(board), _) => Side::Board(**board),
            (Kind::Symmetry(symmetry), _) => Side::Text(symmetry.name().into()),
            (Kind::Field(field), Type::Board | Type::Symmetry) => match field.value(self.board) {
                Some(Value::Board(board)) => Side::Board(board),
                other => Side::Text(other.iter().join("").into()),
            },
            _ => Side::Amount(Amount::Whole(self.value(term, variables)?.into())),
        })
    }

    /// A missing number differs from every other, and is neither less nor greater.
    #[inline(never)]
    fn holds(
        &self,
        left: &(&Term, Side),
        comparison: Comparison,
        right: &(&Term, Side),
    ) -> Evaluated<bool> {
        let ordering = match (&left.1, &right.1) {
            (Side::Amount(a), Side::Amount(b)) => a.order(*b),
            (Side::Board(a), Side::Board(b)) => a.cmp(b),
            (Side::Text(a), Side::Text(b)) => a.cmp(b),
            (Side::Cell(a), Side::Text(b)) => a.as_str().cmp(b.trim()),
            (Side::Cell(text), Side::Board(board)) => {
                match self.cells.and_then(|(cells, _)| cells.solution(text)) {
                    Some(own) => own.cmp(board),
                    None => return Ok(comparison == Comparison::UNEQUAL),
                }
            }
            (Side::Cell(text), Side::Amount(_) | Side::Cell(_)) if is_missing(text) => {
                return Ok(comparison == Comparison::UNEQUAL);
            }
            (Side::Cell(text), Side::Amount(amount)) => match Amount::in_cell(text) {
                Some(own) => own.order(*amount),
                None => {
                    return self.wrong_cell(
                        left.0,
                        text,
                        "a number",
                        "mend the cell, or compare the column with text in quotes",
                    );
                }
            },
            (Side::Cell(a), Side::Cell(b)) if !is_missing(b) => {
                match (Amount::in_cell(a), Amount::in_cell(b)) {
                    (Some(a), Some(b)) => a.order(b),
                    _ => a.cmp(b),
                }
            }
            _ => return self.holds(right, comparison.swapped(), left),
        };
        Ok(comparison.holds(ordering))
    }

    /// Every term is evaluated, also after one has decided an `all` or an `any`.
    #[inline(never)]
    fn aggregate(
        &self,
        aggregate: Aggregate,
        (body, loops): (&'a Term, &'a [Loop]),
        span: &Span,
        variables: &mut Vec<i64>,
    ) -> Evaluated {
        let mut values = Vec::new();
        self.collect(body, loops, variables, &mut values)?;
        let mut values = values.into_iter();
        let result = match aggregate {
            Aggregate::Sum => {
                return values.try_fold(0, |sum, value| {
                    self.apply(Operator::Add, [sum, value], span)
                });
            }
            Aggregate::All => Some(values.all(|value| value == 1).into()),
            Aggregate::Any => Some(values.any(|value| value == 1).into()),
            Aggregate::Min => values.min(),
            Aggregate::Max => values.max(),
            Aggregate::Distinct => Some(values.unique().count() as i64),
        };
        result.map_or_else(
            || {
                self.fail(
                    span,
                    "there is no value to take the least or greatest of",
                    "guard it, as in … if n > 1 else 0",
                )
            },
            Ok,
        )
    }

    fn collect(
        &self,
        body: &'a Term,
        loops: &'a [Loop],
        variables: &mut Vec<i64>,
        values: &mut Vec<i64>,
    ) -> Evaluated<()> {
        let Some((outer, inner)) = loops.split_first() else {
            values.push(self.value(body, variables)?);
            return Ok(());
        };
        for number in self.range(outer, variables)? {
            variables.push(number);
            let condition = outer.condition.as_ref();
            if condition.map_or(Ok(1), |condition| self.value(condition, variables))? == 1 {
                self.collect(body, inner, variables, values)?;
            }
            variables.pop();
        }
        Ok(())
    }

    pub(super) fn range(
        &self,
        of: &'a Loop,
        variables: &mut Vec<i64>,
    ) -> Evaluated<RangeInclusive<i64>> {
        Ok(self.value(&of.first, variables)?..=self.value(&of.last, variables)?)
    }

    fn cell(&self, name: &str) -> String {
        let (texts, place) = self.cells.expect("only a query names columns");
        texts.text(place, name)
    }

    fn wrong_cell<T>(&self, term: &Term, text: &str, wanted: &str, fix: &str) -> Evaluated<T> {
        let cause = format!("the column has {} in place of {wanted}", quoted(text));
        self.fail(&term.span, &cause, fix)
    }

    #[cold]
    #[inline(never)]
    fn fail<T>(&self, span: &Span, cause: &str, fix: &str) -> Evaluated<T> {
        let message = match self.is_real {
            true => format!("{cause}, for the board {}: {fix}", self.board),
            false => format!(
                "{cause}, for every board of size {}: {fix}",
                self.board.size()
            ),
        };
        Err(Box::new(Expression::located(
            &self.expression.text,
            span.clone(),
            message,
        )))
    }
}

/// A permutation that does for a board where none is read, or where every board fails alike.
pub(super) fn stand_in(size: Size) -> Solution {
    let n = size.get() as u8;
    Solution::from_valid_columns(size, (2..=n).step_by(2).chain((1..=n).step_by(2)))
}

/// The index counts from 0.
fn look_up(board: &Solution, listed: Listed, index: usize) -> i64 {
    match listed {
        Listed::Columns => board.columns()[index].into(),
        Listed::Rows => {
            board
                .places()
                .take_while(|&(_, column)| column != index)
                .count() as i64
                + 1
        }
        Listed::CycleLengths => cycle(board, index).count() as i64,
    }
}

/// The rows, from 0, of the cycle through one of them.
fn cycle(board: &Solution, start: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(start), move |&row| {
        Some(usize::from(board.columns()[row] - 1)).filter(|&next| next != start)
    })
}
