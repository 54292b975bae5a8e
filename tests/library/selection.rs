//! Random selections: whatever the planner makes of one, the result is that of filtering the plain search.
//!
//! Each selection is built twice over: as text for the library, and as a closure that knows only
//! the definitions.

use std::collections::BTreeMap;
use std::rc::Rc;

use fastrand::Rng;
use itertools::Itertools;
use queens::{
    Counts, Field, FieldType, Format, Group, Heatmap, Listing, Search, Selection, Settings, Simd,
    Solution, Solve, Symmetry, Value,
};

use super::{batched, count, size};

/// A solution of the plain search, with its ranks.
struct Row {
    solution: Solution,
    id: u64,
    class_id: u64,
}

impl Row {
    fn value(&self, name: &str) -> Value {
        match name {
            "id" => Value::Integer(self.id as i64),
            "class_id" => Value::Integer(self.class_id as i64),
            _ => name
                .parse::<Field>()
                .unwrap()
                .value(&self.solution)
                .unwrap(),
        }
    }

    fn queens(&self, is_inside: impl Fn(usize, usize) -> bool) -> u64 {
        let queens = (1..).zip(self.solution.columns());
        queens
            .filter(|&(row, &column)| is_inside(row, column.into()))
            .count() as u64
    }
}

fn plain_rows(n: usize) -> Vec<Row> {
    let all = queens::plain_solutions(size(n)).collect_vec();
    let forms = all
        .iter()
        .map(Solution::canonical)
        .sorted()
        .dedup()
        .collect_vec();
    let row = |(id, solution): (u64, Solution)| Row {
        solution,
        id,
        class_id: forms.binary_search(&solution.canonical()).unwrap() as u64 + 1,
    };
    (1..).zip(all).map(row).collect()
}

/// Its text, and its meaning.
type Part<T> = (String, Rc<dyn Fn(&Row) -> T>);

type Sign = (&'static str, fn(std::cmp::Ordering) -> bool);

struct Maker<'a> {
    random: Rng,
    n: usize,
    rows: &'a [Row],
}

