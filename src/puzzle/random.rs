//! Different puzzles at random: some queens of one sampled solution after another.

use fastrand::Rng;
use hashbrown::HashSet;
use itertools::{Itertools, izip};

use super::complete::{MOST_SECONDS, Open};
use super::every::{Every, Wave};
use super::value::{Draft, Givens, Kind};
use crate::board::Solution;
use crate::error::{Error, in_core_time};
use crate::plan::Sample;
use crate::runtime::{Needs, Settings, any_bit, map_in_order, seed_of, stream};
use crate::tree::Completer;

/// The solutions that a thread makes puzzles of at once, and those of a round.
const AT_ONCE: usize = 1024;
const LONGEST_ROUND: f64 = (1 << 20) as f64;
/// After so many tries in a row with no new puzzle, the rest are too rare to be found so.
const BARREN: u64 = 1 << 17;
/// The seconds of a try, apart from its solution.
const A_TRY: f64 = 5e-6;
/// Finding every puzzle is worth so many seconds to spare some tries, and so many to find the last ones.
const QUICK: f64 = 10.0;
const PATIENT: f64 = 600.0;
const BYTES_A_DRAFT: f64 = 500.0;

pub(super) struct Random<'a> {
    pub(super) kind: &'a Kind,
    pub(super) count: u64,
    pub(super) seed: u64,
    pub(super) sample: Sample,
    pub(super) every: Every<'a>,
}

