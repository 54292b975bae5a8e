//! Dealing a job's units out to its shards.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use itertools::{Itertools, izip};

use super::journals::Journals;
use super::section::cost_of;
use super::units::JobUnits;
use crate::runtime::Units;

/// Units that share their preparation stay together, up to so many, if each shard still gets so many
/// lots. The number of lots evens out the errors of the cost model.
const LARGEST_LOT: u64 = 16;
const ENOUGH_LOTS: f64 = 128.0;

/// Consecutive units that go to one shard.
struct Lot {
    units: Range<u64>,
    cost: u64,
    kind: usize,
}

/// Every unit in some lot, and each lot's shard. Lots are dealt like cards, a kind at a time, so that
/// all shards get the same mixture. In each round, those that have least get the dearest. Costs are
/// whole numbers, so every machine deals alike.
pub(super) fn deal(job: &JobUnits, shards: u32) -> Vec<(Range<u64>, u32)> {
    let mut loads: BinaryHeap<_> = (0..shards).map(|shard| Reverse((0_u128, shard))).collect();
    let mut dealt = Vec::new();
    for (units, work) in job.sections() {
        let mut kinds = lots(work, shards)
            .into_group_map_by(|lot| lot.kind)
            .into_values()
            .collect_vec();
        kinds
            .iter_mut()
            .for_each(|lots| lots.sort_by_key(|lot| Reverse(lot.cost)));
        kinds.sort_by_key(|lots| (Reverse(lots[lots.len() / 2].cost), lots[0].kind));
        for round in kinds.iter().flat_map(|lots| lots.chunks(shards as usize)) {
            let takers = std::iter::from_fn(|| loads.pop())
                .take(round.len())
                .collect_vec();
            for (lot, Reverse((load, shard))) in izip!(round, takers) {
                loads.push(Reverse((load + u128::from(lot.cost), shard)));
                dealt.push((
                    units.start + lot.units.start..units.start + lot.units.end,
                    shard,
                ));
            }
        }
    }
    dealt
}

fn lots(work: &dyn Units, shards: u32) -> impl Iterator<Item = Lot> {
    let seconds: f64 = (0..work.len()).map(|unit| work.seconds(unit)).sum();
    let (most, mut next) = (seconds / f64::from(shards) / ENOUGH_LOTS, 0);
    std::iter::from_fn(move || {
        let start = Some(next).filter(|&start| start < work.len())?;
        let len = ((most / work.seconds(start)) as u64).clamp(1, LARGEST_LOT);
        next = work.end_of_group(start).min(start + len);
        let (seconds, kind) = work.lot(start..next);
        Some(Lot {
            units: start..next,
            cost: cost_of(seconds),
            kind,
        })
    })
}

pub(super) fn shards_lacking(job: &JobUnits, journals: &Journals, shards: u32) -> Vec<u32> {
    let lots = deal(job, shards).into_iter();
    let lacking = lots.filter(|(units, _)| !units.clone().all(|unit| journals.has(unit)));
    lacking.map(|(_, shard)| shard).sorted().dedup().collect()
}
