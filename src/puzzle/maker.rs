//! Asking for puzzles.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::ops::RangeInclusive;

use itertools::Itertools;

use super::complete::Work;
use super::every::{Every, Wave};
use super::random::{Random, too_few};
use super::value::{Draft, Givens, Kind, Puzzle};
use crate::board::{Size, Solution, grow};
use crate::error::Error;
use crate::expr::Selection;
use crate::field::Boards;
use crate::plan::{Division, Sample, SampleMethod, Search, Split};
use crate::query::Input;
use crate::read::{Document, Posed};
use crate::runtime::{Settings, shuffle, stream};
use crate::tree::{Completer, Restarts, Scope};

/// Completion puzzles, each with its exact number of completions. To write them, use a
/// [`PuzzleListing`](crate::PuzzleListing). A run adds about 1 to [`Control::work`](crate::Control::work).
///
/// ```
/// use queens::{Puzzles, Settings, Size};
///
/// let puzzles = Puzzles::new(Size::new(10)?, 3..=4)?.unique(true).count(100).seed(1);
/// for puzzle in puzzles.run(&Settings::new())? {
///     assert!((3..=4).contains(&puzzle.givens()) && puzzle.completions == 1);
/// }
/// # Ok::<(), queens::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Puzzles {
    origin: Origin,
    selections: Vec<Selection>,
    pub(super) count: Option<u64>,
    unique: bool,
    pub(super) all_solutions: bool,
    pub(super) split: Option<Split>,
    seed: u64,
}

#[derive(Clone, Debug)]
enum Origin {
    Solutions(Size, RangeInclusive<usize>),
    File(Input),
}

/// Where the cuts of a split lie: for the puzzles with one completion at each size, and for the others.
struct Parts {
    of_classes: BTreeMap<Size, Division>,
    of_others: Division,
}

impl Puzzles {
    /// Every different puzzle that keeps so many queens of some solution. They come by their givens, then by
    /// their rows, and then by their columns.
    pub fn new(size: Size, givens: RangeInclusive<usize>) -> Result<Self, Error> {
        let (fewest, most) = (*givens.start(), *givens.end());
        if givens.is_empty() {
            let fix = format!("put the smaller number first, as in {most}..{fewest}");
            return Err(Error::Invalid(format!(
                "the givens {fewest}..{most} run backwards: {fix}"
            )));
        } else if most > size.get() {
            return Err(Error::Invalid(format!(
                "a board of size {size} cannot have {most} givens: give from 0 to {size}"
            )));
        }
        Ok(Self::of(Origin::Solutions(size, givens)))
    }

    /// The partial boards of one file, in its order: those of a column `puzzle`, or in any layout. One that
    /// cannot be completed has 0 completions.
    pub fn from_input(input: Input) -> Self {
        Self::of(Origin::File(input))
    }

    fn of(origin: Origin) -> Self {
        Self {
            origin,
            selections: Vec::new(),
            count: None,
            unique: false,
            all_solutions: false,
            split: None,
            seed: 0,
        }
    }

    /// Only the puzzles that have a matching completion, which is then their `solution`. Their other
    /// completions count all the same.
    #[must_use]
    pub fn select(mut self, selection: &Selection) -> Self {
        self.selections.push(selection.clone());
        self
    }

    /// Only so many, in random order: each keeps random queens of a [sampled](Sample) solution, or is one
    /// of the file's. If there are too few, the run fails and says how many.
    #[must_use]
    pub fn count(self, count: u64) -> Self {
        let count = Some(count);
        Self { count, ..self }
    }

    /// Only those with exactly one completion.
    #[must_use]
    pub fn unique(self, unique: bool) -> Self {
        Self { unique, ..self }
    }

    /// With all their completions: up to 100,000 for one puzzle, and a thousand million in all.
    #[must_use]
    pub fn all_solutions(self, all_solutions: bool) -> Self {
        Self {
            all_solutions,
            ..self
        }
    }

    /// Puts each puzzle and its images in one part. One with exactly one completion is in the part of that
    /// solution's class.
    #[must_use]
    pub fn split(self, split: Split) -> Self {
        let split = Some(split);
        Self { split, ..self }
    }

