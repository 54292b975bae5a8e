//! Properties of where the queens stand. Each takes a solution's columns, which count from 1.

/// The queens in the central `k`×`k` block, which is one wider where that is needed to centre it.
#[inline]
pub(super) fn central_queens(columns: &[u8], k: usize) -> u8 {
    let margin = columns.len().saturating_sub(k) / 2;
    let rows = &columns[margin..columns.len() - margin];
    let is_central = |column: u8| column.wrapping_sub(margin as u8 + 1) < rows.len() as u8;
    rows.iter()
        .map(|&column| u8::from(is_central(column)))
        .sum()
}

pub(super) fn has_corner_queen(columns: &[u8]) -> bool {
    let n = columns.len();
    [columns[0], columns[n - 1]]
        .into_iter()
        .any(|column| column == 1 || column == n as u8)
}

/// A queen on the centre counts once.
pub(super) fn long_diagonal_queens(columns: &[u8]) -> u8 {
    let beyond = columns.len() as u8 + 1;
    (1..beyond)
        .zip(columns)
        .map(|(row, &column)| u8::from((column == row) | (column + row == beyond)))
        .sum()
}

pub(super) fn knight_pairs(columns: &[u8]) -> u8 {
    let pairs = |down: usize, across: u8| -> u8 {
        let below = columns.get(down..).unwrap_or_default();
        columns
            .iter()
            .zip(below)
            .map(|(&upper, &lower)| u8::from(upper.abs_diff(lower) == across))
            .sum()
    };
    pairs(1, 2) + pairs(2, 1)
}

pub(super) fn is_toroidal(columns: &[u8]) -> bool {
    let n = columns.len();
    // Folding the upper half of the plain diagonals onto the lower half wraps them round.
    let all_differ_when_wrapped = |diagonal: fn(usize, usize, usize) -> usize| {
        let taken = (0..n).fold(0_u128, |taken, row| {
            taken | 1 << diagonal(n, row, usize::from(columns[row] - 1))
        });
        taken & taken >> n == 0
    };
    all_differ_when_wrapped(|_, row, column| column + row)
        && all_differ_when_wrapped(|n, row, column| column + n - row)
}

pub(super) fn has_three_in_line(columns: &[u8]) -> bool {
    let n = columns.len();
    // Most lines are short, so trying the closest rows first ends the search soonest.
    (2..n).any(|span| {
        (1..span).any(|step| {
            let triples = itertools::izip!(columns, &columns[step..], &columns[span..]);
            triples.fold(false, |found, (&top, &middle, &bottom)| {
                let from_top = |column: u8| i16::from(column) - i16::from(top);
                found | (from_top(middle) * span as i16 == from_top(bottom) * step as i16)
            })
        })
    })
}
