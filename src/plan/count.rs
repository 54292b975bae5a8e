//! Counting the solutions of a size.

use super::estimate::{Estimate, Foreseen, SAMPLE_STEPS, sample};
use super::explain::{Purpose, explain};
use super::groups::{column_scopes, count_by, pruning_value};
use super::ranks::settle;
use crate::board::{Constraints, Size};
use crate::count::{Counts, Method, Projection, heatmap, share_searched, with_classes};
use crate::error::Error;
use crate::expr::{Question, Selection};
use crate::field::{Field, Value};
use crate::join::Join;
use crate::runtime::{MIB, Needs, Settings};
use crate::tree::Scope;

/// Writing out each solution and looking at it takes so many times as long as only counting it.
const LOOKING: f64 = 3.0;
/// A count of fewer seconds on one thread is over sooner than its sample.
const WORTH_SAMPLING: f64 = 2.0;
/// A smaller join takes a few megabytes, and less than a second.
const FIRST_LARGE_JOIN: usize = 19;
/// The program itself, and a job's list of units, which is longest where they are tasks of the tree.
const PROCESS: f64 = 256.0 * MIB;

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
    pub(super) question: Question,
    pub(super) method: Method,
}

impl Count {
    /// A count of all solutions of a size. Past size 32, every way of running it is refused, unless
    /// a selection prunes the search.
    pub fn new(size: Size) -> Self {
        Self {
            question: Question::everything(size),
            method: Method::default(),
        }
    }

    /// Only the solutions that match. It fails if the selection makes no sense at this size.
    pub fn select(self, selection: &Selection) -> Result<Self, Error> {
        let question = self.question.and(&selection.at(self.question.size)?);
        Ok(Self { question, ..self })
    }

    /// How totals are found. A run is refused if the method cannot do it. Heatmaps, and classes of
    /// which only some members match, always come from the tree search.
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

    /// The number of solutions.
    pub fn total(&self, settings: &Settings) -> Result<u128, Error> {
        self.method.total(&self.scope(settings)?, settings)
    }

    /// The number of solutions, and of classes by orbit size.
    pub fn with_classes(&self, settings: &Settings) -> Result<Counts, Error> {
        with_classes(&self.scope(settings)?, self.method, settings)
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
        self.explain_for(None, true)
    }

    /// The same for a count by a field.
    pub fn explain_by(&self, field: Field) -> Result<String, Error> {
        self.explain_for(Some(field), true)
    }

    /// The same for any count: by a field or not, and with classes or without.
    pub fn explain_for(&self, by: Option<Field>, classes: bool) -> Result<String, Error> {
        let method = self.method;
        self.check(by).map(|()| {
            explain(
                &self.question,
                Purpose::Count {
                    by,
                    classes,
                    method,
                },
            )
        })
    }

    /// The same for the heatmap.
    pub fn explain_heatmap(&self) -> Result<String, Error> {
        self.check(None)
            .map(|()| explain(&self.question, Purpose::Heatmap))
    }

    /// Roughly how long the total takes. It fails where the count would be refused.
    pub fn estimate(&self, settings: &Settings) -> Result<Estimate, Error> {
        self.estimate_for(None, false, settings)
    }

    /// The same for any count: by a field or not, and with classes or without.
    pub fn estimate_for(
        &self,
        by: Option<Field>,
        classes: bool,
        settings: &Settings,
    ) -> Result<Estimate, Error> {
        self.check(by)?;
        settings.backend()?;
        let question = self.question.without_ranks();
        let whole = Scope::new(question.goal());
        let take_sample = |scope: &Scope| sample(scope, false, SAMPLE_STEPS, settings);
        let time_of = |scope: &Scope, by: Option<Field>| {
            let looks =
                by.is_some_and(|field| field.row().is_none()) || classes && !scope.is_symmetric();
            let method = if looks { Method::Tree } else { self.method };
            let (seconds, work) = match method.join(scope, settings)? {
                Some(join) => (join.seconds(), join.seconds()),
                None => {
                    let uses_symmetry =
                        by.is_none_or(|field| field.row().is_some() || field.is_shared_by_class());
                    let share = if uses_symmetry {
                        share_searched(scope)
                    } else {
                        1.0
                    };
                    // The sample of a filter has looked already.
                    let slowing = if looks && scope.goal.filter.is_none() {
                        LOOKING
                    } else {
                        1.0
                    };
                    (take_sample(scope)?.seconds * share * slowing, 0.0)
                }
            };
            Ok(Estimate {
                work,
                ..Estimate::of_search(Foreseen::default(), seconds, settings)
            })
        };
        let part = by.and_then(|field| pruning_value(&question, field, classes));
        let time = match (by.and_then(Field::row), part) {
            (Some(row), _) => column_scopes(&question, row)
                .map(|scope| time_of(&scope, by))
                .sum::<Result<_, Error>>()?,
            (None, Some((_, part))) => [time_of(&part, None)?, time_of(&whole, None)?]
                .into_iter()
                .sum(),
            (None, None) => time_of(&whole, by)?,
        };
        let Foreseen { boards, most, .. } = match question.is_everything() {
            true => Foreseen::unselected(question.size, false),
            false => Foreseen::sampled(&whole, &take_sample(&whole)?),
        };
        Ok(Estimate {
            boards,
            most_boards: most,
            ..time
        })
    }

