//! The properties of a solution. `table` defines each of them once.

mod boards;
mod geometry;
mod implies;
mod known;
mod table;
#[cfg(test)]
mod tests;
mod value;

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

pub(crate) use boards::Boards;
pub(crate) use implies::Implies;
pub(crate) use table::Compute;
use table::{DEFAULT_FIELDS, Definition, TABLE};
pub use value::{FieldType, Value};

use crate::board::{MAX_SIZE, Size, Solution};
use crate::error::{Error, ErrorKind, Subject, quoted};

/// A property of a solution, and a column of the output. Get one by parsing its name, or as a
/// constant such as [`Field::ORBIT_SIZE`].
///
/// `q1` to `q64` are each a row's column, and `q` stands for all of a board's.
///
/// ```
/// use queens::{Field, Solution, Value};
///
/// let board: Solution = "2 4 1 3".parse()?;
/// assert_eq!("knight_pairs".parse::<Field>()?.value(&board), Some(Value::Integer(4)));
/// assert_eq!("q2".parse::<Field>()?.value(&board), Some(Value::Integer(4)));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Field {
    /// The field's place in the table.
    index: usize,
    /// From 1, for `q1` and so on.
    row: Option<usize>,
}

impl Field {
    /// Every field, in the order of `queens fields`.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..TABLE.len()).map(|index| Self { index, row: None })
    }

    /// The fields that a listing has unless it is told otherwise.
    pub fn defaults() -> impl Iterator<Item = Self> + Clone {
        Self::all().take(DEFAULT_FIELDS)
    }

    /// What the field means, in one line.
    pub fn meaning(self) -> &'static str {
        self.definition().meaning
    }

    /// The type of the field's values.
    pub fn field_type(self) -> FieldType {
        match self.compute() {
            Compute::Flag(_) => FieldType::Boolean,
            Compute::Number(_) | Compute::Column | Compute::Id | Compute::ClassId => {
                FieldType::Integer
            }
            Compute::Board(_) => FieldType::Board,
            Compute::Symmetry(_) => FieldType::Symmetry,
        }
    }

    /// Whether all solutions of a class have the same value.
    pub fn is_shared_by_class(self) -> bool {
        self.definition().shared_by_class
    }

    /// The field's value for a solution. There is none for `id` and `class_id`, which only the complete
    /// list decides, nor for `q` itself or a row that the board lacks.
    pub fn value(self, solution: &Solution) -> Option<Value> {
        self.value_of_first(&Boards::new(std::slice::from_ref(solution)))
    }

    /// Several fields of one board can share the work for its class.
    pub(crate) fn value_of_first(self, boards: &Boards) -> Option<Value> {
        match self.compute() {
            Compute::Flag(flag) => Some(Value::Boolean(flag(boards)[0])),
            Compute::Number(number) => Some(Value::Integer(number(boards)[0].into())),
            Compute::Board(board) => Some(Value::Board(*board(boards)[0])),
            Compute::Symmetry(symmetry) => Some(Value::Symmetry(symmetry(boards)[0])),
            Compute::Column => boards.solutions[0]
                .columns()
                .get(self.row? - 1)
                .map(|&column| Value::Integer(column.into())),
            Compute::Id | Compute::ClassId => None,
        }
    }

    /// A field that is known to be in the table.
    #[cfg(test)]
    pub(crate) fn named(name: &str) -> Self {
        name.parse().expect("the table has this field")
    }

    /// `q1` and so on.
    pub(crate) fn of_row(row: usize) -> Self {
        Self {
            row: Some(row),
            ..Self::Q
        }
    }

    /// The field's name in the table, which is `q` for every row.
    pub(crate) fn name(self) -> &'static str {
        self.definition().name
    }

    /// Whether it is `q` itself.
    pub(crate) fn is_every_row(self) -> bool {
        matches!(self.compute(), Compute::Column) && self.row.is_none()
    }

    /// Whether it is `id` or `class_id`.
    pub(crate) fn is_rank(self) -> bool {
        matches!(self.compute(), Compute::Id | Compute::ClassId)
    }

    /// The error says that the board lacks its row.
    pub(crate) fn check_row(self, size: Size) -> Result<(), String> {
        match self.row {
            Some(row) if row > size.get() => Err(format!(
                "there is no {self} at size {size}: use q1 to q{size}"
            )),
            _ => Ok(()),
        }
    }

    /// Each board's value as a small number: 0 or 1 for a flag, and its place among the eight for a
    /// symmetry. Boards, ranks and `q` itself have none.
    pub(crate) fn codes(self, boards: &Boards) -> Vec<u8> {
        match (self.compute(), self.row) {
            (Compute::Flag(flags), _) => flags(boards).into_iter().map(u8::from).collect(),
            (Compute::Number(numbers), _) => numbers(boards),
            (Compute::Symmetry(symmetries), _) => symmetries(boards)
                .into_iter()
                .map(|symmetry| symmetry as u8)
                .collect(),
            (Compute::Column, Some(row)) => boards.by_columns(|columns| columns[row - 1]),
            _ => unreachable!("{self} has no small values"),
        }
    }

    pub(crate) fn compute(self) -> Compute {
        self.definition().compute
    }

    pub(crate) fn implies(self) -> Implies {
        self.definition().implies
    }

    /// Whether its values are boards or ranks, and so about as many as the solutions.
    pub(crate) fn tells_boards_apart(self) -> bool {
        self.is_rank() || self.field_type() == FieldType::Board
    }

    pub(crate) fn is_flag(self) -> bool {
        self.field_type() == FieldType::Boolean
    }

    pub(crate) fn row(self) -> Option<usize> {
        self.row
    }

    /// The columns that the field makes at one size, which for `q` are all the rows.
    pub(crate) fn columns(self, size: Size) -> Result<Vec<Self>, Error> {
        if self.is_every_row() {
            return Ok((1..=size.get()).map(Self::of_row).collect());
        }
        let all_rows = |message| Error::Invalid(format!("{message}, or q for all of them"));
        self.check_row(size).map_err(all_rows).map(|()| vec![self])
    }

    fn definition(self) -> &'static Definition {
        &TABLE[self.index]
    }
}