impl Maker<'_> {
    fn pick<T>(&mut self, choices: impl IntoIterator<Item = T>) -> T {
        let choices = Vec::from_iter(choices);
        self.random.choice(choices).unwrap()
    }

    fn square(&mut self) -> (String, usize, usize) {
        let (row, column) = (self.random.usize(1..=self.n), self.random.usize(1..=self.n));
        let algebraic = format!(
            "{}{}",
            char::from(b'a' + column as u8 - 1),
            self.n + 1 - row
        );
        (
            self.pick([format!("{row},{column}"), algebraic]),
            row,
            column,
        )
    }

    fn field(&mut self, of_type: impl Fn(FieldType) -> bool) -> String {
        match self
            .pick(Field::all().filter(|field| of_type(field.field_type())))
            .to_string()
        {
            name if name == "q" => format!("q{}", self.random.usize(1..=self.n)),
            name => name,
        }
    }

    fn number(&mut self) -> Part<u64> {
        let n = self.n;
        let name = match self.random.u8(..6) {
            0 => {
                let k = self.random.usize(1..=n + 1);
                let is_central = move |line: usize| (2 * line).abs_diff(n + 1) <= k;
                return (
                    format!("center({k})"),
                    Rc::new(move |row| row.queens(|r, c| is_central(r) && is_central(c))),
                );
            }
            1 => {
                let ((a, r1, c1), (b, r2, c2)) = (self.square(), self.square());
                let (rows, columns) = (r1.min(r2)..=r1.max(r2), c1.min(c2)..=c1.max(c2));
                let inside =
                    move |row: &Row| row.queens(|r, c| rows.contains(&r) && columns.contains(&c));
                return (format!("queens_in({a},{b})"), Rc::new(inside));
            }
            2 => format!("q{}", self.random.usize(1..=n)),
            _ => self.field(|of| of == FieldType::Integer),
        };
        (
            name.clone(),
            Rc::new(move |row| row.value(&name).to_string().parse().unwrap()),
        )
    }

    fn sign(&mut self) -> Sign {
        use std::cmp::Ordering as O;
        let signs: [Sign; 8] = [
            ("=", O::is_eq),
            ("==", O::is_eq),
            ("=", O::is_eq),
            ("!=", O::is_ne),
            ("<", O::is_lt),
            ("<=", O::is_le),
            (">", O::is_gt),
            (">=", O::is_ge),
        ];
        self.pick(signs)
    }

    fn comparison(&mut self) -> Part<bool> {
        let ((text, number), (sign, holds)) = (self.number(), self.sign());
        // Values that some solution has keep most selections from being empty.
        let mut typical = || match self.random.choice(self.rows) {
            Some(row) if self.random.u8(..4) > 0 => number(row),
            _ => self.random.u64(..4),
        };
        // No queen may be compared with 0.
        let least = u64::from(
            text.strip_prefix('q')
                .is_some_and(|row| row.parse::<u8>().is_ok()),
        );
        let (a, b) = (typical().max(least), typical().max(least));
        let (other_text, other) = self.number();
        match self.random.u8(..6) {
            0 => (
                format!("{text} in {}..{}", a.min(b), a.max(b)),
                Rc::new(move |row| (a.min(b)..=a.max(b)).contains(&number(row))),
            ),
            1 => (
                format!("{a} {sign} {text}"),
                Rc::new(move |row| holds(a.cmp(&number(row)))),
            ),
            2 if !text.ends_with("id") && !other_text.ends_with("id") => (
                format!("{text} {sign} {other_text}"),
                Rc::new(move |row| holds(number(row).cmp(&other(row)))),
            ),
            _ => (
                format!("{text} {sign} {a}"),
                Rc::new(move |row| holds(number(row).cmp(&a))),
            ),
        }
    }

    fn leaf(&mut self) -> Part<bool> {
        match (self.random.u8(..12), self.random.choice(self.rows)) {
            (0, _) => {
                let (name, r, c) = self.square();
                (
                    format!("queen({name})"),
                    Rc::new(move |row| row.queens(|row, column| (row, column) == (r, c)) == 1),
                )
            }
            (1, _) => {
                let symmetry = self.pick(Symmetry::ALL);
                (
                    format!("from_canonical = {symmetry}"),
                    Rc::new(move |row| row.value("from_canonical") == Value::Symmetry(symmetry)),
                )
            }
            (2, Some(some)) => {
                let (name, (sign, holds)) = (self.pick(["solution", "canonical"]), self.sign());
                let of = move |row: &Row| {
                    if name == "solution" {
                        row.solution
                    } else {
                        row.solution.canonical()
                    }
                };
                let board = of(some);
                (
                    format!("{name} {sign} '{board}'"),
                    Rc::new(move |row| holds(of(row).cmp(&board))),
                )
            }
            (3..7, _) => {
                let name = self.field(|of| of == FieldType::Boolean);
                (
                    name.clone(),
                    Rc::new(move |row| row.value(&name) == Value::Boolean(true)),
                )
            }
            _ => self.comparison(),
        }
    }

    fn condition(&mut self, depth: usize) -> Part<bool> {
        if depth == 0 || self.random.u8(..3) == 0 {
            return self.leaf();
        }
        let ((a, first), (b, second)) = (self.condition(depth - 1), self.condition(depth - 1));
        match self.random.u8(..8) {
            0 | 1 => (
                format!("{}({a})", self.pick(["not ", "!"])),
                Rc::new(move |row| !first(row)),
            ),
            2 | 3 => (
                format!("({a} {} {b})", self.pick(["or", "||"])),
                Rc::new(move |row| first(row) || second(row)),
            ),
            4 => (
                format!("({a}) != ({b})"),
                Rc::new(move |row| first(row) != second(row)),
            ),
            _ => (
                format!("{a} {} {b}", self.pick(["and", "&&"])),
                Rc::new(move |row| first(row) && second(row)),
            ),
        }
    }

    /// With what was typed, and the rows that match.
    fn selection(&mut self) -> (Selection, String, Vec<usize>) {
        let (mut text, holds) = self.condition(2);
        let mut selection = Selection::new()
            .matching(&text)
            .unwrap_or_else(|error| panic!("{error}"));
        let mut matches = self.rows.iter().positions(|row| holds(row)).collect_vec();
        let squares = (0..self.pick([0, 0, 0, 1, 2, 6]))
            .map(|_| self.square())
            .collect_vec();
        for (name, r, c) in squares.into_iter().unique_by(|&(_, r, c)| (r, c)) {
            let is_queen = self.random.u8(..5) == 0;
            selection = if is_queen {
                selection.queen(&name)
            } else {
                selection.block(&name)
            }
            .unwrap();
            text += &format!(" --{} {name}", if is_queen { "queen" } else { "block" });
            matches.retain(|&row| {
                (usize::from(self.rows[row].solution.columns()[r - 1]) == c) == is_queen
            });
        }
        (selection, text, matches)
    }
}

