//! Asking how many matches have a queen on each square.

use super::count::Count;
use super::estimate::Estimate;
use super::planner::Method;
use crate::board::Size;
use crate::error::Error;
use crate::expr::Selection;
use crate::runtime::Settings;
use crate::tree::Traversal;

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
pub struct Heatmap(Count);

impl Heatmap {
    /// Of all solutions of a size. Past size 32 it is refused, unless a selection prunes the search.
    pub fn new(size: Size) -> Self {
        // Only the tree sees the queens, so the plan is that of its total.
        Self(Count::new(size).classes(false).method(Method::Tree))
    }

    /// Only the solutions that match. Fails if the selection makes no sense at this size.
    pub fn select(self, selection: &Selection) -> Result<Self, Error> {
        self.0.select(selection).map(Self)
    }

    /// The rows from the top, and each row from the left.
    pub fn run(&self, settings: &Settings) -> Result<Vec<Vec<u128>>, Error> {
        let plan = self.0.plan(settings)?;
        if let Some(part) = plan.parts.first().filter(|part| !part.is_shifted) {
            return Traversal::of_matches(part.traversal(settings)?.scope).heatmap(settings);
        }
        // With no match, or with every shift of each, all squares have the same count.
        let n = plan.size().get();
        Ok(vec![vec![plan.run(settings)?[0].1.total / n as u128; n]; n])
    }

    /// The plan, in plain words.
    pub fn explain(&self) -> Result<String, Error> {
        self.0.explain()
    }

    /// Roughly how many solutions match, and how long the run takes.
    pub fn estimate(&self, settings: &Settings) -> Result<Estimate, Error> {
        self.0.estimate(settings)
    }
}
