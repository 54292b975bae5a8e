//! A listing as units, each of which yields a stretch of its boards, packed.
//!
//! A board is a byte that says how many rows it shares with the one before, and then its other
//! columns, a byte each. Neighbours share most of their rows, so that takes about nine bytes at any size.

use itertools::izip;

use super::ranks::Ranks;
use super::search::{Search, sift};
use super::sections::{Section, Subject};
use crate::board::{Size, Solution};
use crate::error::Error;
use crate::runtime::{Control, Settings, Workers};
use crate::simd::Backend;
use crate::tree::{Divided, GiveUp, Lister, Prefixes, UnitWorker, Yield, collects, tree_units};

/// Filling a row more makes about ten times the units, so they come out shorter than this.
const SECONDS_EACH: f64 = 0.01;
/// Where a search would not start from the top, making it do so costs time, so it is cut less often.
const SECONDS_EACH_IF_COLLECTED: f64 = 1.0;
/// Every process of a job makes them all, and there may be twenty times as many.
const ALWAYS_ENOUGH: usize = 1 << 15;
/// So many whole boards stay in the fastest cache.
const AT_ONCE: usize = 128;

struct Stretches {
    prefixes: Prefixes,
    fundamental: bool,
    seconds: f64,
}

impl Search {
    /// Each unit yields its number of boards, and the boards. The search must be settled, and have no limit.
    pub(crate) fn section(&self, settings: &Settings) -> Result<Section, Error> {
        let scope = self.scope(Ranks::default());
        let nearly_canonical = self.fundamental && scope.is_symmetric();
        let seconds_each = match scope.root {
            Some(root) if collects(&root, &scope.rules) => SECONDS_EACH_IF_COLLECTED,
            _ => SECONDS_EACH,
        };
        let share = if nearly_canonical { 0.25 } else { 1.0 };
        let (enough, seconds) = tree_units(&scope.rules, share, seconds_each, settings)?;
        let work = Stretches {
            prefixes: Prefixes::new(scope, nearly_canonical, enough.min(ALWAYS_ENOUGH)),
            fundamental: self.fundamental,
            seconds,
        };
        let subject = Subject::of_listing(self.fundamental);
        Ok(Section::new(self.size, subject, Box::new(work)))
    }
}

impl Divided for Stretches {
    fn method(&self) -> &'static str {
        "listing"
    }

    fn units(&self) -> u64 {
        self.prefixes.choices.len() as u64
    }

    fn seconds(&self, _: u64) -> f64 {
        self.seconds / self.units() as f64
    }

    fn outline(&self, note: &mut dyn FnMut(u64)) {
        let choices = self.prefixes.choices.iter().flatten();
        choices.for_each(|&column| note(column.into()));
    }

    fn worker<'a>(
        &'a self,
        backend: Backend,
        _: &'a Control,
        give_up: GiveUp<'a>,
    ) -> UnitWorker<'a> {
        let (scope, mut lister, mut solutions) =
            (&self.prefixes.scope, Lister::new(backend), Vec::new());
        Box::new(move |unit| {
            let mut pieces = self.prefixes.pieces(
                unit as usize,
                Workers {
                    backend,
                    threads: 1,
                },
            );
            let (mut boards, mut bytes, mut last) = (0, Vec::new(), blank(scope.size()));
            while let Some(piece) = pieces.next_unless(give_up) {
                let mut found = lister.solve(&piece, &scope.rules);
                sift(&mut found, scope, self.fundamental);
                for start in (0..found.len()).step_by(AT_ONCE) {
                    found.decode(start..found.len().min(start + AT_ONCE), &mut solutions);
                    solutions
                        .iter()
                        .for_each(|next| pack(next, &mut last, &mut bytes));
                }
                boards += found.len() as u128;
            }
            Yield {
                numbers: vec![boards],
                bytes,
            }
        })
    }
}

/// It shares no row with any board.
fn blank(size: Size) -> Solution {
    Solution::from_valid_columns(size, [])
}

fn pack(next: &Solution, last: &mut Solution, bytes: &mut Vec<u8>) {
    // By words, since a loop over rows would end at a branch that cannot be predicted.
    let differences = izip!(next.words(), last.words())
        .map(|(own, other)| u64::from_le_bytes(*own) ^ u64::from_le_bytes(*other));
    let (word, difference) = differences
        .enumerate()
        .find(|&(_, difference)| difference != 0)
        .expect("no board is listed twice");
    let shared = 8 * word + difference.trailing_zeros() as usize / 8;
    bytes.push(shared as u8);
    bytes.extend_from_slice(&next.columns()[shared..]);
    *last = *next;
}

/// The boards of one unit. It ends early at bytes that are no solution.
pub(crate) struct Unpacker {
    bytes: Vec<u8>,
    read: usize,
    last: Solution,
}

impl Unpacker {
    pub(crate) fn new(size: Size, bytes: Vec<u8>) -> Self {
        Self {
            bytes,
            read: 0,
            last: blank(size),
        }
    }
}

impl Iterator for Unpacker {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        let (&shared, rest) = self.bytes[self.read..].split_first()?;
        let n = self.last.size().get();
        let own = self.last.padded_mut().get_mut(shared.into()..n)?;
        own.copy_from_slice(rest.get(..own.len())?);
        self.read += 1 + own.len();
        Some(self.last).filter(Solution::is_valid)
    }
}
