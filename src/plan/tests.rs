//! The planner under other costs than its own, so that small boards get every rewriting.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::costs::Costs;
use super::part::{Engine, Part};
use super::{Count, Counts, Group, Method, Plan};
use crate::board::{Size, Solution, Turn};
use crate::error::Error;
use crate::expr::{Filter, Predicate, Selection};
use crate::field::{Boards, Field, Value};
use crate::runtime::{Control, Settings};
use crate::simd::Backend;
use crate::tree::{Scope, plain_solutions};

/// Gives each part a price at random. Looking at solutions costs extra, or few rewritings would win.
pub(crate) struct Whims(pub(crate) u64);

impl Costs for Whims {
    fn setting_up(&self) -> f64 {
        1e-9
    }

    fn running(&self, part: &Part, _: &Arc<Scope>) -> Result<f64, Error> {
        let hash =
            BuildHasherDefault::<DefaultHasher>::new().hash_one((self.0, &part.goal, part.engine));
        let looking = if part.sees_solutions() { 300.0 } else { 1.0 };
        Ok(looking * (0.01 + Rng::with_seed(hash).f64().powi(4)))
    }
}

/// Prices a part as a large board would: by its free squares and its symmetries.
struct AsIfLarge;

impl Costs for AsIfLarge {
    fn setting_up(&self) -> f64 {
        1e-9
    }

    fn running(&self, part: &Part, scope: &Arc<Scope>) -> Result<f64, Error> {
        let free = scope.goal.constraints.allowed.len() as f64 / scope.size().get().pow(2) as f64;
        let engine = match part.engine {
            _ if scope.goal.constraints.turn != Turn::Full => 1e-4,
            Engine::Join => 1.0,
            Engine::Scan => 1000.0,
            Engine::Tree => 20.0,
        };
        Ok(engine * free.powi(8) / part.symmetries.len() as f64)
    }
}

fn count(n: usize, expression: &str) -> Count {
    let selection = Selection::new().matching(expression).unwrap();
    Count::new(Size::new(n).unwrap())
        .select(&selection)
        .unwrap()
}

fn run(plan: &Plan) -> Vec<Group> {
    let control = Control::new();
    let groups = plan.run(&Settings::new().control(&control)).unwrap();
    let total: u128 = groups.iter().map(|(_, counts)| counts.total).sum();
    assert_eq!(u128::from(control.progress()), total, "{plan}");
    groups
}

/// A condition, with a test of its own that shares nothing with the planner.
enum Condition {
    Leaf(Vec<String>, Box<dyn Fn(&Solution) -> bool>),
    Not(Box<Self>),
    And(Box<[Self; 2]>),
    Or(Box<[Self; 2]>),
    Same(Box<[Self; 2]>),
}

impl Condition {
    fn random(n: usize, depth: u32, random: &mut Rng) -> Self {
        let pair =
            |random: &mut Rng| Box::new([(); 2].map(|()| Self::random(n, depth - 1, random)));
        match random.u32(..if depth == 0 { 1 } else { 9 }) {
            0 | 1 => Self::leaf(n, random),
            2 => Self::Not(Box::new(Self::random(n, depth - 1, random))),
            3..=5 => Self::And(pair(random)),
            6 | 7 => Self::Or(pair(random)),
            _ => Self::Same(pair(random)),
        }
    }

