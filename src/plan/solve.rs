//! Finding one solution.

use std::collections::VecDeque;
use std::sync::Arc;

use itertools::{Itertools, iproduct};

use super::estimate::sample;
use super::explain::explain_solve;
use crate::board::{Size, Solution};
use crate::error::Error;
use crate::expr::{Question, Selection};
use crate::runtime::{Settings, shuffle};
use crate::tree::{Outcome, Restarts, SPELL, Scope, Traversal};

/// After so many spells of random search, a power of two, the linear toroidal solutions are tried.
const SPELLS_ON_A_TORUS: u64 = 64;
/// Random search gives way to a complete one once that would take only so many times its steps.
const PATIENCE: f64 = 16.0;

/// One solution, chosen at random. On a large board that is far quicker than the first in order.
///
/// ```
/// use queens::{Selection, Settings, Size, Solve};
///
/// let solve = Solve::new(Size::new(60)?).select(&Selection::new().queen("1,7")?)?;
/// let solution = solve.seed(5).run(&Settings::new())?.unwrap();
/// assert_eq!(solution.columns()[0], 7);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Solve {
    question: Question,
    seed: u64,
}

impl Solve {
    /// Any solution of a size, with seed 0.
    pub fn new(size: Size) -> Self {
        Self {
            question: Question::everything(size),
            seed: 0,
        }
    }

    /// Only one that matches. Fails if the selection makes no sense at this size.
    pub fn select(self, selection: &Selection) -> Result<Self, Error> {
        let question = self.question.and(&selection.at(self.question.size)?);
        Ok(Self { question, ..self })
    }

    /// The same seed gives the same solution, on any machine and with any settings. The draw
    /// is not uniform.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The plan, in plain words.
    pub fn explain(&self) -> String {
        explain_solve(&self.question)
    }

    /// A match, or nothing once it has proved that there is none.
    pub fn run(&self, settings: &Settings) -> Result<Option<Solution>, Error> {
        let (backend, question) = (settings.backend()?, self.question.settle(settings)?);
        let mut scopes = question
            .alternatives()
            .into_iter()
            .map(|goal| Arc::new(Scope::new(goal)))
            .collect_vec();
        shuffle(&mut scopes, fastrand::Rng::with_seed(self.seed));
        // The alternatives take turns, so that one that is hopeless does not hold up the others.
        let mut turns: VecDeque<_> = scopes
            .iter()
            .filter_map(|scope| {
                Some((
                    scope,
                    Restarts::new(
                        &scope.rules,
                        scope.root?.tested(&scope.rules)?,
                        backend,
                        self.seed,
                    ),
                    1,
                ))
            })
            .collect();
        while let Some((scope, mut restarts, spell)) = turns.pop_front() {
            settings.control.check()?;
            match self.take_turn(scope, &mut restarts, spell, settings)? {
                Outcome::Found(solution) => return Ok(Some(solution)),
                Outcome::NoSolution => {}
                Outcome::NotYet => turns.push_back((scope, restarts, spell + 1)),
            }
        }
        Ok(None)
    }

    /// A spell of random search and, at longer and longer intervals, a look for a better way.
    fn take_turn(
        &self,
        scope: &Arc<Scope>,
        restarts: &mut Restarts,
        spell: u64,
        settings: &Settings,
    ) -> Result<Outcome, Error> {
        let backend = settings.backend()?;
        let is_wanted = |solution: &Solution| {
            let (verdicts, outcome) = scope.passes(&[*solution], backend);
            outcome.map(|()| verdicts[0])
        };
        let (outcome, spent) = (restarts.spend(SPELL, is_wanted)?, spell * SPELL);
        if outcome != Outcome::NotYet || !spell.is_power_of_two() {
            return Ok(outcome);
        }
        if sample(scope, false, spent.min(1 << 22) / 4, settings)?.work <= PATIENCE * spent as f64 {
            return Ok(self
                .draw_from_all(scope, settings)?
                .map_or(Outcome::NoSolution, Outcome::Found));
        }
        if spell == SPELLS_ON_A_TORUS && scope.goal.constraints.toroidal {
            let (linear, mut spare) = (restarts.linear_solutions().collect_vec(), Vec::new());
            let known = scope.matches(&linear, &mut spare, backend)?.iter().copied();
            return Ok(known
                .min_by_key(|solution| self.lot(solution))
                .map_or(Outcome::NotYet, Outcome::Found));
        }
        Ok(Outcome::NotYet)
    }

    /// The match with the lowest lot, which does not depend on the order in which they are found.
    fn draw_from_all(
        &self,
        scope: &Arc<Scope>,
        settings: &Settings,
    ) -> Result<Option<Solution>, Error> {
        let lowest = |best: &mut Option<(u64, Solution)>, matches: &[Solution], _| {
            let images = iproduct!(scope.symmetries.iter(), matches)
                .map(|(symmetry, solution)| solution.apply(symmetry));
            *best = images
                .map(|image| (self.lot(&image), image))
                .chain(*best)
                .min();
            Ok(())
        };
        let each = Traversal::of_matches(Arc::clone(scope)).sum(settings, lowest)?;
        Ok(each
            .into_iter()
            .flatten()
            .min()
            .map(|(_, solution)| solution))
    }

    fn lot(&self, solution: &Solution) -> u64 {
        let mix = |lot: u64, word: &[u8; 8]| {
            fastrand::Rng::with_seed(lot ^ u64::from_le_bytes(*word)).u64(..)
        };
        solution.words().fold(mix(self.seed, &[0; 8]), mix)
    }
}
