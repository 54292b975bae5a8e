//! The solutions that a search is after, and their symmetries.

use std::sync::Arc;

use itertools::{Itertools, izip};

use super::node::Node;
use super::rules::Rules;
use crate::board::{Class, MAX_SIZE, Size, Solution, Symmetries, Symmetry};
use crate::error::Error;
use crate::expr::{Filter, Goal, Planes, Verdicts};
use crate::field::Boards;
use crate::simd::Backend;

/// A bit for each symmetry.
pub(crate) type Images = u8;

pub(crate) struct Scope {
    pub(crate) goal: Goal,
    pub(crate) rules: Arc<Rules>,
    /// Nothing if there is plainly no solution.
    pub(crate) root: Option<Node>,
    /// The group of symmetries that turn each match into a match: those that are in both of the next two.
    pub(crate) symmetries: Symmetries,
    pub(crate) keeping_constraints: Symmetries,
    keeping_filter: Symmetries,
    /// Nothing while the goal has ranks too, since those must be settled before any search.
    filter: Option<Filter>,
    /// For each square, the symmetries that take it to one that is allowed.
    allowed_images: Vec<[Images; MAX_SIZE]>,
    /// The pairs of rows that have attacks between them.
    attacking_rows: Vec<[usize; 2]>,
}

impl Scope {
    pub(crate) fn new(goal: Goal) -> Self {
        let (size, mut rules) = (goal.size(), Rules::new(goal.constraints.clone()));
        let can_pass = |root: &Node| {
            goal.filter
                .iter()
                .all(|filter| filter.can_hold_within(root.squares(), size))
        };
        let root = rules.root().filter(can_pass);
        let keeps_filter = |&symmetry: &Symmetry| {
            goal.filter
                .iter()
                .all(|filter| filter.is_kept_by(symmetry, size))
        };
        let keeping_filter = Symmetries::ALL.iter().filter(keeps_filter).collect();

        let (mut allowed_images, mut keeping) = (vec![[0; _]; size.get()], Vec::new());
        for symmetry in Symmetry::ALL {
            let squares = root.as_ref().map(Node::squares);
            let sources = squares.map(|squares| squares.image(symmetry.inverse(), size));
            for (row, column) in sources.iter().flat_map(|sources| sources.places()) {
                allowed_images[row][column] |= 1 << symmetry as u8;
            }
            keeping.extend(
                (sources.as_ref() == squares && goal.constraints.attacks.is_kept_by(symmetry))
                    .then_some(symmetry),
            );
        }
        let keeping_constraints = Symmetries::from_iter(keeping);

        let settled = goal
            .filter
            .as_ref()
            .filter(|filter| filter.ranks().is_empty());
        let filter = settled.map(|filter| Filter::new(filter, size));
        rules.tests = filter.as_ref().and_then(Filter::early_tests).map(Arc::new);
        let attacks = &goal.constraints.attacks;
        Self {
            attacking_rows: match attacks.is_empty() {
                true => Vec::new(),
                false => attacks.pairs_of_rows(size),
            },
            goal,
            rules: Arc::new(rules),
            root,
            symmetries: keeping_constraints & keeping_filter,
            keeping_constraints,
            keeping_filter,
            filter,
            allowed_images,
        }
    }