impl fmt::Display for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!(
            "{}{}",
            self.definition().name,
            self.row.iter().join("")
        ))
    }
}

impl fmt::Debug for Field {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Field({self})")
    }
}

/// Takes any letter case, and `centre` for `center`.
impl FromStr for Field {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = usual_spelling(text.trim());
        let with_row =
            |field: Self| match (field.compute(), name.strip_prefix(field.definition().name)?) {
                (_, "") => Some(field),
                (Compute::Column, digits) => {
                    let row = digits
                        .parse()
                        .ok()
                        .filter(|row| (1..=MAX_SIZE).contains(row))?;
                    Some(Self {
                        row: Some(row),
                        ..field
                    })
                }
                _ => None,
            };
        Self::all().find_map(with_row).ok_or_else(|| {
            let names = Self::all().map(|field| field.to_string());
            let guess =
                nearest(&name, names.clone()).map(|name| format!("did you mean {name}? Or "));
            let cause = format!(
                "unknown field {}: {}use any of {}, or q1 to qN",
                quoted(text),
                guess.unwrap_or_default(),
                names.format(", ")
            );
            Error::new(ErrorKind::UnknownField, Subject::Text(text.into()), cause)
        })
    }
}

/// In lower case, and with `center` for `centre`.
pub(crate) fn usual_spelling(name: &str) -> String {
    name.to_ascii_lowercase().replace("centre", "center")
}

/// The name that a word is most like, if it is much like any.
pub(crate) fn nearest(word: &str, names: impl Iterator<Item = String>) -> Option<String> {
    // Comparing takes time with the square of the length, and no name is nearly so long.
    let word: String = word.chars().take(100).collect();
    let likeness = |name: &str| {
        let is_part = word.len() > 3 && name.contains(word.get(..7).unwrap_or(&word));
        // Jaro sees no likeness in two swapped letters of a short word.
        let is_near = is_part || word.len() > 2 && strsim::damerau_levenshtein(&word, name) == 1;
        strsim::jaro_winkler(&word, name).max(if is_near { 0.85 } else { 0.0 })
            + strsim::normalized_damerau_levenshtein(&word, name) / 4.0
    };
    let rated = names.map(|name| (likeness(&name), name));
    let (likeness, name) = rated.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (likeness > 0.85).then_some(name)
}
