//! The plan of a count, and running it.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, OnceLock};

use itertools::Itertools;

use super::by_board::count_by_board;
use super::costs::{LOOKING, scan_seconds};
use super::counts::Group;
use super::estimate::{Estimate, Foreseen, SAMPLE_STEPS, sample};
use super::part::{Engine, Part};
use super::sums::{self, Figure, PartSum};
use crate::board::Size;
use crate::error::Error;
use crate::expr::{Key, Property, Question};
use crate::runtime::{Control, MIB, Needs, Settings, run_units};
use crate::tree::Scope;

/// The program itself, and a job's list of units, which is longest where they are tasks of the tree.
pub(crate) const PROCESS_BYTES: f64 = 256.0 * MIB;

/// A way to count. The join and the tree find solutions with no code in common, so either checks the other.
/// Both evaluate and tally keys and tested conditions in the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The cheapest rewriting of the question, with each part counted by the join or the tree,
    /// whichever looks faster. The choice is the same on every machine.
    #[default]
    Fastest,
    /// The cheapest rewriting in which the join counts every part that it can. The join takes sizes
    /// up to 32, conditions that allow or bar squares, and through its scan any key or condition that is
    /// tested on each solution. The tree is left only symmetric or otherwise pruned parts beside those.
    Join,
    /// Walks the search tree for the question as it was asked, with no rewriting.
    Tree,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CountQuestion {
    pub(crate) question: Question,
    pub(crate) by: Vec<Property>,
    pub(crate) classes: bool,
}

/// What a [`Count`](crate::Count) will do: the parts that it counts, each with its engine, its
/// symmetries and its weight in the answer. A plan is the same on every machine, and prints in plain words.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub(crate) asked: CountQuestion,
    /// What it is by, at its size.
    pub(crate) keys: Arc<[Key]>,
    /// Whether the parts are other than those of the question as it was asked.
    pub(crate) is_rewritten: bool,
    pub(super) method: Method,
    /// Empty if there is plainly no match.
    pub(crate) parts: Vec<Part>,
}

impl Plan {
    /// Counts, and gives what [`Count::run`](crate::Count::run) does.
    pub fn run(&self, settings: &Settings) -> Result<Vec<Group>, Error> {
        settings.backend()?;
        settings.control.check()?;
        if let Some(plan) = self.for_known_ranks(settings)? {
            return plan.run(settings);
        }
        if let [part] = &self.parts[..]
            && self.keys.iter().any(|key| key.formula.is_none())
        {
            return count_by_board(&self.asked.question, part, settings);
        }
        if self.parts.len() > 1 {
            self.check_memory(settings)?;
        }
        let parts = Part::settled(&self.parts, settings)?;
        let (progress, mut sums) = (Progress::new(&settings.control), Vec::new());
        // What is subtracted comes first, so that progress never has to go back.
        for part in parts
            .iter()
            .sorted_by_key(|part| weight_in_total(part) >= 0)
        {
            let weight = weight_in_total(part);
            let sum = count_part(part, settings, &|found| progress.add(weight, found))?;
            progress.subtract(weight, sum.matches());
            sums.push((&part.terms[..], sum));
        }
        let rows = sums::rows(self.size(), &self.asked.by, sums);
        let rows = rows.expect("the parts add up to whole solutions and classes");
        progress.finish(rows.iter().map(|(_, counts)| counts.total).sum());
        Ok(rows)
    }

    /// Roughly how many solutions match, and how long the run takes.
    pub fn estimate(&self, settings: &Settings) -> Result<Estimate, Error> {
        let Foreseen { boards, most, .. } = self.foreseen_matches(settings)?;
        let steps = SAMPLE_STEPS / self.parts.len().div_ceil(3).max(1) as u64;
        let times = self.parts.iter().map(|part| time_of(part, steps, settings));
        Ok(Estimate {
            boards,
            most_boards: most,
            ..times.sum::<Result<_, Error>>()?
        })
    }

    /// The most bytes that a process takes to run the plan on the settings' threads, apart from any
    /// rows for boards. The figure is from a model, and is the same on every machine.
    ///
    /// ```
    /// use queens::{Count, Settings, Size};
    ///
    /// let settings = Settings::new().threads(16);
    /// let bytes = Count::new(Size::new(27)?).plan(&settings)?.memory(&settings);
    /// assert!((4 << 30..32 << 30).contains(&bytes));
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn memory(&self, settings: &Settings) -> u64 {
        (PROCESS_BYTES + self.needs().on(settings.thread_count())) as u64
    }

    /// Fails, at once, where the run would be refused for the memory that is free now.
    pub(crate) fn check_memory(&self, settings: &Settings) -> Result<(), Error> {
        /// A smaller join takes a few megabytes, and less than a second.
        const FIRST_LARGE_JOIN: usize = 19;
        match self.size().get() {
            ..FIRST_LARGE_JOIN => Ok(()),
            _ => settings.check_room(self.needs()),
        }
    }

    /// The keys in which the members of a class may differ.
    #[cfg(feature = "cli")]
    pub(crate) fn unshared_keys(&self) -> impl Iterator<Item = &Property> {
        let unshared = self.keys.iter().filter(|key| !key.is_shared_by_class());
        unshared.map(|key| &key.property)
    }

    #[cfg(feature = "routes")]
    pub(crate) fn has_scan(&self) -> bool {
        self.parts.iter().any(|part| part.engine == Engine::Scan)
    }

