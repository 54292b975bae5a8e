//! Anything that can be a column of a table, or the key of a count.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;

use super::bind::predicate;
use super::cell::ColumnName;
use super::check::check;
use super::formula::{Formula, Source};
use super::predicate::Predicate;
use super::quantity::Quantity;
use super::syntax::{Closure, Definition, Definitions, Expression, Kind, Type};
use crate::board::{Size, Solution, Symmetries};
use crate::error::Error;
use crate::field::{Boards, Field, FieldType, Value, usual_spelling};
use crate::simd::Backend;

/// A property of a solution: a built-in [`Field`], an expression, a field that a
/// [`Selection`](crate::Selection::define) defines, or a closure. Any can be a column of a listing or
/// a key of a count. A property prints as its column's header.
///
/// ```
/// use queens::{Count, Property, Settings, Size, Value};
///
/// let cycles: Property = "cycles()".parse()?;
/// assert_eq!(cycles.value(&"2 4 1 3".parse()?)?, Some(Value::Integer(1)));
///
/// let first_is_odd = Property::boolean("first_is_odd", |board| board.columns()[0] % 2 == 1)?;
/// let groups = Count::new(Size::new(8)?).by(cycles).by(first_is_odd).run(&Settings::new())?;
/// assert_eq!(groups[0].0, [Value::Integer(1), Value::Boolean(false)]);
/// assert_eq!(groups.iter().map(|(_, counts)| counts.total).sum::<u128>(), 92);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone)]
pub struct Property(pub(super) Origin);

#[derive(Clone)]
pub(super) enum Origin {
    Field(Field),
    /// An expression that has no other name goes by its text.
    Own(Arc<Definition>),
}

impl Property {
    /// A whole number that a closure computes, on all cores. The name is as for a
    /// [definition](crate::Selection::define). No dataset or job can record a closure.
    pub fn integer(
        name: &str,
        of: impl Fn(&Solution) -> i64 + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        Self::of_closure(name, Closure::new(of, Type::Number))
    }

    /// The same for true or false.
    pub fn boolean(
        name: &str,
        holds: impl Fn(&Solution) -> bool + Send + Sync + 'static,
    ) -> Result<Self, Error> {
        Self::of_closure(name, Closure::new(holds, Type::Boolean))
    }

    fn of_closure(name: &str, closure: Closure) -> Result<Self, Error> {
        Definitions::check_name(name)?;
        Ok(Self::own(name, Expression::of_closure(name, closure)))
    }

    /// A field's name, a defined one, or an expression.
    pub(crate) fn parse(text: &str, definitions: &Definitions) -> Result<Self, Error> {
        let text = text.trim();
        if let Some(definition) = definitions.get(&usual_spelling(text)) {
            return Ok(Self(Origin::Own(Arc::clone(definition))));
        }
        let unknown = match text.parse::<Field>() {
            Ok(field) => return Ok(field.into()),
            Err(unknown) => unknown,
        };
        match Expression::check_typed(text, |text| Expression::value(text, definitions)) {
            Ok(expression) => Ok(Self::own(text, expression)),
            // The message for a lone word lists the fields.
            Err(_) if definitions.fields.is_empty() && Definitions::is_only_a_name(text) => {
                Err(unknown)
            }
            Err(error) => Err(error),
        }
    }

    fn own(name: &str, expression: Expression) -> Self {
        let name = name.split_whitespace().join(" ");
        Self(Origin::Own(Arc::new(Definition {
            name,
            expression: Arc::new(expression),
        })))
    }

    /// The built-in field that it is, if it is one.
    pub fn field(&self) -> Option<Field> {
        match self.0 {
            Origin::Field(field) => Some(field),
            Origin::Own(_) => None,
        }
    }

    /// The type of its values.
    pub fn field_type(&self) -> FieldType {
        match &self.0 {
            Origin::Field(field) => field.field_type(),
            Origin::Own(own) if own.expression.root.of_type == Type::Boolean => FieldType::Boolean,
            Origin::Own(_) => FieldType::Integer,
        }
    }

    /// The property's value for one solution, unless it is a field that [has none](Field::value). An overflow, a
    /// division by zero and an index off the board are errors. A listing or a count is far quicker for many.
    pub fn value(&self, solution: &Solution) -> Result<Option<Value>, Error> {
        if let Some(field) = self.field() {
            return Ok(field.value(solution));
        }
        let (key, boards) = (
            self.at(solution.size())?,
            Boards::new(std::slice::from_ref(solution)),
        );
        let formula = key.formula.expect("only a field has none");
        Ok(self.value_of_code(formula.values(&boards, None, Backend::Scalar)?[0]))
    }

    /// The value that a number stands for: 0 or 1 for a flag, and its place among the eight for a symmetry.
    pub(crate) fn value_of_code(&self, code: i64) -> Option<Value> {
        Value::of_code(self.field_type(), code)
    }

    /// The expression of a defined field, in its usual spelling.
    #[cfg(feature = "dataset")]
    pub(crate) fn definition(&self) -> Option<String> {
        self.expression().map(|own| own.spelling(&own.root))
    }

    pub(super) fn expression(&self) -> Option<&Arc<Expression>> {
        match &self.0 {
            Origin::Field(_) => None,
            Origin::Own(own) => Some(&own.expression),
        }
    }

    /// The memory that its expression may take at a size. One that is refused takes none.
    #[cfg(feature = "routes")]
    pub(crate) fn unrolled_bytes(&self, size: Size) -> usize {
        let bytes = self
            .expression()
            .map(|own| super::check::unrolled_bytes(own, size));
        bytes.and_then(Result::ok).unwrap_or(0)
    }

