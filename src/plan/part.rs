//! One of the counts that a plan adds up.

use std::sync::Arc;

use hashbrown::HashMap;
use hashbrown::hash_map::Entry;

use super::marginal::Marginal;
use super::scan::ScanUnits;
use super::sums::Term;
use crate::board::{Constraints, Symmetries};
use crate::error::Error;
use crate::expr::{Goal, Question};
use crate::join::Join;
use crate::runtime::{Needs, Settings, Units};
use crate::tree::{Census, Scope, Traversal, TreeUnits, can_shift, tasks_for};

/// Past this size a search that does not prune is hopeless, whatever its symmetries.
const LARGEST_UNPRUNED: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Engine {
    Join,
    /// The join, with each solution written out.
    Scan,
    Tree,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Part {
    /// What is counted: the constraints for the engine, and the filter that is left.
    pub(crate) goal: Goal,
    pub(crate) engine: Engine,
    /// Without a census, the matches are only counted.
    pub(crate) census: Option<Census>,
    /// Those that the engine uses.
    pub(crate) symmetries: Symmetries,
    /// Where those may change the filter or a key, the images of each board that are evaluated and counted.
    pub(crate) images: Symmetries,
    /// Whether the tree uses the shifts of a torus too.
    pub(crate) is_shifted: bool,
    /// What the count adds to the answer.
    pub(crate) terms: Vec<Term>,
    /// The modelled time of a part of the tree, where progress must weigh it against others. Otherwise zero.
    pub(crate) seconds: f64,
}

impl Part {
    /// With every symmetry that the engine can use, and no terms yet.
    pub(crate) fn new(scope: &Scope, engine: Engine, census: Option<Census>) -> Self {
        let (n, keeping_keys) = (
            scope.size().get(),
            census.as_ref().map_or(Symmetries::ALL, Census::symmetries),
        );
        let keeping_all = scope.symmetries & keeping_keys;
        let tested = scope.rules.tests.as_ref().map(|tests| tests.lines.len());
        let sees_boards = census
            .iter()
            .flat_map(|census| &*census.keys)
            .any(|key| key.formula.is_none());
        let symmetries = match engine {
            Engine::Join | Engine::Scan => {
                Join::symmetries(scope.size(), &scope.goal.constraints.allowed)
                    .into_iter()
                    .collect()
            }
            _ if sees_boards || !scope.goal.ranks().is_empty() => keeping_all,
            // Early tests of a few lines cut more off than the symmetries that they break.
            _ if tested.is_some_and(|lines| 2 * lines <= n || n > LARGEST_UNPRUNED) => {
                scope.symmetries
            }
            _ => scope.keeping_constraints,
        };
        Self {
            goal: scope.goal.clone(),
            engine,
            symmetries,
            images: match engine {
                Engine::Join => Symmetries::IDENTITY,
                Engine::Scan | Engine::Tree => (keeping_all & symmetries)
                    .cosets(symmetries)
                    .map(|(first, _)| first)
                    .collect(),
            },
            is_shifted: engine == Engine::Tree && census.is_none() && can_shift(scope),
            census,
            terms: Vec::new(),
            seconds: 0.0,
        }
    }

    /// Whether each solution must be written out and looked at.
    pub(super) fn sees_solutions(&self) -> bool {
        self.census.is_some() || self.goal.filter.is_some()
    }

    /// Nothing unless it is a scan that writes out no solution.
    pub(super) fn marginal(&self) -> Option<Marginal<'_>> {
        (self.engine == Engine::Scan)
            .then(|| Marginal::of(&self.goal, &self.census, self.images))?
    }

    /// The engine must not be the tree.
    pub(crate) fn join(&self) -> Join {
        Join::new(self.goal.size(), &self.goal.constraints.allowed)
    }

    /// In the units of a join within its squares.
    pub(crate) fn scan(&self, join: Join) -> ScanUnits {
        ScanUnits::new(join, self.goal.clone(), self.census.clone(), self.images)
    }

    /// The same parts with no condition on ranks. Each different condition is settled once.
    pub(crate) fn settled(parts: &[Self], settings: &Settings) -> Result<Vec<Self>, Error> {
        let (mut parts, mut known) = (parts.to_vec(), HashMap::new());
        for part in parts
            .iter_mut()
            .filter(|part| !part.goal.ranks().is_empty())
        {
            let ranked = Question::everything(part.goal.size())
                .requiring(part.goal.filter.take().expect("ranks are in a filter"));
            let settled = match known.entry((ranked.size, ranked.whole())) {
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => entry.insert(ranked.settle(settings)?.goal()),
            };
            part.goal = settled.and(&part.goal);
        }
        Ok(parts)
    }

    /// Settles any ranks first.
    pub(crate) fn traversal(&self, settings: &Settings) -> Result<Traversal, Error> {
        let goal = Self::settled(std::slice::from_ref(self), settings)?
            .remove(0)
            .goal;
        Ok(self.traversal_of(Arc::new(Scope::new(goal))))
    }

    /// The same for a forecast, which cannot wait for ranks, and leaves out a filter that has any.
    pub(super) fn rough_traversal(&self) -> Traversal {
        self.traversal_of(Arc::new(Scope::new(match self.goal.ranks().is_empty() {
            true => self.goal.clone(),
            false => self.unfiltered(),
        })))
    }

    /// Ranks, once they are settled, may take a symmetry away.
    pub(super) fn traversal_of(&self, scope: Arc<Scope>) -> Traversal {
        Traversal::new(scope, self.symmetries, self.images, self.is_shifted)
    }

    /// Cut to suit the threads, for a run with no journal.
    pub(super) fn units(&self, settings: &Settings) -> Result<Box<dyn Units>, Error> {
        Ok(match self.engine {
            Engine::Join => Box::new(self.join()),
            Engine::Scan => Box::new(self.scan(self.join())),
            Engine::Tree => {
                let tasks = tasks_for(settings.workers(Needs::TREE)?.threads);
                Box::new(TreeUnits::new(
                    self.traversal(settings)?,
                    self.census.clone(),
                    tasks,
                    self.seconds,
                ))
            }
        })
    }

    pub(super) fn needs(&self) -> Needs {
        match self.engine {
            Engine::Join => self.join().needs(),
            Engine::Scan => self.join().scan_memory(),
            Engine::Tree => Needs::TREE,
        }
    }

    fn unfiltered(&self) -> Goal {
        Goal {
            constraints: self.goal.constraints.clone(),
            filter: None,
        }
    }
}

/// Whether the constraints only allow or bar squares.
pub(super) fn is_mask(constraints: &Constraints) -> bool {
    *constraints == Constraints::within(constraints.size, constraints.allowed)
}
