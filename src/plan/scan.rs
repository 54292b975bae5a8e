//! The units of a scan: those of the join, whose solutions go to the batch evaluator.

use std::ops::Range;
use std::sync::Arc;

use itertools::Itertools;

use super::marginal::Marginal;
use crate::board::Symmetries;
use crate::error::Error;
use crate::expr::{Goal, Planes};
use crate::join::{BoardReader, Join, Scanner};
use crate::runtime::{
    Context, Guesses, Needs, Settings, Stopwatch, UnitResult, UnitWorker, Units, visit_units,
};
use crate::tree::{Census, Scope, Tally};

/// Those of a sample.
const SLIVERS: usize = 4096;

pub(crate) struct ScanUnits {
    pub(super) join: Join,
    scope: Arc<Scope>,
    census: Option<Census>,
    images: Symmetries,
}

impl ScanUnits {
    /// The join must be within the goal's squares. The images are those of each board that count.
    pub(crate) fn new(join: Join, goal: Goal, census: Option<Census>, images: Symmetries) -> Self {
        Self {
            join,
            scope: Arc::new(Scope::new(goal)),
            census,
            images,
        }
    }

    fn run(&self, scanner: &mut Scanner, unit: u64, context: Context) -> Vec<u128> {
        if let Some(marginal) = Marginal::of(&self.scope.goal, &self.census, self.images) {
            let groups = marginal.count(
                (self.scope.size(), self.images),
                context.backend,
                (scanner, unit),
            );
            let matches: u128 = groups.iter().map(|&(_, count)| count).sum();
            (context.found)(matches / u128::from(self.divisor()));
            return Census::numbers_of_totals(groups);
        }
        let (only_matches, mut total) = (Census::of_classes(false), 0);
        let census = self.census.as_ref().unwrap_or(&only_matches);
        let mut tally = Tally::new(census, &self.scope, self.images, context.backend);
        let mut shown = 0;
        let take = |planes: &Planes, weights: &[u16]| {
            /// So many weighed matches are worth telling the other threads of.
            const NEWS: u128 = 1 << 32;
            if !(context.is_cancelled)() {
                let added = tally.add_weighed(planes, weights);
                added.map_or_else(context.fail, |matches| total += u128::from(matches));
            }
            if total - shown >= NEWS {
                let whole = (total - shown) / u128::from(self.divisor());
                (context.found)(whole);
                shown += whole * u128::from(self.divisor());
            }
        };
        scanner.scan(
            unit,
            &mut BoardReader::new(self.scope.size(), context.backend, take),
        );
        (context.found)((total - shown) / u128::from(self.divisor()));
        match self.census {
            Some(_) => tally.into_numbers(1),
            None => vec![total],
        }
    }

    /// Independent guesses at the seconds on one thread, from slivers of units that are the same on every
    /// machine. This adds `share` to the control's work. There must be some units.
    pub(super) fn time(self, settings: &Settings, share: f64) -> Result<Guesses, Error> {
        let slivers = Self {
            join: self.join.into_slivers(),
            ..self
        };
        let mut random = fastrand::Rng::with_seed(0);
        let drawn = (0..SLIVERS).map(|_| random.u64(..slivers.len()));
        let drawn = drawn.sorted().collect_vec();
        let guesses = visit_units(&slivers, &drawn, &settings.aside(), |context, own| {
            let mut scanner = Scanner::new(&slivers.join, context);
            let guess = |sliver: u64| {
                // The first run makes the lists, which a whole unit shares among far more cells.
                slivers.run(&mut scanner, sliver, context);
                let stopwatch = Stopwatch::start();
                slivers.run(&mut scanner, sliver, context);
                settings.control.add_work(share / SLIVERS as f64);
                stopwatch.elapsed().as_secs_f64() * slivers.len() as f64
            };
            own.map(guess).collect_vec()
        })?;
        Ok(guesses.into_iter().flatten().collect())
    }
}

impl Units for ScanUnits {
    fn len(&self) -> u64 {
        self.join.len()
    }

    fn seconds(&self, unit: u64) -> f64 {
        self.join.seconds(unit) * self.join.scan_slowing(unit)
    }

    fn end_of_group(&self, unit: u64) -> u64 {
        self.join.end_of_group(unit)
    }

    fn lot(&self, units: Range<u64>) -> (f64, usize) {
        let (slowing, (seconds, kind)) =
            (self.join.scan_slowing(units.start), self.join.lot(units));
        (seconds * slowing, kind)
    }

    fn divisor(&self) -> u32 {
        self.join.divisor() * self.images.len() as u32
    }

    fn needs(&self) -> Needs {
        let of_keys = self.census.as_ref().map_or(0, Census::register_bytes);
        self.join
            .scan_memory()
            .and_each_thread(of_keys.max(self.scope.register_bytes()))
    }

    fn outline(&self, note: &mut dyn FnMut(u64)) {
        self.join.outline(note);
    }

    fn worker<'a>(&'a self, context: Context<'a>) -> UnitWorker<'a> {
        let mut scanner = Scanner::new(&self.join, context);
        Box::new(move |unit| UnitResult {
            numbers: self.run(&mut scanner, unit, context),
            ..UnitResult::default()
        })
    }
}
