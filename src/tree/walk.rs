//! A random walk from solution to solution, for boards that are too large to count.
//!
//! A *trip* lifts a random queen, which leaves one row and one column empty. The queen then goes to a random
//! square of the empty row on which at most one other attacks her, and that one is lifted in turn. The trip
//! ends when nobody attacks her.
//!
//! Each step can be undone with the same chance, and every solution starts as many trips. So a trip from a
//! uniform solution ends at a uniform one. How soon a walk forgets its start has only been measured.

use fastrand::Rng;
use itertools::{Itertools, izip};

use super::node::Node;
use super::random::{Outcome, Restarts, SPELL};
use super::rules::Rules;
use crate::board::{Constraints, MAX_SIZE, Size, Solution, Squares, ones};
use crate::error::Error;
use crate::runtime::{Control, any_bit, stream};
use crate::simd::Backend;

/// With fewer open rows, one solution in a thousand has no trip that leads away.
const FEWEST_OPEN: usize = 15;
/// Between two boards, with no mask. Half as many leave a few hundredths of a queen in place.
const USUAL_TRIPS: u32 = 64;
const MOST_TRIPS: u32 = 4096;
/// A chain's first board comes after so many times the trips.
const WARMING: u32 = 3;
/// A mask's trips are found with so many chains, of so many boards each.
const TRIAL: (u64, usize) = (32, 12);
/// The queens that boards in a row may share, beyond those of unrelated ones, at half the trips.
const MOST_KEPT: f64 = 0.25;

pub(crate) struct RandomWalk {
    rules: Rules,
    root: Node,
    pub(crate) trips: u32,
}

impl RandomWalk {
    /// The boards from one start.
    pub(crate) const CHAIN: usize = 64;

    /// Whether so few rows are open that a walk has no room.
    pub(crate) fn is_cramped(root: &Node) -> bool {
        root.open() < FEWEST_OPEN
    }

    /// Among the solutions within some squares, unless a trial shows that it would not forget its start.
    pub(crate) fn new(
        size: Size,
        allowed: Squares,
        backend: Backend,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        let rules = Rules::new(Constraints::within(size, allowed));
        let Some(root) = rules.root().filter(|root| !Self::is_cramped(root)) else {
            return Ok(None);
        };
        let mut walk = Self {
            rules,
            root,
            trips: USUAL_TRIPS,
        };
        if allowed == Squares::all(size) {
            return Ok(Some(walk));
        }
        let mut chains = Vec::new();
        for number in 0..TRIAL.0 {
            let mut search = Restarts::new(&walk.rules, root, backend, number);
            let Outcome::Found(start) = search.spend(16 * SPELL, |_| Ok(true))? else {
                return Ok(None);
            };
            control.check()?;
            chains.push(Chain::new(&start, root, stream(0, number)));
        }
        while walk.trips <= MOST_TRIPS {
            let boards = |chain: &mut Chain| {
                control.check()?;
                let each = (0..TRIAL.1).map(|_| chain.after(walk.trips / 2, backend));
                Ok::<_, Error>(each.collect_vec())
            };
            let boards: Vec<_> = chains.iter_mut().map(boards).try_collect()?;
            if kept_in_a_row(&boards) <= MOST_KEPT {
                return Ok(Some(walk));
            }
            walk.trips *= 2;
        }
        Ok(None)
    }

    /// For a board, on one thread, by a model.
    pub(crate) fn seconds(&self) -> f64 {
        3.5e-8 * f64::from(self.trips) * self.root.open() as f64
    }

    /// The first so many boards from a start that the generator chooses.
    pub(crate) fn chain(
        &self,
        mut random: Rng,
        len: usize,
        backend: Backend,
        control: &Control,
    ) -> Result<Vec<Solution>, Error> {
        // From a solution with no way out, a chain would repeat one board.
        let mut tries = 0..4;
        let mut chain = loop {
            let search = Restarts::new(&self.rules, self.root, backend, random.u64(..));
            let start = search.finish(control, |_| Ok(true))?;
            let start = start.expect("a walk's squares have a solution");
            let mut chain = Chain::new(&start, self.root, random.fork());
            if chain.after((WARMING - 1) * self.trips, backend) != start || tries.next().is_none() {
                break chain;
            }
        };
        let next = |_| control.check().map(|()| chain.after(self.trips, backend));
        (0..len).map(next).collect()
    }
}

