//! A `--where` expression, as it stands before the size is known.

use itertools::Itertools;

use super::parse::Parser;
use super::token::{Comparison, Fault, Span, Token, tokens};
use crate::board::{Solution, SquareName};
use crate::error::{Error, ErrorKind, Remedy, Subject};
use crate::field::Field;

const MOST_BYTES: usize = 64 << 10;

#[derive(Clone, Debug)]
pub(super) struct Expression {
    text: String,
    /// The same for any spacing, letter case and choice of signs.
    #[cfg(feature = "dataset")]
    pub(super) spelling: String,
    /// What `and` joins at the top, each with its spelling.
    pub(super) parts: Vec<(String, Condition)>,
}

#[derive(Clone, Debug)]
pub(super) enum Condition {
    Always(bool),
    Flag(Field),
    Queen(SquareName, Span),
    Not(Box<Self>),
    All(Vec<Self>),
    Any(Vec<Self>),
    /// Both hold, or neither does.
    Same(Box<[Self; 2]>),
    Numbers(Box<[Number; 2]>, Comparison),
    Boards(Box<[BoardTerm; 2]>, Comparison),
}

/// A symmetry counts as its place among the eight.
#[derive(Clone, Debug)]
pub(super) enum Number {
    Literal(u64),
    Field(Field, Span),
    Center(usize),
    /// By two opposite corners.
    QueensIn([(SquareName, Span); 2]),
}

#[derive(Clone, Debug)]
pub(super) enum BoardTerm {
    Literal(Solution, Span),
    Field(Field),
}

impl Expression {
    pub(super) fn parse(text: &str) -> Result<Self, Error> {
        if text.len() > MOST_BYTES {
            return Err(Error::Invalid(format!(
                "the expression has {} bytes, and the most is 64 KiB",
                text.len()
            ))
            .with_remedy(Remedy::ShorterExpression));
        }
        Self::of_any_length(text)
    }

    pub(super) fn of_any_length(text: &str) -> Result<Self, Error> {
        let parsed = tokens(text).and_then(|tokens| {
            let parts = Parser::new(text, &tokens).whole()?.into_iter();
            Ok(Self {
                text: text.to_owned(),
                #[cfg(feature = "dataset")]
                spelling: spelling(&tokens[..tokens.len() - 1]),
                parts: parts
                    .map(|(range, part)| (spelling(&tokens[range]), part))
                    .collect(),
            })
        });
        parsed.map_err(|fault| located(text, fault))
    }

    /// The conditions that are made of no others.
    pub(super) fn leaves(&self) -> impl Iterator<Item = &Condition> {
        let mut waiting = Vec::from_iter(self.parts.iter().rev().map(|(_, part)| part));
        std::iter::from_fn(move || {
            loop {
                match waiting.pop()? {
                    Condition::Not(inner) => waiting.push(inner),
                    Condition::All(parts) | Condition::Any(parts) => {
                        waiting.extend(parts.iter().rev());
                    }
                    Condition::Same(pair) => waiting.extend(pair.iter().rev()),
                    leaf => return Some(leaf),
                }
            }
        })
    }

    /// Whoever compares a queen with 0 counts columns from 0, and would be answered for the wrong ones.
    pub(super) fn check_base(&self) -> Result<(), Error> {
        for leaf in self.leaves() {
            if let Condition::Numbers(pair, _) = leaf
                && let [Number::Field(field, span), Number::Literal(0)]
                | [Number::Literal(0), Number::Field(field, span)] = &**pair
                && field.row().is_some()
            {
                return Err(self.error(Fault {
                    span: span.clone(),
                    message: format!(
                        "{field} is compared with 0, but selections count columns from 1"
                    ),
                    remedy: Some(Remedy::CountFromOne {
                        field: field.to_string(),
                    }),
                }));
            }
        }
        Ok(())
    }

    pub(super) fn error(&self, fault: Fault) -> Error {
        located(&self.text, fault)
    }
}

fn located(
    text: &str,
    Fault {
        span,
        message,
        remedy,
    }: Fault,
) -> Error {
    let text = text.to_owned();
    let error = Error::new(
        ErrorKind::Expression,
        Subject::Expression { text, span },
        message,
    );
    remedy.into_iter().fold(error, Error::with_remedy)
}

fn spelling(tokens: &[(Token, Span)]) -> String {
    let mut text = tokens
        .first()
        .map(|(first, _)| first.to_string())
        .unwrap_or_default();
    for ((before, _), (token, _)) in tokens.iter().tuple_windows() {
        let is_joined = matches!(
            (before, token),
            (Token::Open | Token::Comma | Token::Range, _)
                | (_, Token::Close | Token::Comma | Token::Range)
                | (Token::Word(_), Token::Open)
        );
        text += if is_joined { "" } else { " " };
        text += &token.to_string();
    }
    text
}