    /// The name of the file's column that it is, if it is nothing more.
    pub(crate) fn column_name(&self) -> Option<&str> {
        match &self.expression()?.root.kind {
            Kind::Cell(name) if *name == usual_spelling(&self.to_string()) => Some(name),
            _ => None,
        }
    }

    pub(crate) fn columns_named(&self) -> impl Iterator<Item = ColumnName<'_>> {
        self.expression()
            .into_iter()
            .flat_map(|own| ColumnName::all_in(own))
    }

    pub(crate) fn at(&self, size: Size) -> Result<Key, Error> {
        self.bind(size, false)
    }

    /// Whether an expression could use a word for something of the user's own.
    pub(crate) fn is_free_name(word: &str) -> bool {
        Definitions::check_name(word).is_ok()
    }

    /// Only a query has columns.
    pub(crate) fn bind(&self, size: Size, has_columns: bool) -> Result<Key, Error> {
        let formula = match &self.0 {
            Origin::Field(field) if field.is_every_row() => {
                return Err(Error::Invalid(
                    "q stands for every row: count by one of them, such as q1".into(),
                ));
            }
            Origin::Field(field) => {
                field.check_row(size).map_err(Error::Invalid)?;
                (!field.tells_boards_apart()).then(|| Formula::of_field(*field, size))
            }
            Origin::Own(own) => {
                check(&own.expression, size, has_columns)?;
                let parts = 0..own.expression.parts().len();
                Some(Formula::new(
                    Source(Arc::clone(&own.expression), parts),
                    size,
                )?)
            }
        };
        Ok(Key {
            property: self.clone(),
            size,
            formula: formula.map(Arc::new),
        })
    }

    /// The columns that some properties make at one size: `q` is spelt out, and repeats are dropped.
    pub(crate) fn columns(properties: &[Self], size: Size) -> Result<Vec<Self>, Error> {
        let mut columns = Vec::new();
        for property in properties {
            match property.field() {
                Some(field) => columns.extend(field.columns(size)?.into_iter().map(Self::from)),
                None => columns.push(property.clone()),
            }
        }
        let columns = columns.into_iter().unique().collect_vec();
        match columns
            .iter()
            .duplicates_by(|column| usual_spelling(&column.to_string()))
            .next()
        {
            Some(name) => Err(Error::Invalid(format!(
                "two columns are called {name}: give one another name"
            ))),
            None => Ok(columns),
        }
    }
}

impl From<Field> for Property {
    fn from(field: Field) -> Self {
        Self(Origin::Field(field))
    }
}

/// A built-in field's name, or an expression as for [`Selection::matching`](crate::Selection::matching)
/// that is a number or a condition.
impl FromStr for Property {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text, &Definitions::default())
    }
}

impl fmt::Display for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Origin::Field(field) => field.fmt(f),
            Origin::Own(own) => f.pad(&own.name),
        }
    }
}

impl fmt::Debug for Property {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Property({self})")
    }
}

/// Two of one name are equal if their expressions are spelt alike. A closure is equal only to its clones.
impl PartialEq for Property {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Origin::Field(a), Origin::Field(b)) => a == b,
            (Origin::Own(a), Origin::Own(b)) => {
                let spellings = |own: &Definition| {
                    let all = own.expression.with_definitions().into_iter();
                    all.map(|one| one.spelling(&one.root)).collect_vec()
                };
                Arc::ptr_eq(a, b)
                    || a.name == b.name
                        && !a.expression.is_closure()
                        && spellings(a) == spellings(b)
            }
            _ => false,
        }
    }
}

impl Eq for Property {}

impl Hash for Property {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.to_string().hash(state);
    }
}

/// A property at one size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub(crate) property: Property,
    size: Size,
    /// A board and a rank have none.
    pub(crate) formula: Option<Arc<Formula>>,
}

impl Key {
    /// Those that cannot change its value.
    pub(crate) fn symmetries(&self) -> Symmetries {
        match (self.property.field(), &self.formula) {
            (Some(field), _) if field.is_shared_by_class() => Symmetries::ALL,
            (None, Some(formula)) => formula.symmetries(),
            _ => Symmetries::IDENTITY,
        }
    }

    /// False also where that cannot be shown.
    pub(crate) fn is_shared_by_class(&self) -> bool {
        self.symmetries() == Symmetries::ALL
    }

    /// The row whose queen's column it is, however that was put.
    pub(crate) fn row(&self) -> Option<usize> {
        match self.formula.as_ref()?.quantity()? {
            Quantity::Field(field) => field.row(),
            Quantity::QueensOn(_) => None,
        }
    }

    /// As [`Predicate::for_each_value`].
    pub(crate) fn cases(&self) -> Option<Vec<(u8, Predicate)>> {
        let (formula, size) = (self.formula.as_ref()?, self.size);
        match (&self.property.0, formula.quantity()) {
            (&Origin::Field(field), _) | (_, Some(Quantity::Field(field))) => {
                Predicate::for_each_value(field, size)
            }
            (_, Some(quantity)) => Some(Predicate::for_each_count(&quantity, size)),
            (Origin::Own(own), None) if self.property.field_type() == FieldType::Boolean => {
                Some(predicate(&own.expression, &own.expression.root, size)?.and_its_opposite(size))
            }
            _ => None,
        }
    }
}
