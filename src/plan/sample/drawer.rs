//! A sample under way: rounds of proposals from the urn or the walk, of which some are kept.
//!
//! Where too few are, the pool takes over. That cannot bias the sample, since whether it does depends only on how many
//! boards were kept, and not on which.

use fastrand::Rng;
use itertools::izip;

use super::plan::{DAY, LONGEST_ROUND, SamplePlan, Walking};
use super::pool::{Pool, Wanted, smallest_image};
use super::urn::Urn;
use crate::board::{Class, Seen, Solution};
use crate::error::Error;
use crate::runtime::{Needs, Settings, map_in_order, stream};
use crate::tree::{RandomWalk, Scope, members};

/// The walk's rounds are shorter than the urn's, since they share no work.
const LONGEST_WALK: u64 = 1 << 15;
/// After so many boards of the walk with none to keep, it is taken to have no more.
const BARREN: u64 = 1 << 16;
/// For a board that is held, and remembered.
const BYTES_A_BOARD: f64 = 200.0;

enum Source {
    Unopened,
    Urn(Box<Urn>),
    Walk,
    /// With the number of its boards that have been drawn.
    Pool(Pool, usize),
}

pub(super) struct Drawer<'a> {
    plan: SamplePlan,
    settings: &'a Settings,
    random: Rng,
    source: Source,
    /// Those that were handed out, if they must be distinct.
    seen: Option<Seen>,
    drawn: u64,
    /// About how many proposals are kept.
    share: f64,
    /// The proposals since one was last kept.
    barren: u64,
    /// The modelled seconds of the urn's rounds.
    spent: f64,
}

impl<'a> Drawer<'a> {
    pub(super) fn new(plan: SamplePlan, settings: &'a Settings) -> Self {
        Self {
            random: stream(plan.request.seed, 0),
            source: Source::Unopened,
            seen: plan.request.distinct.then(|| Seen::new(plan.scope.size())),
            share: plan.share_kept(),
            plan,
            settings,
            drawn: 0,
            barren: 0,
            spent: 0.0,
        }
    }

    /// At most `left` more boards, and perhaps none.
    pub(super) fn next_round(&mut self, left: u64) -> Result<Vec<Solution>, Error> {
        self.settings.control.check()?;
        self.choose_source(left)?;
        let needed = left as f64 / self.share;
        // A second round costs far more than some spare boards.
        let spare = if self.rejects() {
            0.05 * needed + 4.0 * (needed / self.share).sqrt()
        } else {
            0.0
        };
        let (len, settings) = ((needed + spare).ceil() as u64, self.settings);
        let (proposed, test) = match (&self.source, &self.plan.walk) {
            (Source::Urn(urn), _) => {
                let (len, exact) = (len.min(LONGEST_ROUND), self.plan.exact(settings)?);
                self.spent += exact.drawing(len as f64);
                let boards = urn.draw(len as usize, &mut self.random, exact.a_draw(), settings)?;
                (boards, Some(&*self.plan.scope))
            }
            (Source::Walk, Some(Walking { walk, test, .. })) => {
                let boards = walked(
                    walk,
                    len.min(LONGEST_WALK) as usize,
                    self.random.u64(..),
                    settings,
                )?;
                (boards, test.as_ref())
            }
            _ => return self.out_of_pool(left),
        };
        let (len, matches) = (proposed.len() as u64, passing(proposed, test, settings)?);
        let mut boards = self.one_of_each_class(matches)?;
        let new = self.keep_new(&mut boards, left)?;
        self.barren = if new == 0 { self.barren + len } else { 0 };
        self.share = (new as f64 + 1.0) / (len.max(self.barren) as f64 + 1.0);
        Ok(boards)
    }

    fn rejects(&self) -> bool {
        self.share < 1.0 || self.seen.is_some() || self.plan.scope.goal.filter.is_some()
    }

    fn choose_source(&mut self, left: u64) -> Result<(), Error> {
        let (plan, settings, request) = (&self.plan, self.settings, &self.plan.request);
        let needs_pool = match &self.source {
            Source::Pool(..) => false,
            Source::Unopened if plan.walk.is_some() => {
                // Only a small board or a selection has so few matches that a sample could use them up.
                let may_run_out = request.distinct
                    && (plan.scope.size().get() < 22 || !request.question.is_everything());
                let exact = may_run_out.then(|| plan.exact(settings)).transpose()?;
                exact.is_some_and(|own| own.pool.1 <= DAY && 16.0 * left as f64 > own.matches)
            }
            Source::Unopened => plan.by_urn(plan.exact(settings)?).is_none(),
            Source::Walk if self.barren < BARREN => false,
            Source::Walk if plan.exact(settings)?.pool.1 <= DAY => true,
            Source::Walk => {
                return Err(Error::Refused(format!(
                    "the walk has found {} boards to keep, and then none among {} more: ask for fewer",
                    self.drawn, self.barren
                )));
            }
            Source::Urn(_) => {
                let exact = plan.exact(settings)?;
                plan.prefers_pool(
                    exact,
                    exact
                        .drawing(left as f64 / self.share)
                        .max(self.spent / 2.0),
                )
            }
        };
        if needs_pool {
            self.source = Source::Pool(self.pool(self.drawn.saturating_add(left))?, 0);
        } else if matches!(self.source, Source::Unopened) {
            self.source = self.open()?;
        }
        Ok(())
    }

