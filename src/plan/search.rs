//! Asking for solutions.

use std::iter::FusedIterator;

use super::batches::Delivery;
use super::estimate::{Estimate, expected_solutions};
use super::ranks::{ClassTable, Ranks};
use crate::board::{Size, Solution};
use crate::error::Error;
use crate::search::{Chunks, Lister, Region, Settings};
use crate::simd::Backend;

/// Every solution of a size, in order, found on the calling thread as it is asked for.
///
/// ```
/// let first = queens::solutions(queens::Size::new(8)?).next().unwrap();
/// assert_eq!(first.to_string(), "1 5 8 6 3 7 2 4");
/// # Ok::<(), queens::Error>(())
/// ```
pub fn solutions(size: Size) -> Solutions {
    Search::new(size).iter()
}

/// Which solutions to list. However they are taken, they come in lexicographic order.
#[derive(Clone, Debug)]
pub struct Search {
    pub(crate) size: Size,
    pub(super) fundamental: bool,
    pub(super) limit: Option<u64>,
}

impl Search {
    /// All solutions of a size.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            fundamental: false,
            limit: None,
        }
    }

    /// Only the smallest solution of each class. That leaves about a fifth of the work.
    #[must_use]
    pub fn fundamental(self, fundamental: bool) -> Self {
        Self {
            fundamental,
            ..self
        }
    }

    /// Only the first so many.
    #[must_use]
    pub fn limit(self, limit: u64) -> Self {
        Self {
            limit: Some(limit),
            ..self
        }
    }

    /// The solutions one by one, found on the calling thread.
    pub fn iter(&self) -> Solutions {
        Solutions {
            chunks: Chunks::new(self.size, self.region(Ranks::default())),
            lister: Lister::new(Backend::widest()),
            fundamental: self.fundamental,
            left: self.limit.unwrap_or(u64::MAX),
            ready: Vec::new(),
            taken: 0,
        }
    }

    /// Searches on several threads, and hands the solutions to `consume` in order, one batch at a
    /// time. An error from `consume` ends the search.
    pub fn for_each_batch<E>(
        &self,
        settings: &Settings,
        mut consume: impl FnMut(&[Solution]) -> Result<(), E> + Send,
    ) -> Result<(), E>
    where
        E: From<Error> + Send,
    {
        self.map_batches(settings, <[Solution]>::to_vec, |batch| consume(&batch))
    }

    /// Like [`for_each_batch`](Self::for_each_batch), but first runs `map` on each batch, on many
    /// threads at once. Put the heavy work there.
    ///
    /// ```
    /// use queens::{Error, Search, Settings, Size};
    ///
    /// let mut symmetric = 0;
    /// Search::new(Size::new(10)?).map_batches(
    ///     &Settings::new(),
    ///     |batch| batch.iter().filter(|solution| solution.orbit_size() < 8).count(),
    ///     |found| {
    ///         symmetric += found;
    ///         Ok::<(), Error>(())
    ///     },
    /// )?;
    /// assert_eq!(symmetric, 12);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn map_batches<T, E>(
        &self,
        settings: &Settings,
        map: impl Fn(&[Solution]) -> T + Sync,
        consume: impl FnMut(T) -> Result<(), E> + Send,
    ) -> Result<(), E>
    where
        T: Send,
        E: From<Error> + Send,
    {
        self.deliver(
            settings,
            Delivery::default(),
            |batch| map(batch.boards.solutions),
            consume,
        )
    }

    /// Roughly how many solutions there are to list, and how long they take to find.
    pub fn estimate(&self, settings: &Settings) -> Result<Estimate, Error> {
        self.estimate_with(Ranks::default(), settings)
    }

    /// Refuses a run that this CPU or its memory cannot take on.
    pub(crate) fn check(&self, ranks: Ranks, settings: &Settings) -> Result<(), Error> {
        settings.backend()?;
        self.classes_to_table(ranks)
            .as_ref()
            .map_or(Ok(()), ClassTable::check_room)
    }

    pub(crate) fn estimate_with(
        &self,
        ranks: Ranks,
        settings: &Settings,
    ) -> Result<Estimate, Error> {
        let boards = self.expected_boards();
        let searched_for_each = match (self.fundamental, self.region(ranks)) {
            (false, _) => 1.0,
            (true, Region::Whole) => 8.0,
            // Pruning leaves a fifth of the tree for an eighth of the solutions.
            (true, _) => 1.6,
        };
        Estimate::of_search(self.size, boards, boards * searched_for_each, settings)
    }

    /// About as many digits as the last rank has.
    pub(crate) fn rank_digits(&self) -> usize {
        (expected_solutions(self.size) as u64).max(1).ilog10() as usize + 1
    }

    pub(crate) fn expected_boards(&self) -> f64 {
        let all = expected_solutions(self.size) / if self.fundamental { 8.0 } else { 1.0 };
        self.limit.map_or(all, |limit| all.min(limit as f64))
    }

    pub(super) fn region(&self, ranks: Ranks) -> Region {
        // An id counts the solutions that are not listed too, so they must be found.
        if self.fundamental && !ranks.id {
            Region::NearlyCanonical
        } else {
            Region::Whole
        }
    }

    /// The classes that must be at hand to give each solution its `class_id`.
    pub(super) fn classes_to_table(&self, ranks: Ranks) -> Option<Self> {
        // The first k solutions belong to the first k classes, so the limit carries over.
        (ranks.class_id && !self.fundamental).then(|| self.clone().fundamental(true))
    }
}

/// The iterator that [`solutions`] and [`Search::iter`] give.
pub struct Solutions {
    chunks: Chunks,
    lister: Lister,
    fundamental: bool,
    left: u64,
    ready: Vec<Solution>,
    taken: usize,
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        self.left = self.left.checked_sub(1)?;
        while self.taken == self.ready.len() {
            let mut found = self.lister.solve(&self.chunks.next_unless(|| false)?);
            if self.fundamental {
                found.keep_canonical();
            }
            found.decode(0..found.len(), &mut self.ready);
            self.taken = 0;
        }
        self.taken += 1;
        Some(self.ready[self.taken - 1])
    }
}

impl FusedIterator for Solutions {}

impl std::fmt::Debug for Solutions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
