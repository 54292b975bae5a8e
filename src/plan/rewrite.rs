//! A condition as a weighted sum of goals.
//!
//! Take a condition as 1 for the solutions that meet it, and 0 for the rest. Then `not a` is 1 − a,
//! and `a and b` is a · b. The product of two goals is a goal, so multiplying out gives inclusion and
//! exclusion. Alternatives that exclude each other lose their product, and leave their sum.

use hashbrown::HashMap;
use itertools::Itertools;

use crate::board::{Constraints, Place, Size, Squares, Symmetry, ones};
use crate::expr::{Goal, Predicate, Quantity, Values, values};
use crate::field::Implies;

/// Enough for every choice among the eight images of a mask.
const MOST_TERMS: usize = 256;
/// The products of goals in one rewriting, which bounds its time to some milliseconds.
const MOST_PRODUCTS: usize = 1 << 13;

/// How to write a condition on squares. A mask is one goal, but only a symmetric one is cheap.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Expansion {
    /// As a mask, or as 1 less a mask.
    Masks,
    /// By the queens that could stand on the squares, unless every symmetry keeps those.
    QueensUnlessSymmetric,
    Queens,
}

/// Distinct goals, each with a weight other than zero.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Sum(pub(super) Vec<(Goal, i64)>);

impl Sum {
    /// Adds up equal goals, and drops those that plainly have no solution.
    fn of(terms: impl IntoIterator<Item = (Goal, i64)>) -> Option<Self> {
        let (mut sum, mut places) = (Vec::<(Goal, i64)>::new(), HashMap::new());
        for (goal, weight) in terms {
            let Some(goal) = tightened(goal) else {
                continue;
            };
            let place = *places.entry(goal.clone()).or_insert(sum.len());
            match sum.get_mut(place) {
                Some((_, earlier)) => *earlier = earlier.checked_add(weight)?,
                None => sum.push((goal, weight)),
            }
        }
        sum.retain(|&(_, weight)| weight != 0);
        (sum.len() <= MOST_TERMS).then_some(Self(sum))
    }

    fn minus(self, other: Self) -> Option<Self> {
        let negated = other.0.into_iter().map(|(goal, weight)| (goal, -weight));
        Self::of(self.0.into_iter().chain(negated))
    }

    /// Nothing if the symmetry may change the verdict of a filter.
    fn image(&self, symmetry: Symmetry) -> Option<Self> {
        let image = |(goal, weight): &(Goal, i64)| Some((goal.image(symmetry)?, *weight));
        self.0.iter().map(image).collect::<Option<_>>().map(Self)
    }
}

/// Each method gives nothing if the sum would be too long.
pub(super) struct Rewriter {
    size: Size,
    expansion: Expansion,
    products_left: usize,
}

impl Rewriter {
    pub(super) fn new(size: Size, expansion: Expansion) -> Self {
        Self {
            size,
            expansion,
            products_left: MOST_PRODUCTS,
        }
    }

    pub(super) fn matches(&mut self, predicate: &Predicate) -> Option<Sum> {
        let size = self.size;
        match predicate {
            _ if !self.can_prune(predicate) => self.whole(predicate),
            Predicate::All(parts) => self.all(parts),
            Predicate::Any(_) => {
                let none = self.matches(&predicate.clone().negated(size))?;
                self.one().minus(none)
            }
            Predicate::Same(pair) => {
                let (a, b) = (self.matches(&pair[0])?, self.matches(&pair[1])?);
                let both = self.times(&a, &b)?;
                let [only_a, only_b] = [a, b].map(|one| one.minus(both.clone()));
                self.one().minus(only_a?)?.minus(only_b?)
            }
            leaf => self.leaf(leaf),
        }
    }

    /// The members of the classes that have a match: all solutions, less those of which no image matches.
    pub(super) fn members(&mut self, predicate: &Predicate) -> Option<Sum> {
        let (shared, uneven): (Vec<_>, Vec<_>) = predicate
            .factors()
            .iter()
            .cloned()
            .partition(|factor| self.is_symmetric(factor));
        let fails = self.matches(&Predicate::all(uneven, self.size).negated(self.size))?;
        let images: Vec<_> = Symmetry::ALL
            .iter()
            .map(|&symmetry| fails.image(symmetry))
            .collect::<Option<_>>()?;
        let shared = self.all(&shared)?;
        let unmatched = images
            .iter()
            .try_fold(shared.clone(), |all, image| self.times(&all, image))?;
        shared.minus(unmatched)
    }

    fn all(&mut self, parts: &[Predicate]) -> Option<Sum> {
        parts.iter().try_fold(self.one(), |all, part| {
            let factor = self.matches(part)?;
            self.times(&all, &factor)
        })
    }

    fn times(&mut self, a: &Sum, b: &Sum) -> Option<Sum> {
        self.products_left = self.products_left.checked_sub(a.0.len() * b.0.len())?;
        let product =
            |((a, u), (b, v)): (&(Goal, i64), &(Goal, i64))| Some((a.and(b), u.checked_mul(*v)?));
        let products = a.0.iter().cartesian_product(&b.0).map(product);
        Sum::of(products.collect::<Option<Vec<_>>>()?)
    }