    fn open(&self) -> Result<Source, Error> {
        let (plan, request) = (&self.plan, &self.plan.request);
        if request.distinct {
            let room = Needs::TREE
                .and_shared(request.count as f64 * BYTES_A_BOARD)
                .fit(1);
            room.map_err(|short| {
                short.refusal(&format!("drawing {} different boards", request.count))
            })?;
        }
        if plan.walk.is_some() {
            return Ok(Source::Walk);
        }
        let (part, seconds) = &plan.exact(self.settings)?.urn;
        let urn = Urn::fill(part, *seconds, self.settings)?;
        match urn.solutions() {
            0 => Err(request.too_few(0)),
            _ => Ok(Source::Urn(Box::new(urn))),
        }
    }

    /// With so many boards, if there are that many.
    fn pool(&self, most: u64) -> Result<Pool, Error> {
        let (request, exact) = (&self.plan.request, self.plan.exact(self.settings)?);
        // Memory that is plainly too small must show before the pass. The figure for the matches is rough.
        let bytes = (most as f64).min(exact.matches / 16.0) * BYTES_A_BOARD;
        let room = Needs::TREE.and_shared(bytes).fit(1);
        room.map_err(|short| {
            short.refusal(&format!(
                "drawing {most} boards of about {:.1e}",
                exact.matches
            ))
        })?;
        let wanted = Wanted {
            scope: &self.plan.scope,
            fundamental: request.fundamental,
            seed: stream(request.seed, 1).u64(..),
            most: most.try_into().unwrap_or(usize::MAX),
            fewest: exact.matches
                * if request.question.is_everything() {
                    0.8
                } else {
                    0.1
                }
                / if request.fundamental { 8.0 } else { 1.0 },
        };
        let pool = Pool::fill(wanted, &exact.pool, self.settings)?;
        match pool.matches == 0 || request.distinct && pool.matches < most.into() {
            true => Err(request.too_few(pool.matches)),
            false => Ok(pool),
        }
    }

    fn out_of_pool(&mut self, left: u64) -> Result<Vec<Solution>, Error> {
        let Source::Pool(pool, used) = &mut self.source else {
            unreachable!("the other sources propose boards");
        };
        let (len, mut boards) = (left.min(LONGEST_ROUND) as usize, Vec::new());
        while boards.len() < len && (*used < pool.boards.len() || *used as u128 == pool.matches) {
            // A draw repeats each earlier board as often as it would among all matches, and is otherwise the next.
            let at = match self.seen {
                Some(_) => *used,
                None => self.random.u128(..pool.matches).min(*used as u128) as usize,
            };
            boards.push(pool.boards[at]);
            *used += usize::from(at == *used);
        }
        if boards.is_empty() {
            // A larger pool starts with the same boards.
            let used = *used;
            self.source = Source::Pool(self.pool((4 * used as u64).saturating_add(left))?, used);
        }
        self.keep_new(&mut boards, left)?;
        Ok(boards)
    }

    /// Where classes are drawn, a match stands for its class with a chance that makes up for the other members.
    fn one_of_each_class(&mut self, matches: Vec<Solution>) -> Result<Vec<Solution>, Error> {
        if !self.plan.request.fundamental {
            return Ok(matches);
        }
        let (images, fewest) = (
            self.plan
                .scope
                .matching_images(&matches, self.settings.backend()?)?,
            self.plan.fewest_members(),
        );
        let first = |(board, images): (&Solution, _)| {
            let is_kept = self.random.u8(..members(images, &Class::of(board))) < fewest;
            is_kept.then(|| smallest_image(board, images))
        };
        Ok(izip!(&matches, images).filter_map(first).collect())
    }

    /// Leaves at most `left`, and no repeats if those are not wanted. Gives how many would have done.
    fn keep_new(&mut self, boards: &mut Vec<Solution>, left: u64) -> Result<usize, Error> {
        if let Some(seen) = &mut self.seen {
            let mut new = Vec::with_capacity(boards.len());
            for board in &*boards {
                new.extend((!seen.add(&Class::of(board))?.has_member).then_some(board));
            }
            *boards = new;
        }
        let new = boards.len();
        boards.truncate(left.try_into().unwrap_or(usize::MAX));
        self.drawn += boards.len() as u64;
        Ok(new)
    }
}

fn passing(
    boards: Vec<Solution>,
    test: Option<&Scope>,
    settings: &Settings,
) -> Result<Vec<Solution>, Error> {
    match test.filter(|scope| scope.goal.filter.is_some()) {
        Some(scope) => Ok(scope
            .matches(&boards, &mut Vec::new(), settings.backend()?)?
            .to_vec()),
        None => Ok(boards),
    }
}

fn walked(
    walk: &RandomWalk,
    len: usize,
    seed: u64,
    settings: &Settings,
) -> Result<Vec<Solution>, Error> {
    let (workers, control, mut boards) = (
        settings.workers(Needs::TREE)?,
        &settings.control,
        Vec::new(),
    );
    let chain = |number: usize| {
        let len = RandomWalk::CHAIN.min(len - number * RandomWalk::CHAIN);
        control.add_work(walk.seconds() * len as f64);
        walk.chain(stream(seed, number as u64), len, workers.backend, control)
    };
    map_in_order(
        len.div_ceil(RandomWalk::CHAIN),
        workers.threads,
        chain,
        |chain| {
            boards.extend(chain);
            Ok(())
        },
    )?;
    Ok(boards)
}
