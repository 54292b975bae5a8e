//! The one definition of every field. Columns, `--fields`, `queens fields` and dataset schemas all
//! come from here. A new field goes at the end, so that existing columns keep their places.

use super::Field;
use super::boards::Boards;
use super::geometry;
use super::implies::{Implies, Rule};
use crate::board::{Attacks, Class, Solution, Squares, Symmetry, Turn};

pub(super) struct Definition {
    pub(super) name: &'static str,
    pub(super) meaning: &'static str,
    pub(super) shared_by_class: bool,
    pub(super) compute: Compute,
    pub(super) implies: Implies,
}

/// How to get a field's value for each of some boards, which also fixes its type.
#[derive(Clone, Copy)]
pub(crate) enum Compute {
    Flag(fn(&Boards) -> Vec<bool>),
    /// Less than twice the size.
    Number(fn(&Boards) -> Vec<u8>),
    Board(for<'a> fn(&'a Boards) -> Vec<&'a Solution>),
    Symmetry(fn(&Boards) -> Vec<Symmetry>),
    /// The column of the field's row. A condition on it is a mask of that row.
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
        compute: Compute::Number(|boards| boards.by_columns(|columns| columns.len() as u8)),
        implies: Implies::Size,
    },
    Definition {
        name: "solution",
        meaning: "each row's column, top row first, from 1",
        shared_by_class: false,
        compute: Compute::Board(|boards| boards.solutions.iter().collect()),
        implies: Implies::Board,
    },
    Definition {
        name: "canonical",
        meaning: "the smallest of the solution's eight images",
        shared_by_class: true,
        compute: Compute::Board(|boards| boards.by_class(|class| &class.canonical)),
        implies: Implies::Image,
    },
    Definition {
        name: "from_canonical",
        meaning: "the first symmetry that turns the canonical form into this solution",
        shared_by_class: false,
        compute: Compute::Symmetry(|boards| boards.by_class(|class| class.from_canonical)),
        implies: Implies::Nothing,
    },
    Definition {
        name: "orbit_size",
        meaning: "the number of solutions in its class",
        shared_by_class: true,
        compute: Compute::Number(|boards| boards.by_class(|class| class.orbit_size)),
        implies: Implies::Rules {
            leaps: &[],
            values: Some(|size| if size.get() == 1 { &[1] } else { &[2, 4, 8] }),
            rules: &[
                Rule {
                    values: &[2],
                    constrain: |all| all.turn = Turn::Quarter,
                    is_exact: true,
                },
                Rule {
                    values: &[2, 4],
                    constrain: |all| all.turn = Turn::Half,
                    is_exact: true,
                },
                Rule {
                    values: &[4],
                    constrain: |all| all.turn = Turn::Half,
                    is_exact: false,
                },
            ],
        },
    },
    Definition {
        name: "central_symmetry",
        meaning: "unchanged by a half turn",
        shared_by_class: true,
        compute: Compute::Flag(|boards| boards.by_class(|class| class.orbit_size <= 4)),
        implies: Implies::Among(Field::ORBIT_SIZE, &[1, 2, 4]),
    },
    Definition {
        name: "quarter_turn_symmetry",
        meaning: "unchanged by a quarter turn",
        shared_by_class: true,
        compute: Compute::Flag(|boards| boards.by_class(|class| class.orbit_size <= 2)),
        implies: Implies::Among(Field::ORBIT_SIZE, &[1, 2]),
    },
    Definition {
        name: "empty_center_4x4",
        meaning: "no queen in the central 4x4 block (5x5 on an odd board)",
        shared_by_class: true,
        compute: Compute::Flag(|boards| {
            boards.by_columns(|columns| geometry::central_queens(columns, 4) == 0)
        }),
        implies: Implies::NoQueenOn(|size| Squares::center(size, 4)),
    },
    Definition {
        name: "is_canonical",
        meaning: "equal to its canonical form",
        shared_by_class: false,
        compute: Compute::Flag(|boards| boards.by_class(Class::is_canonical)),
        implies: Implies::Nothing,
    },
    Definition {
        name: "center_queens",
        meaning: "queens in the central 2x2 block (3x3 on an odd board)",
        shared_by_class: true,
        compute: Compute::Number(|boards| {
            boards.by_columns(|columns| geometry::central_queens(columns, 2))
        }),
        implies: Implies::QueensOn(|size| Squares::center(size, 2)),
    },
    Definition {
        name: "corner_queen",
        meaning: "a queen stands in a corner",
        shared_by_class: true,
        compute: Compute::Flag(|boards| boards.by_columns(geometry::has_corner_queen)),
        implies: Implies::SomeQueenOn(Squares::corners),
    },
    Definition {
        name: "long_diagonal_queens",
        meaning: "queens on the two corner-to-corner diagonals",
        shared_by_class: true,
        compute: Compute::Number(|boards| boards.by_columns(geometry::long_diagonal_queens)),
        implies: Implies::QueensOn(Squares::long_diagonals),
    },
    Definition {
        name: "knight_pairs",
        meaning: "pairs of queens a knight's move apart",
        shared_by_class: true,
        compute: Compute::Number(|boards| boards.by_columns(geometry::knight_pairs)),
        implies: Implies::Rules {
            leaps: &[[1, 2], [2, 1]],
            values: None,
            rules: &[Rule {
                values: &[0],
                constrain: |all| all.attacks = Attacks::KNIGHT,
                is_exact: true,
            }],
        },
    },
    Definition {
        name: "superqueens",
        meaning: "no two queens are a knight's move apart",
        shared_by_class: true,
        compute: Compute::Flag(|boards| {
            boards.by_columns(|columns| geometry::knight_pairs(columns) == 0)
        }),
        implies: Implies::Among(Field::KNIGHT_PAIRS, &[0]),
    },
    Definition {
        name: "toroidal",
        meaning: "still a solution when the diagonals wrap round the edges",
        shared_by_class: true,
        compute: Compute::Flag(|boards| boards.by_columns(geometry::is_toroidal)),
        implies: Implies::Rules {
            leaps: &[],
            values: None,
            rules: &[Rule {
                values: &[1],
                constrain: |all| all.toroidal = true,
                is_exact: true,
            }],
        },
    },
    Definition {
        name: "no_three_in_line",
        meaning: "no three queens on a straight line of any slope",
        shared_by_class: true,
        compute: Compute::Flag(|boards| {
            boards.by_columns(|columns| !geometry::has_three_in_line(columns))
        }),
        implies: Implies::Rules {
            leaps: &[],
            values: None,
            rules: &[Rule {
                values: &[1],
                constrain: |all| all.no_three_in_line = true,
                is_exact: false,
            }],
        },
    },
    Definition {
        name: "q",
        meaning: "q1 to qN: the column of that row's queen",
        shared_by_class: false,
        compute: Compute::Column,
        implies: Implies::Nothing,
    },
    Definition {
        name: "id",
        meaning: "the solution's rank among all of its size, from 1",
        shared_by_class: false,
        compute: Compute::Id,
        implies: Implies::Nothing,
    },
    Definition {
        name: "class_id",
        meaning: "its canonical form's rank among all of its size, from 1",
        shared_by_class: true,
        compute: Compute::ClassId,
        implies: Implies::Nothing,
    },
];
