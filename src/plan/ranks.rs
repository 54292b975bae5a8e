//! `id` and `class_id`: where a solution and its class stand in the complete list.

use super::batch::Ranks;
use super::list_plan::ListPlan;
use super::rank_table::{BYTES_A_BOARD, RankTable};
use crate::board::{Size, Solution};
use crate::error::{Error, ErrorKind, Remedy, Subject};
use crate::field::{Boards, Field};
use crate::runtime::{Needs, Settings, in_units};

/// The table of a complete listing, or of its start.
pub(super) fn build_table(listed: &ListPlan, settings: &Settings) -> Result<RankTable, Error> {
    let too_large = || {
        let (table, fix) = words_for_table(listed);
        let bytes = in_units(listed.unselected_boards() * BYTES_A_BOARD);
        let cause = format!("{table} needs about {bytes}, and the memory ran out");
        Error::new(ErrorKind::Memory, Subject::Nothing, cause).with_remedy(fix)
    };
    let threads = threads_beside_table(listed, settings.thread_count())?;
    let mut table = RankTable::new(listed.scope.size());
    listed.for_each_batch(&settings.aside().threads(threads), |batch| {
        table.extend(batch).ok_or_else(too_large)
    })?;
    table.indexed(&settings.control)?.ok_or_else(too_large)
}

/// Those that leave room for the table while they list its boards. Fails if not even one does.
pub(super) fn threads_beside_table(listed: &ListPlan, wanted: usize) -> Result<usize, Error> {
    let needs = Needs::LISTING.and_shared(listed.unselected_boards() * BYTES_A_BOARD);
    let (table, fix) = words_for_table(listed);
    (needs.fit(wanted)).map_err(|short| short.refusal_with(&table, fix))
}

/// What a refusal calls the table, and its advice.
fn words_for_table(listed: &ListPlan) -> (String, Remedy) {
    let (rank, fix) = match listed.fundamental {
        true => (Field::CLASS_ID, Remedy::NoClassIdTable),
        false => (Field::ID, Remedy::NoIdTable),
    };
    (
        format!("the table for {rank} at size {}", listed.scope.size()),
        fix,
    )
}

/// The ranks of some solutions, or of some canonical forms, which are in order.
pub(super) fn ranks_of(
    boards: &[Solution],
    of_classes: bool,
    settings: &Settings,
) -> Result<Vec<u64>, Error> {
    let mut ranks = Vec::new();
    if let Some(first) = boards.first() {
        walk(first.size(), of_classes, settings, |number, board| {
            ranks.extend((*board == boards[ranks.len()]).then_some(number));
            ranks.len() < boards.len()
        })?;
    }
    Ok(ranks)
}

/// Hands over every solution or canonical form with its rank, for as long as `wants_more`.
pub(super) fn walk(
    size: Size,
    of_classes: bool,
    settings: &Settings,
    mut wants_more: impl FnMut(u64, &Solution) -> bool + Send,
) -> Result<(), Error> {
    let (search, mut numbers) = (ListPlan::complete(size, of_classes), 1..);
    let mut has_enough = false;
    let outcome = search.for_each_batch(&settings.aside(), |batch| {
        has_enough = !batch
            .iter()
            .zip(&mut numbers)
            .all(|(board, number)| wants_more(number, board));
        if has_enough {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    });
    if has_enough { Ok(()) } else { outcome }
}

/// Finds the ranks of boards of one size that come in any order.
pub(crate) struct Ranker {
    solutions: Option<RankTable>,
    classes: Option<RankTable>,
}

impl Ranker {
    pub(crate) fn new(size: Size, ranks: Ranks, settings: &Settings) -> Result<Self, Error> {
        let table = |of_classes| build_table(&ListPlan::complete(size, of_classes), settings);
        Ok(Self {
            solutions: ranks.id.then(|| table(false)).transpose()?,
            classes: ranks.class_id.then(|| table(true)).transpose()?,
        })
    }

    /// Fails where the memory has no room for a table.
    pub(super) fn check(size: Size, ranks: Ranks) -> Result<(), Error> {
        let wanted = [(ranks.id, false), (ranks.class_id, true)];
        let mut tables = wanted.into_iter().filter(|&(is_wanted, _)| is_wanted);
        tables.try_for_each(|(_, of_classes)| {
            threads_beside_table(&ListPlan::complete(size, of_classes), 1).map(drop)
        })
    }

    /// Each board's `id` and `class_id`, as far as they were asked for.
    pub(crate) fn ranks(&self, boards: &Boards) -> [Vec<u64>; 2] {
        [
            self.solutions
                .as_ref()
                .map(|table| table.ranks(boards.solutions)),
            self.classes
                .as_ref()
                .map(|table| table.class_ids(boards.classes())),
        ]
        .map(Option::unwrap_or_default)
    }
}
