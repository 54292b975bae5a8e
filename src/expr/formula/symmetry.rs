//! The symmetries that cannot change a value.
//!
//! A sum, least or greatest of terms that each read one queen or two gives a weight to each square
//! and each pair of squares. A symmetry that keeps those weights keeps the value.

use itertools::{Itertools, iproduct};

use super::graph::{Graph, Id, Node};
use crate::board::{Place, Symmetries, Symmetry};
use crate::expr::operator::Operator;

/// The weights take n⁴ numbers. On larger boards they are not worked out, and nor for more terms or sums.
const LARGEST_SIZE: usize = 32;
const MOST_TERMS: usize = 1 << 13;
const MOST_WEIGHED: usize = 8;

impl Graph {
    /// A group, which may lack some that would do.
    pub(super) fn symmetries(&self, root: Id) -> Symmetries {
        let (mut kept, mut weighed) = (vec![Symmetries::IDENTITY; self.len()], 0..MOST_WEIGHED);
        for id in self.needed_for(&[root]) {
            let node = self.node(id);
            let shared = |operands: &mut dyn Iterator<Item = Id>| {
                operands.fold(Symmetries::ALL, |all, id| all & kept[id as usize])
            };
            kept[id as usize] = match node {
                Node::Field(field) if field.is_shared_by_class() => Symmetries::ALL,
                // These invert the permutation, or renumber rows and columns alike.
                Node::Cycles => Symmetries::from_iter([
                    Symmetry::Identity,
                    Symmetry::Rotate180,
                    Symmetry::Transpose,
                    Symmetry::AntiTranspose,
                ]),
                Node::Line(_) | Node::Field(_) | Node::Boards(..) | Node::Lookup(..) => {
                    Symmetries::IDENTITY
                }
                &Node::Fold(operator, ref terms) if self.reads(id).len() >= self.size.get() / 2 => {
                    let (small, large): (Vec<Id>, Vec<Id>) =
                        terms.iter().partition(|&&term| self.reads(term).len() <= 2);
                    let of_large = shared(&mut large.into_iter());
                    let is_worth = of_large != Symmetries::IDENTITY
                        && self.size.get() <= LARGEST_SIZE
                        && (1..=MOST_TERMS).contains(&small.len());
                    match is_worth && weighed.next().is_some() {
                        true => of_large & self.keeping_weights(operator, &small),
                        false => shared(&mut node.operands()),
                    }
                }
                _ => shared(&mut node.operands()),
            };
        }
        kept[root as usize]
    }

    fn keeping_weights(&self, operator: Operator, terms: &[Id]) -> Symmetries {
        let (size, n) = (self.size, self.size.get());
        let terms = terms
            .iter()
            .copied()
            .filter(|&term| self.constant(term).is_none())
            .collect_vec();
        let bounds = terms.iter().map(|&term| self.bounds(term));
        // No weight at all is the same as one that changes nothing.
        let idle = match operator {
            Operator::Min => bounds.map(|own| own.most).max(),
            Operator::Max => bounds.map(|own| own.least).min(),
            _ => None,
        };
        let mut weights = vec![idle.unwrap_or(0); n.pow(4)];
        let index = |a: Place, b: Place| {
            let (a, b) = (a.min(b), a.max(b));
            ((a.0 * n + a.1) * n + b.0) * n + b.1
        };
        for term in terms {
            self.try_squares(term, |a, b, value| {
                let weight = &mut weights[index(a, b)];
                *weight = operator
                    .apply(*weight, value)
                    .expect("the terms of a sum are small");
            });
        }
        let squares = iproduct!(0..n, 0..n);
        let keeps = |symmetry: &Symmetry| {
            let images = squares
                .clone()
                .map(|place| (place, symmetry.moves(place, size)))
                .collect_vec();
            images.iter().enumerate().all(|(first, &(a, a_image))| {
                images[first..]
                    .iter()
                    .all(|&(b, b_image)| weights[index(a, b)] == weights[index(a_image, b_image)])
            })
        };
        Symmetry::ALL.into_iter().filter(keeps).collect()
    }
}
