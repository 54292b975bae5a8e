//! Uses a selection's symmetries to search only one of each set of equivalent boards.
//!
//! Take the squares of one row, from the left. The first has up to eight images. A solution has
//! queens on some subset of them, and subsets that a symmetry turns into each other have equally
//! many solutions. So one of each is searched, and weighed by their number. What is left has no
//! queen on any of the images: they are barred, which keeps the symmetry, and the next square follows.

use itertools::Itertools;

use super::node::Node;
use super::rules::Rules;
use super::task::Task;
use crate::board::{Place, Squares, Symmetry, ones};

/// Tasks with weights. For anything that the symmetries do not change, the weighted sum over their
/// solutions is the sum over all the board's. With no board there are none.
pub(super) fn weighted_tasks(
    root: Option<Node>,
    symmetries: &[Symmetry],
    rules: &Rules,
) -> Vec<(Task, u64)> {
    let mut parts = Vec::new();
    if let Some(root) = root {
        divide(root, symmetries, 1, rules, &mut parts);
    }
    parts
}

fn divide(
    mut rest: Node,
    symmetries: &[Symmetry],
    weight: u64,
    rules: &Rules,
    parts: &mut Vec<(Task, u64)>,
) {
    let row = rest.tightest_row().filter(|_| symmetries.len() > 1);
    // Barring squares may force the row's queen, which ends the division.
    while let Some(place) = row.and_then(|row| rest.first_free_in(row)) {
        let images = symmetries
            .iter()
            .map(|symmetry| symmetry.moves(place, rules.size()));
        let orbit = images.unique().collect_vec();
        for (queens, keeping) in distinct_subsets(&orbit, symmetries, rules) {
            let others = orbit
                .iter()
                .copied()
                .filter(|place| !queens.contains(place));
            let placed = queens
                .iter()
                .try_fold(rest, |node, &queen| node.with_queen(queen, rules));
            let Some(part) = placed.and_then(|node| node.without(&others.collect(), rules)) else {
                continue;
            };
            let weight = weight * (symmetries.len() / keeping.len()) as u64;
            // The part has only the symmetries that keep its queens, and any that it uses multiply
            // its weight. Few solutions have two queens on an orbit, so their symmetry is not worth following.
            let keeping = if queens.len() == 1 { &keeping[..] } else { &[] };
            divide(part, keeping, weight, rules, parts);
        }
        match rest.without(&Squares::from_iter(orbit), rules) {
            Some(fewer) => rest = fewer,
            None => return,
        }
    }
    parts.push((Task::new(&rest, rules), weight));
}

/// One of each set of equivalent subsets that have the orbit's first square, with the symmetries that keep it.
fn distinct_subsets(
    orbit: &[Place],
    symmetries: &[Symmetry],
    rules: &Rules,
) -> Vec<(Vec<Place>, Vec<Symmetry>)> {
    let index = |place| {
        orbit
            .iter()
            .position(|&other| other == place)
            .expect("an orbit has all its images")
    };
    let moves = |symmetry: &Symmetry| {
        orbit
            .iter()
            .map(|&place| index(symmetry.moves(place, rules.size())))
            .collect_vec()
    };
    let moves = symmetries.iter().map(moves).collect_vec();
    let (mut seen, mut subsets) = ([false; 1 << Symmetry::ALL.len()], Vec::new());
    for subset in (1..1 << orbit.len()).step_by(2) {
        if seen[subset] {
            continue;
        }
        let mut keeping = Vec::new();
        for (&symmetry, to) in symmetries.iter().zip(&moves) {
            let image = ones(subset as u64).fold(0, |all, from| all | 1 << to[from]);
            seen[image] = true;
            keeping.extend((image == subset).then_some(symmetry));
        }
        subsets.push((
            ones(subset as u64).map(|index| orbit[index]).collect(),
            keeping,
        ));
    }
    subsets
}
