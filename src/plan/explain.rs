//! A plan, in plain words.

use itertools::{Itertools, chain};

use super::groups::{column_scopes, pruning_value};
use super::ranks::Ranks;
use crate::board::{Constraints, Turn};
use crate::count::{Method, can_shift};
use crate::expr::{Clause, Predicate, Question};
use crate::field::Field;
use crate::join::Join;
use crate::runtime::Settings;
use crate::tree::{MAX_OPEN, Node, Scope, collects};

const WHOLE_CLASSES: &str = "Whole classes match, so they follow from the symmetric counts.";
const BY_COLUMN: &str = "Each column is counted by itself, with its queen given.";

/// What a search is run for.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    List {
        fundamental: bool,
        ranks: Ranks,
    },
    Count {
        by: Option<Field>,
        classes: bool,
        method: Method,
    },
    Heatmap,
    One,
}

pub(super) fn explain(question: &Question, purpose: Purpose) -> String {
    let ranks = match purpose {
        Purpose::List { ranks, .. } => ranks,
        _ => Ranks::default(),
    };
    let (scope, finds_all) = (ranks.scope(question), ranks.id);
    let (mut lines, mut purpose) = (Vec::new(), purpose);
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
            if let Purpose::Count {
                by: Some(field),
                classes,
                method,
            } = purpose
                && let Some((value, _)) = pruning_value(question, field, classes)
            {
                lines.push(format!(
                    "Those for which {field} is {value} are counted by themselves, and taken from the count of all."
                ));
                purpose = Purpose::Count {
                    by: None,
                    classes,
                    method,
                };
            }
            let by_search = || {
                method(root, &scope, purpose)
                    .into_iter()
                    .map_into()
                    .collect()
            };
            lines.extend(joining(question, &scope, purpose).unwrap_or_else(by_search));
        }
    }
    let lines = lines.iter().map(|line| format!("  {line}\n")).join("");
    format!("Size {}:\n{lines}", question.size)
}

/// A line for each way in which conditions are met.
fn clauses(question: &Question, finds_all: bool) -> impl Iterator<Item = String> {
    const WAYS: [&str; 6] = [
        "Turned into a mask of allowed squares",
        "Built into a symmetric search",
        "Pruned as queens are placed",
        "Tested on each solution found",
        "Always true at this size",
        "Never true at this size",
    ];
    let open = Constraints::none(question.size);
    let uses = |clause: &Clause| {
        let implied = clause.predicate.implied(question.size);
        let is_never = clause.predicate == Predicate::Always(false);
        let own = if finds_all {
            &open
        } else {
            &implied.constraints
        };
        [
            own.allowed != open.allowed && !is_never,
            own.turn != open.turn,
            own.superqueens || own.toroidal || own.no_three_in_line,
            finds_all || !implied.is_exact,
            clause.predicate == Predicate::Always(true),
            is_never,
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

/// Nothing if the join has no part in it.
fn joining(question: &Question, scope: &Scope, purpose: Purpose) -> Option<Vec<String>> {
    const JOINED: &str = "The total comes from joining the four parity quarters of the board";
    let Purpose::Count {
        by,
        classes,
        method,
    } = purpose
    else {
        return None;
    };
    let join = |scope: &Scope| -> Option<Join> {
        let needs_boards = classes && !scope.is_symmetric();
        method
            .join(scope, &Settings::new())
            .ok()?
            .filter(|_| !needs_boards)
    };
    if let Some(field) = by {
        column_scopes(question, field.row()?).find_map(|scope| join(&scope))?;
        return Some(vec![
            BY_COLUMN.into(),
            format!("{JOINED}, where that is faster."),
        ]);
    }
    let join = join(scope)?;
    let symmetries = match join.symmetries() {
        1 => "No symmetry saves any of the join.".into(),
        used => format!("It uses the {used} symmetries that keep the selection."),
    };
    let lines = [format!("{JOINED}, in {} units.", join.units()), symmetries];
    Some(chain!(lines, classes.then(|| WHOLE_CLASSES.into())).collect())
}

fn method(root: &Node, scope: &Scope, purpose: Purpose) -> Vec<&'static str> {
    let search = in_any_order(root, scope);
    let mut saving = vec![search];
    saving.push(if scope.equivalents() > 1 {
        "Symmetries keep the selection, so of boards that they turn into each other only one is searched."
    } else {
        "No symmetry saves any of the search."
    });
    let shifts = can_shift(scope).then_some(
        "Shifts keep a solution toroidal, so only those with a queen on the centre are counted.",
    );
    let of_classes = if scope.is_symmetric() {
        WHOLE_CLASSES
    } else {
        "For classes, each match is compared with its images."
    };
    let computed = "The field is computed for each match found.";
    match purpose {
        Purpose::One => vec![
            "Short random searches fill the row or column with the fewest free squares, until one succeeds.",
            if scope.goal.constraints.toroidal {
                "If they keep failing, boards with the same step from queen to queen are tried, and then a complete search."
            } else {
                "If they keep failing, a complete search settles it."
            },
        ],
        Purpose::List { fundamental, ranks } => listing(root, scope, fundamental, ranks),
        Purpose::Count {
            by: None, classes, ..
        } => chain!(saving, shifts, classes.then_some(of_classes)).collect(),
        Purpose::Heatmap => chain!(saving, shifts).collect(),
        Purpose::Count {
            by: Some(field), ..
        } if field.row().is_some() => vec![BY_COLUMN, search],
        Purpose::Count {
            by: Some(field), ..
        } if field.is_shared_by_class() => chain!(saving, [computed]).collect(),
        Purpose::Count { .. } => vec![search, computed],
    }
}

fn listing(root: &Node, scope: &Scope, fundamental: bool, ranks: Ranks) -> Vec<&'static str> {
    let mut lines = if collects(root, &scope.rules) {
        vec![
            in_any_order(root, scope),
            "Its solutions are collected and sorted, so the listing stays in order.",
        ]
    } else {
        vec!["The vector search fills the rows from the top, many boards at once."]
    };
    if fundamental {
        lines.push(if scope.is_symmetric() && !ranks.id {
            "Whole classes match, so boards that cannot be canonical are cut off early."
        } else {
            "A match is kept if no smaller member of its class matches."
        });
    }
    lines.extend(
        ranks
            .class_id
            .then_some("The field class_id needs an unselected listing of the classes."),
    );
    lines
}

fn in_any_order(root: &Node, scope: &Scope) -> &'static str {
    match scope.goal.constraints.turn {
        Turn::Full if root.open() <= MAX_OPEN => {
            "The vector search fills the rows, many boards at once."
        }
        Turn::Full => {
            "The most-constrained search fills the row or column with the fewest free squares, \
            and the vector search finishes the boards that have much left to try."
        }
        Turn::Half => "The half-turn search places two queens at a time.",
        Turn::Quarter => "The quarter-turn search places four queens at a time.",
    }
}
