//! How many matches have a queen on each square.

use super::traversal::Traversal;
use crate::board::{MAX_SIZE, Place, Solution};
use crate::error::Error;
use crate::runtime::Settings;

impl Traversal {
    /// By row and column. The traversal must not be shifted.
    pub(crate) fn heatmap(&self, settings: &Settings) -> Result<Vec<Vec<u128>>, Error> {
        let (size, n) = (self.scope.size(), self.scope.size().get());
        let add = |tally: &mut Vec<[u128; MAX_SIZE]>, matches: &[Solution], weight: u64| {
            tally.resize(n, [0; _]);
            for (row, column) in matches.iter().flat_map(Solution::places) {
                tally[row][column] += u128::from(weight);
            }
            Ok(())
        };
        let tallies = self.sum(settings, add)?;
        let found = |(row, column): Place| {
            tallies
                .iter()
                .filter_map(|tally| tally.get(row))
                .map(|row| row[column])
                .sum::<u128>()
        };
        // The weights are right only for a square together with its images, which all have one count.
        let count = |place| {
            let images = self
                .symmetries()
                .iter()
                .map(|symmetry| symmetry.moves(place, size));
            images.map(found).sum::<u128>() / self.symmetries().len() as u128
        };
        Ok((0..n)
            .map(|row| (0..n).map(|column| count((row, column))).collect())
            .collect())
    }
}
