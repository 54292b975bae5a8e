//! The join's units, as a journal sees them.

use std::ops::Range;

use super::Join;
use super::level::{PROBING, SLICED};
use super::rank::PARTS;
use super::units::Unit;
use super::worker::Worker;
use crate::runtime::{Control, Needs};
use crate::simd::Backend;
use crate::tree::{Divided, GiveUp, UnitWorker, Yield};

/// A merge holds a record of each in memory. Past size 26 the join has more, and they go in blocks.
const MOST_UNITS: u64 = 1 << 21;
/// The seconds for each placement in the lists of a frame, which every lot must make anew.
const PLACEMENT: f64 = 4e-8;

impl Join {
    fn stride(&self) -> u64 {
        self.units.len().div_ceil(MOST_UNITS).max(1)
    }

    fn block(&self, number: u64) -> Range<u64> {
        number * self.stride()..self.units.len().min((number + 1) * self.stride())
    }
}

impl Divided for Join {
    fn method(&self) -> &'static str {
        "join"
    }

    fn units(&self) -> u64 {
        self.units.len().div_ceil(self.stride())
    }

    fn seconds(&self, unit: u64) -> f64 {
        let Range { start, end } = self.block(unit);
        self.units.cost_of(start) * (end - start) as f64 / 1e9
    }

    fn end_of_group(&self, unit: u64) -> u64 {
        let frame = self.units.get(self.block(unit).start).frame;
        frame.units.end.div_ceil(self.stride())
    }

    fn lot(&self, units: Range<u64>) -> (f64, usize) {
        let Unit { frame, .. } = self.units.get(self.block(units.start).start);
        let level = &self.levels[frame.level];
        let groups = |at| frame.columns(level, at, frame.even_rows.end - 1).len() as f64;
        let each =
            groups(SLICED) * level.heavy_cost.sliced + groups(PROBING) * level.light_cost.probes;
        let fullness = |unit| {
            if self.stride() == 1 {
                self.units.fullness(unit)
            } else {
                1.0
            }
        };
        let seconds = |unit| Divided::seconds(self, unit) * fullness(unit);
        let listing = PLACEMENT * each * frame.even_rows.len() as f64;
        (listing + units.map(seconds).sum::<f64>(), frame.level)
    }

    fn parts(&self) -> u32 {
        PARTS
    }

    fn needs(&self) -> Needs {
        Join::needs(self)
    }

    fn outline(&self, note: &mut dyn FnMut(u64)) {
        self.units.outline().for_each(note);
    }

    fn worker<'a>(
        &'a self,
        backend: Backend,
        control: &'a Control,
        give_up: GiveUp<'a>,
    ) -> UnitWorker<'a> {
        let mut worker = Worker::new(self, backend, control);
        Box::new(move |unit| {
            let numbers = self.block(unit).take_while(|_| !give_up());
            let parts = numbers.map(|number| worker.count(&self.units.get(number)));
            Yield {
                numbers: vec![parts.sum()],
                ..Yield::default()
            }
        })
    }
}
