//! The grammar of `--where`.
//!
//! ```text
//! any         = all { "or" all }
//! all         = negation { "and" negation }
//! negation    = "not" negation | comparison
//! comparison  = atom [ sign atom | [ "not" ] "in" number ".." number ]
//! atom        = word | number | quoted text | function "(" arguments ")" | "(" any ")"
//! ```

use std::ops::Range;

use super::expression::{Condition, Number};
use super::operand::{FUNCTIONS, Operand, Term};
use super::token::{Comparison, Fault, Span, Token, fault};
use crate::board::{MAX_SIZE, SquareName};
use crate::error::quoted;

/// Every walk of an expression is recursive, and this keeps them all within any thread's stack.
const DEEPEST: usize = 200;

/// What a keyword joins, each with the numbers of its tokens.
type Joined<'a> = Vec<(Range<usize>, Operand<'a>)>;

pub(super) struct Parser<'a> {
    text: &'a str,
    tokens: &'a [(Token, Span)],
    next: usize,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn new(text: &'a str, tokens: &'a [(Token, Span)]) -> Self {
        Self {
            text,
            tokens,
            next: 0,
            depth: 0,
        }
    }

    /// The conditions that `and` joins at the top, each with the numbers of its tokens.
    pub(super) fn whole(mut self) -> Result<Vec<(Range<usize>, Condition)>, Fault> {
        let mut parts = self.joined(&Token::And, Self::negation)?;
        if *self.peek() == Token::Or {
            self.next = 0;
            let whole = self.any()?;
            parts = vec![(0..self.next, whole)];
        }
        match self.peek() {
            Token::End => parts
                .into_iter()
                .map(|(range, part)| Ok((range, part.condition()?)))
                .collect(),
            Token::Close => fault(
                self.span(),
                "this bracket was never opened: remove it, or add a ( before",
            ),
            _ => self.expected("and, or, a comparison or the end"),
        }
    }

    fn any(&mut self) -> Result<Operand<'a>, Fault> {
        let (start, parts) = (self.next, self.joined(&Token::Or, Self::all)?);
        self.combined(start, parts, Condition::Any)
    }

    fn all(&mut self) -> Result<Operand<'a>, Fault> {
        let (start, parts) = (self.next, self.joined(&Token::And, Self::negation)?);
        self.combined(start, parts, Condition::All)
    }

    fn joined(
        &mut self,
        keyword: &Token,
        part: fn(&mut Self) -> Result<Operand<'a>, Fault>,
    ) -> Result<Joined<'a>, Fault> {
        let mut parts = Vec::new();
        loop {
            let (start, operand) = (self.next, part(self)?);
            parts.push((start..self.next, operand));
            if !self.takes(keyword) {
                return Ok(parts);
            }
        }
    }

    fn combined(
        &self,
        start: usize,
        mut parts: Joined<'a>,
        combine: fn(Vec<Condition>) -> Condition,
    ) -> Result<Operand<'a>, Fault> {
        if parts.len() == 1 {
            return Ok(parts.remove(0).1);
        }
        let conditions = parts.into_iter().map(|(_, part)| part.condition());
        Ok(self.since(
            start,
            Term::Condition(combine(conditions.collect::<Result<_, _>>()?)),
        ))
    }

    fn negation(&mut self) -> Result<Operand<'a>, Fault> {
        let start = self.next;
        if *self.peek() != Token::Not {
            return self.comparison();
        }
        let condition = self.nested(Self::negation)?.condition()?;
        Ok(self.since(start, Term::Condition(Condition::Not(Box::new(condition)))))
    }

    fn comparison(&mut self) -> Result<Operand<'a>, Fault> {
        let (start, left) = (self.next, self.atom()?);
        let condition = match *self.peek() {
            Token::Compare(comparison) => {
                self.next += 1;
                left.compared(comparison, self.atom()?)?
            }
            Token::In => self.range(left)?,
            Token::Not if self.tokens[self.next + 1].0 == Token::In => {
                self.next += 1;
                Condition::Not(Box::new(self.range(left)?))
            }
            _ => return Ok(left),
        };
        if matches!(self.peek(), Token::Compare(_)) {
            return fault(
                self.span(),
                "comparisons cannot be chained: join them with and, or write q1 in 2..5",
            );
        }
        Ok(self.since(start, Term::Condition(condition)))
    }

    /// From `in` on.
    fn range(&mut self, value: Operand<'a>) -> Result<Condition, Fault> {
        const RANGE: &str = "a range of two numbers, like 2..5";
        self.next += 1;
        let start = self.next;
        let least = self.number(RANGE)?;
        self.require(&Token::Range, RANGE)?;
        let most = self.number(RANGE)?;
        let end = |number| self.since(start, Term::Number(Number::Literal(number)));
        if least > most {
            return fault(
                &end(least).span,
                format!("the range runs backwards: write {most}..{least}"),
            );
        }
        if !matches!(value.term, Term::Number(_)) {
            return fault(
                &value.span,
                format!(
                    "{} is not a number: only a number can be in a range",
                    quoted(value.text)
                ),
            );
        }
        Ok(Condition::All(vec![
            value.clone().compared(Comparison::AT_LEAST, end(least))?,
            value.compared(Comparison::AT_MOST, end(most))?,
        ]))
    }

    fn atom(&mut self) -> Result<Operand<'a>, Fault> {
        let (start, (token, span)) = (self.next, &self.tokens[self.next]);
        let term = match token {
            Token::Open => {
                let inside = self.nested(Self::any)?;
                match self.peek() {
                    Token::Close => inside.term,
                    Token::End => {
                        return fault(
                            span,
                            "this bracket is never closed: add a ) after what it holds",
                        );
                    }
                    _ => return self.expected("and, or, a comparison or )"),
                }
            }
            Token::Word(name) if FUNCTIONS.contains(&name.as_str()) => self.call(name)?,
            Token::Word(name) => Term::named(name, span)?,
            Token::Number(number) => Term::Number(Number::Literal(*number)),
            Token::Text(text) => Term::quoted(text, span)?,
            _ => return self.expected("a field, a number or a condition such as queen(d5)"),
        };
        self.next += 1;
        Ok(self.since(start, term))
    }

    /// From a function's name up to its closing bracket.
    fn call(&mut self, name: &str) -> Result<Term, Fault> {
        let usage = match name {
            "queen" => "one square in brackets, as in queen(d5) or queen(4,4)",
            "center" => "the side of the block in brackets, as in center(4)",
            _ => "two opposite corners in brackets, as in queens_in(b2,d4)",
        };
        self.next += 1;
        self.require(&Token::Open, usage)?;
        let term = match name {
            "queen" => {
                let (square, span) = self.square(usage)?;
                Term::Condition(Condition::Queen(square, span))
            }
            "center" => match (self.span(), self.number(usage)?) {
                (span, 0) => {
                    return fault(span, "the block has no squares: give a side of 1 or more");
                }
                (_, side) => Term::Number(Number::Center(side.min(MAX_SIZE as u64) as usize)),
            },
            _ => {
                let first = self.square(usage)?;
                self.require(&Token::Comma, usage)?;
                Term::Number(Number::QueensIn([first, self.square(usage)?]))
            }
        };
        match self.peek() {
            Token::Close => Ok(term),
            _ => self.expected(usage),
        }
    }

    fn square(&mut self, usage: &str) -> Result<(SquareName, Span), Fault> {
        let start = self.next;
        let is_bracketed = self.takes(&Token::Open);
        let name = if let Token::Word(word) = self.peek() {
            self.next += 1;
            word.clone()
        } else {
            let row = self.number(usage)?;
            self.require(&Token::Comma, usage)?;
            format!("{row},{}", self.number(usage)?)
        };
        if is_bracketed {
            self.require(&Token::Close, usage)?;
        }
        let span = self.span_since(start);
        match name.parse() {
            Ok(square) => Ok((square, span)),
            Err(error) => fault(&span, error.to_string()),
        }
    }

    fn number(&mut self, usage: &str) -> Result<u64, Fault> {
        let &Token::Number(number) = self.peek() else {
            return self.expected(usage);
        };
        self.next += 1;
        Ok(number)
    }

    /// Steps over the token that opens a level, and reads what is within.
    fn nested(
        &mut self,
        inside: fn(&mut Self) -> Result<Operand<'a>, Fault>,
    ) -> Result<Operand<'a>, Fault> {
        if self.depth == DEEPEST {
            return fault(
                self.span(),
                format!(
                    "the expression is nested more than {DEEPEST} deep: use fewer brackets and nots"
                ),
            );
        }
        (self.next, self.depth) = (self.next + 1, self.depth + 1);
        let operand = inside(self);
        self.depth -= 1;
        operand
    }

    fn peek(&self) -> &'a Token {
        &self.tokens[self.next].0
    }

    fn span(&self) -> &'a Span {
        &self.tokens[self.next].1
    }

    fn takes(&mut self, token: &Token) -> bool {
        let is_next = self.peek() == token;
        self.next += usize::from(is_next);
        is_next
    }

    fn require(&mut self, token: &Token, usage: &str) -> Result<(), Fault> {
        if self.takes(token) {
            Ok(())
        } else {
            self.expected(usage)
        }
    }

    fn expected<T>(&self, what: &str) -> Result<T, Fault> {
        let found = match self.peek() {
            Token::End if self.next == 0 => "the expression is empty".to_owned(),
            Token::End => "the expression ends too soon".to_owned(),
            _ => format!(
                "{} is out of place",
                quoted(&self.text[self.span().clone()])
            ),
        };
        fault(self.span(), format!("{found}: expected {what}"))
    }

    fn span_since(&self, start: usize) -> Span {
        self.tokens[start].1.start..self.tokens[self.next - 1].1.end
    }

    /// The tokens from `start` up to the next, as a term.
    fn since(&self, start: usize, term: Term) -> Operand<'a> {
        let span = self.span_since(start);
        Operand {
            term,
            text: &self.text[span.clone()],
            span,
        }
    }
}
