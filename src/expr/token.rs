//! Cuts an expression into words, numbers and signs.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Range;

use crate::error::{Remedy, quoted};
use crate::field::usual_spelling;

/// Bytes of the expression's text.
pub(super) type Span = Range<usize>;

/// What is wrong, and where.
#[derive(Debug)]
pub(super) struct Fault {
    pub(super) span: Span,
    pub(super) message: String,
    /// The fix, unless the message has it.
    pub(super) remedy: Option<Remedy>,
}

pub(super) fn fault<T>(span: &Span, message: impl Into<String>) -> Result<T, Fault> {
    Err(Fault {
        span: span.clone(),
        message: message.into(),
        remedy: None,
    })
}

/// Whether it holds if the left side is less than, equal to or greater than the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Comparison([bool; 3]);

impl Comparison {
    pub(super) const EQUAL: Self = Self([false, true, false]);
    pub(super) const UNEQUAL: Self = Self([true, false, true]);
    pub(super) const LESS: Self = Self([true, false, false]);
    pub(super) const AT_MOST: Self = Self([true, true, false]);
    pub(super) const GREATER: Self = Self([false, false, true]);
    pub(super) const AT_LEAST: Self = Self([false, true, true]);

    pub(super) fn holds(self, ordering: Ordering) -> bool {
        self.0[(ordering as i8 + 1) as usize]
    }

    pub(super) fn negated(self) -> Self {
        Self(self.0.map(|holds| !holds))
    }

    /// For the two sides changed round.
    pub(super) fn swapped(self) -> Self {
        let [less, equal, greater] = self.0;
        Self([greater, equal, less])
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token {
    /// In its [`usual_spelling`].
    Word(String),
    Number(u64),
    /// What stood between quotes.
    Text(String),
    Compare(Comparison),
    And,
    Or,
    Not,
    In,
    Open,
    Close,
    Comma,
    Range,
    End,
}

/// Each token's usual spelling comes before its others.
const SPELLINGS: &[(&str, Token)] = &[
    ("=", Token::Compare(Comparison::EQUAL)),
    ("==", Token::Compare(Comparison::EQUAL)),
    ("!=", Token::Compare(Comparison::UNEQUAL)),
    ("<>", Token::Compare(Comparison::UNEQUAL)),
    ("≠", Token::Compare(Comparison::UNEQUAL)),
    ("<", Token::Compare(Comparison::LESS)),
    ("<=", Token::Compare(Comparison::AT_MOST)),
    ("≤", Token::Compare(Comparison::AT_MOST)),
    (">", Token::Compare(Comparison::GREATER)),
    (">=", Token::Compare(Comparison::AT_LEAST)),
    ("≥", Token::Compare(Comparison::AT_LEAST)),
    ("and", Token::And),
    ("&&", Token::And),
    ("or", Token::Or),
    ("||", Token::Or),
    ("not", Token::Not),
    ("!", Token::Not),
    ("in", Token::In),
    ("(", Token::Open),
    (")", Token::Close),
    (",", Token::Comma),
    ("..", Token::Range),
    ("..=", Token::Range),
];

/// In its usual spelling.
impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => f.write_str(word),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => write!(f, "'{}'", itertools::join(text.split_whitespace(), " ")),
            sign => {
                let spelling = SPELLINGS.iter().find(|(_, token)| token == sign);
                f.write_str(spelling.map_or("", |(spelling, _)| spelling))
            }
        }
    }
}

/// The last is always `End`.
pub(super) fn tokens(text: &str) -> Result<Vec<(Token, Span)>, Fault> {
    let (mut tokens, mut end) = (Vec::new(), 0);
    loop {
        let rest = text[end..].trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        if rest.is_empty() {
            tokens.push((Token::End, end..end));
            return Ok(tokens);
        }
        let start = text.len() - rest.len();
        let (token, len) = first_token(rest);
        end = start + len;
        let span = start..end;
        tokens.push((token.or_else(|message| fault(&span, message))?, span));
    }
}

/// With its length in bytes. The text is not empty.
fn first_token(text: &str) -> (Result<Token, String>, usize) {
    let run = |of: fn(char) -> bool| &text[..text.find(|c| !of(c)).unwrap_or(text.len())];
    let (digits, word) = (
        run(|c| c.is_ascii_digit()),
        run(|c| c.is_alphanumeric() || c == '_'),
    );
    let first = text.chars().next().unwrap_or_default();
    if !digits.is_empty() {
        let too_large = |_| format!("the number is too large: the largest is {}", u64::MAX);
        return (
            digits.parse().map(Token::Number).map_err(too_large),
            digits.len(),
        );
    }
    if !word.is_empty() {
        let name = usual_spelling(word);
        let keyword = SPELLINGS.iter().find(|(spelling, _)| *spelling == name);
        return (
            Ok(keyword.map_or(Token::Word(name), |(_, token)| token.clone())),
            word.len(),
        );
    }
    if matches!(first, '\'' | '"') {
        return match text[1..].split_once(first) {
            Some((inside, _)) => (Ok(Token::Text(inside.into())), inside.len() + 2),
            None => (
                Err(format!(
                    "this quote is never closed: add a {first} after the text"
                )),
                1,
            ),
        };
    }
    let signs = SPELLINGS
        .iter()
        .filter(|(spelling, _)| text.starts_with(spelling));
    if let Some((spelling, token)) = signs.max_by_key(|(spelling, _)| spelling.len()) {
        return (Ok(token.clone()), spelling.len());
    }
    let fix = match first {
        '&' => "write and, or &&",
        '|' => "write or, or ||",
        '~' => "write not, or !",
        '-' => "no number is negative, names have underscores, and a range is written 2..5",
        '.' => "numbers are whole, and a range is written 2..5",
        '+' | '*' | '/' | '%' => {
            "there is no arithmetic, so compare a field with a number or another field"
        }
        '[' | ']' | '{' | '}' => "use round brackets, and write a range as 2..5",
        _ => "use fields, whole numbers, = != < <= > >=, in, and, or, not and brackets",
    };
    let message = format!("{} has no meaning here: {fix}", quoted(&first.to_string()));
    (Err(message), first.len_utf8())
}
