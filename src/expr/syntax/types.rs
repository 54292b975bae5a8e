//! Which terms may stand where, and which may be compared with which.

use super::term::{Kind, Term, Type};
use super::token::{Fault, fault};
use crate::error::quoted;
use crate::expr::operator::Comparison;

const RANKS: &str =
    "id and class_id can only select, and only compared with a plain number, as in id <= 10";

impl Type {
    fn in_words(self) -> &'static str {
        match self {
            Self::Boolean => "true or false",
            Self::Number | Self::Decimal => "a number",
            Self::Symmetry => "a symmetry",
            Self::Board => "a board",
            Self::Text | Self::Cell => "text",
        }
    }

    /// How a condition on such a thing goes on.
    fn example(self) -> &'static str {
        match self {
            Self::Boolean => "= true",
            Self::Symmetry => "= rotate90",
            Self::Board => "= '2 4 1 3'",
            _ => "= 1",
        }
    }

    fn is_numeric(self) -> bool {
        matches!(self, Self::Boolean | Self::Number)
    }
}

/// Each method takes the text of the whole expression.
impl Term {
    pub(super) fn condition(self, text: &str) -> Result<Self, Box<Fault>> {
        let (term, own) = (self.unquoted()?, &text[self.span.clone()]);
        let fix = match (&term.as_ref().unwrap_or(&self).kind, self.of_type) {
            (_, Type::Boolean) => return Ok(self),
            (_, Type::Cell) => {
                let span = self.span.clone();
                return Ok(Self::new(Kind::Flag(Box::new(self)), span));
            }
            (Kind::Literal(_), _) => format!("compare a field with it, as in q1 = {own}"),
            (Kind::Symmetry(_), _) => format!("write from_canonical = {own}"),
            (Kind::Board(_), _) => "compare solution or canonical with it".to_owned(),
            (_, other) => format!(
                "compare it, as in {} {}",
                own.escape_debug(),
                other.example()
            ),
        };
        let is = term.as_ref().unwrap_or(&self).of_type.in_words();
        fault(
            &self.span,
            format!(
                "{} is {is}, where true or false is needed: {fix}",
                quoted(own)
            ),
        )
    }

    /// True and false count as 1 and 0.
    pub(super) fn number(self, text: &str) -> Result<Self, Box<Fault>> {
        match self.unquoted()?.as_ref().unwrap_or(&self).of_type {
            _ if self.has_rank => fault(&self.span, RANKS),
            Type::Boolean | Type::Number | Type::Cell => Ok(self),
            other => fault(
                &self.span,
                format!(
                    "{} is {}, where a number is needed: compare it, as in {} {}",
                    quoted(&text[self.span.clone()]),
                    other.in_words(),
                    text[self.span.clone()].escape_debug(),
                    other.example()
                ),
            ),
        }
    }

    /// Checks that two terms can be compared. Text becomes a board or a symmetry unless a file's column is the other.
    pub(super) fn compare(
        &mut self,
        comparison: Comparison,
        other: &mut Self,
        text: &str,
    ) -> Result<(), Box<Fault>> {
        let span = self.span.start..other.span.end;
        let is_rank = |term: &Self| matches!(term.kind, Kind::Field(field) if field.is_rank());
        let is_literal = |term: &Self| matches!(term.kind, Kind::Literal(_));
        if is_rank(self) && !is_literal(other) || is_rank(other) && !is_literal(self) {
            return fault(&span, RANKS);
        }
        if self.of_type == Type::Cell || other.of_type == Type::Cell {
            return Ok(());
        }
        for side in [&mut *self, &mut *other] {
            if let Some(term) = side.unquoted()? {
                *side = term;
            }
        }
        let [own, others] = [&*self, &*other].map(|side| quoted(&text[side.span.clone()]));
        match (self.of_type, other.of_type) {
            (Type::Symmetry, _) if comparison.needs_order() => fault(
                &span,
                format!("{own} is a symmetry, which has no order: use = or !="),
            ),
            (a, b) if a == b || a.is_numeric() && b.is_numeric() => Ok(()),
            (a, b) => fault(
                &span,
                format!(
                    "{own} is {}, but {others} is {}: compare like with like, as in {}",
                    a.in_words(),
                    b.in_words(),
                    a.example()
                ),
            ),
        }
    }

    /// Away from a file's column, quotes hold a symmetry or a board, and there are no fractions.
    fn unquoted(&self) -> Result<Option<Self>, Box<Fault>> {
        let kind = match &self.kind {
            Kind::Text(text) if text.trim_start().starts_with(char::is_alphabetic) => {
                text.parse().map(Kind::Symmetry)
            }
            Kind::Text(text) => text.parse().map(Box::new).map(Kind::Board),
            Kind::Decimal(_) => {
                return fault(
                    &self.span,
                    "numbers are whole, and a range is written 2..5; \
                     only a file's own column can be compared with a fraction",
                );
            }
            _ => return Ok(None),
        };
        match kind {
            Ok(kind) => Ok(Some(Self::new(kind, self.span.clone()))),
            Err(error) => fault(
                &self.span,
                format!("{error}; quotes are for a board or a symmetry"),
            ),
        }
    }
}
