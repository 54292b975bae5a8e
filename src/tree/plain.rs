//! The reference search, which shares nothing with the fast ones, which are all tested against it.

use crate::board::{Size, Solution};

/// Every solution in order, by plain backtracking: one queen at a time, checked against each queen
/// above it. This search is slow and easy to trust; [`solutions`](crate::solutions) gives the same, fast.
///
/// ```
/// let size = queens::Size::new(6)?;
/// assert!(queens::plain_solutions(size).eq(queens::solutions(size)));
/// # Ok::<(), queens::Error>(())
/// ```
pub fn plain_solutions(size: Size) -> impl Iterator<Item = Solution> {
    completions(size, &[])
}

/// The solutions whose first rows are `top`.
pub(super) fn completions(size: Size, top: &[u8]) -> impl Iterator<Item = Solution> + use<> {
    let (n, given) = (size.get(), top.len());
    let mut queens = top.to_vec();
    let mut first_untried = 1;
    let already_whole =
        (given == n).then(|| Solution::from_valid_columns(size, top.iter().copied()));
    already_whole.into_iter().chain(std::iter::from_fn(move || {
        loop {
            if let Some(column) = (first_untried..=n as u8).find(|&column| is_safe(&queens, column))
            {
                queens.push(column);
                first_untried = 1;
                if queens.len() == n {
                    return Some(Solution::from_valid_columns(size, queens.iter().copied()));
                }
            } else if queens.len() > given {
                first_untried = queens.pop()? + 1;
            } else {
                return None;
            }
        }
    }))
}

/// Whether a queen may stand in this column of the row below `queens`.
fn is_safe(queens: &[u8], column: u8) -> bool {
    (1..)
        .zip(queens.iter().rev())
        .all(|(rows_up, &other)| other != column && other.abs_diff(column) != rows_up)
}
