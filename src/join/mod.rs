//! Totals by joining the four parity quarters of the board. `docs/counting.md` explains the method.
//!
//! The join shares only sets of squares, threads and the choice of an instruction set with the tree
//! search, so that either can check the other.

mod blocks;
mod board;
mod column_twins;
mod cost;
mod dense;
mod draw;
mod heatmap;
mod layers;
mod level;
mod lists;
mod memory;
mod pivot;
mod placer;
mod planes;
mod quarter;
mod rank;
mod runs;
mod sample;
mod scan;
mod shape;
mod side;
mod sieve;
mod sparse;
mod survivors;
mod table;
#[cfg(test)]
mod tests;
mod twins;
mod units;
mod unsort;
mod worker;

use itertools::Itertools;

use crate::board::{Size, Squares, Symmetry};
use board::Quarters;
pub(crate) use heatmap::HEATMAP_SLOWING;
use level::Level;
use lists::Scene;
pub(crate) use scan::{BoardReader, Scanner, SquareReader, SumReader};
use shape::Shape;
use units::{Frame, UnitList};

/// A merge holds a record of each unit in memory. Past size 26 the join has more, and they go in blocks.
const MOST_BLOCKS: u64 = 1 << 21;

/// A count of the solutions within some squares, divided into units.
pub(crate) struct Join {
    board: Quarters,
    levels: Vec<Level>,
    shapes: Vec<Shape>,
    units: UnitList,
    /// How many units are numbered as one, outside the join.
    block: u64,
}

/// The numbers that fix what each unit of a join contains.
#[cfg(feature = "jobs")]
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct JoinCut {
    /// For each level, the most sets that a unit has on each axis.
    sets: Vec<[usize; 4]>,
    block: u64,
}

impl Join {
    /// The diagonals of one colour must fit a word, and the lines of a quarter a nibble.
    pub(crate) const LARGEST: usize = 2 * quarter::MAX_LINES;

    /// In the units that the cost model favours.
    pub(crate) fn new(size: Size, allowed: &Squares) -> Self {
        let (board, levels) = Self::levels(size, allowed);
        let shapes = levels.iter().map(Shape::working).collect_vec();
        let units = UnitList::new(&levels, &shapes);
        Self {
            block: units.len().div_ceil(MOST_BLOCKS).max(1),
            board,
            levels,
            shapes,
            units,
        }
    }

    /// In the units of an earlier run, unless the cut does not suit these squares.
    #[cfg(feature = "jobs")]
    pub(crate) fn with_cut(size: Size, allowed: &Squares, cut: &JoinCut) -> Option<Self> {
        let (board, levels) = Self::levels(size, allowed);
        if cut.sets.len() != levels.len() || cut.block == 0 {
            return None;
        }
        let shapes = levels
            .iter()
            .zip(&cut.sets)
            .map(|(level, &sets)| Shape::with_sets(level, sets));
        let shapes = shapes.collect::<Option<Vec<_>>>()?;
        Some(Self {
            units: UnitList::new(&levels, &shapes),
            block: cut.block,
            board,
            levels,
            shapes,
        })
    }

    #[cfg(feature = "jobs")]
    pub(crate) fn cut(&self) -> JoinCut {
        JoinCut {
            sets: self.shapes.iter().map(|shape| shape.sets).collect(),
            block: self.block,
        }
    }

    /// On one thread, by the cost model.
    pub(crate) fn total_seconds(&self) -> f64 {
        self.units.cost() / 1e9
    }

    /// The same for a scan, which writes each solution out and looks at it.
    pub(crate) fn scan_seconds(&self) -> f64 {
        let costs = self.units.costs_by_level();
        costs
            .map(|(level, cost)| cost * cost::scan_slowing(&self.levels[level]))
            .sum::<f64>()
            / 1e9
    }

    /// How many times as long a unit takes to scan as to count, by the cost model.
    pub(crate) fn scan_slowing(&self, unit: u64) -> f64 {
        cost::scan_slowing(&self.levels[self.units.level_of(self.units_of(unit).start)])
    }

    /// In units so small that a scan of thousands takes seconds. Groups grow threefold with every second
    /// size, so slivers get narrower.
    pub(crate) fn into_slivers(self) -> Self {
        let side = scan::BAND >> (self.board.size.get().saturating_sub(19) / 2);
        let sliver = Shape::sliver(side);
        let shapes = vec![sliver; self.levels.len()];
        Self {
            units: UnitList::new(&self.levels, &shapes),
            shapes,
            block: 1,
            ..self
        }
    }

    fn scene<'b>(&self, frame: &'b Frame) -> Scene<'_, 'b> {
        Scene {
            board: &self.board,
            level: &self.levels[frame.level],
            frame,
        }
    }

    /// Those of the board that a join within these squares uses.
    pub(crate) fn symmetries(size: Size, allowed: &Squares) -> Vec<Symmetry> {
        Quarters::new(size, allowed).symmetries
    }

    fn levels(size: Size, allowed: &Squares) -> (Quarters, Vec<Level>) {
        assert!(
            size.get() <= Self::LARGEST,
            "the board is too large to join"
        );
        let board = Quarters::new(size, allowed);
        let levels = Level::all(&board).collect_vec();
        (board, levels)
    }
}
