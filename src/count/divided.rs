//! Counts as lists of units.

use itertools::Itertools;

use super::census::{Groups, Tally};
use super::method::Method;
use super::parts::weighted_parts;
use super::tree::{for_matches, parts_of_total, share_searched};
use crate::error::Error;
use crate::field::{Boards, Field};
use crate::runtime::{Control, Needs, Settings};
use crate::simd::Backend;
use crate::tree::{
    Divided, GiveUp, Scope, Sink, Task, TreeWorker, UnitWorker, Yield, spread, tree_units,
};

/// Writing a unit's record takes under a hundredth of this.
const SECONDS_EACH: f64 = 0.002;
/// Every process of a job makes them all.
const MOST_UNITS: usize = 1 << 18;
/// With its places in the queues that cut it up.
const BYTES_A_UNIT: f64 = 750.0;

struct Tree {
    scope: Scope,
    tasks: Vec<(Task, u64)>,
    seconds: f64,
    census: Option<Census>,
}

#[derive(Clone, Copy)]
struct Census {
    by: Option<Field>,
    classes: bool,
}

/// Each unit yields one number.
pub(crate) fn divide_total(
    scope: Scope,
    method: Method,
    settings: &Settings,
) -> Result<Box<dyn Divided>, Error> {
    Ok(match method.join(&scope, settings)? {
        Some(join) => Box::new(join),
        None => Box::new(Tree::new(parts_of_total(&scope), scope, None, settings)?),
    })
}

/// Each unit yields fours of numbers, in order: the field's code, an orbit size, how many members of
/// such a class have that code and match, and the number of those matches. Without `classes` the
/// middle two are zero.
pub(crate) fn divide_census(
    scope: Scope,
    by: Option<Field>,
    classes: bool,
    settings: &Settings,
) -> Result<Box<dyn Divided>, Error> {
    let census = Census { by, classes };
    let symmetries = census.with_groups(|groups| groups.symmetries(&scope));
    let parts = weighted_parts(scope.root, symmetries, &scope.rules);
    Ok(Box::new(Tree::new(parts, scope, Some(census), settings)?))
}

impl Census {
    fn with_groups<T>(self, work: impl FnOnce(&Groups<u8>) -> T) -> T {
        let one_group = |boards: &Boards| vec![0; boards.solutions.len()];
        work(&Groups {
            key: &|boards| {
                self.by
                    .map_or_else(|| one_group(boards), |field| field.codes(boards))
            },
            is_shared_by_class: self.by.is_none_or(Field::is_shared_by_class),
        })
    }
}

impl Tree {
    fn new(
        parts: Vec<(Task, u64)>,
        scope: Scope,
        census: Option<Census>,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let (enough, seconds) =
            tree_units(&scope.rules, share_searched(&scope), SECONDS_EACH, settings)?;
        let enough = enough.min(MOST_UNITS);
        let needs = Needs::TREE.and_shared(enough as f64 * BYTES_A_UNIT);
        needs
            .fit(1)
            .map_err(|short| short.refusal("the list of this job's units"))?;
        Ok(Self {
            tasks: spread(parts, enough, &scope.rules),
            scope,
            seconds,
            census,
        })
    }

    fn total(&self, worker: &mut TreeWorker, &(ref task, weight): &(Task, u64)) -> Vec<u128> {
        let mut found = 0;
        match self.scope.goal.filter {
            None => worker.run(task, Sink::Count(&mut |more| found += u128::from(more))),
            Some(_) => for_matches(&self.scope, worker, task, |matches| {
                found += matches.len() as u128
            }),
        }
        vec![found * u128::from(weight)]
    }

    fn census(
        &self,
        census: Census,
        worker: &mut TreeWorker,
        &(ref task, weight): &(Task, u64),
    ) -> Vec<u128> {
        let mut tally = Tally::new();
        census.with_groups(|groups| {
            for_matches(&self.scope, worker, task, |matches| {
                groups.tally(&self.scope, census.classes, (matches, weight), &mut tally)
            });
        });
        let fours = tally.into_iter().map(|((code, share), matches)| {
            [
                code.into(),
                share.orbit_size.into(),
                share.members.into(),
                matches,
            ]
        });
        fours.sorted().flatten().collect()
    }
}

impl Divided for Tree {
    fn method(&self) -> &'static str {
        "tree"
    }

    fn units(&self) -> u64 {
        self.tasks.len() as u64
    }

    fn seconds(&self, _: u64) -> f64 {
        self.seconds / self.tasks.len() as f64
    }

    fn outline(&self, note: &mut dyn FnMut(u64)) {
        for (task, weight) in &self.tasks {
            task.outline(note);
            note(*weight);
        }
    }

    fn worker<'a>(
        &'a self,
        backend: Backend,
        _: &'a Control,
        give_up: GiveUp<'a>,
    ) -> UnitWorker<'a> {
        let mut worker = TreeWorker::new(&self.scope.rules, backend, give_up);
        Box::new(move |unit| {
            let task = &self.tasks[unit as usize];
            let numbers = match self.census {
                None => self.total(&mut worker, task),
                Some(census) => self.census(census, &mut worker, task),
            };
            Yield {
                numbers,
                ..Yield::default()
            }
        })
    }
}
