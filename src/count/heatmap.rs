//! How many matches have a queen on each square.

use super::tree::{can_shift, sum_over_matches, total};
use crate::board::{MAX_SIZE, Place, Solution};
use crate::error::Error;
use crate::runtime::Settings;
use crate::tree::Scope;

/// By row and column.
pub(crate) fn heatmap(scope: &Scope, settings: &Settings) -> Result<Vec<Vec<u128>>, Error> {
    let (size, n) = (scope.size(), scope.size().get());
    if can_shift(scope) {
        return Ok(vec![vec![total(scope, settings)? / n as u128; n]; n]);
    }
    let add = |tally: &mut Vec<[u128; MAX_SIZE]>, matches: &[Solution], weight: u64| {
        tally.resize(n, [0; _]);
        for (row, column) in matches.iter().flat_map(Solution::places) {
            tally[row][column] += u128::from(weight);
        }
    };
    let tallies = sum_over_matches(scope, &scope.symmetries, settings, add)?;
    let found = |(row, column): Place| {
        tallies
            .iter()
            .filter_map(|tally| tally.get(row))
            .map(|row| row[column])
            .sum::<u128>()
    };
    // The weights are right only for a square together with its images, which all have one count.
    let count = |place| {
        let images = scope
            .symmetries
            .iter()
            .map(|symmetry| symmetry.moves(place, size));
        images.map(found).sum::<u128>() / scope.symmetries.len() as u128
    };
    Ok((0..n)
        .map(|row| (0..n).map(|column| count((row, column))).collect())
        .collect())
}
