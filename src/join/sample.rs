//! Foresees a join's time from units drawn at random. The same units are drawn on every machine.

use itertools::Itertools;

use super::Join;
use super::units::Unit;
use super::worker::Worker;
use crate::error::Error;
use crate::runtime::{Control, Guesses, Stopwatch, Workers, share_out};

/// The time is drawn from whole units, for about so many nanoseconds, but at least and at most so many.
const TIMING: f64 = 1e9;
const FEWEST_TIMED: usize = 32;
const MOST_TIMED: usize = 256;
/// The timed units are chosen from so many.
const CANDIDATES: usize = 2048;

impl Join {
    /// Independent guesses at the seconds on one thread, whose mean is unbiased. The join is this share of
    /// a count, which it adds to the control's work. There must be some units.
    pub(crate) fn time(
        &self,
        workers: Workers,
        control: &Control,
        share: f64,
    ) -> Result<Guesses, Error> {
        let wanted = (share * TIMING * self.units.len() as f64 / self.units.cost()) as usize;
        let seeds = (0..wanted.clamp(FEWEST_TIMED, MOST_TIMED) as u64).collect_vec();
        let guesses = share_out(&seeds, None, workers.threads, |own| {
            let mut worker = Worker::new(self, workers.backend, control);
            let guess = |seed| {
                let (unit, scale) = self.draw_by_cost(&worker, CANDIDATES / seeds.len(), seed);
                let start = Stopwatch::start();
                worker.count(&unit);
                let siblings = (unit.frame.units.end - unit.frame.units.start) as f64;
                let own = start.elapsed() - worker.framing() + worker.framing().div_f64(siblings);
                control.add_work(share / seeds.len() as f64);
                own.as_secs_f64() * scale
            };
            let wanted = own.take_while(|_| !control.is_cancelled());
            wanted.map(guess).collect_vec()
        });
        control.check()?;
        Ok(guesses.into_iter().flatten().collect())
    }

    /// The modelled seconds on one thread, with the units that are pruned left out.
    pub(crate) fn seconds_after_pruning(&self, workers: Workers, control: &Control) -> f64 {
        let worker = Worker::new(self, workers.backend, control);
        let (unit, scale) = self.draw_by_cost(&worker, CANDIDATES, 0);
        let seconds = worker.cost(&unit) * scale / 1e9;
        if seconds.is_finite() { seconds } else { 0.0 }
    }

    /// A unit, and how many like it the whole join is worth.
    ///
    /// On large boards most units are pruned, and a few take all the time. So candidates are drawn in
    /// proportion to the cost of their bands, and one of them in proportion to how much more it costs.
    fn draw_by_cost(&self, worker: &Worker, candidates: usize, seed: u64) -> (Unit, f64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let (mut chosen, mut weights) = (None, 0.0);
        for _ in 0..candidates {
            let number = self.units.at_share(random.f64());
            let unit = self.units.get(number);
            let cost = worker.cost(&unit);
            let weight = cost / self.units.cost_of(number);
            weights += weight;
            if random.f64() * weights <= weight {
                chosen = Some((unit, cost));
            }
        }
        let (unit, cost) = chosen.expect("the first candidate is always taken");
        (unit, self.units.cost() * weights / candidates as f64 / cost)
    }
}
