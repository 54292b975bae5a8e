//! A selection at one size, divided into what a search enforces and what is tested afterwards.

use std::sync::Arc;

use super::predicate::{Predicate, Rank, Ranked};
use crate::board::{Constraints, Place, Size};

/// One thing that was asked for.
#[derive(Clone, Debug)]
pub(crate) struct Clause {
    /// For people.
    pub(crate) words: String,
    pub(crate) predicate: Predicate,
}

/// The solutions of a size for which all the clauses hold.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub(crate) size: Size,
    pub(crate) clauses: Arc<[Clause]>,
}

/// The solutions that meet the constraints and pass the filter.
#[derive(Clone)]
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

    pub(crate) fn with_queen(&self, place: Place) -> Self {
        self.requiring(Predicate::queen_on(place, self.size))
    }

    fn requiring(&self, predicate: Predicate) -> Self {
        let words = String::new();
        self.with(
            self.clauses
                .iter()
                .cloned()
                .chain([Clause { words, predicate }]),
        )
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
}
