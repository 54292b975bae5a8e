//! The part of Essence's parameter files that instances use: names for numbers and for lists of pairs.

use std::iter::Peekable;
use std::vec;

use crate::board::whole_number;
use crate::error::{Error, quoted};

/// What is wrong, and on which line if that is known.
pub(super) struct Fault(Option<usize>, String);

impl Fault {
    pub(super) fn at<T>(line: usize, message: String) -> Result<T, Self> {
        Err(Self(Some(line), message))
    }

    pub(super) fn anywhere(message: &str) -> Self {
        Self(None, message.into())
    }

    pub(super) fn within(self, file: &str) -> Error {
        Error::Invalid(match self {
            Self(Some(line), message) => format!("{file}, line {line}: {message}"),
            Self(None, message) => format!("{file}: {message}"),
        })
    }
}

pub(super) struct Parameter {
    /// In lower case.
    pub(super) name: String,
    pub(super) line: usize,
    value: Value,
}

enum Value {
    Number(i64),
    Pairs(Vec<Pair>),
}

pub(super) struct Pair {
    pub(super) numbers: [i64; 2],
    pub(super) line: usize,
}

impl Parameter {
    pub(super) fn number(&self) -> Result<i64, Fault> {
        match self.value {
            Value::Number(number) => Ok(number),
            Value::Pairs(_) => Fault::at(
                self.line,
                format!("{} is a list: give one number", self.name),
            ),
        }
    }

    pub(super) fn pairs(&self) -> Result<&[Pair], Fault> {
        match &self.value {
            Value::Pairs(pairs) => Ok(pairs),
            Value::Number(_) => Fault::at(
                self.line,
                format!(
                    "{} is a number: give a list like [[1, 2], [3, 4]]",
                    self.name
                ),
            ),
        }
    }
}

pub(super) fn parameters(text: &str) -> Result<Vec<Parameter>, Fault> {
    let mut reader = Reader {
        words: words(text).into_iter().peekable(),
        line: 1,
    };
    let mut parameters = Vec::new();
    while reader.words.peek().is_some() {
        parameters.push(reader.parameter()?);
    }
    Ok(parameters)
}

/// Words, numbers and single signs, each with its line. Comments and the language line are dropped.
fn words(text: &str) -> Vec<(&str, usize)> {
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}');
    let is_in_word = |c: char| c.is_alphanumeric() || "_.+-".contains(c);
    let mut words = Vec::new();
    for (line, number) in text.lines().flat_map(|line| line.split('\r')).zip(1..) {
        let mut rest = line
            .split(['$', '%', '#'])
            .next()
            .unwrap_or_default()
            .trim_matches(is_blank);
        if rest
            .get(..9)
            .is_some_and(|start| start.eq_ignore_ascii_case("language "))
        {
            continue;
        }
        while let Some(first) = rest.chars().next() {
            let len = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
            let (word, after) = rest.split_at(len.max(first.len_utf8()));
            words.push((word, number));
            rest = after.trim_start_matches(is_blank);
        }
    }
    words
}

struct Reader<'a> {
    words: Peekable<vec::IntoIter<(&'a str, usize)>>,
    /// Of the last word taken.
    line: usize,
}

impl<'a> Reader<'a> {
    fn parameter(&mut self) -> Result<Parameter, Fault> {
        const USAGE: &str = "a line such as `letting n = 8` or `letting blocks = [[1, 2], [3, 4]]`";
        self.takes(&["letting"]);
        let name = self.take_if(|word| word.starts_with(char::is_alphabetic));
        let (name, line) = (name.map_or_else(|| self.expected(USAGE), Ok)?, self.line);
        if !self.takes(&["=", "be"]) {
            return Fault::at(
                line,
                format!(
                    "{} is out of place: expected {USAGE}; a comment starts with $",
                    quoted(name)
                ),
            );
        }
        let value = if self.takes(&["[", "{"]) {
            Value::Pairs(self.pairs()?)
        } else {
            Value::Number(self.number()?)
        };
        self.takes(&[";"]);
        let name = name.to_ascii_lowercase();
        Ok(Parameter { name, line, value })
    }

    /// From after the opening bracket. The last pair may have a comma after it.
    fn pairs(&mut self) -> Result<Vec<Pair>, Fault> {
        const PAIR: &str = "a pair such as [1, 2]";
        let mut pairs = Vec::new();
        while !self.takes(&["]", "}"]) {
            self.require(
                &["[", "("],
                "a pair such as [1, 2], or the ] that ends the list",
            )?;
            let (line, first) = (self.line, self.number()?);
            self.require(&[","], PAIR)?;
            pairs.push(Pair {
                numbers: [first, self.number()?],
                line,
            });
            self.require(&["]", ")"], PAIR)?;
            self.takes(&[","]);
        }
        Ok(pairs)
    }

    fn number(&mut self) -> Result<i64, Fault> {
        let number = self.words.peek().and_then(|(word, _)| whole_number(word));
        self.take_if(|_| number.is_some());
        number.map_or_else(|| self.expected("a whole number"), Ok)
    }

    fn take_if(&mut self, is_wanted: impl Fn(&str) -> bool) -> Option<&'a str> {
        let (word, line) = self.words.next_if(|(word, _)| is_wanted(word))?;
        self.line = line;
        Some(word)
    }

    fn takes(&mut self, any_of: &[&str]) -> bool {
        self.take_if(|word| any_of.iter().any(|one| one.eq_ignore_ascii_case(word)))
            .is_some()
    }

    fn require(&mut self, any_of: &[&str], what: &str) -> Result<(), Fault> {
        if self.takes(any_of) {
            Ok(())
        } else {
            self.expected(what)
        }
    }

    fn expected<T>(&mut self, what: &str) -> Result<T, Fault> {
        match self.words.peek() {
            Some(&(word, line)) => Fault::at(
                line,
                format!("{} is out of place: expected {what}", quoted(word)),
            ),
            None => Fault::at(
                self.line,
                format!("the file ends too soon: expected {what}"),
            ),
        }
    }
}
