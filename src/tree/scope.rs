//! The solutions that a search is after, and their symmetries.

use std::sync::Arc;

use itertools::{Itertools, izip};

use super::node::Node;
use super::rules::Rules;
use crate::board::{Class, MAX_SIZE, Size, Solution, Symmetry};
use crate::expr::Goal;
use crate::field::Boards;

/// A bit for each symmetry.
pub(crate) type Images = u8;

pub(crate) struct Scope {
    pub(crate) goal: Goal,
    pub(crate) rules: Arc<Rules>,
    /// Nothing if there is plainly no solution.
    pub(crate) root: Option<Node>,
    /// A group of symmetries that turn each match into a match.
    pub(crate) symmetries: Vec<Symmetry>,
    /// Those under which the filter may change its verdict.
    changing_filter: Vec<Symmetry>,
    /// For each square, the symmetries that take it to one that is allowed.
    allowed_images: Vec<[Images; MAX_SIZE]>,
}

impl Scope {
    pub(crate) fn new(goal: Goal) -> Self {
        let (size, rules) = (goal.constraints.size, Rules::new(goal.constraints.clone()));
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
        let (mut symmetries, changing_filter): (Vec<_>, _) =
            Symmetry::ALL.into_iter().partition(keeps_filter);
        let mut allowed_images = vec![[0; _]; size.get()];
        if let Some(squares) = root.as_ref().map(Node::squares) {
            for symmetry in Symmetry::ALL {
                let sources = squares.image(symmetry.inverse(), size);
                sources
                    .places()
                    .for_each(|(row, column)| allowed_images[row][column] |= 1 << symmetry as u8);
                symmetries.retain(|&other| other != symmetry || sources == *squares);
            }
        }
        Self {
            goal,
            rules: Arc::new(rules),
            root,
            symmetries,
            changing_filter,
            allowed_images,
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.rules.size()
    }

    /// Whether the matches are whole classes.
    pub(crate) fn is_symmetric(&self) -> bool {
        self.symmetries.len() == Symmetry::ALL.len()
    }

    /// For solutions that the search found, whether each matches.
    pub(crate) fn passes(&self, solutions: &[Solution]) -> Vec<bool> {
        match &self.goal.filter {
            Some(filter) => filter.holds(&Boards::new(solutions)),
            None => vec![true; solutions.len()],
        }
    }

    /// The matches among solutions that the search found, which may be put in `spare`.
    pub(crate) fn matches<'a>(
        &self,
        solutions: &'a [Solution],
        spare: &'a mut Vec<Solution>,
    ) -> &'a [Solution] {
        if self.goal.filter.is_none() {
            return solutions;
        }
        spare.clear();
        spare.extend(
            izip!(solutions, self.passes(solutions))
                .filter_map(|(solution, passes)| passes.then_some(solution)),
        );
        spare
    }

    /// For each match, the symmetries that turn it into a match.
    pub(crate) fn matching_images(&self, matches: &[Solution]) -> Vec<Images> {
        if self.is_symmetric() {
            return vec![Images::MAX; matches.len()];
        }
        let allowed = |solution: &Solution| {
            let squares = izip!(&self.allowed_images, solution.columns());
            squares.fold(Images::MAX, |images, (row, &column)| {
                images & row[usize::from(column - 1) % MAX_SIZE]
            })
        };
        let mut images = matches.iter().map(allowed).collect_vec();
        for &symmetry in &self.changing_filter {
            keep_images(&mut images, matches, symmetry, |_, boards| {
                self.passes(boards)
            });
        }
        images
    }

    /// For each match, whether it is the smallest match of its class.
    pub(crate) fn first_of_class(&self, matches: &[Solution]) -> Vec<bool> {
        if self.is_symmetric() {
            return Class::of_each(matches)
                .iter()
                .map(Class::is_canonical)
                .collect();
        }
        let is_first = |(solution, images): (&Solution, Images)| {
            let mut others = Symmetry::ALL[1..]
                .iter()
                .filter(|&&symmetry| images >> symmetry as u8 & 1 == 1);
            others.all(|&symmetry| solution.apply(symmetry) >= *solution)
        };
        izip!(matches, self.matching_images(matches))
            .map(is_first)
            .collect()
    }
}

/// Takes a symmetry out of each solution's `images` if the image fails a test. That is given the
/// images, and the places of the solutions that they came from.
pub(super) fn keep_images(
    images: &mut [Images],
    solutions: &[Solution],
    symmetry: Symmetry,
    test: impl FnOnce(&[usize], &[Solution]) -> Vec<bool>,
) {
    let bit = 1 << symmetry as u8;
    let places = images
        .iter()
        .positions(|images| images & bit != 0)
        .collect_vec();
    let boards = places
        .iter()
        .map(|&place| solutions[place].apply(symmetry))
        .collect_vec();
    for (&place, passes) in izip!(&places, test(&places, &boards)) {
        images[place] &= if passes { Images::MAX } else { !bit };
    }
}

/// The members of a class that some symmetries give. Those that leave a board unchanged repeat one.
pub(crate) fn members(images: Images, class: &Class) -> u8 {
    images.count_ones() as u8 * class.orbit_size / Symmetry::ALL.len() as u8
}
