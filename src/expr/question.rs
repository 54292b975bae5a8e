//! A selection at one size, divided into what a search enforces and what is tested afterwards.

use std::sync::Arc;

use super::predicate::{Predicate, Rank, Ranked};
use crate::board::{Constraints, Size, Symmetry};

/// One thing that was asked for.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Clause {
    /// For people.
    pub(crate) words: String,
    pub(crate) predicate: Predicate,
}

/// The solutions of a size for which all the clauses hold.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Question {
    pub(crate) size: Size,
    pub(crate) clauses: Arc<[Clause]>,
}

/// The solutions that meet the constraints and pass the filter.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Goal {
    pub(crate) constraints: Constraints,
    pub(crate) filter: Option<Predicate>,
}

impl Question {
    pub(crate) fn everything(size: Size) -> Self {
        Self {
            size,
            clauses: Arc::default(),
        }
    }

    pub(crate) fn is_everything(&self) -> bool {
        self.predicates()
            .all(|predicate| *predicate == Predicate::Always(true))
    }

    pub(crate) fn and(&self, other: &Self) -> Self {
        self.with(self.clauses.iter().chain(&*other.clauses).cloned())
    }

    pub(crate) fn requiring(&self, predicate: Predicate) -> Self {
        let words = String::new();
        self.with(
            self.clauses
                .iter()
                .cloned()
                .chain([Clause { words, predicate }]),
        )
    }

    pub(crate) fn can_fail(&self) -> bool {
        self.predicates().any(Predicate::can_fail)
    }

    pub(crate) fn ranks(&self) -> Vec<Rank> {
        self.predicates().flat_map(Predicate::ranks).collect()
    }

    /// The same question without ranks, given what a listing shows about each.
    pub(crate) fn settled(&self, ranked: impl Fn(Rank) -> Option<Ranked>) -> Self {
        self.with(self.clauses.iter().map(|clause| Clause {
            words: clause.words.clone(),
            predicate: clause.predicate.settled(&ranked, self.size),
        }))
    }

    /// Leaves out the clauses about ranks, for a forecast that cannot wait for them.
    pub(crate) fn without_ranks(&self) -> Self {
        self.with(
            self.clauses
                .iter()
                .filter(|clause| clause.predicate.ranks().is_empty())
                .cloned(),
        )
    }

    /// As much as possible for the search, and the rest for the filter.
    pub(crate) fn goal(&self) -> Goal {
        self.untabulated_goal().tabulated()
    }

    /// The same with no table of attacks, which leaves the goal more symmetries and a longer filter.
    pub(crate) fn untabulated_goal(&self) -> Goal {
        // Together the clauses may say more than each alone, as when they contradict each other.
        let mut constraints = self.whole().implied(self.size).constraints;
        let mut rest = Vec::new();
        for predicate in self.predicates() {
            let implied = predicate.implied(self.size);
            constraints = constraints.and(&implied.constraints);
            rest.extend((!implied.is_exact).then(|| predicate.clone()));
        }
        Goal::new(constraints, Predicate::all(rest, self.size))
    }

    /// Goals that have the same matches between them: one for each side of an `or`, if that prunes more.
    pub(crate) fn alternatives(&self) -> Vec<Goal> {
        const MOST: usize = 16;
        let whole = self.goal();
        let split = |predicate: &Predicate| match predicate {
            Predicate::Any(sides) if sides.len() <= MOST => Some(Vec::from_iter(
                sides.iter().map(|side| self.requiring(side.clone()).goal()),
            )),
            _ => None,
        };
        let prunes_more = |goals: &Vec<Goal>| {
            goals
                .iter()
                .any(|goal| goal.constraints != whole.constraints)
        };
        let found = self.predicates().filter_map(split).find(prunes_more);
        found.unwrap_or_else(|| vec![whole])
    }

    /// All of it for the filter, for a search that has to find every solution.
    pub(crate) fn unpruned_goal(&self) -> Goal {
        Goal::new(Constraints::none(self.size), self.whole())
    }

    pub(crate) fn whole(&self) -> Predicate {
        Predicate::all(self.predicates().cloned(), self.size)
    }

    fn predicates(&self) -> impl Iterator<Item = &Predicate> {
        self.clauses.iter().map(|clause| &clause.predicate)
    }

    fn with(&self, clauses: impl Iterator<Item = Clause>) -> Self {
        Self {
            size: self.size,
            clauses: clauses.collect(),
        }
    }
}

impl Goal {
    fn new(constraints: Constraints, filter: Predicate) -> Self {
        Self {
            constraints,
            filter: Some(filter).filter(|filter| *filter != Predicate::Always(true)),
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.constraints.size
    }

    /// The solutions for which a predicate holds, with no table of attacks.
    pub(crate) fn of(predicate: &Predicate, size: Size) -> Self {
        let clause = |predicate: &Predicate| Clause {
            words: String::new(),
            predicate: predicate.clone(),
        };
        Question {
            size,
            clauses: predicate.factors().iter().map(clause).collect(),
        }
        .untabulated_goal()
    }

    /// The same goal, with what its filter says about each two queens among the constraints.
    pub(crate) fn tabulated(self) -> Self {
        let (size, mut constraints, mut rest) = (self.size(), self.constraints, Vec::new());
        for factor in self.filter.iter().flat_map(Predicate::factors) {
            let implied = factor.tabulated(size);
            rest.extend(
                implied
                    .as_ref()
                    .is_none_or(|own| !own.is_exact)
                    .then(|| factor.clone()),
            );
            constraints = implied
                .iter()
                .fold(constraints, |all, own| all.and(&own.constraints));
        }
        if !constraints.attacks.is_empty() {
            constraints.allowed = constraints.attacks.supported(constraints.allowed, size);
        }
        Self::new(constraints, Predicate::all(rest, size))
    }

    /// The matches of both.
    pub(crate) fn and(&self, other: &Self) -> Self {
        let mut both = match (&self.filter, &other.filter) {
            (Some(own), Some(others)) if own != others => Self::of(
                &Predicate::all([own.clone(), others.clone()], self.size()),
                self.size(),
            ),
            (Some(_), _) => self.clone(),
            (None, _) => other.clone(),
        };
        both.constraints = both
            .constraints
            .and(&self.constraints)
            .and(&other.constraints);
        both
    }

    /// The images of the matches, unless the symmetry may change the attacks or the filter's verdict.
    pub(crate) fn image(&self, symmetry: Symmetry) -> Option<Self> {
        let is_kept = |filter: &Predicate| filter.is_kept_by(symmetry, self.size());
        (self.constraints.attacks.is_kept_by(symmetry) && self.filter.iter().all(is_kept)).then(
            || {
                let mut image = self.clone();
                image.constraints.allowed = self.constraints.allowed.image(symmetry, self.size());
                image
            },
        )
    }

    pub(crate) fn ranks(&self) -> Vec<Rank> {
        self.filter.iter().flat_map(Predicate::ranks).collect()
    }
}
