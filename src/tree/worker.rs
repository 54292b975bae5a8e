//! Finds a task's solutions in any order, by the search that suits each part of it.

use super::chunk::{Chunk, is_worth_lanes};
use super::decoder::Decoder;
use super::fewest::{Halt, Walk};
use super::folded::{Cells, Folding};
use super::lanes::LaneSearch;
use super::node::Node;
use super::rules::Rules;
use super::task::{Start, Task};
use crate::board::Solution;
use crate::expr::LANES;
use crate::simd::Backend;

/// The steps between two looks at whether to give up: about a millisecond.
const STRIDE: u64 = 4096;
/// What takes about as long as one step of the most-constrained search.
const LANE_BOARDS_A_STEP: u64 = 64;
const FOLDED_BOARDS_A_STEP: u64 = 8;
const SOLUTIONS_A_STEP: u64 = 4;

/// Where solutions go, at most a batch at a time.
pub(crate) enum Sink<'a> {
    /// Only their number, which is faster.
    Count(&'a mut dyn FnMut(u64)),
    List(&'a mut dyn FnMut(&[Solution])),
}

/// The working memory for task after task.
pub(crate) struct TreeWorker<'a> {
    rules: &'a Rules,
    backend: Backend,
    give_up: &'a dyn Fn() -> bool,
    /// Made when the first chunk is met.
    lanes: Option<LaneSearch>,
    keys: Vec<u64>,
    /// Found, and not yet handed over.
    solutions: Vec<Solution>,
    steps: u64,
}

impl<'a> TreeWorker<'a> {
    pub(crate) fn new(rules: &'a Rules, backend: Backend, give_up: &'a dyn Fn() -> bool) -> Self {
        Self {
            rules,
            backend,
            give_up,
            lanes: None,
            keys: Vec::new(),
            solutions: Vec::new(),
            steps: 0,
        }
    }

    /// The work so far, in steps of the most-constrained search, the same on every machine.
    pub(super) fn work(&self) -> u64 {
        let lane_boards = self.lanes.as_ref().map_or(0, |lanes| lanes.boards_made);
        self.steps + lane_boards / LANE_BOARDS_A_STEP
    }

    pub(crate) fn run(&mut self, task: &Task, mut sink: Sink) {
        match &task.0 {
            Start::Folded(folding, cells) => self.run_folded(folding, cells, &mut sink),
            Start::Queens(node) => match node.tested(self.rules) {
                Some(node) if node.open() == 0 || is_worth_lanes(&node, self.rules) => {
                    self.finish(&node, &mut sink)
                }
                Some(node) => self.run_fewest(&node, &mut sink),
                None => {}
            },
        }
        self.hand_over(&mut sink);
    }

    fn run_fewest(&mut self, node: &Node, sink: &mut Sink) {
        let (rules, mut walk) = (self.rules, Walk::default());
        walk.start(node, rules);
        while !(self.give_up)() {
            let mut steps = STRIDE;
            let halt = self.backend.run_scalar(
                #[inline(always)]
                || {
                    let lowest = |untried: u64| untried.trailing_zeros() as usize;
                    walk.next(
                        rules,
                        &mut steps,
                        lowest,
                        #[inline(always)]
                        |node| is_worth_lanes(node, rules),
                    )
                },
            );
            self.steps += STRIDE - steps;
            match halt {
                Halt::Leaf => self.finish(walk.leaf(), sink),
                Halt::OutOfSteps => self.hand_over(sink),
                Halt::Finished => return,
            }
        }
    }

    /// For a board that is complete or a chunk.
    fn finish(&mut self, node: &Node, sink: &mut Sink) {
        if node.open_rows == 0 {
            return self.add(&node.board, sink);
        }
        self.hand_over(sink);
        let chunk = Chunk::in_any_order(node);
        let lanes = self
            .lanes
            .get_or_insert_with(|| LaneSearch::new(self.backend));
        match sink {
            Sink::Count(add) => add(lanes.count(&chunk, self.rules)),
            Sink::List(_) => {
                let mut keys = std::mem::take(&mut self.keys);
                keys.clear();
                lanes.list(&chunk, self.rules, &mut keys);
                if !keys.is_empty() {
                    let decoder = Decoder::new(&chunk);
                    for keys in keys.chunks(LANES) {
                        decoder.decode(keys, &mut self.solutions);
                        self.hand_over(sink);
                    }
                }
                self.keys = keys;
            }
        }
    }

    fn run_folded(&mut self, folding: &Folding, start: &Cells, sink: &mut Sink) {
        let (mut waiting, mut complete, give_up) = (vec![*start], Vec::new(), self.give_up);
        while !waiting.is_empty() && !give_up() {
            let boards = self.backend.run_scalar(
                #[inline(always)]
                || folding.search(&mut waiting, &mut complete, STRIDE),
            );
            self.steps += boards.div_ceil(FOLDED_BOARDS_A_STEP);
            match sink {
                // A stride's boards stand for at most 2^12 · 2^32 solutions.
                Sink::Count(add) => add(complete.drain(..).map(|cells| cells.weight()).sum()),
                Sink::List(_) => complete.drain(..).for_each(|cells| {
                    folding.unfold(&cells, |solution| {
                        self.add(solution, sink);
                        !self.solutions.is_empty() || !give_up()
                    });
                }),
            }
        }
    }

    #[inline]
    fn add(&mut self, solution: &Solution, sink: &mut Sink) {
        self.solutions.push(*solution);
        if self.solutions.len() == LANES {
            self.hand_over(sink);
        }
    }

    fn hand_over(&mut self, sink: &mut Sink) {
        let found = self.solutions.len() as u64;
        match sink {
            _ if found == 0 => {}
            Sink::Count(add) => add(found),
            Sink::List(visit) => visit(&self.solutions),
        }
        self.steps += found / SOLUTIONS_A_STEP;
        self.solutions.clear();
    }
}
