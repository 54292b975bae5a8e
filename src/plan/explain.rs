//! A plan, in plain words.

use itertools::Itertools;

use super::ranks::Ranks;
use crate::board::{Constraints, Turn};
use crate::count::can_shift;
use crate::query::{Clause, Question};
use crate::search::{Node, Scope, collects};

/// What a search is run for.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    List { fundamental: bool, ranks: Ranks },
    Count,
    One,
}

pub(super) fn explain(question: &Question, purpose: Purpose) -> String {
    let finds_all = matches!(purpose, Purpose::List { ranks, .. } if ranks.id);
    let scope = Scope::new(if finds_all {
        question.unpruned_goal()
    } else {
        question.goal()
    });
    let mut lines = Vec::new();
    if !question.ranks().is_empty() {
        lines.push("A condition is about id or class_id, so an unselected listing first runs up to that rank.".to_owned());
    }
    if finds_all {
        lines.push("The field id counts every solution, so all must be found.".to_owned());
    }
    lines.extend(clauses(question, finds_all));
    match (&scope.root, scope.goal.constraints.impossibility()) {
        (_, Some(theorem)) => lines.push(format!("No search is needed: {theorem}.")),
        (None, _) => lines
            .push("No search is needed: the conditions leave no room for a solution.".to_owned()),
        (Some(root), _) => {
            lines.extend(board(root, &scope));
            lines.extend(method(root, &scope, purpose));
        }
    }
    let lines = lines.iter().map(|line| format!("  {line}\n")).join("");
    format!("Size {}:\n{lines}", question.size)
}

/// A line for each way in which conditions are met.
fn clauses(question: &Question, finds_all: bool) -> impl Iterator<Item = String> {
    const WAYS: [&str; 4] = [
        "Turned into a mask of allowed squares",
        "Built into a symmetric search",
        "Pruned as queens are placed",
        "Tested on each solution found",
    ];
    let open = Constraints::none(question.size);
    let uses = |clause: &Clause| {
        let implied = clause.predicate.implied(question.size);
        let own = if finds_all {
            &open
        } else {
            &implied.constraints
        };
        [
            own.allowed != open.allowed,
            own.turn != open.turn,
            own.superqueens || own.toroidal || own.no_three_in_line,
            finds_all || !implied.is_exact,
        ]
    };
    let uses = question.clauses.iter().map(uses).collect_vec();
    WAYS.iter().enumerate().filter_map(move |(way, name)| {
        let clauses = question
            .clauses
            .iter()
            .zip(&uses)
            .filter(|(_, uses)| uses[way]);
        let words = clauses.map(|(clause, _)| &clause.words).join("; ");
        (!words.is_empty()).then(|| format!("{name}: {words}."))
    })
}

fn board(root: &Node, scope: &Scope) -> Option<String> {
    let (n, open, free) = (scope.size().get(), root.open(), root.free());
    (free < n * n)
        .then(|| format!("That leaves {open} of the {n} rows to fill, with {free} free squares."))
}

fn method(root: &Node, scope: &Scope, purpose: Purpose) -> Vec<String> {
    let in_any_order = match scope.goal.constraints.turn {
        Turn::Full if root.open() <= 16 => "The vector search fills the rows, many boards at once.",
        Turn::Full => {
            "The most-constrained search fills the row or column with the fewest free squares, \
            and the vector search finishes the boards that have much left to try."
        }
        Turn::Half => "The half-turn search places two queens at a time.",
        Turn::Quarter => "The quarter-turn search places four queens at a time.",
    };
    let mut lines = Vec::new();
    match purpose {
        Purpose::One => lines.extend([
            "Short random searches fill the row or column with the fewest free squares, until one succeeds.",
            "If they keep failing, a complete search settles it.",
        ]),
        Purpose::List { fundamental, ranks } => {
            if collects(root, &scope.rules) {
                lines.extend([in_any_order, "Its solutions are collected and sorted, so the listing stays in order."]);
            } else {
                lines.push("The vector search fills the rows from the top, many boards at once.");
            }
            lines.extend(match (fundamental, scope.is_symmetric()) {
                (false, _) => None,
                (true, true) if !ranks.id => Some("Whole classes match, so boards that cannot be canonical are cut off early."),
                (true, _) => Some("A match is kept if no smaller member of its class matches."),
            });
            lines.extend(ranks.class_id.then_some("The field class_id needs an unselected listing of the classes."));
        }
        Purpose::Count => {
            lines.push(in_any_order);
            lines.extend(can_shift(scope).then_some("Shifts keep a solution toroidal, so a total needs only those with a queen on the centre."));
            lines.push(match scope.equivalents() {
                _ if scope.is_symmetric() => "All 8 symmetries keep the selection, so equivalent boards are searched once, \
                    and classes follow from the symmetric counts.",
                1 => "No symmetry saves any of the search, and for classes each match is compared with its images.",
                _ => "Some symmetries keep the selection, and save part of the search. \
                    For classes each match is compared with its images.",
            });
        }
    }
    lines.into_iter().map(str::to_owned).collect()
}
