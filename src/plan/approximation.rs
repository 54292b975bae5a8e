//! Counts that are estimated from populations of random boards, at any size.

use std::collections::BTreeMap;

use itertools::{Itertools, iproduct, izip};

use super::costs::{Costs, Modelled};
use super::count::Count;
use super::count_plan::Plan;
use crate::board::Solution;
use crate::error::Error;
use crate::expr::{Key, Question};
use crate::field::{Boards, Value};
use crate::runtime::{Guesses, Needs, Settings, map_in_order, stream};
use crate::tree::{Population, Scope};

/// A count of fewer modelled seconds is over about as soon as its estimate.
const BRIEF: f64 = 2.0;
/// Each population makes one guess, and their spread gives the error.
const POPULATIONS: u64 = 32;
/// The boards of each at first, and again if the error of the total is then over a twentieth.
const BOARDS: [usize; 2] = [1000, 8000];
const CLOSE: f64 = 0.05;
/// Guesses that vary by more than this share of their mean may have a long tail.
const STEADY: f64 = 0.5;
/// A board that has died out may have stood for up to about so many times its weight in solutions.
const RICHEST: f64 = 4.0;

/// An estimate of a number of solutions. An estimate is not a count.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Approximation {
    /// The expected number, which is the same on every machine.
    pub total: f64,
    /// The real number is within this of it, about 19 times in 20. The error allows for matches that were
    /// missed, so where they are rare, the sum is an upper bound. It is 0 only if the total is exact.
    pub error: f64,
}

impl Approximation {
    pub(super) fn exactly(total: u128) -> Self {
        let total = total as f64;
        Self { total, error: 0.0 }
    }
}

impl Count {
    /// Estimates the total of each group that turns up, or of the one with no value. That takes seconds at
    /// any size to 64, and adds 1 to [`Control::work`](crate::Control::work). A short count is simply run.
    ///
    /// ```
    /// use queens::{Count, Settings, Size};
    ///
    /// let (_, found) = Count::new(Size::new(27)?).approximate(&Settings::new())?[0];
    /// assert!(found.total > 1e17 && found.error < 0.05 * found.total);
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn approximate(
        &self,
        settings: &Settings,
    ) -> Result<Vec<(Vec<Value>, Approximation)>, Error> {
        if let Some(plan) = if_brief(self.clone().classes(false).plan(settings), 1.0, settings)? {
            let groups = plan.run(&settings.aside())?.into_iter();
            settings.control.add_work(1.0);
            return Ok(groups
                .map(|(values, counts)| (values, Approximation::exactly(counts.total)))
                .collect());
        }
        let (question, by) = (&self.asked.question, &self.asked.by);
        let keys: Vec<_> = by.iter().map(|key| key.at(question.size)).try_collect()?;
        if let Some(key) = keys.iter().find(|key| key.formula.is_none()) {
            return Err(Error::Invalid(format!(
                "each value of {} has at most one class, so there is nothing to estimate: draw a sample instead",
                key.property
            )));
        }
        let groups = by_keys(question, &keys, 1.0, settings)?.into_iter();
        let values = |codes: Vec<i64>| {
            izip!(by, codes)
                .filter_map(|(key, code)| key.value_of_code(code))
                .collect()
        };
        Ok(groups
            .map(|(codes, found)| (values(codes), found))
            .collect())
    }
}

/// The plan, unless it is refused, or would be long if it took so many times its modelled seconds.
pub(super) fn if_brief(
    plan: Result<Plan, Error>,
    slowing: f64,
    settings: &Settings,
) -> Result<Option<Plan>, Error> {
    match plan {
        Ok(plan) => Ok(plan.is_brief(slowing, settings)?.then_some(plan)),
        Err(error) if error.kind().is_refusal() => Ok(None),
        Err(error) => Err(error),
    }
}