    /// The first way that leaves no filter. Failing that, a filter on whichever side prunes.
    fn leaf(&self, leaf: &Predicate) -> Option<Sum> {
        let opposite = leaf.clone().negated(self.size);
        let prefers_queens = match self.expansion {
            Expansion::Masks => false,
            Expansion::QueensUnlessSymmetric => !self.is_symmetric(leaf),
            Expansion::Queens => true,
        };
        let by_queens = || self.by_queens(leaf);
        (prefers_queens.then(by_queens).flatten())
            .or_else(|| self.exactly(leaf))
            .or_else(|| self.one().minus(self.exactly(&opposite)?))
            .or_else(by_queens)
            .or_else(|| match self.prunes(leaf) || !self.prunes(&opposite) {
                true => self.whole(leaf),
                false => self.one().minus(self.whole(&opposite)?),
            })
    }

    /// As constraints, or as the difference of two of a field's rules.
    fn exactly(&self, leaf: &Predicate) -> Option<Sum> {
        let unfiltered = |leaf: &Predicate| {
            let goal = Goal::of(leaf, self.size);
            Sum::of([(goal.filter.is_none().then_some(goal)?, 1)])
        };
        unfiltered(leaf).or_else(|| {
            let Predicate::Among(quantity @ Quantity::Field(field), wanted) = leaf else {
                return None;
            };
            let Implies::Rules { rules, .. } = field.implies() else {
                return None;
            };
            let among = |set| unfiltered(&Predicate::among(quantity.clone(), set, self.size));
            let sets = rules.iter().map(|rule| values(rule.values.iter().copied()));
            sets.filter(|set| wanted & !set == 0)
                .find_map(|set| among(set)?.minus(among(set & !wanted)?))
        })
    }

    /// A goal for each set of queens that could stand on the condition's squares together.
    fn by_queens(&self, leaf: &Predicate) -> Option<Sum> {
        let (squares, wanted) = match leaf {
            Predicate::Among(Quantity::QueensOn(squares), wanted) => (**squares, *wanted),
            Predicate::Among(Quantity::Field(field), columns) => {
                let (mut squares, columns) = (Squares::NONE, (columns >> 1) as u64);
                let is_most = 2 * columns.count_ones() as usize > self.size.get();
                squares[field.row()? - 1] = if is_most {
                    self.size.all_columns() & !columns
                } else {
                    columns
                };
                (squares, values([usize::from(!is_most)]))
            }
            _ => return None,
        };
        let mut placements = vec![(Squares::all(self.size), 0)];
        for place in squares.places() {
            let free = placements
                .iter()
                .filter(|(allowed, _)| allowed.contains(place));
            let more =
                free.map(|&(allowed, queens)| (with_queen(allowed, place, self.size), queens + 1));
            placements.extend(more.collect_vec());
            if placements.len() > MOST_TERMS {
                return None;
            }
        }
        Sum::of(placements.into_iter().map(|(allowed, queens)| {
            let constraints = Constraints::within(self.size, allowed);
            (
                Goal {
                    constraints,
                    filter: None,
                },
                weight_of_placement(queens, wanted),
            )
        }))
    }

    fn one(&self) -> Sum {
        Sum(vec![(Goal::of(&Predicate::Always(true), self.size), 1)])
    }

    fn whole(&self, predicate: &Predicate) -> Option<Sum> {
        Sum::of([(Goal::of(predicate, self.size), 1)])
    }

    fn prunes(&self, predicate: &Predicate) -> bool {
        predicate.implied(self.size).constraints != Constraints::none(self.size)
    }

    /// Whether anything in the predicate could prune a search. If not, it stays one filter.
    fn can_prune(&self, predicate: &Predicate) -> bool {
        match (predicate, predicate.parts()) {
            (Predicate::Among(Quantity::QueensOn(_), _), _) => true,
            (leaf, []) => self.prunes(leaf) || self.prunes(&leaf.clone().negated(self.size)),
            (_, parts) => parts.iter().any(|part| self.can_prune(part)),
        }
    }

    fn is_symmetric(&self, predicate: &Predicate) -> bool {
        Symmetry::ALL
            .iter()
            .all(|&symmetry| predicate.is_kept_by(symmetry, self.size))
    }
}

/// A solution with k queens on the squares has each subset of them as a placement. With these
/// weights the subsets add up to 1 if k is wanted, and else to 0.
fn weight_of_placement(queens: usize, wanted: Values) -> i64 {
    let mut differences = (0..=queens).map(|k| (wanted >> k & 1) as i64).collect_vec();
    for _ in 0..queens {
        differences = differences
            .windows(2)
            .map(|pair| pair[1] - pair[0])
            .collect();
    }
    differences[0]
}

fn with_queen(mut allowed: Squares, (row, column): Place, size: Size) -> Squares {
    let queen = 1_u64 << column;
    for other in 0..size.get() {
        let distance = other.abs_diff(row);
        allowed[other] &= !(queen | queen << distance | queen >> distance);
    }
    allowed[row] = queen;
    allowed
}

/// The rows that have only one square left, with their queens.
pub(super) fn given_queens(allowed: &Squares) -> impl Iterator<Item = Place> {
    let rows = ones(allowed.rows()).filter(|&row| allowed[row].is_power_of_two());
    rows.map(|row| (row, allowed[row].ilog2() as usize))
}

/// Without the squares that the given queens attack, so that equal goals look equal. There is
/// nothing if that leaves a row empty.
pub(super) fn tightened(mut goal: Goal) -> Option<Goal> {
    let (size, mut done) = (goal.size(), 0_u64);
    let allowed = &mut goal.constraints.allowed;
    loop {
        let Some(place) = given_queens(allowed).find(|(row, _)| done >> row & 1 == 0) else {
            break;
        };
        *allowed = with_queen(*allowed, place, size);
        done |= 1 << place.0;
    }
    let has_room =
        allowed.rows() == size.all_columns() && goal.constraints.impossibility().is_none();
    has_room.then_some(goal)
}
