//! The join's units as the scheduler and journals see them: in blocks, of one up to size 26.

use std::ops::Range;

use super::Join;
use super::level::{PROBING, SLICED};
use super::rank::PARTS;
use super::units::Unit;
use super::worker::Worker;
use crate::runtime::{Context, Needs, UnitResult, UnitWorker, Units};

/// The seconds for each placement in the lists of a frame, which every lot must make anew.
const PLACEMENT: f64 = 4e-8;

impl Join {
    pub(super) fn units_of(&self, number: u64) -> Range<u64> {
        number * self.block..self.units.len().min((number + 1) * self.block)
    }
}

impl Units for Join {
    fn len(&self) -> u64 {
        self.units.len().div_ceil(self.block)
    }

    fn seconds(&self, unit: u64) -> f64 {
        let Range { start, end } = self.units_of(unit);
        self.units.cost_of(start) * (end - start) as f64 / 1e9
    }

    fn end_of_group(&self, unit: u64) -> u64 {
        let frame = self.units.get(self.units_of(unit).start).frame;
        frame.units.end.div_ceil(self.block)
    }

    fn lot(&self, units: Range<u64>) -> (f64, usize) {
        let Unit { frame, .. } = self.units.get(self.units_of(units.start).start);
        let level = &self.levels[frame.level];
        let groups = |at| self.scene(&frame).all_columns(at).len() as f64;
        let each =
            groups(SLICED) * level.heavy_cost.sliced + groups(PROBING) * level.light_cost.probes;
        let fullness = |unit| {
            if self.block == 1 {
                self.units.fullness(unit)
            } else {
                1.0
            }
        };
        let seconds = |unit| self.seconds(unit) * fullness(unit);
        let listing = PLACEMENT * each * frame.even_rows.len() as f64;
        (listing + units.map(seconds).sum::<f64>(), frame.level)
    }

    fn divisor(&self) -> u32 {
        PARTS
    }

    fn needs(&self) -> Needs {
        self.memory()
    }

    fn outline(&self, note: &mut dyn FnMut(u64)) {
        self.units.outline().for_each(note);
    }

    fn worker<'a>(&'a self, context: Context<'a>) -> UnitWorker<'a> {
        let mut worker = Worker::new(self, context.backend, context.control);
        Box::new(move |block| {
            let numbers = self
                .units_of(block)
                .take_while(|_| !(context.is_cancelled)());
            // The solutions in `PARTS` are fewer than 840 · 32! < 2¹²⁸.
            let parts = numbers.map(|number| worker.count(&self.units.get(number)));
            let parts = parts.inspect(|parts| (context.found)(parts / u128::from(PARTS)));
            UnitResult {
                numbers: vec![parts.sum()],
                ..UnitResult::default()
            }
        })
    }
}
