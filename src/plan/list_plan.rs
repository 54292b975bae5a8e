//! The plan of a listing.

use std::sync::Arc;

use super::batch::Ranks;
use super::estimate::{Foreseen, expected_boards};
use super::replay::Recorded;
use crate::board::{Size, Solution, Span};
use crate::error::Error;
use crate::expr::Question;
use crate::runtime::{Needs, Workers};
use crate::simd::Backend;
use crate::tree::{Found, Lister, Piece, Pieces, Scope, collecting_bytes, collects};

/// What a listing searches, and what it keeps of that.
#[derive(Clone)]
pub(crate) struct ListPlan {
    pub(crate) scope: Arc<Scope>,
    pub(crate) fundamental: bool,
    pub(super) ranks: Ranks,
    pub(super) limit: Option<u64>,
    /// Nothing is searched outside it.
    pub(super) span: Span,
    /// The matches from its start that are found, and left out.
    pub(super) skipped: u64,
    /// The solutions before its start, if ids are wanted.
    pub(super) ids_before: u64,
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
        let scope = match ranks.id {
            true => Scope::new(question.unpruned_goal()).without_early_tests(),
            false => Scope::new(question.goal()),
        };
        let nearly_canonical = fundamental && !ranks.id && scope.is_symmetric();
        Self {
            ranks,
            span: question.span(),
            ..Self::of_scope(scope, fundamental, nearly_canonical)
        }
    }

    /// With no ranks and no limit.
    pub(crate) fn of_scope(scope: Scope, fundamental: bool, nearly_canonical: bool) -> Self {
        Self {
            fundamental,
            ranks: Ranks::default(),
            limit: None,
            span: Span::default(),
            skipped: 0,
            ids_before: 0,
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
        .within(self.span)
    }

    /// From so many matches after the first with some top rows, or after the first of all.
    pub(super) fn starting(self, first: Option<Solution>, skipped: u64) -> Self {
        Self {
            span: self.span.and(Span { first, last: None }),
            skipped,
            ..self
        }
    }

    /// Those solutions of a piece that lie after the start of the span.
    pub(super) fn solve<'a>(&self, lister: &'a mut Lister, piece: &'a Piece) -> Found<'a> {
        let mut found = lister.solve(piece, &self.scope.rules);
        self.span
            .first
            .iter()
            .for_each(|first| found.start_at(first));
        found
    }

    /// Where the listing ends, among the matches from the start of the span.
    pub(super) fn end(&self) -> Option<u64> {
        self.limit.map(|limit| limit.saturating_add(self.skipped))
    }

    /// Drops the solutions that are not to be listed. If any can be, this says where the others stood.
    /// After an error, only those before the board at fault are left.
    pub(super) fn sift(
        &self,
        found: &mut Found,
        backend: Backend,
    ) -> (Option<Vec<usize>>, Result<(), Error>) {
        let (scope, mut places, mut outcome) = (&self.scope, None, Ok(()));
        if scope.goal.filter.is_some() {
            let matches;
            (matches, outcome) = found.keep(|solutions| scope.passes(solutions, backend));
            places = Some(matches);
        }
        if self.fundamental {
            let (mut firsts, of_images) =
                found.keep(|matches| scope.first_of_class(matches, backend));
            if let Some(matches) = places {
                firsts.iter_mut().for_each(|first| *first = matches[*first]);
            }
            (places, outcome) = (Some(firsts), of_images.and(outcome));
        }
        (places, outcome)
    }

    /// Apart from any table of ranks.
    pub(super) fn needs(&self) -> Needs {
        let boards = expected_boards(self.scope.size(), false);
        Needs::LISTING
            .and_shared(collecting_bytes(&self.scope, boards))
            .and_each_thread(self.scope.register_bytes())
    }

    /// About as many as would be listed with no selection.
    pub(super) fn unselected_boards(&self) -> f64 {
        Foreseen::unselected(self.scope.size(), self.fundamental)
            .limited(self.limit)
            .boards
    }
}
