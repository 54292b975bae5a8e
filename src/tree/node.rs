//! A board part of the way to a solution.

use super::rules::Rules;
use crate::board::{MAX_SIZE, Place, Solution, Squares, ones};

/// Some queens, and the squares that are left. A node is always settled: every open row and every free
/// column has two free squares or more, since a line with only one gets its queen at once.
#[derive(Clone, Copy)]
pub(crate) struct Node {
    /// Zero in the open rows.
    pub(super) board: Solution,
    pub(super) open_rows: u64,
    pub(super) free_columns: u64,
    /// The free squares of the open rows, and the queens of the others.
    pub(super) squares: Squares,
}

/// What one pass over the open rows shows.
#[derive(Clone, Copy, Default)]
struct FreeLines {
    /// The columns with a free square, and those with two or more.
    once: u64,
    twice: u64,
    /// The rows with one free square or none.
    tight_rows: u64,
}

enum Outlook {
    DeadEnd,
    /// The last free square of some row or column.
    Forced(Place),
    Settled,
}

impl FreeLines {
    #[inline(always)]
    fn add(&mut self, row: usize, free: u64) {
        self.twice |= self.once & free;
        self.once |= free;
        self.tight_rows |= u64::from(free & free.wrapping_sub(1) == 0) << row;
    }
}

impl Node {
    pub(super) fn new(allowed: Squares, rules: &Rules) -> Option<Self> {
        let size = rules.size();
        let empty = Self {
            board: Solution::from_valid_columns(size, []),
            open_rows: size.all_columns(),
            free_columns: size.all_columns(),
            squares: allowed,
        };
        empty.without(&Squares::NONE, rules)
    }

    /// Every square that has a queen or may yet get one.
    pub(crate) fn squares(&self) -> &Squares {
        &self.squares
    }

    #[inline(always)]
    pub(crate) fn open(&self) -> usize {
        self.open_rows.count_ones() as usize
    }

    /// The free squares of each open row, top row first.
    #[inline(always)]
    pub(super) fn free_by_row(&self) -> impl Iterator<Item = u64> {
        ones(self.open_rows).map(|row| self.squares[row])
    }

    /// The free squares in the open rows.
    #[inline(always)]
    pub(crate) fn free(&self) -> usize {
        self.free_by_row().map(u64::count_ones).sum::<u32>() as usize
    }

    /// The open row with the fewest free squares. Among equals it is the most central one, whose
    /// queen attacks the most.
    pub(crate) fn tightest_row(&self) -> Option<usize> {
        ones(self.open_rows)
            .min_by_key(|&row| (self.squares[row].count_ones(), self.off_center(row)))
    }

    /// Twice the distance of a row or a column from the centre.
    #[inline(always)]
    pub(super) fn off_center(&self, line: usize) -> usize {
        (2 * line + 1).abs_diff(self.board.size().get())
    }

    pub(crate) fn first_free_in(&self, row: usize) -> Option<Place> {
        self.is_open(row)
            .then(|| (row, self.squares[row].trailing_zeros() as usize))
    }

    /// The open rows with a free square in this column.
    #[inline(always)]
    pub(super) fn rows_free_in(&self, column: usize) -> u64 {
        ones(self.open_rows).fold(0, |rows, row| {
            rows | (self.squares[row] >> column & 1) << row
        })
    }

    /// This board with one more queen, unless that leads to a dead end.
    pub(crate) fn with_queen(mut self, place: Place, rules: &Rules) -> Option<Self> {
        self.place(place, rules).then_some(self)
    }

    /// This board with fewer free squares, unless that leads to a dead end.
    pub(crate) fn without(mut self, barred: &Squares, rules: &Rules) -> Option<Self> {
        self.squares = self.squares - *barred;
        if self.squares.rows() != rules.size().all_columns() {
            return None;
        }
        let mut free_lines = FreeLines::default();
        ones(self.open_rows).for_each(|row| free_lines.add(row, self.squares[row]));
        match self.outlook(free_lines) {
            Outlook::DeadEnd => None,
            Outlook::Forced(place) => self.with_queen(place, rules),
            Outlook::Settled => Some(self),
        }
    }

