//! Conditions on one queen as a mask, and on two as attacks. Both are found by trying every square.

use itertools::Itertools;

use super::graph::{Graph, Id, Line};
use super::machine::{Block, LANES};
use super::planes::Input;
use super::program::Program;
use crate::board::{AttackTable, Constraints, Place, Squares};
use crate::simd::{BYTES, Backend};

/// What a search can enforce of a condition.
#[derive(Debug)]
pub(in crate::expr) struct Tables {
    pub(in crate::expr) constraints: Constraints,
    /// Whether that is all of it.
    pub(in crate::expr) is_exact: bool,
}

/// Each position on a line, from 1.
pub(super) const POSITIONS: Block<i8> = {
    let (mut positions, mut lane) = ([0; BYTES], 0);
    while lane < BYTES {
        positions[lane] = lane as i8 + 1;
        lane += 1;
    }
    positions
};

impl Graph {
    pub(super) fn tables(&self, condition: Id) -> Tables {
        let size = self.size;
        let (small, large): (Vec<_>, Vec<_>) = self
            .factors(condition)
            .into_iter()
            .partition(|&factor| self.reads(factor).len() <= 2);
        let (mut allowed, mut table) = (Squares::all(size), None);
        if small.iter().any(|&factor| self.constant(factor) == Some(0)) {
            allowed = Squares::NONE;
        }
        let (graph, conditions) = self.joined_by_lines(small);
        for condition in conditions {
            graph.try_squares(condition, |a, b, value| match value {
                0 if a == b => allowed[a.0] &= !(1 << a.1),
                0 => table
                    .get_or_insert_with(|| AttackTable::new(size))
                    .add(a, b),
                _ => {}
            });
        }
        let mut constraints = Constraints::within(size, allowed);
        table
            .into_iter()
            .for_each(|table| constraints.set_attacks(table));
        Tables {
            constraints,
            is_exact: large.is_empty(),
        }
    }

    /// For a node that reads one line or two, hands over its value for each way to put their queens
    /// in peace. One queen is given as the same square twice.
    pub(super) fn try_squares(&self, id: Id, mut take: impl FnMut(Place, Place, i64)) {
        let (n, lines) = (self.size.get(), self.reads(id).iter().collect_vec());
        let (Some(&outer), Some(&inner)) = (lines.first(), lines.last()) else {
            return;
        };
        let (program, mut values) = (Program::new(self, &[id]), Vec::new());
        let outer_positions = if outer == inner { 1 } else { n };
        // A block has every position on the inner line, for one on the outer.
        for first in (0..outer_positions).step_by(LANES / BYTES) {
            let fill = |line: Line, blocks: &mut [Block<i8>]| {
                for (position, block) in (first as i8 + 1..).zip(blocks) {
                    *block = if line == inner {
                        POSITIONS
                    } else {
                        [position; BYTES]
                    };
                }
            };
            let len = BYTES * (outer_positions - first).min(LANES / BYTES);
            values.clear();
            program
                .run(Input::Lines(&fill), len, Backend::Scalar)
                .extend(0, &mut values);
            for (position, values) in (first..).zip(values.chunks(BYTES)) {
                for (other, &value) in values[..n].iter().enumerate() {
                    let b = inner.square(other);
                    let a = if outer == inner {
                        b
                    } else {
                        outer.square(position)
                    };
                    let (down, across) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
                    if a == b || down != 0 && across != 0 && down != across {
                        take(a, b, value);
                    }
                }
            }
        }
    }
}
