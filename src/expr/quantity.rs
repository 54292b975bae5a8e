//! The small numbers that conditions are about.

use crate::board::{Attack, ChessSquare, Size, Squares, Symmetry};
use crate::field::{Compute, Field, Implies};

/// A set of numbers below 128, with a bit for each.
pub(crate) type Values = u128;

pub(crate) fn values(numbers: impl IntoIterator<Item = usize>) -> Values {
    numbers.into_iter().fold(0, |all, number| all | 1 << number)
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Quantity {
    /// By its [`codes`](Field::codes).
    Field(Field),
    QueensOn(Box<Squares>),
}

impl Quantity {
    pub(super) fn queens_on(squares: Squares) -> Self {
        Self::QueensOn(Box::new(squares))
    }

    /// Every value that it can have, and perhaps more. Asking for another needs no search.
    pub(super) fn possible(&self, size: Size) -> Values {
        let n = size.get();
        match self {
            Self::QueensOn(squares) => {
                values(fewest_queens(squares, n)..=most_queens(squares, size))
            }
            Self::Field(field) => match (field.compute(), field.implies()) {
                (Compute::Flag(_), _) => values([0, 1]),
                (Compute::Symmetry(_), _) => values(0..Symmetry::ALL.len()),
                (Compute::Column, _) => values(1..=n),
                (
                    _,
                    Implies::Rules {
                        values: Some(few), ..
                    },
                ) => values(few(size).iter().copied()),
                _ => values(0..2 * n),
            },
        }
    }

    pub(super) fn is_kept_by(&self, symmetry: Symmetry, size: Size) -> bool {
        match self {
            Self::Field(field) => field.is_shared_by_class(),
            Self::QueensOn(squares) => squares.image(symmetry, size) == **squares,
        }
    }
}

/// The rows and the columns that have any of the squares.
pub(super) fn extent(squares: &Squares) -> [usize; 2] {
    [squares.rows(), squares.columns()].map(|lines| lines.count_ones() as usize)
}

/// The queens of a rectangle's rows that the other columns have no room for.
fn fewest_queens(squares: &Squares, n: usize) -> usize {
    let [rows, columns] = extent(squares);
    if squares.len() == rows * columns {
        (rows + columns).saturating_sub(n)
    } else {
        0
    }
}

fn most_queens(squares: &Squares, size: Size) -> usize {
    let [rows, columns] = extent(squares);
    if squares.len() <= 9 {
        most_at_peace(&Vec::from_iter(
            squares.places().map(|place| ChessSquare::at(size, place)),
        ))
    } else if *squares == Squares::long_diagonals(size) {
        2
    } else {
        rows.min(columns)
    }
}

fn most_at_peace(squares: &[ChessSquare]) -> usize {
    let Some((&first, rest)) = squares.split_first() else {
        return 0;
    };
    let is_safe = |&other: &ChessSquare| Attack::between(first, other).is_none();
    let safe = Vec::from_iter(rest.iter().copied().filter(is_safe));
    most_at_peace(rest).max(1 + most_at_peace(&safe))
}
