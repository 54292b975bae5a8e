//! Exact draws from a count: a random place within the total names a unit, and a solution of that.
//!
//! A count's weights are right only for whole classes, so each solution is then turned at random.

use std::sync::{Arc, Mutex};

use fastrand::Rng;
use itertools::{Itertools, izip};

use crate::board::{Solution, Symmetries};
use crate::error::Error;
use crate::join::Join;
use crate::plan::part::{Engine, Part};
use crate::runtime::{Settings, Units, run_units, visit_units};
use crate::tree::{Scope, TreeUnits};

/// The boards of a seed depend on the tasks, so their number cannot follow the threads.
const TASKS: usize = 1024;

/// From a unit, its weight and some places within that, to their solutions.
type UnitDrawer<'a> = dyn FnMut(u64, u128, &[u128]) -> Vec<Solution> + 'a;

enum Counter {
    Join(Box<Join>),
    Tree(Box<TreeUnits>),
}

pub(super) struct Urn {
    counter: Counter,
    symmetries: Symmetries,
    /// The weight before each unit, and at last that of all.
    before: Vec<u128>,
}

impl Counter {
    fn units(&self) -> &dyn Units {
        match self {
            Self::Join(join) => &**join,
            Self::Tree(tasks) => &**tasks,
        }
    }
}

impl Urn {
    /// Counts a part, which has no filter, and takes about so many seconds.
    pub(super) fn fill(part: &Part, seconds: f64, settings: &Settings) -> Result<Self, Error> {
        let counter = match part.engine {
            Engine::Tree => {
                let traversal = part.traversal_of(Arc::new(Scope::new(part.goal.clone())));
                Counter::Tree(Box::new(TreeUnits::new(traversal, None, TASKS, seconds)))
            }
            _ => Counter::Join(Box::new(part.join())),
        };
        let units = counter.units();
        let weights = Mutex::new(vec![0; units.len() as usize + 1]);
        let all = (0..units.len()).collect_vec();
        run_units(units, &all, settings, &|_| (), |unit, result, _| {
            weights.lock().expect("no thread has panicked")[unit as usize + 1] = result.numbers[0];
            true
        })?;
        let mut before = weights.into_inner().expect("no thread has panicked");
        (1..before.len()).for_each(|unit| before[unit] += before[unit - 1]);
        Ok(Self {
            counter,
            symmetries: part.symmetries,
            before,
        })
    }

    pub(super) fn solutions(&self) -> u128 {
        self.weight() / u128::from(self.counter.units().divisor())
    }

    pub(super) fn weight(&self) -> u128 {
        self.before[self.before.len() - 1]
    }

    /// There must be a solution. Each board adds `each` to the control's work.
    pub(super) fn draw(
        &self,
        len: usize,
        random: &mut Rng,
        each: f64,
        settings: &Settings,
    ) -> Result<Vec<Solution>, Error> {
        let places = (0..len).map(|order| (random.u128(..self.weight()), order));
        let (places, orders): (Vec<_>, Vec<_>) = places.sorted_unstable().unzip();
        let (sorted, symmetries) = (
            self.at(&places, each, settings)?,
            self.symmetries.iter().collect_vec(),
        );
        let mut boards = sorted.clone();
        for (board, order) in izip!(sorted, orders) {
            boards[order] = board.apply(symmetries[random.u8(..symmetries.len() as u8) as usize]);
        }
        Ok(boards)
    }

    /// The solutions at some places, which are in order.
    pub(super) fn at(
        &self,
        places: &[u128],
        each: f64,
        settings: &Settings,
    ) -> Result<Vec<Solution>, Error> {
        let unit_of = |&place: &u128| self.before.partition_point(|&own| own <= place) as u64 - 1;
        let units = places.iter().map(unit_of).dedup().collect_vec();
        let drawn = visit_units(self.counter.units(), &units, settings, |context, own| {
            let mut drawer: Box<UnitDrawer> = match &self.counter {
                Counter::Tree(tasks) => Box::new(tasks.drawer(context)),
                Counter::Join(join) => {
                    let mut drawer = join.drawer(context);
                    Box::new(move |unit, _, places| drawer(unit, places))
                }
            };
            let draw = |unit: u64| {
                let [start, end] = [0, 1].map(|next| self.before[unit as usize + next]);
                let [first, last] =
                    [start, end].map(|at| places.partition_point(|&place| place < at));
                let within = places[first..last].iter().map(|place| place - start);
                let boards = drawer(unit, end - start, &within.collect_vec());
                context.control.add_work(each * boards.len() as f64);
                (unit, boards)
            };
            own.map(draw).collect_vec()
        })?;
        let by_unit = drawn.into_iter().flatten().sorted_by_key(|&(unit, _)| unit);
        let boards = by_unit.flat_map(|(_, boards)| boards).collect_vec();
        assert_eq!(
            boards.len(),
            places.len(),
            "a unit counts the same each time"
        );
        Ok(boards)
    }
}
