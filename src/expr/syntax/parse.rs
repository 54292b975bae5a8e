//! The grammar, which is Python's where Python has one.
//!
//! ```text
//! term        = any [ "if" any "else" term ]
//! any         = all { "or" all }
//! all         = negation { "and" negation }
//! negation    = "not" negation | comparison
//! comparison  = sum ( { sign sum } | [ "not" ] "in" sum ".." sum )
//! sum         = product { ( "+" | "-" ) product }
//! product     = factor { ( "*" | "//" | "%" ) factor }
//! factor      = "-" factor | atom [ "**" factor ]
//! atom        = word | number | quoted text | word "[" term "]" | word "(" arguments ")" | "(" term ")"
//! ```

use super::definitions::Definitions;
use super::names::{unknown, usage_of, written_apart};
use super::term::{Kind, Term};
use super::token::{Fault, Span, Token, fault};
use crate::error::quoted;
use crate::expr::operator::{Comparison, Operator};
use crate::field::Field;

/// Every walk of an expression is recursive, and these keep them all within any thread's stack. One
/// pair of brackets can hold three levels of conditions.
const DEEPEST: usize = 200;
const MOST_LEVELS: u32 = 3 * DEEPEST as u32 + 8;

pub(super) type Parsed<T = Term> = Result<T, Box<Fault>>;

/// The lines of the grammar, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Level {
    Choice,
    Any,
    All,
    Negation,
    Comparison,
    Sum,
    Product,
    Factor,
}