    /// Adds a queen, its images under the rules' turn, and the queens that they force. If that is
    /// a dead end, the answer is false and the board is spoilt.
    #[inline(always)]
    pub(super) fn place(&mut self, mut place: Place, rules: &Rules) -> bool {
        if !self.is_open(place.0) {
            return self.squares.contains(place);
        }
        loop {
            let Some(mut free_lines) = self.put(place, rules) else {
                return false;
            };
            for rotation in rules.constraints.turn.rotations() {
                let image = rotation.moves(place, rules.size());
                // The centre is its own image.
                if image != place {
                    match self.put(image, rules) {
                        Some(later) => free_lines = later,
                        None => return false,
                    }
                }
            }
            match self.outlook(free_lines) {
                Outlook::DeadEnd => return false,
                Outlook::Forced(next) => place = next,
                Outlook::Settled => return true,
            }
        }
    }

    #[inline(always)]
    fn is_open(&self, row: usize) -> bool {
        self.open_rows >> row & 1 == 1
    }

    /// Adds one queen, if its square is free.
    #[inline(always)]
    fn put(&mut self, (row, column): Place, rules: &Rules) -> Option<FreeLines> {
        if !self.squares.contains((row, column)) {
            return None;
        }
        if rules.constraints.no_three_in_line {
            self.bar_lines_through((row, column));
        }
        self.open_rows ^= 1 << row;
        self.free_columns ^= 1 << column;
        self.squares[row] = 1 << column;
        self.board.padded_mut()[row] = column as u8 + 1;
        if let Some(table) = &rules.constraints.attacks.table {
            let attacks = table.of((row, column));
            ones(self.open_rows).for_each(|other| self.squares[other] &= !attacks[other]);
        }
        let (attacks, mut free_lines) = (rules.attacks(row, column), FreeLines::default());
        for other in ones(self.open_rows) {
            self.squares[other] &= !attacks[other];
            free_lines.add(other, self.squares[other]);
        }
        Some(free_lines)
    }

    #[inline(always)]
    fn outlook(&self, free_lines: FreeLines) -> Outlook {
        if free_lines.once != self.free_columns {
            return Outlook::DeadEnd;
        }
        if let Some(row) = ones(free_lines.tight_rows).next() {
            let column = ones(self.squares[row]).next();
            return column.map_or(Outlook::DeadEnd, |column| Outlook::Forced((row, column)));
        }
        match ones(free_lines.once & !free_lines.twice).next() {
            Some(column) => {
                Outlook::Forced((self.rows_free_in(column).trailing_zeros() as usize, column))
            }
            None => Outlook::Settled,
        }
    }

    /// Bars every square that is in line with a new queen and an older one.
    fn bar_lines_through(&mut self, (row, column): Place) {
        let size = self.board.size();
        for other in ones(size.all_columns() & !self.open_rows) {
            let other_column = usize::from(self.board.padded()[other] - 1);
            let [down, across] = LOWEST_TERMS[other.abs_diff(row)][other_column.abs_diff(column)];
            let slope = if (other < row) == (other_column < column) {
                1
            } else {
                -1
            };
            let (down, across) = (isize::from(down), slope * isize::from(across));
            for way in [1, -1] {
                let (mut row, mut column) = (row, column);
                loop {
                    row = row.wrapping_add_signed(way * down);
                    column = column.wrapping_add_signed(way * across);
                    if row.max(column) >= size.get() {
                        break;
                    }
                    self.squares[row] &= !((self.open_rows >> row & 1) << column);
                }
            }
        }
    }
}

/// For any step down and across, the shortest step in the same direction.
static LOWEST_TERMS: [[[u8; 2]; MAX_SIZE]; MAX_SIZE] = {
    let (mut table, mut entry) = ([[[0; 2]; MAX_SIZE]; MAX_SIZE], 1);
    while entry < MAX_SIZE * MAX_SIZE {
        let (down, across) = (entry / MAX_SIZE, entry % MAX_SIZE);
        let (mut divisor, mut rest) = (down, across);
        while rest != 0 {
            (divisor, rest) = (rest, divisor % rest);
        }
        table[down][across] = [(down / divisor) as u8, (across / divisor) as u8];
        entry += 1;
    }
    table
};