    /// The modelled seconds on one thread, or zero where ranks may cut the run short.
    #[cfg(feature = "routes")]
    pub(crate) fn sure_seconds(&self, settings: &Settings) -> Result<f64, Error> {
        match self.asked.question.ranks().is_empty() {
            true => self.modelled_seconds(settings),
            false => Ok(0.0),
        }
    }

    /// The memory of as many groups as its keys and its size allow.
    #[cfg(feature = "routes")]
    pub(crate) fn most_for_groups(&self) -> Needs {
        let values = |key: &Key| {
            let bounds = key.formula.as_ref().and_then(|formula| formula.bounds());
            bounds.map_or(f64::INFINITY, |bounds| bounds.len() as f64)
        };
        let groups: f64 = self.keys.iter().map(values).product();
        let census = crate::tree::Census {
            keys: Arc::clone(&self.keys),
            classes: self.asked.classes,
        };
        census.needs(groups.min(super::estimate::expected_boards(self.size(), false)))
    }

    pub(crate) fn size(&self) -> Size {
        self.asked.question.size
    }

    /// Those of the largest part.
    pub(crate) fn needs(&self) -> Needs {
        Needs::largest(self.parts.iter().map(Part::needs))
    }

    pub(crate) fn foreseen_matches(&self, settings: &Settings) -> Result<Foreseen, Error> {
        settings.backend()?;
        let question = self.asked.question.without_ranks();
        if question.is_everything() {
            return Ok(Foreseen::unselected(question.size, false));
        }
        let scope = Scope::new(question.goal());
        Ok(Foreseen::sampled(
            &scope,
            &sample(&scope, false, SAMPLE_STEPS, settings)?,
        ))
    }
}

/// How often a part's matches count among those of all rows.
fn weight_in_total(part: &Part) -> i64 {
    let of_total = part
        .terms
        .iter()
        .filter(|term| term.figure == Figure::Total);
    of_total.map(|term| term.weight).sum()
}

fn count_part<'a>(
    part: &'a Part,
    settings: &Settings,
    found: &(dyn Fn(u128) + Sync),
) -> Result<PartSum<'a>, Error> {
    let units = part.units(settings)?;
    let (sum, refusal) = (
        Mutex::new(PartSum::new(part.census.as_ref(), units.divisor())),
        OnceLock::new(),
    );
    let outcome = run_units(
        &*units,
        &(0..units.len()).collect_vec(),
        settings,
        found,
        |_, result, _| {
            let mut sum = sum.lock().expect("no thread has panicked");
            let added = sum
                .add(&result.numbers)
                .expect("a unit's result suits its part");
            added.map_err(|error| refusal.set(error)).is_ok()
        },
    );
    refusal.into_inner().map_or(outcome, Err)?;
    Ok(sum.into_inner().expect("no thread has panicked"))
}

/// The tree's time is measured on a sample of so many steps.
fn time_of(part: &Part, steps: u64, settings: &Settings) -> Result<Estimate, Error> {
    let (seconds, work) = match part.engine {
        Engine::Join => [part.join().total_seconds(); 2].into(),
        Engine::Scan => {
            let join = part.join();
            (scan_seconds(part, &join), join.scan_seconds())
        }
        Engine::Tree => {
            let traversal = part.rough_traversal();
            let sampled = sample(&traversal.scope, false, steps, settings)?.seconds;
            // The sample of a filter has looked at each solution already.
            let has_yet_to_look = part.census.is_some() && traversal.scope.goal.filter.is_none();
            let slowing = if has_yet_to_look { LOOKING } else { 1.0 };
            (sampled * traversal.share() * slowing, part.seconds)
        }
    };
    Ok(Estimate {
        work,
        ..Estimate::of_search(Foreseen::default(), seconds, settings)
    })
}

/// Advances a control by the matches of a plan whose parts may be subtracted.
struct Progress<'a> {
    control: &'a Control,
    /// What has been subtracted, and must be made up before any match shows.
    debt: AtomicU64,
    shown: AtomicU64,
}

impl<'a> Progress<'a> {
    fn new(control: &'a Control) -> Self {
        Self {
            control,
            debt: AtomicU64::new(0),
            shown: AtomicU64::new(0),
        }
    }

    fn subtract(&self, weight: i64, matches: u128) {
        let more = weighed(-weight, matches);
        self.debt
            .store(self.debt.load(Relaxed).saturating_add(more), Relaxed);
    }

    fn add(&self, weight: i64, matches: u128) {
        let more = weighed(weight, matches);
        let pay = |debt: u64| (debt > 0).then(|| debt.saturating_sub(more));
        let owed = self.debt.fetch_update(Relaxed, Relaxed, pay).unwrap_or(0);
        let shown = more.saturating_sub(owed);
        self.shown.fetch_add(shown, Relaxed);
        self.control.advance_widely(shown.into());
    }

    /// The join's units have fractions of solutions, which were rounded down.
    fn finish(self, total: u128) {
        self.control
            .advance_widely(total.saturating_sub(self.shown.into_inner().into()));
    }
}

/// Zero for a negative weight, and at most the largest `u64`.
fn weighed(weight: i64, matches: u128) -> u64 {
    matches
        .saturating_mul(weight.max(0) as u128)
        .try_into()
        .unwrap_or(u64::MAX)
}
