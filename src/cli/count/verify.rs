//! `count --verify`: the tree search gives the rows, and the join must find the same.

use itertools::Itertools;

use super::sum_of_estimates;
use crate::cli::session::Session;
use crate::cli::watch::{Watch, in_words};
use crate::{Count, Error, Estimate, Group, Plan, Settings};

pub const AGREED: &str = "join (total) and the tree search (tree_total) agree";

/// Fails unless the join can do every count.
pub fn checks(counts: &[Count], settings: &Settings) -> Result<Vec<Plan>, Error> {
    let checks = counts
        .iter()
        .map(|count| count.plan_to_check_tree(settings));
    checks.try_collect().map_err(|error| match error {
        Error::Refused(_) => Error::Refused(format!(
            "--verify needs both the join and the tree search, and {error}: leave --verify out"
        )),
        other => other,
    })
}

/// Says how long both methods will take, and runs the join on every size. Gives the join's rows,
/// and the estimate for the tree search.
pub fn first_pass(
    by_join: &[Plan],
    by_tree: &[Plan],
    session: &Session,
    piped: bool,
) -> Result<(Vec<Vec<Group>>, Estimate), Error> {
    let settings = &session.settings;
    let foresee = |plans: &[Plan]| sum_of_estimates(plans.iter(), |plan| plan.estimate(settings));
    let (joining, walking) = (foresee(by_join)?, foresee(by_tree)?);
    session.note(format_args!(
        "the join will take about {}, and checking it by the tree search about {}",
        in_words(joining.seconds),
        in_words(walking.seconds)
    ));
    let watch = Watch {
        session,
        estimate: &|_| Ok(joining),
        bar: true,
        if_nothing_yet: None,
        piped,
    };
    let joined = watch.over(|_| by_join.iter().map(|plan| plan.run(settings)).try_collect())?;
    Ok((joined, walking))
}
