//! Foresees a join from units drawn at random. The same units are drawn on every machine.

use itertools::Itertools;

use super::Join;
use super::rank::PARTS;
use super::shape::Shape;
use super::units::{Unit, UnitList};
use super::worker::Worker;
use crate::error::Error;
use crate::runtime::{Control, Guesses, Stopwatch, Workers, share_out};

/// The total varies much from place to place, so it is drawn from many slivers of units.
const SLIVERS: usize = 8192;
/// The time is drawn from whole units, for about so many nanoseconds, but at least and at most so many.
const TIMING: f64 = 1e10;
const FEWEST_TIMED: usize = 32;
const MOST_TIMED: usize = 256;
/// The timed units are chosen from so many.
const CANDIDATES: usize = 2048;

impl Join {
    /// Independent guesses at the total, and at the seconds on one thread. The mean of each kind is
    /// unbiased. The join is this share of a count, which it adds to the control's work. There must be some units.
    pub(crate) fn sample(
        &self,
        workers: Workers,
        control: &Control,
        share: f64,
    ) -> Result<[Guesses; 2], Error> {
        let mut random = fastrand::Rng::with_seed(0);

        // Groups grow threefold with every second size, so slivers get narrower.
        let side = 16 >> (self.board.size.get().saturating_sub(22) / 3);
        let sliver = Shape::sliver(side);
        let slivers = UnitList::new(&self.levels, &vec![sliver; self.levels.len()]);
        let drawn = (0..SLIVERS)
            .map(|_| random.u64(..slivers.len()))
            .collect_vec();
        let totals = self.each(workers, control, (&drawn, 0.2 * share), |worker, number| {
            worker.count(&slivers.get(number)) as f64 / f64::from(PARTS) * slivers.len() as f64
        });

        let wanted = (share * TIMING * self.units.len() as f64 / self.units.cost()) as usize;
        let seeds = (0..wanted.clamp(FEWEST_TIMED, MOST_TIMED) as u64).collect_vec();
        let seconds = self.each(workers, control, (&seeds, 0.8 * share), |worker, seed| {
            let (unit, scale) = self.draw_by_cost(worker, CANDIDATES / seeds.len(), seed);
            let start = Stopwatch::start();
            worker.count(&unit);
            let siblings = (unit.frame.units.end - unit.frame.units.start) as f64;
            let own = start.elapsed() - worker.framing() + worker.framing().div_f64(siblings);
            own.as_secs_f64() * scale
        });
        control.check().map(|()| [totals, seconds])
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

    /// A guess from each of the numbers, added up in order. Together they add so much to the control's work.
    fn each(
        &self,
        workers: Workers,
        control: &Control,
        (numbers, work): (&[u64], f64),
        guess: impl Fn(&mut Worker, u64) -> f64 + Sync,
    ) -> Guesses {
        let places = (0..numbers.len() as u64).collect_vec();
        let guesses = share_out(&places, None, workers.threads, |own| {
            let mut worker = Worker::new(self, workers.backend, control);
            let places = own.take_while(|_| !control.is_cancelled());
            let guesses = places.map(|place| (place, guess(&mut worker, numbers[place as usize])));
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
