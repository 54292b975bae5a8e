//! The textbook searches, as streams of steps. Each search is written to be read and watched, not for speed.

mod fewest;
mod forward;
mod iterative;
mod permutations;
mod rows;
mod squares;
mod step;
mod trace;
mod walk;

use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;

pub use step::{Choices, Reason, Stage, Step, Tally};
pub use trace::Trace;
use walk::{End, Flow, Walk};

use crate::board::Size;
use crate::error::{Error, by_name};

/// A way to search by backtracking. A [`Trace`] runs one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strategy {
    /// Every queen tries every safe square of the board, so each solution is found n! times.
    Permutations,
    /// Each queen goes on a safe square after the one before.
    Squares,
    /// One queen in each row, by recursion, on a matrix of zeros and ones.
    #[default]
    Rows,
    /// The same search with no recursion.
    Iterative,
    /// Backtracks as soon as any later row has no safe square.
    Forward,
    /// Takes next the row with the fewest safe squares.
    Fewest,
}

/// What a strategy's file supplies.
struct Definition {
    name: &'static str,
    summary: &'static str,
    pseudocode: &'static [(Cue, &'static str)],
    search: fn(&mut Walk) -> Flow<End>,
}

/// The steps that a line of pseudocode takes.
#[derive(Clone, Copy, PartialEq)]
enum Cue {
    None,
    Place,
    Reject,
    Backtrack,
    /// A backtrack from a row that was seen to be lost, in the strategies that look ahead.
    LookAhead,
    Solution,
}

impl Strategy {
    /// Every strategy, from the most wasteful to the most careful.
    pub const ALL: &[Self] = &[
        Self::Permutations,
        Self::Squares,
        Self::Rows,
        Self::Iterative,
        Self::Forward,
        Self::Fewest,
    ];

    /// The name that `--strategy` takes.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// What the strategy does, in one sentence.
    pub fn summary(self) -> &'static str {
        self.definition().summary
    }

    /// The lines of the pseudocode, indented with spaces.
    pub fn pseudocode(self) -> impl Iterator<Item = &'static str> {
        self.definition().pseudocode.iter().map(|&(_, line)| line)
    }

    /// Which line of the pseudocode, from 0, takes a step.
    pub fn line_of(self, step: &Step) -> usize {
        let cues: &[Cue] = match step {
            Step::Place { .. } => &[Cue::Place],
            Step::Reject { .. } => &[Cue::Reject],
            Step::Backtrack {
                reason: Reason::DeadEnd(_),
                ..
            } => &[Cue::LookAhead, Cue::Backtrack],
            Step::Backtrack { .. } => &[Cue::Backtrack],
            Step::Solution { .. } => &[Cue::Solution],
        };
        let lines = self.definition().pseudocode;
        let line = |cue| lines.iter().position(|(own, _)| own == cue);
        cues.iter()
            .find_map(line)
            .expect("each kind of step has a line")
    }

    /// How many arrangements the strategy draws from: (n²)ⁿ, C(n², n) or nⁿ. The number comes as its decimal
    /// digits, since from size 16 on it can pass 128 bits.
    ///
    /// ```
    /// use queens::{Size, Strategy};
    /// assert_eq!(Strategy::Squares.space(Size::new(8)?), "4426165368");
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn space(self, size: Size) -> String {
        let n = size.get();
        let with_one_more = |ways: BigUint, placed: usize| match self {
            Self::Permutations => ways * (n * n),
            Self::Squares => ways * (n * n - placed) / (placed + 1),
            _ => ways * n,
        };
        (0..n).fold(1_u8.into(), with_one_more).to_string()
    }

    fn definition(self) -> &'static Definition {
        match self {
            Self::Permutations => &permutations::DEFINITION,
            Self::Squares => &squares::DEFINITION,
            Self::Rows => &rows::DEFINITION,
            Self::Iterative => &iterative::DEFINITION,
            Self::Forward => &forward::DEFINITION,
            Self::Fewest => &fewest::DEFINITION,
        }
    }
}

impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Strategy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        by_name("strategy", text, Self::ALL)
    }
}
