//! The types of an expression's parts, and which may be compared with which.

use itertools::Itertools;

use super::expression::{BoardTerm, Condition, Number};
use super::token::{Comparison, Fault, Span, fault};
use crate::board::{Solution, SquareName, Symmetry};
use crate::error::{Remedy, quoted};
use crate::field::{Compute, Field, FieldType, nearest};

pub(super) const FUNCTIONS: [&str; 3] = ["queen", "center", "queens_in"];

#[derive(Clone)]
pub(super) enum Term {
    Condition(Condition),
    Number(Number),
    Symmetry(Number),
    Board(BoardTerm),
}

/// A part of an expression.
#[derive(Clone)]
pub(super) struct Operand<'a> {
    pub(super) term: Term,
    pub(super) span: Span,
    pub(super) text: &'a str,
}

impl Term {
    /// What a word stands for by itself.
    pub(super) fn named(word: &str, span: &Span) -> Result<Self, Fault> {
        if let Ok(truth) = word.parse() {
            return Ok(Self::Condition(Condition::Always(truth)));
        }
        if let Ok(symmetry) = word.parse::<Symmetry>() {
            return Ok(Self::Symmetry(Number::Literal(symmetry as u64)));
        }
        let Ok(field) = word.parse::<Field>() else {
            return Err(unknown(word, span));
        };
        let number = Number::Field(field, span.clone());
        Ok(match field.field_type() {
            _ if field.is_every_row() => {
                return fault(
                    span,
                    "q stands for every row: name one of them, as in q1 = 3",
                );
            }
            FieldType::Boolean => Self::Condition(Condition::Flag(field)),
            FieldType::Integer => Self::Number(number),
            FieldType::Symmetry => Self::Symmetry(number),
            FieldType::Board => Self::Board(BoardTerm::Field(field)),
        })
    }

    /// What stood in quotes: a symmetry's name or a board.
    pub(super) fn quoted(text: &str, span: &Span) -> Result<Self, Fault> {
        let is_name = text.trim_start().starts_with(char::is_alphabetic);
        let term = if is_name {
            text.parse()
                .map(|symmetry: Symmetry| Self::Symmetry(Number::Literal(symmetry as u64)))
        } else {
            text.parse()
                .map(|board: Solution| Self::Board(BoardTerm::Literal(board, span.clone())))
        };
        term.or_else(|error| {
            fault(
                span,
                format!("{error}; quotes are for a board or a symmetry"),
            )
        })
    }

    fn kind(&self) -> &'static str {
        match self {
            Self::Condition(_) => "true or false",
            Self::Number(_) => "a number",
            Self::Symmetry(_) => "a symmetry",
            Self::Board(_) => "a board",
        }
    }

    /// How a condition on such a thing goes on.
    fn example(&self) -> &'static str {
        match self {
            Self::Condition(_) => "= true",
            Self::Number(_) => "= 4",
            Self::Symmetry(_) => "= rotate90",
            Self::Board(_) => "= '2 4 1 3'",
        }
    }
}

fn unknown(word: &str, span: &Span) -> Fault {
    let cause = format!("unknown field {}", quoted(word));
    let fault = |message, remedy| Fault {
        span: span.clone(),
        message,
        remedy,
    };
    let is_row = word
        .strip_prefix('q')
        .is_some_and(|row| row.parse::<u64>().is_ok());
    let fields = Field::all().map(|field| field.to_string());
    let others = FUNCTIONS
        .into_iter()
        .chain(["true", "false", "and", "not"])
        .chain(Symmetry::ALL.map(Symmetry::name));
    let fix = match nearest(word, fields.chain(others.map_into())) {
        _ if is_row => "rows go from q1 to qN".to_owned(),
        _ if word.parse::<SquareName>().is_ok() => {
            format!("for a queen on that square, write queen({word})")
        }
        _ if word.starts_with("empty_center_") && !word.contains('4') => {
            "for a block of any other side, write center(6) = 0".to_owned()
        }
        Some(name) => format!("did you mean {name}?"),
        None => return fault(cause, Some(Remedy::LookUpFields)),
    };
    fault(format!("{cause}: {fix}"), None)
}

impl Operand<'_> {
    pub(super) fn condition(self) -> Result<Condition, Fault> {
        let fix = match self.term {
            Term::Condition(condition) => return Ok(condition),
            Term::Number(Number::Literal(_)) => {
                format!("compare a field with it, as in q1 = {}", self.text)
            }
            Term::Symmetry(Number::Literal(_)) => format!("write from_canonical = {}", self.text),
            Term::Board(BoardTerm::Literal(..)) => {
                "compare solution or canonical with it".to_owned()
            }
            _ => format!(
                "compare it, as in {} {}",
                self.text.escape_debug(),
                self.term.example()
            ),
        };
        let (text, kind) = (quoted(self.text), self.term.kind());
        fault(
            &self.span,
            format!("{text} is {kind}, where true or false is needed: {fix}"),
        )
    }

    pub(super) fn compared(self, comparison: Comparison, other: Self) -> Result<Condition, Fault> {
        let span = self.span.start..other.span.end;
        let is_ordering = ![Comparison::EQUAL, Comparison::UNEQUAL].contains(&comparison);
        let (text, kind, example) = (quoted(self.text), self.term.kind(), self.term.example());
        match (self.term, other.term) {
            (Term::Condition(_) | Term::Symmetry(_), _) if is_ordering => fault(
                &span,
                format!("{text} is {kind}, which has no order: use = or !="),
            ),
            (Term::Condition(a), Term::Condition(b)) => {
                let same = Condition::Same(Box::new([a, b]));
                let is_equal = comparison == Comparison::EQUAL;
                Ok(if is_equal {
                    same
                } else {
                    Condition::Not(Box::new(same))
                })
            }
            (Term::Number(a), Term::Number(b)) | (Term::Symmetry(a), Term::Symmetry(b)) => {
                let numbers = [a, b];
                if numbers.iter().any(is_rank)
                    && !numbers
                        .iter()
                        .any(|number| matches!(number, Number::Literal(_)))
                {
                    return fault(
                        &span,
                        "id and class_id can be compared only with a plain number, as in id <= 10",
                    );
                }
                Ok(Condition::Numbers(Box::new(numbers), comparison))
            }
            (Term::Board(a), Term::Board(b)) => Ok(Condition::Boards(Box::new([a, b]), comparison)),
            (_, term) => {
                let (other, other_kind) = (quoted(other.text), term.kind());
                fault(
                    &span,
                    format!(
                        "{text} is {kind}, but {other} is {other_kind}: compare like with like, as in {example}"
                    ),
                )
            }
        }
    }
}

fn is_rank(number: &Number) -> bool {
    matches!(number, Number::Field(field, _) if matches!(field.compute(), Compute::Id | Compute::ClassId))
}
