//! `id` and `class_id`: where a solution and its class stand in the complete list.

use hashbrown::HashMap;
use itertools::Itertools;

use super::rank_table::RankTable;
use super::search::Search;
use crate::board::{Size, Solution, Squares};
use crate::error::Error;
use crate::expr::{Question, Ranked};
use crate::field::{Boards, Compute, Field};
use crate::runtime::Settings;
use crate::tree::Scope;

/// The ranks that a run needs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ranks {
    pub(crate) id: bool,
    pub(crate) class_id: bool,
}

impl Ranks {
    /// What a listing with these ranks searches. An id counts the solutions that are not listed
    /// too, so they must be found.
    pub(super) fn scope(self, question: &Question) -> Scope {
        Scope::new(if self.id {
            question.unpruned_goal()
        } else {
            question.goal()
        })
    }

    pub(crate) fn among(fields: &[Field]) -> Self {
        Self {
            id: fields
                .iter()
                .any(|field| matches!(field.compute(), Compute::Id)),
            class_id: fields
                .iter()
                .any(|field| matches!(field.compute(), Compute::ClassId)),
        }
    }
}

/// The same question about boards instead of ranks. It lists solutions up to the highest rank named.
pub(crate) fn settle(question: &Question, settings: &Settings) -> Result<Question, Error> {
    let mut ranked = HashMap::new();
    for (of_classes, ranks) in question
        .ranks()
        .into_iter()
        .into_group_map_by(|rank| rank.of_classes)
    {
        let mut wanted = ranks
            .into_iter()
            .sorted_by_key(|rank| rank.number)
            .dedup()
            .peekable();
        let mut squares = Squares::NONE;
        walk(question.size, of_classes, settings, |number, &board| {
            squares.extend(board.places());
            if let Some(rank) = wanted.next_if(|rank| rank.number == number) {
                let squares_so_far = if of_classes {
                    squares.with_images(question.size)
                } else {
                    squares
                };
                ranked.insert(
                    rank,
                    Ranked {
                        board,
                        squares_so_far,
                    },
                );
            }
            wanted.peek().is_some()
        })?;
    }
    Ok(question.settled(|rank| ranked.get(&rank).copied()))
}

/// The ranks of some solutions, or of some canonical forms, which are in order.
pub(super) fn ranks_of(
    boards: &[&Solution],
    of_classes: bool,
    settings: &Settings,
) -> Result<Vec<u64>, Error> {
    let mut ranks = Vec::new();
    if let Some(first) = boards.first() {
        walk(first.size(), of_classes, settings, |number, board| {
            ranks.extend((board == boards[ranks.len()]).then_some(number));
            ranks.len() < boards.len()
        })?;
    }
    Ok(ranks)
}

/// Hands over every solution or canonical form with its rank, for as long as `wants_more`.
fn walk(
    size: Size,
    of_classes: bool,
    settings: &Settings,
    mut wants_more: impl FnMut(u64, &Solution) -> bool + Send,
) -> Result<(), Error> {
    let (search, mut numbers) = (Search::new(size).fundamental(of_classes), 1..);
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
        let table = |of_classes| {
            let all = Search::new(size).fundamental(of_classes);
            RankTable::check_room(&all).and_then(|()| RankTable::build(&all, settings))
        };
        Ok(Self {
            solutions: ranks.id.then(|| table(false)).transpose()?,
            classes: ranks.class_id.then(|| table(true)).transpose()?,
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
