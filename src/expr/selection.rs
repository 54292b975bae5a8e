//! Which solutions are wanted.

use std::ops::RangeInclusive;
use std::sync::Arc;

use itertools::Itertools;

use super::bind::{Guards, add_clauses};
use super::cell::ColumnName;
use super::predicate::Predicate;
use super::property::{Origin, Property};
use super::quantity::Quantity;
use super::question::{Clause, Question};
use super::syntax::{Closure, Definitions, Expression, Type};
use crate::board::{
    Attack, ChessSquare, Column, IntoSquare, Position, Row, Size, Solution, Square, SquareName,
    Squares,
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
    pub(super) expressions: Vec<Arc<Expression>>,
    pub(crate) definitions: Definitions,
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
    /// An expression has [fields](crate::Field), whole numbers, `+ - * // % **`, comparisons, `in 2..5`, `and`,
    /// `or`, `not`, `if`, `q[i]`, `row[j]`, `queen(d5)`, `cycles()`, and `sum`, `count`, `all`, `any`, `min`,
    /// `max` and `distinct` over ranges. The manual's page on expressions has them all. Columns count
    /// from 1, so comparing one of `q1` to `qN` with 0 is an error.
    ///
    /// ```
    /// use queens::{Count, Selection, Settings, Size};
    ///
    /// let off_the_diagonal = Selection::new().matching("all(q[i] != i for i in 1..n)")?;
    /// let count = Count::new(Size::new(8)?).select(&off_the_diagonal)?;
    /// assert_eq!(count.total(&Settings::new())?, 28);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn matching(mut self, expression: &str) -> Result<Self, Error> {
        let parse = |text: &str| Expression::condition(text, &self.definitions);
        let expression = Expression::check_typed(expression, parse)?;
        self.expressions.push(Arc::new(expression));
        Ok(self)
    }

    /// The same for an expression that a dataset or a journal has recorded, which may compare a queen with 0,
    /// and whose usual spelling may be longer than what was typed.
    #[cfg(feature = "dataset")]
    pub(crate) fn matching_as_stored(mut self, expression: &str) -> Result<Self, Error> {
        let expression = Expression::condition(expression, &self.definitions)?;
        self.expressions.push(Arc::new(expression));
        Ok(self)
    }

    /// Only the solutions for which a closure is true. It runs on all cores, and sees only solutions that
    /// meet the conditions that prune or cannot fail. No dataset or job can record a closure.
    ///
    /// ```
    /// use queens::{Count, Selection, Settings, Size};
    ///
    /// let rising = Selection::new().filter(|board| board.columns()[..3].is_sorted());
    /// let count = Count::new(Size::new(8)?).select(&rising)?;
    /// assert_eq!(count.total(&Settings::new())?, 13);
    /// # Ok::<(), queens::Error>(())
    /// ```
    #[must_use]
    pub fn filter(mut self, holds: impl Fn(&Solution) -> bool + Send + Sync + 'static) -> Self {
        let closure = Closure::new(holds, Type::Boolean);
        self.expressions
            .push(Arc::new(Expression::of_closure("closure", closure)));
        self
    }

    /// Defines a field of the user's own, as `--define` does, which is a number or a condition. Later
    /// expressions can name it, and it joins the default columns of a listing, a query or a dataset.
    /// The name has letters, digits and underscores, and is not that of a built-in field.
    ///
    /// ```
    /// use queens::{Count, Selection, Settings, Size, Value};
    ///
    /// let selection = Selection::new()
    ///     .define("inversions", "count(q[i] > q[j] for i in 1..n for j in i+1..n)")?
    ///     .matching("inversions < 12")?;
    /// let count = Count::new(Size::new(8)?).select(&selection)?;
    /// let groups = count.by(selection.property("inversions")?).run(&Settings::new())?;
    /// assert_eq!((&groups[0].0[0], groups[0].1.total), (&Value::Integer(11), 8));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn define(mut self, name: &str, expression: &str) -> Result<Self, Error> {
        let parse =
            |known: &_| Expression::check_typed(expression, |text| Expression::value(text, known));
        self.definitions.add(name, parse).map(|()| self)
    }

    /// The same for `NAME=EXPR`, as it is typed.
    #[cfg(feature = "routes")]
    pub(crate) fn define_as_typed(self, text: &str) -> Result<Self, Error> {
        match text.split_once('=') {
            Some((name, expression)) if !expression.starts_with('=') => {
                self.define(name, expression)
            }
            _ => Err(Error::Invalid(format!(
                "{} defines nothing: write a name, one = and an expression, as in gap=abs(q1-q2)",
                crate::error::quoted(text)
            ))),
        }
    }

    /// The same for one that a dataset or a journal has recorded.
    #[cfg(feature = "dataset")]
    pub(crate) fn define_as_stored(mut self, text: &str) -> Result<Self, Error> {
        let (name, expression) = text.split_once('=').unwrap_or((text, ""));
        self.definitions
            .add(name, |known| Expression::value(expression, known))
            .map(|()| self)
    }

    /// Lets later expressions name the columns of the files that a [`Query`](crate::Query) reads. Any
    /// word that means nothing else is then taken for one, and a mistake shows when the files are opened.
    #[must_use]
    pub fn with_columns(mut self) -> Self {
        self.definitions.has_columns = true;
        self
    }

    /// A built-in field, one that is defined here, or an expression that may use those.
    pub fn property(&self, text: &str) -> Result<Property, Error> {
        Property::parse(text, &self.definitions)
    }

    /// The same for each of a list, which has commas between them.
    pub fn properties(&self, list: &str) -> Result<Vec<Property>, Error> {
        let (mut depth, mut quote) = (0, None);
        let ends_one = |letter: char| {
            match (quote, letter) {
                (Some(open), _) => quote = quote.filter(|_| letter != open),
                (None, '\'' | '"') => quote = Some(letter),
                (None, '(' | '[') => depth += 1,
                (None, ')' | ']') => depth -= 1,
                (None, _) => return letter == ',' && depth == 0,
            }
            false
        };
        list.split(ends_one)
            .map(|text| self.property(text))
            .collect()
    }

    /// The fields that are defined here, in order.
    pub fn defined(&self) -> impl Iterator<Item = Property> {
        let fields = self.definitions.fields.iter();
        fields.map(|field| Property(Origin::Own(Arc::clone(field))))
    }

    /// Every solution, with the same definitions.
    #[cfg(feature = "cli")]
    pub(crate) fn unrestricted(&self) -> Self {
        Self {
            definitions: self.definitions.clone(),
            ..Self::default()
        }
    }

    /// The memory that its conditions and its defined fields may take at a size. One that is refused takes none.
    #[cfg(feature = "routes")]
    pub(crate) fn unrolled_bytes(&self, size: Size) -> usize {
        let defined = self.definitions.fields.iter().map(|own| &own.expression);
        let each = self.expressions.iter().chain(defined);
        each.flat_map(|own| super::check::unrolled_bytes(own, size))
            .fold(0, usize::saturating_add)
    }

    pub(crate) fn columns_named(&self) -> impl Iterator<Item = ColumnName<'_>> {
        let defined = self
            .definitions
            .fields
            .iter()
            .map(|field| &field.expression);
        self.expressions
            .iter()
            .chain(defined)
            .flat_map(|own| ColumnName::all_in(own))
    }

    /// Only the solutions in which a field has a value. A value of another type is an error, but true and
    /// false count as 1 and 0.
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
    pub fn within(self, field: Field, range: RangeInclusive<i64>) -> Result<Self, Error> {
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

    /// A note that given queens attack each other, if any do.
    #[cfg(feature = "routes")]
    pub(crate) fn why_empty(&self, size: Size) -> Result<Option<String>, Error> {
        let attack = self.attacks(size)?.next();
        Ok(attack.map(|attack| format!("{attack}, so nothing matches at size {size}")))
    }

    /// Fails if the two could not be recorded together.
    #[cfg(feature = "dataset")]
    pub(crate) fn and(mut self, other: &Self) -> Result<Self, Error> {
        for (property, field) in other.defined().zip(&other.definitions.fields) {
            if !self.defined().contains(&property) {
                self.definitions.add_defined(field)?;
            }
        }
        self.expressions.extend_from_slice(&other.expressions);
        self.queens.extend(&other.queens);
        self.blocks.extend(&other.blocks);
        Ok(self)
    }

    /// Fails unless the selection and the properties can be made again from their text.
    #[cfg(feature = "dataset")]
    pub(crate) fn check_recordable(&self, properties: &[Property]) -> Result<(), Error> {
        let mut expressions = self
            .expressions
            .iter()
            .chain(properties.iter().filter_map(Property::expression));
        if expressions.any(|expression| expression.is_closure()) {
            return Err(Error::Refused(
                "a dataset or a job records what was asked, and cannot record a closure: write it as an expression".into(),
            ));
        }
        match properties
            .iter()
            .find(|&own| self.property(&own.to_string()).ok().as_ref() != Some(own))
        {
            Some(other) => Err(Error::Invalid(format!(
                "{other} needs a definition that the selection lacks: select first, with the selection that defines it"
            ))),
            None => Ok(()),
        }
    }

    /// As `NAME=EXPR`, each in its usual spelling.
    #[cfg(feature = "dataset")]
    pub(crate) fn spelt_definitions(&self) -> Vec<String> {
        self.defined()
            .filter_map(|own| Some(format!("{own}={}", own.definition()?)))
            .collect()
    }

    /// Whether it has no condition. It may have definitions.
    pub(crate) fn is_empty(&self) -> bool {
        self.expressions.is_empty() && self.queens.is_empty() && self.blocks.is_empty()
    }

    /// The expressions, each in its usual spelling.
    #[cfg(feature = "dataset")]
    pub(crate) fn spellings(&self) -> impl Iterator<Item = String> {
        self.expressions
            .iter()
            .map(|expression| expression.spelling(&expression.root))
    }

    pub(crate) fn at(&self, size: Size) -> Result<Question, Error> {
        self.bind(size, false)
    }

    /// Only a query has columns.
    pub(crate) fn bind(&self, size: Size, has_columns: bool) -> Result<Question, Error> {
        if let Some(own) = self.size.filter(|&own| own != size) {
            return Err(Error::Invalid(format!(
                "the selection is for size {own}, not {size}: leave the size out, or give {own}"
            )));
        }
        let mut all = self.on_squares(size)?;
        for expression in &self.expressions {
            add_clauses(&mut all, (expression, Guards::InOrder), size, has_columns)?;
        }
        Ok(Question {
            size,
            clauses: all.into(),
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
