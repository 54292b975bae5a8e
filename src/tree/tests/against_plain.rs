//! Every fast search against the plain one, on every back end that this machine can run.

use std::sync::Arc;

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use crate::board::tests::a_solution_of_every_size;
use crate::board::{
    AttackTable, Attacks, Class, Constraints, Size, Solution, Squares, Symmetry, Turn, ones,
};
use crate::field::{Field, Value};
use crate::runtime::{Settings, Workers};
use crate::simd::{Backend, Simd};
use crate::tree::chunk::{Chunk, MAX_OPEN, is_chunk};
use crate::tree::lanes::LaneSearch;
use crate::tree::pieces::{Piece, smaller_images};
use crate::tree::plain::completions;
use crate::tree::rules::Rules;
use crate::tree::worker::Sink;
use crate::tree::*;

fn sizes(largest: usize) -> impl Iterator<Item = Size> + Clone {
    (1..=largest).map(|n| Size::new(n).unwrap())
}

fn is(name: &str, solution: &Solution) -> bool {
    Field::named(name).value(solution) == Some(Value::Boolean(true))
}

/// By the fields, which share nothing with the searches. Three in line only prunes, so it is left out.
fn meets(constraints: &Constraints, solution: &Solution) -> bool {
    let has_queen = |place| solution.places().contains(&place);
    let unchanged = |&rotation: &Symmetry| solution.apply(rotation) == *solution;
    solution
        .places()
        .all(|place| constraints.allowed.contains(place))
        && constraints.turn.rotations().iter().all(unchanged)
        && (constraints.attacks != Attacks::KNIGHT || is("superqueens", solution))
        && constraints
            .attacks
            .table
            .iter()
            .flat_map(|table| table.pairs())
            .all(|(a, b)| !(has_queen(a) && has_queen(b)))
        && (!constraints.toroidal || is("toroidal", solution))
}

fn list(lister: &mut Lister, piece: &Piece, rules: &Rules) -> Vec<Solution> {
    let (found, mut solutions) = (lister.solve(piece, rules), Vec::new());
    found.decode(0..found.len(), &mut solutions);
    solutions
}

fn in_order(constraints: &Constraints, nearly_canonical: bool, workers: Workers) -> Vec<Solution> {
    let (rules, mut lister) = (
        Arc::new(Rules::new(constraints.clone())),
        Lister::new(workers.backend),
    );
    let mut pieces = Pieces::new(rules.root(), Arc::clone(&rules), nearly_canonical, workers);
    let pieces = std::iter::from_fn(|| pieces.next_unless(&|| false));
    pieces
        .flat_map(|piece| list(&mut lister, &piece, &rules))
        .collect()
}

/// The count, and the solutions once they are sorted.
fn in_any_order(constraints: &Constraints, workers: Workers) -> (u64, Vec<Solution>) {
    let rules = Rules::new(constraints.clone());
    let tasks = rules.root().map(|root| (Task::new(&root, &rules), ()));
    let both = traversal::run_tasks(
        workers,
        &rules,
        Vec::from_iter(tasks),
        &|| false,
        |worker, task, (), (count, list): &mut (u64, Vec<_>)| {
            worker.run(task, Sink::Count(&mut |found| *count += found));
            worker.run(task, Sink::List(&mut |found| list.extend_from_slice(found)));
        },
    );
    let (counts, lists): (Vec<_>, Vec<_>) = both.into_iter().unzip();
    (
        counts.into_iter().sum(),
        lists.into_iter().flatten().sorted().collect(),
    )
}

#[track_caller]
fn assert_every_search_finds(constraints: &Constraints, expected: &[Solution]) {
    let wanted = |solutions: &[Solution]| {
        let is_wanted = |solution: &&Solution| {
            !constraints.no_three_in_line || is("no_three_in_line", solution)
        };
        solutions.iter().filter(is_wanted).copied().collect_vec()
    };
    for (backend, threads) in Backend::testable().zip([1, 3].into_iter().cycle()) {
        let workers = Workers { backend, threads };
        let (count, listed) = in_any_order(constraints, workers);
        assert_eq!(count, listed.len() as u64, "{backend:?}, {constraints:?}");
        for found in [listed, in_order(constraints, false, workers)] {
            assert_eq!(
                wanted(&found),
                wanted(expected),
                "{backend:?}, {constraints:?}"
            );
        }
    }
    let rules = Rules::new(constraints.clone());
    let outcome = rules.root().map_or(Outcome::NoSolution, |root| {
        Restarts::new(&rules, root, Backend::widest(), 7)
            .spend(u64::MAX, |_| Ok(true))
            .unwrap()
    });
    match outcome {
        Outcome::Found(solution) => {
            assert!(wanted(expected).contains(&solution), "{constraints:?}")
        }
        _ => assert_eq!(
            (outcome, wanted(expected)),
            (Outcome::NoSolution, Vec::new())
        ),
    }
}