    /// Chooses the random ones. Within a release, a seed gives the same with any [`Settings`].
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How their solutions are drawn, if they are.
    pub fn chosen_method(&self, settings: &Settings) -> Result<Option<SampleMethod>, Error> {
        self.sample()?
            .map(|sample| sample.chosen_method(settings))
            .transpose()
    }

    /// How they are made, in plain words.
    pub fn explain(&self) -> Result<String, Error> {
        let (solutions, making) = match (&self.origin, self.sample()?) {
            (_, Some(sample)) => (
                sample.explain()?,
                "Each puzzle keeps random queens of one such solution.",
            ),
            (Origin::Solutions(size, _), _) => (
                self.search(*size)?.explain(),
                "For each set of rows, the solutions are grouped by their queens there.",
            ),
            (Origin::File(_), _) => (
                String::new(),
                "The completions of each board are counted by a search of its own.",
            ),
        };
        Ok(format!("{solutions}{making}\n"))
    }

    /// Makes them all. A run that would take more than a day of core time is refused.
    pub fn run(&self, settings: &Settings) -> Result<Vec<Puzzle>, Error> {
        let mut all = Vec::new();
        self.map_batches(settings, Ok, |batch| {
            grow(&mut all, batch.len()).map(|()| all.extend(batch))
        })?;
        Ok(all)
    }

    /// The same, a batch at a time. `map` runs on many threads at once, and `consume` in order.
    pub fn map_batches<T: Send>(
        &self,
        settings: &Settings,
        map: impl Fn(Vec<Puzzle>) -> Result<T, Error> + Sync,
        mut consume: impl FnMut(T) -> Result<(), Error> + Send,
    ) -> Result<(), Error> {
        let mut parts = self.split.as_ref().map(|split| Parts {
            of_classes: BTreeMap::new(),
            of_others: split.evenly(),
        });
        let mut finish = |drafts: &[Draft], alike: f64, share: f64| {
            let work = Work::new(drafts, alike, self.all_solutions, settings)?;
            if let (Some(split), Some(Parts { of_classes, .. })) = (&self.split, &mut parts) {
                for size in drafts.iter().map(|own| own.givens.size()).dedup() {
                    if let Entry::Vacant(place) = of_classes.entry(size) {
                        place.insert(split.at(size, settings)?);
                    }
                }
            }
            let puzzle = |completer: &mut Completer, draft: &Draft| {
                let completions = work.count(completer, draft, drafts.len())?;
                Ok(Puzzle {
                    givens: draft.givens,
                    completions,
                    solution: draft.solution,
                    solutions: work.list(completer, draft, completions)?,
                    split: parts
                        .as_ref()
                        .map(|parts| parts.name_of(draft, completions).into()),
                })
            };
            let with_len = |puzzles: Vec<Puzzle>| Ok((puzzles.len(), map(puzzles)?));
            work.for_each(drafts, puzzle, with_len, |(len, item)| {
                settings.control.advance(len as u64);
                settings
                    .control
                    .add_work(share * len as f64 / drafts.len() as f64);
                consume(item)
            })
        };
        let (size, givens) = match &self.origin {
            Origin::Solutions(size, givens) => (*size, givens.clone()),
            Origin::File(input) => return finish(&self.read(input, settings)?, 1.0, 1.0),
        };
        let (kind, search) = (
            &Kind {
                size,
                givens,
                is_unique: self.unique,
            },
            self.search(size)?.settled(settings)?,
        );
        let every = Every::new(kind, &search, settings)?;
        if let (Some(count), Some(sample)) = (self.count, self.sample()?) {
            let (seed, choosing) = (self.seed, if self.unique { 0.9 } else { 0.2 });
            let drafts = Random {
                kind,
                count,
                seed,
                sample,
                every,
            }
            .drafts(choosing, settings)?;
            return finish(&drafts, 1.0, 1.0 - choosing);
        }
        let mut existing = 0;
        every.for_each_wave(
            self.all_solutions,
            settings,
            |Wave {
                 drafts,
                 alike,
                 share,
                 ..
             }| {
                existing += drafts.len();
                settings
                    .control
                    .add_work(if drafts.is_empty() { share } else { 0.0 });
                finish(&drafts, alike, share)
            },
        )?;
        if existing == 0 {
            Err(too_few(kind, 0, None))
        } else {
            Ok(())
        }
    }

