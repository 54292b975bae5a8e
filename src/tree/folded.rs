//! The search for solutions that a half or a quarter turn leaves unchanged, on a folded board.
//!
//! Number the rows of the top half, and the pairs of mirrored columns, from the centre outwards.
//! Folded like that, the board has one *cell* for a queen on the left and one on the right:
//!
//! ```text
//!     column   3 2 1 0 | 0 1 2 3        cell (1, 2)    falling diagonal   rising diagonal
//!     row 1    + L + + | + + R +        on the left    the difference     the sum
//!     row 0    + + + + | + + + +        on the right   the sum            the difference
//! ```
//!
//! A queen and its image under the half turn take two diagonals at some *distance* from the centre,
//! and two of the other direction. The distances are the sum and the difference of the cell's
//! coordinates, and the side only decides which goes with which direction. So each distance can
//! serve two cells, and cells link distances into paths and cycles. Choosing the side of one cell
//! settles all that are linked to it, and every choice gives a solution. The search therefore
//! picks cells alone, and a board with k such *chains* stands for 2^k solutions.
//!
//! A cell with only one side free settles its chain at once. Under a quarter turn a cell comes with
//! its transpose, takes both distances in both directions, and is a chain by itself.

use std::array::from_fn;

use super::node::Node;
use super::rules::Rules;
use crate::board::{MAX_SIZE, Solution, Turn, ones};

const HALF: usize = MAX_SIZE / 2;
const LEFT: usize = 0;
const RIGHT: usize = 1;

/// What stays the same during a search.
pub(super) struct Folding {
    start: Solution,
    is_quarter: bool,
    /// The sum of a cell's coordinates falls short of its distance by this much.
    sum_offset: usize,
    /// For each side and row, the columns whose square is free.
    free: [[u32; HALF]; 2],
    rows: u32,
    columns: u32,
}

/// Some cells. Directions are numbered by the side on which the difference takes them.
#[derive(Clone, Copy)]
pub(super) struct Cells {
    open_rows: u32,
    free_columns: u32,
    /// For each direction, the distances that are taken.
    taken: [u64; 2],
    /// The same for the differences, spread both ways from bit 32, so that a shift aligns them.
    taken_both_ways: [u64; 2],
    /// For the end of an unsettled chain, its other end. An unused distance has itself.
    other_end: [u8; MAX_SIZE],
    column_of: [u8; HALF],
    /// The rows whose side was forced, and those of them that are on the right.
    settled: u32,
    on_the_right: u32,
    unsettled_chains: u32,
}

impl Cells {
    pub(super) fn open(&self) -> usize {
        self.open_rows.count_ones() as usize
    }

    /// The solutions that a complete board stands for: at most 2^32.
    #[inline(always)]
    pub(super) fn weight(&self) -> u64 {
        1 << self.unsettled_chains
    }

    #[inline(always)]
    fn take(&mut self, direction: usize, distance: usize) {
        self.taken[direction] |= 1 << distance;
        // No difference reaches 32.
        let near = u64::from(distance < HALF) << HALF;
        self.taken_both_ways[direction] |= near << distance | near >> distance;
    }

    #[inline(always)]
    fn fill(&mut self, distance: usize) {
        self.take(LEFT, distance);
        self.take(RIGHT, distance);
    }
}

impl Folding {
    pub(super) fn new(node: &Node, rules: &Rules) -> Self {
        let n = rules.size().get();
        let half = n / 2;
        let outwards = |bits: u64| {
            (bits as u32)
                .reverse_bits()
                .unbounded_shr((HALF - half) as u32)
        };
        let squares = |row: usize| {
            if row < half {
                node.squares[half - 1 - row]
            } else {
                0
            }
        };
        let free = [
            from_fn(|row| outwards(squares(row))),
            from_fn(|row| (squares(row) >> (n - half)) as u32),
        ];
        Self {
            start: node.board,
            is_quarter: rules.constraints.turn == Turn::Quarter,
            sum_offset: 1 + n % 2,
            free,
            rows: outwards(node.open_rows),
            columns: outwards(node.free_columns),
        }
    }

    pub(super) fn is_quarter(&self) -> bool {
        self.is_quarter
    }

