//! The cells in which the colours have given numbers of queens.

use std::array::from_fn;

use hashbrown::HashMap;
use itertools::Itertools;

use super::board::{Axis, Colour, Quarters, least_spread};
use super::cost::ColourCost;
use super::quarter::Set;
use super::rank::Ranked;

/// The places of the axes in a level.
pub(super) const EVEN_ROWS: usize = 0;
pub(super) const ODD_ROWS: usize = 1;
pub(super) const SLICED: usize = 2;
pub(super) const PROBING: usize = 3;

/// The heavy colour, which has the more queens, slices its quarter on the even rows and probes with
/// that on the odd rows. The light colour does the opposite, so both slice the same columns.
pub(super) struct Level {
    pub(super) heavy: Colour,
    pub(super) axes: [Axis; 4],
    /// White's possible sets on each axis, in the order of their ranks.
    pub(super) sets: [Vec<Ranked>; 4],
    /// For the even and the odd rows, the place of each set.
    pub(super) places: [HashMap<Set, usize>; 2],
    /// What the heavy colour's queens need.
    pub(super) least_spread: u32,
    pub(super) heavy_cost: ColourCost,
    pub(super) light_cost: ColourCost,
}

impl Level {
    /// Every level that may have a solution.
    pub(super) fn all(board: &Quarters) -> impl Iterator<Item = Self> {
        let on_even = usize::from(board.is_odd())..=board.lines(Axis::rows(0));
        on_even.filter_map(|on_even| Self::new(board, on_even))
    }

    /// White has so many queens on its even lines.
    fn new(board: &Quarters, on_even: usize) -> Option<Self> {
        let (white, heavy) = (board.white_queens(on_even), board.heavy(on_even));
        let (n, white_queens) = (board.size.get(), white[0] + white[1]);
        let sliced = heavy as usize;
        let axes = [
            Axis::rows(0),
            Axis::rows(1),
            Axis::columns(sliced),
            Axis::columns(1 - sliced),
        ];
        let least_spread = least_spread(white_queens.max(n - white_queens));

        let mut sets = axes.map(|axis| possible_sets(board, axis, white[axis.parity]));
        let spread =
            |at: usize, set: Set| board.spread(axes[at], board.share(heavy, axes[at], set));
        let widest: [_; 4] = from_fn(|at| sets[at].iter().map(|&set| spread(at, set)).max());
        let spare = widest
            .into_iter()
            .sum::<Option<u32>>()?
            .checked_sub(least_spread)?;
        let sets: [_; 4] = from_fn(|at| {
            sets[at].retain(|&set| Some(spread(at, set) + spare) >= widest[at]);
            let ranked = sets[at]
                .iter()
                .filter_map(|&set| Ranked::new(board, axes[at], set));
            ranked
                .sorted_by_key(|set| (set.highest, set.white))
                .collect_vec()
        });

        let cost = |colour| {
            let side = |at: usize| {
                let (axis, white) = (axes[at], white[axes[at].parity]);
                let queens = if colour == Colour::White {
                    white
                } else {
                    board.lines(axis) - white
                };
                (board.quarter(colour, axis), queens)
            };
            ColourCost::new(side(SLICED), side(PROBING), sets[SLICED].len())
        };
        let (heavy_cost, light_cost) = (cost(heavy), cost(heavy.other()));
        let places =
            [EVEN_ROWS, ODD_ROWS].map(|at| sets[at].iter().map(|set| set.white).zip(0..).collect());
        Some(Self {
            heavy,
            axes,
            sets,
            places,
            least_spread,
            heavy_cost,
            light_cost,
        })
    }

    pub(super) fn cost(&self, colour: Colour) -> &ColourCost {
        if colour == self.heavy {
            &self.heavy_cost
        } else {
            &self.light_cost
        }
    }

    /// How many of the light colour's joins one table can hold, if every pair were to survive.
    pub(super) fn most_joins(&self) -> usize {
        let orders = self
            .light_cost
            .queens
            .map(|queens| (1..=queens).product::<usize>());
        u32::MAX as usize / (orders[0] * orders[1])
    }

    /// How many sets of an axis go with a set of even rows: those that do not outrank it.
    pub(super) fn extent(&self, at: usize, even_rows: usize) -> usize {
        let rank = self.sets[EVEN_ROWS][even_rows].highest;
        self.sets[at].partition_point(|set| set.highest <= rank)
    }

    /// The spread of the heavy colour's lines, for one of an axis's sets.
    pub(super) fn spread(&self, board: &Quarters, at: usize, set: &Ranked) -> u32 {
        board.spread(
            self.axes[at],
            board.share(self.heavy, self.axes[at], set.white),
        )
    }
}

/// White's sets of so many lines that leave each colour only lines in which it has squares.
fn possible_sets(board: &Quarters, axis: Axis, lines: usize) -> Vec<Set> {
    let [white, black] = [Colour::White, Colour::Black].map(|colour| board.open_to(colour, axis));
    let is_possible = |&set: &Set| set & !white == 0 && set | black == board.all(axis);
    (0..=board.all(axis))
        .filter(|set| set.count_ones() as usize == lines)
        .filter(is_possible)
        .collect()
}
