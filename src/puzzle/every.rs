//! All the puzzles that some solutions have: for each set of rows, the solutions are grouped by their queens there.

use hashbrown::HashMap;
use itertools::Itertools;

use super::complete::{MOST_SECONDS, Open, check_lists};
use super::value::{Draft, Givens, Kind};
use crate::board::{Solution, too_many};
use crate::error::{Error, Remedy, in_core_time};
use crate::plan::Search;
use crate::runtime::{Needs, Settings, map_in_order};
use crate::tree::Completer;

/// More solutions are not held, but listed again for each set of rows.
const MOST_HELD: u64 = 1 << 21;
/// The sets of rows of a wave have about so many solutions between them, or one set for each thread.
const A_WAVE: f64 = (1 << 18) as f64;
/// To put a solution in its group.
const A_SOLUTION: f64 = 5e-8;
const BYTES_A_GROUP: f64 = 500.0;

pub(super) struct Every<'a> {
    kind: &'a Kind,
    search: &'a Search,
    /// Whether the search has every solution, so that a group is all of a puzzle's completions.
    is_complete: bool,
    /// Roughly.
    solutions: f64,
    /// For one listing of them.
    listing: f64,
}

/// Some drafts, each with how many of the search's solutions have its queens.
pub(super) struct Wave {
    pub(super) drafts: Vec<Draft>,
    pub(super) matches: Vec<u64>,
    /// The waves like it, and its share of all the work.
    pub(super) alike: f64,
    pub(super) share: f64,
}

impl<'a> Every<'a> {
    pub(super) fn new(
        kind: &'a Kind,
        search: &'a Search,
        settings: &Settings,
    ) -> Result<Self, Error> {
        let (solutions, listing) = search.modelled(settings)?;
        Ok(Self {
            kind,
            search,
            is_complete: search.is_everything(),
            solutions,
            listing,
        })
    }

    /// On one thread, by a model.
    pub(super) fn seconds(&self) -> f64 {
        let listings = if self.may_hold() {
            1.0
        } else {
            self.row_sets()
        };
        listings * self.listing + self.row_sets() * self.solutions.max(1.0) * A_SOLUTION
    }

    fn row_sets(&self) -> f64 {
        self.kind
            .givens
            .clone()
            .map(|givens| self.kind.row_sets(givens))
            .sum()
    }

    fn may_hold(&self) -> bool {
        self.solutions <= 1.5 * MOST_HELD as f64
    }

    /// By their givens, then by their rows, and then by their columns. With `lists`, a draft may have its completions.
    pub(super) fn for_each_wave(
        &self,
        lists: bool,
        settings: &Settings,
        mut take: impl FnMut(Wave) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (kind, aside) = (self.kind, &settings.aside());
        if self.seconds() > MOST_SECONDS {
            let cause = format!(
                "finding all {} would take {}",
                kind.in_words(false),
                in_core_time(self.seconds())
            );
            return Err(Error::Refused(cause).with_remedy(Remedy::SomePuzzles));
        }
        if lists && self.is_complete && !kind.is_unique {
            check_lists(self.row_sets() * self.solutions)?;
        }
        let mut held = self.may_hold().then(Vec::new);
        if let Some(all) = &mut held {
            self.search
                .clone()
                .limit(2 * MOST_HELD)
                .for_each_batch(aside, |batch| {
                    all.extend_from_slice(batch);
                    Ok::<_, Error>(())
                })?;
        }
        let held = held.filter(|all| (all.len() as u64) < 2 * MOST_HELD);
        if held.as_ref().is_some_and(Vec::is_empty) {
            return Ok(());
        }
        let open = Open::new(kind.size);
        for givens in kind.givens.clone() {
            let groups = self
                .solutions
                .min((kind.size.get() as f64).powi(givens as i32));
            let needs = Needs::LISTING.and_each_thread((groups * BYTES_A_GROUP) as usize);
            let threads = settings.workers(needs)?.threads;
            let sets = (0..kind.size.get())
                .combinations(givens)
                .map(|rows| rows.iter().map(|row| 1 << row).sum::<u64>());
            let len = threads.max((A_WAVE / self.solutions.max(64.0)) as usize);
            for sets in &sets.chunks(len) {
                let (sets, mut wave) = (sets.collect_vec(), Vec::new());
                let group =
                    |at: usize| self.grouped(sets[at], held.as_deref(), (&open, lists), aside);
                map_in_order(sets.len(), threads, group, |more| {
                    wave.extend(more);
                    Ok(())
                })?;
                let (drafts, matches) = wave.into_iter().unzip();
                take(Wave {
                    drafts,
                    matches,
                    alike: kind.row_sets(givens) / sets.len() as f64,
                    share: sets.len() as f64 / self.row_sets(),
                })?;
            }
        }
        Ok(())
    }

    /// Each draft has the first of its solutions.
    fn grouped(
        &self,
        rows: u64,
        held: Option<&[Solution]>,
        (open, lists): (&Open, bool),
        settings: &Settings,
    ) -> Result<Vec<(Draft, u64)>, Error> {
        settings.control.check()?;
        let (mut places, mut groups) = (HashMap::new(), Vec::<(Draft, u64)>::new());
        let keeps_all = lists && self.is_complete && held.is_some() && !self.kind.is_unique;
        let mut add = |batch: &[Solution]| {
            for solution in batch {
                let givens = Givens::of(solution, rows);
                let place = *places.entry(givens).or_insert(groups.len());
                if place == groups.len() {
                    groups.try_reserve(1).map_err(too_many)?;
                    groups.push((Draft::new(givens, Some(*solution)), 0));
                }
                let (draft, matches) = &mut groups[place];
                *matches += 1;
                draft.solutions.extend(keeps_all.then_some(solution));
            }
            Ok::<_, Error>(())
        };
        match held {
            Some(all) => add(all)?,
            None => self
                .search
                .for_each_batch(&settings.clone().threads(1), add)?,
        }
        if self.kind.is_unique {
            Completer::with(
                &open.rules,
                settings.backend()?,
                &|| settings.control.is_cancelled(),
                |completer| {
                    groups.retain(
                        |(
                            Draft {
                                givens, solution, ..
                            },
                            matches,
                        )| {
                            *matches == 1
                                && (self.is_complete
                                    || solution
                                        .is_some_and(|own| open.is_unique(completer, givens, &own)))
                        },
                    )
                },
            );
        }
        for (draft, matches) in &mut groups {
            draft.completions = (self.is_complete || self.kind.is_unique).then_some(*matches);
        }
        groups.sort_by_cached_key(|(draft, _)| draft.givens);
        settings.control.check().map(|()| groups)
    }
}
