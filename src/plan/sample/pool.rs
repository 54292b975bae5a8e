//! Exact draws from one pass over all matches, for when they are few or rare.
//!
//! Each match gets a lot, which is a hash of the seed and the board, and those with the lowest are kept.
//! So the order in which they are met plays no part, nor does meeting one twice.

use std::sync::{Arc, Mutex};

use itertools::izip;

use crate::board::{Solution, Symmetries, Symmetry, grow};
use crate::error::Error;
use crate::expr::Planes;
use crate::field::Boards;
use crate::join::{BoardReader, Scanner};
use crate::plan::part::{Engine, Part};
use crate::plan::split::hash;
use crate::runtime::{Context, Needs, Settings, Units, visit_units};
use crate::tree::{Images, Scope, TreeUnits, tasks_for};

/// The boards that a thread gathers before it hands them in.
const HANDFUL: usize = 4096;

type Ticket = (u64, Solution);

pub(super) struct Pool {
    /// Different matches, in random order.
    pub(super) boards: Vec<Solution>,
    /// How many there are in all.
    pub(super) matches: u128,
}

/// What is drawn from.
#[derive(Clone, Copy)]
pub(super) struct Wanted<'a> {
    pub(super) scope: &'a Arc<Scope>,
    /// Whether only the smallest match of each class counts.
    pub(super) fundamental: bool,
    pub(super) seed: u64,
    /// The most boards to keep.
    pub(super) most: usize,
    /// There are probably at least so many matches. This changes only the time.
    pub(super) fewest: f64,
}

/// The lowest lots so far, and some more.
struct Lowest {
    tickets: Vec<Ticket>,
    /// No higher lot can be among them.
    bar: u64,
    /// The tickets that there were when the memory was last checked.
    kept: usize,
}

/// One thread's share of the pass.
struct Sieve<'a> {
    wanted: Wanted<'a>,
    symmetries: Symmetries,
    context: Context<'a>,
    lowest: &'a Mutex<Lowest>,
    own: Lowest,
    /// Each image that is wanted adds the weight of its board.
    weight: u128,
}

impl Pool {
    /// The part is of the scope, and takes about so many seconds.
    pub(super) fn fill(
        wanted: Wanted,
        search: &(Part, f64),
        settings: &Settings,
    ) -> Result<Self, Error> {
        // Sorting is most of the work, so the lots that are unlikely to be needed are barred from the start.
        let share = (wanted.most as f64 + HANDFUL as f64) / wanted.fewest;
        let pool = Self::under((share * u64::MAX as f64) as u64, wanted, search, settings)?;
        match (pool.boards.len() as u128) < pool.matches.min(wanted.most as u128) {
            true => Self::under(u64::MAX, wanted, search, settings),
            false => Ok(pool),
        }
    }

    fn under(
        bar: u64,
        wanted: Wanted,
        (part, seconds): &(Part, f64),
        settings: &Settings,
    ) -> Result<Self, Error> {
        let lowest = Mutex::new(Lowest::new(bar));
        let (weights, divisor) = if part.engine == Engine::Scan {
            let units = part.scan(part.join());
            let weights = visit_units(
                &units,
                &Vec::from_iter(0..units.len()),
                settings,
                |context, own| {
                    let mut sieve = Sieve::new(wanted, part.symmetries, context, &lowest);
                    let take = |planes: &Planes, weights: &[u16]| {
                        sieve.add(planes, |at| weights[at].into())
                    };
                    let mut reader = BoardReader::new(wanted.scope.size(), context.backend, take);
                    let mut scanner = Scanner::new(&units.join, context);
                    own.for_each(|unit| scanner.scan(unit, &mut reader));
                    sieve.finish()
                },
            )?;
            (weights, units.join.divisor())
        } else {
            let (traversal, tasks) = (
                part.traversal_of(Arc::clone(wanted.scope)),
                tasks_for(settings.parallelism().max(2)),
            );
            let units = TreeUnits::new(traversal, None, tasks, *seconds);
            let weights = visit_units(
                &units,
                &Vec::from_iter(0..units.len()),
                settings,
                |context, own| {
                    let mut sieve = Sieve::new(wanted, part.symmetries, context, &lowest);
                    let mut take = |found: &[Solution], weight| {
                        sieve.add(&Planes::new(&Boards::new(found)), |_| weight)
                    };
                    let mut lister = units.lister(context);
                    own.for_each(|unit| lister(unit, &mut take));
                    sieve.finish()
                },
            )?;
            (weights, 1)
        };
        let mut lowest = lowest.into_inner().expect("no thread has panicked");
        lowest.thin(wanted.most);
        Ok(Self {
            boards: lowest.tickets.into_iter().map(|(_, board)| board).collect(),
            matches: weights.iter().sum::<u128>()
                / (u128::from(divisor) * part.symmetries.len() as u128),
        })
    }
}

