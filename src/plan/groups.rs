//! Counting by the values of a field.

use std::collections::BTreeMap;

use itertools::{Itertools, izip};

use super::ranks::ranks_of;
use super::search::Search;
use crate::board::{Solution, Symmetry};
use crate::count::{Counts, Groups, Method, with_classes};
use crate::error::{Error, Remedy};
use crate::expr::{Question, Selection};
use crate::field::{Boards, Compute, Field, Value};
use crate::runtime::{Needs, Settings};
use crate::tree::Scope;

/// In the tables of the threads, in the sorted one, in the result, and as a row to be printed.
const BYTES_A_GROUP: f64 = 1500.0;

/// In the order of the values. Without `classes`, only the totals are set. The question has no ranks.
pub(super) fn count_by(
    question: &Question,
    field: Field,
    classes: bool,
    method: Method,
    settings: &Settings,
) -> Result<Vec<(Value, Counts)>, Error> {
    let count = |scope: &Scope, settings: &Settings| match classes {
        true => with_classes(scope, method, settings),
        false => method.total(scope, settings).map(Counts::of_total),
    };
    if let Some((value, part)) = pruning_value(question, field, classes) {
        let part = count(&part, &settings.without_boards())?;
        let rest = count(&Scope::new(question.goal()), settings)?.without(&part);
        let group = |flag| {
            (
                Value::Boolean(flag),
                if flag == value { part } else { rest },
            )
        };
        return Ok([false, true].map(group).into());
    }
    let by_board = |name| {
        let Compute::Board(board) = Field::named(name).compute() else {
            unreachable!("{name} is a board");
        };
        let listed = Search::of(question.clone()).fundamental(field.is_shared_by_class());
        let work = format!("counting size {} by {field}", question.size);
        // A sample can miss most of the matches. So threads take only half of what room is left, and
        // that is checked again once the groups are more than were foreseen.
        let (foreseen, twice) = (
            listed.expected_boards(settings)?,
            settings.thread_count().saturating_mul(2),
        );
        let threads = threads_beside(foreseen, twice, &work, field)?.div_ceil(2);
        let so_far = format!("{work}, with the matches found so far,");
        let check_room = |groups: usize| match groups as f64 {
            groups if groups > foreseen => threads_beside(groups, 1, &so_far, field).map(drop),
            _ => Ok(()),
        };
        let groups = Groups {
            key: &|boards: &Boards| board(boards).into_iter().copied().collect(),
            is_shared_by_class: field.is_shared_by_class(),
        };
        let (scope, settings) = (
            Scope::new(question.goal()),
            settings.clone().threads(threads),
        );
        groups.count_within(&scope, classes, &settings, &check_room)
    };
    let by_rank = |groups: BTreeMap<Solution, Counts>, of_classes| {
        let ranks = ranks_of(&groups.keys().collect_vec(), of_classes, settings)?;
        Ok(izip!(ranks.into_iter().map(Value::Integer), groups.into_values()).collect())
    };
    match (field.compute(), field.row()) {
        (Compute::Column, Some(row)) => by_column(question, row, count, settings),
        (Compute::Id, _) => by_rank(by_board("solution")?, false),
        (Compute::ClassId, _) => by_rank(by_board("canonical")?, true),
        (Compute::Board(_), _) => {
            let groups = by_board(field.name())?.into_iter();
            Ok(groups
                .map(|(board, counts)| (Value::Board(board), counts))
                .collect())
        }
        _ => by_code(question, field, classes, settings),
    }
}

/// A count for each column, with its queen given. Totals then need no solution to be written out.
fn by_column(
    question: &Question,
    row: usize,
    count: impl Fn(&Scope, &Settings) -> Result<Counts, Error>,
    settings: &Settings,
) -> Result<Vec<(Value, Counts)>, Error> {
    let scopes = column_scopes(question, row);
    let mut groups: Vec<_> = scopes.map(|scope| count(&scope, settings)).try_collect()?;
    for mirrored in (0..question.size.get() - groups.len()).rev() {
        settings.control.advance_widely(groups[mirrored].total);
        groups.push(groups[mirrored]);
    }
    Ok((1..).map(Value::Integer).zip(groups).collect())
}

/// The matches with a row's queen in each column. They stop at the middle if the rest are their mirror images.
pub(super) fn column_scopes(question: &Question, row: usize) -> impl Iterator<Item = Scope> {
    let n = question.size.get();
    let is_mirrored = Scope::new(question.goal())
        .symmetries
        .contains(&Symmetry::FlipLeftRight);
    let columns = 0..if is_mirrored { n.div_ceil(2) } else { n };
    columns.map(move |column| Scope::new(question.with_queen((row - 1, column)).goal()))
}

/// A value of a flag that a search can enforce, and the matches that have it. The other value has the
/// rest, so if neither count needs to look at a solution, two are faster than one that does.
pub(super) fn pruning_value(
    question: &Question,
    field: Field,
    classes: bool,
) -> Option<(bool, Scope)> {
    if !matches!(field.compute(), Compute::Flag(_)) || !field.is_shared_by_class() {
        return None;
    }
    let whole = Scope::new(question.goal());
    if whole.goal.filter.is_some() || classes && !whole.is_symmetric() {
        return None;
    }
    [(true, ""), (false, "not ")]
        .into_iter()
        .find_map(|(value, not)| {
            let condition = Selection::new().matching(&format!("{not}{field}")).ok()?;
            let goal = question.and(&condition.at(question.size).ok()?).goal();
            goal.filter.is_none().then(|| (value, Scope::new(goal)))
        })
}

fn by_code(
    question: &Question,
    field: Field,
    classes: bool,
    settings: &Settings,
) -> Result<Vec<(Value, Counts)>, Error> {
    let groups = Groups {
        key: &|boards| field.codes(boards),
        is_shared_by_class: field.is_shared_by_class(),
    };
    let groups = groups.count(&Scope::new(question.goal()), classes, settings)?;
    Ok(with_values(field, &groups))
}

/// From the field's codes. A flag or a symmetry has a group for every value, and a number for those that occur.
pub(crate) fn with_values(field: Field, groups: &BTreeMap<u8, Counts>) -> Vec<(Value, Counts)> {
    let every = |values: &[Value]| {
        let counts = (0..).map(|code| groups.get(&code).copied().unwrap_or_default());
        izip!(values.iter().cloned(), counts).collect()
    };
    match field.compute() {
        Compute::Flag(_) => every(&[false, true].map(Value::Boolean)),
        Compute::Symmetry(_) => every(&Symmetry::ALL.map(Value::Symmetry)),
        _ => groups
            .iter()
            .map(|(&code, &counts)| (Value::Integer(code.into()), counts))
            .collect(),
    }
}

/// The threads that leave room for so many groups. `work` is what a refusal calls the count.
fn threads_beside(groups: f64, wanted: usize, work: &str, field: Field) -> Result<usize, Error> {
    let needs = Needs::TREE.and_shared(groups * BYTES_A_GROUP);
    needs.fit(wanted).map_err(|short| {
        let field = field.to_string();
        short.refusal_with(work, Remedy::ListInstead { field })
    })
}
