//! The boards of one size of a sampled dataset.

use hashbrown::HashMap;
use serde::{Deserialize, Serialize};

use crate::board::Solution;
use crate::plan::SampleMethod;

/// How a dataset's boards are drawn, as its manifest stores it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Sampling {
    pub(super) count: u64,
    pub(super) seed: u64,
    pub(super) method: SampleMethod,
}

#[derive(Debug)]
pub(super) struct Drawn {
    /// All different, in the order in which they were drawn.
    pub(super) solutions: Vec<Solution>,
    /// The smallest of those in each class, in the order in which the classes first came.
    pub(super) firsts: Vec<Solution>,
    /// By canonical form: the class's place among those, and how many of its members were drawn.
    classes: HashMap<Solution, (usize, u8)>,
}

impl Drawn {
    pub(super) fn new(solutions: Vec<Solution>) -> Self {
        let (mut firsts, mut classes) = (Vec::new(), HashMap::new());
        for &solution in &solutions {
            let (place, members) = classes
                .entry(solution.canonical())
                .or_insert((firsts.len(), 0_u8));
            *members += 1;
            match firsts.get_mut(*place) {
                Some(first) => *first = solution.min(*first),
                None => firsts.push(solution),
            }
        }
        Self {
            solutions,
            firsts,
            classes,
        }
    }

    pub(super) fn members_of(&self, canonical: &Solution) -> u8 {
        self.classes[canonical].1
    }
}
