//! The rows and squares that a selection names.

use super::expression::{Board, Condition, Number};
use crate::board::SquareName;

#[derive(Clone, Copy)]
pub(super) enum Mention {
    /// By its queen's column, as `q4` does. A board in quotes names its last row so.
    Row(usize),
    Square(SquareName),
}

impl Mention {
    /// Those of a condition that is made of no others.
    pub(super) fn all_in(leaf: &Condition) -> Vec<Self> {
        let of_number = |number: &Number| match number {
            Number::Field(field, _) => Vec::from_iter(field.row().map(Self::Row)),
            Number::QueensIn([(a, _), (b, _)]) => vec![Self::Square(*a), Self::Square(*b)],
            Number::Literal(_) | Number::Center(_) => Vec::new(),
        };
        let of_board = |board: &Board| match board {
            Board::Literal(board, _) => Some(Self::Row(board.size().get())),
            Board::Field(_) => None,
        };
        match leaf {
            Condition::Queen(square, _) => vec![Self::Square(*square)],
            Condition::Numbers(pair, _) => pair.iter().flat_map(of_number).collect(),
            Condition::Boards(pair, _) => pair.iter().filter_map(of_board).collect(),
            _ => Vec::new(),
        }
    }

    /// The side of the smallest board that has it.
    pub(super) fn least_size(self) -> usize {
        match self {
            Self::Row(row) => row,
            Self::Square(SquareName::Numbers { row, column }) => row.max(column),
            Self::Square(SquareName::Algebraic { file, rank }) => file.max(rank),
        }
    }

    /// Whether it could be meant to count from 0, as a square's name in chess could not.
    pub(super) fn is_by_number(self) -> bool {
        !matches!(self, Self::Square(SquareName::Algebraic { .. }))
    }
}
