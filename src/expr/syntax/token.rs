//! Cuts an expression into words, numbers and signs.

use std::fmt;
use std::ops::Range;

use crate::error::{Remedy, quoted};
use crate::expr::operator::{Comparison, Operator};
use crate::field::usual_spelling;

/// Bytes of the expression's text.
pub(in crate::expr) type Span = Range<usize>;

/// What is wrong, and where.
#[derive(Debug)]
pub(in crate::expr) struct Fault {
    pub(in crate::expr) span: Span,
    pub(in crate::expr) message: String,
    /// The fix, unless the message has it.
    pub(in crate::expr) remedy: Option<Remedy>,
}

/// The fault is boxed to keep the frames of recursive functions small.
#[cold]
pub(in crate::expr) fn fault<T>(span: &Span, message: impl Into<String>) -> Result<T, Box<Fault>> {
    Err(Box::new(Fault {
        span: span.clone(),
        message: message.into(),
        remedy: None,
    }))
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::expr) enum Token {
    /// In its [`usual_spelling`].
    Word(String),
    Number(u64),
    Decimal(f64),
    /// What stood between quotes.
    Text(String),
    Compare(Comparison),
    Operator(Operator),
    And,
    Or,
    Not,
    In,
    For,
    If,
    Else,
    Open,
    Close,
    OpenIndex,
    CloseIndex,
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
    ("for", Token::For),
    ("if", Token::If),
    ("else", Token::Else),
    ("+", Token::Operator(Operator::Add)),
    ("-", Token::Operator(Operator::Subtract)),
    ("−", Token::Operator(Operator::Subtract)),
    ("*", Token::Operator(Operator::Multiply)),
    ("×", Token::Operator(Operator::Multiply)),
    ("//", Token::Operator(Operator::Divide)),
    ("%", Token::Operator(Operator::Remainder)),
    ("**", Token::Operator(Operator::Power)),
    ("[", Token::OpenIndex),
    ("]", Token::CloseIndex),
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
            Self::Decimal(number) => write!(f, "{number:?}"),
            Self::Text(text) => write!(f, "'{}'", itertools::join(text.split_whitespace(), " ")),
            sign => {
                let spelling = SPELLINGS.iter().find(|(_, token)| token == sign);
                f.write_str(spelling.map_or("", |(spelling, _)| spelling))
            }
        }
    }
}

/// The last is always `End`.
pub(super) fn tokens(text: &str) -> Result<Vec<(Token, Span)>, Box<Fault>> {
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
        let fraction = text[digits.len()..].strip_prefix('.').unwrap_or_default();
        if let places @ 1.. = fraction.bytes().take_while(u8::is_ascii_digit).count() {
            let decimal = &text[..digits.len() + 1 + places];
            let number = decimal.parse().expect("digits round a point are a number");
            return (Ok(Token::Decimal(number)), decimal.len());
        }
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
        '/' => {
            "numbers are whole, so write // to divide and round down, or multiply the other side"
        }
        '^' => "write ** for a power, or != for one of two conditions",
        '.' => "numbers are whole, and a range is written 2..5",
        '{' | '}' => "use round brackets, and write a range as 2..5",
        _ => {
            "use fields, whole numbers, + - * // % **, = != < <= > >=, in, and, or, not and brackets"
        }
    };
    let message = format!("{} has no meaning here: {fix}", quoted(&first.to_string()));
    (Err(message), first.len_utf8())
}
