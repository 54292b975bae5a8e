//! What a strategy does, and where that leaves it.

use std::fmt;

use crate::board::{Solution, Square};

/// One thing that a search does. It prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// A queen goes on a safe square.
    #[non_exhaustive]
    Place {
        /// Where it goes.
        square: Square,
    },
    /// A square is passed over, because it is attacked.
    #[non_exhaustive]
    Reject {
        /// The square that was tried.
        square: Square,
        /// The first queen found on its row, its column, its major or its minor diagonal.
        attacker: Square,
    },
    /// The queen that was placed last is lifted.
    #[non_exhaustive]
    Backtrack {
        /// Where it stood.
        square: Square,
        /// Why the search cannot go on from there.
        reason: Reason,
    },
    /// The board is full.
    #[non_exhaustive]
    Solution {
        /// The board.
        solution: Solution,
        /// Whether it was found before, and so is dropped.
        is_duplicate: bool,
    },
}

/// Why a search backtracks. It prints as the start of a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The board is a solution, and more are wanted.
    Solved,
    /// None of those squares is safe.
    DeadEnd(Choices),
    /// Each safe one of them has been tried.
    Exhausted(Choices),
}

/// The squares that the next queen may choose from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choices {
    /// One row, from 1 at the top.
    Row(usize),
    /// All of them.
    Board,
    /// Those after the last queen.
    LaterSquares,
}

/// What a search has done so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// Queens put down, without those that were given.
    pub placements: u64,
    /// Attacked squares passed over.
    pub rejections: u64,
    /// Queens lifted.
    pub backtracks: u64,
    /// Distinct solutions.
    pub solutions: u64,
    /// Finds of a solution that was found before.
    pub duplicates: u64,
    /// Whether it has ended by itself, and not at a [limit](crate::Trace::limit). It is false while it runs.
    pub is_finished: bool,
}

/// How a search stands after a step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// The given queens, and then the others in the order in which they were placed.
    pub queens: Vec<Square>,
    /// With the step counted.
    pub tally: Tally,
}

impl Step {
    /// `place`, `reject`, `backtrack` or `solution`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Place { .. } => "place",
            Self::Reject { .. } => "reject",
            Self::Backtrack { .. } => "backtrack",
            Self::Solution { .. } => "solution",
        }
    }

    /// For how many beats an animation should show it: a solution stays longer.
    pub fn beats(&self) -> u8 {
        match self {
            Self::Solution { .. } => 4,
            _ => 1,
        }
    }
}

impl Reason {
    /// The row that failed, from 1 at the top, if the search goes by rows.
    pub fn row(self) -> Option<usize> {
        match self {
            Self::DeadEnd(Choices::Row(row)) | Self::Exhausted(Choices::Row(row)) => Some(row),
            _ => None,
        }
    }
}

impl Tally {
    /// Steps of every kind. That is also the number of the last one.
    pub fn steps(&self) -> u64 {
        self.placements + self.rejections + self.backtracks + self.finds()
    }

    /// Solutions and duplicates together.
    pub fn finds(&self) -> u64 {
        self.solutions + self.duplicates
    }
}

impl Stage {
    /// Whether any queen stands on a line through the square.
    pub fn attacks(&self, square: Square) -> bool {
        self.queens.iter().any(|queen| queen.attacks(square))
    }

    /// Whether a picture of it should shade a square as attacked, if this step led to it. A lifted
    /// queen's squares still are, since they show why it had to go, and on a solved board none is.
    pub fn shades(&self, square: Square, step: Option<&Step>) -> bool {
        match step {
            Some(Step::Solution { .. }) => false,
            Some(Step::Backtrack { square: lifted, .. }) if lifted.attacks(square) => true,
            _ => self.attacks(square),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Place { square } => write!(f, "Place a queen on {square}."),
            Self::Reject { square, attacker } => {
                let line = square.line_to(attacker).unwrap_or("line");
                write!(
                    f,
                    "Reject {square}: the queen on {attacker} attacks it along a {line}."
                )
            }
            Self::Backtrack { square, reason } => {
                write!(f, "{reason}: backtrack, and lift the queen from {square}.")
            }
            Self::Solution {
                solution,
                is_duplicate: false,
            } => write!(f, "Solution: {solution}"),
            Self::Solution { solution, .. } => write!(f, "Duplicate, so drop it: {solution}"),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (choices, lack) = match self {
            Self::Solved => return write!(f, "Look for more solutions"),
            Self::DeadEnd(choices) => (choices, "no safe square"),
            Self::Exhausted(choices) => (choices, "no square left to try"),
        };
        match choices {
            Choices::Row(row) => write!(f, "Row {row} from the top has {lack}"),
            Choices::Board => write!(f, "The board has {lack}"),
            Choices::LaterSquares => write!(f, "After the last queen there is {lack}"),
        }
    }
}
