//! The error bars against exact counts, where the matches are rare or come in clusters.

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::*;
use crate::board::{Constraints, Size, Squares};
use crate::expr::{Goal, Selection};

fn matching(n: usize, expression: &str) -> Scope {
    let selection = Selection::new().matching(expression).unwrap();
    Scope::new(selection.at(Size::new(n).unwrap()).unwrap().goal())
}

/// Each square is allowed with this chance.
fn masked(n: usize, chance: f64, random: &mut Rng) -> Scope {
    let size = Size::new(n).unwrap();
    let all = Squares::all(size);
    let allowed = all.places().filter(|_| random.f64() < chance).collect();
    Scope::new(Goal {
        constraints: Constraints::within(size, allowed),
        filter: None,
    })
}

/// Gives the number of cases that have matches, all of which the sample missed.
fn assert_covered(engine: Engine, scopes: impl Iterator<Item = Scope>) -> usize {
    let settings = Settings::new();
    let judge = |scope: Scope| {
        let real = Projection::by_counting(&Part::new(&scope, Engine::Tree, None), 1.0, &settings)
            .unwrap()
            .total;
        let found =
            Projection::by_sampling(&Part::new(&scope, engine, None), 1.0, &settings).unwrap();
        assert!(found.total_error > 0.0 || found.total == real, "{found:?}");
        (real, found.total, found.total_error)
    };
    let cases = scopes
        .filter(|scope| scope.root.is_some())
        .map(judge)
        .collect_vec();
    let outside = cases
        .iter()
        .filter(|(real, total, error)| (total - real).abs() > *error);
    assert!(20 * outside.count() <= cases.len(), "{cases:?}");
    let missed = cases
        .iter()
        .filter(|&&(real, total, _)| real > 0.0 && total == 0.0);
    missed.count()
}

#[test]
fn the_error_bar_holds_for_rare_filters() {
    let knights = (8..=15).map(|pairs| format!("knight_pairs >= {pairs}"));
    // A cluster lies on few branches. As an alternative, it is left to the filter.
    let clusters = iproduct!([1, 6, 7], [1, 2, 6], [8, 13]).map(|(row, column, pairs)| {
        let next = (row + 1, column + 3);
        format!("queen({row},{column}) and queen{next:?} or knight_pairs > {pairs}")
    });
    let expressions = knights.chain(clusters).collect_vec();
    let scopes = iproduct!([14, 15], &expressions).map(|(n, expression)| matching(n, expression));
    assert!(assert_covered(Engine::Tree, scopes) >= 2);
}

#[test]
fn the_error_bar_holds_where_the_search_meets_few_solutions() {
    let mut random = Rng::with_seed(1);
    let shapes = [(20, 0.36), (24, 0.30), (28, 0.25), (32, 0.22)].repeat(25);
    let masks = shapes
        .into_iter()
        .map(|(n, chance)| masked(n, chance, &mut random));
    let rules = [
        (19, "toroidal"),
        (19, "toroidal and superqueens"),
        (18, "superqueens and no_three_in_line and corner_queen"),
        (24, "central_symmetry and knight_pairs >= 22"),
    ];
    let scopes = masks.chain(rules.map(|(n, expression)| matching(n, expression)));
    assert!(assert_covered(Engine::Tree, scopes) >= 2);
}

#[test]
fn the_error_bar_of_a_join_holds_for_rare_masks() {
    let mut random = Rng::with_seed(2);
    let shapes = [(18, 0.36), (18, 0.5), (20, 0.33), (20, 0.42)].repeat(2);
    let masks = shapes
        .into_iter()
        .map(|(n, chance)| masked(n, chance, &mut random));
    assert_covered(Engine::Join, masks);
}
