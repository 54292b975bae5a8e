//! Counting twice: by the planner's rewriting on the join, and as asked on the tree.

use itertools::{EitherOrBoth, Itertools, chain, izip};

use super::count::Count;
use super::count_plan::{Method, Plan};
use super::counts::Group;
use super::part::Engine;
use super::series::Series;
use crate::error::Error;
use crate::field::Value;
use crate::runtime::Settings;

impl Series {
    /// The plans whose rows those of `Method::Tree` must equal.
    pub(crate) fn to_check_tree(counts: &[Count], settings: &Settings) -> Result<Self, Error> {
        let plans = counts
            .iter()
            .map(|count| count.plan_to_check_tree(settings));
        plans.try_collect().map(Self)
    }
}

impl Count {
    fn plan_to_check_tree(&self, settings: &Settings) -> Result<Plan, Error> {
        let by_join = self.clone().method(Method::Join);
        let plan = by_join.plan(settings)?;
        // Classes that only the tree can count would be counted twice in the same way.
        match plan
            .parts
            .iter()
            .any(|part| part.census.is_some() && part.engine == Engine::Tree)
        {
            true => by_join.classes(false).plan(settings),
            false => Ok(plan),
        }
    }
}

impl Plan {
    /// What to say if the tree's rows differ from this plan's, in any figure that this plan has counted.
    pub(crate) fn disagreement(&self, joined: &[Group], walked: &[Group]) -> Option<String> {
        let figures = |groups: &[Group], value: &Vec<Value>| {
            let found = groups.iter().find(|(own, _)| own == value);
            found
                .map(|(_, counts)| counts.columns())
                .unwrap_or_default()
        };
        let compared = if self.asked.classes { usize::MAX } else { 1 };
        let (value, join, tree) = chain!(joined, walked).find_map(|(value, _)| {
            let pairs = figures(joined, value)
                .into_iter()
                .zip_longest(figures(walked, value));
            let mut pairs = pairs.take(compared).map(EitherOrBoth::left_and_right);
            let (join, tree) = pairs.find(|(join, tree)| join != tree)?;
            Some((value, in_words(join), in_words(tree)))
        })?;
        let row = izip!(&self.asked.by, value).map(|(key, value)| format!(" with {key} = {value}"));
        Some(format!(
            "the counts of size {}{} disagree: the join found {join} and the tree search {tree}, so trust neither; \
             a fault of the machine will not repeat, and one of queens should be reported",
            self.size(),
            row.format(" and"),
        ))
    }
}

fn in_words(figure: Option<(&str, u128)>) -> String {
    figure.map_or("nothing".into(), |(name, count)| {
        format!("{name} = {count}")
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;
    use crate::field::Field;

    #[test]
    fn a_figure_that_is_off_by_one_is_named_from_both_sides() {
        let (settings, q1) = (Settings::new(), Field::of_row(1));
        let count = Count::new(Size::new(8).unwrap()).by(q1);
        let check = count.plan_to_check_tree(&settings).unwrap();
        let as_asked = count.method(Method::Tree).plan(&settings).unwrap();
        assert!(check.is_rewritten && !as_asked.is_rewritten);
        let [mut joined, walked] = [&check, &as_asked].map(|plan| plan.run(&settings).unwrap());
        assert_eq!(check.disagreement(&joined, &walked), None);
        assert!(check.disagreement(&joined[..7], &walked).is_some());

        joined[3].1.classes_of_4 += 1;
        let said = check.disagreement(&joined, &walked).unwrap();
        assert!(
            said.contains("q1 = 4 disagree: the join found classes_of_4 = 2 and"),
            "{said}"
        );
        joined[2].1.total += 1;
        let said = check.disagreement(&joined, &walked).unwrap();
        let expected =
            "size 8 with q1 = 3 disagree: the join found total = 17 and the tree search total = 16";
        assert!(said.contains(expected), "{said}");
    }
}