impl Plan {
    /// On one thread.
    pub(crate) fn modelled_seconds(&self, settings: &Settings) -> Result<f64, Error> {
        let costs = Modelled(settings);
        let each = self
            .parts
            .iter()
            .map(|part| costs.running(part, &part.rough_traversal().scope));
        each.sum()
    }

    pub(super) fn is_brief(&self, slowing: f64, settings: &Settings) -> Result<bool, Error> {
        Ok(slowing * self.modelled_seconds(settings)? < BRIEF)
    }
}

/// By the codes of the keys' values. With no key there is one group. This adds `work` to the control's.
pub(super) fn by_keys(
    question: &Question,
    keys: &[Key],
    work: f64,
    settings: &Settings,
) -> Result<BTreeMap<Vec<i64>, Approximation>, Error> {
    let (scope, backend) = (
        Scope::new(question.settle(settings)?.goal()),
        settings.backend()?,
    );
    let sort = |matches: &[Solution], add: &mut dyn FnMut(usize, Vec<i64>)| {
        let (boards, formulas) = (
            Boards::new(matches),
            keys.iter().flat_map(|key| &key.formula),
        );
        let columns: Vec<_> = formulas
            .map(|own| own.values(&boards, None, backend))
            .try_collect()?;
        (0..matches.len()).for_each(|at| add(at, columns.iter().map(|own| own[at]).collect()));
        Ok(())
    };
    let scale = if keys.is_empty() { 1 } else { 2 };
    let (mut groups, nothing) = estimate(&scope, scale, work, settings, sort)?;
    if keys.is_empty() {
        groups.entry(Vec::new()).or_insert(nothing);
    }
    Ok(groups)
}

/// By row and column. This adds 1 to the control's work.
pub(super) fn by_square(
    question: &Question,
    settings: &Settings,
) -> Result<Vec<Vec<Approximation>>, Error> {
    let (scope, size) = (Scope::new(question.settle(settings)?.goal()), question.size);
    // A square and its images have one count, so their queens are pooled.
    let images = |place| {
        scope
            .symmetries
            .iter()
            .map(move |symmetry| symmetry.moves(place, size))
    };
    let places = iproduct!(0..size.get(), 0..size.get());
    let firsts = places.map(|place| images(place).min()).collect_vec();
    let first_of = |(row, column): (usize, usize)| firsts[row * size.get() + column];
    let sort = |matches: &[Solution], add: &mut dyn FnMut(usize, _)| {
        for (at, board) in matches.iter().enumerate() {
            board.places().for_each(|place| add(at, first_of(place)));
        }
        Ok(())
    };
    let (orbits, nothing) = estimate(&scope, 3, 1.0, settings, sort)?;
    let square = |place| {
        let is_free = scope
            .root
            .is_some_and(|root| root.squares().contains(place));
        let Approximation { total, error } = match orbits.get(&first_of(place)) {
            Some(&found) => found,
            None if is_free => nothing,
            None => Approximation::default(),
        };
        let squares = images(place).unique().count() as f64;
        Approximation {
            total: total / squares,
            error: error / squares,
        }
    };
    Ok((0..size.get())
        .map(|row| {
            (0..size.get())
                .map(|column| square((row, column)))
                .collect()
        })
        .collect())
}

/// Puts each of some matches, by its place, into any number of groups.
trait Sort<G>: Fn(&[Solution], &mut dyn FnMut(usize, G)) -> Result<(), Error> + Sync {}
impl<G, F: Fn(&[Solution], &mut dyn FnMut(usize, G)) -> Result<(), Error> + Sync> Sort<G> for F {}

