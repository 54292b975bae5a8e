//! The textbook searches, held against the plain search and against the rules of the puzzle.

use itertools::{Itertools, iproduct};
use proptest::prelude::{Just, Strategy as _, prop, prop_assert_eq, proptest};
use queens::{
    ChessSquare, Choices, Control, Error, Reason, Row, Settings, Solution, Stage, Step, Strategy,
    Tally, Trace, plain_solutions,
};

use super::{seeded, size};

fn all(n: usize, strategy: Strategy) -> Trace {
    Trace::new(size(n)).strategy(strategy).all(true)
}

fn watch(trace: &Trace, mut visit: impl FnMut(&Step, &Stage)) -> Tally {
    let visit = |step: &Step, stage: &Stage| {
        visit(step, stage);
        Ok(())
    };
    trace.for_each_step(&Settings::new(), visit).unwrap()
}

fn steps(trace: &Trace) -> Vec<Step> {
    let mut steps = Vec::new();
    watch(trace, |step, _| steps.push(*step));
    steps
}

/// Without the duplicates, and sorted.
fn found(trace: &Trace) -> Vec<Solution> {
    let mut found = Vec::new();
    watch(trace, |step, _| {
        if let Step::Solution {
            solution,
            is_duplicate: false,
            ..
        } = *step
        {
            found.push(solution);
        }
    });
    found.sort();
    found
}

#[test]
fn every_strategy_finds_every_solution_once() {
    for (place, &strategy) in Strategy::ALL.iter().enumerate() {
        for n in 1..=if place < 2 { 6 } else { 9 } {
            let listed = queens::solutions(size(n)).collect_vec();
            assert_eq!(found(&all(n, strategy)), listed, "{strategy} at {n}");
        }
    }
}

#[test]
fn permutations_finds_each_solution_once_for_each_order_of_its_queens() {
    for (n, finds, distinct) in [(4, 48, 2), (5, 1200, 10)] {
        let tally = watch(&all(n, Strategy::Permutations), |_, _| {});
        assert_eq!((tally.finds(), tally.solutions), (finds, distinct));
    }
}

/// From OEIS A319284.
#[test]
fn the_search_by_rows_has_the_published_tree() {
    let profiles: [&[u64]; 3] = [
        &[4, 6, 4, 2],
        &[8, 42, 140, 344, 568, 550, 312, 92],
        &[9, 56, 234, 732, 1614, 2292, 2038, 1066, 352],
    ];
    for profile in profiles {
        let mut levels = vec![0; profile.len()];
        watch(&all(profile.len(), Strategy::Rows), |step, stage| {
            if let Step::Place { .. } = step {
                levels[stage.queens.len() - 1] += 1;
            }
        });
        assert_eq!(levels, profile);
    }
}

#[test]
fn looking_ahead_saves_placements() {
    let placements = |strategy| watch(&all(8, strategy), |_, _| {}).placements;
    let strategies = [Strategy::Rows, Strategy::Forward, Strategy::Fewest];
    assert_eq!(strategies.map(placements), [2056, 1724, 1360]);
}

#[test]
fn a_limit_stops_only_a_search_that_has_more_to_do() {
    for (&strategy, is_all) in iproduct!(Strategy::ALL, [false, true]) {
        let trace = all(4, strategy).all(is_all);
        let whole = steps(&trace);
        for limit in [0, 7, whole.len() - 1, whole.len(), whole.len() + 1] {
            let cut = trace.clone().limit(limit as u64);
            assert_eq!(steps(&cut), whole[..limit.min(whole.len())]);
            assert_eq!(watch(&cut, |_, _| {}).is_finished, limit >= whole.len());
        }
    }
}

#[test]
fn a_search_that_would_never_end_can_be_cancelled() {
    let control = Control::new();
    let outcome = all(64, Strategy::Permutations).for_each_step(
        &Settings::new().control(&control),
        |_, stage| {
            if stage.tally.steps() == 100_000 {
                control.cancel();
            }
            Ok(())
        },
    );
    assert!(matches!(outcome, Err(Error::Cancelled)));
}

