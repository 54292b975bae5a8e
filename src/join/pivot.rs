//! Divides probes by their most central queen, the pivot. The probes of one pivot then meet a copy of the
//! sliced list without the placements that it attacks, which are about three in five.

use itertools::Itertools;

use super::placer::Placement;
use super::quarter::{BARRED, Diagonals, Quarter, Set};

/// The pivots of a list of probes. Where it has none, one that attacks nothing stands in.
#[derive(Clone, Copy)]
pub(super) struct Pivots<'a> {
    /// That of the probes.
    pub(super) quarter: &'a Quarter,
    pub(super) row: Option<usize>,
}

impl<'a> Pivots<'a> {
    /// For probes on these rows. Each row of pivots needs its own copies, so only the `most` central ones may be it.
    pub(super) fn new(quarter: &'a Quarter, rows: Set, most: usize) -> Self {
        let mut central = quarter.rows_from_centre().take(most);
        Self {
            quarter,
            row: central.find(|row| rows >> row & 1 == 1),
        }
    }

    /// The rows that are left for a probe's path.
    pub(super) fn others(self, rows: Set) -> Set {
        self.row.map_or(rows, |row| rows ^ 1 << row)
    }

    /// The diagonals of each pivot.
    pub(super) fn diagonals(self) -> Vec<Diagonals> {
        match self.row {
            Some(row) => self.squares(row).map(|(_, square)| square).collect(),
            None => vec![0],
        }
    }

    /// For each pivot, the probes of each group that have it. They were placed around its row.
    pub(super) fn divide(self, mut groups: Vec<&[Placement]>) -> Vec<Vec<&[Placement]>> {
        let Some(row) = self.row else {
            return vec![groups];
        };
        let of_pivot = |(column, _)| {
            let own = groups.iter_mut().map(|group| {
                let len = group.partition_point(|probe| probe.pivot() <= column);
                group.split_off(..len).expect("the group has that many")
            });
            own.collect_vec()
        };
        self.squares(row).map(of_pivot).collect()
    }

    fn squares(self, row: usize) -> impl Iterator<Item = (usize, Diagonals)> {
        let squares = self.quarter.squares[row].into_iter().enumerate();
        squares.filter(|&(_, diagonals)| diagonals != BARRED)
    }
}

/// Writes what is kept of the placements that a pivot leaves alone, and says how many they are. There
/// must be room for all. No branch depends on a placement.
#[inline(always)]
pub(super) fn screen<T>(
    placements: impl Iterator<Item = (Diagonals, T)>,
    pivot: Diagonals,
    to: &mut [T],
) -> usize {
    let mut len = 0;
    for (diagonals, kept) in placements {
        to[len] = kept;
        len += usize::from(diagonals & pivot == 0);
    }
    len
}
