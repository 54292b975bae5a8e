use itertools::Itertools;
use queens::{Control, Error, Field, Selection, Settings, Simd, Solution, Solve, Value};

use super::{matching, size};

fn solve(n: usize, selection: &Selection, seed: u64) -> Option<Solution> {
    let found = Solve::new(size(n))
        .select(selection)
        .unwrap()
        .seed(seed)
        .run(&Settings::new())
        .unwrap();
    found.map(|solution| Solution::new(solution.columns()).unwrap())
}

#[test]
fn every_size_but_two_and_three_has_a_solution() {
    for n in 1..=64 {
        let found = solve(n, &Selection::new(), n as u64).map(|solution| solution.size());
        assert_eq!(found, (n != 2 && n != 3).then(|| size(n)));
    }
}

#[test]
fn seeds_reach_every_solution() {
    let found = (0..2000).map(|seed| solve(8, &Selection::new(), seed).unwrap());
    assert_eq!(found.unique().count(), 92);
}

#[test]
fn large_boards_have_the_property_asked_for() {
    for (n, name) in [
        (63, "central_symmetry"),
        (64, "quarter_turn_symmetry"),
        (64, "superqueens"),
        (64, "corner_queen"),
        (64, "empty_center_4x4"),
        (61, "toroidal"),
        (49, "toroidal"),
        (24, "no_three_in_line"),
    ] {
        let solution = solve(n, &matching(name), 1).unwrap();
        assert_eq!(
            name.parse::<Field>().unwrap().value(&solution),
            Some(Value::Boolean(true)),
            "{name}"
        );
    }
}

/// The last is so rare that random search gives way to the complete one.
#[test]
fn no_setting_changes_the_solution() {
    for (n, expression) in [
        (40, "true"),
        (14, "class_id = 9"),
        (15, "knight_pairs = 12"),
    ] {
        let solve = Solve::new(size(n))
            .select(&matching(expression))
            .unwrap()
            .seed(3);
        let all_settings = Simd::available()
            .cartesian_product([1, 3])
            .map(|(simd, threads)| Settings::new().simd(simd).threads(threads));
        assert!(
            all_settings
                .map(|settings| solve.run(&settings).unwrap().unwrap())
                .all_equal()
        );
    }
}

#[test]
fn a_filter_that_nothing_passes_is_proved_so_or_can_be_cancelled() {
    assert_eq!(solve(13, &matching("knight_pairs > 20"), 0), None);
    let control = Control::new();
    let endless = Solve::new(size(40))
        .select(&matching("knight_pairs > 70"))
        .unwrap();
    std::thread::scope(|scope| {
        let running = scope.spawn(|| endless.run(&Settings::new().control(&control)));
        std::thread::sleep(std::time::Duration::from_millis(50));
        control.cancel();
        assert!(matches!(running.join().unwrap(), Err(Error::Cancelled)));
    });
}

#[test]
fn each_alternative_is_tried_by_itself() {
    let selection = matching(
        "knight_pairs > 90 or central_symmetry or quarter_turn_symmetry and q1 = 2 or toroidal",
    );
    for seed in 0..4 {
        assert!(solve(52, &selection, seed).unwrap().orbit_size() < 8);
    }
}
