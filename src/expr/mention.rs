//! The rows and squares that a selection names.

use itertools::chain;

use super::expression::{BoardTerm, Condition, Expression, Number};
use super::selection::Selection;
use crate::board::{Sizes, SquareName};
use crate::field::Field;

#[derive(Clone, Copy)]
enum Mention {
    /// By its queen's column, as `q4` does. A board in quotes names its last row so.
    Row(usize),
    Square(SquareName),
}

impl Mention {
    /// Those of a condition that is made of no others.
    fn all_in(leaf: &Condition) -> Vec<Self> {
        let of_number = |number: &Number| match number {
            Number::Field(field, _) => Vec::from_iter(field.row().map(Self::Row)),
            Number::QueensIn([(a, _), (b, _)]) => vec![Self::Square(*a), Self::Square(*b)],
            Number::Literal(_) | Number::Center(_) => Vec::new(),
        };
        let of_board = |board: &BoardTerm| match board {
            BoardTerm::Literal(board, _) => Some(Self::Row(board.size().get())),
            BoardTerm::Field(_) => None,
        };
        match leaf {
            Condition::Queen(square, _) => vec![Self::Square(*square)],
            Condition::Numbers(pair, _) => pair.iter().flat_map(of_number).collect(),
            Condition::Boards(pair, _) => pair.iter().filter_map(of_board).collect(),
            _ => Vec::new(),
        }
    }

    /// The side of the smallest board that has it.
    fn least_size(self) -> usize {
        match self {
            Self::Row(row) => row,
            Self::Square(SquareName::Numbers { row, column }) => row.max(column),
            Self::Square(SquareName::Algebraic { file, rank }) => file.max(rank),
        }
    }

    /// Whether it could be meant to count from 0, as a square's name in chess could not.
    fn is_by_number(self) -> bool {
        !matches!(self, Self::Square(SquareName::Algebraic { .. }))
    }
}

impl Selection {
    /// The sizes that have every row and square that the selection names, and every row among the
    /// fields, if any has.
    pub(crate) fn fitting(&self, sizes: Sizes, fields: &[Field]) -> Option<Sizes> {
        let rows = fields.iter().filter_map(|field| field.row());
        let least = chain!(rows, self.mentions().map(Mention::least_size)).fold(1, usize::max);
        let smallest = sizes.iter().find(|size| size.get() >= least)?;
        Sizes::new(smallest, sizes.iter().last()?).ok()
    }

    /// Whether the selection gives a column by its number, which counts from 1.
    pub(crate) fn numbers_columns(&self) -> bool {
        self.mentions().any(Mention::is_by_number)
    }

    fn mentions(&self) -> impl Iterator<Item = Mention> {
        let leaves = self.expressions.iter().flat_map(Expression::leaves);
        let squares = chain!(&self.queens, &self.blocks).copied();
        chain!(
            leaves.flat_map(Mention::all_in),
            squares.map(Mention::Square)
        )
    }
}
