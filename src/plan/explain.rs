//! What becomes of a question's conditions, and the plans of a listing and of one solution, in plain words.

use itertools::{Itertools, chain};

use super::list_plan::ListPlan;
use crate::board::Constraints;
use crate::expr::{Clause, Goal, Predicate, Question};
use crate::tree::{Scope, SearchKind, Task};

const BY_RANKS: &str = "The tree search then runs within the squares that those ranks leave.";

/// What becomes of a clause that no constraints capture.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rest {
    /// Apart from what the search has in tables of attacks, and perhaps before a board is whole.
    Tested {
        has_tables: bool,
        is_early: bool,
    },
    Rewritten,
    /// Nothing prunes, since every solution must be found.
    AllTested,
}

impl Rest {
    pub(super) const PRUNED: Self = Self::Tested {
        has_tables: true,
        is_early: true,
    };
}

pub(super) fn explain_listing(question: &Question, plan: &ListPlan) -> String {
    let ListPlan { scope, ranks, .. } = plan;
    let mut lines = conditions(question, |_| {
        if ranks.id {
            Rest::AllTested
        } else {
            Rest::PRUNED
        }
    });
    if ranks.id {
        lines.insert(
            0,
            "The field id counts every solution, so all must be found.".into(),
        );
    }
    let Some(root) = &scope.root else {
        lines.push(no_search(&scope.goal));
        return under_size(question, lines);
    };
    let search: &[&str] = match Task::new(root, &scope.rules).search_kind(&scope.rules) {
        _ if !ranks.id && !question.ranks().is_empty() => &[BY_RANKS],
        _ if !plan.collects => {
            &["The vector search fills the rows from the top, many boards at once."]
        }
        kind => &[
            in_any_order(kind),
            "Its solutions are collected and sorted, so the listing stays in order.",
        ],
    };
    let classes = plan.fundamental.then_some(match plan.nearly_canonical {
        true => "Whole classes match, so boards that cannot be canonical are cut off early.",
        false => "A match is kept if no smaller member of its class matches.",
    });
    let class_id = (ranks.class_id)
        .then_some("The field class_id needs an unselected listing of the classes.");
    lines.extend(open_rows(scope));
    lines.extend(chain!(search.iter().copied(), classes, class_id).map_into());
    under_size(question, lines)
}

pub(super) fn explain_solve(question: &Question) -> String {
    let (mut lines, scope) = (
        conditions(question, |_| Rest::PRUNED),
        Scope::new(question.goal()),
    );
    if scope.root.is_none() {
        lines.push(no_search(&scope.goal));
        return under_size(question, lines);
    }
    lines.extend(open_rows(&scope));
    lines.extend([
        "Short random searches fill the row or column with the fewest free squares, until one succeeds.".into(),
        match scope.goal.constraints.toroidal {
            true => "If they keep failing, boards with the same step from queen to queen are tried, and then a complete search.".into(),
            false => "If they keep failing, a complete search settles it.".into(),
        },
    ]);
    under_size(question, lines)
}

pub(super) fn under_size(question: &Question, lines: Vec<String>) -> String {
    let lines = lines.iter().map(|line| format!("  {line}\n")).join("");
    format!("Size {}:\n{lines}", question.size)
}

/// A line for each way in which conditions are met.
pub(super) fn conditions(question: &Question, rest: impl Fn(&Clause) -> Rest) -> Vec<String> {
    const WAYS: [&str; 9] = [
        "Turned into a mask of allowed squares",
        "Built into a symmetric search",
        "Pruned as queens are placed",
        "Turned into a table of attacks, which prunes as queens are placed",
        "Tested as soon as the queens that it reads are placed",
        "Tested on each solution found",
        "Rewritten as a sum of parts",
        "Always true at this size",
        "Never true at this size",
    ];
    let (size, open) = (question.size, Constraints::none(question.size));
    let uses = |clause: &Clause| {
        let (implied, rest) = (clause.predicate.implied(size), rest(clause));
        let is_never = clause.predicate == Predicate::Always(false);
        let is_rewritten = rest == Rest::Rewritten && !implied.is_exact;
        let mut goal = Goal::of(&clause.predicate, size);
        let own = match rest == Rest::AllTested || is_rewritten {
            true => open.clone(),
            false => goal.constraints.clone(),
        };
        if matches!(
            rest,
            Rest::Tested {
                has_tables: true,
                ..
            }
        ) {
            goal = goal.tabulated();
        }
        let has_table = goal.constraints.attacks.table.is_some()
            || goal.constraints.attacks.moves != own.attacks.moves
                && rest != Rest::AllTested
                && !is_rewritten;
        let is_left = goal.filter.is_some() && matches!(rest, Rest::Tested { .. });
        let is_early = is_left
            && matches!(rest, Rest::Tested { is_early: true, .. })
            && Scope::new(goal).rules.tests.is_some();
        let is_own = clause
            .predicate
            .factors()
            .iter()
            .any(|factor| matches!(factor, Predicate::Formula(..)));
        let has_moves = !own.attacks.is_empty() || own.toroidal;
        [
            own.allowed != open.allowed && !is_never,
            own.turn != open.turn,
            has_moves && !is_own || own.no_three_in_line,
            has_moves && is_own || has_table,
            is_early,
            rest == Rest::AllTested || is_left && !is_early,
            is_rewritten,
            clause.predicate == Predicate::Always(true),
            is_never,
        ]
    };
    let uses = question.clauses.iter().map(uses).collect_vec();
    let ways = WAYS.iter().enumerate().filter_map(|(way, name)| {
        let clauses = question
            .clauses
            .iter()
            .zip(&uses)
            .filter(|(_, uses)| uses[way]);
        let words = clauses.map(|(clause, _)| &clause.words).join("; ");
        (!words.is_empty()).then(|| format!("{name}: {words}."))
    });
    let ranks = question.ranks().into_iter().map(|rank| match rank.of_classes {
        true => "A condition is about class_id, so an unselected listing first runs up to that rank.",
        false => "A condition is about id, so the solution of that rank is first found by counting.",
    });
    let ranks = ranks.unique().map(String::from);
    chain!(ranks, ways).collect()
}

pub(super) fn no_search(goal: &Goal) -> String {
    let theorem = goal.constraints.impossibility();
    format!(
        "No search is needed: {}.",
        theorem.unwrap_or("the conditions leave no room for a solution")
    )
}

fn open_rows(scope: &Scope) -> Option<String> {
    let (n, root) = (scope.size().get(), scope.root?);
    let (open, free) = (root.open(), root.free());
    (free < n * n)
        .then(|| format!("That leaves {open} of the {n} rows to fill, with {free} free squares."))
}

fn in_any_order(kind: SearchKind) -> &'static str {
    match kind {
        SearchKind::Vector => "The vector search fills the rows, many boards at once.",
        SearchKind::MostConstrained => {
            "The most-constrained search fills the row or column with the fewest free squares, \
            and the vector search finishes the boards that have much left to try."
        }
        SearchKind::HalfTurn => "The half-turn search places two queens at a time.",
        SearchKind::QuarterTurn => "The quarter-turn search places four queens at a time.",
    }
}
