//! Shards, and dealing a job's units out to them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use itertools::Itertools;

use super::Job;
use super::header::cost_of;
use crate::error::{Error, quoted};
use crate::search::Divided;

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

/// Lots of consecutive units, each with its shard. In each section the dearest lot that is left goes
/// to the shard that has least so far. Costs are whole numbers, so every machine deals alike.
pub(super) fn deal(job: &Job, shards: u32) -> Vec<(Range<u64>, u32)> {
    let mut loads: BinaryHeap<_> = (0..shards).map(|shard| Reverse((0_u128, shard))).collect();
    let mut dealt = Vec::new();
    for (units, work) in job.works() {
        for (lot, cost) in lots(work, shards).sorted_by_key(|&(_, cost)| Reverse(cost)) {
            let Reverse((load, shard)) = &mut *loads.peek_mut().expect("there is a shard");
            *load += cost;
            dealt.push((units.start + lot.start..units.start + lot.end, *shard));
        }
    }
    dealt
}

/// Each with its cost.
fn lots(work: &dyn Divided, shards: u32) -> impl Iterator<Item = (Range<u64>, u128)> {
    let seconds: f64 = (0..work.units()).map(|unit| work.seconds(unit)).sum();
    let (most, mut next) = (seconds / f64::from(shards) / ENOUGH_LOTS, 0);
    std::iter::from_fn(move || {
        let start = Some(next).filter(|&start| start < work.units())?;
        let len = ((most / work.seconds(start)) as u64).clamp(1, LARGEST_LOT);
        next = work.end_of_group(start).min(start + len);
        let costs = (start..next).map(|unit| u128::from(cost_of(work.seconds(unit))));
        Some((start..next, costs.sum()))
    })
}
