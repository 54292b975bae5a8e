//! The dense kernel's probes, in runs that belong to one group.

use std::array::from_fn;

use itertools::Itertools;

use super::dense::MAX_QUEENS;
use super::placer::Groups;
use super::planes::{Entry, Path, entry, pairs};
use super::quarter::{Quarter, Set};

const MAX_PAIRS: usize = MAX_QUEENS / 2;
/// A probe adds at most 8 to a byte, so 31 cannot overflow it.
const RUN: usize = 31;
/// A probe adds at most 6! to a counter, so this many cannot overflow its 16 bits.
const A_ROW: usize = u16::MAX as usize / 720;

pub(super) struct Runs<'a> {
    pub(super) quarter: &'a Quarter,
    /// Those of the queens in a probe's path.
    pub(super) rows: Set,
    /// The group of each row of counters, in order. A group with no probes has no row, and a large one several.
    pub(super) groups: Vec<u16>,
    /// Each run's row of counters, and its length. Runs are sorted by length, so that the CPU foresees where each ends.
    pub(super) runs: Vec<(u16, u8)>,
    /// For each probe in turn, an entry for each pair of its queens.
    pub(super) entries: Vec<Entry>,
    pub(super) largest_group: usize,
}

impl<'a> Runs<'a> {
    pub(super) fn new(groups: &Groups, quarter: &'a Quarter, rows: Set) -> Self {
        let filled = (0..)
            .zip(groups)
            .flat_map(|(group, members)| members.chunks(A_ROW).map(move |row| (group, row)));
        let mut runs = (0..)
            .zip(filled.clone())
            .flat_map(|(row, (_, members))| members.chunks(RUN).map(move |run| (row, run)))
            .collect_vec();
        runs.sort_by_key(|(_, run)| run.len());
        let (pairs, probes) = (pairs(rows), groups.iter().map(|group| group.len()));
        let (mut entries, mut at) = (
            vec![0; probes.clone().sum::<usize>() * pairs + MAX_PAIRS],
            0,
        );
        for (_, run) in &runs {
            // A copy of fixed length is the quickest. The next probe overwrites the excess.
            for placement in *run {
                let own: [_; MAX_PAIRS] = from_fn(|pair| entry(placement.path as Path, pair));
                entries[at..at + MAX_PAIRS].copy_from_slice(&own);
                at += pairs;
            }
        }
        Self {
            quarter,
            rows,
            groups: filled.map(|(group, _)| group).collect(),
            runs: runs
                .into_iter()
                .map(|(row, run)| (row, run.len() as u8))
                .collect(),
            entries,
            largest_group: probes.max().unwrap_or(0),
        }
    }
}
