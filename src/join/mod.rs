//! Totals by joining the four parity quarters of the board. `docs/counting.md` explains the method.
//!
//! It shares only sets of squares, threads and the choice of an instruction set with the tree
//! search, so that either can check the other.

mod board;
mod cost;
mod dense;
#[cfg(feature = "jobs")]
mod divided;
mod level;
mod lists;
mod memory;
mod placer;
mod planes;
mod quarter;
mod rank;
mod sample;
mod shape;
mod side;
mod sieve;
mod sparse;
mod survivors;
mod table;
#[cfg(test)]
mod tests;
mod twins;
mod units;
mod worker;

use std::ops::Range;
use std::sync::Mutex;

use itertools::Itertools;

use crate::board::{Size, Squares};
use crate::error::Error;
use crate::runtime::{Control, Workers, on_threads};
use board::Quarters;
use level::Level;
use rank::PARTS;
use shape::Shape;
use units::Units;
use worker::Worker;

/// A count of the solutions within some squares, divided into units.
pub(crate) struct Join {
    board: Quarters,
    levels: Vec<Level>,
    units: Units,
}

/// How far the threads have come.
#[derive(Default)]
struct Ledger {
    /// The units that were handed out, and their cost.
    taken: u64,
    taken_cost: f64,
    /// The solutions found, in `PARTS`: fewer than 840 · 32! < 2¹²⁸.
    parts: u128,
}

impl Join {
    /// The diagonals of one colour must fit a word, and the lines of a quarter a nibble.
    pub(crate) const LARGEST: usize = 2 * quarter::MAX_LINES;

    pub(crate) fn new(size: Size, allowed: &Squares) -> Self {
        assert!(
            size.get() <= Self::LARGEST,
            "the board is too large to join"
        );
        let board = Quarters::new(size, allowed);
        let levels = Level::all(&board).collect_vec();
        let units = Units::new(&levels, Shape::working);
        Self {
            board,
            levels,
            units,
        }
    }

    /// On one thread, by the cost model.
    pub(crate) fn seconds(&self) -> f64 {
        self.units.cost() / 1e9
    }

    pub(crate) fn units(&self) -> u64 {
        self.units.len()
    }

    /// How many of the board's symmetries it uses.
    pub(crate) fn symmetries(&self) -> usize {
        self.board.symmetries.len()
    }

    /// It adds its `seconds` to the control's work.
    pub(crate) fn total(&self, workers: Workers, control: &Control) -> Result<u128, Error> {
        let (threads, ledger) = (
            self.units.len().min(workers.threads as u64),
            Mutex::new(Ledger::default()),
        );
        let open = || ledger.lock().expect("no thread has panicked");
        on_threads(threads as usize, || {
            let mut worker = Worker::new(self, workers.backend, control);
            let numbers = std::iter::from_fn(|| self.take(&mut open(), threads)).flatten();
            for number in numbers.take_while(|_| !control.is_cancelled()) {
                let parts = worker.count(&self.units.get(number));
                let (whole, ledger) = (u128::from(PARTS), &mut *open());
                control.advance_widely((ledger.parts % whole + parts) / whole);
                control.add_work(self.units.cost_of(number) / 1e9);
                ledger.parts += parts;
            }
        });
        control.check()?;
        let parts = open().parts;
        assert_eq!(
            parts % u128::from(PARTS),
            0,
            "the weights add up to whole solutions"
        );
        Ok(parts / u128::from(PARTS))
    }

    /// The next units for a thread. It gets the rest of a frame, whose lists then no other need make,
    /// but ever fewer towards the end, so that all threads finish together.
    fn take(&self, ledger: &mut Ledger, threads: u64) -> Option<Range<u64>> {
        let first = Some(ledger.taken).filter(|&first| first < self.units.len())?;
        let (each, left) = (
            self.units.cost_of(first),
            self.units.cost() - ledger.taken_cost,
        );
        let fair = (left / (3 * threads) as f64 / each) as u64;
        let len = fair.clamp(1, self.units.get(first).frame.units.end - first);
        ledger.taken += len;
        ledger.taken_cost += len as f64 * each;
        Some(first..first + len)
    }
}
