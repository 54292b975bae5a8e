//! Asking for a count.

use super::costs::{Costs, Modelled};
use super::count_plan::{CountQuestion, Method, Plan};
use super::counts::{Counts, Group};
use super::estimate::Estimate;
use super::planner::plan;
use crate::board::Size;
use crate::error::Error;
use crate::expr::{Property, Question, Selection};
use crate::runtime::Settings;

/// A count of the solutions of one size and of their classes, which is faster than listing them.
///
/// ```
/// use queens::{Count, Field, Selection, Settings, Size, Value};
///
/// let count = Count::new(Size::new(8)?);
/// let counts = count.with_classes(&Settings::new())?;
/// assert_eq!((counts.total, counts.classes_of_8, counts.classes_of_4), (92, 11, 1));
///
/// let groups = count.clone().by(Field::CORNER_QUEEN).run(&Settings::new())?;
/// let (values, counts) = &groups[1];
/// assert_eq!((&values[0], counts.total, counts.fundamental), (&Value::Boolean(true), 16, 2));
///
/// let symmetric = count.select(&Selection::new().matching("central_symmetry")?)?;
/// assert_eq!(symmetric.total(&Settings::new())?, 4);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Count {
    pub(super) asked: CountQuestion,
    method: Method,
}

impl Count {
    /// A count of all solutions of a size. Past size 32 it is refused, unless a selection prunes the search.
    pub fn new(size: Size) -> Self {
        Self::of(Question::everything(size))
    }

    pub(super) fn of(question: Question) -> Self {
        Self::asking(CountQuestion {
            question,
            by: Vec::new(),
            classes: true,
        })
    }

    pub(super) fn asking(asked: CountQuestion) -> Self {
        let method = Method::default();
        Self { asked, method }
    }

    /// Only the solutions that match. Fails if the selection makes no sense at this size.
    pub fn select(mut self, selection: &Selection) -> Result<Self, Error> {
        let question = &mut self.asked.question;
        *question = question.and(&selection.at(question.size)?);
        Ok(self)
    }

    /// A group for each value of a [`Field`](crate::Field) or another [`Property`], and with a second call
    /// for each combination. A class counts in each group that has a matching member, so the classes of the
    /// groups overlap unless all members of a class have the same values.
    #[must_use]
    pub fn by(mut self, key: impl Into<Property>) -> Self {
        self.asked.by.push(key.into());
        self
    }

    /// Whether to count the classes too, as is the default. Without them only the totals are set.
    #[must_use]
    pub fn classes(mut self, classes: bool) -> Self {
        self.asked.classes = classes;
        self
    }

    /// How to count. A run is refused if the method cannot do it.
    ///
    /// ```
    /// use queens::{Count, Method, Settings, Size};
    ///
    /// let total = |method| Count::new(Size::new(12)?).method(method).total(&Settings::new());
    /// assert_eq!(total(Method::Join)?, total(Method::Tree)?);
    /// # Ok::<(), queens::Error>(())
    /// ```
    #[must_use]
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Decides how to count, and fails where the count is refused. Each of the ways to run a count
    /// starts with this, so a program that uses several can plan once.
    pub fn plan(&self, settings: &Settings) -> Result<Plan, Error> {
        self.plan_by(&Modelled(settings))
    }

    /// The groups that occur, in the order of their values, or one with no value. A boolean, a symmetry
    /// or one of `q1` to `qN` has a group for every value if it is the only key.
    pub fn run(&self, settings: &Settings) -> Result<Vec<Group>, Error> {
        self.plan(settings)?.run(settings)
    }

    /// The plan, in plain words.
    pub fn explain(&self) -> Result<String, Error> {
        Ok(self.plan(&Settings::new())?.to_string())
    }

    /// Roughly how many solutions match, and how long the run takes.
    pub fn estimate(&self, settings: &Settings) -> Result<Estimate, Error> {
        self.plan(settings)?.estimate(settings)
    }

    /// Runs the count for the number of all matches alone.
    pub fn total(&self, settings: &Settings) -> Result<u128, Error> {
        Ok(self.ungrouped(false).run(settings)?[0].1.total)
    }

    /// Runs the count for all matches together, and their classes.
    pub fn with_classes(&self, settings: &Settings) -> Result<Counts, Error> {
        Ok(self.ungrouped(true).run(settings)?[0].1)
    }

    pub(crate) fn plan_by(&self, costs: &dyn Costs) -> Result<Plan, Error> {
        plan(&self.asked, self.method, costs)
    }

    pub(super) fn ungrouped(&self, classes: bool) -> Self {
        let mut count = self.clone().classes(classes);
        count.asked.by.clear();
        count
    }
}
