//! The work as a numbered list of independent units. The list depends on the board and the shapes alone.
//!
//! A unit is a box of cells: a range of sets on each of the four axes. Consecutive units mostly differ
//! only in their odd rows, and share the rest: a frame.

use std::array::from_fn;
use std::ops::Range;

use itertools::Itertools;

use super::cost;
use super::level::{EVEN_ROWS, Level, ODD_ROWS, PROBING, SLICED};
use super::rank::Ranked;
use super::shape::Shape;

/// What consecutive units share. The ranges are of places among the level's sets.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Frame {
    pub(super) level: usize,
    pub(super) even_rows: Range<usize>,
    sliced: Range<usize>,
    probing: Range<usize>,
    pub(super) batch: usize,
    pub(super) pivot_rows: [usize; 2],
    /// The numbers of its units.
    pub(super) units: Range<u64>,
}

impl Frame {
    /// The frame's sets on an axis of columns that go with a set of even rows.
    pub(super) fn columns<'a>(
        &self,
        level: &'a Level,
        at: usize,
        even_rows: usize,
    ) -> &'a [Ranked] {
        let &Range { start, end } = if at == SLICED {
            &self.sliced
        } else {
            &self.probing
        };
        &level.sets[at][start..level.extent(at, even_rows).clamp(start, end)]
    }
}

#[derive(Clone, Debug)]
pub(super) struct Unit {
    pub(super) frame: Frame,
    pub(super) odd_rows: Range<usize>,
}

/// The units that share their even rows. Size 32 has too many units to store, but few bands.
struct Band {
    level: usize,
    even_rows: Range<usize>,
    /// The sets of each axis that go with the last of the even rows.
    extents: [usize; 4],
    shape: Shape,
    /// In modelled nanoseconds.
    cost: f64,
}

impl Band {
    fn new(number: usize, level: &Level, shape: Shape, even_rows: Range<usize>) -> Self {
        let cost_of = |rows| {
            let [odd_rows, sliced, probing] =
                [ODD_ROWS, SLICED, PROBING].map(|at| level.extent(at, rows) as f64);
            odd_rows * cost::of_rows(level, sliced * probing)
        };
        Self {
            level: number,
            extents: from_fn(|at| level.extent(at, even_rows.end - 1)),
            cost: even_rows.clone().map(cost_of).sum(),
            even_rows,
            shape,
        }
    }

    fn ranges(&self, at: usize) -> u64 {
        self.extents[at].div_ceil(self.shape.sets[at]) as u64
    }

    fn len(&self) -> u64 {
        self.ranges(ODD_ROWS) * self.ranges(SLICED) * self.ranges(PROBING)
    }
}

pub(super) struct UnitList {
    bands: Vec<Band>,
    /// The units before each band and their cost, and at last those of all. Even if each cell of size
    /// 32 were a unit, they would be fewer than 2⁵⁶.
    before: Vec<(u64, f64)>,
}

impl UnitList {
    pub(super) fn new(levels: &[Level], shapes: &[Shape]) -> Self {
        let bands = levels.iter().enumerate().flat_map(|(number, level)| {
            let (shape, sets) = (shapes[number], level.sets[EVEN_ROWS].len());
            let band = move |start| {
                Band::new(
                    number,
                    level,
                    shape,
                    start..sets.min(start + shape.sets[EVEN_ROWS]),
                )
            };
            (0..sets).step_by(shape.sets[EVEN_ROWS]).map(band)
        });
        // Steps of the golden ratio mix the levels evenly, so that the model's errors do not mislead about the time left.
        let mixed = bands
            .filter(|band| band.len() > 0)
            .zip(0_u32..)
            .sorted_by_key(|(_, place)| place.wrapping_mul(0x9e37_79b9));
        let (bands, mut before) = (mixed.map(|(band, _)| band).collect_vec(), vec![(0, 0.0)]);
        for band in &bands {
            let (units, cost) = before[before.len() - 1];
            before.push((units + band.len(), cost + band.cost));
        }
        Self { bands, before }
    }

    pub(super) fn len(&self) -> u64 {
        self.before[self.bands.len()].0
    }

    /// In modelled nanoseconds.
    pub(super) fn cost(&self) -> f64 {
        self.before[self.bands.len()].1
    }

    /// The same for each band, with its level.
    pub(super) fn costs_by_level(&self) -> impl Iterator<Item = (usize, f64)> {
        self.bands.iter().map(|band| (band.level, band.cost))
    }

    pub(super) fn level_of(&self, number: u64) -> usize {
        self.locate(number).0.level
    }

    /// Numbers that fix every unit's box.
    pub(super) fn outline(&self) -> impl Iterator<Item = u64> {
        let numbers = |band: &Band| {
            let place = [band.level, band.even_rows.start, band.even_rows.end];
            itertools::chain!(place, band.extents, band.shape.sets)
        };
        self.bands
            .iter()
            .flat_map(numbers)
            .map(|number| number as u64)
    }

    /// A unit's band, and its place there.
    fn locate(&self, number: u64) -> (&Band, u64) {
        let band = self.before.partition_point(|&(units, _)| units <= number) - 1;
        (&self.bands[band], number - self.before[band].0)
    }

    pub(super) fn get(&self, number: u64) -> Unit {
        let (band, mut rest) = self.locate(number);
        let first = number - rest % band.ranges(ODD_ROWS);
        let [odd_rows, probing, sliced] = [ODD_ROWS, PROBING, SLICED].map(|at| {
            let start = (rest % band.ranges(at)) as usize * band.shape.sets[at];
            rest /= band.ranges(at);
            start..band.extents[at].min(start + band.shape.sets[at])
        });
        let frame = Frame {
            level: band.level,
            even_rows: band.even_rows.clone(),
            sliced,
            probing,
            batch: band.shape.batch,
            pivot_rows: band.shape.pivot_rows,
            units: first..first + band.ranges(ODD_ROWS),
        };
        Unit { frame, odd_rows }
    }

    /// The units of a band are taken to cost alike.
    pub(super) fn cost_of(&self, number: u64) -> f64 {
        let (band, _) = self.locate(number);
        band.cost / band.len() as f64
    }

    /// A unit's odd rows against the mean of its band. The last unit of a frame may have few.
    pub(super) fn fullness(&self, number: u64) -> f64 {
        let (band, _) = self.locate(number);
        let rows = self.get(number).odd_rows.len() as u64 * band.ranges(ODD_ROWS);
        rows as f64 / band.extents[ODD_ROWS] as f64
    }

    /// The unit that is under way when a share of the cost is spent.
    pub(super) fn at_share(&self, share: f64) -> u64 {
        let spent = share * self.cost();
        let band = self.before[1..self.bands.len()].partition_point(|&(_, cost)| cost <= spent);
        let ((first, cost), len) = (self.before[band], self.bands[band].len());
        first + (((spent - cost) / self.cost_of(first)) as u64).min(len - 1)
    }
}