/// How many more queens a board shares with the next of its chain than with one of another chain.
fn kept_in_a_row(chains: &[Vec<Solution>]) -> f64 {
    let shared = |(one, other): (&Solution, &Solution)| {
        let same = izip!(one.columns(), other.columns()).filter(|(a, b)| a == b);
        same.count() as f64
    };
    let (mut excess, mut pairs) = (0.0, 0);
    for (own, other) in chains.iter().circular_tuple_windows() {
        excess += izip!(own, &own[1..]).map(shared).sum::<f64>();
        excess -= izip!(own, &other[1..]).map(shared).sum::<f64>();
        pairs += own.len() - 1;
    }
    excess / pairs as f64
}

/// Where one walk stands.
struct Chain {
    root: Node,
    random: Rng,
    columns: [u8; MAX_SIZE],
    /// Of each column's queen.
    rows: [u8; MAX_SIZE],
    /// Bit `row + column` for each queen, and bit `column + 63 - row`.
    rising: u128,
    falling: u128,
}

impl Chain {
    fn new(start: &Solution, root: Node, random: Rng) -> Self {
        let mut chain = Self {
            root,
            random,
            columns: [0; _],
            rows: [0; _],
            rising: 0,
            falling: 0,
        };
        start
            .places()
            .for_each(|(row, column)| chain.put(row, column));
        chain
    }

    /// The board after a fixed number of trips. Stopping after a number of steps would favour some boards.
    fn after(&mut self, trips: u32, backend: Backend) -> Solution {
        backend.run_scalar(
            #[inline(always)]
            || {
                for _ in 0..trips {
                    self.trip();
                }
            },
        );
        let size = self.root.board.size();
        let columns = self.columns[..size.get()].iter();
        Solution::from_valid_columns(size, columns.map(|column| column + 1))
    }

    #[inline(always)]
    fn trip(&mut self) {
        let mut row = any_bit(self.root.open_rows, &mut self.random);
        let mut empty_column = self.lift(row);
        loop {
            let rising = (self.rising >> (row % MAX_SIZE)) as u64;
            let falling = (self.falling >> (63 - row % MAX_SIZE)) as u64;
            // Any other column has a queen, so its square must have clear diagonals.
            let choices = !(rising | falling) | (rising ^ falling) & 1 << empty_column;
            let column = any_bit(choices & self.root.squares[row], &mut self.random);
            let attacker = if column != empty_column {
                usize::from(self.rows[column % MAX_SIZE])
            } else if (rising | falling) >> column & 1 == 1 {
                self.on_a_diagonal_of(row, column)
            } else {
                return self.put(row, column);
            };
            let vacated = self.lift(attacker);
            self.put(row, column);
            row = attacker;
            if column == empty_column {
                empty_column = vacated;
            }
        }
    }

    /// The row of the queen that attacks a square of the empty row.
    #[inline(always)]
    fn on_a_diagonal_of(&self, row: usize, column: usize) -> usize {
        let attacks =
            |&other: &usize| other.abs_diff(row) == column.abs_diff(self.columns[other].into());
        let mut others = ones(self.root.open_rows ^ 1 << row);
        others.find(attacks).expect("no given queen attacks it")
    }

    /// Gives her column.
    #[inline(always)]
    fn lift(&mut self, row: usize) -> usize {
        let column = usize::from(self.columns[row % MAX_SIZE]);
        self.toggle_diagonals(row, column);
        column
    }

    #[inline(always)]
    fn put(&mut self, row: usize, column: usize) {
        self.columns[row % MAX_SIZE] = column as u8;
        self.rows[column % MAX_SIZE] = row as u8;
        self.toggle_diagonals(row, column);
    }

    #[inline(always)]
    fn toggle_diagonals(&mut self, row: usize, column: usize) {
        self.rising ^= 1 << (row + column);
        self.falling ^= 1 << (column + 63 - row);
    }
}

#[cfg(test)]
mod tests;
