//! The board as four quarters, and its rows and columns as four axes.

use itertools::Itertools;

use super::quarter::{Quarter, Set, lines_of_parity};
use crate::board::{Place, Size, Squares, Symmetry, ones};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Colour {
    /// The top left square's.
    White,
    Black,
}

impl Colour {
    pub(super) fn other(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

/// The even or the odd rows or columns, counting from 0. White queens take a set of each, and black
/// queens the rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Axis {
    pub(super) is_columns: bool,
    pub(super) parity: usize,
}

impl Axis {
    pub(super) const fn rows(parity: usize) -> Self {
        Self {
            is_columns: false,
            parity,
        }
    }

    pub(super) const fn columns(parity: usize) -> Self {
        Self {
            is_columns: true,
            parity,
        }
    }
}

pub(super) struct Quarters {
    pub(super) size: Size,
    /// The group of those that keep the allowed squares.
    pub(super) symmetries: Vec<Symmetry>,
    pub(super) allowed: Squares,
    /// By the parities of row and column.
    quarters: [[Quarter; 2]; 2],
}

impl Quarters {
    pub(super) fn new(size: Size, allowed: &Squares) -> Self {
        let allowed = without_attacked(size, allowed);
        let quarter = |rows, columns| Quarter::new(size, &allowed, [rows, columns]);
        let keeps = |&symmetry: &Symmetry| allowed.image(symmetry, size) == allowed;
        Self {
            size,
            symmetries: Symmetry::ALL.into_iter().filter(keeps).collect(),
            allowed,
            quarters: [0, 1].map(|rows| [0, 1].map(|columns| quarter(rows, columns))),
        }
    }

    pub(super) fn is_odd(&self) -> bool {
        self.size.get() % 2 == 1
    }

    /// White's queens on the even lines and on the odd ones, given the first. The second follows
    /// from counting the queens of the even rows and of the odd columns.
    pub(super) fn white_queens(&self, on_even: usize) -> [usize; 2] {
        [on_even, on_even - usize::from(self.is_odd())]
    }

    /// The colour that has more queens, if white has so many on the even lines.
    pub(super) fn heavy(&self, on_even: usize) -> Colour {
        let white: usize = self.white_queens(on_even).iter().sum();
        if 2 * white >= self.size.get() {
            Colour::White
        } else {
            Colour::Black
        }
    }

    /// A colour's squares on an axis.
    pub(super) fn quarter(&self, colour: Colour, axis: Axis) -> &Quarter {
        let crossing = axis.parity ^ colour as usize;
        if axis.is_columns {
            &self.quarters[crossing][axis.parity]
        } else {
            &self.quarters[axis.parity][crossing]
        }
    }

    pub(super) fn lines(&self, axis: Axis) -> usize {
        lines_of_parity(self.size, axis.parity)
    }

    pub(super) fn all(&self, axis: Axis) -> Set {
        ((1_u32 << self.lines(axis)) - 1) as Set
    }

    pub(super) fn reverse(&self, axis: Axis, set: Set) -> Set {
        set.reverse_bits()
            .unbounded_shr(Set::BITS - self.lines(axis) as u32)
    }

    /// A colour's lines of an axis, given white's.
    pub(super) fn share(&self, colour: Colour, axis: Axis, white: Set) -> Set {
        match colour {
            Colour::White => white,
            Colour::Black => white ^ self.all(axis),
        }
    }

    /// The lines of an axis in which a colour has allowed squares.
    pub(super) fn open_to(&self, colour: Colour, axis: Axis) -> Set {
        let quarter = self.quarter(colour, axis);
        (0..quarter.height).fold(0, |lines, row| match quarter.allowed_in(row) {
            columns if axis.is_columns => lines | columns,
            columns => lines | Set::from(columns != 0) << row,
        })
    }

    /// Four times the sum of the lines' squared distances from the centre.
    pub(super) fn spread(&self, axis: Axis, lines: Set) -> u32 {
        let twice_off = |line: usize| (2 * (2 * line + axis.parity) + 1).abs_diff(self.size.get());
        ones(lines.into())
            .map(|line| twice_off(line).pow(2) as u32)
            .sum()
    }
}

/// Leaves out what the queens attack that a row or a column has only one square for. The counts are
/// the same, and the lists shorter.
fn without_attacked(size: Size, allowed: &Squares) -> Squares {
    let transposed = allowed.image(Symmetry::Transpose, size);
    let is_given = |&(row, column): &Place| {
        allowed[row].is_power_of_two() || transposed[column].is_power_of_two()
    };
    let given = allowed.places().filter(is_given).collect_vec();
    let attacks = |queen: Place, square: Place| {
        let (rows, columns) = (queen.0.abs_diff(square.0), queen.1.abs_diff(square.1));
        queen != square && (rows == 0 || columns == 0 || rows == columns)
    };
    allowed
        .places()
        .filter(|&square| !given.iter().any(|&queen| attacks(queen, square)))
        .collect()
}

/// The least spread, over all four axes, of so many queens of one colour.
///
/// The queens' diagonals of one direction differ, and lie two or more apart. The squared distances of the
/// diagonals from the centre, over both directions, add up to twice those of the rows and columns.
pub(super) fn least_spread(queens: usize) -> u32 {
    (4 * (queens.pow(3) - queens) / 3) as u32
}
