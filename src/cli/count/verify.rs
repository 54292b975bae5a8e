//! `count --verify`: the tree search gives the rows, and the join must find the same totals.

use crate::{Count, Error, Estimate, Field, Method, Settings, Size};
use itertools::{EitherOrBoth, Itertools};

use super::{Arguments, Group, groups, sum_of_estimates};
use crate::cli::session::Session;
use crate::cli::watch::{Watch, in_words};

pub const AGREED: &str = "join (total) and the tree search (tree_total) agree";

pub fn by_join(count: &Count) -> Count {
    count.clone().method(Method::Join)
}

/// Fails unless the join can do every count.
pub fn check(counts: &[Count], by: Option<Field>) -> Result<(), Error> {
    let checked = counts.iter().try_for_each(|count| by_join(count).check(by));
    checked.map_err(|error| {
        Error::Refused(format!(
            "--verify needs both the join and the tree search, and {error}: leave --verify out"
        ))
    })
}

/// Says how long both methods will take, and runs the join on every size. It gives the join's
/// totals, and the estimate for the tree search.
pub fn first_pass(
    arguments: &Arguments,
    counts: &[Count],
    session: &Session,
    piped: bool,
) -> Result<(Vec<Vec<Group>>, Estimate), Error> {
    let (by, settings) = (arguments.by(), &session.settings);
    let joining = sum_of_estimates(counts, |count| {
        by_join(count).estimate_for(by, false, settings)
    })?;
    let walking = sum_of_estimates(counts, |count| {
        count.estimate_for(by, arguments.wants_classes(), settings)
    })?;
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
        counts
            .iter()
            .map(|count| join(count, by, settings))
            .try_collect()
    })?;
    Ok((joined, walking))
}

fn join(count: &Count, by: Option<Field>, settings: &Settings) -> Result<Vec<Group>, Error> {
    groups(&by_join(count), by, false, settings)
}

/// What to say if any two totals differ.
pub fn disagreement(
    size: Size,
    by: Option<Field>,
    joined: &[Group],
    walked: &[Group],
) -> Option<String> {
    let total = |group: Option<&Group>| {
        group.map_or("nothing".into(), |(_, counts)| counts.total.to_string())
    };
    let mut pairs = joined
        .iter()
        .zip_longest(walked)
        .map(EitherOrBoth::left_and_right);
    let (join, tree) = pairs.find(|&(join, tree)| total(join) != total(tree))?;
    let value = by.zip(join.or(tree)?.0.as_ref());
    Some(format!(
        "the counts of size {size}{} disagree: the join found {} and the tree search {}, so trust neither; \
         a fault of the machine will not repeat, and one of queens should be reported",
        value.map_or(String::new(), |(field, value)| format!(
            " with {field} = {value}"
        )),
        total(join),
        total(tree)
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_total_that_is_off_by_one_is_named_with_both_figures() {
        let (size, by) = (Size::new(8).unwrap(), "q1".parse().ok());
        let (count, settings) = (Count::new(size).method(Method::Tree), Settings::new());
        let walked = groups(&count, by, true, &settings).unwrap();
        let mut joined = join(&count, by, &settings).unwrap();
        assert_eq!(disagreement(size, by, &joined, &walked), None);
        assert!(disagreement(size, by, &joined[..7], &walked).is_some());
        joined[2].1.total += 1;
        let said = disagreement(size, by, &joined, &walked).unwrap();
        assert!(
            said.contains("size 8 with q1 = 3 disagree: the join found 17 and the tree search 16"),
            "{said}"
        );
    }
}
