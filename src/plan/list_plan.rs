//! The plan of a listing.

use std::sync::Arc;

use super::batch::Ranks;
use super::estimate::{Foreseen, expected_boards};
use super::replay::Recorded;
use crate::board::Size;
use crate::expr::Question;
use crate::runtime::{Needs, Workers};
use crate::tree::{Found, Pieces, Scope, collecting_bytes, collects};

/// What a listing searches, and what it keeps of that.
#[derive(Clone)]
pub(crate) struct ListPlan {
    pub(crate) scope: Arc<Scope>,
    pub(crate) fundamental: bool,
    pub(super) ranks: Ranks,
    pub(super) limit: Option<u64>,
    /// Whether boards that cannot be canonical are cut off early.
    pub(crate) nearly_canonical: bool,
    /// Whether solutions are found in any order and then sorted, and not searched for from the top.
    pub(crate) collects: bool,
    /// The boards, if they need not be searched for again.
    pub(super) recorded: Option<Arc<dyn Recorded>>,
}

impl ListPlan {
    /// To be run, the question must have no condition on ranks.
    pub(super) fn new(question: &Question, fundamental: bool, ranks: Ranks) -> Self {
        // An id counts the solutions that are not listed too, so they must be found.
        let scope = Scope::new(match ranks.id {
            true => question.unpruned_goal(),
            false => question.goal(),
        });
        let nearly_canonical = fundamental && !ranks.id && scope.is_symmetric();
        Self {
            ranks,
            ..Self::of_scope(scope, fundamental, nearly_canonical)
        }
    }

    /// With no ranks and no limit.
    pub(crate) fn of_scope(scope: Scope, fundamental: bool, nearly_canonical: bool) -> Self {
        Self {
            fundamental,
            ranks: Ranks::default(),
            limit: None,
            nearly_canonical,
            collects: scope.root.is_some_and(|root| collects(&root, &scope.rules)),
            scope: Arc::new(scope),
            recorded: None,
        }
    }

    /// Of every solution of a size, or of every canonical form.
    pub(super) fn complete(size: Size, of_classes: bool) -> Self {
        Self::new(&Question::everything(size), of_classes, Ranks::default())
    }

    pub(super) fn pieces(&self, workers: Workers) -> Pieces {
        Pieces::new(
            self.scope.root,
            Arc::clone(&self.scope.rules),
            self.nearly_canonical,
            workers,
        )
    }

    /// Drops the solutions that are not to be listed. If any can be, this says where the others stood.
    pub(super) fn sift(&self, found: &mut Found) -> Option<Vec<usize>> {
        let scope = &self.scope;
        let matches = scope
            .goal
            .filter
            .is_some()
            .then(|| found.keep(|solutions| scope.passes(solutions)));
        let firsts = self
            .fundamental
            .then(|| found.keep(|matches| scope.first_of_class(matches)));
        match (matches, firsts) {
            (Some(matches), Some(firsts)) => {
                Some(firsts.iter().map(|&first| matches[first]).collect())
            }
            (matches, firsts) => matches.or(firsts),
        }
    }

    /// Apart from any table of ranks.
    pub(super) fn needs(&self) -> Needs {
        let boards = expected_boards(self.scope.size(), false);
        Needs::LISTING.and_shared(collecting_bytes(&self.scope, boards))
    }

    /// About as many as would be listed with no selection.
    pub(super) fn unselected_boards(&self) -> f64 {
        Foreseen::unselected(self.scope.size(), self.fundamental)
            .limited(self.limit)
            .boards
    }
}