    fn search(&self, size: Size) -> Result<Search, Error> {
        self.selections
            .iter()
            .try_fold(Search::new(size), Search::select)
    }

    fn sample(&self) -> Result<Option<Sample>, Error> {
        let (&Origin::Solutions(size, _), Some(count)) = (&self.origin, self.count) else {
            return Ok(None);
        };
        let sample = Sample::new(size).count(count).seed(self.seed);
        self.selections
            .iter()
            .try_fold(sample, Sample::select)
            .map(Some)
    }

    /// A file's puzzles that are wanted, each with a solution if it has one.
    fn read(&self, input: &Input, settings: &Settings) -> Result<Vec<Draft>, Error> {
        let document = input.document(settings)?;
        let (posed, _) = document.puzzles(input.column_name(), input.base())?;
        let draft = |own: &Posed| Ok::<_, Error>(Draft::new(givens_of(own, &document)?, None));
        let mut drafts: Vec<_> = posed.iter().map(draft).try_collect()?;
        if self.count.is_some() {
            shuffle(&mut drafts, stream(self.seed, 0));
        }
        let scope = |size| Ok::<_, Error>((size, self.search(size)?.settled(settings)?.scope()));
        let sizes = drafts.iter().map(|own| own.givens.size()).unique();
        let (scopes, mut wanted): (BTreeMap<Size, Scope>, _) =
            (sizes.map(scope).try_collect()?, Vec::new());
        let share = self
            .count
            .map_or(1.0, |count| (count as f64 / drafts.len() as f64).min(1.0));
        let (work, backend) = (
            Work::new(&drafts, share, false, settings)?,
            settings.backend()?,
        );
        let is_selected = !self.selections.iter().all(Selection::is_empty);
        let solve = |completer: &mut Completer, Draft { givens, .. }: &Draft| {
            let scope = &scopes[&givens.size()];
            let node = scope.root.and_then(|root| {
                root.with_queens(givens.places(), &scope.rules)?
                    .tested(&scope.rules)
            });
            let is_wanted = |board: &Solution| {
                Ok(!scope
                    .matches(&[*board], &mut Vec::new(), backend)?
                    .is_empty())
            };
            let search = |node| {
                Restarts::new(&scope.rules, node, backend, self.seed)
                    .finish(&settings.control, is_wanted)
            };
            let solution = node.map(search).transpose()?.flatten();
            let is_kept = match solution {
                Some(own) => !self.unique || work.open(givens).is_unique(completer, givens, &own),
                None => !self.unique && !is_selected,
            };
            let completions = solution.map_or(Some(0), |_| self.unique.then_some(1));
            Ok(is_kept.then(|| Draft {
                completions,
                ..Draft::new(*givens, solution)
            }))
        };
        work.for_each(&drafts, solve, Ok, |more| {
            wanted.extend(more.into_iter().flatten());
            Ok(())
        })?;
        match self.count {
            Some(count) if (wanted.len() as u64) < count => Err(Error::Invalid(format!(
                "{} has only {} such puzzles, and {count} were asked for: ask for at most that many",
                document.name(),
                wanted.len()
            ))),
            count => Ok(wanted
                .into_iter()
                .take(count.map_or(usize::MAX, |own| own as usize))
                .collect()),
        }
    }
}

pub(super) fn givens_of(posed: &Posed, document: &Document) -> Result<Givens, Error> {
    let reason = "two queens share a row, which no puzzle can hold: mend it, or leave it out";
    Givens::of_position(&posed.position).ok_or_else(|| document.fault(posed.line, reason.into()))
}

impl Parts {
    fn name_of(
        &self,
        Draft {
            givens, solution, ..
        }: &Draft,
        completions: u64,
    ) -> &str {
        match solution.filter(|_| completions == 1) {
            Some(only) => {
                let division = &self.of_classes[&givens.size()];
                division.name(division.parts_of(&Boards::new(&[only]))[0])
            }
            None => self.of_others.name(
                self.of_others
                    .part_of_queens(givens.size(), givens.places()),
            ),
        }
    }
}
