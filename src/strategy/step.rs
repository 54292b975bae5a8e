//! What a strategy does, and where that leaves it.

use std::fmt;

use crate::board::{ChessSquare, Row, Solution};

/// One thing that a search does. A step prints as a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// A queen goes on a safe square.
    #[non_exhaustive]
    Place {
        /// Where the queen goes.
        square: ChessSquare,
    },
    /// A square is passed over, because it is attacked.
    #[non_exhaustive]
    Reject {
        /// The square that was tried.
        square: ChessSquare,
        /// The first queen found on the square's row, column, major diagonal or minor diagonal.
        attacker: ChessSquare,
    },
    /// The queen that was placed last is lifted.
    #[non_exhaustive]
    Backtrack {
        /// Where the queen stood.
        square: ChessSquare,
        /// Why the search cannot go on from there.
        reason: Reason,
    },
    /// The board is full.
    #[non_exhaustive]
    Solution {
        /// The board.
        solution: Solution,
        /// Whether the board was found before, and so is dropped.
        is_duplicate: bool,
    },
}

/// Why a search backtracks. A reason prints as the start of a sentence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The board is a solution, and more are wanted.
    Solved,
    /// None of the choices is safe.
    DeadEnd(Choices),
    /// Each safe choice has been tried.
    Exhausted(Choices),
}

/// The squares that the next queen may choose from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choices {
    /// One row.
    Row(Row),
    /// Every square.
    Board,
    /// The squares after the last queen.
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
    /// Whether the search has ended by itself, and not at a [limit](crate::Trace::limit). False while the search runs.
    pub is_finished: bool,
}

/// How a search stands after a step.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// The given queens, and then the others in the order in which they were placed.
    pub queens: Vec<ChessSquare>,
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

    /// Its sentence for the page, which names a row as the board beside it is labelled.
    #[cfg(feature = "routes")]
    pub(crate) fn beside_board(&self) -> String {
        let sentence = self.to_string();
        let Self::Backtrack { square, reason } = self else {
            return sentence;
        };
        let Some(row) = reason.row() else {
            return sentence;
        };
        let rank = square.size().get() - row.index();
        sentence.replace(&from_the_top(row), &format!("The row labelled {rank}"))
    }

    /// For how many beats an animation should show the step: a solution stays longer.
    #[cfg(feature = "pictures")]
    pub(crate) fn beats(&self) -> u8 {
        match self {
            Self::Solution { .. } => 4,
            _ => 1,
        }
    }
}

impl Reason {
    /// The row that failed, if the search goes by rows.
    pub fn row(self) -> Option<Row> {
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
    pub fn attacks(&self, square: ChessSquare) -> bool {
        self.queens.iter().any(|queen| queen.attacks(square))
    }

    /// Whether a picture should shade a square as attacked, if `step` led to this stage. A lifted
    /// queen's squares still are, since they show why it had to go, and on a solved board none is.
    pub(crate) fn shades(&self, square: ChessSquare, step: Option<&Step>) -> bool {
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
            Choices::Row(row) => write!(f, "{} has {lack}", from_the_top(*row)),
            Choices::Board => write!(f, "The board has {lack}"),
            Choices::LaterSquares => write!(f, "After the last queen there is {lack}"),
        }
    }
}

fn from_the_top(row: Row) -> String {
    format!("Row {row} from the top")
}
