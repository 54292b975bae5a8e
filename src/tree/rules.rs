//! Constraints in the form that the searches use.

use std::sync::Arc;

use super::node::Node;
use crate::board::{Constraints, MAX_SIZE, Size, Squares, Turn, ones};
use crate::expr::EarlyTests;

/// What a queen attacks, and what else a search must keep to.
#[derive(Clone)]
pub(crate) struct Rules {
    pub(crate) constraints: Constraints,
    /// These only prune: a search may let through solutions that fail them.
    pub(crate) tests: Option<Arc<EarlyTests>>,
    /// For a queen in each column, what it attacks from 63 rows up to 63 rows down, by moves alone.
    attacks: Vec<[u64; 2 * MAX_SIZE]>,
}

impl Rules {
    pub(crate) fn new(constraints: Constraints) -> Self {
        let mut rules = Self {
            constraints,
            tests: None,
            attacks: Vec::new(),
        };
        let n = rules.size().get();
        rules.attacks = vec![[0; _]; n];
        for distance in 1..n {
            let reach = rules.reach(distance);
            for (column, attacks) in rules.attacks.iter_mut().enumerate() {
                let queen = 1 << column;
                let both_ways = |all, across| all | queen << across | queen >> across;
                let attacked = ones(reach).fold(queen, both_ways);
                attacks[MAX_SIZE - 1 - distance] = attacked;
                attacks[MAX_SIZE - 1 + distance] = attacked;
            }
        }
        rules
    }

    /// For cutting work into units, which must not depend on what a release can test early.
    pub(super) fn without_tests(&self) -> Self {
        Self {
            tests: None,
            ..self.clone()
        }
    }

    #[inline(always)]
    pub(crate) fn size(&self) -> Size {
        self.constraints.size
    }

    /// A bit for each number of columns to either side at which a queen attacks, so many rows away.
    #[inline]
    pub(super) fn reach(&self, distance: usize) -> u64 {
        let Constraints {
            size,
            attacks,
            toroidal,
            ..
        } = &self.constraints;
        1 << distance | u64::from(*toroidal) << (size.get() - distance) | attacks.moves[distance]
    }

    /// For each row, the squares that a queen attacks there, without those of a table. Its own row is left empty.
    #[inline(always)]
    pub(super) fn attacks(&self, row: usize, column: usize) -> &[u64; MAX_SIZE] {
        self.attacks[column][MAX_SIZE - 1 - row..]
            .first_chunk()
            .expect("the table reaches 63 rows each way")
    }

    /// Whether the vector search can finish a board: it places one queen at a time.
    #[inline(always)]
    pub(crate) fn suit_lanes(&self) -> bool {
        self.constraints.turn == Turn::Full
    }

    /// Whether the folded search can: it knows only the usual attacks.
    #[inline(always)]
    pub(crate) fn suit_folding(&self) -> bool {
        let rules = &self.constraints;
        rules.turn != Turn::Full
            && rules.attacks.is_empty()
            && !rules.toroidal
            && !rules.no_three_in_line
    }

    /// The board with the queens that the constraints force, unless they plainly leave no solution.
    pub(crate) fn root(&self) -> Option<Node> {
        let Constraints {
            size,
            mut allowed,
            turn,
            ..
        } = self.constraints;
        if self.constraints.impossibility().is_some() {
            return None;
        }
        for &rotation in turn.rotations() {
            allowed = allowed & self.constraints.allowed.image(rotation, size);
        }
        if turn != Turn::Full {
            allowed = allowed - facing_their_images(size);
        }
        Node::new(allowed, self).filter(|root| has_room_for_rooks(root.squares(), size))
    }
}

/// The squares on which a queen would attack its own image under a half turn.
fn facing_their_images(size: Size) -> Squares {
    let (n, middle) = (size.get(), size.get() / 2);
    let diagonals = Squares::long_diagonals(size);
    if n.is_multiple_of(2) {
        return diagonals;
    }
    let cross = Squares::rectangle(middle..=middle, 0..=n - 1)
        | Squares::rectangle(0..=n - 1, middle..=middle);
    (diagonals | cross) - Squares::center(size, 1)
}

/// Whether each row can have a column of its own. If ten rows share nine columns, a search would
/// try every order before it gave up.
fn has_room_for_rooks(squares: &Squares, size: Size) -> bool {
    /// Gives a row a column, moving other rows aside if need be.
    fn seat(row: usize, squares: &Squares, row_in: &mut [Option<usize>], tried: &mut u64) -> bool {
        while let Some(column) =
            ones(squares[row] & !*tried).min_by_key(|&column| row_in[column].is_some())
        {
            *tried |= 1 << column;
            if row_in[column].is_none_or(|other| seat(other, squares, row_in, tried)) {
                row_in[column] = Some(row);
                return true;
            }
        }
        false
    }
    let mut row_in = [None; MAX_SIZE];
    (0..size.get()).all(|row| seat(row, squares, &mut row_in, &mut 0))
}
