//! Walking the whole tree in any order, under some of its symmetries.

use std::sync::{Arc, OnceLock};

use itertools::Itertools;

use super::rules::Rules;
use super::scope::Scope;
use super::symmetric::weighted_tasks;
use super::task::{Task, spread};
use super::worker::{Sink, TreeWorker};
use crate::board::{Constraints, Solution, Symmetries};
use crate::error::Error;
use crate::runtime::{Needs, Settings, Workers, share_out};

/// Using the eight symmetries leaves a fifth of the work, not an eighth.
pub(crate) const SYMMETRY_LOSS: f64 = 1.6;
/// Tasks differ much in size, so each thread needs many for all to finish together.
const TASKS_A_THREAD: usize = 128;

/// A search that meets each match, or one that stands for it, once.
#[derive(Clone)]
pub(crate) struct Traversal {
    pub(crate) scope: Arc<Scope>,
    /// The scope's, with its early tests only if the symmetries keep the filter.
    pub(crate) rules: Arc<Rules>,
    /// A group of symmetries. Of boards that they turn into each other, only one is searched.
    symmetries: Symmetries,
    /// The images of each board that count: one for each way in which the symmetries may change a verdict or a key.
    pub(crate) images: Symmetries,
    /// Whether only boards with a queen on the centre are searched. See `can_shift`.
    pub(crate) is_shifted: bool,
}

impl Traversal {
    /// Under those of the symmetries that the scope has. With images, they need not keep its filter.
    pub(crate) fn new(
        scope: Arc<Scope>,
        symmetries: Symmetries,
        images: Symmetries,
        is_shifted: bool,
    ) -> Self {
        let symmetries = symmetries
            & if images == Symmetries::IDENTITY {
                scope.symmetries
            } else {
                scope.keeping_constraints
            };
        Self {
            rules: match symmetries & scope.symmetries == symmetries {
                true => Arc::clone(&scope.rules),
                false => Arc::new(scope.rules.without_tests()),
            },
            symmetries,
            images,
            is_shifted: is_shifted && can_shift(&scope),
            scope,
        }
    }

    /// Under every symmetry that turns each match into a match.
    pub(crate) fn of_matches(scope: Arc<Scope>) -> Self {
        Self::new(scope, Symmetries::ALL, Symmetries::IDENTITY, false)
    }

    pub(crate) fn symmetries(&self) -> Symmetries {
        self.symmetries
    }

    /// Tasks with weights, which are right for any sum that the symmetries do not change.
    pub(crate) fn tasks(&self) -> Vec<(Task, u64)> {
        let (n, rules) = (self.scope.size().get(), &*self.scope.rules);
        let (root, shifts) = match self.scope.root {
            Some(root) if self.is_shifted => (root.with_queen((n / 2, n / 2), rules), n as u64),
            root => (root, 1),
        };
        let mut tasks = weighted_tasks(root, &self.symmetries.iter().collect_vec(), rules);
        tasks.iter_mut().for_each(|(_, weight)| *weight *= shifts);
        tasks
    }

    /// How many matches one stands for, at most. A turn that they must all have gives no others.
    pub(crate) fn equivalents(&self) -> usize {
        let turns = 1 + self.scope.goal.constraints.turn.rotations().len();
        (self.symmetries.len() / turns).max(1)
    }

    /// About how much of the whole tree is walked.
    pub(crate) fn share(&self) -> f64 {
        let shifts = if self.is_shifted {
            self.scope.size().get()
        } else {
            1
        };
        (SYMMETRY_LOSS / self.equivalents() as f64).min(1.0) / shifts as f64
    }

    /// Has `add` take in the matches with their weight. Each thread gives its own sum. The symmetries
    /// must keep the filter.
    pub(crate) fn sum<R: Default + Send>(
        &self,
        settings: &Settings,
        add: impl Fn(&mut R, &[Solution], u64) -> Result<(), Error> + Sync,
    ) -> Result<Vec<R>, Error> {
        let (workers, control, failure) = (
            settings.workers(Needs::TREE.and_each_thread(self.scope.register_bytes()))?,
            &settings.control,
            OnceLock::new(),
        );
        let sums = run_tasks(
            workers,
            &self.rules,
            self.tasks(),
            &|| control.is_cancelled() || failure.get().is_some(),
            |worker, task, weight, sum| {
                let mut spare = Vec::new();
                let mut take = |found: &[Solution]| {
                    let added = self
                        .scope
                        .matches(found, &mut spare, workers.backend)
                        .and_then(|matches| {
                            control.advance(weight * matches.len() as u64);
                            add(sum, matches, weight)
                        });
                    added.unwrap_or_else(|error| drop(failure.set(error)));
                };
                worker.run(task, Sink::List(&mut take));
            },
        );
        control.check()?;
        failure.into_inner().map_or(Ok(sums), Err)
    }
}

/// A toroidal solution stays one when it is shifted sideways. So if nothing else is asked, each
/// square of a row has equally many, and those with a queen on the centre keep every symmetry.
pub(crate) fn can_shift(scope: &Scope) -> bool {
    let only_toroidal = Constraints {
        toroidal: true,
        ..Constraints::none(scope.size())
    };
    scope.goal.constraints == only_toroidal && scope.goal.filter.is_none()
}

/// How many tasks keep so many threads busy to the end.
pub(crate) fn tasks_for(threads: usize) -> usize {
    match threads {
        1 => 0,
        _ => TASKS_A_THREAD * threads.min(256),
    }
}

/// Cuts the tasks up, and has `work` done on each part with its task's tag. Each thread adds to a
/// result of its own.
pub(super) fn run_tasks<T: Copy + Sync, R: Default + Send>(
    workers: Workers,
    rules: &Rules,
    tasks: Vec<(Task, T)>,
    give_up: &(dyn Fn() -> bool + Sync),
    work: impl Fn(&mut TreeWorker, &Task, T, &mut R) + Sync,
) -> Vec<R> {
    let tasks = spread(tasks, tasks_for(workers.threads), rules);
    let numbers = (0..tasks.len() as u64).collect_vec();
    share_out(&numbers, None, workers.threads, |own| {
        let mut worker = TreeWorker::new(rules, workers.backend, give_up);
        let mut result = R::default();
        for number in own.take_while(|_| !give_up()) {
            let (task, tag) = &tasks[number as usize];
            work(&mut worker, task, *tag, &mut result);
        }
        result
    })
}
