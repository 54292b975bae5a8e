//! Grows many partial boards at once, and thins them out, for a guess at all solutions.
//!
//! A single random way down the tree nearly always dies, or weighs far too little or too much. Here the
//! boards with equally many open rows compete: a few are kept, each with a chance that follows its promise,
//! and each survivor's weight is divided by its chance. So the sum of the weights of the solutions is the
//! real number on average, whatever the promise is. Only square roots and the four basic operations are used,
//! which give the same on every machine.

use fastrand::Rng;
use itertools::{Itertools, izip};

use super::fewest::Branch;
use super::rules::Rules;
use super::task::{Start, Task};
use crate::board::Solution;
use crate::error::Error;
use crate::runtime::Control;

/// The ways to fill its tightest line that each board tries.
const TRIES: usize = 2;

type Weighed = (Task, f64);

/// Solutions that stand for all. They may fail a filter.
#[derive(Default)]
pub(crate) struct Population {
    pub(crate) solutions: Vec<Solution>,
    pub(crate) weights: Vec<f64>,
    /// The largest weight of any board on the way. If it is 1, nothing was left out.
    pub(crate) heaviest: f64,
}

impl Population {
    /// With about `most` boards at each depth.
    pub(crate) fn grow(
        rules: &Rules,
        most: usize,
        mut random: Rng,
        control: &Control,
    ) -> Result<Self, Error> {
        let mut grown = Self {
            heaviest: 1.0,
            ..Self::default()
        };
        let Some(root) = rules.root().and_then(|root| root.tested(rules)) else {
            return Ok(grown);
        };
        let root = Task::new(&root, rules);
        let mut by_open_rows = vec![Vec::new(); root.open()];
        let mut boards = vec![(root, 1.0)];
        while !by_open_rows.is_empty() {
            control.check()?;
            let kept = thinned(boards, most, &mut random);
            let tries = TRIES.max(most / kept.len().max(1));
            for (task, weight) in kept {
                let (parts, scale) = some_parts(&task, tries, rules, &mut random);
                grown.heaviest = grown.heaviest.max(weight * scale);
                for part in parts {
                    by_open_rows[part.open()].push((part, weight * scale));
                }
            }
            boards = by_open_rows.pop().unwrap_or_default();
        }
        for (task, weight) in boards {
            let (solution, weight) = match &task.0 {
                Start::Queens(node) => (node.board, weight),
                Start::Folded(folding, cells) => (
                    folding.unfold_one(cells, random.u32(..)),
                    weight * cells.weight() as f64,
                ),
            };
            grown.solutions.push(solution);
            grown.weights.push(weight);
            grown.heaviest = grown.heaviest.max(weight);
        }
        Ok(grown)
    }
}

/// What comes of trying a few of the ways to split a task, and how many each stands for.
fn some_parts(task: &Task, tries: usize, rules: &Rules, random: &mut Rng) -> (Vec<Task>, f64) {
    fn some<T>(mut all: Vec<T>, tries: usize, random: &mut Rng) -> (Vec<T>, f64) {
        let (ways, tries) = (all.len(), tries.min(all.len()));
        for at in 0..tries {
            all.swap(at, random.u32(at as u32..ways as u32) as usize);
        }
        all.truncate(tries);
        (all, ways.max(1) as f64 / tries.max(1) as f64)
    }
    let Start::Queens(node) = &task.0 else {
        return some(task.split(rules), tries, random);
    };
    let places = Branch::fewest(node, rules).places().collect();
    let (places, scale) = some(places, tries, random);
    let part = |place| {
        Some(Task::new(
            &node.with_queen(place, rules)?.tested(rules)?,
            rules,
        ))
    };
    (places.into_iter().filter_map(part).collect(), scale)
}

/// About how many solutions a task has, beside others with as many open rows. The root is a fit.
fn promise(task: &Task) -> f64 {
    match &task.0 {
        Start::Queens(node) => {
            let choices = node.free_by_row().map(|free| f64::from(free.count_ones()));
            choices.product::<f64>().sqrt()
        }
        Start::Folded(_, cells) => cells.weight() as f64,
    }
}

/// About `most` of the boards. One that promises more than its share is kept for sure.
fn thinned(boards: Vec<Weighed>, most: usize, random: &mut Rng) -> Vec<Weighed> {
    if boards.len() <= most {
        return boards;
    }
    let worths = boards.iter().map(|(task, weight)| weight * promise(task));
    let (worths, mut share) = (worths.collect_vec(), f64::INFINITY);
    // The boards that are sure take fewer places than they are worth, which leaves more for the rest.
    for _ in 0..4 {
        let unsure = worths.iter().filter(|&&worth| worth < share);
        let sure = worths.len() - unsure.clone().count();
        share = share.min(unsure.sum::<f64>() / most.saturating_sub(sure).max(1) as f64);
    }
    // One random number serves all, so that relatives are kept in their due number.
    let mut due = random.f64();
    let keep = |((task, weight), worth): (Weighed, f64)| {
        let chance = (worth / share).min(1.0);
        due += chance;
        (due >= 1.0).then(|| {
            due -= 1.0;
            (task, weight / chance)
        })
    };
    izip!(boards, worths).filter_map(keep).collect()
}
