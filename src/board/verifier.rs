//! Tests of many boards of one size, by a table.

use itertools::{iproduct, izip};

use super::{Size, Solution};

/// Up to this size, the columns and both kinds of diagonal are no more than 128 lines.
const LARGEST_TABLED: usize = 26;
/// An entry for each byte, and some more so that the rows do not all fall into the same sets of the cache.
const ROW: usize = 276;

/// Tells which of many boards of one size are solutions, far sooner than [`Solution::new`], which says why not.
///
/// ```
/// use queens::{Size, Verifier};
///
/// let verifier = Verifier::new(Size::new(4)?);
/// assert!(verifier.is_solution(&[2, 4, 1, 3]) && !verifier.is_solution(&[1, 3, 0, 2]));
/// assert_eq!(verifier.solution(&[3, 1, 4, 2]), Some("3 1 4 2".parse()?));
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Verifier {
    size: Size,
    /// By row and byte: a bit for each line of that square, or none for a byte that is no column.
    lines: Vec<[u128; ROW]>,
}

impl Verifier {
    /// This takes some microseconds.
    pub fn new(size: Size) -> Self {
        let n = if size.get() <= LARGEST_TABLED {
            size.get()
        } else {
            0
        };
        let mut lines = vec![[0; ROW]; n];
        for (row, column) in iproduct!(0..n, 0..n) {
            lines[row][column + 1] =
                1 << column | 1 << (n + row + column) | 1 << (4 * n - 2 + column - row);
        }
        Self { size, lines }
    }

    /// Whether some bytes are the columns of a solution of its size, from 1.
    #[inline]
    pub fn is_solution(&self, columns: &[u8]) -> bool {
        if columns.len() != self.lines.len() {
            return columns.len() == self.size.get() && Solution::is_solution(columns);
        }
        let each = izip!(&self.lines, columns).map(|(own, &column)| own[usize::from(column)]);
        each.fold(0, |all, own| all | own).count_ones() as usize == 3 * self.size.get()
    }

    /// That solution, if they are.
    #[inline]
    pub fn solution(&self, columns: &[u8]) -> Option<Solution> {
        self.is_solution(columns).then(|| {
            let mut solution = Solution::from_valid_columns(self.size, []);
            solution.padded_mut()[..columns.len()].copy_from_slice(columns);
            solution
        })
    }
}
