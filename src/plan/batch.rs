//! What a listing hands over.

use crate::expr::{CellTexts, Property};
use crate::field::{Boards, Field};
use crate::simd::Backend;

/// Consecutive solutions of a listing.
pub(crate) struct Batch<'a> {
    pub(crate) boards: Boards<'a>,
    /// One for each solution, if they were asked for.
    pub(crate) ids: &'a [u64],
    /// Likewise.
    pub(crate) class_ids: &'a [u64],
    /// What stands beside the boards in a file.
    pub(crate) cells: Option<CellTexts<'a>>,
    pub(crate) backend: Backend,
}

/// What the taker of the batches needs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Delivery {
    pub(crate) ranks: Ranks,
    /// The most bytes of text that the taker makes of each solution, if it writes any.
    pub(crate) bytes_each: usize,
}

/// The ranks that a run needs.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ranks {
    pub(crate) id: bool,
    pub(crate) class_id: bool,
}

impl Ranks {
    pub(crate) fn among(properties: &[Property]) -> Self {
        Self {
            id: properties.contains(&Field::ID.into()),
            class_id: properties.contains(&Field::CLASS_ID.into()),
        }
    }
}
