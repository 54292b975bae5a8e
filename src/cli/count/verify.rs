//! `count --verify`: the tree search gives the rows, and the join must find the same.

use itertools::Itertools;

use crate::cli::session::Session;
use crate::cli::watch::{Watch, in_words};
use crate::plan::Series;
use crate::{Count, Error, Estimate, Group, Settings};

pub const AGREED: &str = "join (total) and the tree search (tree_total) agree";

/// Fails unless the join can do every count.
pub fn by_join(counts: &[Count], settings: &Settings) -> Result<Series, Error> {
    Series::to_check_tree(counts, settings).map_err(|error| match error {
        Error::Refused(_) => Error::Refused(format!(
            "--verify needs both the join and the tree search, and {error}: leave --verify out"
        )),
        other => other,
    })
}

/// Says how long both methods will take, and runs the join on every size. Gives the join's rows,
/// and the estimate for the tree search.
pub fn first_pass(
    by_join: &Series,
    by_tree: &Series,
    session: &Session,
    piped: bool,
) -> Result<(Vec<Vec<Group>>, Estimate), Error> {
    let settings = &session.settings;
    let (joining, walking) = (by_join.estimate(settings)?, by_tree.estimate(settings)?);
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
    let joined = watch.over(|_| {
        by_join
            .0
            .iter()
            .map(|plan| plan.run(settings))
            .try_collect()
    })?;
    Ok((joined, walking))
}
