//! Which solutions are wanted.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::expression::Expression;
use super::predicate::Predicate;
use super::quantity::Quantity;
use super::question::{Clause, Question};
use crate::board::{
    Attack, ChessSquare, Column, IntoSquare, Position, Row, Size, Square, SquareName, Squares,
};
use crate::error::Error;
use crate::field::{Field, Value};

/// Conditions that a solution must all meet. One selection can serve many sizes.
///
/// ```
/// use queens::{Search, Selection, Size};
///
/// let selection = Selection::new().queen("d5")?.matching("q1 < 4 and not corner_queen")?;
/// for solution in Search::new(Size::new(8)?).select(&selection)?.iter() {
///     assert!(solution.columns()[3] == 4 && solution.columns()[0] < 4);
/// }
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Selection {
    pub(super) expressions: Vec<Expression>,
    pub(crate) queens: Vec<SquareName>,
    pub(crate) blocks: Vec<SquareName>,
    pub(crate) size: Option<Size>,
}

impl Selection {
    /// Every solution.
    pub fn new() -> Self {
        Self::default()
    }

    /// Only the solutions for which an expression holds, as with `--where`.
    ///
    /// An expression has [fields](crate::Field), whole numbers, `= != < <= > >=`, `in 2..5`, `and`, `or`,
    /// `not`, brackets, `queen(d5)`, `center(4)` and `queens_in(b2,d4)`. The text may be 64 KiB long and
    /// nested 200 deep. Columns count from 1, so comparing one of `q1` to `qN` with 0 is an error.
    pub fn matching(mut self, expression: &str) -> Result<Self, Error> {
        let expression = Expression::parse(expression)?;
        expression.check_base()?;
        self.expressions.push(expression);
        Ok(self)
    }

    /// The same for an expression that a dataset or a journal has recorded, which may compare a queen with 0,
    /// and whose usual spelling may be longer than what was typed.
    #[cfg(feature = "dataset")]
    pub(crate) fn matching_as_stored(mut self, expression: &str) -> Result<Self, Error> {
        self.expressions
            .push(Expression::of_any_length(expression)?);
        Ok(self)
    }

