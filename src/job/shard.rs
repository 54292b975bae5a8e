//! One of the parts of a job that run apart.

use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use crate::error::{Error, quoted};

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

    /// Fails unless the index is less than the count.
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
