//! The group laws, and canonical forms.

use std::sync::LazyLock;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use queens::{Solution, Symmetry};

use super::{seeded, size};

fn solution() -> impl Strategy<Value = Solution> {
    static SOME: LazyLock<Vec<Solution>> = LazyLock::new(|| {
        (1..=19)
            .flat_map(|n| queens::solutions(size(n)).take(100))
            .collect()
    });
    select(&SOME[..])
}

fn symmetry() -> impl Strategy<Value = Symmetry> {
    select(&Symmetry::ALL[..])
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn composing_is_applying_in_turn(board in solution(), a in symmetry(), b in symmetry()) {
        prop_assert_eq!(board.apply(a.then(b)), board.apply(a).apply(b));
    }

    #[test]
    fn the_symmetries_form_a_group(a in symmetry(), b in symmetry(), c in symmetry()) {
        prop_assert_eq!(a.then(b).then(c), a.then(b.then(c)));
        prop_assert_eq!([a.then(Symmetry::Identity), Symmetry::Identity.then(a)], [a, a]);
        prop_assert_eq!([a.then(a.inverse()), a.inverse().then(a)], [Symmetry::Identity; 2]);
    }

    #[test]
    fn an_image_is_a_solution_of_the_same_class(board in solution(), a in symmetry()) {
        let image = board.apply(a);
        prop_assert_eq!(image.to_string().parse::<Solution>().unwrap(), image);
        prop_assert_eq!(image.canonical(), board.canonical());
        prop_assert!(board.canonical() <= image);
    }

    #[test]
    fn a_class_is_the_distinct_images_of_its_canonical_form(board in solution()) {
        let members = board.class_members();
        let images = Symmetry::ALL.iter().map(|&a| board.apply(a)).sorted().dedup().collect_vec();
        prop_assert_eq!(members.iter().map(|&(_, member)| member).sorted().collect_vec(), images);
        prop_assert_eq!(members.len(), board.orbit_size());
        prop_assert!(members.iter().all(|&(a, member)| board.canonical().apply(a) == member));
    }
}

#[test]
fn each_symmetry_moves_the_top_left_queens_where_its_name_says() {
    // The queens of the top two rows, as (row, column): (1, 1) and (2, 5).
    let board: Solution = "1 5 8 6 3 7 2 4".parse().unwrap();
    for (name, squares) in [
        ("identity", [(1, 1), (2, 5)]),
        ("rotate90", [(1, 8), (5, 7)]),
        ("rotate180", [(8, 8), (7, 4)]),
        ("rotate270", [(8, 1), (4, 2)]),
        ("flip_left_right", [(1, 8), (2, 4)]),
        ("flip_top_bottom", [(8, 1), (7, 5)]),
        ("transpose", [(1, 1), (5, 2)]),
        ("anti_transpose", [(8, 8), (4, 7)]),
    ] {
        let image = board.apply(name.parse().unwrap());
        assert!(
            squares
                .iter()
                .all(|&(row, column)| image.columns()[row - 1] == column),
            "{name} gives {image}"
        );
    }
}

#[test]
fn tests_and_canonical_forms_of_many_boards_are_those_of_each() {
    let mut random = fastrand::Rng::with_seed(1);
    for n in (1..=64).filter(|n| !(2..4).contains(n)) {
        let (verifier, settings) = (queens::Verifier::new(size(n)), queens::Settings::new());
        let solve = |seed| {
            queens::Solve::new(size(n))
                .seed(seed)
                .run(&settings)
                .unwrap()
                .unwrap()
        };
        let solutions = Vec::from_iter((0..3).map(solve));
        assert!(
            Solution::canonical_forms(&solutions).eq(solutions.iter().map(Solution::canonical))
        );
        for solution in solutions.iter().cycle().take(300) {
            let mut columns = solution.columns().to_vec();
            match random.u8(..8) {
                0 => {}
                1 => columns[random.usize(..n)] = random.u8(..),
                2 => columns.resize(random.usize(..70), 1),
                _ => columns.swap(random.usize(..n), random.usize(..n)),
            }
            let expected = Solution::new(&columns).ok().filter(|_| columns.len() == n);
            assert_eq!(verifier.solution(&columns), expected, "{columns:?}");
        }
    }
}
