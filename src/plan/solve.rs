//! Finding one solution.

use super::estimate::sample;
use super::explain::{Purpose, explain};
use super::ranks::settle;
use crate::board::{Size, Solution};
use crate::count::sum_over_matches;
use crate::error::Error;
use crate::query::{Question, Selection};
use crate::search::{Luck, Restarts, Scope, Settings, linear_solutions};

/// The steps of random search between two looks at whether it was cancelled: some milliseconds.
const SPELL: u64 = 1 << 14;
/// After so many, a power of two, the linear toroidal solutions are tried.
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

    /// Only one that matches. It fails if the selection makes no sense at this size.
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

    /// How it would search, in plain words.
    pub fn explain(&self) -> String {
        explain(&self.question, Purpose::One)
    }

    /// A match, or nothing once it has proved that there is none.
    pub fn run(&self, settings: &Settings) -> Result<Option<Solution>, Error> {
        let backend = settings.backend()?;
        let scope = Scope::new(settle(&self.question, settings)?.goal());
        let Some(root) = scope.root else {
            return Ok(None);
        };
        let is_wanted = |solution: &Solution| scope.passes(&[*solution])[0];
        let mut restarts = Restarts::new(&scope.rules, root, backend, self.seed);
        for spell in 1_u64.. {
            settings.control.check()?;
            match restarts.spend(SPELL, is_wanted) {
                Luck::Found(solution) => return Ok(Some(solution)),
                Luck::NoSolution => return Ok(None),
                Luck::NotYet if spell.is_power_of_two() => {}
                Luck::NotYet => continue,
            }
            let spent = spell * SPELL;
            if sample(&scope, false, spent.min(1 << 22) / 4, settings)?.work
                <= PATIENCE * spent as f64
            {
                break;
            }
            if spell == SPELLS_ON_A_TORUS && scope.goal.constraints.toroidal {
                let known = linear_solutions(&root, &scope.rules).filter(is_wanted);
                if let Some(solution) = known.min_by_key(|solution| self.lot(solution)) {
                    return Ok(Some(solution));
                }
            }
        }
        self.draw_from_all(&scope, settings)
    }

    /// The match with the lowest lot, which does not depend on the order in which they are found.
    fn draw_from_all(&self, scope: &Scope, settings: &Settings) -> Result<Option<Solution>, Error> {
        let lowest = |best: &mut Option<(u64, Solution)>, matches: &[Solution], _| {
            let images = itertools::iproduct!(matches, &scope.symmetries)
                .map(|(solution, &symmetry)| solution.apply(symmetry));
            *best = images
                .map(|image| (self.lot(&image), image))
                .chain(*best)
                .min();
        };
        let each = sum_over_matches(scope, &scope.symmetries, settings, lowest)?;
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
