//! The board that a strategy works on. A `Walk` counts each step, and passes it to whoever watches.

use std::ops::ControlFlow;

use itertools::iproduct;

use super::{Choices, Reason, Stage, Step, Trace};
use crate::board::{ChessSquare, MAX_SIZE, Place, Row, Solution};

/// The watcher has seen enough. Through `?`, a `Stop` unwinds any depth of recursion.
pub(super) struct Stop;
pub(super) type Flow<T> = Result<T, Stop>;

/// How the search beyond a queen came to its end.
pub(super) enum End {
    Solved,
    /// This row has no more to offer.
    Row(usize),
    /// The whole board has no more to offer.
    Board,
    /// The squares after the queen have no more to offer.
    LaterSquares,
}

pub(super) struct Walk<'a> {
    trace: &'a Trace,
    pub(super) stage: Stage,
    /// The queen on each row, column, major diagonal and minor diagonal.
    lines: [[Option<Place>; 2 * MAX_SIZE]; 4],
    /// Whether no queen was lifted since the last was placed.
    is_descending: bool,
    watch: &'a mut dyn FnMut(&Step, &Stage) -> ControlFlow<()>,
}

impl<'a> Walk<'a> {
    pub(super) fn new(
        trace: &'a Trace,
        watch: &'a mut dyn FnMut(&Step, &Stage) -> ControlFlow<()>,
    ) -> Self {
        let mut walk = Self {
            trace,
            stage: Stage::default(),
            lines: [[None; _]; _],
            is_descending: true,
            watch,
        };
        trace.given.iter().for_each(|&queen| walk.put(queen));
        walk
    }

    pub(super) fn n(&self) -> usize {
        self.trace.size.get()
    }

    pub(super) fn is_full(&self) -> bool {
        self.stage.queens.len() == self.n()
    }

    pub(super) fn queens(&self) -> impl Iterator<Item = Place> {
        self.stage.queens.iter().map(|queen| queen.place())
    }

    /// In the trace's order of rows.
    pub(super) fn empty_rows(&self) -> Vec<usize> {
        let rows = self.trace.row_order.iter().copied();
        rows.filter(|&row| self.lines[0][row].is_none()).collect()
    }

    /// The squares of the empty rows, each row from the left.
    pub(super) fn squares(&self) -> Vec<Place> {
        iproduct!(self.empty_rows(), 0..self.n()).collect()
    }

    pub(super) fn attacker(&self, place: Place) -> Option<Place> {
        let lines = lines_through(place);
        (0..4).find_map(|kind| self.lines[kind][lines[kind]])
    }

    pub(super) fn safe_squares(&self, row: usize) -> usize {
        let is_safe = |&column: &usize| self.attacker((row, column)).is_none();
        (0..self.n()).filter(is_safe).count()
    }

    /// The board must be full.
    pub(super) fn board(&self) -> Solution {
        let queens = self.lines[0].iter().flatten();
        let columns = queens.take(self.n()).map(|&(_, column)| column as u8 + 1);
        Solution::from_valid_columns(self.trace.size, columns)
    }

    pub(super) fn place(&mut self, place: Place) -> Flow<()> {
        let square = self.square(place);
        self.take(Step::Place { square })
    }

    pub(super) fn reject(&mut self, place: Place, attacker: Place) -> Flow<()> {
        let (square, attacker) = (self.square(place), self.square(attacker));
        self.take(Step::Reject { square, attacker })
    }

    pub(super) fn backtrack(&mut self, end: End) -> Flow<()> {
        let failure = if self.is_descending {
            Reason::DeadEnd
        } else {
            Reason::Exhausted
        };
        let reason = match end {
            End::Solved => Reason::Solved,
            End::Row(row) => failure(Choices::Row(Row::from_index(row))),
            End::Board => failure(Choices::Board),
            End::LaterSquares => failure(Choices::LaterSquares),
        };
        let square = *self.stage.queens.last().expect("a queen was placed");
        self.take(Step::Backtrack { square, reason })
    }

    pub(super) fn solution(&mut self) -> Flow<End> {
        self.find(false)
    }

    pub(super) fn duplicate(&mut self) -> Flow<End> {
        self.find(true)
    }

    fn find(&mut self, is_duplicate: bool) -> Flow<End> {
        self.take(Step::Solution {
            solution: self.board(),
            is_duplicate,
        })?;
        self.stage.tally.is_finished = !self.trace.all;
        self.trace.all.then_some(End::Solved).ok_or(Stop)
    }

    #[inline]
    fn take(&mut self, step: Step) -> Flow<()> {
        if self.stage.tally.steps() == self.trace.limit {
            return Err(Stop);
        }
        let tally = &mut self.stage.tally;
        match step {
            Step::Place { square } => {
                tally.placements += 1;
                self.put(square);
            }
            Step::Reject { .. } => tally.rejections += 1,
            Step::Backtrack { square, .. } => {
                tally.backtracks += 1;
                self.lift(square);
            }
            Step::Solution {
                is_duplicate: true, ..
            } => tally.duplicates += 1,
            Step::Solution { .. } => tally.solutions += 1,
        }
        let flow = (self.watch)(&step, &self.stage);
        flow.continue_value().ok_or(Stop)
    }

    fn put(&mut self, queen: ChessSquare) {
        self.stage.queens.push(queen);
        self.mark(queen.place(), Some(queen.place()));
        self.is_descending = true;
    }

    fn lift(&mut self, queen: ChessSquare) {
        self.stage.queens.pop();
        self.mark(queen.place(), None);
        self.is_descending = false;
    }

    fn mark(&mut self, place: Place, queen: Option<Place>) {
        for (lines, line) in self.lines.iter_mut().zip(lines_through(place)) {
            lines[line] = queen;
        }
    }

    fn square(&self, place: Place) -> ChessSquare {
        ChessSquare::at(self.trace.size, place)
    }
}

fn lines_through((row, column): Place) -> [usize; 4] {
    [row, column, row + MAX_SIZE - column, row + column]
}