    /// Only the solutions in which a field has a value. A value of another type is an error.
    ///
    /// ```
    /// use queens::{Field, Search, Selection, Size, Symmetry};
    ///
    /// let selection = Selection::new()
    ///     .equal(Field::ORBIT_SIZE, 4)?
    ///     .equal(Field::FROM_CANONICAL, Symmetry::Identity)?;
    /// let found = Search::new(Size::new(8)?).select(&selection)?.iter().next();
    /// assert_eq!(found, Some("3 5 2 8 1 7 4 6".parse()?));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn equal(self, field: Field, value: impl Into<Value>) -> Result<Self, Error> {
        // Datasets and journals record expressions, so each condition on values becomes one.
        self.matching(&match value.into() {
            Value::Board(board) => format!("{field} = '{board}'"),
            value => format!("{field} = {value}"),
        })
    }

    /// Only the solutions in which a field of numbers lies within a range.
    pub fn within(self, field: Field, range: RangeInclusive<u64>) -> Result<Self, Error> {
        self.matching(&format!("{field} in {}..{}", range.start(), range.end()))
    }

    /// Only the solutions in which a row's queen stands in one of some columns.
    ///
    /// ```
    /// use queens::{Column, Row, Search, Selection, Size};
    ///
    /// let edges = [Column::new(1)?, Column::new(8)?];
    /// let selection = Selection::new().queen_in(Row::new(1)?, edges);
    /// assert_eq!(Search::new(Size::new(8)?).select(&selection)?.iter().count(), 8);
    /// # Ok::<(), queens::Error>(())
    /// ```
    #[must_use]
    pub fn queen_in(self, row: Row, columns: impl IntoIterator<Item = Column>) -> Self {
        let columns = columns.into_iter().sorted().dedup();
        let choices = columns
            .map(|column| format!("q{row} = {column}"))
            .join(" or ");
        self.matching(if choices.is_empty() {
            "false"
        } else {
            &choices
        })
        .expect("any row can be compared with any column")
    }

    /// Only the solutions with a queen on a square: a [`Square`], or text such as `4,4` or `d5`.
    ///
    /// ```
    /// use queens::{Column, Row, Search, Selection, Size, Square};
    ///
    /// let corner = Square::new(Row::new(1)?, Column::new(1)?);
    /// let selection = Selection::new().queen(corner)?.block("g7")?;
    /// assert_eq!(Search::new(Size::new(8)?).select(&selection)?.iter().count(), 2);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn queen(mut self, square: impl IntoSquare) -> Result<Self, Error> {
        self.queens.push(square.into_name()?);
        Ok(self)
    }

    /// Only the solutions with no queen on a square.
    pub fn block(mut self, square: impl IntoSquare) -> Result<Self, Error> {
        self.blocks.push(square.into_name()?);
        Ok(self)
    }

    /// The only size that the selection is for, if it came from an instance or a [`Position`].
    pub fn size(&self) -> Option<Size> {
        self.size
    }

    /// The pairs of given queens that attack each other. If there is one, no solution matches.
    /// As with `select`, a selection that makes no sense at this size is an error.
    pub fn attacks(&self, size: Size) -> Result<impl Iterator<Item = Attack> + use<>, Error> {
        let given = |predicate: &Predicate| match *predicate {
            Predicate::Among(Quantity::Field(field), columns) if columns.is_power_of_two() => {
                let (row, column) = (field.row()?, columns.ilog2() as usize);
                SquareName::Numbers { row, column }.on(size).ok()
            }
            _ => None,
        };
        let clauses = self.at(size)?.clauses;
        let required = clauses.iter().flat_map(|clause| clause.predicate.factors());
        let queens = required.filter_map(given).unique().collect_vec();
        Ok(Attack::among(queens))
    }

    #[cfg(feature = "dataset")]
    pub(crate) fn and(mut self, other: &Self) -> Self {
        self.expressions.extend_from_slice(&other.expressions);
        self.queens.extend(&other.queens);
        self.blocks.extend(&other.blocks);
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.expressions.is_empty() && self.queens.is_empty() && self.blocks.is_empty()
    }

    /// The expressions, each in its usual spelling.
    #[cfg(feature = "dataset")]
    pub(crate) fn spellings(&self) -> impl Iterator<Item = &str> {
        self.expressions
            .iter()
            .map(|expression| expression.spelling.as_str())
    }

    pub(crate) fn at(&self, size: Size) -> Result<Question, Error> {
        if let Some(own) = self.size.filter(|&own| own != size) {
            return Err(Error::Invalid(format!(
                "the selection is for size {own}, not {size}: leave the size out, or give {own}"
            )));
        }
        let mut clauses = self.on_squares(size)?;
        for expression in &self.expressions {
            for (words, condition) in &expression.parts {
                clauses.push(Clause {
                    words: words.clone(),
                    predicate: condition
                        .at(size)
                        .map_err(|fault| expression.error(fault))?,
                });
            }
        }
        Ok(Question {
            size,
            clauses: clauses.into(),
        })
    }

    fn on_squares(&self, size: Size) -> Result<Vec<Clause>, Error> {
        let on_board = |name: &SquareName| name.on(size).map_err(Error::Invalid);
        let queens: Vec<_> = self.queens.iter().map(on_board).try_collect()?;
        let blocks: Squares = self
            .blocks
            .iter()
            .map(on_board)
            .map_ok(ChessSquare::place)
            .try_collect()?;
        if let Some(&square) = queens.iter().find(|queen| blocks.contains(queen.place())) {
            return Err(Error::Invalid(format!(
                "the square {square} ({}) is both placed and blocked: drop one of the two",
                Square::from(square)
            )));
        }
        let placed = queens.iter().unique().map(|queen| Clause {
            words: format!("a queen on {queen}"),
            predicate: Predicate::queen_on(queen.place(), size),
        });
        let blocked = (blocks != Squares::NONE).then(|| Clause {
            words: match blocks.len() {
                ..=8 => format!(
                    "no queen on {}",
                    blocks
                        .places()
                        .map(|place| ChessSquare::at(size, place))
                        .join(", ")
                ),
                many => format!("{many} blocked squares"),
            },
            predicate: Predicate::no_queen_on(blocks, size),
        });
        Ok(placed.chain(blocked).collect())
    }
}

/// The completions of a position: the solutions of its size that have all its queens.
///
/// ```
/// use queens::{Position, Search, Selection, Size};
///
/// let position = Position::new(Size::new(8)?, ["a8", "e7"])?;
/// let search = Search::new(position.size()).select(&Selection::from(&position))?;
/// assert_eq!(search.iter().collect::<Vec<_>>(), ["1 5 8 6 3 7 2 4".parse()?]);
/// # Ok::<(), queens::Error>(())
/// ```
impl From<&Position> for Selection {
    fn from(position: &Position) -> Self {
        Self {
            queens: position.queens().map_into().collect(),
            size: Some(position.size()),
            ..Self::default()
        }
    }
}
