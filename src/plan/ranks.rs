//! `id` and `class_id`: where a solution and its class stand in the complete list.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap, HashTable};
use itertools::Itertools;

use super::estimate::in_units;
use super::memory::available_memory;
use super::search::Search;
use crate::board::{Class, Size, Solution, Squares};
use crate::error::Error;
use crate::field::{Boards, Compute, Field};
use crate::query::{Question, Ranked};
use crate::search::{Scope, Settings};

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

/// The canonical forms in order, or else all solutions, with an index that finds each one's place.
pub(super) struct RankTable {
    /// Each form's columns, end to end.
    forms: Vec<u8>,
    places: HashTable<usize>,
    hasher: DefaultHashBuilder,
}

impl RankTable {
    /// Refuses a table of these boards if the memory could not hold it.
    pub(super) fn check_room(listed: &Search) -> Result<(), Error> {
        if Self::expected_bytes(listed) > available_memory() {
            Err(Self::too_large(listed))
        } else {
            Ok(())
        }
    }

    fn expected_bytes(listed: &Search) -> f64 {
        let count = listed.unselected_boards();
        // The index has nine bytes a bucket, in a power of two of buckets, at most 7/8 full.
        let buckets = (count * 8.0 / 7.0).log2().ceil().exp2();
        count * listed.size.get() as f64 + buckets * 9.0
    }

    fn too_large(listed: &Search) -> Error {
        let (rank, fix) = match listed.fundamental {
            true => (
                "class_id",
                ", or use list --fundamental with no selection, which needs no table",
            ),
            false => ("id", ""),
        };
        Error::Refused(format!(
            "{rank} at size {} needs a table of about {}, too much for the {} of memory at hand: \
             do without {rank}{fix}",
            listed.size,
            in_units(Self::expected_bytes(listed)),
            in_units(available_memory())
        ))
    }

    pub(super) fn build(listed: &Search, settings: &Settings) -> Result<Self, Error> {
        let mut forms = Vec::new();
        listed.for_each_batch(&settings.aside(), |batch| {
            let bytes = batch.len() * listed.size.get();
            if forms.capacity() - forms.len() < bytes {
                // Doubling could ask for far more than the check allowed for.
                forms
                    .try_reserve_exact(bytes.max(forms.len() / 16))
                    .map_err(|_| Self::too_large(listed))?;
            }
            batch
                .iter()
                .for_each(|form| forms.extend_from_slice(form.columns()));
            Ok::<(), Error>(())
        })?;

        let (n, hasher) = (listed.size.get(), DefaultHashBuilder::default());
        let hash = |&place: &usize| hasher.hash_one(&forms[place * n..][..n]);
        let mut places = HashTable::new();
        places
            .try_reserve(forms.len() / n, hash)
            .map_err(|_| Self::too_large(listed))?;
        for place in 0..forms.len() / n {
            settings.control.check()?;
            places.insert_unique(hash(&place), place, hash);
        }
        Ok(Self {
            forms,
            places,
            hasher,
        })
    }

    pub(super) fn class_ids(&self, classes: &[Class]) -> Vec<u64> {
        self.ranks(classes.iter().map(|class| &class.canonical))
    }

    fn ranks<'a>(&self, boards: impl IntoIterator<Item = &'a Solution>) -> Vec<u64> {
        let rank = |board: &Solution| {
            let form = board.columns();
            let is_form = |&place: &usize| &self.forms[place * form.len()..][..form.len()] == form;
            let place = self.places.find(self.hasher.hash_one(form), is_form);
            *place.expect("a canonical form comes no later than any member of its class") as u64 + 1
        };
        boards.into_iter().map(rank).collect()
    }
}