    /// For a search that must find the solutions that fail the filter too.
    pub(crate) fn without_early_tests(self) -> Self {
        Self {
            rules: Arc::new(self.rules.without_tests()),
            ..self
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.rules.size()
    }

    /// Whether the matches are whole classes.
    pub(crate) fn is_symmetric(&self) -> bool {
        self.symmetries == Symmetries::ALL
    }

    /// What each thread needs for the filter.
    pub(crate) fn register_bytes(&self) -> usize {
        self.filter.as_ref().map_or(0, Filter::register_bytes)
    }

    fn filter(&self) -> Option<&Filter> {
        let compiled = || {
            self.filter
                .as_ref()
                .expect("ranks are settled before any search")
        };
        self.goal.filter.is_some().then(compiled)
    }

    /// For solutions that the search found, whether each matches.
    pub(crate) fn passes(&self, solutions: &[Solution], backend: Backend) -> Verdicts {
        match self.filter() {
            Some(filter) => filter.verdicts(&Boards::new(solutions), None, backend),
            None => (vec![true; solutions.len()], Ok(())),
        }
    }

    /// The matches among solutions that the search found, which may be put in `spare`.
    pub(crate) fn matches<'a>(
        &self,
        solutions: &'a [Solution],
        spare: &'a mut Vec<Solution>,
        backend: Backend,
    ) -> Result<&'a [Solution], Error> {
        if self.goal.filter.is_none() {
            return Ok(solutions);
        }
        let (verdicts, outcome) = self.passes(solutions, backend);
        spare.clear();
        spare.extend(
            izip!(solutions, verdicts).filter_map(|(solution, passes)| passes.then_some(solution)),
        );
        outcome.map(|()| &spare[..])
    }

    /// For each solution that the search found, those of the `wanted` symmetries that turn it into a match.
    pub(crate) fn images_that_match(
        &self,
        planes: &Planes,
        wanted: Symmetries,
        are_matches: bool,
        backend: Backend,
    ) -> Result<Vec<Images>, Error> {
        let mut images = vec![wanted.bits(); planes.len()];
        if wanted & self.keeping_constraints != wanted {
            for (images, solution) in izip!(&mut images, planes.solutions()) {
                for (row, &column) in izip!(&self.allowed_images, solution.columns()) {
                    *images &= row[usize::from(column - 1) % MAX_SIZE];
                }
            }
        }
        let attacks = &self.goal.constraints.attacks;
        for symmetry in wanted
            .iter()
            .filter(|&own| !self.keeping_constraints.contains(own) && !attacks.is_empty())
        {
            let bit = 1 << symmetry as u8;
            for (images, solution) in
                izip!(&mut images, planes.solutions()).filter(|(images, _)| **images & bit != 0)
            {
                *images &= if attacks.allow(&solution.apply(symmetry), &self.attacking_rows) {
                    Images::MAX
                } else {
                    !bit
                };
            }
        }
        let Some(filter) = self.filter() else {
            return Ok(images);
        };
        for (symmetry, alike) in self.keeping_filter.cosets(wanted) {
            if !are_matches || symmetry != Symmetry::Identity {
                let mut verdicts = images
                    .iter()
                    .map(|images| images & alike.bits() != 0)
                    .collect_vec();
                filter
                    .narrow((planes, symmetry), backend, &mut verdicts)
                    .map_err(|(_, error)| error)?;
                izip!(&mut images, verdicts).for_each(|(images, passes)| {
                    *images &= if passes { Images::MAX } else { !alike.bits() }
                });
            }
        }
        Ok(images)
    }

    /// For each of any number of matches, the symmetries that turn it into a match.
    pub(crate) fn matching_images(
        &self,
        matches: &[Solution],
        backend: Backend,
    ) -> Result<Vec<Images>, Error> {
        let mut images = Vec::with_capacity(matches.len());
        Planes::in_batches(&Boards::new(matches), None, |planes, _| {
            self.images_that_match(planes, Symmetries::ALL, true, backend)
                .map(|more| images.extend(more))
        })?;
        Ok(images)
    }

    /// For each match, whether it is the smallest match of its class.
    pub(crate) fn first_of_class(&self, matches: &[Solution], backend: Backend) -> Verdicts {
        if self.is_symmetric() {
            return (
                Class::of_each(matches)
                    .iter()
                    .map(Class::is_canonical)
                    .collect(),
                Ok(()),
            );
        }
        let is_first = |(solution, images): (&Solution, Images)| {
            let mut others = Symmetry::ALL[1..]
                .iter()
                .filter(|&&symmetry| images >> symmetry as u8 & 1 == 1);
            others.all(|&symmetry| solution.apply(symmetry) >= *solution)
        };
        match self.matching_images(matches, backend) {
            Ok(images) => (izip!(matches, images).map(is_first).collect(), Ok(())),
            Err(error) => (Vec::new(), Err(error)),
        }
    }
}

/// The members of a class that some symmetries give. Those that leave a board unchanged repeat one.
pub(crate) fn members(images: Images, class: &Class) -> u8 {
    images.count_ones() as u8 * class.orbit_size / Symmetry::ALL.len() as u8
}
