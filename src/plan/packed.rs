//! A listing as units, each of which gives some consecutive boards, packed.
//!
//! A board is a byte that says how many rows it shares with the one before, and then its other
//! columns, a byte each. Neighbours share most of their rows, so that takes about nine bytes at any size.

use itertools::izip;

use super::list_plan::ListPlan;
use crate::board::{Size, Solution};
use crate::runtime::{Context, UnitResult, UnitWorker, Units, Workers};
use crate::tree::{Lister, Prefixes};

/// So many whole boards stay in the fastest cache.
const AT_ONCE: usize = 128;

/// A unit's result is its number of boards, and the boards.
pub(crate) struct ListUnits {
    plan: ListPlan,
    prefixes: Prefixes,
    /// Of them all.
    seconds: f64,
}

impl ListUnits {
    /// Fills the top rows until there are `enough` units. The plan must have no limit and no ranks.
    pub(crate) fn new(plan: ListPlan, enough: usize, seconds: f64) -> Self {
        Self {
            prefixes: Prefixes::new(plan.scope.clone(), plan.nearly_canonical, enough),
            plan,
            seconds,
        }
    }
}

impl Units for ListUnits {
    fn len(&self) -> u64 {
        self.prefixes.choices.len() as u64
    }

    fn seconds(&self, _: u64) -> f64 {
        self.seconds / self.len() as f64
    }

    fn outline(&self, note: &mut dyn FnMut(u64)) {
        let choices = self.prefixes.choices.iter().flatten();
        choices.for_each(|&column| note(column.into()));
    }

    fn worker<'a>(
        &'a self,
        Context {
            backend,
            is_cancelled,
            fail,
            ..
        }: Context<'a>,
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
            while let Some(piece) = pieces.next_unless(is_cancelled) {
                let mut found = lister.solve(&piece, &scope.rules);
                self.plan.sift(&mut found, backend).1.unwrap_or_else(fail);
                for start in (0..found.len()).step_by(AT_ONCE) {
                    found.decode(start..found.len().min(start + AT_ONCE), &mut solutions);
                    solutions
                        .iter()
                        .for_each(|next| pack(next, &mut last, &mut bytes));
                }
                boards += found.len() as u128;
            }
            UnitResult {
                numbers: vec![boards],
                bytes,
            }
        })
    }
}

/// A board that shares no row with any board.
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

/// The boards of one unit, which end early at bytes that are no solution.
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
