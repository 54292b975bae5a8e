//! Which solutions are wanted.

use itertools::{Itertools, chain};

use super::expression::Expression;
use super::mention::Mention;
use super::predicate::Predicate;
use super::quantity::Quantity;
use super::question::{Clause, Question};
use crate::board::{Attack, Size, Sizes, Square, SquareName, Squares};
use crate::error::Error;
use crate::field::Field;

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
    expressions: Vec<Expression>,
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
    /// It has [fields](crate::Field), whole numbers, `= != < <= > >=`, `in 2..5`, `and`, `or`,
    /// `not`, brackets, `queen(d5)`, `center(4)` and `queens_in(b2,d4)`. It may be 64 KiB long and
    /// nested 200 deep. Columns count from 1, so it is an error to compare one of `q1` to `qN` with 0.
    pub fn matching(mut self, expression: &str) -> Result<Self, Error> {
        let expression = Expression::parse(expression)?;
        expression.check_base()?;
        self.expressions.push(expression);
        Ok(self)
    }

    /// The same for an expression that a dataset or a journal has recorded, which may compare a queen with 0.
    pub fn matching_as_stored(mut self, expression: &str) -> Result<Self, Error> {
        self.expressions.push(Expression::parse(expression)?);
        Ok(self)
    }

    /// Only the solutions with a queen on a square: `4,4` as row and column from 1, or `d5`.
    pub fn queen(mut self, square: &str) -> Result<Self, Error> {
        self.queens.push(square.parse()?);
        Ok(self)
    }

    /// Only the solutions with no queen on a square.
    pub fn block(mut self, square: &str) -> Result<Self, Error> {
        self.blocks.push(square.parse()?);
        Ok(self)
    }

    pub(crate) fn with_queens(queens: impl IntoIterator<Item = Square>) -> Self {
        let name = |Square { row, column, .. }| SquareName::Numbers { row, column };
        Self {
            queens: queens.into_iter().map(name).collect(),
            ..Self::default()
        }
    }

    /// The only size that it is for, if it came from an instance.
    pub fn size(&self) -> Option<Size> {
        self.size
    }

    /// Those of the sizes that have every row and square that it names, and every row among the
    /// fields, if any has.
    ///
    /// ```
    /// let selection = queens::Selection::new().matching("q4 = 1")?;
    /// assert_eq!(selection.fitting("1..12".parse()?, &[]), Some("4..12".parse()?));
    /// assert_eq!(selection.fitting("1..12".parse()?, &["q13".parse()?]), None);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn fitting(&self, sizes: Sizes, fields: &[Field]) -> Option<Sizes> {
        let rows = fields.iter().filter_map(|field| field.row());
        let least = chain!(rows, self.mentions().map(Mention::least_size)).fold(1, usize::max);
        let smallest = sizes.iter().find(|size| size.get() >= least)?;
        Sizes::new(smallest, sizes.iter().last()?).ok()
    }

    /// Whether it gives a column by its number, which counts from 1.
    pub fn numbers_columns(&self) -> bool {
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

    /// The pairs of given queens that attack each other. If there is one, no solution matches.
    /// Like `select`, it fails if the selection makes no sense at this size.
    pub fn attacks(&self, size: Size) -> Result<impl Iterator<Item = Attack> + use<>, Error> {
        let given = |predicate: &Predicate| match *predicate {
            Predicate::Among(Quantity::Field(field), columns) if columns.is_power_of_two() => {
                Some(Square {
                    size,
                    row: field.row()?,
                    column: columns.ilog2() as usize,
                })
            }
            _ => None,
        };
        let clauses = self.at(size)?.clauses;
        let required = clauses.iter().flat_map(|clause| match &clause.predicate {
            Predicate::All(parts) => &parts[..],
            one => std::slice::from_ref(one),
        });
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
                "the instance is for size {own}, not {size}: leave the size out, or give {own}"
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
            .map_ok(Square::place)
            .try_collect()?;
        if let Some(square @ Square { row, column, .. }) =
            queens.iter().find(|queen| blocks.contains(queen.place()))
        {
            return Err(Error::Invalid(format!(
                "the square {square} ({row},{column}) is both placed and blocked: drop one of the two"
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
                        .map(|place| Square::at(size, place))
                        .join(", ")
                ),
                many => format!("{many} blocked squares"),
            },
            predicate: Predicate::no_queen_on(blocks, size),
        });
        Ok(placed.chain(blocked).collect())
    }
}