    /// With several spellings.
    fn leaf(n: usize, random: &mut Rng) -> Self {
        let [row, column, other_row, other_column] = [(); 4].map(|()| random.usize(1..=n));
        let small = random.i64(0..3);
        let q = |solution: &Solution, row: usize| usize::from(solution.columns()[row - 1]);
        let leaf = |spellings: &[String], holds| Self::Leaf(spellings.into(), holds);
        let has = |field: Field, value: Value, others: &[String]| {
            let spellings = [&[format!("{field} = {value}")], others].concat();
            leaf(
                &spellings,
                Box::new(move |solution| field.value(solution) == Some(value.clone())),
            )
        };
        let flag = |field, others: &[String]| has(field, Value::Boolean(true), others);
        match random.u32(..15) {
            0..=2 => leaf(
                &[
                    format!("queen({row},{column})"),
                    format!("q{row} = {column}"),
                    format!("queens_in({row},{column},{row},{column}) > 0"),
                ],
                Box::new(move |solution| q(solution, row) == column),
            ),
            3 => leaf(
                &[
                    format!("q{row} <= {column}"),
                    format!("any(row[j] = {row} for j in 1..{column})"),
                    format!("queens_in({row},1,{row},{column}) = 1"),
                    (1..=column)
                        .map(|column| format!("queen({row},{column})"))
                        .join(" or "),
                ],
                Box::new(move |solution| q(solution, row) <= column),
            ),
            4 => leaf(
                &[format!(
                    "queens_in({row},{column},{other_row},{other_column}) = {small}"
                )],
                Box::new(move |solution| {
                    let columns = column.min(other_column)..=column.max(other_column);
                    let rows = row.min(other_row)..=row.max(other_row);
                    rows.filter(|&row| columns.contains(&q(solution, row)))
                        .count() as i64
                        == small
                }),
            ),
            5 => leaf(
                &[
                    format!("q{row} < q{other_row}"),
                    format!("q{other_row} > q{row}"),
                    format!("q[{other_row}] - q[{row}] >= 1"),
                ],
                Box::new(move |solution| q(solution, row) < q(solution, other_row)),
            ),
            6 => flag(
                Field::CORNER_QUEEN,
                &[format!(
                    "queen(1,1) or queen(1,{n}) or queen({n},1) or queen({n},{n})"
                )],
            ),
            7 => flag(Field::EMPTY_CENTER_4X4, &["center(4) = 0".into()]),
            8 => flag(Field::CENTRAL_SYMMETRY, &["orbit_size < 8".into()]),
            9 => has(Field::ORBIT_SIZE, Value::Integer(2 << small), &[]),
            10 => has(
                Field::CENTER_QUEENS,
                Value::Integer(small),
                &[format!("center(2) = {small}")],
            ),
            11 => has(
                Field::LONG_DIAGONAL_QUEENS,
                Value::Integer(small),
                &[format!(
                    "count(q[i] = i or q[i] = n + 1 - i for i in 1..n) = {small}"
                )],
            ),
            12 => has(
                Field::KNIGHT_PAIRS,
                Value::Integer(2 * small),
                &[format!(
                    "count((j - i) * abs(q[j] - q[i]) = 2 for i in 1..n for j in i+1..n) = 2 * {small}"
                )],
            ),
            13 => flag(
                [
                    Field::TOROIDAL,
                    Field::NO_THREE_IN_LINE,
                    Field::IS_CANONICAL,
                ][small as usize],
                &[],
            ),
            _ => has(
                Field::FROM_CANONICAL,
                Value::Symmetry(crate::Symmetry::ALL[row % 8]),
                &[],
            ),
        }
    }

    fn holds(&self, solution: &Solution) -> bool {
        match self {
            Self::Leaf(_, holds) => holds(solution),
            Self::Not(inner) => !inner.holds(solution),
            Self::And(pair) => pair.iter().all(|side| side.holds(solution)),
            Self::Or(pair) => pair.iter().any(|side| side.holds(solution)),
            Self::Same(pair) => pair[0].holds(solution) == pair[1].holds(solution),
        }
    }

    /// In one of many logically equal ways.
    fn put(&self, random: &mut Rng) -> String {
        let mut sides = |pair: &[Self; 2]| {
            let mut sides = pair.each_ref().map(|side| side.put(random));
            random.shuffle(&mut sides);
            sides
        };
        let ways = match self {
            Self::Leaf(spellings, _) => spellings.clone(),
            Self::Not(inner) => {
                let inner = inner.put(random);
                vec![format!("not {inner}"), format!("{inner} = false")]
            }
            Self::And(pair) => {
                let [a, b] = sides(pair);
                vec![
                    format!("{a} and {b}"),
                    format!("not (not {a} or not {b})"),
                    format!("{a} and (not {a} or {b})"),
                ]
            }
            Self::Or(pair) => {
                let [a, b] = sides(pair);
                vec![
                    format!("{a} or {b}"),
                    format!("not (not {a} and not {b})"),
                    format!("{a} or not {a} and {b}"),
                ]
            }
            Self::Same(pair) => {
                let [a, b] = sides(pair);
                vec![
                    format!("{a} = {b}"),
                    format!("{a} and {b} or not {a} and not {b}"),
                ]
            }
        };
        format!("({})", random.choice(ways).unwrap())
    }
}

