//! Ranks from a table of only the start of a list, which grows as higher ones are asked for.

use super::list_plan::ListPlan;
use super::rank_table::RankTable;
use super::ranks::build_table;
use crate::board::Solution;
use crate::error::Error;
use crate::runtime::Settings;

/// Each table is built anew, so they grow fast enough that all before the last cost a seventh of it.
const GROWTH: u64 = 8;

/// Of the solutions of one size, or of its canonical forms.
#[derive(Default)]
pub(crate) struct FirstRanks {
    table: Option<RankTable>,
    reach: u64,
}

impl FirstRanks {
    /// Nothing if the board's rank is beyond `reach`, though it may be found even then.
    pub(crate) fn rank(
        &mut self,
        board: &Solution,
        of_classes: bool,
        reach: u64,
        settings: &Settings,
    ) -> Result<Option<u64>, Error> {
        loop {
            let found = self.table.as_ref().and_then(|table| table.find([board]));
            if found.is_some() || self.reach >= reach.max(1) {
                return Ok(found.map(|ranks| ranks[0]));
            }
            self.reach = GROWTH.pow(reach.max(2).saturating_sub(1).ilog(GROWTH) + 1);
            let first = ListPlan {
                limit: Some(self.reach),
                ..ListPlan::complete(board.size(), of_classes)
            };
            self.table = Some(build_table(&first, settings)?);
        }
    }
}