    /// Runs a sample of the work for the total, and scales it up. That takes seconds up to size 24,
    /// and up to an hour of core time at 32. It adds 1 to [`Control::work`](crate::Control::work).
    pub fn project(&self, settings: &Settings) -> Result<Projection, Error> {
        let scope = self.scope(&settings.aside())?;
        if scope.root.is_none()
            || self.estimate(&settings.clone().threads(1))?.seconds < WORTH_SAMPLING
        {
            return Projection::by_counting(&scope, self.method, settings);
        }
        Projection::of(&scope, self.method, settings)
    }

    /// The most bytes that a process takes to find the total, or a shard of it, on the settings' threads. The
    /// figure is from a model, and is the same on every machine. It fails where the count would be
    /// refused for its size or its method.
    ///
    /// ```
    /// use queens::{Count, Settings, Size};
    ///
    /// let bytes = Count::new(Size::new(27)?).memory(&Settings::new().threads(16))?;
    /// assert!((4 << 30..32 << 30).contains(&bytes));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn memory(&self, settings: &Settings) -> Result<u64, Error> {
        Ok((PROCESS
            + self
                .needs(None, false, settings)?
                .on(settings.thread_count())) as u64)
    }

    /// Fails, at once, where the join would be refused for the memory that is free now. The count
    /// checks that too, so this is for a program that has other work to do first.
    pub fn check_memory(
        &self,
        by: Option<Field>,
        classes: bool,
        settings: &Settings,
    ) -> Result<(), Error> {
        if self.question.size.get() < FIRST_LARGE_JOIN {
            return Ok(());
        }
        settings.check_room(self.needs(by, classes, settings)?)
    }

    /// Those of its largest part, apart from any rows for boards.
    pub(crate) fn needs(
        &self,
        by: Option<Field>,
        classes: bool,
        settings: &Settings,
    ) -> Result<Needs, Error> {
        self.check(by)?;
        let question = &self.question;
        let scopes = match by.map(|field| (field, field.row())) {
            _ if !question.ranks().is_empty() => Vec::new(),
            Some((_, Some(row))) => column_scopes(question, row).collect(),
            Some((field, None)) if pruning_value(question, field, classes).is_none() => Vec::new(),
            _ => vec![Scope::new(question.goal())],
        };
        let mut joinable = scopes
            .iter()
            .filter(|scope| !classes || scope.is_symmetric());
        joinable.try_fold(Needs::TREE, |most, scope| {
            let needs = self.method.needs(scope, settings)?;
            Ok(if needs.on(1) > most.on(1) {
                needs
            } else {
                most
            })
        })
    }

    /// Fails, at once, where a count by this field or by none would be refused for its size, its
    /// field or its method.
    pub fn check(&self, by: Option<Field>) -> Result<(), Error> {
        let (size, goal) = (self.question.size, self.question.goal());
        if by.is_some_and(Field::is_every_row) {
            return Err(Error::Invalid(
                "q stands for every row: count by one of them, such as q1".into(),
            ));
        }
        by.map_or(Ok(()), |field| field.check_row(size))
            .map_err(Error::Invalid)?;
        if size.get() > Join::LARGEST && goal.constraints == Constraints::none(size) {
            return Err(Error::Refused(format!(
                "counting size {size} would take tens of thousands of years of core time or more: \
                 give sizes from 1 to {}, or a selection that prunes the search",
                Join::LARGEST
            )));
        }
        if let Some(field) = by.filter(|field| self.method == Method::Join && field.row().is_none())
        {
            return Err(Error::Refused(format!(
                "the join never sees a solution, so it can count by q1 to qN, but not by {field}"
            )));
        }
        self.method.check(&goal)
    }

    fn by(
        &self,
        field: Field,
        classes: bool,
        settings: &Settings,
    ) -> Result<Vec<(Value, Counts)>, Error> {
        self.check(Some(field))?;
        count_by(
            &settle(&self.question, settings)?,
            field,
            classes,
            self.method,
            settings,
        )
    }

    fn scope(&self, settings: &Settings) -> Result<Scope, Error> {
        self.check(None)?;
        Ok(Scope::new(settle(&self.question, settings)?.goal()))
    }
}
