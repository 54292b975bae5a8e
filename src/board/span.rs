//! A stretch of the list of all solutions.

use std::cmp::Ordering;

use super::Solution;

/// The boards from one to another, both included. A bound need not be a solution: with only its top
/// rows filled, it comes just before all that start so.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Span {
    pub(crate) first: Option<Solution>,
    pub(crate) last: Option<Solution>,
}

impl Span {
    /// The boards that are in both.
    pub(crate) fn and(self, other: Self) -> Self {
        Self {
            first: self.first.max(other.first),
            last: self.last.into_iter().chain(other.last).min(),
        }
    }

    /// A bit for each column of the next row in which a board with these top rows may lie within the span.
    pub(crate) fn columns_after(&self, top: &[u8]) -> u64 {
        let side = |bound: Option<Solution>, beyond: Ordering, within: fn(u32) -> u64| {
            let Some(bound) = bound else { return u64::MAX };
            let (own, next) = bound.padded().split_at(top.len());
            match top.cmp(own) {
                Ordering::Equal => next.first().map_or(0, |&column| within(column.into())),
                order if order == beyond => 0,
                _ => u64::MAX,
            }
        };
        let from = |column: u32| u64::MAX << column.saturating_sub(1);
        let up_to = |column: u32| !u64::MAX.unbounded_shl(column);
        side(self.first, Ordering::Less, from) & side(self.last, Ordering::Greater, up_to)
    }
}
