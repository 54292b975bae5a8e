//! What a sample is asked for.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::error::{Error, by_name};
use crate::expr::Question;

/// A way to draw solutions. It prints, parses and serializes as its [name](Self::name).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum SampleMethod {
    /// Exact where that takes about as long as counting size 20, or less, and otherwise the walk. Under a
    /// condition that the walk cannot serve, exact up to a day of core time. The choice is the same on every machine.
    #[default]
    Auto,
    /// Every match has the same chance. This takes from one to three counts of the matches.
    Exact,
    /// A random walk from solution to solution, for any size. It is approximate: nobody has proved that it
    /// forgets its start. With fewer than 15 open rows it has no room, and the draw is exact.
    Walk,
}

impl SampleMethod {
    /// Every choice.
    pub const ALL: &[Self] = &[Self::Auto, Self::Exact, Self::Walk];

    /// The name that `--method` takes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Exact => "exact",
            Self::Walk => "walk",
        }
    }
}

impl fmt::Display for SampleMethod {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for SampleMethod {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        by_name("method", text, Self::ALL)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Request {
    pub(super) question: Question,
    pub(super) count: u64,
    pub(super) seed: u64,
    pub(super) distinct: bool,
    pub(super) fundamental: bool,
    pub(super) method: SampleMethod,
}

impl Request {
    /// For a draw from only so many solutions or classes.
    pub(super) fn too_few(&self, existing: u128) -> Error {
        let (size, count) = (self.question.size, self.count);
        let things = match (self.fundamental, existing) {
            (true, 1) => "class",
            (true, _) => "classes",
            (false, 1) => "solution",
            (false, _) => "solutions",
        };
        let (matching, other) = match self.question.is_everything() {
            true => ("", "give another size"),
            false => (" matching", "loosen the selection"),
        };
        Error::Invalid(match existing {
            0 => format!(
                "size {size} has 0{matching} {things}, so there is nothing to draw: {other}"
            ),
            _ => format!(
                "size {size} has only {existing}{matching} {things}, and {count} different ones were asked for: \
                 ask for at most {existing}"
            ),
        })
    }
}
