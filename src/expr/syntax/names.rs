//! The words that the language has for itself, and what to suggest for one that it lacks.

use std::cmp::Reverse;

use itertools::{Itertools, chain};

use super::token::{Fault, Span};
use crate::board::{SquareName, Symmetry};
use crate::error::{Remedy, quoted};
use crate::field::{Field, nearest, usual_spelling};

/// Each function, with what must follow its name.
pub(super) const FUNCTIONS: [(&str, &str); 14] = [
    (
        "queen",
        "one square in brackets, as in queen(d5) or queen(4,4)",
    ),
    (
        "center",
        "the side of the block in brackets, as in center(4)",
    ),
    (
        "queens_in",
        "two opposite corners in brackets, as in queens_in(b2,d4)",
    ),
    ("abs", "one number in brackets, as in abs(q1 - q2)"),
    ("gcd", "two numbers in brackets, as in gcd(q1, q2)"),
    ("cycles", "empty brackets, as in cycles()"),
    ("cycle", "a row in brackets, as in cycle(1)"),
    (
        "min",
        "two numbers or a range, as in min(q1, q2) or min(q[i] for i in 1..3)",
    ),
    (
        "max",
        "two numbers or a range, as in max(q1, q2) or max(q[i] for i in 1..3)",
    ),
    ("sum", "a number and a range, as in sum(q[i] for i in 1..3)"),
    (
        "count",
        "a condition and a range, as in count(q[i] > i for i in 1..n)",
    ),
    (
        "all",
        "a condition and a range, as in all(q[i] != i for i in 1..n)",
    ),
    (
        "any",
        "a condition and a range, as in any(q[i] = i for i in 1..n)",
    ),
    (
        "distinct",
        "a number and a range, as in distinct(q[i] % 3 for i in 1..4)",
    ),
];

pub(super) fn usage_of(function: &str) -> Option<&'static str> {
    let found = FUNCTIONS.iter().find(|(name, _)| *name == function);
    found.map(|&(_, usage)| usage)
}

fn is_row(word: &str) -> bool {
    word.strip_prefix('q')
        .is_some_and(|row| row.parse::<u64>().is_ok())
}

/// What a word means already, if a user cannot take it for a name.
pub(super) fn meaning_of(word: &str) -> Option<&'static str> {
    if word.parse::<Field>().is_ok() || is_row(word) {
        Some("a field")
    } else if word.parse::<Symmetry>().is_ok() {
        Some("a symmetry")
    } else if word.parse::<bool>().is_ok() {
        Some("a truth value")
    } else {
        None
    }
}

fn all_names(own: Vec<String>) -> impl Iterator<Item = String> {
    let others = chain!(
        FUNCTIONS.map(|(name, _)| name),
        ["true", "false", "and", "not"],
        Symmetry::ALL.map(Symmetry::name)
    );
    chain!(
        Field::all().map(|field| field.to_string()),
        others.map_into(),
        own
    )
}

/// For a name that is written from `start` on with spaces or hyphens for its underscores, if one is.
pub(super) fn written_apart(text: &str, start: usize, own: Vec<String>) -> Option<Box<Fault>> {
    /// No built-in name has more.
    const MOST_WORDS: usize = 4;
    let names = all_names(own)
        .filter(|name| name.contains('_'))
        .collect_vec();
    let rest = &text[start..];
    let is_apart = |c: char| c.is_whitespace() || c == '-';
    let words_end = rest.find(|c: char| !(c.is_ascii_alphanumeric() || c == '_' || is_apart(c)));
    let words = &rest[..words_end.unwrap_or(rest.len())];
    let ends = words
        .match_indices(is_apart)
        .map(|(at, _)| at)
        .chain([words.len()]);
    let ends = ends.filter(|&end| !words[..end].ends_with(is_apart));
    let readings = ends.take(MOST_WORDS).skip(1).filter_map(|end| {
        let joined = usual_spelling(
            &words[..end]
                .split(is_apart)
                .filter(|word| !word.is_empty())
                .join("_"),
        );
        let is_start = |name: &str| name.starts_with(&format!("{joined}_"));
        let slips = |name: &str| {
            if is_start(name) {
                1
            } else {
                strsim::damerau_levenshtein(name, &joined)
            }
        };
        let rated = names
            .iter()
            .map(|name| (slips(&usual_spelling(name)), end, name));
        rated.min().filter(|&(slips, ..)| slips <= 1)
    });
    let (_, end, name) = readings.min_by_key(|&(slips, end, _)| (slips, Reverse(end)))?;
    Some(Box::new(Fault {
        span: start..start + end,
        message: format!(
            "unknown field {}: did you mean {name}?",
            quoted(&words[..end])
        ),
        remedy: None,
    }))
}

/// For a word that is none of the language's, nor among the user's `own` names.
pub(in crate::expr) fn unknown(word: &str, span: &Span, own: Vec<String>) -> Box<Fault> {
    let cause = format!("unknown field {}", quoted(word));
    let fault = |message, remedy| {
        Box::new(Fault {
            span: span.clone(),
            message,
            remedy,
        })
    };
    let fix = match nearest(word, all_names(own)) {
        _ if is_row(word) => "rows go from q1 to qN".to_owned(),
        _ if word.parse::<SquareName>().is_ok() => {
            format!("for a queen on that square, write queen({word})")
        }
        _ if word.starts_with("empty_center_") && !word.contains('4') => {
            "for a block of any other side, write center(6) = 0".to_owned()
        }
        _ if word.len() == 1 => {
            format!("a variable needs a range, as in sum(q[{word}] for {word} in 1..n)")
        }
        _ if word == "row" => "write row[1] for the row of the first column's queen".to_owned(),
        Some(name) => format!("did you mean {name}?"),
        None => return fault(cause, Some(Remedy::LookUpFields)),
    };
    fault(format!("{cause}: {fix}"), None)
}