/// The groups that have a match, by their values' text.
fn by_plain_search(
    matches: &[Solution],
    by: Option<Field>,
    classes: bool,
) -> BTreeMap<String, Counts> {
    let value = |solution: &&Solution| by.and_then(|field| field.value(solution)).iter().join("");
    let counts = |(value, group): (String, Vec<&Solution>)| {
        let mut counts = Counts::of_total(group.len() as u128);
        for form in group
            .iter()
            .map(|solution| solution.canonical())
            .unique()
            .filter(|_| classes)
        {
            counts.add_classes(form.orbit_size() as u128, 1);
        }
        (value, counts)
    };
    matches
        .iter()
        .into_group_map_by(value)
        .into_iter()
        .map(counts)
        .collect()
}

#[test]
fn equal_questions_get_the_plain_search_s_answer_whatever_the_costs() {
    let all =
        (0..=10).map(|n| Size::new(n).map_or(Vec::new(), |size| plain_solutions(size).collect()));
    let (all, mut random) = (all.collect_vec(), Rng::with_seed(15));
    let (mut rewritten, mut subtracting, mut joined) = (0, 0, 0);
    for case in 0..400 {
        let n = random.choice([1, 4, 5, 6, 7, 8, 8, 9, 9, 10]).unwrap();
        let condition = Condition::random(n, random.u32(..3), &mut random);
        let fields =
            Field::all().filter(|field| !field.tells_boards_apart() && !field.is_every_row());
        let fields = fields
            .chain([Field::of_row(random.usize(1..=n)); 4])
            .collect_vec();
        let (by, classes) = (
            random.choice(fields).filter(|_| random.u8(..3) == 0),
            random.u8(..4) > 0,
        );
        let matches = all[n]
            .iter()
            .copied()
            .filter(|solution| condition.holds(solution));
        let expected = by_plain_search(&matches.collect_vec(), by, classes);
        for way in 0..3 {
            let text = condition.put(&mut random);
            let plan = by
                .into_iter()
                .fold(count(n, &text), Count::by)
                .classes(classes)
                .plan_by(&Whims(3 * case + way))
                .unwrap();
            let groups = run(&plan)
                .into_iter()
                .filter(|(_, counts)| *counts != Counts::default());
            let found: BTreeMap<_, _> = groups
                .map(|(value, counts)| (value.iter().join(""), counts))
                .collect();
            assert_eq!(found, expected, "{text} by {by:?}\n{plan}");
            let mut terms = plan.parts.iter().flat_map(|part| &part.terms);
            rewritten += usize::from(plan.is_rewritten);
            subtracting += usize::from(terms.any(|term| term.weight < 0));
            joined += usize::from(plan.parts.iter().any(|part| part.engine == Engine::Join));
        }
    }
    assert!(
        rewritten > 300 && subtracting > 200 && joined > 200,
        "{rewritten} {subtracting} {joined}"
    );
}

#[test]
fn a_predicate_s_text_means_what_it_does() {
    let mut random = Rng::with_seed(16);
    for n in [1, 4, 8, 9].repeat(100) {
        let size = Size::new(n).unwrap();
        let text = Condition::random(n, 3, &mut random).put(&mut random);
        let first = plain_solutions(size).next().unwrap();
        let with_boards = format!("{text} = (canonical <= '{first}' or not corner_queen)");
        let predicate = count(n, &with_boards).asked.question.whole();
        let again = Predicate::from_text(
            &predicate.to_text(size),
            &Selection::new().definitions,
            size,
        )
        .unwrap();
        let all = plain_solutions(size).collect_vec();
        let boards = Boards::new(&all);
        let verdicts = |own| {
            Filter::new(own, size)
                .verdicts(&boards, None, Backend::widest())
                .0
        };
        assert_eq!(verdicts(&again), verdicts(&predicate), "{with_boards}");
    }
}

