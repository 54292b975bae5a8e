//! Asking how many matches have a queen on each square.

use std::sync::Arc;

use super::approximation::{Approximation, by_square, if_brief};
use super::costs::{Costs, LOOKING, Modelled};
use super::count::Count;
use super::count_plan::{Method, Plan};
use super::estimate::Estimate;
use super::explain_count::BY_SQUARE;
use super::part::{Engine, Part};
use super::planner::joining;
use crate::board::Size;
use crate::error::Error;
use crate::expr::Selection;
use crate::join::HEATMAP_SLOWING;
#[cfg(feature = "routes")]
use crate::runtime::Needs;
use crate::runtime::Settings;
use crate::tree::{Scope, Traversal};

/// For each square, the number of solutions with a queen there.
///
/// ```
/// use queens::{Heatmap, Settings, Size};
///
/// let counts = Heatmap::new(Size::new(8)?).run(&Settings::new())?;
/// assert_eq!(counts[0], [4, 8, 16, 18, 18, 16, 8, 4]);
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Heatmap {
    total: Count,
    may_join: bool,
}

impl Heatmap {
    /// Of all solutions of a size. Past size 32 it is refused, unless a selection prunes the search.
    pub fn new(size: Size) -> Self {
        // A rewriting would merge images, whose queens stand on other squares.
        Self {
            total: Count::new(size).classes(false).method(Method::Tree),
            may_join: true,
        }
    }

    /// Only the solutions that match. Fails if the selection makes no sense at this size.
    pub fn select(self, selection: &Selection) -> Result<Self, Error> {
        let total = self.total.select(selection)?;
        Ok(Self { total, ..self })
    }

    #[cfg(feature = "routes")]
    pub(crate) fn may_join(self, may_join: bool) -> Self {
        Self { may_join, ..self }
    }

    /// The rows from the top, and each row from the left.
    pub fn run(&self, settings: &Settings) -> Result<Vec<Vec<u128>>, Error> {
        let plan = self.plan(settings)?;
        match plan.parts.first().filter(|part| !part.is_shifted) {
            Some(part) if part.engine == Engine::Join => return part.join().heatmap(settings),
            Some(part) => {
                return Traversal::of_matches(part.traversal(settings)?.scope).heatmap(settings);
            }
            None => {}
        }
        // With no match, or with every shift of each, all squares have the same count.
        let n = plan.size().get();
        Ok(vec![vec![plan.run(settings)?[0].1.total / n as u128; n]; n])
    }

    /// Estimates the same counts from random boards. That takes seconds at any size to 64, and adds 1 to
    /// [`Control::work`](crate::Control::work). A short heatmap is simply run.
    pub fn approximate(&self, settings: &Settings) -> Result<Vec<Vec<Approximation>>, Error> {
        if if_brief(self.plan(settings), LOOKING, settings)?.is_none() {
            return by_square(&self.total.asked.question, settings);
        }
        let rows = self.run(&settings.aside())?.into_iter();
        settings.control.add_work(1.0);
        Ok(rows
            .map(|row| row.into_iter().map(Approximation::exactly).collect())
            .collect())
    }

    /// The plan, in plain words.
    pub fn explain(&self) -> Result<String, Error> {
        let plan = self.plan(&Settings::new())?;
        let squares = match plan.parts.first() {
            Some(part) if part.engine == Engine::Join => BY_SQUARE,
            Some(part) if !part.is_shifted => "The queens of each match are counted by square.",
            _ => "Each square has the total divided by the size.",
        };
        Ok(format!("{plan}  {squares}\n"))
    }

    /// Roughly how many solutions match, and how long the run takes.
    pub fn estimate(&self, settings: &Settings) -> Result<Estimate, Error> {
        let plan = self.plan(settings)?;
        let mut estimate = plan.estimate(settings)?;
        if plan.parts.iter().any(|part| part.engine == Engine::Join) {
            estimate.seconds *= HEATMAP_SLOWING;
        }
        Ok(estimate)
    }

    /// The memory that a run takes, and the least of its modelled seconds.
    #[cfg(feature = "routes")]
    pub(crate) fn demands(&self, settings: &Settings) -> Result<(Needs, f64), Error> {
        let plan = self.plan(settings)?;
        let joins = plan.parts.iter().filter(|part| part.engine == Engine::Join);
        let needs = Needs::largest(joins.map(|part| part.join().scan_memory()));
        Ok((needs, plan.sure_seconds(settings)?))
    }

    /// That of the total by the tree, or by the join if that can take the same part and looks quicker.
    fn plan(&self, settings: &Settings) -> Result<Plan, Error> {
        let (mut plan, costs) = (self.total.plan(settings)?, Modelled(settings));
        if let [part] = &mut plan.parts[..]
            && self.may_join
            && joining(&part.goal, &None) == Some(Engine::Join)
        {
            let scope = Arc::new(Scope::new(part.goal.clone()));
            let joined = Part {
                terms: part.terms.clone(),
                ..Part::new(&scope, Engine::Join, None)
            };
            if HEATMAP_SLOWING * costs.running(&joined, &scope)?
                < LOOKING * costs.running(part, &scope)?
            {
                *part = joined;
            }
        }
        Ok(plan)
    }
}
