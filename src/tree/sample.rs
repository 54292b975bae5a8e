//! Foresees a search from random parts of it.
//!
//! Timing its start would mislead: the first boards in order are up to a thousand times slower to
//! find than the average one. So, as Knuth proposed, each probe walks down the tree at random, and
//! what it finds is scaled by the choices that it passed.

use super::finds::Finds;
use super::rules::Rules;
use super::task::Task;
use super::worker::{Sink, TreeWorker};
use crate::board::Solution;
use crate::error::Error;
use crate::runtime::{Settings, Stopwatch};

/// A sample takes this share of the work that it foresees, within the bounds of `steps`.
const SHARE: f64 = 0.005;
const FEWEST_PROBES: u32 = 4;
/// So many steps take years. That much is plain after a few probes, and no more need be known.
const HOPELESS: f64 = 1e15;
const PROBES_IF_HOPELESS: u32 = 64;

/// Counts the wanted ones among some solutions.
type Passing<'a> = &'a dyn Fn(&[Solution]) -> usize;

/// What a whole search would come to. All but the time is the same on every machine.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sample {
    pub(crate) finds: Finds,
    /// In steps of the most-constrained search.
    pub(crate) work: f64,
    /// On one thread.
    pub(crate) seconds: f64,
}

impl Sample {
    /// The seconds of a step, on the scale of the join's cost model.
    pub(crate) const STEP: f64 = 1.5e-7;

    /// The modelled seconds of a whole search on one thread, the same on every machine. Finding them takes a
    /// few milliseconds.
    pub(crate) fn modelled_seconds(rules: &Rules, settings: &Settings) -> Result<f64, Error> {
        Ok(Self::take(rules, 20_000, None, settings)?.work * Self::STEP)
    }

    /// Takes at most about `steps`. With no test, every solution passes.
    pub(crate) fn take(
        rules: &Rules,
        steps: u64,
        passing: Option<Passing>,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let root = Task::of_root(rules);
        Self::with_seed(rules, root.as_slice(), steps, passing, 0, settings)
    }

    /// The same for the search of some tasks. Samples with different seeds are independent.
    pub(crate) fn with_seed(
        rules: &Rules,
        roots: &[Task],
        steps: u64,
        passing: Option<Passing>,
        seed: u64,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let (backend, give_up) = (settings.backend()?, || settings.control.is_cancelled());
        if roots.is_empty() {
            return Ok(Self::default());
        }
        let start = Stopwatch::start();
        let mut worker = TreeWorker::new(rules, backend, &give_up);
        let (mut random, mut sum) = (fastrand::Rng::with_seed(seed), Self::default());
        let (mut probes, mut spent, mut in_tasks) = (0, 0, Timed::default());
        while !is_enough(probes, sum.work / f64::from(probes), spent, steps) {
            let root = match roots {
                [root] => root,
                _ => &roots[random.u32(..roots.len() as u32) as usize],
            };
            let (mut task, mut scale) = (Some(root.clone()), roots.len() as f64);
            let (work_before, mut found) = (sum.work, [0; 2]);
            while let Some(large) = task.take_if(|task| !task.is_small(rules)) {
                let mut parts = large.split(rules);
                let ways = parts.len();
                spent += 1 + ways as u64;
                sum.work += scale * ways.max(1) as f64;
                scale *= ways as f64;
                sum.finds.has_chosen |= ways > 1;
                task = (ways > 0).then(|| parts.swap_remove(random.u32(..ways as u32) as usize));
            }
            if let Some(task) = task {
                let (before, begun) = (worker.work(), Stopwatch::start());
                found = tally(&mut worker, &task, passing);
                let work = worker.work() - before + 1;
                spent += work;
                sum.work += scale * work as f64;
                in_tasks.steps += work;
                in_tasks.seconds += begun.elapsed().as_secs_f64();
                in_tasks.foreseen += scale * work as f64;
            }
            sum.finds.all.push(scale * found[0] as f64);
            sum.finds.passing.push(scale * found[1] as f64);
            sum.finds.busiest = sum.finds.busiest.max(sum.work - work_before);
            settings.control.check()?;
            probes += 1;
        }
        // A probe spends most steps on its way down, and a whole search in the tasks at the bottom. The
        // two kinds can differ severalfold in time.
        let on_the_way = Timed {
            steps: spent - in_tasks.steps,
            seconds: start.elapsed().as_secs_f64() - in_tasks.seconds,
            foreseen: sum.work - in_tasks.foreseen,
        };
        Ok(Self {
            finds: sum.finds,
            work: sum.work / f64::from(probes),
            seconds: (on_the_way.foreseen_seconds() + in_tasks.foreseen_seconds())
                / f64::from(probes),
        })
    }
}

/// Steps of one kind: those that were taken, their time, and those that they stand for.
#[derive(Default)]
struct Timed {
    steps: u64,
    seconds: f64,
    foreseen: f64,
}

impl Timed {
    fn foreseen_seconds(&self) -> f64 {
        self.foreseen * self.seconds / self.steps.max(1) as f64
    }
}

fn is_enough(probes: u32, foreseen: f64, spent: u64, steps: u64) -> bool {
    probes >= FEWEST_PROBES && spent as f64 >= (SHARE * foreseen).min(steps as f64)
        || probes >= PROBES_IF_HOPELESS && foreseen > HOPELESS
}

/// How many solutions a task has, and how many of them pass.
fn tally(worker: &mut TreeWorker, task: &Task, passing: Option<Passing>) -> [u64; 2] {
    let (mut all, mut passed) = (0, 0);
    let Some(passing) = passing else {
        worker.run(task, Sink::Count(&mut |found| all += found));
        return [all; 2];
    };
    let mut test = |found: &[Solution]| {
        all += found.len() as u64;
        passed += passing(found) as u64;
    };
    worker.run(task, Sink::List(&mut test));
    [all, passed]
}
