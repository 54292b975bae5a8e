//! What becomes of a join's counts: the light colour's are kept in a table, and the heavy colour's
//! are multiplied by them.

use std::ops::Range;

use itertools::izip;

use super::board::Board;
use super::rank::Standing;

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

/// Sums the products of both colours' counts, apart for each standing of their cells.
pub(super) struct Products<'a> {
    light: &'a Table,
    rows: Vec<Standing>,
    /// The few columns whose standing is not the usual one.
    unusual: Vec<(usize, Standing)>,
    /// Each counts distinct solutions, of which there are fewer than 32! < 2¹¹⁸.
    sums: [u128; Standing::COUNT],
}

impl<'a> Products<'a> {
    /// A cell's standing is that of its row plus that of its column.
    pub(super) fn new(
        light: &'a Table,
        rows: impl Iterator<Item = Standing>,
        columns: impl Iterator<Item = Standing>,
    ) -> Self {
        Self {
            light,
            rows: rows.collect(),
            unusual: columns
                .enumerate()
                .filter(|&(_, standing)| standing != Standing::USUAL)
                .collect(),
            sums: [0; _],
        }
    }

    /// In `PARTS`.
    pub(super) fn weighed(&self, board: &Board) -> u128 {
        let sums = izip!(Standing::all(), self.sums).filter(|&(_, sum)| sum > 0);
        sums.map(|(standing, sum)| sum * u128::from(standing.weight(board)))
            .sum()
    }
}

impl Sink for Products<'_> {
    #[inline(always)]
    fn add<C: Copy + Into<u32>>(&mut self, row: usize, start: usize, counts: &[C]) {
        // A team's probes go as far as its last member's.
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
        for &(column, standing) in &self.unusual {
            let at = column.wrapping_sub(start);
            let part = light.get(at).zip(counts.get(at)).map_or(0, product);
            self.sums[(self.rows[row] + standing).index()] += u128::from(part);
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
