//! Counting by a board or a rank, under which each group lies within one class.

use std::collections::BTreeMap;
use std::sync::Mutex;

use itertools::{Itertools, izip};

use super::counts::{Counts, Group};
use super::estimate::Whole;
use super::part::Part;
use super::ranks::ranks_of;
use crate::board::{Class, Solution, Symmetries};
use crate::error::{Error, Remedy};
use crate::expr::{Key, Question};
use crate::field::{Boards, Value};
use crate::runtime::Settings;
use crate::simd::Backend;
use crate::tree::Census;

/// The part is the question's census.
pub(super) fn count_by_board(
    question: &Question,
    part: &Part,
    settings: &Settings,
) -> Result<Vec<Group>, Error> {
    let census = part.census.as_ref().expect("only a census sees the boards");
    let threads = threads_beside_groups(question, census, settings)?;
    let (backend, groups) = (
        settings.backend()?,
        Mutex::new(BTreeMap::<Vec<Value>, Counts>::new()),
    );
    let add = |_: &mut (), matches: &[Solution], weight: u64| {
        let boards = Boards::new(matches);
        let columns: Vec<_> = census
            .keys
            .iter()
            .map(|key| values_of(key, &boards, backend))
            .try_collect()?;
        let mut groups = groups.lock().expect("no thread has panicked");
        let before = groups.len();
        for (place, class) in boards.classes().iter().enumerate() {
            let counts = groups
                .entry(columns.iter().map(|values| values[place].clone()).collect())
                .or_default();
            if census.classes && counts.total == 0 {
                counts.add_classes(class.orbit_size.into(), 1);
            }
            counts.total += u128::from(weight);
        }
        census.check_room(before, groups.len())
    };
    part.traversal(settings)?
        .sum(&settings.clone().threads(threads), add)?;

    // Ranks are in the order of their boards, so the groups stay in order.
    let mut groups = Vec::from_iter(groups.into_inner().expect("no thread has panicked"));
    let ranks = census
        .keys
        .iter()
        .positions(|key| key.property.field().is_some_and(|field| field.is_rank()));
    for place in ranks {
        let board_of = |(values, _): &Group| match values[place] {
            Value::Board(board) => board,
            _ => unreachable!("a board stands for its rank"),
        };
        let boards = groups
            .iter()
            .map(board_of)
            .sorted_unstable()
            .dedup()
            .collect_vec();
        let ranks = ranks_of(&boards, census.keys[place].is_shared_by_class(), settings)?;
        for group in &mut groups {
            let rank = ranks[boards.partition_point(|board| *board < board_of(group))];
            group.0[place] = Value::Integer(rank as i64);
        }
    }
    Ok(groups)
}

/// For a rank, the board that has it.
fn values_of(key: &Key, boards: &Boards, backend: Backend) -> Result<Vec<Value>, Error> {
    let Some(formula) = &key.formula else {
        let board = |(&solution, class): (&Solution, &Class)| {
            Value::Board(if key.is_shared_by_class() {
                class.canonical
            } else {
                solution
            })
        };
        return Ok(izip!(boards.solutions, boards.classes())
            .map(board)
            .collect());
    };
    let codes = formula.values(boards, None, backend)?.into_iter();
    Ok(codes
        .filter_map(|code| key.property.value_of_code(code))
        .collect())
}

/// A sample can miss most of the matches, so threads take only half of the room that it leaves.
fn threads_beside_groups(
    question: &Question,
    census: &Census,
    settings: &Settings,
) -> Result<usize, Error> {
    let of_classes = census.symmetries() == Symmetries::ALL;
    let groups = Whole::evident_boards(&question.settle(settings)?, of_classes, None, settings)?;
    let fitting = census
        .needs(groups)
        .fit(settings.thread_count().saturating_mul(2));
    fitting.map(|threads| threads.div_ceil(2)).map_err(|short| {
        let field = census.keys.iter().map(|key| &key.property).join(",");
        short.refusal_with(
            &format!("counting size {} by {field}", question.size),
            Remedy::ListInstead { field },
        )
    })
}