fn firsts<'a>(rows: &[&'a Row]) -> Vec<&'a Row> {
    rows.iter().copied().unique_by(|row| row.class_id).collect()
}

/// The columns of `count`.
fn counts_of(rows: &[&Row]) -> Vec<u128> {
    let classes = firsts(rows);
    let of_size = |orbit_size| {
        classes
            .iter()
            .filter(|row| row.solution.orbit_size() == orbit_size)
            .count()
    };
    [
        rows.len(),
        classes.len(),
        of_size(8),
        of_size(4),
        of_size(2),
        of_size(1),
    ]
    .map(|count| count as u128)
    .into()
}

fn columns(counts: Counts) -> Vec<u128> {
    counts
        .columns()
        .into_iter()
        .map(|(_, count)| count)
        .collect()
}

fn check_listings(
    search: Search,
    rows: &[&Row],
    settings: &Settings,
    random: &mut Rng,
    case: &str,
) {
    let solutions = rows.iter().map(|row| row.solution).collect_vec();
    assert_eq!(search.iter().collect_vec(), solutions, "{case}");
    assert_eq!(batched(&search, settings), solutions, "{case}");

    let names = random
        .choice([&["id", "solution"][..], &["class_id"], &["id", "class_id"]])
        .unwrap();
    let (limit, mut text) = (random.usize(..rows.len() + 3), Vec::new());
    let listing = Listing::new(search.limit(limit as u64), Format::Csv)
        .fields(names.iter().map(|name| name.parse().unwrap()));
    listing.unwrap().write(settings, &mut text).unwrap();
    let lines = rows
        .iter()
        .take(limit)
        .map(|row| names.iter().map(|name| row.value(name)).join(","));
    let expected = [names.join(",")].into_iter().chain(lines).join("\n") + "\n";
    assert_eq!(String::from_utf8(text).unwrap(), expected, "{case}");
}

fn check_counts(
    selection: &Selection,
    n: usize,
    rows: &[&Row],
    by: &str,
    settings: &Settings,
    case: &str,
) {
    let count = count(n, selection);
    assert_eq!(count.total(settings).unwrap(), rows.len() as u128, "{case}");
    assert_eq!(
        columns(count.with_classes(settings).unwrap()),
        counts_of(rows),
        "{case}"
    );

    let groups = rows
        .iter()
        .copied()
        .into_group_map_by(|row| row.value(by).to_string());
    let expected: BTreeMap<_, _> = groups
        .into_iter()
        .map(|(value, rows)| (value, counts_of(&rows)))
        .collect();
    let grouped = count.clone().by(by.parse::<Field>().unwrap());
    let found = grouped.run(settings).unwrap();
    let totals = |groups: &[Group]| {
        Vec::from_iter(
            groups
                .iter()
                .map(|(value, counts)| (value.clone(), counts.total)),
        )
    };
    let without_classes = grouped.classes(false).run(settings).unwrap();
    assert_eq!(totals(&without_classes), totals(&found), "{case} --by {by}");
    let occurring = found
        .into_iter()
        .filter(|(_, counts)| *counts != Counts::default());
    let occurring: BTreeMap<_, _> = occurring
        .map(|(value, counts)| (value[0].to_string(), columns(counts)))
        .collect();
    assert_eq!(occurring, expected, "{case} --by {by}");

    let mut heat = vec![vec![0; n]; n];
    for (row, &column) in rows
        .iter()
        .flat_map(|row| row.solution.columns().iter().enumerate())
    {
        heat[row][usize::from(column - 1)] += 1;
    }
    let heatmap = Heatmap::new(size(n)).select(selection).unwrap();
    assert_eq!(heatmap.run(settings).unwrap(), heat, "{case}");
}