#[test]
fn each_step_has_a_line_of_pseudocode_that_says_so() {
    for &strategy in Strategy::ALL {
        let lines = strategy.pseudocode().collect_vec();
        for step in steps(&all(4, strategy)) {
            let words: &[&str] = match step.kind() {
                "backtrack" => &["lift", "no safe square", "has none"],
                "solution" => &["report"],
                kind => &[kind],
            };
            let line = lines[strategy.line_of(&step)];
            assert!(
                words.iter().any(|word| line.contains(word)),
                "{step} {line}"
            );
        }
    }
}

#[test]
fn spaces_are_exact_at_any_size() {
    let spaces = |n| {
        Strategy::ALL[..3]
            .iter()
            .map(move |strategy| strategy.space(size(n)))
    };
    assert!(spaces(8).eq(["281474976710656", "4426165368", "16777216"]));
    let two_to_the_128 = "340282366920938463463374607431768211456";
    assert!(spaces(16).eq([
        two_to_the_128,
        "10078751602022313874633200",
        "18446744073709551616"
    ]));
    assert!(spaces(64).map(|digits| digits.len()).eq([232, 142, 116]));
}

/// Replays the steps on a board of its own.
fn assert_steps_are_true(trace: &Trace, rows: &[Row]) {
    let order_of = |square: ChessSquare| {
        (
            rows.iter().position(|&row| row == square.row()),
            square.column(),
        )
    };
    let n = rows.len();
    let mut board = trace.start();
    let is_safe = |board: &Stage, square| !board.attacks(square) && !board.queens.contains(&square);
    watch(trace, |step, stage| {
        match *step {
            Step::Place { square, .. } => {
                assert!(is_safe(&board, square));
                board.queens.push(square);
            }
            Step::Reject {
                square, attacker, ..
            } => {
                assert!(board.queens.contains(&attacker) && attacker.attacks(square));
            }
            Step::Backtrack { square, reason, .. } => {
                assert_eq!(reason == Reason::Solved, board.queens.len() == n);
                if let Reason::DeadEnd(choices) | Reason::Exhausted(choices) = reason {
                    let is_choice = |other: &ChessSquare| match choices {
                        Choices::Row(row) => other.row() == row,
                        Choices::Board => true,
                        _ => order_of(*other) > order_of(square),
                    };
                    let mut squares = ChessSquare::by_row(size(n)).flatten().filter(is_choice);
                    let has_safe = squares.any(|square| is_safe(&board, square));
                    assert_eq!(has_safe, matches!(reason, Reason::Exhausted(_)));
                }
                assert_eq!(board.queens.pop(), Some(square));
            }
            _ => assert_eq!(board.queens.len(), n),
        }
        assert_eq!(stage.queens, board.queens);
    });
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn given_queens_and_any_order_of_rows_keep_every_step_true(
        order in (4_usize..=7).prop_flat_map(|n| Just(Row::all(size(n)).collect_vec()).prop_shuffle()),
        given in prop::collection::vec((0_usize..7, 0_usize..7), 1..3),
    ) {
        let n = order.len();
        let mut trace = all(n, Strategy::Rows).row_order(&order).unwrap();
        let mut expected = plain_solutions(size(n)).collect_vec();
        for (row, column) in given.iter().map(|(row, column)| (row % n, column % n + 1)) {
            if let Ok(longer) = trace.clone().queen(format!("{},{column}", row + 1)) {
                trace = longer;
                expected.retain(|solution| usize::from(solution.columns()[row]) == column);
            }
        }
        for &strategy in Strategy::ALL {
            let trace = trace.clone().strategy(strategy);
            prop_assert_eq!(&found(&trace), &expected);
            assert_steps_are_true(&trace.limit(20_000), &order);
        }
        prop_assert_eq!(steps(&trace), steps(&trace.clone().strategy(Strategy::Iterative)));
    }
}