fn some_squares(size: Size, share: f64, random: &mut Rng) -> Squares {
    Squares::all(size)
        .places()
        .filter(|_| random.f64() < share)
        .collect()
}

fn some_attacks(size: Size, random: &mut Rng) -> AttackTable {
    let (mut table, squares) = (
        AttackTable::new(size),
        Squares::all(size).places().collect_vec(),
    );
    for [&a, &b] in squares.iter().array_combinations() {
        if a.0 != b.0 && random.u8(..100) == 0 {
            table.add(a, b);
        }
    }
    table
}

#[test]
fn every_kind_of_constraint_on_small_boards() {
    let random = &mut Rng::with_seed(1);
    for size in sizes(13) {
        let all = plain_solutions(size).collect_vec();
        let turns = [Turn::Full, Turn::Half, Turn::Quarter];
        for (turn, rule, share) in iproduct!(turns, 0..6, [1.0, 0.93, 0.7]) {
            let constraints = Constraints {
                turn,
                attacks: match rule {
                    1 | 4 => Attacks::KNIGHT,
                    5 => Attacks {
                        table: Some(Arc::new(some_attacks(size, random))),
                        ..Attacks::NONE
                    },
                    _ => Attacks::NONE,
                },
                toroidal: rule == 2 || rule == 4,
                no_three_in_line: rule == 3,
                ..Constraints::within(size, some_squares(size, share, random))
            };
            let expected = all.iter().filter(|solution| meets(&constraints, solution));
            assert_every_search_finds(&constraints, &expected.copied().collect_vec());
        }
    }
}

/// Plain backtracking over the allowed squares alone. Each row of the top half is followed by its
/// mirror image, so that a turn prunes at once.
fn plain_within(constraints: &Constraints) -> Vec<Solution> {
    /// `taken` has the columns and the diagonals of each direction.
    fn fill(
        columns: &mut [u8],
        placed: usize,
        taken: [u128; 3],
        constraints: &Constraints,
        found: &mut Vec<Solution>,
    ) {
        let n = columns.len();
        if placed == n {
            return found.push(Solution::new(columns).unwrap());
        }
        let is_top = placed.is_multiple_of(2);
        let row = if is_top {
            placed / 2
        } else {
            n - 1 - placed / 2
        };
        let mut safe = constraints.allowed[row]
            & !(taken[0] | taken[1] >> row | taken[2] >> (n - 1 - row)) as u64;
        if constraints.turn != Turn::Full && !is_top {
            safe &= 1 << (n - usize::from(columns[n - 1 - row]));
        }
        for column in ones(safe) {
            columns[row] = column as u8 + 1;
            let lines = [column, column + row, column + n - 1 - row];
            fill(
                columns,
                placed + 1,
                [0, 1, 2].map(|kind| taken[kind] | 1 << lines[kind]),
                constraints,
                found,
            );
        }
    }
    let mut found = Vec::new();
    fill(
        &mut vec![0; constraints.size.get()],
        0,
        [0; 3],
        constraints,
        &mut found,
    );
    found
        .into_iter()
        .filter(|solution| meets(constraints, solution))
        .sorted()
        .collect()
}

/// Each board is the queens of a few solutions, which share most rows and leave the rest wide open.
#[test]
fn heavily_constrained_boards_of_every_size() {
    let random = &mut Rng::with_seed(2);
    let mut with_several = 0;
    for (size, turn) in iproduct!(sizes(64).skip(13), [Turn::Full, Turn::Half, Turn::Quarter]) {
        let rules = Rules::new(Constraints::none(size).with_turn(turn));
        let Some(root) = rules.root() else { continue };
        let Outcome::Found(planted) = Restarts::new(&rules, root, Backend::widest(), 3)
            .spend(u64::MAX, |_| Ok(true))
            .unwrap()
        else {
            panic!("size {size} has a solution with {turn:?}");
        };
        let n = size.get();
        let mut loose = random.choose_multiple(planted.places(), [12, 7, 4][turn as usize]);
        for (place, rotation) in iproduct!(loose.clone(), turn.rotations()) {
            loose.push(rotation.moves(place, size));
        }
        let fixed = planted
            .places()
            .filter(|place| !loose.contains(place))
            .collect_vec();
        let is_safe = |&(row, column): &(usize, usize)| {
            fixed
                .iter()
                .all(|&(r, c)| r != row && c != column && r.abs_diff(row) != c.abs_diff(column))
        };
        let open: Squares = some_squares(size, 0.95, random)
            .places()
            .filter(is_safe)
            .collect();
        let constraints =
            Constraints::within(size, open | planted.places().collect()).with_turn(turn);
        let expected = plain_within(&constraints);
        assert!(expected.contains(&planted), "size {n}");
        with_several += usize::from(expected.len() > 1);
        assert_every_search_finds(&constraints, &expected);
    }
    assert!(with_several > 80, "{with_several}");
}

