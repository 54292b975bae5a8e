//! Counting by a board or a rank, which gives a row to each solution or class.

use std::collections::BTreeMap;

use itertools::{Itertools, izip};

use super::counts::Group;
use super::estimate::Whole;
use super::part::Part;
use super::ranks::{ranks_of, settle};
use super::sums::Figures;
use crate::board::Solution;
use crate::error::{Error, Remedy};
use crate::expr::Question;
use crate::field::{Boards, Compute, Field, Value};
use crate::runtime::{Needs, Settings};
use crate::tree::Grouping;

/// In the tables of the threads, in the sorted one, in the result, and as a row to be printed.
const BYTES_A_GROUP: f64 = 1500.0;

/// The part is the question's census.
pub(super) fn count_by_board(
    question: &Question,
    field: Field,
    part: &Part,
    settings: &Settings,
) -> Result<Vec<Group>, Error> {
    let of_classes = field.is_shared_by_class();
    let key = if of_classes {
        Field::CANONICAL
    } else {
        Field::SOLUTION
    };
    let Compute::Board(board) = key.compute() else {
        unreachable!("{key} is a board");
    };
    let work = format!("counting size {} by {field}", question.size);
    // A sample can miss most of the matches. So threads take only half of what room is left, and
    // that is checked again once the groups are more than were foreseen.
    let foreseen = Whole::evident_boards(&settle(question, settings)?, of_classes, None, settings)?;
    let twice = settings.thread_count().saturating_mul(2);
    let threads = threads_beside(foreseen, twice, &work, field)?.div_ceil(2);
    let so_far = format!("{work}, with the matches found so far,");
    let check_room = |groups: usize| match groups as f64 {
        groups if groups > foreseen => threads_beside(groups, 1, &so_far, field).map(drop),
        _ => Ok(()),
    };
    let grouping = Grouping {
        key: &|boards: &Boards| board(boards).into_iter().copied().collect(),
        is_shared_by_class: of_classes,
        classes: part.census.is_some_and(|census| census.classes),
    };
    let memberships = grouping.count(
        &part.traversal(settings)?,
        &settings.clone().threads(threads),
        &check_room,
    )?;

    let mut groups = BTreeMap::<Solution, Figures>::new();
    for ((board, membership), matches) in memberships {
        let added = groups
            .entry(board)
            .or_default()
            .add_membership(membership, matches);
        added.expect("every member is met");
    }
    let values = match field.is_rank() {
        true => {
            let ranks = ranks_of(&groups.keys().collect_vec(), of_classes, settings)?;
            ranks.into_iter().map(Value::Integer).collect_vec()
        }
        false => groups.keys().copied().map(Value::Board).collect(),
    };
    let counts = |sums: Figures| sums.to_counts(question.size).expect("classes are whole");
    Ok(izip!(
        values.into_iter().map(Some),
        groups.into_values().map(counts)
    )
    .collect())
}

/// The threads that leave room for so many groups. `work` is what a refusal calls the count.
fn threads_beside(groups: f64, wanted: usize, work: &str, field: Field) -> Result<usize, Error> {
    let needs = Needs::TREE.and_shared(groups * BYTES_A_GROUP);
    needs.fit(wanted).map_err(|short| {
        let field = field.to_string();
        short.refusal_with(work, Remedy::ListInstead { field })
    })
}