impl Lowest {
    fn new(bar: u64) -> Self {
        Self {
            tickets: Vec::new(),
            bar,
            kept: 0,
        }
    }

    fn thin(&mut self, most: usize) {
        // A ticket is slow to move. The second sort is for equal lots, and otherwise takes one pass.
        self.tickets.sort_by_cached_key(|&(lot, _)| lot);
        self.tickets.sort_unstable();
        self.tickets.dedup();
        if let Some(&(lot, _)) = self.tickets.get(most) {
            self.bar = lot;
        }
        self.tickets.truncate(most);
    }

    fn take_from(&mut self, other: &mut Self, most: usize) -> Result<(), Error> {
        grow(&mut self.tickets, other.tickets.len())?;
        self.tickets.append(&mut other.tickets);
        if self.tickets.len() > 2 * self.kept + HANDFUL {
            if self.tickets.len() / 2 > most {
                self.thin(most);
            }
            self.kept = self.tickets.len();
            let bytes = (self.kept * size_of::<Ticket>()) as f64;
            let room = Needs::TREE.and_shared(bytes).fit(1);
            room.map_err(|short| short.refusal("the rest of this sample"))?;
        }
        other.bar = self.bar;
        Ok(())
    }
}

impl<'a> Sieve<'a> {
    fn new(
        wanted: Wanted<'a>,
        symmetries: Symmetries,
        context: Context<'a>,
        lowest: &'a Mutex<Lowest>,
    ) -> Self {
        Self {
            wanted,
            symmetries,
            context,
            lowest,
            own: Lowest::new(lowest.lock().expect("no thread has panicked").bar),
            weight: 0,
        }
    }

    fn add(&mut self, planes: &Planes, weight_of: impl Fn(usize) -> u64) {
        let Wanted {
            scope,
            fundamental,
            seed,
            ..
        } = self.wanted;
        let needed = if fundamental {
            Symmetries::ALL
        } else {
            self.symmetries
        };
        let images = match scope.images_that_match(planes, needed, false, self.context.backend) {
            Ok(images) => images,
            Err(error) => return (self.context.fail)(error),
        };
        for (at, images) in izip!(0.., images).filter(|&(_, images)| images != 0) {
            let board = planes.solution(at);
            let smallest = fundamental.then(|| smallest_image(&board, images));
            let matching = self
                .symmetries
                .iter()
                .filter(|&own| images >> own as u8 & 1 == 1);
            for image in matching.map(|symmetry| board.apply(symmetry)) {
                if smallest.is_none_or(|smallest| smallest == image) {
                    self.weight += u128::from(weight_of(at));
                    let lot = hash(&image, seed);
                    self.own
                        .tickets
                        .extend((lot <= self.own.bar).then_some((lot, image)));
                }
            }
        }
        if self.own.tickets.len() >= HANDFUL {
            self.hand_in();
        }
    }

    fn hand_in(&mut self) {
        let mut lowest = self.lowest.lock().expect("no thread has panicked");
        let taken = lowest.take_from(&mut self.own, self.wanted.most);
        taken.unwrap_or_else(self.context.fail);
    }

    fn finish(mut self) -> u128 {
        self.hand_in();
        self.weight
    }
}

/// There must be one.
pub(super) fn smallest_image(board: &Solution, images: Images) -> Solution {
    if images == Images::MAX {
        return board.canonical();
    }
    let matching = Symmetry::ALL
        .into_iter()
        .filter(|&own| images >> own as u8 & 1 == 1);
    let smallest = matching.map(|symmetry| board.apply(symmetry)).min();
    smallest.expect("some image matches")
}