#[test]
fn a_planned_search_equals_filtering_the_plain_one() {
    let (mut cases, mut with_some_but_not_all) = (0, 0);
    for n in 1..=10 {
        let all = plain_rows(n);
        let mut maker = Maker {
            random: Rng::with_seed(n as u64),
            n,
            rows: &all,
        };
        for _ in 0..if n < 7 { 100 } else { 400 } {
            let (selection, text, matches) = maker.selection();
            let (rows, case) = (
                matches.iter().map(|&row| &all[row]).collect_vec(),
                format!("size {n}: {text}"),
            );
            let settings = Settings::new()
                .threads(maker.pick([1, 1, 3]))
                .simd(maker.pick(Simd::available()));
            let search = Search::new(size(n)).select(&selection).unwrap();
            check_listings(search.clone(), &rows, &settings, &mut maker.random, &case);
            check_listings(
                search.fundamental(true),
                &firsts(&rows),
                &settings,
                &mut maker.random,
                &case,
            );
            check_counts(
                &selection,
                n,
                &rows,
                &maker.field(|_| true),
                &settings,
                &case,
            );

            let solve = Solve::new(size(n)).select(&selection).unwrap().seed(cases);
            match solve.run(&settings).unwrap() {
                Some(found) => assert!(rows.iter().any(|row| row.solution == found), "{case}"),
                None => assert!(rows.is_empty(), "{case}"),
            }
            cases += 1;
            with_some_but_not_all += u64::from((1..all.len()).contains(&rows.len()));
        }
    }
    assert!(
        2 * with_some_but_not_all > cases,
        "{with_some_but_not_all} of {cases}"
    );
}

/// Counts weigh parts of the search by the symmetries that a mask keeps, so every group of them is tried.
#[test]
fn masks_with_each_group_of_symmetries() {
    let mut random = Rng::with_seed(5);
    for n in [11, 12] {
        let all = plain_rows(n);
        for [a, b] in Symmetry::ALL.into_iter().array_combinations() {
            let powers = |symmetry: Symmetry| {
                std::iter::successors(Some(symmetry), move |power| Some(power.then(symmetry)))
                    .take(4)
            };
            let group = powers(a)
                .cartesian_product(powers(b).collect_vec())
                .map(|(a, b)| a.then(b))
                .unique();
            let (r, c, end) = (random.usize(1..=n), random.usize(1..=n), n + 1);
            let images = [
                (r, c),
                (c, end - r),
                (end - r, end - c),
                (end - c, r),
                (r, end - c),
                (end - r, c),
                (c, r),
                (end - c, end - r),
            ];
            let blocks = group
                .map(|symmetry| images[symmetry as usize])
                .collect_vec();
            let selection = blocks.iter().fold(Selection::new(), |all, (r, c)| {
                all.block(format!("{r},{c}")).unwrap()
            });
            let rows = all
                .iter()
                .filter(|row| row.queens(|r, c| blocks.contains(&(r, c))) == 0)
                .collect_vec();
            check_counts(
                &selection,
                n,
                &rows,
                "orbit_size",
                &Settings::new(),
                &format!("{blocks:?}"),
            );
        }
    }
}

/// Here listings are collected in many rounds, on several threads.
#[test]
fn large_symmetric_listings_are_in_order_and_whole() {
    for (n, expression, symmetry) in [
        (19, "central_symmetry", Symmetry::Rotate180),
        (29, "orbit_size = 2", Symmetry::Rotate90),
    ] {
        let selection = super::matching(expression);
        let search = Search::new(size(n)).select(&selection).unwrap();
        let all = search.iter().collect_vec();
        assert!(all.is_sorted_by(|a, b| a < b));
        assert!(
            all.iter()
                .all(|board| Solution::new(board.columns()).unwrap().apply(symmetry) == *board)
        );
        assert_eq!(all.len() as u128, super::total(n, &selection));

        let forms = batched(&search.fundamental(true), &Settings::new().threads(3));
        assert_eq!(
            forms,
            all.iter()
                .map(Solution::canonical)
                .sorted()
                .dedup()
                .collect_vec()
        );
    }
}
