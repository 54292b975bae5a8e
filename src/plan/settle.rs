//! Turns conditions on ranks into conditions on the boards that have those ranks.

use hashbrown::HashMap;
use itertools::Itertools;

use super::count::Count;
use super::count_plan::{CountQuestion, Method, Plan};
use super::ranks::walk;
use super::seek::{FEW, solutions_from};
use crate::board::{Constraints, Size, Solution, Span, Squares};
use crate::error::Error;
use crate::expr::{Question, Rank, Ranked};
use crate::runtime::Settings;
use crate::tree::{Node, Restarts, Rules};

impl Question {
    /// The same question about boards instead of ranks. Classes are listed up to the highest rank that is
    /// named, and so are the first solutions. The later ones are found by counting.
    pub(crate) fn settle(&self, settings: &Settings) -> Result<Self, Error> {
        let (ranks, mut ranked) = (self.ranks().into_iter().unique(), HashMap::new());
        let (listed, counted): (Vec<_>, Vec<_>) = ranks
            .sorted_by_key(|rank| (rank.of_classes, rank.number))
            .partition(|rank| rank.of_classes || rank.number <= FEW);
        for ranks in listed.chunk_by(|one, next| one.of_classes == next.of_classes) {
            by_listing(self.size, ranks, settings, &mut ranked)?;
        }
        for ranks in counted.chunk_by(|one, next| next.number - one.number <= FEW) {
            by_counting(self.size, ranks, settings, &mut ranked)?;
        }
        Ok(self.settled(|rank| ranked.get(&rank).copied()))
    }
}

impl Plan {
    /// For a count of a range of ids, the plan that their boards allow. A journal's plan cannot wait for those.
    pub(super) fn for_known_ranks(&self, settings: &Settings) -> Result<Option<Self>, Error> {
        let (question, ranks) = (&self.asked.question, self.asked.question.ranks());
        let is_of_ids = !ranks.is_empty() && ranks.iter().all(|rank| !rank.of_classes);
        if !is_of_ids || self.method == Method::Tree || question.can_fail() {
            return Ok(None);
        }
        let settled = question.settle(settings)?;
        let asked = CountQuestion {
            question: match settled.span() == Span::default() {
                true => settled,
                false => settled.with_bounds_as_masks(),
            },
            ..self.asked.clone()
        };
        Count::asking(asked).plan(settings).map(Some)
    }
}

/// The ranks are of one kind, and in order.
fn by_listing(
    size: Size,
    ranks: &[Rank],
    settings: &Settings,
    ranked: &mut HashMap<Rank, Ranked>,
) -> Result<(), Error> {
    let (of_classes, mut wanted) = (ranks[0].of_classes, ranks.iter().peekable());
    let mut squares = Squares::NONE;
    walk(size, of_classes, settings, |number, &board| {
        squares.extend(board.places());
        if let Some(&rank) = wanted.next_if(|rank| rank.number == number) {
            let squares_so_far = match of_classes {
                true => squares.with_images(size),
                false => squares,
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
    })
}

/// The same for ids that lie close together.
fn by_counting(
    size: Size,
    ranks: &[Rank],
    settings: &Settings,
    ranked: &mut HashMap<Rank, Ranked>,
) -> Result<(), Error> {
    let (first, last) = (ranks[0].number, ranks[ranks.len() - 1].number);
    let Some(plan) = solutions_from(size, first - 1, last - first + 1, settings)? else {
        return Ok(());
    };
    let (mut wanted, mut numbers, mut squares) = (ranks.iter().peekable(), first..=last, None);
    plan.for_each_batch(&settings.aside(), |boards| {
        for (&board, number) in boards.iter().zip(&mut numbers) {
            let squares_so_far = match &mut squares {
                Some(squares) => squares,
                None => squares.insert(squares_before(&board, settings)?),
            };
            squares_so_far.extend(board.places());
            if let Some(&rank) = wanted.next_if(|rank| rank.number == number) {
                let squares_so_far = *squares_so_far;
                ranked.insert(
                    rank,
                    Ranked {
                        board,
                        squares_so_far,
                    },
                );
            }
        }
        Ok(())
    })
}

/// Exactly the squares on which the solutions before a board have queens. The units of stored runs depend on it.
pub(super) fn squares_before(board: &Solution, settings: &Settings) -> Result<Squares, Error> {
    let (size, backend) = (board.size(), settings.backend()?);
    let (rules, mut squares) = (Rules::new(Constraints::none(size)), Squares::NONE);
    let any = |node: Option<Node>| {
        let search =
            |node| Restarts::new(&rules, node, backend, 0).finish(&settings.control, |_| Ok(true));
        node.map_or(Ok(None), search)
    };
    for (row, column) in board.places() {
        let above = rules
            .root()
            .and_then(|root| root.with_queens(board.places().take(row), &rules));
        let later = Squares::rectangle(row..=row, column..=size.get() - 1);
        let earlier = above.and_then(|node| node.without(&later, &rules));
        let Some(earlier) = earlier.filter(|_| squares != Squares::all(size)) else {
            continue;
        };
        if any(Some(earlier))?.is_none() {
            continue;
        }
        for place in earlier.squares().places() {
            if !squares.contains(place) {
                let found = any(earlier.with_queen(place, &rules))?;
                squares.extend(found.iter().flat_map(Solution::places));
            }
        }
    }
    Ok(squares)
}
