//! A whole expression, with its text.

use itertools::{Itertools, chain};

use super::definitions::Definitions;
use super::parse::Parser;
use super::term::{Closure, Kind, Listed, Term};
use super::token::{Fault, Span, Token, tokens};
use crate::error::{Error, ErrorKind, Remedy, Subject};
use crate::expr::operator::Operator;

const MOST_BYTES: usize = 64 << 10;

#[derive(Debug)]
pub(in crate::expr) struct Expression {
    pub(in crate::expr) text: String,
    pub(in crate::expr) root: Term,
}

impl Expression {
    /// For what a user types. What was stored may be longer, and may compare a queen with 0.
    pub(in crate::expr) fn check_typed(
        text: &str,
        parse: impl FnOnce(&str) -> Result<Self, Error>,
    ) -> Result<Self, Error> {
        if text.len() > MOST_BYTES {
            return Err(Error::Invalid(format!(
                "the expression has {} bytes, and the most is 64 KiB",
                text.len()
            ))
            .with_remedy(Remedy::ShorterExpression));
        }
        let expression = parse(text)?;
        expression.check_base().map(|()| expression)
    }

    /// One that is true or false.
    pub(in crate::expr) fn condition(text: &str, definitions: &Definitions) -> Result<Self, Error> {
        Self::parse(text, definitions, Term::condition)
    }

    /// One that is a number, or true or false.
    pub(in crate::expr) fn value(text: &str, definitions: &Definitions) -> Result<Self, Error> {
        Self::parse(text, definitions, Term::number)
    }

    pub(in crate::expr) fn of_closure(name: &str, closure: Closure) -> Self {
        Self {
            text: name.into(),
            root: Term::new(Kind::Closure(closure), 0..name.len()),
        }
    }

    fn parse(
        text: &str,
        definitions: &Definitions,
        check: fn(Term, &str) -> Result<Term, Box<Fault>>,
    ) -> Result<Self, Error> {
        let root = tokens(text)
            .and_then(|tokens| Parser::new(text, &tokens, definitions).whole())
            .and_then(|root| check(root, text));
        Ok(Self {
            root: root.map_err(|fault| error_in(text, *fault))?,
            text: text.into(),
        })
    }

    /// What `and` joins outside all brackets.
    pub(in crate::expr) fn parts(&self) -> &[Term] {
        match &self.root.kind {
            Kind::All(parts) if parts[0].span.start == self.root.span.start => parts,
            _ => std::slice::from_ref(&self.root),
        }
    }

    /// A term's text, the same for any spacing, letter case and choice of signs.
    pub(in crate::expr) fn spelling(&self, term: &Term) -> String {
        let tokens = tokens(&self.text[term.span.clone()]).expect("the text has been parsed");
        let tokens = tokens.iter().map(|(token, _)| token).dropping_back(1);
        let mut text = String::new();
        for (earlier, before, token) in chain!([&Token::Open; 2], tokens).tuple_windows() {
            use Token::*;
            let is_sign = *before == Operator(self::Operator::Subtract)
                && !matches!(earlier, Word(_) | Number(_) | Close | CloseIndex);
            let is_joined = matches!(
                (before, token),
                (Open | OpenIndex | Comma | Range, _)
                    | (_, Close | CloseIndex | Comma | Range)
                    | (Word(_), Open | OpenIndex)
            );
            text += if is_joined || is_sign { "" } else { " " };
            text += &token.to_string();
        }
        text
    }

    /// This expression, and those of the definitions that it uses, each once.
    pub(in crate::expr) fn with_definitions(&self) -> Vec<&Self> {
        let (mut all, mut next) = (vec![self], 0);
        while let Some(&expression) = all.get(next) {
            for term in expression.root.walk() {
                if let Kind::Defined(definition) = &term.kind
                    && !all
                        .iter()
                        .any(|&known| std::ptr::eq(known, &*definition.expression))
                {
                    all.push(&definition.expression);
                }
            }
            next += 1;
        }
        all
    }

    pub(in crate::expr) fn is_closure(&self) -> bool {
        matches!(self.root.kind, Kind::Closure(_))
    }

    /// The file's columns that it names itself.
    pub(in crate::expr) fn cells(&self) -> impl Iterator<Item = (&str, &Span)> {
        self.root.walk().filter_map(|term| match &term.kind {
            Kind::Cell(name) => Some((name.as_str(), &term.span)),
            _ => None,
        })
    }

    /// Whoever compares a queen with 0 counts columns from 0, and would be answered for the wrong ones.
    fn check_base(&self) -> Result<(), Error> {
        let comparisons = self
            .root
            .walk()
            .filter(|term| matches!(term.kind, Kind::Compare(..)));
        let pairs = comparisons.flat_map(|term| term.kind.inner().into_iter().tuple_windows());
        for (queen, zero) in pairs.flat_map(|(a, b)| [(a, b), (b, a)]) {
            let (field, lines) = match queen.kind {
                _ if !matches!(zero.kind, Kind::Literal(0)) => continue,
                Kind::Field(field) if field.row().is_some() => (field.to_string(), "columns"),
                Kind::Lookup(Listed::Columns, _) => (self.spelling(queen), "columns"),
                Kind::Lookup(Listed::Rows, _) => (self.spelling(queen), "rows"),
                _ => continue,
            };
            return Err(self.error(Fault {
                span: queen.span.clone(),
                message: format!("{field} is compared with 0, but selections count {lines} from 1"),
                remedy: (lines == "columns").then_some(Remedy::CountFromOne { field }),
            }));
        }
        Ok(())
    }

    pub(in crate::expr) fn error(&self, fault: Fault) -> Error {
        error_in(&self.text, fault)
    }

    #[cold]
    pub(in crate::expr) fn located(text: &str, span: Span, message: String) -> Error {
        let text = text.to_owned();
        Error::new(
            ErrorKind::Expression,
            Subject::Expression { text, span },
            message,
        )
    }
}

fn error_in(text: &str, fault: Fault) -> Error {
    let error = Expression::located(text, fault.span, fault.message);
    fault.remedy.into_iter().fold(error, Error::with_remedy)
}
