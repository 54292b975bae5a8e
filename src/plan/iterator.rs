//! Solutions one by one, on the calling thread.

use std::iter::FusedIterator;

use super::batch::Ranks;
use super::list_plan::ListPlan;
use super::search::Search;
use crate::board::{Size, Solution};
use crate::error::Error;
use crate::runtime::{Settings, Workers};
use crate::simd::Backend;
use crate::tree::{Lister, Pieces};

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

impl Search {
    /// The solutions one by one, found on the calling thread.
    ///
    /// # Panics
    ///
    /// The iterator panics at a board for which an expression has no value, as with a division by zero.
    /// [`Solutions::try_next`] gives that as an error.
    pub fn iter(&self) -> Solutions {
        let (alone, backend) = (Settings::new().threads(1), Backend::widest());
        let plan = self
            .settled(&alone)
            .and_then(|search| search.placed_plan(Ranks::default(), &alone))
            .expect("nothing can cancel or refuse these settings");
        Solutions {
            pieces: plan.pieces(Workers {
                backend,
                threads: 1,
            }),
            lister: Lister::new(backend),
            left: plan.limit.unwrap_or(u64::MAX),
            plan,
            ready: Vec::new(),
            taken: 0,
            backend,
            outcome: Ok(()),
        }
    }
}

/// The iterator that [`solutions`] and [`Search::iter`] give.
pub struct Solutions {
    pieces: Pieces,
    plan: ListPlan,
    lister: Lister,
    left: u64,
    ready: Vec<Solution>,
    taken: usize,
    backend: Backend,
    /// Of the board after those that are ready.
    outcome: Result<(), Error>,
}

impl Solutions {
    /// The next solution, if there is one. An expression that has no value for a board is an error, which ends the list.
    #[inline]
    pub fn try_next(&mut self) -> Result<Option<Solution>, Error> {
        while self.left > 0 && self.taken == self.ready.len() {
            self.refill()?;
        }
        if self.left == 0 {
            return Ok(None);
        }
        (self.left, self.taken) = (self.left - 1, self.taken + 1);
        Ok(Some(self.ready[self.taken - 1]))
    }

    fn refill(&mut self) -> Result<(), Error> {
        let piece = self
            .outcome
            .is_ok()
            .then(|| self.pieces.next_unless(&|| false));
        let Some(piece) = piece.flatten() else {
            self.left = 0;
            return std::mem::replace(&mut self.outcome, Ok(()));
        };
        let mut found = self.plan.solve(&mut self.lister, &piece);
        self.outcome = self.plan.sift(&mut found, self.backend).1;
        let skipped = self.plan.skipped.min(found.len() as u64);
        self.plan.skipped -= skipped;
        found.decode(skipped as usize..found.len(), &mut self.ready);
        self.taken = 0;
        Ok(())
    }
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        self.try_next().unwrap_or_else(|error| panic!("{error}"))
    }
}

impl FusedIterator for Solutions {}

impl std::fmt::Debug for Solutions {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Solutions").finish_non_exhaustive()
    }
}
