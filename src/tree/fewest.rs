//! The most-constrained search: it always fills the row or column with the fewest free squares.

use super::node::Node;
use super::rules::Rules;
use crate::board::{MAX_SIZE, Place, ones};
use crate::expr::{Line, Lines};

/// Columns are told apart up to so many free squares. With more, a row is about as good.
const COLUMN_DEPTH: usize = 4;

/// A row or a column, with the free squares on it that have not been tried.
#[derive(Clone, Copy)]
pub(super) struct Branch {
    line: usize,
    is_column: bool,
    untried: u64,
}

impl Branch {
    /// Among equals it takes the most central line, whose queen attacks the most. The board must
    /// have an open row.
    #[inline(always)]
    pub(super) fn fewest(node: &Node, rules: &Rules) -> Self {
        if let Some(tests) = &rules.tests
            && let Some(branch) = Self::fewest_among(tests.lines & node.open_lines(), node)
        {
            return branch;
        }
        // One number, so that finding the least takes no branch.
        let rated =
            |free: u32, line: usize| (free as usize) << 16 | node.off_center(line) << 8 | line;
        // `more_than[k]` has the columns with more than k free squares.
        let (mut more_than, mut best) = ([0; COLUMN_DEPTH + 1], usize::MAX);
        for row in ones(node.open_rows) {
            let free = node.squares[row];
            for k in (1..=COLUMN_DEPTH).rev() {
                more_than[k] |= more_than[k - 1] & free;
            }
            more_than[0] |= free;
            best = best.min(rated(free.count_ones(), row));
        }
        let tighter_columns = (2..(best >> 16).min(COLUMN_DEPTH + 1))
            .map(|k| node.free_columns & !more_than[k])
            .find(|&columns| columns != 0);
        let column = ones(tighter_columns.unwrap_or(0))
            .map(|column| rated(0, column))
            .min();
        let line = column.unwrap_or(best) % MAX_SIZE;
        Self {
            line,
            is_column: column.is_some(),
            untried: if column.is_some() {
                node.rows_free_in(line)
            } else {
                node.squares[line]
            },
        }
    }

    /// The lines that early tests read come first, lest a test fail only at the bottom of the tree.
    #[inline(never)]
    fn fewest_among(lines: Lines, node: &Node) -> Option<Self> {
        let branch = |line| match line {
            Line::Row(line) => Self {
                line,
                is_column: false,
                untried: node.squares[line],
            },
            Line::Column(line) => Self {
                line,
                is_column: true,
                untried: node.rows_free_in(line),
            },
        };
        let branches = lines.iter().map(branch);
        branches.min_by_key(|own| (own.untried.count_ones(), node.off_center(own.line)))
    }

    pub(super) fn places(self) -> impl Iterator<Item = Place> {
        ones(self.untried).map(move |crossing| self.place(crossing))
    }

    #[inline(always)]
    fn place(self, crossing: usize) -> Place {
        if self.is_column {
            (crossing, self.line)
        } else {
            (self.line, crossing)
        }
    }
}

/// Why a walk stopped.
pub(super) enum Halt {
    Leaf,
    OutOfSteps,
    Finished,
}

/// A depth-first walk that can be left and taken up again.
#[derive(Default)]
pub(super) struct Walk {
    /// The boards on the way down. Those past `depth` are spare, which saves moving any.
    path: Vec<(Node, Branch)>,
    depth: usize,
}

impl Walk {
    /// The board must have an open row.
    pub(super) fn start(&mut self, node: &Node, rules: &Rules) {
        let top = (*node, Branch::fewest(node, rules));
        self.path.resize(self.path.len().max(node.open() + 1), top);
        (self.path[0], self.depth) = (top, 1);
    }

    /// The board at which it halted.
    pub(super) fn leaf(&self) -> &Node {
        &self.path[self.depth].0
    }

    /// Goes on to the next board that is complete or `is_leaf`. `pick` chooses one of some set
    /// bits, and each square that is tried takes one of the `steps`.
    #[inline(always)]
    pub(super) fn next(
        &mut self,
        rules: &Rules,
        steps: &mut u64,
        mut pick: impl FnMut(u64) -> usize,
        is_leaf: impl Fn(&Node) -> bool,
    ) -> Halt {
        while self.depth > 0 {
            let Some([(node, branch), (child, next)]) =
                self.path[self.depth - 1..].first_chunk_mut()
            else {
                unreachable!("each step down fills a row");
            };
            if branch.untried == 0 {
                self.depth -= 1;
                continue;
            }
            if *steps == 0 {
                return Halt::OutOfSteps;
            }
            *steps -= 1;
            let crossing = pick(branch.untried);
            branch.untried ^= 1 << crossing;
            *child = *node;
            if !child.place(branch.place(crossing), rules)
                || !child.passes_tests(node.open_lines(), rules)
            {
                continue;
            }
            if child.open_rows == 0 || is_leaf(child) {
                return Halt::Leaf;
            }
            *next = Branch::fewest(child, rules);
            self.depth += 1;
        }
        Halt::Finished
    }
}
