//! Counting and listing the completions of puzzles, and refusing those that would take too long.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::value::{Draft, Givens};
use crate::board::{Constraints, Position, Size, Solution};
use crate::error::{Error, counted, in_core_time};
use crate::expr::Selection;
use crate::join::Join;
use crate::plan::Count;
use crate::runtime::{Needs, Settings, map_in_order};
use crate::tree::{Completer, Node, Rules, Sample, Task};

/// In modelled seconds: the most for all the puzzles of a run.
pub(super) const MOST_SECONDS: f64 = 86_400.0;
/// The most solutions that are written out for one puzzle, and for all.
const MOST_LISTED: u64 = 100_000;
const MOST_LISTED_IN_ALL: f64 = 1e9;
/// A puzzle whose search takes longer is worth a plan of its own, which may use the join.
const WORTH_A_PLAN: f64 = 0.1;
/// A thread takes puzzles for about so long at once, and at most so many.
const A_LOT: (f64, usize) = (0.01, 512);
/// The puzzles that stand for all with their size and number of givens.
const PRICED: usize = 8;

/// The open boards of some sizes.
pub(super) struct Boards(BTreeMap<Size, Open>);

pub(super) struct Open {
    pub(super) rules: Rules,
    root: Option<Node>,
}

impl Boards {
    pub(super) fn new(sizes: impl Iterator<Item = Size>) -> Self {
        Self(
            sizes
                .dedup()
                .unique()
                .map(|size| (size, Open::new(size)))
                .collect(),
        )
    }
}

impl Open {
    pub(super) fn new(size: Size) -> Self {
        let rules = Rules::new(Constraints::none(size));
        let root = rules.root();
        Self { rules, root }
    }

    /// Nothing if the queens plainly have no completion.
    pub(super) fn node(&self, givens: &Givens) -> Option<Node> {
        self.root?.with_queens(givens.places(), &self.rules)
    }

    /// Whether a completion is the only one.
    pub(super) fn is_unique(
        &self,
        completer: &mut Completer,
        givens: &Givens,
        solution: &Solution,
    ) -> bool {
        /// A search of more open rows may be long lost in a part with no solution. So a second one is
        /// first looked for near the known one.
        const FIRST_LIFTED: usize = 12;
        let (all, empty) = (givens.size().all_columns(), givens.empty_rows());
        let (mut kept, mut lifted, mut empty) = (all, FIRST_LIFTED, empty.peekable());
        while empty.peek().is_some() {
            empty.by_ref().take(lifted).for_each(|row| kept ^= 1 << row);
            let node = self.node(&Givens::of(solution, kept));
            if node.is_some_and(|node| completer.count(&node, 2) > 1) {
                return false;
            }
            lifted = 3;
        }
        true
    }
}

/// What some drafts will take.
pub(super) struct Work<'a> {
    boards: Boards,
    lists: bool,
    /// For each size and number of givens, the seconds of a puzzle, and whether it gets a plan.
    prices: BTreeMap<(Size, usize), (f64, bool)>,
    settings: &'a Settings,
}

impl<'a> Work<'a> {
    /// The drafts are one of `parts` like them. With `lists`, their completions are written out too.
    pub(super) fn new(
        drafts: &[Draft],
        parts: f64,
        lists: bool,
        settings: &'a Settings,
    ) -> Result<Self, Error> {
        let mut work = Self {
            boards: Boards::new(drafts.iter().map(|own| own.givens.size())),
            lists,
            prices: BTreeMap::new(),
            settings,
        };
        let (mut seconds, mut listed) = (0.0, 0.0);
        let is_open = |own: &&Draft| own.completions.is_none() || lists && own.solutions.is_empty();
        let groups = drafts
            .iter()
            .filter(is_open)
            .into_group_map_by(|own| (own.givens.size(), own.givens.len()));
        for (key, alike) in groups.into_iter().sorted_by_key(|&(key, _)| key) {
            let (each, completions, is_planned) = work.price(&alike)?;
            if lists && completions > 2.0 * MOST_LISTED as f64 {
                return Err(too_long_a_list(
                    &alike[0].givens,
                    &format!("about {completions:.1e}"),
                ));
            }
            work.prices.insert(key, (each, is_planned));
            seconds += each * alike.len() as f64;
            listed += completions * alike.len() as f64;
        }
        for Draft {
            givens,
            completions,
            solutions,
            ..
        } in drafts.iter().filter(|_| lists)
        {
            listed += solutions.len() as f64;
            completions.map_or(Ok(()), |count| check_list(givens, count))?;
        }
        if lists {
            check_lists(parts * listed)?;
        }
        if parts * seconds > MOST_SECONDS {
            return Err(Error::Refused(format!(
                "counting the completions would take {}, and the limit is a day: give more queens, or fewer puzzles",
                in_core_time(parts * seconds)
            )));
        }
        Ok(work)
    }

