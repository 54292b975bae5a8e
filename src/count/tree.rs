//! The total, by walking the search tree.

use crate::board::Size;
use crate::error::Error;
use crate::search::{LaneSearch, Region, Settings, Team};

/// Walks the left half of the tree. The right half is its mirror image.
pub(crate) fn count_by_tree(size: Size, settings: &Settings) -> Result<u128, Error> {
    let (backend, control) = (settings.backend()?, &settings.control);
    let team = Team::new(size, Region::LeftHalf, control);
    let totals = team.run(settings.thread_count(), || {
        let (mut lanes, mut total) = (LaneSearch::new(backend), 0);
        while let Some((_, chunk)) = team.next_chunk() {
            let in_middle_column = 2 * chunk.first_column() == size.get() + 1;
            let found = lanes.count(&chunk) * if in_middle_column { 1 } else { 2 };
            control.advance(found);
            total += u128::from(found);
        }
        total
    });
    control.check().map(|()| totals.into_iter().sum())
}
