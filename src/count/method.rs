//! The two ways to a total, and the choice between them.

use super::tree;
use crate::board::Constraints;
use crate::error::Error;
use crate::expr::Goal;
use crate::join::Join;
use crate::runtime::{Needs, Settings};
use crate::tree::{Sample, Scope};

/// With at most so many rows to fill, the tree search ends before the join has got going.
const FEW_ROWS: usize = 14;
/// From this size on, the join is the faster on an open board.
const JOIN_WINS: usize = 16;
/// A few milliseconds.
const SAMPLE_STEPS: u64 = 20_000;
/// In seconds. A tree search that takes less is not worth comparing.
const BRIEF: f64 = 0.02;

/// A way to count. They share no counting code and give the same totals, so either checks the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Whichever of the others looks faster. The choice is the same on every machine.
    #[default]
    Fastest,
    /// Joins partial boards, and never sees a solution. It takes sizes up to 32, and only selections
    /// that allow or bar squares.
    Join,
    /// Walks the search tree.
    Tree,
}

impl Method {
    /// Fails if it cannot count the goal's matches.
    pub(crate) fn check(self, goal: &Goal) -> Result<(), Error> {
        match obstacle(goal).filter(|_| self == Self::Join) {
            Some(obstacle) => Err(Error::Refused(obstacle)),
            None => Ok(()),
        }
    }

    /// The join, if this method uses it.
    pub(crate) fn join(self, scope: &Scope, settings: &Settings) -> Result<Option<Join>, Error> {
        self.check(&scope.goal)?;
        let (size, constraints) = (scope.size(), &scope.goal.constraints);
        let join = || Join::new(size, &constraints.allowed);
        Ok(match (self, &scope.root) {
            (Self::Join, _) => Some(join()),
            (Self::Fastest, Some(root))
                if root.open() > FEW_ROWS && obstacle(&scope.goal).is_none() =>
            {
                if *constraints == Constraints::none(size) {
                    return Ok((size.get() >= JOIN_WINS).then(join));
                }
                let steps = Sample::take(&scope.rules, SAMPLE_STEPS, None, settings)?.work;
                let by_tree = steps * Sample::STEP * tree::share_searched(scope);
                (by_tree > BRIEF)
                    .then(join)
                    .filter(|join| join.seconds() < by_tree)
            }
            _ => None,
        })
    }

    pub(crate) fn needs(self, scope: &Scope, settings: &Settings) -> Result<Needs, Error> {
        let join = self.join(scope, settings)?;
        Ok(join.as_ref().map_or(Needs::TREE, Join::needs))
    }

    /// The number of matches.
    pub(crate) fn total(self, scope: &Scope, settings: &Settings) -> Result<u128, Error> {
        match self.join(scope, settings)? {
            Some(join) => join.total(settings.workers(join.needs())?, &settings.control),
            None => tree::total(scope, settings),
        }
    }
}

/// Why the join cannot count a goal's matches, if it cannot.
fn obstacle(goal: &Goal) -> Option<String> {
    let Constraints { size, allowed, .. } = goal.constraints;
    if size.get() > Join::LARGEST {
        Some(format!("the join takes sizes up to {}", Join::LARGEST))
    } else if goal.filter.is_some() || goal.constraints != Constraints::within(size, allowed) {
        Some("the join takes only conditions that allow or bar squares, such as a given queen or empty_center_4x4".into())
    } else {
        None
    }
}