/// The groups that turn up, and the estimate for one that does not. The populations are `scale` times the usual.
fn estimate<G: Ord + Send>(
    scope: &Scope,
    scale: usize,
    work: f64,
    settings: &Settings,
    sort: impl Sort<G>,
) -> Result<(BTreeMap<G, Approximation>, Approximation), Error> {
    let mut survey = Survey::take(scope, (scale * BOARDS[0], 0), work, settings, &sort)?;
    let Approximation { total, error } = survey.judge(survey.matches);
    if error > CLOSE * total {
        survey = Survey::take(scope, (BOARDS[1], 0), 0.0, settings, &sort)?;
    }
    let groups = std::mem::take(&mut survey.groups).into_iter();
    let groups = groups.map(|(group, guesses)| (group, survey.judge(guesses)));
    Ok((groups.collect(), survey.judge(Guesses::default())))
}

/// Each population's guesses.
struct Survey<G> {
    boards: usize,
    /// At the solutions that the search finds, whether they pass the filter or not.
    solutions: Guesses,
    matches: Guesses,
    /// Only those above zero.
    groups: BTreeMap<G, Guesses>,
    /// Of any board on the way.
    heaviest: f64,
}

impl<G: Ord + Send> Survey<G> {
    fn take(
        scope: &Scope,
        (boards, seed): (usize, u64),
        work: f64,
        settings: &Settings,
        sort: &impl Sort<G>,
    ) -> Result<Self, Error> {
        /// With its children, and those that wait at other depths.
        const BYTES_A_BOARD: usize = 3000;
        let needs = Needs::TREE.and_each_thread(boards * BYTES_A_BOARD + scope.register_bytes());
        let (workers, control) = (settings.workers(needs)?, &settings.control);
        let guess = |number: usize| {
            let grown =
                Population::grow(&scope.rules, boards, stream(seed, number as u64), control)?;
            let (verdicts, outcome) = scope.passes(&grown.solutions, workers.backend);
            outcome?;
            let passing =
                izip!(&grown.solutions, &grown.weights, verdicts).filter(|&(.., passes)| passes);
            let (matches, weights): (Vec<_>, Vec<f64>) =
                passing.map(|(&board, &weight, _)| (board, weight)).unzip();
            let mut groups = BTreeMap::<G, f64>::new();
            sort(&matches, &mut |at, group| {
                *groups.entry(group).or_default() += weights[at]
            })?;
            control.add_work(work / POPULATIONS as f64);
            let sums = [&grown.weights, &weights]
                .map(|own| own.iter().fold(0.0, |sum, weight| sum + weight));
            Ok::<_, Error>((sums, groups, grown.heaviest))
        };
        let mut survey = Self {
            boards,
            solutions: Guesses::default(),
            matches: Guesses::default(),
            groups: BTreeMap::new(),
            heaviest: 1.0,
        };
        map_in_order(
            POPULATIONS as usize,
            workers.threads,
            guess,
            |([solutions, matches], groups, heaviest)| {
                survey.solutions.push(solutions);
                survey.matches.push(matches);
                survey.heaviest = survey.heaviest.max(heaviest);
                groups
                    .into_iter()
                    .for_each(|(group, guess)| survey.groups.entry(group).or_default().push(guess));
                Ok(())
            },
        )?;
        Ok(survey)
    }

    /// The error is the spread of the guesses, with room for a kind that was never drawn.
    fn judge(&self, guesses: Guesses) -> Approximation {
        let (guesses, all) = (guesses.among(POPULATIONS), self.solutions);
        let is_steady =
            |own: Guesses| own.has_enough_hits() && own.variance().sqrt() <= STEADY * own.mean();
        let ceiling = if !all.has_enough_hits() {
            all.largest.max(RICHEST * self.heaviest)
        } else if !is_steady(all) {
            all.largest
        } else {
            // The solutions of a population are related, and the more the guesses vary, the fewer its families.
            let family = (all.variance() / all.mean()).max(all.mean() / self.boards as f64);
            family.max(if is_steady(guesses) {
                0.0
            } else {
                guesses.largest
            })
        };
        Approximation {
            total: guesses.mean(),
            error: if self.heaviest > 1.0 {
                guesses.error(ceiling)
            } else {
                0.0
            },
        }
    }
}

#[cfg(test)]
mod tests;