/// These keep over twenty rows open, so their listings collect, overflow and split.
#[test]
fn sparse_boards_with_many_open_rows() {
    let random = &mut Rng::with_seed(3);
    let mut most = 0;
    for planted in (4..7).filter_map(|seed| {
        a_solution_of_every_size(seed).find(|solution| solution.size().get() == 21)
    }) {
        let size = planted.size();
        let allowed = some_squares(size, 0.35, random) | planted.places().collect();
        let constraints = Constraints::within(size, allowed);
        let (rules, expected) = (Rules::new(constraints.clone()), plain_within(&constraints));
        assert!(collects(&rules.root().unwrap(), &rules));
        most = most.max(expected.len());
        assert_every_search_finds(&constraints, &expected);
    }
    assert!(most > 100, "{most}");
}

#[test]
fn cutting_off_boards_that_cannot_be_canonical_leaves_little_else() {
    for (size, backend, turn) in iproduct!(
        sizes(12),
        Backend::testable().collect_vec(),
        [Turn::Full, Turn::Half]
    ) {
        let constraints = Constraints::none(size).with_turn(turn);
        let found = in_order(
            &constraints,
            true,
            Workers {
                backend,
                threads: 1,
            },
        );
        let is_form = |solution: &Solution| {
            Symmetry::ALL
                .iter()
                .all(|&symmetry| *solution <= solution.apply(symmetry))
        };
        let forms = plain_solutions(size)
            .filter(|solution| is_form(solution) && meets(&constraints, solution));
        let kept = found
            .iter()
            .copied()
            .filter(|solution| Class::of(solution).is_canonical());
        assert_eq!(
            kept.collect_vec(),
            forms.collect_vec(),
            "size {size}, {backend:?}"
        );
        assert!(found.len() < 2200, "{} of 14200", found.len());
    }
}

#[test]
fn no_canonical_form_of_any_size_is_cut_off() {
    for form in a_solution_of_every_size(3).map(|solution| solution.canonical()) {
        for rows in [1, 2] {
            let top = Solution::from_valid_columns(
                form.size(),
                form.columns().iter().copied().take(rows),
            );
            assert_eq!(smaller_images(&top).queens_of(&form), 0, "{form}");
        }
    }
}

#[test]
fn chunks_of_every_shape_at_every_size_match_the_plain_search() {
    // One working memory serves all, so that what a chunk leaves behind would show in the next.
    let mut searches = Backend::testable()
        .map(|backend| (backend, Lister::new(backend), LaneSearch::new(backend)))
        .collect_vec();
    let mut shapes = Vec::new();
    for solution in a_solution_of_every_size(2) {
        let (size, rules) = (
            solution.size(),
            Rules::new(Constraints::none(solution.size())),
        );
        // The plain search is slow on the largest chunks, so only the sizes at some boundary have them.
        let has_all = [16, 17, 25, 32, 33, 64].contains(&size.get());
        let mut node = rules.root().unwrap();
        for (row, column) in solution.places() {
            node = node
                .with_queen((row, column), &rules)
                .expect("no start of a solution is pruned");
            if !is_chunk(&node, &rules) || !has_all && size.get() - row > 13 {
                continue;
            }
            let top = &solution.columns()[..=row];
            let expected = completions(size, top).collect_vec();
            assert!(expected.contains(&solution));
            for (backend, lister, lanes) in &mut searches {
                let piece = Piece::Chunk(Box::new(Chunk::from_the_top(&node)));
                assert_eq!(
                    list(lister, &piece, &rules),
                    expected,
                    "below {top:?}, {backend:?}"
                );
                let count = lanes.count(&Chunk::in_any_order(&node), &rules);
                assert_eq!(count, expected.len() as u64, "below {top:?}, {backend:?}");
            }
            shapes.push(node.open());
        }
    }
    // A single open row would have one free square, and be filled at once.
    let expected = [0].into_iter().chain(2..=MAX_OPEN);
    assert_eq!(
        shapes.into_iter().sorted().dedup().collect_vec(),
        expected.collect_vec()
    );
}

/// `solve` decides by this figure, and must decide alike everywhere.
#[test]
fn a_sample_foresees_the_same_work_on_every_instruction_set() {
    let rules = Rules::new(Constraints::none(Size::new(17).unwrap()));
    let work = |simd| {
        Sample::take(&rules, 20_000, None, &Settings::new().simd(simd))
            .unwrap()
            .work
    };
    let scalar = work(Simd::Scalar);
    assert!(scalar > 1e6 && Simd::available().all(|simd| work(simd) == scalar));
}
