//! The one definition of every field. Columns, `--fields`, `queens fields` and dataset schemas all
//! come from here. A new field goes at the end, so that existing columns keep their places.

use super::facts::Facts;
use super::geometry;
use crate::board::{Solution, Symmetry};

pub(super) struct Definition {
    pub(super) name: &'static str,
    pub(super) meaning: &'static str,
    pub(super) shared_by_class: bool,
    pub(super) compute: Compute,
}

/// How to get a field's value, which also fixes its type.
#[derive(Clone, Copy)]
pub(crate) enum Compute {
    Flag(fn(Facts) -> bool),
    /// At most twice the size.
    Number(fn(Facts) -> u8),
    Board(fn(Facts<'_>) -> &Solution),
    Symmetry(fn(Facts) -> Symmetry),
    /// The column of the field's row.
    Column,
    /// Handed in with the board.
    Id,
    /// Handed in with the board.
    ClassId,
}

/// A listing has the first so many fields by default.
pub(super) const DEFAULT_FIELDS: usize = 8;

pub(super) static TABLE: &[Definition] = &[
    Definition {
        name: "n",
        meaning: "the size of the board",
        shared_by_class: true,
        compute: Compute::Number(|facts| facts.columns().len() as u8),
    },
    Definition {
        name: "solution",
        meaning: "each row's column, top row first, from 1",
        shared_by_class: false,
        compute: Compute::Board(|facts| facts.solution()),
    },
    Definition {
        name: "canonical",
        meaning: "the smallest of the solution's eight images",
        shared_by_class: true,
        compute: Compute::Board(|facts| &facts.class().canonical),
    },
    Definition {
        name: "from_canonical",
        meaning: "the first symmetry that turns the canonical form into this solution",
        shared_by_class: false,
        compute: Compute::Symmetry(|facts| facts.class().from_canonical),
    },
    Definition {
        name: "orbit_size",
        meaning: "the number of solutions in its class",
        shared_by_class: true,
        compute: Compute::Number(|facts| facts.class().orbit_size),
    },
    Definition {
        name: "central_symmetry",
        meaning: "unchanged by a half turn",
        shared_by_class: true,
        compute: Compute::Flag(|facts| facts.class().orbit_size <= 4),
    },
    Definition {
        name: "quarter_turn_symmetry",
        meaning: "unchanged by a quarter turn",
        shared_by_class: true,
        compute: Compute::Flag(|facts| facts.class().orbit_size <= 2),
    },
    Definition {
        name: "empty_center_4x4",
        meaning: "no queen in the central 4x4 block (5x5 on an odd board)",
        shared_by_class: true,
        compute: Compute::Flag(|facts| geometry::central_queens(facts.columns(), 4) == 0),
    },
    Definition {
        name: "is_canonical",
        meaning: "equal to its canonical form",
        shared_by_class: false,
        compute: Compute::Flag(|facts| facts.class().is_canonical()),
    },
    Definition {
        name: "center_queens",
        meaning: "queens in the central 2x2 block (3x3 on an odd board)",
        shared_by_class: true,
        compute: Compute::Number(|facts| geometry::central_queens(facts.columns(), 2)),
    },
    Definition {
        name: "corner_queen",
        meaning: "a queen stands in a corner",
        shared_by_class: true,
        compute: Compute::Flag(|facts| geometry::has_corner_queen(facts.columns())),
    },
    Definition {
        name: "long_diagonal_queens",
        meaning: "queens on the two corner-to-corner diagonals",
        shared_by_class: true,
        compute: Compute::Number(|facts| geometry::long_diagonal_queens(facts.columns())),
    },
    Definition {
        name: "knight_pairs",
        meaning: "pairs of queens a knight's move apart",
        shared_by_class: true,
        compute: Compute::Number(|facts| geometry::knight_pairs(facts.columns())),
    },
    Definition {
        name: "superqueens",
        meaning: "no two queens are a knight's move apart",
        shared_by_class: true,
        compute: Compute::Flag(|facts| geometry::knight_pairs(facts.columns()) == 0),
    },
    Definition {
        name: "toroidal",
        meaning: "still a solution when the diagonals wrap round the edges",
        shared_by_class: true,
        compute: Compute::Flag(|facts| geometry::is_toroidal(facts.columns())),
    },
    Definition {
        name: "no_three_in_line",
        meaning: "no three queens on a straight line of any slope",
        shared_by_class: true,
        compute: Compute::Flag(|facts| !geometry::has_three_in_line(facts.columns())),
    },
    Definition {
        name: "q",
        meaning: "q1 to qN: the column of that row's queen",
        shared_by_class: false,
        compute: Compute::Column,
    },
    Definition {
        name: "id",
        meaning: "the solution's rank among all of its size, from 1",
        shared_by_class: false,
        compute: Compute::Id,
    },
    Definition {
        name: "class_id",
        meaning: "its canonical form's rank among all of its size, from 1",
        shared_by_class: true,
        compute: Compute::ClassId,
    },
];
