//! Testing parts of a filter on a board that is not whole yet.

use super::node::Node;
use super::rules::Rules;
use crate::board::{Squares, ones};
use crate::expr::{EarlyTests, FEWEST_OPEN, Line, Lines};

impl Node {
    /// The rows and the columns that have no queen yet.
    #[inline(always)]
    pub(super) fn open_lines(&self) -> Lines {
        Lines {
            rows: self.open_rows,
            columns: self.free_columns,
        }
    }

    /// This board without the squares that the rules' tests rule out, unless that leads to a dead end.
    pub(crate) fn tested(mut self, rules: &Rules) -> Option<Self> {
        self.passes_tests(Lines::ALL, rules).then_some(self)
    }

    /// The same in place, for a board that was last tested with these lines open.
    #[inline(always)]
    pub(super) fn passes_tests(&mut self, were_open: Lines, rules: &Rules) -> bool {
        let tests = rules.tests.as_deref();
        tests.is_none_or(|tests| self.narrow(tests, were_open, rules))
    }

    /// A test is made once, when at most one of its lines is left: for every square of that line at once.
    #[inline(never)]
    fn narrow(&mut self, tests: &EarlyTests, mut were_open: Lines, rules: &Rules) -> bool {
        while self.open() >= FEWEST_OPEN
            && tests.lines & were_open != tests.lines & self.open_lines()
        {
            let (open, columns, mut barred) =
                (self.open_lines(), self.board.columns(), Squares::NONE);
            let position = |line| match line {
                Line::Row(row) => columns[row],
                Line::Column(column) => {
                    columns
                        .iter()
                        .take_while(|&&own| usize::from(own) != column + 1)
                        .count() as u8
                        + 1
                }
            };
            for test in tests
                .iter()
                .filter(|test| (test.lines & open).len() <= 1 && (test.lines & were_open).len() > 1)
            {
                let mut lines = (test.lines & open).iter().chain(test.lines.iter());
                let line = lines.next().expect("a test reads some lines");
                barred.extend(
                    ones(tests.failing(test, line, &position))
                        .map(|position| line.square(position)),
                );
            }
            let images = rules
                .constraints
                .turn
                .rotations()
                .iter()
                .map(|&rotation| barred.image(rotation, rules.size()));
            match self.without(&images.fold(barred, |all, image| all | image), rules) {
                Some(fewer) => (*self, were_open) = (fewer, open),
                None => return false,
            }
        }
        true
    }
}
