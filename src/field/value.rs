//! What a field can hold.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::{Column, Solution, Symmetry};

/// The type of a field's values.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FieldType {
    /// `true` or `false`.
    Boolean,
    /// A whole number of 64 bits, with a sign.
    Integer,
    /// A solution, written as its columns.
    Board,
    /// One of the eight symmetries, written as its name.
    Symmetry,
}

impl fmt::Display for FieldType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Boolean => "boolean",
            Self::Integer => "integer",
            Self::Board => "board",
            Self::Symmetry => "symmetry",
        })
    }
}

/// A field's value for one solution. A value prints as it stands in a CSV file, and serializes under
/// its type's name, as in `{"integer": 4}`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Value {
    /// Of [`FieldType::Boolean`].
    Boolean(bool),
    /// Of [`FieldType::Integer`].
    Integer(i64),
    /// Of [`FieldType::Board`].
    Board(Solution),
    /// Of [`FieldType::Symmetry`].
    Symmetry(Symmetry),
}

impl Value {
    /// The value that a number stands for: 0 or 1 for a flag, and its place among the eight for a symmetry.
    pub(crate) fn of_code(field_type: FieldType, code: i64) -> Option<Self> {
        match field_type {
            FieldType::Boolean => (0..2).contains(&code).then_some(Self::Boolean(code == 1)),
            FieldType::Symmetry => Symmetry::ALL
                .get(usize::try_from(code).ok()?)
                .copied()
                .map(Self::Symmetry),
            FieldType::Integer => Some(Self::Integer(code)),
            FieldType::Board => None,
        }
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self::Boolean(flag)
    }
}

impl From<i64> for Value {
    fn from(number: i64) -> Self {
        Self::Integer(number)
    }
}

impl From<Column> for Value {
    fn from(column: Column) -> Self {
        Self::Integer(column.get() as i64)
    }
}

impl From<Solution> for Value {
    fn from(board: Solution) -> Self {
        Self::Board(board)
    }
}

impl From<Symmetry> for Value {
    fn from(symmetry: Symmetry) -> Self {
        Self::Symmetry(symmetry)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Boolean(value) => value.fmt(f),
            Self::Integer(value) => value.fmt(f),
            Self::Board(value) => value.fmt(f),
            Self::Symmetry(value) => value.fmt(f),
        }
    }
}
