//! The parts of a filter that read three lines or more, and can be tested before a board is whole.

use std::sync::OnceLock;

use itertools::Itertools;

use super::graph::{Graph, Id, Line, Lines};
use super::machine::Block;
use super::planes::Input;
use super::program::Program;
use super::tables::POSITIONS;
use crate::simd::{BYTES, Backend};

/// With fewer lines left to fill, testing costs more than it saves.
pub(crate) const FEWEST_OPEN: usize = 4;

pub(crate) struct EarlyTests {
    graph: Graph,
    tests: Vec<EarlyTest>,
    /// Those that any test reads.
    pub(crate) lines: Lines,
}

pub(crate) struct EarlyTest {
    pub(crate) lines: Lines,
    condition: Id,
    program: OnceLock<Program>,
}

impl EarlyTests {
    /// Nothing if no part of the condition is such.
    pub(super) fn new(graph: &Graph, condition: Id) -> Option<Self> {
        let is_early = |&factor: &Id| {
            (3..=graph.size.get().saturating_sub(FEWEST_OPEN)).contains(&graph.reads(factor).len())
        };
        let factors = graph.factors(condition).into_iter().filter(is_early);
        let (graph, conditions) = graph.joined_by_lines(factors.collect());
        let test = |condition| EarlyTest {
            lines: graph.reads(condition),
            condition,
            program: OnceLock::new(),
        };
        let tests = conditions.into_iter().map(test).collect_vec();
        Some(Self {
            lines: tests.iter().map(|test| test.lines).reduce(|a, b| a | b)?,
            tests,
            graph,
        })
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &EarlyTest> {
        self.tests.iter()
    }

    /// A bit for each position on one line at which its queen would fail a test. `position` gives, from 1,
    /// where the queen of each other line stands.
    pub(crate) fn failing(
        &self,
        test: &EarlyTest,
        open: Line,
        position: &dyn Fn(Line) -> u8,
    ) -> u64 {
        let program = test
            .program
            .get_or_init(|| Program::new(&self.graph, &[test.condition]));
        let fill = |line: Line, blocks: &mut [Block<i8>]| {
            blocks[0] = if line == open {
                POSITIONS
            } else {
                [position(line) as i8; BYTES]
            };
        };
        let mut verdicts = Vec::with_capacity(BYTES);
        program
            .run(Input::Lines(&fill), self.graph.size.get(), Backend::Scalar)
            .extend(0, &mut verdicts);
        verdicts.iter().rev().fold(0, |failing, &verdict| {
            failing << 1 | u64::from(verdict == 0)
        })
    }
}
