//! Solutions one by one, on the calling thread.

use std::iter::FusedIterator;

use super::batch::Ranks;
use super::list_plan::ListPlan;
use super::search::Search;
use crate::board::{Size, Solution};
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
    pub fn iter(&self) -> Solutions {
        let (alone, backend) = (Settings::new().threads(1), Backend::widest());
        let search = self
            .settled(&alone)
            .expect("nothing can cancel or refuse these settings");
        let plan = search.plan(Ranks::default());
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
}

impl Iterator for Solutions {
    type Item = Solution;

    fn next(&mut self) -> Option<Solution> {
        self.left = self.left.checked_sub(1)?;
        while self.taken == self.ready.len() {
            let piece = self.pieces.next_unless(&|| false)?;
            let mut found = self.lister.solve(&piece, &self.plan.scope.rules);
            self.plan.sift(&mut found);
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