pub(super) struct Parser<'a> {
    pub(super) text: &'a str,
    pub(super) tokens: &'a [(Token, Span)],
    pub(super) definitions: &'a Definitions,
    pub(super) next: usize,
    pub(super) variables: Vec<&'a str>,
    depth: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn new(
        text: &'a str,
        tokens: &'a [(Token, Span)],
        definitions: &'a Definitions,
    ) -> Self {
        Self {
            text,
            tokens,
            definitions,
            next: 0,
            variables: Vec::new(),
            depth: 0,
        }
    }

    pub(super) fn whole(mut self) -> Parsed {
        let term = self.term(Level::Choice)?;
        match self.peek() {
            Token::End => Ok(term),
            Token::Close => fault(
                self.span(),
                "this bracket was never opened: remove it, or add a ( before",
            ),
            Token::For => self.stray_range(),
            _ => self.expected("and, or, a comparison or the end"),
        }
    }

    /// The longest term that has nothing looser than `loosest` outside its brackets.
    pub(super) fn term(&mut self, loosest: Level) -> Parsed {
        let start = self.next;
        let mut term = match self.peek() {
            Token::Not if loosest <= Level::Negation => self.negation(),
            Token::Operator(Operator::Subtract) => self.negative(),
            Token::Open => self.bracketed(),
            _ => self.atom(),
        }?;
        while let Some(level) = self.level_of_next().filter(|&level| level >= loosest) {
            let kind = match level {
                Level::Choice => self.choice(term),
                Level::Any | Level::All => self.junction(term, level),
                Level::Comparison if matches!(self.peek(), Token::Compare(_)) => self.chain(term),
                Level::Comparison => self.membership(start, term),
                _ => self.arithmetic(term, level),
            }?;
            term = self.since(start, kind)?;
        }
        Ok(term)
    }

    fn level_of_next(&self) -> Option<Level> {
        Some(match self.peek() {
            Token::If => Level::Choice,
            Token::Or => Level::Any,
            Token::And => Level::All,
            Token::Compare(_) | Token::In => Level::Comparison,
            Token::Not if self.tokens[self.next + 1].0 == Token::In => Level::Comparison,
            Token::Operator(Operator::Add | Operator::Subtract) => Level::Sum,
            Token::Operator(Operator::Power) => Level::Factor,
            Token::Operator(_) => Level::Product,
            _ => return None,
        })
    }

    #[inline(never)]
    fn negation(&mut self) -> Parsed {
        let start = self.next;
        let condition = self.nested(Level::Negation)?.condition(self.text)?;
        self.since(start, Kind::Not(Box::new(condition)))
    }

    #[inline(never)]
    fn negative(&mut self) -> Parsed {
        let (start, term) = (self.next, self.nested(Level::Factor)?);
        let kind = match term.kind {
            Kind::Decimal(number) => Kind::Decimal(-number),
            _ => Kind::Negative(Box::new(term.number(self.text)?)),
        };
        self.since(start, kind)
    }

    #[inline(never)]
    fn bracketed(&mut self) -> Parsed {
        let (start, mut term) = (self.next, self.nested(Level::Choice)?);
        match self.peek() {
            Token::Close => self.next += 1,
            Token::End => {
                return fault(
                    &self.tokens[start].1,
                    "this bracket is never closed: add a ) after what it holds",
                );
            }
            Token::For => return self.stray_range(),
            Token::Comma => {
                return self.expected(") here; a range is written 2..5, and other choices with or");
            }
            _ => return self.expected("and, or, a comparison or )"),
        }
        term.span = self.span_since(start);
        Ok(term)
    }

    #[inline(never)]
    fn choice(&mut self, chosen: Term) -> Parsed<Kind> {
        let condition = self.nested(Level::Any)?.condition(self.text)?;
        if *self.peek() != Token::Else {
            return self.expected("else, as in q1 if q1 < q2 else q2");
        }
        let otherwise = self.nested(Level::Choice)?.number(self.text)?;
        let terms = [condition, chosen.number(self.text)?, otherwise];
        Ok(Kind::Choice(Box::new(terms)))
    }

    #[inline(never)]
    fn junction(&mut self, first: Term, level: Level) -> Parsed<Kind> {
        let (keyword, inner, kind): (_, _, fn(_) -> _) = match level {
            Level::Any => (&Token::Or, Level::All, Kind::Any),
            _ => (&Token::And, Level::Negation, Kind::All),
        };
        let mut parts = vec![first.condition(self.text)?];
        while self.takes(keyword) {
            parts.push(self.term(inner)?.condition(self.text)?);
        }
        Ok(kind(parts))
    }

    #[inline(never)]
    fn chain(&mut self, mut first: Term) -> Parsed<Kind> {
        let mut rest = Vec::<(Comparison, Term)>::new();
        while let &Token::Compare(comparison) = self.peek() {
            self.next += 1;
            let mut term = self.term(Level::Sum)?;
            let before = rest.last_mut().map_or(&mut first, |(_, term)| term);
            before.compare(comparison, &mut term, self.text)?;
            rest.push((comparison, term));
        }
        self.end_comparison(Kind::Compare(Box::new(first), rest))
    }

    /// From `in` or `not in` on.
    #[inline(never)]
    fn membership(&mut self, start: usize, mut value: Term) -> Parsed<Kind> {
        let is_negated = self.takes(&Token::Not);
        self.next += 1;
        let [mut least, mut most] = self.range()?;
        if let (&Kind::Literal(first), &Kind::Literal(last)) = (&least.kind, &most.kind)
            && first > last
        {
            return fault(
                &(least.span.start..most.span.end),
                format!("the range runs backwards: write {last}..{first}"),
            );
        }
        if !value.has_rank {
            value = value.number(self.text)?;
        }
        least.compare(Comparison::AT_MOST, &mut value, self.text)?;
        value.compare(Comparison::AT_MOST, &mut most, self.text)?;
        let rest = [value, most].map(|term| (Comparison::AT_MOST, term));
        let within = Kind::Compare(Box::new(least), rest.into());
        self.end_comparison(match is_negated {
            true => Kind::Not(Box::new(self.since(start, within)?)),
            false => within,
        })
    }

    /// Python would take `a < b in 2..5` for a chain, and other readers for `(a < b) in 2..5`.
    fn end_comparison(&self, kind: Kind) -> Parsed<Kind> {
        match self.level_of_next() {
            Some(Level::Comparison) => fault(
                self.span(),
                "in cannot be chained with a comparison: join the two with and",
            ),
            _ => Ok(kind),
        }
    }

    pub(super) fn range(&mut self) -> Parsed<[Term; 2]> {
        const RANGE: &str = "a range of two numbers, like 2..5";
        if *self.peek() == Token::OpenIndex {
            return self.expected(RANGE);
        }
        let first = self.term(Level::Sum)?;
        if !self.takes(&Token::Range) {
            let own = quoted(&self.text[first.span.clone()]);
            return fault(&first.span, format!("{own} is no range: expected {RANGE}"));
        }
        Ok([first, self.term(Level::Sum)?])
    }

    #[inline(never)]
    fn arithmetic(&mut self, first: Term, level: Level) -> Parsed<Kind> {
        let (first, mut rest) = (first.number(self.text)?, Vec::new());
        while let &Token::Operator(operator) = self.peek()
            && self.level_of_next() == Some(level)
        {
            self.next += usize::from(level != Level::Factor);
            let term = match level {
                Level::Sum => self.term(Level::Product),
                Level::Product => self.term(Level::Factor),
                _ => self.nested(Level::Factor),
            };
            rest.push((operator, term?.number(self.text)?));
        }
        Ok(Kind::Arithmetic(Box::new(first), rest))
    }

    #[inline(never)]
    fn atom(&mut self) -> Parsed {
        let start = self.next;
        let kind = match self.peek() {
            Token::Word(word) => match self.tokens[start + 1].0 {
                Token::Open => self.call(word)?,
                Token::OpenIndex => self.index(word)?,
                _ => self.named(word)?,
            },
            &Token::Number(number) => Kind::Literal(number),
            &Token::Decimal(number) => Kind::Decimal(number),
            Token::Text(text) => Kind::Text(text.clone()),
            _ => return self.expected("a field, a number or a condition such as queen(d5)"),
        };
        self.next += 1;
        self.since(start, kind)
    }

    /// What the next word stands for by itself.
    #[inline(never)]
    pub(super) fn named(&mut self, word: &str) -> Parsed<Kind> {
        if let Some(place) = self.variables.iter().rposition(|name| *name == word) {
            return Ok(Kind::Variable(place));
        }
        let known = (word.parse().map(Kind::Truth).ok())
            .or_else(|| self.definitions.get(word).cloned().map(Kind::Defined))
            .or_else(|| word.parse().map(Kind::Symmetry).ok())
            .or_else(|| word.parse::<Field>().map(Kind::Field).ok());
        match (known, usage_of(word)) {
            (Some(Kind::Field(field)), _) if field.is_every_row() => fault(
                self.span(),
                "q stands for every row: name one of them, as in q1 = 3 or q[i]",
            ),
            (Some(kind), _) => Ok(kind),
            _ if self.definitions.has_columns => Ok(Kind::Cell(word.into())),
            (_, usage) => {
                let own = self.definitions.names();
                match (
                    written_apart(self.text, self.span().start, own.clone()),
                    usage,
                ) {
                    (Some(fault), _) => Err(fault),
                    (None, None) => Err(unknown(word, self.span(), own)),
                    (None, Some(usage)) => {
                        self.next += 1;
                        self.expected(usage)
                    }
                }
            }
        }
    }

    /// Steps over the token that opens a level, and reads what is within.
    pub(super) fn nested(&mut self, loosest: Level) -> Parsed {
        self.deeper(|parser| {
            parser.next += 1;
            parser.term(loosest)
        })
    }

    #[inline(always)]
    pub(super) fn deeper<T>(&mut self, inside: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth == DEEPEST {
            return too_deep(self.span());
        }
        self.depth += 1;
        let parsed = inside(self);
        self.depth -= 1;
        parsed
    }

    pub(super) fn peek(&self) -> &'a Token {
        &self.tokens[self.next].0
    }

    pub(super) fn span(&self) -> &'a Span {
        &self.tokens[self.next].1
    }

    pub(super) fn takes(&mut self, token: &Token) -> bool {
        let is_next = self.peek() == token;
        self.next += usize::from(is_next);
        is_next
    }

    pub(super) fn require(&mut self, token: &Token, usage: &str) -> Parsed<()> {
        match self.takes(token) {
            true => Ok(()),
            false => self.expected(usage),
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn expected<T>(&self, what: &str) -> Parsed<T> {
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

    fn stray_range<T>(&self) -> Parsed<T> {
        fault(
            self.span(),
            "for belongs within sum, count, all, any, min, max or distinct, as in all(q[i] != i for i in 1..n)",
        )
    }

    pub(super) fn span_since(&self, start: usize) -> Span {
        self.tokens[start].1.start..self.tokens[self.next - 1].1.end
    }

    /// The tokens from `start` up to the next, as a term.
    #[inline(never)]
    fn since(&self, start: usize, kind: Kind) -> Parsed {
        match Term::new(kind, self.span_since(start)) {
            term if term.depth > MOST_LEVELS => too_deep(&term.span),
            term => Ok(term),
        }
    }
}

fn too_deep<T>(span: &Span) -> Parsed<T> {
    fault(
        span,
        format!("the expression is nested more than {DEEPEST} deep: use fewer brackets and nots"),
    )
}
