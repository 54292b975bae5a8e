//! Asking for solutions.

use std::sync::Arc;

use super::batch::{Batch, Delivery, Ranks};
use super::count::Count;
use super::estimate::{
    Estimate, SAMPLE_STEPS, USUAL_SECONDS_PER_SOLUTION, Whole, expected_boards, sample,
};
use super::explain::explain_listing;
use super::list_plan::ListPlan;
use super::ranks::{build_table, threads_beside_table};
use super::replay::Recorded;
use super::seek::{FEW, Start, seek, solutions_before};
use crate::board::{Size, Solution};
use crate::error::Error;
use crate::expr::{Property, Question, Selection};
use crate::runtime::{Needs, Settings};
use crate::tree::{SYMMETRY_LOSS, Sample, Scope};

/// Skipping all of a listing takes about so many times as long as its count.
const SEEKING: f64 = 10.0;

/// Which solutions to list. However they are taken, they come in lexicographic order.
#[derive(Clone, Debug)]
pub struct Search {
    pub(crate) size: Size,
    question: Question,
    /// The fields that its selections define.
    pub(crate) defined: Vec<Property>,
    fundamental: bool,
    offset: u64,
    limit: Option<u64>,
    /// The boards, if they need not be searched for again.
    pub(crate) recorded: Option<Arc<dyn Recorded>>,
}

