//! Rows of a table that have the same counts, so that a colour's probes are joined once for both.
//!
//! On an open board of even size, take a colour with no queen in the last column, and mirror it within
//! the other columns. Its queens keep their colour, their rows and their peace. That reverses the even
//! columns, which are the sliced ones, so one row of the table is another with its cells in another order.

use hashbrown::HashMap;

use super::board::Colour;
use super::level::{PROBING, SLICED};
use super::lists::Scene;
use super::quarter::Set;
use super::rank::Ranked;
use super::table::{Sink, Table};
use crate::board::Squares;

/// The twins of one frame, whose sets are known by their places in it.
#[derive(Default)]
pub(super) struct ColumnTwins {
    /// Each pair of a sliced set and its reverse, the earlier first.
    reverses: Vec<[u16; 2]>,
    /// For each colour, the probing sets that are joined, in order, each followed by its twin if it has one.
    joined: [Vec<Vec<usize>>; 2],
}

impl ColumnTwins {
    pub(super) fn new(scene: Scene) -> Self {
        let Scene { board, level, .. } = scene;
        let reverses = reverses(scene);
        let (axis, sets) = (level.axes[PROBING], scene.all_columns(PROBING));
        let places = places_of(sets);
        let joined = [Colour::White, Colour::Black].map(|colour| {
            let twin = |set: &Ranked| {
                let reverse = board.reverse(axis, board.share(colour, axis, set.white));
                let has_twin = reverses.is_some() && reverse & 1 == 0;
                places
                    .get(&board.share(colour, axis, reverse >> 1))
                    .filter(|_| has_twin)
            };
            let firsts = sets
                .iter()
                .enumerate()
                .filter_map(|(place, set)| match twin(set) {
                    Some(&twin) if twin < place => None,
                    Some(&twin) if twin > place => Some(vec![place, twin]),
                    _ => Some(vec![place]),
                });
            firsts.collect()
        });
        Self {
            reverses: reverses.unwrap_or_default(),
            joined,
        }
    }

    /// The sets that are joined for a table of this height, each followed by its twin.
    pub(super) fn joined(&self, colour: Colour, height: usize) -> &[Vec<usize>] {
        let all = &self.joined[colour as usize];
        &all[..all.partition_point(|twins| twins[0] < height)]
    }

    /// Puts right the rows of a colour's second twins, which get their counts in the order of the first.
    pub(super) fn reorder(&self, colour: Colour, table: &mut Table) {
        let joined = self.joined[colour as usize].iter();
        table.swap(
            joined.filter_map(|twins| twins.get(1).copied()),
            &self.reverses,
        );
    }
}

/// Nothing unless the board is open and even, and every table of the frame has the reverse of each sliced set.
fn reverses(scene: Scene) -> Option<Vec<[u16; 2]>> {
    let Scene { board, level, .. } = scene;
    let (axis, sets) = (level.axes[SLICED], scene.all_columns(SLICED));
    if board.is_odd() || axis.parity != 0 || board.allowed != Squares::all(board.size) {
        return None;
    }
    let places = places_of(sets);
    let mut pairs = Vec::new();
    for (place, set) in sets.iter().enumerate() {
        let reverse = places.get(&board.reverse(axis, set.white));
        let &reverse = reverse.filter(|&&reverse| sets[reverse].highest == set.highest)?;
        pairs.extend((place < reverse).then_some([place as u16, reverse as u16]));
    }
    Some(pairs)
}

fn places_of(sets: &[Ranked]) -> HashMap<Set, usize> {
    sets.iter().map(|set| set.white).zip(0..).collect()
}

/// Hands the counts of each group of probes to the rows of all its twins.
pub(super) struct ToTwins<'a, S> {
    pub(super) joined: &'a [Vec<usize>],
    pub(super) height: usize,
    pub(super) sink: &'a mut S,
}

impl<S: Sink> Sink for ToTwins<'_, S> {
    #[inline(always)]
    fn add<C: Copy + Into<u32>>(&mut self, group: usize, start: usize, counts: &[C]) {
        for &row in self.joined[group].iter().filter(|&&row| row < self.height) {
            self.sink.add(row, start, counts);
        }
    }
}
