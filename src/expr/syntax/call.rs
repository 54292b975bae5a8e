//! The grammar of functions, indices and ranges. Each method stops at the closing bracket.
//!
//! ```text
//! arguments = [ term { "," term } ] | term { "for" word "in" sum ".." sum { "if" any } }
//! ```

use super::names::{meaning_of, unknown, usage_of};
use super::parse::{Level, Parsed, Parser};
use super::term::{Aggregate, Kind, Listed, Loop, Term};
use super::token::{Span, Token, fault};
use crate::board::{MAX_SIZE, SquareName};
use crate::error::quoted;
use crate::expr::operator::Operator;

impl Parser<'_> {
    #[inline(never)]
    pub(super) fn index(&mut self, name: &str) -> Parsed<Kind> {
        let listed = match name {
            "q" => Listed::Columns,
            "row" => Listed::Rows,
            _ => {
                let fix = usage_of(name).map_or("only q and row do".into(), |usage| {
                    format!("expected {usage}")
                });
                return fault(
                    self.span(),
                    format!("{} takes no index: {fix}", quoted(name)),
                );
            }
        };
        self.next += 1;
        let index = self.nested(Level::Choice)?.number(self.text)?;
        match self.peek() {
            Token::CloseIndex => Ok(Kind::Lookup(listed, Box::new(index))),
            _ => self.expected("] after the index"),
        }
    }

    #[inline(never)]
    pub(super) fn call(&mut self, name: &str) -> Parsed<Kind> {
        let Some(usage) = usage_of(name) else {
            return self.no_function(name);
        };
        self.next += 1;
        let kind = match (name, self.first_for()) {
            ("queen" | "center" | "queens_in", _) if self.names_squares(name) => {
                self.about_squares(name, usage)
            }
            ("sum" | "count" | "all" | "any" | "min" | "max" | "distinct", Some(first_for)) => {
                self.deeper(|parser| parser.over_ranges(name, first_for, usage))
            }
            _ => self.of_numbers(name, usage),
        }?;
        match self.peek() {
            Token::Close => Ok(kind),
            _ => self.expected(usage),
        }
    }

    #[cold]
    fn no_function(&self, name: &str) -> Parsed<Kind> {
        let fix = match name {
            "range" => "range(…) could end before its last number or with it: write 1..n, which has both ends".into(),
            "q" | "row" => format!("{name} takes square brackets, as in {name}[1]"),
            "len" => "there is no len: count(…) counts where a condition holds, and distinct(…) different values".into(),
            _ if meaning_of(name).is_some() || self.definitions.get(name).is_some() => {
                format!("{name} is no function: leave the brackets out")
            }
            _ => return Err(unknown(name, self.span(), Vec::new())),
        };
        fault(self.span(), fix)
    }

    fn of_numbers(&mut self, name: &str, usage: &str) -> Parsed<Kind> {
        let (start, mut arguments) = (self.next, Vec::new());
        if self.tokens[start + 1].0 == Token::Close {
            self.next += 1;
        }
        while self.next == start || *self.peek() == Token::Comma {
            arguments.push(self.nested(Level::Choice)?.number(self.text)?);
        }
        let (count, mut arguments) = (arguments.len(), arguments.into_iter());
        let mut next = || arguments.next().expect("the arguments were counted");
        let operator = match (name, count) {
            ("cycles", 0) => return Ok(Kind::Cycles),
            ("cycle", 1) => return Ok(Kind::Lookup(Listed::CycleLengths, Box::new(next()))),
            ("abs", 1) => return Ok(Kind::Absolute(Box::new(next()))),
            ("queen", 2) => return Ok(Kind::QueenAt(Box::new([next(), next()]))),
            ("min", 2..) => Operator::Min,
            ("max", 2..) => Operator::Max,
            ("gcd", 2..) => Operator::Gcd,
            _ => {
                let span = self.tokens[start - 1].1.start..self.span().end;
                return fault(&span, format!("{name} takes {usage}"));
            }
        };
        let first = Box::new(next());
        let rest = arguments.map(|term| (operator, term));
        Ok(Kind::Arithmetic(first, rest.collect()))
    }

    /// The number of the first `for` that is directly within the bracket that comes next.
    fn first_for(&self) -> Option<usize> {
        let mut depth = 0;
        for (number, (token, _)) in self.tokens.iter().enumerate().skip(self.next) {
            match token {
                Token::Open | Token::OpenIndex => depth += 1,
                Token::Close | Token::CloseIndex if depth == 1 => break,
                Token::Close | Token::CloseIndex => depth -= 1,
                Token::For if depth == 1 => return Some(number),
                _ => {}
            }
        }
        None
    }

    /// The ranges are read first, since they declare the variables of what stands before them.
    #[inline(never)]
    fn over_ranges(&mut self, name: &str, first_for: usize, usage: &str) -> Parsed<Kind> {
        let (open, outer) = (
            std::mem::replace(&mut self.next, first_for),
            self.variables.len(),
        );
        let mut loops = Vec::new();
        while self.takes(&Token::For) {
            loops.push(self.one_loop()?);
        }
        let end = std::mem::replace(&mut self.next, open + 1);
        let body = self.term(Level::Choice)?;
        if self.next != first_for {
            return self.expected(usage);
        }
        self.next = end;
        self.variables.truncate(outer);
        let body = match name {
            "count" | "all" | "any" if !body.has_rank => body.condition(self.text),
            _ => body.number(self.text),
        };
        let aggregate = match name {
            "all" => Aggregate::All,
            "any" => Aggregate::Any,
            "min" => Aggregate::Min,
            "max" => Aggregate::Max,
            "distinct" => Aggregate::Distinct,
            _ => Aggregate::Sum,
        };
        Ok(Kind::Over(aggregate, Box::new(body?), loops))
    }

    #[inline(never)]
    fn one_loop(&mut self) -> Parsed<Loop> {
        const USAGE: &str = "a variable and its range, as in for i in 1..n";
        let Token::Word(variable) = self.peek() else {
            return self.expected(USAGE);
        };
        if let Some(meaning) = meaning_of(variable) {
            let message = format!(
                "{variable} is {meaning} already: give the variable another name, such as i"
            );
            return fault(self.span(), message);
        }
        self.next += 1;
        self.require(&Token::In, USAGE)?;
        let [first, last] = self.range()?.map(|bound| match bound.reads_board {
            true => fault(
                &bound.span,
                "a range cannot depend on the board: go over 1..n, and end the for with if CONDITION",
            ),
            false => bound.number(self.text),
        });
        let (first, last) = (first?, last?);
        self.variables.push(variable);
        let (start, mut conditions) = (self.next + 1, Vec::new());
        while self.takes(&Token::If) {
            conditions.push(self.term(Level::Any)?.condition(self.text)?);
        }
        let condition = match conditions.len() {
            0 | 1 => conditions.pop(),
            _ => Some(Term::new(Kind::All(conditions), self.span_since(start))),
        };
        Ok(Loop {
            first,
            last,
            condition,
        })
    }

    /// Whether a function's arguments are given as they are on a command line, and not computed.
    fn names_squares(&self, name: &str) -> bool {
        use Token::*;
        let arguments = self.tokens[self.next + 1..].iter().take(4);
        let arguments = Vec::from_iter(arguments.map(|(token, _)| token));
        name != "queen"
            || matches!(
                arguments[..],
                [Word(_), Close, ..]
                    | [Number(_), Comma, Number(_), Close]
                    | [Open, Word(_), Close, Close]
                    | [Open, Number(_), Comma, ..]
            )
    }

    #[inline(never)]
    fn about_squares(&mut self, name: &str, usage: &str) -> Parsed<Kind> {
        self.next += 1;
        Ok(match name {
            "queen" => Kind::Queen(Box::new(self.square(usage)?)),
            "center" => match (self.span(), self.literal(usage)?) {
                (span, 0) => {
                    return fault(span, "the block has no squares: give a side of 1 or more");
                }
                (_, side) => Kind::Center(side.min(MAX_SIZE as u64) as usize),
            },
            _ => {
                let first = self.square(usage)?;
                self.require(&Token::Comma, usage)?;
                Kind::QueensIn(Box::new([first, self.square(usage)?]))
            }
        })
    }

    fn square(&mut self, usage: &str) -> Parsed<(SquareName, Span)> {
        let start = self.next;
        let is_bracketed = self.takes(&Token::Open);
        let name = if let Token::Word(word) = self.peek() {
            self.next += 1;
            word.clone()
        } else {
            let row = self.literal(usage)?;
            self.require(&Token::Comma, usage)?;
            format!("{row},{}", self.literal(usage)?)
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

    fn literal(&mut self, usage: &str) -> Parsed<u64> {
        let &Token::Number(number) = self.peek() else {
            return self.expected(usage);
        };
        self.next += 1;
        Ok(number)
    }
}
