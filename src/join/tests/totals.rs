//! Whole counts, with every kind of symmetry, kernel and shape.

use fastrand::Rng;
use hashbrown::HashSet;
use itertools::Itertools;

use super::{open, random_squares, size, total};
use crate::board::{Size, Solution, Squares, Symmetry};
use crate::join::level::Level;
use crate::join::shape::Shape;
use crate::join::units::UnitList;
use crate::join::{Join, dense};
use crate::simd::{Backend, Simd};
use crate::tree::plain_solutions;

/// A000170 in the On-Line Encyclopedia of Integer Sequences, from size 1.
const PUBLISHED: [u128; 18] = [
    1, 0, 0, 2, 10, 4, 40, 92, 352, 724, 2680, 14200, 73712, 365596, 2279184, 14772512, 95815104,
    666090624,
];

#[test]
fn totals_to_size_18_are_the_published_ones_on_each_instruction_set() {
    for (n, published) in (1..).zip(PUBLISHED) {
        for simd in Simd::available() {
            assert_eq!(
                total(&open(n), simd.backend().unwrap()),
                published,
                "size {n} on {simd}"
            );
        }
    }
}

/// Chooses kernels and shapes as only far larger boards would.
fn shuffled(mut join: Join, random: &mut Rng) -> Join {
    for level in &mut join.levels {
        for cost in [&mut level.heavy_cost, &mut level.light_cost] {
            cost.is_dense = random.bool()
                && cost
                    .queens
                    .iter()
                    .all(|&queens| queens <= dense::MAX_QUEENS);
        }
    }
    let sets = [1..20, 1..6, 3..50, 3..50].map(|range| random.usize(range));
    let batch = random.usize(1..6);
    let pivot_rows = [(); 2].map(|()| random.usize(..4));
    let shape = |level: &Level| Shape {
        sets,
        pivot_rows,
        batch: if level.heavy_cost.is_dense { 1 } else { batch },
    };
    join.shapes = join.levels.iter().map(shape).collect();
    join.units = UnitList::new(&join.levels, &join.shapes);
    join
}

#[test]
fn no_choice_of_kernels_or_shapes_changes_a_total() {
    let mut random = Rng::with_seed(3);
    for (n, published) in (1..=15).zip(PUBLISHED) {
        for backend in Backend::testable() {
            assert_eq!(
                total(&shuffled(open(n), &mut random), backend),
                published,
                "size {n} on {backend:?}"
            );
        }
    }
}

/// Some barred squares and perhaps a given queen, made symmetric under up to two symmetries.
fn random_condition(size: Size, random: &mut Rng) -> Squares {
    let (n, chance) = (size.get(), [1.0, 0.99, 0.97, 0.9][random.usize(..4)]);
    let mut allowed = random_squares(size, chance, random);
    if random.usize(..4) == 0 {
        allowed[random.usize(..n)] = 1 << random.usize(..n);
    } else {
        allowed[random.usize(..n)] &= !(1 << random.usize(..n));
    }
    let symmetries = [(); 2].map(|()| Symmetry::ALL[random.usize(..8)]);
    for &symmetry in symmetries[..random.usize(..3)].iter().cycle().take(8) {
        allowed = allowed & allowed.image(symmetry, size);
    }
    allowed
}

#[test]
fn random_conditions_on_squares_agree_with_the_plain_search() {
    let (mut random, mut groups) = (Rng::with_seed(4), HashSet::new());
    for size in (1..=12).map(size) {
        let solutions = plain_solutions(size).collect_vec();
        for _ in 0..80 {
            let allowed = random_condition(size, &mut random);
            let fits =
                |solution: &&Solution| solution.places().all(|queen| allowed.contains(queen));
            let expected = solutions.iter().filter(fits).count() as u128;
            for backend in Backend::testable() {
                let join = shuffled(Join::new(size, &allowed), &mut random);
                assert_eq!(
                    total(&join, backend),
                    expected,
                    "{allowed:?} on {backend:?}"
                );
                groups
                    .extend((expected > 0).then_some((join.board.is_odd(), join.board.symmetries)));
            }
        }
    }
    assert_eq!(
        groups.len(),
        2 * 10,
        "each subgroup of the symmetries, on even and odd boards"
    );
}
