//! What becomes of a join's counts: the light colour's are kept in a table, and the heavy colour's
//! are multiplied by them.

use std::ops::Range;

use itertools::izip;

use super::board::Quarters;
use super::rank::WeightClass;

/// Takes a colour's counts. There is a row for each group of probes, and a column for each sliced group.
pub(super) trait Sink {
    /// Adds to the cells of a row from column `start` on. No count is over 6!² < 2¹⁹.
    fn add<C: Copy + Into<u32>>(&mut self, row: usize, start: usize, counts: &[C]);
}

#[derive(Default)]
pub(super) struct Table {
    /// The light colour has at most 8 queens in a quarter, so one join adds at most 8!² < 2³¹ to a
    /// cell. `Level::most_joins` says how many joins fit.
    cells: Vec<u32>,
    width: usize,
}

impl Table {
    pub(super) fn clear(&mut self, height: usize, width: usize) {
        self.cells.clear();
        self.cells.resize(height * width, 0);
        self.width = width;
    }

    pub(super) fn row(&self, row: usize) -> &[u32] {
        &self.cells[row * self.width..][..self.width]
    }

    /// Swaps pairs of cells, in those of the rows that the table has. The pairs are in order, and none
    /// has just one of its columns in the table.
    pub(super) fn swap(&mut self, rows: impl Iterator<Item = usize>, pairs: &[[u16; 2]]) {
        let pairs = &pairs[..pairs.partition_point(|pair| usize::from(pair[0]) < self.width)];
        for row in rows {
            if let Some(cells) = self.cells.get_mut(row * self.width..(row + 1) * self.width) {
                for &[one, other] in pairs {
                    cells.swap(one.into(), other.into());
                }
            }
        }
    }
}

impl Sink for Table {
    #[inline(always)]
    fn add<C: Copy + Into<u32>>(&mut self, row: usize, start: usize, counts: &[C]) {
        // A list on odd rows may have more groups than the table has columns.
        let cells = self.cells[row * self.width..]
            .get_mut(start..self.width)
            .unwrap_or_default();
        for (cell, &count) in cells.iter_mut().zip(counts) {
            *cell += count.into();
        }
    }
}

/// Sums the products of both colours' counts, apart for each weight class of their cells.
pub(super) struct Products<'a> {
    light: &'a Table,
    rows: Vec<WeightClass>,
    /// The few columns whose weight class is not the usual one.
    unusual: Vec<(usize, WeightClass)>,
    /// Each counts distinct solutions, of which there are fewer than 32! < 2¹¹⁸.
    sums: [u128; WeightClass::COUNT],
}

impl<'a> Products<'a> {
    /// A cell's weight class is that of its row plus that of its column.
    pub(super) fn new(
        light: &'a Table,
        rows: impl Iterator<Item = WeightClass>,
        columns: impl Iterator<Item = WeightClass>,
    ) -> Self {
        Self {
            light,
            rows: rows.collect(),
            unusual: columns
                .enumerate()
                .filter(|&(_, weight_class)| weight_class != WeightClass::USUAL)
                .collect(),
            sums: [0; _],
        }
    }

    /// In `PARTS`.
    pub(super) fn weighed(&self, board: &Quarters) -> u128 {
        let sums = izip!(WeightClass::all(), self.sums).filter(|&(_, sum)| sum > 0);
        sums.map(|(weight_class, sum)| sum * u128::from(weight_class.weight(board)))
            .sum()
    }
}

impl Sink for Products<'_> {
    #[inline(always)]
    fn add<C: Copy + Into<u32>>(&mut self, row: usize, start: usize, counts: &[C]) {
        // A batch's probes go as far as its last member's.
        if row >= self.rows.len() {
            return;
        }
        let light = &self.light.cells[row * self.light.width..][start..self.light.width];
        // At most 2¹² products of 2¹⁹ · 2³² each.
        let product = |(&light, &heavy): (&u32, &C)| u64::from(light) * u64::from(heavy.into());
        let mut usual: u64 = izip!(light, counts).map(product).sum();
        if usual == 0 {
            return;
        }
        for &(column, weight_class) in &self.unusual {
            let at = column.wrapping_sub(start);
            let part = light.get(at).zip(counts.get(at)).map_or(0, product);
            self.sums[(self.rows[row] + weight_class).index()] += u128::from(part);
            usual -= part;
        }
        self.sums[self.rows[row].index()] += u128::from(usual);
    }
}

/// Sinks for ranges of columns. Some columns may have none.
impl<S: Sink> Sink for Vec<(Range<usize>, S)> {
    #[inline(always)]
    fn add<C: Copy + Into<u32>>(&mut self, row: usize, start: usize, counts: &[C]) {
        for (columns, sink) in self {
            let (first, end) = (
                columns.start.max(start),
                columns.end.min(start + counts.len()),
            );
            if first < end {
                sink.add(
                    row,
                    first - columns.start,
                    &counts[first - start..end - start],
                );
            }
        }
    }
}
