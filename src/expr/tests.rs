//! The batch evaluator against the plain one, on random expressions.

use fastrand::Rng;
use itertools::{Itertools, iproduct};

use super::operator::{Operator, Undefined};
use super::plain::Plain;
use super::syntax::Expression;
use super::{LANES, Planes, Property, Selection};
use crate::board::tests::a_solution_of_every_size;
use crate::board::{Solution, Symmetries, Symmetry};
use crate::field::Boards;
use crate::simd::Backend;

/// Writes expressions for boards of one size.
pub(crate) struct Author<'a> {
    pub(crate) random: &'a mut Rng,
    pub(crate) n: usize,
    /// Whether to write some that have no value for some boards, or for any.
    pub(crate) is_reckless: bool,
    pub(crate) variables: usize,
}

impl Author<'_> {
    fn one_of(&mut self, choices: &[&'static str]) -> &'static str {
        choices[self.random.usize(..choices.len())]
    }

    fn variable(&mut self) -> String {
        match self.variables {
            0 => self.random.usize(1..=self.n).to_string(),
            declared => ["i", "j"][self.random.usize(..declared)].into(),
        }
    }

    fn index(&mut self, depth: u32) -> String {
        match self.random.u32(..12) {
            0 if depth > 0 => format!("({}) % n + 1", self.number(depth - 1)),
            1 if depth > 0 && self.is_reckless => self.number(depth - 1),
            2 => format!("n + 1 - {}", self.variable()),
            3 => self.random.usize(1..=self.n).to_string(),
            _ => self.variable(),
        }
    }

    pub(crate) fn number(&mut self, depth: u32) -> String {
        let below = depth.saturating_sub(1);
        let text = match self.random.u32(..if depth == 0 { 9 } else { 26 }) {
            0..=3 => return format!("q[{}]", self.index(depth)),
            4 => return format!("row[{}]", self.index(depth)),
            5 => return self.variable(),
            6 => {
                return self
                    .one_of(&["1", "2", "3", "7", "n", "100", "127", "-128", "32767"])
                    .into();
            }
            7 if self.is_reckless => {
                return self
                    .one_of(&[
                        "(0 * 1)",
                        "9223372036854775807",
                        "-9223372036854775808",
                        "3037000500",
                    ])
                    .into();
            }
            7 => return format!("q{}", self.random.usize(1..=self.n)),
            8 if self.random.bool() => return format!("cycle({})", self.index(depth)),
            8 => {
                return self
                    .one_of(&[
                        "cycles()",
                        "knight_pairs",
                        "orbit_size",
                        "center(3)",
                        "long_diagonal_queens",
                        "is_canonical",
                    ])
                    .into();
            }
            9..=13 => format!(
                "{} {} {}",
                self.number(below),
                self.one_of(&["+", "-", "-", "*"]),
                self.number(below)
            ),
            14 => format!(
                "{} + {} - {} + {}",
                self.number(below),
                self.number(0),
                self.number(0),
                self.number(0)
            ),
            15 if self.is_reckless => format!(
                "{} {} {}",
                self.number(below),
                self.one_of(&["//", "%", "**"]),
                self.number(below)
            ),
            15 | 16 => format!(
                "{} {} ({} * 2 + 1)",
                self.number(below),
                self.one_of(&["//", "%"]),
                self.number(below)
            ),
            17 => format!(
                "{} {}",
                self.number(below),
                self.one_of(&["% 2", "% n", "// 3", "** 2", "% -3"])
            ),
            18 => format!(
                "{}({})",
                self.one_of(&["abs", "abs", "-"]),
                self.number(below)
            ),
            19 => format!(
                "{}({}, {})",
                self.one_of(&["min", "max", "gcd"]),
                self.number(below),
                self.number(below)
            ),
            20 => format!(
                "{} if {} else {}",
                self.number(below),
                self.condition(below),
                self.number(below)
            ),
            21 => self.condition(below),
            22 | 23 => self.over("count", below, Self::condition),
            _ => {
                let safe = if self.is_reckless { 5 } else { 3 };
                let name = self.one_of(&["sum", "sum", "distinct", "min", "max"][..safe]);
                self.over(name, below, Self::number)
            }
        };
        format!("({text})")
    }

    pub(crate) fn condition(&mut self, depth: u32) -> String {
        let below = depth.saturating_sub(1);
        let sign = |author: &mut Self| author.one_of(&["=", "!=", "!=", "<", "<=", ">", ">="]);
        let text = match self.random.u32(..if depth == 0 { 7 } else { 16 }) {
            0..=3 => format!(
                "{} {} {}",
                self.number(depth),
                sign(self),
                self.number(below)
            ),
            4 => format!(
                "{} {} {}",
                self.number(depth),
                sign(self),
                self.random.usize(..=self.n)
            )
            .replace("= 0", "= 0 * 1")
            .replace("> 0", "> 1")
            .replace("< 0", "< 1"),
            5 => format!("queen({} + 0, {})", self.index(depth), self.index(below)),
            6 if self.random.bool() => self
                .one_of(&[
                    "corner_queen",
                    "central_symmetry",
                    "solution < canonical",
                    "from_canonical != rotate90",
                ])
                .into(),
            6 => format!(
                "{} {} {} {} {}",
                self.number(0),
                sign(self),
                self.number(0),
                sign(self),
                self.number(0)
            ),
            7 => format!("not {}", self.condition(below)),
            8..=10 => format!(
                "{} {} {}",
                self.condition(below),
                self.one_of(&["and", "or", "or", "!="]),
                self.condition(below)
            ),
            11 => format!(
                "{} in 2..{}",
                self.number(below),
                self.random.usize(2..=2 + self.n)
            ),
            _ => {
                let name = self.one_of(&["all", "any"]);
                self.over(name, below, Self::condition)
            }
        };
        format!("({text})")
    }

    fn over(&mut self, name: &str, depth: u32, body: fn(&mut Self, u32) -> String) -> String {
        let (outer, mut ranges) = (self.variables, String::new());
        while self.variables < 2 && (ranges.is_empty() || self.random.bool()) {
            let range = match self.variables {
                0 => self.one_of(&["i in 1..n", "i in 1..n", "i in 2..n-1", "i in 1..min(3, n)"]),
                _ => self.one_of(&["j in i+1..n", "j in 1..n", "j in i+1..min(i + 2, n)"]),
            };
            self.variables += 1;
            ranges += &format!(" for {range}");
            if self.random.u8(..5) == 0 {
                ranges += &format!(" if {}", self.condition(0));
            }
        }
        let body = body(self, depth.min(1));
        self.variables = outer;
        if ranges.is_empty() {
            body
        } else {
            format!("{name}({body}{ranges})")
        }
    }
}

/// For each board, by the plain evaluator. There is none where it finds an error.
pub(crate) fn plain_values(text: &str, boards: &[Solution]) -> Vec<Option<i64>> {
    let expression = &Expression::value(text, &Selection::new().definitions).unwrap();
    let value = |board| {
        let plain = Plain {
            expression,
            board,
            is_real: true,
            cells: None,
        };
        plain.value(&expression.root, &mut Vec::new()).ok()
    };
    boards.iter().map(value).collect()
}

/// The images of some solutions of each size, so many that they end within a block.
fn boards_by_size() -> Vec<Vec<Solution>> {
    let each = (0..9)
        .map(|seed| a_solution_of_every_size(seed).collect_vec())
        .collect_vec();
    let images = |place: usize| {
        iproduct!(&each, Symmetry::ALL).map(move |(all, symmetry)| all[place].apply(symmetry))
    };
    (0..each[0].len())
        .map(|place| images(place).collect())
        .collect()
}

#[test]
fn the_batch_evaluator_equals_the_plain_one_on_every_instruction_set() {
    let (all, random) = (boards_by_size(), &mut Rng::with_seed(16));
    let (mut varying, mut failing, mut symmetric) = (0, 0, 0);
    for case in 0..3000 {
        let largest = if case % 30 == 0 { all.len() } else { 16 };
        let solutions = &all[random.usize(..largest)];
        let (size, symmetry) = (solutions[0].size(), Symmetry::ALL[random.usize(..8)]);
        let mut author = Author {
            random,
            n: size.get(),
            is_reckless: case % 3 == 0,
            variables: 0,
        };
        let text = format!("0 + {}", author.number(1 + case % 4));
        let images = solutions
            .iter()
            .map(|board| board.apply(symmetry))
            .collect_vec();
        let expected = plain_values(&text, &images);
        let Ok(key) = text.parse::<Property>().unwrap().at(size) else {
            assert!(
                expected.iter().all(Option::is_none),
                "{text} at size {size}"
            );
            continue;
        };
        let (formula, boards) = (key.formula.unwrap(), Boards::new(solutions));
        for backend in Backend::testable() {
            let (mut values, mut failed) = (Vec::new(), Vec::new());
            let mut note = |place, _| {
                failed.push(place);
                Ok(())
            };
            formula
                .evaluate(
                    (&Planes::new(&boards), symmetry),
                    (backend, &|_| true),
                    &mut values,
                    &mut note,
                )
                .unwrap();
            let found = values
                .into_iter()
                .enumerate()
                .map(|(place, value)| (!failed.contains(&place)).then_some(value));
            assert_eq!(
                found.collect_vec(),
                expected,
                "{text} at size {size}, {symmetry}, {backend:?}"
            );
        }
        let bounds = formula.bounds().unwrap();
        assert!(
            expected
                .iter()
                .flatten()
                .all(|value| (bounds.least..=bounds.most).contains(value)),
            "{text}"
        );
        for kept in formula.symmetries().iter().skip(1) {
            let turned = images.iter().map(|board| board.apply(kept)).collect_vec();
            assert_eq!(
                plain_values(&text, &turned),
                expected,
                "{text} at size {size} under {kept}"
            );
        }
        let varies = !expected.iter().all_equal();
        varying += usize::from(varies);
        failing += usize::from(varies && expected.contains(&None));
        symmetric += usize::from(varies && formula.symmetries() != Symmetries::IDENTITY);
    }
    assert!(
        varying > 1500 && failing > 30 && symmetric > 50,
        "{varying} {failing} {symmetric}"
    );
}

#[test]
fn long_sums_and_many_different_values_in_several_batches() {
    let solutions = boards_by_size()[28]
        .iter()
        .copied()
        .cycle()
        .take(2 * LANES + 1)
        .collect_vec();
    for text in [
        "count((q[j] - q[i]) * (k - i) > (q[k] - q[i]) * (j - i) for i in 1..n for j in 1..n for k in 1..n)",
        "distinct((q[j] - q[i]) * n + j - i for i in 1..n for j in i+1..n)",
        "sum((q[i] - 3 * q[j]) * 1000 // (q[j] - q[i]) for i in 1..n for j in i+1..n)",
        "max(cycle(i) for i in 1..n)",
        "any((q[j] - q[1]) * 50 = (q[2] - q[j]) * 10 * j or q[j] = q[1] + 2 * j for j in 3..n)",
        "all(q[j] * 2**40 != q[1] * 2**41 and q[j] * 200 != q[2] * 600 and q[j] != q[3] + j for j in 4..9)",
    ] {
        let expected = plain_values(text, &solutions[..72])
            .into_iter()
            .flatten()
            .cycle()
            .take(solutions.len())
            .collect_vec();
        let formula = text
            .parse::<Property>()
            .unwrap()
            .at(solutions[0].size())
            .unwrap()
            .formula
            .unwrap();
        assert!(!formula.can_fail(), "{text}");
        for backend in Backend::testable() {
            assert_eq!(
                formula
                    .values(&Boards::new(&solutions), None, backend)
                    .unwrap(),
                expected,
                "{text}"
            );
        }
    }
}

#[test]
fn symmetries_are_found_from_the_tables() {
    let size = "12".parse().unwrap();
    for (text, symmetries) in [
        ("count(q[i] > q[j] for i in 1..n for j in i+1..n)", 4),
        ("sum(abs(q[i] - i) for i in 1..n)", 4),
        ("cycles()", 4),
        (
            "count((j - i) * abs(q[j] - q[i]) = 3 for i in 1..n for j in i+1..n) % 2",
            8,
        ),
        (
            "max(min(i, q[i], n + 1 - i, n + 1 - q[i]) for i in 1..n)",
            8,
        ),
        ("count(q[i] > q[i+1] for i in 1..n-1)", 2),
        ("sum(i * i * q[i] for i in 1..n)", 1),
    ] {
        let key = text.parse::<Property>().unwrap().at(size).unwrap();
        assert_eq!(key.symmetries().len(), symmetries, "{text}");
    }
}

#[test]
fn arithmetic_at_the_ends_of_its_range() {
    use Operator::*;
    for (operator, a, b, expected) in [
        (Divide, -7, 2, Ok(-4)),
        (Divide, 7, -2, Ok(-4)),
        (Remainder, -7, 2, Ok(1)),
        (Remainder, 7, -2, Ok(-1)),
        (Divide, i64::MIN, -1, Err(Undefined::Overflow)),
        (Remainder, i64::MIN, -1, Ok(0)),
        (Remainder, 1, 0, Err(Undefined::ZeroDivisor)),
        (Power, 0, 0, Ok(1)),
        (Power, -1, i64::MAX, Ok(-1)),
        (Power, -2, 63, Ok(i64::MIN)),
        (Power, 2, 63, Err(Undefined::Overflow)),
        (Power, 2, 1 << 32, Err(Undefined::Overflow)),
        (Power, 1, -1, Err(Undefined::NegativePower)),
        (Gcd, -12, 18, Ok(6)),
        (Gcd, i64::MIN, 0, Err(Undefined::Overflow)),
    ] {
        assert_eq!(operator.apply(a, b), expected, "{operator:?} {a} {b}");
    }
}