    /// The mean seconds and completions of some drafts, and whether each is worth a plan.
    fn price(&self, alike: &[&Draft]) -> Result<(f64, f64, bool), Error> {
        let priced = alike
            .iter()
            .step_by(alike.len().div_ceil(PRICED))
            .collect_vec();
        let (open, mut seconds, mut completions) = (self.open(&alike[0].givens), 0.0, 0.0);
        for (seed, draft) in (0..).zip(&priced) {
            let task = open
                .node(&draft.givens)
                .map(|node| Task::new(&node, &open.rules));
            let sample = Sample::with_seed(
                &open.rules,
                task.as_slice(),
                5000,
                None,
                seed,
                self.settings,
            )?;
            seconds += sample.work * Sample::STEP / priced.len() as f64;
            completions += sample.finds.passing.mean() / priced.len() as f64;
        }
        let size = alike[0].givens.size();
        if seconds <= WORTH_A_PLAN || size.get() > Join::LARGEST {
            return Ok((seconds, completions, false));
        }
        let planned = count(&alike[0].givens)?
            .plan(self.settings)?
            .modelled_seconds(self.settings)?;
        Ok((seconds.min(planned), completions, true))
    }

    pub(super) fn open(&self, givens: &Givens) -> &Open {
        &self.boards.0[&givens.size()]
    }

    /// Has `visit` make something of each draft on several threads, and `map` of each lot of those, which come in order.
    pub(super) fn for_each<D: Send, T: Send>(
        &self,
        drafts: &[Draft],
        visit: impl Fn(&mut Completer, &Draft) -> Result<D, Error> + Sync,
        map: impl Fn(Vec<D>) -> Result<T, Error> + Sync,
        consume: impl FnMut(T) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let (workers, control) = (
            self.settings.workers(Needs::LISTING)?,
            &self.settings.control,
        );
        let dearest = self
            .prices
            .values()
            .map(|&(seconds, _)| seconds)
            .fold(0.0, f64::max);
        let longest = drafts
            .iter()
            .map(|own| own.solutions.len())
            .max()
            .unwrap_or(0);
        let len = ((A_LOT.0 / dearest) as usize)
            .min(MOST_LISTED as usize / longest.max(1))
            .clamp(1, A_LOT.1);
        let lots = drafts.chunk_by(|one, next| one.givens.size() == next.givens.size());
        let lots = lots.flat_map(|alike| alike.chunks(len)).collect_vec();
        let make = |number: usize| {
            let (rules, give_up) = (&self.open(&lots[number][0].givens).rules, || {
                control.is_cancelled()
            });
            let visited = Completer::with(rules, workers.backend, &give_up, |completer| {
                lots[number]
                    .iter()
                    .map(|draft| visit(completer, draft))
                    .try_collect()
            });
            control.check().and(visited).and_then(&map)
        };
        map_in_order(lots.len(), workers.threads, make, consume)
    }

    /// `among` is the number of drafts that the threads share.
    pub(super) fn count(
        &self,
        completer: &mut Completer,
        draft: &Draft,
        among: usize,
    ) -> Result<u64, Error> {
        let Draft {
            givens,
            completions,
            ..
        } = draft;
        let is_planned = || {
            self.prices
                .get(&(givens.size(), givens.len()))
                .is_some_and(|own| own.1)
        };
        match (
            completions,
            completions
                .is_none()
                .then(|| self.open(givens).node(givens))
                .flatten(),
        ) {
            (Some(known), _) => Ok(*known),
            (_, None) => Ok(0),
            (_, Some(_)) if is_planned() => {
                let threads = (self.settings.thread_count() / among).max(1);
                Ok(count(givens)?.total(&self.settings.aside().threads(threads))? as u64)
            }
            (_, Some(node)) => Ok(completer.count(&node, u64::MAX)),
        }
    }

    /// Those of a draft with so many completions, if they are wanted.
    pub(super) fn list(
        &self,
        completer: &mut Completer,
        draft: &Draft,
        count: u64,
    ) -> Result<Vec<Solution>, Error> {
        Ok(match (draft.solution, count) {
            _ if !self.lists || draft.solutions.len() as u64 == count => draft.solutions.clone(),
            (Some(only), 1) => vec![only],
            _ => {
                check_list(&draft.givens, count)?;
                let node = self.open(&draft.givens).node(&draft.givens);
                node.map_or(Vec::new(), |node| completer.list(&node))
            }
        })
    }
}

fn count(givens: &Givens) -> Result<Count, Error> {
    let selection = Selection::from(&Position::from_places(givens.size(), givens.places()));
    Ok(Count::new(givens.size()).select(&selection)?.classes(false))
}

fn check_list(givens: &Givens, completions: u64) -> Result<(), Error> {
    match completions {
        ..=MOST_LISTED => Ok(()),
        _ => Err(too_long_a_list(givens, &completions.to_string())),
    }
}

/// For so many solutions in all.
pub(super) fn check_lists(solutions: f64) -> Result<(), Error> {
    if solutions <= MOST_LISTED_IN_ALL {
        return Ok(());
    }
    Err(Error::Refused(format!(
        "the puzzles have about {solutions:.1e} completions, and at most {MOST_LISTED_IN_ALL:.0e} are written out: \
         ask for fewer puzzles, or for one solution of each"
    )))
}

fn too_long_a_list(givens: &Givens, completions: &str) -> Error {
    Error::Refused(format!(
        "a puzzle of size {} with {} has {completions} completions, and at most {MOST_LISTED} are written out \
         for one: give more queens, or ask for one solution of each",
        givens.size(),
        counted(givens.len() as u64, "given")
    ))
}
