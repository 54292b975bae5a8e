use itertools::Itertools;

use super::{Class, Column, MAX_SIZE, Row, Size, Solution, Square, Symmetry};

/// The sizes that have solutions, with a random one of each.
pub(crate) fn a_solution_of_every_size(seed: u64) -> impl Iterator<Item = Solution> {
    let mut random = fastrand::Rng::with_seed(seed);
    [1].into_iter()
        .chain(4..=MAX_SIZE)
        .map(move |n| random_solution(n, &mut random))
}

/// Swaps the columns of two rows whenever that makes things no worse, and starts again when stuck.
fn random_solution(n: usize, random: &mut fastrand::Rng) -> Solution {
    let attacks_on = |columns: &[u8], row: usize| {
        (0..n)
            .filter(|&other| {
                other != row
                    && other.abs_diff(row) == usize::from(columns[other].abs_diff(columns[row]))
            })
            .count()
    };
    let mut columns = (1..=n as u8).collect_vec();
    loop {
        random.shuffle(&mut columns);
        for _ in 0..n * n * 2 {
            let (a, b) = (random.usize(..n), random.usize(..n));
            let before = attacks_on(&columns, a) + attacks_on(&columns, b);
            columns.swap(a, b);
            if attacks_on(&columns, a) + attacks_on(&columns, b) > before {
                columns.swap(a, b);
            }
        }
        if let Ok(solution) = Solution::new(&columns) {
            return solution;
        }
    }
}

fn assert_classes_follow_the_definition(solutions: &[Solution]) {
    for (solution, class) in solutions.iter().zip_eq(Class::of_each(solutions)) {
        let images = Symmetry::ALL.map(|symmetry| solution.apply(symmetry));
        let canonical = images.into_iter().min().unwrap();
        let from_canonical = Symmetry::ALL
            .into_iter()
            .find(|&symmetry| canonical.apply(symmetry) == *solution)
            .unwrap();
        let expected = Class {
            canonical,
            from_canonical,
            orbit_size: images.iter().unique().count() as u8,
        };
        assert_eq!(
            (class, Class::of(solution)),
            (expected, expected),
            "{solution}"
        );
    }
}

#[test]
fn classes_of_all_small_solutions() {
    for n in 1..=12 {
        assert_classes_follow_the_definition(
            &crate::solutions(Size::new(n).unwrap()).collect_vec(),
        );
    }
}

#[test]
fn classes_of_random_solutions_of_every_size() {
    for solution in a_solution_of_every_size(1) {
        assert_classes_follow_the_definition(
            &Symmetry::ALL.map(|symmetry| solution.apply(symmetry)),
        );
    }
}

#[test]
fn classes_of_large_symmetric_solutions() {
    // Steps of a fixed length round a torus. The shifts include the symmetric boards.
    for (n, step) in [(17, 2), (17, 4), (29, 12), (37, 6), (61, 11), (61, 3)] {
        let shifted = |shift| {
            Solution::new(
                &(0..n)
                    .map(|row| ((row * step + shift) % n + 1) as u8)
                    .collect_vec(),
            )
            .unwrap()
        };
        let solutions = (0..n).map(shifted).collect_vec();
        assert!(solutions.iter().any(|solution| solution.orbit_size() < 8));
        assert_classes_follow_the_definition(&solutions);
    }
}

#[test]
fn squares_are_named_as_in_chess() {
    let name = |n, row, column| {
        Square::new(Row::new(row).unwrap(), Column::new(column).unwrap())
            .on(Size::new(n).unwrap())
            .unwrap()
            .to_string()
    };
    assert_eq!(
        [name(8, 1, 1), name(8, 4, 4), name(8, 8, 8)],
        ["a8", "d5", "h1"]
    );
    assert_eq!(
        [26, 27, 28, 52, 53, 64].map(|column| name(64, 1, column)),
        ["z64", "aa64", "ab64", "az64", "ba64", "bl64"]
    );
}