    pub(super) fn no_cells(&self) -> Cells {
        Cells {
            open_rows: self.rows,
            free_columns: self.columns,
            taken: [0; 2],
            taken_both_ways: [0; 2],
            other_end: from_fn(|distance| distance as u8),
            column_of: [0; HALF],
            settled: 0,
            on_the_right: 0,
            unsettled_chains: 0,
        }
    }

    /// Works off at most so many `waiting` boards, depth first, and says how many it did.
    #[inline(always)]
    pub(super) fn search(
        &self,
        waiting: &mut Vec<Cells>,
        complete: &mut Vec<Cells>,
        most: u64,
    ) -> u64 {
        for done in 0..most {
            match waiting.pop() {
                None => return done,
                Some(cells) if cells.open_rows == 0 => complete.push(cells),
                Some(cells) => self.branch(&cells, waiting),
            }
        }
        most
    }

    /// Appends the boards with one more cell, in the row that has the fewest left.
    #[inline(always)]
    pub(super) fn branch(&self, cells: &Cells, children: &mut Vec<Cells>) {
        let (mut best, mut covered) = (usize::MAX, 0);
        for row in ones(cells.open_rows.into()) {
            let [left, right] = self.free_in(cells, row);
            covered |= left | right;
            best = best.min(((left | right).count_ones() as usize) * HALF + row);
        }
        if covered != cells.free_columns {
            return;
        }
        let row = best % HALF;
        let [left, right] = self.free_in(cells, row);
        for column in ones((left | right).into()) {
            children.push(*cells);
            let child = children.last_mut().expect("one was just pushed");
            let only_side =
                ((left & right) >> column & 1 == 0).then_some((right >> column & 1) as usize);
            self.add(child, row, column, only_side);
        }
    }

    #[inline(always)]
    fn free_in(&self, cells: &Cells, row: usize) -> [u32; 2] {
        let row = row % HALF;
        let free = |side: usize| {
            let taken = cells.taken_both_ways[side] >> (HALF - row)
                | cells.taken[1 - side] >> (row + self.sum_offset);
            self.free[side][row] & cells.free_columns & !(taken as u32)
        };
        [free(LEFT), free(RIGHT)]
    }

    #[inline(always)]
    fn distances(&self, row: usize, column: usize) -> [usize; 2] {
        [row.abs_diff(column), row + column + self.sum_offset].map(|distance| distance % MAX_SIZE)
    }

    #[inline(always)]
    fn add(&self, cells: &mut Cells, row: usize, column: usize, only_side: Option<usize>) {
        cells.open_rows ^= 1 << row;
        cells.free_columns ^= 1 << column;
        cells.column_of[row] = column as u8;
        if let Some(side) = only_side {
            cells.settled |= 1 << row;
            cells.on_the_right |= (side as u32) << row;
        }
        let [diff, sum] = self.distances(row, column);
        if self.is_quarter {
            cells.open_rows ^= 1 << column;
            cells.free_columns ^= 1 << row;
            // A cell in its own row's column marks the row as the transpose of another.
            cells.column_of[column] = column as u8;
            cells.fill(diff);
            cells.fill(sum);
            cells.unsettled_chains += u32::from(only_side.is_none());
            return;
        }
        let ends = [diff, sum].map(|distance| usize::from(cells.other_end[distance]) % MAX_SIZE);
        let closes_a_cycle = ends[0] == sum;
        // The chains that end at its distances become one with the cell, which is settled or not.
        let joined = u32::from(ends[0] != diff) + u32::from(ends[1] != sum && !closes_a_cycle);
        cells.unsettled_chains = cells.unsettled_chains + u32::from(only_side.is_none()) - joined;
        for (distance, end) in [(diff, ends[0]), (sum, ends[1])] {
            // No cell has distance 0, so filling that saves a branch.
            cells.fill(if end == distance { 0 } else { distance });
        }
        match only_side {
            None => {
                cells.other_end[ends[0]] = ends[1] as u8;
                cells.other_end[ends[1]] = ends[0] as u8;
            }
            // The two ends of a path take opposite directions.
            Some(side) => {
                for (direction, end) in [(side, ends[0]), (1 - side, ends[1])] {
                    cells.take(direction, end);
                    cells.other_end[end] = end as u8;
                }
            }
        }
    }