#[test]
fn each_rewriting_sees_no_solution_and_equals_the_tree_at_every_size_to_14() {
    for ((least, expression, by), n) in iproduct!(
        [
            (1, "corner_queen", None),
            (1, "not central_symmetry", None),
            (1, "true", Some(Field::ORBIT_SIZE)),
            (1, "not empty_center_4x4", None),
            (5, "queen(1,1) or queen(2,5)", None),
            (2, "not (q1 < 5 and q2 > 6)", None),
            (5, "queen(d5)", None),
            (2, "not queen(1,2)", None),
            (1, "q1 < 6", None),
            (1, "true", Some(Field::CENTER_QUEENS)),
        ],
        1..=14
    ) {
        if n < least {
            continue;
        }
        let count = by.into_iter().fold(count(n, expression), Count::by);
        let (plan, as_asked) = (
            count.plan_by(&AsIfLarge).unwrap(),
            count.method(Method::Tree),
        );
        let as_asked = as_asked.plan(&Settings::new()).unwrap();
        assert!(
            !as_asked.is_rewritten
                && as_asked
                    .parts
                    .iter()
                    .all(|part| part.engine == Engine::Tree)
        );
        assert_eq!(run(&plan), run(&as_asked), "{plan}");
        // The images of two rows' masks overlap in too many ways for their classes.
        let is_rewritten = plan.is_rewritten && !plan.parts.iter().any(Part::sees_solutions);
        assert!(
            is_rewritten || n < 12 || expression.contains("q2"),
            "{plan}"
        );
    }
}

#[test]
fn the_modelled_costs_take_the_rewritings_on_a_large_board() {
    let on_the_whole_tree = |part: &&Part| part.goal.constraints.turn == Turn::Full;
    for (expression, by, weights) in [
        ("corner_queen", None, &[4][..]),
        ("not central_symmetry", None, &[1]),
        ("true", Some(Field::ORBIT_SIZE), &[1]),
        ("not empty_center_4x4", None, &[-1, 1]),
        ("queen(1,1) or queen(2,5)", None, &[-1, 1, 1]),
        ("not queen(1,2)", None, &[-1, 1]),
    ] {
        let plan = by
            .into_iter()
            .fold(count(20, expression), Count::by)
            .classes(false)
            .plan(&Settings::new())
            .unwrap();
        let large = plan.parts.iter().filter(on_the_whole_tree);
        assert!(
            large.clone().all(|part| part.engine == Engine::Join),
            "{plan}"
        );
        assert_eq!(
            large
                .map(|part| part.terms[0].weight)
                .sorted()
                .collect_vec(),
            weights,
            "{plan}"
        );
    }
}

#[test]
fn a_count_by_a_column_is_one_census_only_where_that_keeps_every_symmetry() {
    for n in [15, 18] {
        let plan = count(n, "true").by(Field::of_row(2)).plan(&Settings::new());
        let parts = plan.unwrap().parts;
        assert_eq!(
            Vec::from_iter(parts.iter().map(|part| part.images.len())),
            [8]
        );
    }
    for (n, expression) in [(8, "true"), (15, "id < 99"), (20, "not queen(1,2)")] {
        let plan = count(n, expression)
            .by(Field::of_row(2))
            .plan(&Settings::new())
            .unwrap();
        let is_by_field = |part: &Part| {
            part.census
                .as_ref()
                .is_some_and(|census| !census.keys.is_empty())
        };
        assert!(!plan.parts.iter().any(is_by_field), "{plan}");
    }
}

#[test]
fn a_plan_is_a_value_that_no_setting_changes() {
    let plan = |threads| {
        count(18, "queen(d5)")
            .plan(&Settings::new().threads(threads))
            .unwrap()
    };
    assert_eq!(plan(1), plan(7));
    assert_ne!(plan(1), count(18, "queen(d5)").plan_by(&Whims(0)).unwrap());
}
