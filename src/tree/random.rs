//! Looks for one solution by short searches in random order.
//!
//! One unlucky queen near the top can keep a search busy for years, though most boards have a
//! solution within a few hundred steps. Starting again often makes that harmless.

use super::fewest::{Halt, Walk};
use super::node::Node;
use super::rules::Rules;
use crate::board::Solution;
use crate::error::Error;
use crate::runtime::{Control, any_bit};
use crate::simd::Backend;

/// The steps of random search between two looks at whether it was cancelled: some milliseconds.
pub(crate) const SPELL: u64 = 1 << 14;

/// How a spell of searching ended.
#[derive(Debug, PartialEq)]
pub(crate) enum Outcome {
    Found(Solution),
    /// One of the searches ran to its end.
    NoSolution,
    NotYet,
}

pub(crate) struct Restarts<'a> {
    rules: &'a Rules,
    root: Node,
    backend: Backend,
    random: fastrand::Rng,
    walk: Walk,
    started: u64,
    /// What the current search has left.
    steps: u64,
}

impl<'a> Restarts<'a> {
    pub(crate) fn new(rules: &'a Rules, root: Node, backend: Backend, seed: u64) -> Self {
        Self {
            rules,
            root,
            backend,
            random: fastrand::Rng::with_seed(seed),
            walk: Walk::default(),
            started: 0,
            steps: 0,
        }
    }

    /// The solutions in which each queen is the same step on from the last, round the edge. Random
    /// search is slow to find toroidal solutions on the largest boards, but every size that has any has these.
    pub(crate) fn linear_solutions(&self) -> impl Iterator<Item = Solution> {
        let (root, rules) = (self.root, self.rules);
        let n = rules.size().get();
        itertools::iproduct!(0..n, 0..n).filter_map(move |(first, step)| {
            let place = |node: Node, row| node.with_queen((row, (first + row * step) % n), rules);
            (0..n).try_fold(root, place).map(|node| node.board)
        })
    }

    /// Searches until it has a solution that `is_wanted`, or has shown that there is none.
    pub(crate) fn finish(
        mut self,
        control: &Control,
        is_wanted: impl Fn(&Solution) -> Result<bool, Error>,
    ) -> Result<Option<Solution>, Error> {
        loop {
            control.check()?;
            match self.spend(SPELL, &is_wanted)? {
                Outcome::Found(solution) => return Ok(Some(solution)),
                Outcome::NoSolution => return Ok(None),
                Outcome::NotYet => {}
            }
        }
    }

    /// Searches on for so many steps, for a solution that `is_wanted`.
    pub(crate) fn spend(
        &mut self,
        mut budget: u64,
        is_wanted: impl Fn(&Solution) -> Result<bool, Error>,
    ) -> Result<Outcome, Error> {
        if self.root.open() == 0 {
            let found = is_wanted(&self.root.board)?.then_some(self.root.board);
            return Ok(found.map_or(Outcome::NoSolution, Outcome::Found));
        }
        while budget > 0 {
            if self.steps == 0 {
                self.started += 1;
                self.steps = 2 * self.root.open() as u64 * luby(self.started);
                self.walk.start(&self.root, self.rules);
            }
            let granted = self.steps.min(budget);
            let (mut left, random) = (granted, &mut self.random);
            let any = |untried: u64| any_bit(untried, random);
            let halt = self.backend.run_scalar(
                #[inline(always)]
                || self.walk.next(self.rules, &mut left, any, |_| false),
            );
            self.steps -= granted - left;
            budget -= granted - left;
            match halt {
                Halt::Leaf if is_wanted(&self.walk.leaf().board)? => {
                    return Ok(Outcome::Found(self.walk.leaf().board));
                }
                Halt::Finished => return Ok(Outcome::NoSolution),
                _ => {}
            }
        }
        Ok(Outcome::NotYet)
    }
}

/// 1, 1, 2, 1, 1, 2, 4, 1, …: the lengths by Luby, Sinclair and Zuckerman, which spend equal time
/// on searches of every length.
fn luby(mut term: u64) -> u64 {
    while !(term + 1).is_power_of_two() {
        term -= (1 << term.ilog2()) - 1;
    }
    term.div_ceil(2)
}
