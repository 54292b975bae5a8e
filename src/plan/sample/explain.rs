//! The plan of a sample, in plain words.

use super::plan::{SamplePlan, Walking};
use crate::error::Error;
use crate::plan::explain::{Rest, conditions, under_size};
use crate::plan::part::Engine;
use crate::runtime::Settings;

impl SamplePlan {
    pub(super) fn explain(&self, settings: &Settings) -> Result<String, Error> {
        let (rest, how) = match &self.walk {
            Some(Walking { walk, test, .. }) => (
                test.as_ref().map_or(Rest::PRUNED, |_| Rest::AllTested),
                format!(
                    "The draw is approximate: a walk moves the queens, with {} trips from board to board.",
                    walk.trips
                ),
            ),
            None => {
                let exact = self.exact(settings)?;
                let (is_early, how) =
                    match (self.by_urn(exact), exact.urn.0.engine, exact.pool.0.engine) {
                        (Some(_), Engine::Join, _) => (
                            false,
                            "the join counts its units, and again those that are drawn",
                        ),
                        (Some(_), ..) => (
                            false,
                            "the tree search counts its tasks, and again those that are drawn",
                        ),
                        (None, _, Engine::Scan) => (
                            false,
                            "the scan gives each match a lot, and the lowest are kept",
                        ),
                        (None, ..) => (
                            true,
                            "the tree search gives each match a lot, and the lowest are kept",
                        ),
                    };
                (
                    Rest::Tested {
                        has_tables: true,
                        is_early,
                    },
                    format!("The draw is exact: {how}."),
                )
            }
        };
        let mut lines = conditions(&self.request.question, |_| rest);
        lines.push(how);
        lines.extend(
            self.request
                .fundamental
                .then(|| "Each class has the same chance, and comes as its smallest match.".into()),
        );
        Ok(under_size(&self.request.question, lines))
    }
}
