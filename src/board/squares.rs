//! Sets of squares.

use std::ops::{BitAnd, BitOr, Index, IndexMut, RangeInclusive, Sub};

use itertools::iproduct;

use super::{MAX_SIZE, Size, Solution, Symmetry};

/// A row and a column, from 0 at the top left.
pub(crate) type Place = (usize, usize);

/// The positions of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then_some(bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// A word for each row, with a bit for each column. Bit 0 is the leftmost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Squares([u64; MAX_SIZE]);

impl Squares {
    pub(crate) const NONE: Self = Self([0; _]);

    pub(crate) fn all(size: Size) -> Self {
        Self::rectangle(0..=size.get() - 1, 0..=size.get() - 1)
    }

    pub(crate) fn rectangle(rows: RangeInclusive<usize>, columns: RangeInclusive<usize>) -> Self {
        let mut squares = Self::NONE;
        squares.0[rows].fill(columns.fold(0, |all, column| all | 1 << column));
        squares
    }

    /// The rectangle with these two opposite corners.
    pub(crate) fn between(a: Place, b: Place) -> Self {
        let between = |one: usize, other: usize| one.min(other)..=one.max(other);
        Self::rectangle(between(a.0, b.0), between(a.1, b.1))
    }

    /// The central `k`×`k` block, which is one wider where that is needed to centre it.
    pub(crate) fn center(size: Size, k: usize) -> Self {
        let margin = size.get().saturating_sub(k) / 2;
        let lines = margin..=size.get() - 1 - margin;
        Self::rectangle(lines.clone(), lines)
    }

    pub(crate) fn corners(size: Size) -> Self {
        let ends = [0, size.get() - 1];
        iproduct!(ends, ends).collect()
    }

    pub(crate) fn long_diagonals(size: Size) -> Self {
        let last = size.get() - 1;
        (0..=last)
            .flat_map(|row| [(row, row), (row, last - row)])
            .collect()
    }

    #[inline(always)]
    pub(crate) fn contains(&self, (row, column): Place) -> bool {
        self.0[row] >> column & 1 == 1
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    pub(crate) fn places(&self) -> impl Iterator<Item = Place> + Clone {
        (0..MAX_SIZE).flat_map(|row| ones(self.0[row]).map(move |column| (row, column)))
    }

    /// A bit for each row that has any of the squares.
    pub(crate) fn rows(&self) -> u64 {
        (0..MAX_SIZE).fold(0, |rows, row| rows | u64::from(self.0[row] != 0) << row)
    }

    /// Likewise for the columns.
    pub(crate) fn columns(&self) -> u64 {
        self.0.iter().fold(0, |columns, row| columns | row)
    }

    pub(crate) fn image(&self, symmetry: Symmetry, size: Size) -> Self {
        self.places()
            .map(|place| symmetry.moves(place, size))
            .collect()
    }

    /// These squares, together with all their images.
    pub(crate) fn with_images(&self, size: Size) -> Self {
        Symmetry::ALL
            .into_iter()
            .fold(*self, |all, symmetry| all | self.image(symmetry, size))
    }

    /// How many of a solution's queens stand on the squares.
    #[inline]
    pub(crate) fn queens_of(&self, solution: &Solution) -> u8 {
        let on = |(row, column): (&u64, &u8)| (row >> (column - 1) & 1) as u8;
        self.0.iter().zip(solution.columns()).map(on).sum()
    }

    fn combine(self, other: Self, rows: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|row| rows(self.0[row], other.0[row])))
    }
}

impl Extend<Place> for Squares {
    fn extend<I: IntoIterator<Item = Place>>(&mut self, places: I) {
        for (row, column) in places {
            self.0[row] |= 1 << column;
        }
    }
}

impl FromIterator<Place> for Squares {
    fn from_iter<I: IntoIterator<Item = Place>>(places: I) -> Self {
        let mut squares = Self::NONE;
        squares.extend(places);
        squares
    }
}

impl Index<usize> for Squares {
    type Output = u64;

    #[inline(always)]
    fn index(&self, row: usize) -> &u64 {
        &self.0[row]
    }
}

impl IndexMut<usize> for Squares {
    #[inline(always)]
    fn index_mut(&mut self, row: usize) -> &mut u64 {
        &mut self.0[row]
    }
}

impl BitAnd for Squares {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        self.combine(other, |own, other| own & other)
    }
}

impl BitOr for Squares {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        self.combine(other, |own, other| own | other)
    }
}

impl Sub for Squares {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }
}