impl Search {
    /// All solutions of a size.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            question: Question::everything(size),
            defined: Vec::new(),
            fundamental: false,
            offset: 0,
            limit: None,
            recorded: None,
        }
    }

    /// Only the solutions that match. Fails if the selection makes no sense at this size.
    pub fn select(mut self, selection: &Selection) -> Result<Self, Error> {
        self.question = self.question.and(&selection.at(self.size)?);
        self.defined.extend(selection.defined());
        Ok(self)
    }

    /// Only the smallest matching solution of each class. Where whole classes match, that leaves
    /// about a fifth of the work.
    #[must_use]
    pub fn fundamental(self, fundamental: bool) -> Self {
        Self {
            fundamental,
            ..self
        }
    }

    /// Leaves out the first so many, before any limit. They are counted and not listed, unless the search
    /// is for classes. Past the end there is nothing.
    ///
    /// ```
    /// use queens::{Search, Size};
    ///
    /// let last = Search::new(Size::new(8)?).offset(91).iter().collect::<Vec<_>>();
    /// assert_eq!(last, ["8 4 1 3 6 2 7 5".parse()?]);
    /// # Ok::<(), queens::Error>(())
    /// ```
    #[must_use]
    pub fn offset(self, offset: u64) -> Self {
        Self { offset, ..self }
    }

    /// Only the first so many.
    #[must_use]
    pub fn limit(self, limit: u64) -> Self {
        Self {
            limit: Some(limit),
            ..self
        }
    }

    /// Searches on several threads, and hands the solutions to `consume` in order, one batch at a
    /// time. An error from `consume` ends the search.
    pub fn for_each_batch<E>(
        &self,
        settings: &Settings,
        mut consume: impl FnMut(&[Solution]) -> Result<(), E> + Send,
    ) -> Result<(), E>
    where
        E: From<Error> + Send,
    {
        self.map_batches(settings, <[Solution]>::to_vec, |batch| consume(&batch))
    }

    /// Like [`for_each_batch`](Self::for_each_batch), but first runs `map` on each batch, on many
    /// threads at once. Put the heavy work there.
    ///
    /// ```
    /// use queens::{Error, Search, Settings, Size};
    ///
    /// let mut symmetric = 0;
    /// Search::new(Size::new(10)?).map_batches(
    ///     &Settings::new(),
    ///     |batch| batch.iter().filter(|solution| solution.orbit_size() < 8).count(),
    ///     |found| {
    ///         symmetric += found;
    ///         Ok::<(), Error>(())
    ///     },
    /// )?;
    /// assert_eq!(symmetric, 12);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn map_batches<T, E>(
        &self,
        settings: &Settings,
        map: impl Fn(&[Solution]) -> T + Sync,
        consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E>
    where
        T: Send,
        E: From<Error> + Send,
    {
        self.deliver(
            settings,
            Delivery::default(),
            |batch| map(batch.boards.solutions),
            consume,
        )
    }

    /// Roughly how many solutions there are to list, and how long they take to find.
    pub fn estimate(&self, settings: &Settings) -> Result<Estimate, Error> {
        self.estimate_with(Ranks::default(), settings)
    }

    /// The plan, in plain words.
    pub fn explain(&self) -> String {
        self.explain_with(Ranks::default())
    }

    pub(crate) fn explain_with(&self, ranks: Ranks) -> String {
        let skipping = match self.offset {
            0 => String::new(),
            many if self.skips_by_counting() => {
                format!("  The first {many} matches are skipped by counting, a row at a time.\n")
            }
            few => format!("  The first {few} are found, and left out.\n"),
        };
        explain_listing(&self.question, &self.plan(ranks)) + &skipping
    }

    /// To be run, the search must be settled.
    pub(crate) fn plan(&self, ranks: Ranks) -> ListPlan {
        ListPlan {
            limit: self.limit,
            recorded: self.recorded.clone(),
            ..ListPlan::new(&self.question, self.fundamental, ranks)
        }
    }

    /// The same with its start found, which takes counts.
    pub(super) fn placed_plan(&self, ranks: Ranks, settings: &Settings) -> Result<ListPlan, Error> {
        let mut plan = self.plan(ranks);
        if !self.skips_by_counting() {
            plan.skipped = self.offset;
        } else if let Some(Start { top, skipped }) = seek(&self.question, self.offset, settings)? {
            plan = plan.starting(top, skipped);
        } else {
            plan.limit = Some(0);
        }
        plan.ids_before = match plan.span.first.filter(|_| ranks.id) {
            Some(_) if self.question.is_everything() => self.offset - plan.skipped,
            Some(first) => solutions_before(&first, settings)?,
            None => 0,
        };
        Ok(plan)
    }

    /// No count tells which match is the first of its class. And a count could meet a board without a
    /// value that the listing never comes to.
    fn skips_by_counting(&self) -> bool {
        self.offset >= FEW && !self.fundamental && !self.question.can_fail()
    }

    /// How many boards it lists, unless finding that out could take longer than listing them.
    pub(crate) fn len(&self, settings: &Settings) -> Result<Option<u128>, Error> {
        if self.limit.is_some() || !self.question.is_everything() {
            return Ok(None);
        }
        let counts = Count::new(self.size).classes(self.fundamental);
        let counts = counts.run(&settings.aside())?[0].1;
        let all = if self.fundamental {
            counts.fundamental
        } else {
            counts.total
        };
        Ok(Some(all.saturating_sub(self.offset.into())))
    }

    /// The same with no table of attacks, as journals of version 1 assume. The search must be settled.
    #[cfg(feature = "jobs")]
    pub(crate) fn untabulated_plan(&self) -> ListPlan {
        let scope = Scope::new(self.question.untabulated_goal());
        let nearly_canonical = self.fundamental && scope.is_symmetric();
        ListPlan::of_scope(scope, self.fundamental, nearly_canonical)
    }

    pub(crate) fn deliver<T: Send, E: From<Error> + Send>(
        &self,
        settings: &Settings,
        Delivery { ranks, bytes_each }: Delivery,
        map: impl Fn(&Batch) -> T + Sync,
        consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        settings.backend()?;
        let search = self.settled(settings)?.measured(ranks, settings)?;
        if search.limit == Some(0) {
            return Ok(());
        }
        let plan = search.placed_plan(ranks, settings)?;
        if plan.limit == Some(0) {
            return Ok(());
        }
        let classes = search.classes_to_table(ranks);
        let table = classes
            .map(|classes| build_table(&classes, settings))
            .transpose()?;
        plan.deliver(settings, (bytes_each, table), map, consume)
    }

    /// Refuses a run that this CPU or its memory cannot take on.
    pub(crate) fn check(&self, ranks: Ranks, settings: &Settings) -> Result<(), Error> {
        settings.check_room(self.needs())?;
        let classes = self.classes_to_table(ranks);
        classes.map_or(Ok(()), |classes| {
            threads_beside_table(&classes, 1).map(drop)
        })
    }

    /// Apart from any table of ranks.
    pub(crate) fn needs(&self) -> Needs {
        self.plan(Ranks::default()).needs()
    }

    pub(crate) fn estimate_with(
        &self,
        ranks: Ranks,
        settings: &Settings,
    ) -> Result<Estimate, Error> {
        let question = self.question.without_ranks();
        let whole = Whole::of(&question, self.fundamental, settings)?;
        let found = whole.found.after(self.offset).limited(self.limit);
        let seconds = if ranks.id && !self.is_plainly_empty() {
            Whole::of(&Question::everything(self.size), false, settings)?.seconds
        } else if self.plan(ranks).nearly_canonical {
            whole.seconds * SYMMETRY_LOSS / 8.0
        } else {
            whole.seconds
        };
        let share = |boards: f64| match boards < whole.found.boards {
            true => boards / whole.found.boards,
            false => 1.0,
        };
        let by_counting = self.skips_by_counting().then(|| {
            let count = Count::of(question.clone()).classes(false);
            count.estimate(&settings.clone().threads(1)).ok()
        });
        let to_skip_all = by_counting
            .flatten()
            .map_or(seconds, |own| seconds.min(SEEKING * own.seconds));
        let skipping = if self.offset == 0 {
            0.0
        } else {
            to_skip_all * share(self.offset as f64)
        };
        Ok(Estimate::of_search(
            found,
            skipping + seconds * share(found.boards),
            settings,
        ))
    }

    /// The search must be settled.
    pub(crate) fn scope(&self) -> Scope {
        Scope::new(self.question.goal())
    }

    pub(crate) fn is_everything(&self) -> bool {
        self.question.is_everything()
    }

    /// About how many matches there are, and the seconds that listing them takes on one thread. Both are the
    /// same on every machine. The search must be settled.
    pub(crate) fn modelled(&self, settings: &Settings) -> Result<(f64, f64), Error> {
        if self.is_everything() {
            let all = expected_boards(self.size, false);
            return Ok((all, all * USUAL_SECONDS_PER_SOLUTION));
        }
        let found = sample(&self.scope(), false, SAMPLE_STEPS, settings)?;
        Ok((found.finds.passing.mean(), found.work * Sample::STEP))
    }

    /// As many as a run may be refused for. Only a selection makes this take a sample.
    #[cfg(feature = "dataset")]
    pub(crate) fn expected_boards(&self, settings: &Settings) -> Result<f64, Error> {
        Whole::evident_boards(&self.question, self.fundamental, self.limit, settings)
    }

    /// The same search with no condition on ranks.
    pub(crate) fn settled(&self, settings: &Settings) -> Result<Self, Error> {
        Ok(Self {
            question: self.question.settle(settings)?,
            ..self.clone()
        })
    }

    /// The same with its length as the limit, if that is quick to find out. A search for ranks is
    /// not pruned, and can then at least stop at the last match. The search must be settled.
    fn measured(self, ranks: Ranks, settings: &Settings) -> Result<Self, Error> {
        const QUICK: f64 = 1.0;
        let needs_all = (ranks.id || ranks.class_id) && !self.question.is_everything();
        let is_bounded = self.question.span().last.is_some() || self.offset > 0;
        if !needs_all || is_bounded || Whole::of(&self.question, false, settings)?.seconds > QUICK {
            return Ok(self);
        }
        let mut length = 0;
        self.map_batches(&settings.aside(), <[Solution]>::len, |more| {
            length += more as u64;
            Ok::<(), Error>(())
        })?;
        Ok(self.limit(length))
    }

    fn is_plainly_empty(&self) -> bool {
        self.scope().root.is_none()
    }

    /// The classes that must be at hand to give each solution its `class_id`. A listing of all
    /// classes can number them as it goes.
    fn classes_to_table(&self, ranks: Ranks) -> Option<ListPlan> {
        let is_everything = self.question.is_everything();
        (ranks.class_id && !(self.fundamental && is_everything) && !self.is_plainly_empty()).then(
            || ListPlan {
                // The first k of all solutions belong to the first k classes.
                limit: (self.limit.filter(|_| is_everything))
                    .map(|limit| limit.saturating_add(self.offset)),
                recorded: self.recorded.clone().filter(|_| is_everything),
                ..ListPlan::complete(self.size, true)
            },
        )
    }
}
