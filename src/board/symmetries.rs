//! Sets of symmetries.

use std::ops::BitAnd;
use std::sync::LazyLock;

use super::Symmetry;

/// A bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symmetries(u8);

impl Symmetries {
    pub(crate) const IDENTITY: Self = Self(1);
    pub(crate) const ALL: Self = Self(u8::MAX);

    pub(crate) fn contains(self, symmetry: Symmetry) -> bool {
        self.0 >> symmetry as u8 & 1 == 1
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Symmetry> {
        Symmetry::ALL
            .into_iter()
            .filter(move |&symmetry| self.contains(symmetry))
    }

    pub(crate) fn bits(self) -> u8 {
        self.0
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// If this group keeps some value, this divides `others` into sets whose images always have the same.
    /// Each comes after a symmetry that gives that value, which need not be among them. That is the first
    /// that keeps rows as rows, if any does, since such images are the quickest to read.
    pub(crate) fn cosets(self, others: Self) -> impl Iterator<Item = (Symmetry, Self)> {
        Symmetry::ALL.into_iter().filter_map(move |first| {
            let alike = Self(
                self.iter()
                    .fold(0, |all, next| all | PRODUCTS[first as usize][next as usize]),
            );
            let quickest = alike.iter().min_by_key(|own| own.steps().transpose);
            (quickest == Some(first) && alike.0 & others.0 != 0).then_some((first, alike & others))
        })
    }
}

/// The bit of the symmetry that does one and then another.
static PRODUCTS: LazyLock<[[u8; 8]; 8]> = LazyLock::new(|| {
    Symmetry::ALL.map(|first| Symmetry::ALL.map(|next| 1 << first.then(next) as u8))
});

impl BitAnd for Symmetries {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<Symmetry> for Symmetries {
    fn from_iter<I: IntoIterator<Item = Symmetry>>(symmetries: I) -> Self {
        Self(
            symmetries
                .into_iter()
                .fold(0, |all, symmetry| all | 1 << symmetry as u8),
        )
    }
}
