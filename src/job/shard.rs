//! Shards, and dealing a job's units out to them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use itertools::{Itertools, izip};

use super::Job;
use super::header::cost_of;
use crate::error::{Error, quoted};
use crate::tree::Divided;

/// Units that share their preparation stay together, up to so many, if each shard still gets so many
/// lots. It is their number that evens out the errors of the cost model.
const LARGEST_LOT: u64 = 16;
const ENOUGH_LOTS: f64 = 128.0;

/// One of some parts of a job that take about equally long, written `3/8`. The first is `0/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shard {
    index: u32,
    count: u32,
}

impl Shard {
    /// All of a job.
    pub const WHOLE: Self = Self { index: 0, count: 1 };
    /// The most shards of a job.
    pub const MOST: u32 = 1_000_000;

    /// It fails unless the index is less than the count.
    pub fn new(index: u32, count: u32) -> Result<Self, Error> {
        if !(1..=Self::MOST).contains(&count) {
            return Err(Error::Invalid(format!(
                "a job cannot have {count} shards: give from 1 to {}",
                Self::MOST
            )));
        }
        if index >= count {
            return Err(Error::Invalid(format!(
                "there is no shard {index}/{count}: they count from 0, so give 0/{count} to {}/{count}",
                count - 1
            )));
        }
        Ok(Self { index, count })
    }

    /// From 0.
    pub fn index(self) -> u32 {
        self.index
    }

    /// How many shards there are.
    pub fn count(self) -> u32 {
        self.count
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.index, self.count)
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let numbers = text.split('/').map(|number| number.trim().parse().ok());
        match numbers.collect_array() {
            Some([Some(index), Some(count)]) => Self::new(index, count),
            _ => Err(Error::Invalid(format!(
                "{} is not a shard: give its number from 0 and how many there are, as in 0/8",
                quoted(text)
            ))),
        }
    }
}

/// Consecutive units that go to one shard.
struct Lot {
    units: Range<u64>,
    cost: u64,
    kind: usize,
}

/// Every unit in some lot, and each lot's shard. They are dealt like cards, a kind at a time, so that
/// all shards get the same mixture. In each round, those that have least get the dearest. Costs are
/// whole numbers, so every machine deals alike.
pub(super) fn deal(job: &Job, shards: u32) -> Vec<(Range<u64>, u32)> {
    let mut loads: BinaryHeap<_> = (0..shards).map(|shard| Reverse((0_u128, shard))).collect();
    let mut dealt = Vec::new();
    for (units, work) in job.works() {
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

fn lots(work: &dyn Divided, shards: u32) -> impl Iterator<Item = Lot> {
    let seconds: f64 = (0..work.units()).map(|unit| work.seconds(unit)).sum();
    let (most, mut next) = (seconds / f64::from(shards) / ENOUGH_LOTS, 0);
    std::iter::from_fn(move || {
        let start = Some(next).filter(|&start| start < work.units())?;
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
