//! The plans of one count over a range of sizes.

use std::fmt;

use itertools::Itertools;

use super::costs::Costs;
use super::count::Count;
use super::count_plan::Plan;
use super::estimate::Estimate;
use crate::error::Error;
use crate::join::Join;
use crate::runtime::Settings;

/// In the order of the sizes.
pub(crate) struct Series(pub(crate) Vec<Plan>);

impl Series {
    /// A size past the join's is planned first, so that its refusal comes at once.
    pub(crate) fn new(counts: &[Count], costs: &dyn Costs) -> Result<Self, Error> {
        let joinable =
            counts.partition_point(|count| count.asked.question.size.get() <= Join::LARGEST);
        let plan_each = |counts: &[Count]| {
            counts
                .iter()
                .map(|count| count.plan_by(costs))
                .collect::<Result<Vec<_>, _>>()
        };
        let large = plan_each(&counts[joinable..])?;
        Ok(Self([plan_each(&counts[..joinable])?, large].concat()))
    }
}

#[cfg_attr(not(feature = "cli"), expect(dead_code))]
impl Series {
    /// Refuses a size that would not fit, before the smaller ones are counted.
    pub(crate) fn check_memory(&self, settings: &Settings) -> Result<(), Error> {
        self.0
            .iter()
            .try_for_each(|plan| plan.check_memory(settings))
    }

    /// Beside a size that takes centuries the smaller ones are nothing, and sampling them would delay the warning.
    pub(crate) fn estimate(&self, settings: &Settings) -> Result<Estimate, Error> {
        const CENTURIES: f64 = 1e10;
        let each = self.0.iter().rev().map(|plan| plan.estimate(settings));
        each.process_results(|each| {
            each.take_while_inclusive(|one| one.seconds < CENTURIES)
                .sum()
        })
    }

    /// About the largest total after the first.
    pub(crate) fn largest_later_total(&self, settings: &Settings) -> Result<f64, Error> {
        // Totals grow with the size, but some sizes have no symmetric or toroidal solution at all.
        let mut last_few = self.0[1..].iter().rev().take(4);
        last_few.try_fold(0.0, |most, plan| {
            Ok(plan.foreseen_matches(settings)?.boards.max(most))
        })
    }
}

impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|plan| plan.fmt(f))
    }
}
