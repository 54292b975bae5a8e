//! What a listing hands over.

use crate::field::{Boards, Compute, Field};

/// Consecutive solutions of a listing.
pub(crate) struct Batch<'a> {
    pub(crate) boards: Boards<'a>,
    /// One for each solution, if they were asked for.
    pub(crate) ids: &'a [u64],
    /// Likewise.
    pub(crate) class_ids: &'a [u64],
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
    pub(crate) fn among(fields: &[Field]) -> Self {
        Self {
            id: fields
                .iter()
                .any(|field| matches!(field.compute(), Compute::Id)),
            class_id: fields
                .iter()
                .any(|field| matches!(field.compute(), Compute::ClassId)),
        }
    }
}
