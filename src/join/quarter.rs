//! The squares whose rows and columns have given parities, and the ways to place queens on them.

use crate::board::{Size, Squares};

/// The rows or the columns of a quarter, at most.
pub(super) const MAX_LINES: usize = 16;

/// Some of a quarter's rows, or of its columns.
pub(super) type Set = u16;

/// The set moved up to the first line.
pub(super) fn shifted(set: Set) -> Set {
    set.unbounded_shr(set.trailing_zeros())
}

/// A bit for each diagonal of one colour, of which there are at most 63. The longest come first.
pub(super) type Diagonals = u64;

/// The bit that is no diagonal, and marks a barred square, and a gap among placements.
pub(super) const BARRED: Diagonals = 1 << 63;

pub(super) struct Quarter {
    pub(super) height: usize,
    pub(super) width: usize,
    /// Its rows, by their distance from the centre of the board.
    from_centre: [u8; MAX_LINES],
    /// Each square's two diagonals, or `BARRED`.
    pub(super) squares: [[Diagonals; MAX_LINES]; MAX_LINES],
}

/// How many of a board's rows are even, or odd, counting from 0.
pub(super) fn lines_of_parity(size: Size, parity: usize) -> usize {
    (size.get() + 1 - parity) / 2
}

impl Quarter {
    pub(super) fn new(
        size: Size,
        allowed: &Squares,
        [row_parity, column_parity]: [usize; 2],
    ) -> Self {
        let (last, mut squares) = (size.get() - 1, [[BARRED; _]; _]);
        // Diagonals of one colour lie two apart, so this numbers them outwards from the middle one.
        let number = |line: usize| line.abs_diff(last) - usize::from(line < last);
        for (row, column) in allowed.places() {
            if [row % 2, column % 2] == [row_parity, column_parity] {
                let (rising, falling) = (number(row + column), number(row + last - column));
                // The direction with more diagonals takes the even bits, which leaves the last bit free.
                let colour = (row + column) % 2;
                squares[row / 2][column / 2] =
                    1 << (2 * rising + colour) | 1 << (2 * falling + 1 - colour);
            }
        }
        let height = lines_of_parity(size, row_parity);
        let mut from_centre = std::array::from_fn(|row| row as u8);
        from_centre[..height]
            .sort_by_key(|&row| (2 * (2 * usize::from(row) + row_parity)).abs_diff(last));
        Self {
            height,
            width: lines_of_parity(size, column_parity),
            from_centre,
            squares,
        }
    }

    /// The more central a row, the longer the diagonals of its squares.
    pub(super) fn rows_from_centre(&self) -> impl Iterator<Item = usize> {
        self.from_centre
            .into_iter()
            .take(self.height)
            .map(usize::from)
    }

    /// The columns in which a row has allowed squares.
    pub(super) fn allowed_in(&self, row: usize) -> Set {
        let is_allowed = |column: usize| Set::from(self.squares[row][column] != BARRED);
        (0..self.width).fold(0, |set, column| set | is_allowed(column) << column)
    }
}