impl Random<'_> {
    /// This adds `work` to the control's.
    pub(super) fn drafts(&self, work: f64, settings: &Settings) -> Result<Vec<Draft>, Error> {
        let (aside, alone) = (&settings.aside(), settings.aside().threads(1));
        let a_try = A_TRY
            + self.sample.clone().count(1 << 20).estimate(&alone)?.seconds / f64::from(1 << 20);
        let (mut drafts, mut seen, open) = (Vec::new(), HashSet::new(), Open::new(self.kind.size));
        let (mut draw, mut share, mut tries, mut barren) = (self.sample.drawer(aside)?, 1.0, 0, 0);
        while let left @ 1.. = self.count - drafts.len() as u64 {
            let (needed, all) = (left as f64 / share, self.every.seconds());
            let is_stuck = barren >= BARREN;
            if all <= QUICK.min(a_try * needed.max(tries as f64))
                || is_stuck && all <= if drafts.is_empty() { QUICK } else { PATIENT }
            {
                return self.out_of_all(work, settings);
            } else if is_stuck {
                return Err(self.too_rare(drafts.len(), tries));
            } else if tries == 0 {
                self.check_room()?;
            } else if tries >= BARREN && barren < tries && a_try * needed > MOST_SECONDS {
                return Err(self.too_slow(drafts.len(), tries, a_try * needed));
            }
            // Until some are found, little is known of how many tries they take.
            let most = if tries < BARREN || barren > 0 {
                BARREN as f64
            } else {
                LONGEST_ROUND
            };
            let solutions = draw(
                (if tries == 0 {
                    needed
                } else {
                    1.1 * needed + 64.0
                })
                .min(most) as u64,
            )?;
            let (before, seed) = (drafts.len(), seed_of(self.seed, tries + 1));
            let make = |part: usize| {
                let own = solutions.chunks(AT_ONCE).nth(part).unwrap_or_default();
                self.tried(own, &open, stream(seed, part as u64), settings)
            };
            map_in_order(
                solutions.len().div_ceil(AT_ONCE),
                settings.workers(Needs::TREE)?.threads,
                make,
                |tried| {
                    let new = tried.into_iter().filter(|own| seen.insert(own.givens));
                    let had = drafts.len();
                    drafts.extend(new.take(self.count as usize - had));
                    settings
                        .control
                        .add_work(work * (drafts.len() - had) as f64 / self.count as f64);
                    Ok(())
                },
            )?;
            let (new, len) = (drafts.len() - before, solutions.len() as u64);
            (tries, barren) = (tries + len, if new == 0 { barren + len } else { 0 });
            share = (new as f64 + 1.0) / (len.max(barren) as f64 + 1.0);
        }
        Ok(drafts)
    }

    fn tried(
        &self,
        solutions: &[Solution],
        open: &Open,
        mut random: Rng,
        settings: &Settings,
    ) -> Result<Vec<Draft>, Error> {
        let (kind, give_up) = (self.kind, || settings.control.is_cancelled());
        let drafts = Completer::with(&open.rules, settings.backend()?, &give_up, |completer| {
            let draft = |solution: &Solution| {
                let (all, givens) = (
                    kind.size.all_columns(),
                    *kind.givens.start() as u32..=*kind.givens.end() as u32,
                );
                let rows = (0..random.u32(givens))
                    .fold(0, |rows, _| rows | 1 << any_bit(all ^ rows, &mut random));
                let mut draft = Draft::new(Givens::of(solution, rows), Some(*solution));
                draft.completions = kind.is_unique.then_some(1);
                (!kind.is_unique || open.is_unique(completer, &draft.givens, solution))
                    .then_some(draft)
            };
            solutions.iter().filter_map(draft).collect()
        });
        settings.control.check().map(|()| drafts)
    }

    /// With the same chances: each puzzle waits for a random time, the shorter the likelier a try is to give it.
    fn out_of_all(&self, work: f64, settings: &Settings) -> Result<Vec<Draft>, Error> {
        let (count, mut random) = (
            usize::try_from(self.count).unwrap_or(usize::MAX),
            stream(self.seed, 0),
        );
        let (mut soonest, mut existing) = (Vec::<(f64, Draft)>::new(), 0);
        let thin = |soonest: &mut Vec<(f64, Draft)>| {
            soonest.sort_by(|a, b| a.0.total_cmp(&b.0));
            soonest.truncate(count);
        };
        self.every.for_each_wave(
            false,
            settings,
            |Wave {
                 drafts,
                 matches,
                 share,
                 ..
             }| {
                existing += drafts.len() as u64;
                for (draft, matches) in izip!(drafts, matches) {
                    let chance = matches as f64 / self.kind.row_sets(draft.givens.len());
                    soonest.push((-(1.0 - random.f64()).ln() / chance, draft));
                }
                if soonest.len() / 2 > count {
                    thin(&mut soonest);
                }
                settings.control.add_work(work * share);
                let room = Needs::TREE
                    .and_shared(soonest.len() as f64 * BYTES_A_DRAFT)
                    .fit(1);
                room.map(drop)
                    .map_err(|short| short.refusal("the rest of these puzzles"))
            },
        )?;
        if existing < self.count {
            return Err(too_few(self.kind, existing, Some(self.count)));
        }
        thin(&mut soonest);
        Ok(soonest.into_iter().map(|(_, draft)| draft).collect_vec())
    }

    fn check_room(&self) -> Result<(), Error> {
        let n = self.kind.size.get();
        let columns = |givens: usize| (0..givens).map(|taken| (n - taken) as f64).product::<f64>();
        let most: f64 = self
            .kind
            .givens
            .clone()
            .map(|givens| self.kind.row_sets(givens) * columns(givens))
            .sum();
        if self.count as f64 > most {
            return Err(Error::Invalid(format!(
                "there are at most {most:.0} {}, and {} were asked for: ask for fewer, or give more queens",
                self.kind.in_words(false),
                self.count
            )));
        }
        let room = Needs::TREE
            .and_shared(self.count as f64 * BYTES_A_DRAFT)
            .fit(1);
        room.map(drop)
            .map_err(|short| short.refusal(&format!("making {} different puzzles", self.count)))
    }

    fn too_rare(&self, found: usize, tries: u64) -> Error {
        let (puzzles, rest) = (
            self.kind.in_words(found == 1),
            "and there are too many to try them all",
        );
        Error::Refused(match found {
            0 => format!("no {puzzles} turned up in {tries} tries, {rest}: give more queens"),
            _ => format!(
                "only {found} {puzzles} turned up in {tries} tries, with none in the last {BARREN}, {rest}: \
                 ask for fewer, or give more queens"
            ),
        })
    }

    fn too_slow(&self, found: usize, tries: u64, seconds: f64) -> Error {
        Error::Refused(format!(
            "only {found} {} turned up in {tries} tries, so {} would take {}: ask for fewer, or give more queens",
            self.kind.in_words(found == 1),
            self.count,
            in_core_time(seconds)
        ))
    }
}

/// For fewer puzzles than were asked for, or for none.
pub(super) fn too_few(kind: &Kind, existing: u64, asked: Option<u64>) -> Error {
    let puzzles = kind.in_words(existing == 1);
    Error::Invalid(match (existing, asked) {
        (1.., Some(asked)) => {
            let are = if existing == 1 { "is" } else { "are" };
            format!(
                "there {are} only {existing} {puzzles}, and {asked} were asked for: ask for at most {existing}"
            )
        }
        _ if kind.is_unique => {
            format!("there are 0 {puzzles}: give more queens, or another size or selection")
        }
        _ => format!(
            "there are 0 {puzzles}, since no solution matches: give another size or selection"
        ),
    })
}
