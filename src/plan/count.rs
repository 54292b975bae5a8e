//! Counting the solutions of a size.

use super::estimate::{Estimate, SYMMETRY_LOSS, Whole};
use super::explain::{Purpose, explain};
use super::groups::count_by;
use super::ranks::settle;
use crate::board::{Constraints, Size};
use crate::count::{Counts, can_shift, heatmap, total, with_classes};
use crate::error::Error;
use crate::field::{Field, Value};
use crate::query::{Question, Selection};
use crate::search::{Scope, Settings};

/// Past this size a count that nothing prunes would take millions of years of core time.
const LARGEST: usize = 32;

/// A count of the solutions of one size, which is faster than listing them.
///
/// ```
/// use queens::{Count, Selection, Settings, Size};
///
/// let count = Count::new(Size::new(8)?);
/// let counts = count.with_classes(&Settings::new())?;
/// assert_eq!((counts.total, counts.classes_of_8, counts.classes_of_4), (92, 11, 1));
///
/// let symmetric = count.select(&Selection::new().matching("central_symmetry")?)?;
/// assert_eq!(symmetric.total(&Settings::new())?, 4);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Count {
    question: Question,
}

impl Count {
    /// A count of all solutions of a size. Past size 32, every way of running it is refused, unless
    /// a selection prunes the search.
    pub fn new(size: Size) -> Self {
        Self {
            question: Question::everything(size),
        }
    }

    /// Only the solutions that match. It fails if the selection makes no sense at this size.
    pub fn select(self, selection: &Selection) -> Result<Self, Error> {
        let question = self.question.and(&selection.at(self.question.size)?);
        Ok(Self { question })
    }

    /// The number of solutions.
    pub fn total(&self, settings: &Settings) -> Result<u128, Error> {
        total(&self.scope(settings)?, settings)
    }

    /// The number of solutions, and of classes by orbit size.
    pub fn with_classes(&self, settings: &Settings) -> Result<Counts, Error> {
        with_classes(&self.scope(settings)?, settings)
    }

    /// The number of solutions with each value of a field, in the order of the values. A boolean, a
    /// symmetry and `q1` to `qN` have an entry for every value, and other fields for those that occur.
    pub fn total_by(&self, field: Field, settings: &Settings) -> Result<Vec<(Value, u128)>, Error> {
        let groups = self.by(field, false, settings)?.into_iter();
        Ok(groups
            .map(|(value, counts)| (value, counts.total))
            .collect())
    }

    /// The same with classes. A class counts for each value that a matching member has, so these
    /// counts overlap unless the field [is shared](Field::is_shared_by_class).
    pub fn with_classes_by(
        &self,
        field: Field,
        settings: &Settings,
    ) -> Result<Vec<(Value, Counts)>, Error> {
        self.by(field, true, settings)
    }

    /// For each row from the top, and each column from the left, the solutions with a queen there.
    pub fn heatmap(&self, settings: &Settings) -> Result<Vec<Vec<u128>>, Error> {
        heatmap(&self.scope(settings)?, settings)
    }

    /// How it would count the total and the classes, in plain words. It fails where they would be refused.
    pub fn explain(&self) -> Result<String, Error> {
        self.check()
            .map(|()| explain(&self.question, Purpose::Count))
    }

    /// The same for a count by a field.
    pub fn explain_by(&self, field: Field) -> Result<String, Error> {
        self.check_by(field)
            .map(|()| explain(&self.question, Purpose::CountBy(field)))
    }

    /// The same for the heatmap.
    pub fn explain_heatmap(&self) -> Result<String, Error> {
        self.check()
            .map(|()| explain(&self.question, Purpose::Heatmap))
    }

    /// Roughly how long the total takes. It fails where the count would be refused.
    pub fn estimate(&self, settings: &Settings) -> Result<Estimate, Error> {
        self.check()?;
        let question = self.question.without_ranks();
        let (scope, whole) = (
            Scope::new(question.goal()),
            Whole::of(&question, false, settings)?,
        );
        let shifts = if can_shift(&scope) {
            question.size.get()
        } else {
            1
        };
        let share = (SYMMETRY_LOSS / scope.equivalents() as f64).min(1.0) / shifts as f64;
        Ok(Estimate::of_search(
            whole.boards,
            whole.seconds * share,
            settings,
        ))
    }

    fn by(
        &self,
        field: Field,
        classes: bool,
        settings: &Settings,
    ) -> Result<Vec<(Value, Counts)>, Error> {
        self.check_by(field)?;
        count_by(&settle(&self.question, settings)?, field, classes, settings)
    }

    fn check_by(&self, field: Field) -> Result<(), Error> {
        if field.is_every_row() {
            return Err(Error::Invalid(
                "q stands for every row: count by one of them, such as q1".into(),
            ));
        }
        field
            .check_row(self.question.size)
            .map_err(Error::Invalid)?;
        self.check()
    }

    fn scope(&self, settings: &Settings) -> Result<Scope, Error> {
        self.check()?;
        Ok(Scope::new(settle(&self.question, settings)?.goal()))
    }

    fn check(&self) -> Result<(), Error> {
        let size = self.question.size;
        if size.get() > LARGEST && self.question.goal().constraints == Constraints::none(size) {
            return Err(Error::Refused(format!(
                "counting size {size} would take millions of years: give sizes from 1 to {LARGEST}, \
                 or a selection that prunes the search"
            )));
        }
        Ok(())
    }
}
