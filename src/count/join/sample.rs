//! Foresees a join from units drawn at random. The same units are drawn on every machine.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use itertools::Itertools;

use super::Join;
use super::rank::PARTS;
use super::shape::Shape;
use super::units::Units;
use super::worker::Worker;
use crate::error::Error;
use crate::search::{Control, Crew, on_threads};

/// The total varies much from place to place, so it is drawn from many slivers of units.
const SLIVERS: usize = 8192;
/// The time is drawn from whole units, for about so many nanoseconds, but at least and at most so many.
const TIMING: f64 = 1e10;
const FEWEST_TIMED: usize = 32;
const MOST_TIMED: usize = 256;

impl Join {
    /// Independent guesses at the total, and at the seconds on one thread. The mean of each kind is
    /// unbiased. It adds 1 to the control's work.
    pub(crate) fn sample(&self, crew: Crew, control: &Control) -> Result<[Vec<f64>; 2], Error> {
        if self.units.len() == 0 {
            return Ok([vec![0.0], vec![0.0]]);
        }
        let mut random = fastrand::Rng::with_seed(0);

        // Groups grow threefold with every second size, so slivers get narrower.
        let side = 16 >> (self.board.size.get().saturating_sub(22) / 3);
        let slivers = Units::new(&self.levels, |_| Shape {
            sets: [1, 1, side, side],
            team: 1,
        });
        let drawn = (0..SLIVERS)
            .map(|_| random.u64(..slivers.len()))
            .collect_vec();
        let totals = self.each(crew, control, (&drawn, 0.2), |worker, number| {
            worker.count(&slivers.get(number)) as f64 / f64::from(PARTS) * slivers.len() as f64
        });

        // A unit is drawn with a chance in proportion to its modelled cost.
        let wanted = (TIMING * self.units.len() as f64 / self.units.cost()) as usize;
        let drawn = (0..wanted.clamp(FEWEST_TIMED, MOST_TIMED))
            .map(|_| self.units.at_share(random.f64()))
            .collect_vec();
        let seconds = self.each(crew, control, (&drawn, 0.8), |worker, number| {
            let (unit, start) = (self.units.get(number), Instant::now());
            worker.count(&unit);
            let siblings = (unit.frame.units.end - unit.frame.units.start) as f64;
            let own = start.elapsed() - worker.framing() + worker.framing().div_f64(siblings);
            own.as_secs_f64() * self.units.cost() / self.units.cost_of(number)
        });
        control.check().map(|()| [totals, seconds])
    }

    /// A guess from each of the numbers, in order. Together they add so much to the control's work.
    fn each(
        &self,
        crew: Crew,
        control: &Control,
        (numbers, work): (&[u64], f64),
        guess: impl Fn(&mut Worker, u64) -> f64 + Sync,
    ) -> Vec<f64> {
        let next = AtomicUsize::new(0);
        let guesses = on_threads(crew.threads, || {
            let mut worker = Worker::new(self, crew.backend, control);
            let places = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
            let places =
                places.take_while(|&place| place < numbers.len() && !control.is_cancelled());
            let guesses = places.map(|place| (place, guess(&mut worker, numbers[place])));
            guesses
                .inspect(|_| control.add_work(work / numbers.len() as f64))
                .collect_vec()
        });
        let in_order = guesses
            .into_iter()
            .flatten()
            .sorted_by_key(|&(place, _)| place);
        in_order.map(|(_, guess)| guess).collect()
    }
}