    /// Hands over the solutions that a complete board stands for, until `visit` says to stop.
    pub(super) fn unfold(&self, cells: &Cells, mut visit: impl FnMut(&Solution) -> bool) {
        let (on_the_right, chains) = self.choose_sides(cells);
        let mut solution = self.start;
        let mut write = |rows: u32, on_the_right: u32| {
            for row in ones(rows.into()) {
                let column = cells.column_of[row].into();
                self.write(&mut solution, row, column, on_the_right >> row & 1 == 1);
            }
            visit(&solution)
        };
        // In a Gray code, each solution differs from the last in one chain.
        let (mut rows, mut on_the_right) = (self.rows_with_cells(cells), on_the_right);
        for number in 1..=cells.weight() {
            if !write(rows, on_the_right) {
                return;
            }
            rows = chains[number.trailing_zeros() as usize];
            on_the_right ^= rows;
        }
    }

    /// One of those solutions: a bit of `mirrored` chooses the side of each unsettled chain.
    pub(super) fn unfold_one(&self, cells: &Cells, mirrored: u32) -> Solution {
        let (on_the_right, chains) = self.choose_sides(cells);
        let on_the_right = ones(mirrored.into()).fold(on_the_right, |all, at| all ^ chains[at]);
        let mut solution = self.start;
        for row in ones(self.rows_with_cells(cells).into()) {
            let column = cells.column_of[row].into();
            self.write(&mut solution, row, column, on_the_right >> row & 1 == 1);
        }
        solution
    }

    fn rows_with_cells(&self, cells: &Cells) -> u32 {
        let has_cell = |&row: &usize| usize::from(cells.column_of[row]) != row;
        ones(self.rows.into())
            .filter(has_cell)
            .fold(0, |rows, row| rows | 1 << row)
    }

    /// One way to choose the sides, as the rows on the right, and the rows of each unsettled chain.
    fn choose_sides(&self, cells: &Cells) -> (u32, [u32; HALF + 1]) {
        let distances = |row: usize| self.distances(row, cells.column_of[row].into());
        let (mut left_over, mut rows_at) = (self.rows_with_cells(cells), [0_u32; MAX_SIZE]);
        for row in ones(left_over.into()) {
            distances(row)
                .iter()
                .for_each(|&distance| rows_at[distance] |= 1 << row);
        }
        let (mut on_the_right, mut chains) = (cells.on_the_right, [0; HALF + 1]);
        let mut reached = cells.settled;
        for chain in 0..=cells.unsettled_chains as usize {
            let before = left_over;
            left_over &= !reached;
            while let Some(row) = ones(reached.into()).next() {
                reached ^= 1 << row;
                for (which, distance) in distances(row).into_iter().enumerate() {
                    let Some(next) = ones((rows_at[distance] & left_over).into()).next() else {
                        continue;
                    };
                    // If the distance is of the same kind in both cells, their sides must differ.
                    let differs = u32::from(distances(next)[which] == distance);
                    on_the_right |= (on_the_right >> row & 1 ^ differs) << next;
                    left_over ^= 1 << next;
                    reached |= 1 << next;
                }
            }
            // The first round spread from the settled rows, and each later one from any row left.
            if chain > 0 {
                chains[chain - 1] = before ^ left_over;
            }
            reached = left_over & left_over.wrapping_neg();
        }
        (on_the_right, chains)
    }

    #[inline(always)]
    fn write(&self, solution: &mut Solution, row: usize, column: usize, on_the_right: bool) {
        let last = self.start.size().get() - 1;
        let mut put_pair = |row: usize, column: usize, on_the_right: bool| {
            let [row, left] = [row, column].map(|line| (last - 1) / 2 - line);
            let column = if on_the_right { last - left } else { left };
            solution.padded_mut()[row] = column as u8 + 1;
            solution.padded_mut()[last - row] = (last - column) as u8 + 1;
        };
        put_pair(row, column, on_the_right);
        if self.is_quarter {
            put_pair(column, row, !on_the_right);
        }
    }
}
