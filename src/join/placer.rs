//! Lists the ways to place queens on a quarter.

use std::ops::Range;

use super::quarter::{BARRED, Diagonals, Quarter, Set};
use crate::board::ones;

/// Queens in one quarter that do not attack each other.
#[derive(Clone, Copy, Default)]
pub(super) struct Placement {
    pub(super) diagonals: Diagonals,
    /// A byte for each two queens, from the top: the first's column, plus the second's times the
    /// quarter's width. Numbers without gaps keep the tables that they index evenly spread in the cache.
    pub(super) path: u64,
}

/// A pivot's column is the last byte of its placement's path, which leaves room for 14 other queens.
const PIVOT: u32 = 56;

impl Placement {
    #[inline(always)]
    pub(super) fn pivot(&self) -> usize {
        (self.path >> PIVOT) as usize
    }
}

/// The placements on each of a list's sets of columns.
pub(super) type Groups<'a> = [&'a [Placement]];

/// The diagonals of the queens that a path puts on these rows.
pub(super) fn diagonals_of(
    quarter: &Quarter,
    rows: impl Iterator<Item = usize>,
    path: u64,
) -> Diagonals {
    let pairs = path.to_le_bytes().map(usize::from).into_iter();
    let queens = rows.zip(pairs.flat_map(|pair| [pair % quarter.width, pair / quarter.width]));
    queens.fold(0, |all, (row, column)| all | quarter.squares[row][column])
}

/// The placements on one set of rows, in groups, one for each set of columns.
pub(super) struct List<'a> {
    pub(super) quarter: &'a Quarter,
    pub(super) rows: Set,
    pub(super) columns: Vec<Set>,
}

/// Memory for listing placements.
#[derive(Default)]
pub(super) struct Placer {
    /// Those on the rows so far, and room for those on one more.
    placed: Vec<Placement>,
    longer: Vec<Placement>,
    /// For each set of columns, where its group lies.
    groups: Vec<Range<u32>>,
}

impl Placer {
    /// The list's groups, in order.
    pub(super) fn place<'a>(&'a mut self, list: &'a List) -> impl Iterator<Item = &'a [Placement]> {
        self.place_around(list, None)
    }

    /// The same, but paths skip the row of the pivots, if there is one, and each group is sorted by its pivots.
    ///
    /// A group is made from those with one column less, by adding a queen in the next row. Many groups
    /// share each of those, and no branch depends on a placement.
    pub(super) fn place_around<'a>(
        &'a mut self,
        list: &'a List,
        pivot_row: Option<usize>,
    ) -> impl Iterator<Item = &'a [Placement]> {
        assert!(pivot_row.is_none() || list.rows.count_ones() <= PIVOT / 4 + 1);
        let quarter = list.quarter;
        self.groups.resize(1 << quarter.width, 0..0);
        self.groups[0] = 0..1;
        self.placed
            .resize(self.placed.len().max(1), Placement::default());
        self.placed[0] = Placement::default();

        let in_path = ones(list.rows.into())
            .filter(|&row| Some(row) != pivot_row)
            .enumerate();
        let rows = in_path
            .map(|(queen, row)| {
                (
                    row,
                    ([1, quarter.width][queen % 2] as u64) << (queen / 2 * 8),
                )
            })
            .chain(pivot_row.map(|row| (row, 1 << PIVOT)));
        for ((row, place_value), sets) in rows.zip(subsets_by_size(list)) {
            let mut len = 0;
            for set in sets {
                let start = len;
                for column in
                    ones(set.into()).filter(|&column| quarter.squares[row][column] != BARRED)
                {
                    let queen = Placement {
                        diagonals: quarter.squares[row][column],
                        path: column as u64 * place_value,
                    };
                    let shorter = group(&self.placed, &self.groups, set ^ 1 << column);
                    if self.longer.len() < len + shorter.len() {
                        self.longer
                            .resize(len + shorter.len(), Placement::default());
                    }
                    len += add_queen(shorter, queen, &mut self.longer[len..]);
                }
                // A unit's shape keeps its lists to some tens of millions.
                self.groups[usize::from(set)] =
                    start as u32..u32::try_from(len).expect("a list is short");
            }
            std::mem::swap(&mut self.placed, &mut self.longer);
        }
        list.columns
            .iter()
            .map(|&set| group(&self.placed, &self.groups, set))
    }
}

#[inline(always)]
fn group<'a>(placed: &'a [Placement], groups: &[Range<u32>], set: Set) -> &'a [Placement] {
    let group = &groups[usize::from(set)];
    &placed[group.start as usize..group.end as usize]
}

/// Writes the placements that the queen can join, with it, and says how many they are.
#[inline(always)]
fn add_queen(shorter: &[Placement], queen: Placement, to: &mut [Placement]) -> usize {
    let mut len = 0;
    for placement in shorter {
        to[len] = Placement {
            diagonals: placement.diagonals.wrapping_add(queen.diagonals),
            path: placement.path + queen.path,
        };
        len += usize::from(placement.diagonals & queen.diagonals == 0);
    }
    len
}

/// The subsets of the list's sets of columns: those of one column, then of two, and so on.
fn subsets_by_size(list: &List) -> impl Iterator<Item = Vec<Set>> {
    let (mut by_size, mut is_listed) = (
        vec![list.columns.clone()],
        vec![false; 1 << list.quarter.width],
    );
    for _ in 1..list.rows.count_ones() {
        let (mut smaller, mut len) = (vec![0; is_listed.len()], 0);
        for &set in &by_size[by_size.len() - 1] {
            for subset in ones(set.into()).map(|column| set ^ 1 << column) {
                smaller[len] = subset;
                len += usize::from(!std::mem::replace(
                    &mut is_listed[usize::from(subset)],
                    true,
                ));
            }
        }
        smaller.truncate(len);
        by_size.push(smaller);
    }
    by_size.into_iter().rev()
}
