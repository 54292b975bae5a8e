//! What the cells of a file's own columns mean in an expression.

use std::cmp::Ordering;

use itertools::Itertools;

use super::syntax::{Expression, Span, unknown};
use crate::board::Solution;
use crate::error::Error;

/// How programs write that they have no value.
const MISSING: [&str; 8] = ["", "-", "na", "n/a", "#n/a", "nan", "none", "null"];
const FLAGS: [[&str; 2]; 4] = [["false", "true"], ["no", "yes"], ["f", "t"], ["n", "y"]];

/// What stands beside each of some boards.
pub(crate) type CellTexts<'a> = &'a dyn Beside;

pub(crate) trait Beside {
    /// By the board's place and the column's name. It is empty where a file lacks the column.
    fn text(&self, place: usize, name: &str) -> String;

    /// The solution that such a text holds, in any layout of the input's.
    fn solution(&self, text: &str) -> Option<Solution>;
}

/// A word that an expression takes for the name of a file's column.
pub(crate) struct ColumnName<'a> {
    pub(crate) word: &'a str,
    span: &'a Span,
    expression: &'a Expression,
}

impl<'a> ColumnName<'a> {
    pub(super) fn all_in(expression: &'a Expression) -> impl Iterator<Item = Self> {
        let each = expression.with_definitions().into_iter();
        each.flat_map(|expression| {
            expression.cells().map(move |(word, span)| Self {
                word,
                span,
                expression,
            })
        })
    }

    /// The error if the input has only these columns.
    pub(crate) fn unknown(
        &self,
        columns: &[String],
        defined: impl Iterator<Item = String>,
    ) -> Error {
        const MOST_NAMED: usize = 20;
        let mut fault = unknown(
            self.word,
            self.span,
            columns.iter().cloned().chain(defined).collect(),
        );
        if !columns.is_empty() {
            let named = columns.iter().take(MOST_NAMED).format(", ");
            let joint = match fault.remedy.take() {
                Some(_) => ":",
                None if fault.message.ends_with('?') => " Or",
                None => "; or",
            };
            fault.message +=
                &format!("{joint} use a column of the input ({named}), or put text in quotes");
        }
        self.expression.error(*fault)
    }
}

pub(crate) fn is_missing(text: &str) -> bool {
    MISSING.iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// True or false, in any of the words that programs have for them.
pub(crate) fn flag_in_words(text: &str) -> Option<bool> {
    let is_named = |truth: &bool| {
        let mut names = FLAGS.iter().map(|names| names[usize::from(*truth)]);
        names.any(|name| name.eq_ignore_ascii_case(text))
    };
    [false, true].into_iter().find(is_named)
}

/// A number that need not be whole.
#[derive(Clone, Copy)]
pub(super) enum Amount {
    Whole(i128),
    Real(f64),
}

impl Amount {
    /// Nothing for other text, and for `1,234`, which is either a thousand or one and a bit.
    pub(super) fn in_cell(text: &str) -> Option<Self> {
        let text = &text.replace('−', "-");
        let whole = text.parse().ok().or(flag_in_words(text).map(i128::from));
        whole.map(Self::Whole).or_else(|| {
            let is_ambiguous = text.split_once(',').is_some_and(|(before, after)| {
                after.len() == 3 && before.trim_start_matches('-') != "0"
            });
            let real: f64 = text.replacen(',', ".", 1).parse().ok()?;
            (!is_ambiguous && !real.is_nan()).then_some(Self::Real(real))
        })
    }

    pub(super) fn whole(self) -> Option<i64> {
        /// From here on, a float may have been rounded to a whole number.
        const INEXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;
        match self {
            Self::Whole(number) => number.try_into().ok(),
            Self::Real(real) => {
                (real.fract() == 0.0 && real.abs() < INEXACT).then_some(real as i64)
            }
        }
    }

    /// Exact, also where a float cannot hold the whole number.
    pub(super) fn order(self, other: Self) -> Ordering {
        let of_reals = |a: f64, b: f64| a.partial_cmp(&b).expect("no amount is NaN");
        match (self, other) {
            (Self::Whole(a), Self::Whole(b)) => a.cmp(&b),
            (Self::Real(a), Self::Real(b)) => of_reals(a, b),
            (Self::Whole(a), Self::Real(b)) => of_reals(a as f64, b).then(a.cmp(&(b as i128))),
            (Self::Real(_), Self::Whole(_)) => other.order(self).reverse(),
        }
    }
}
