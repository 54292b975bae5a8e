//! Chunks: boards with so few open rows that the vector search can finish them.

use itertools::Itertools;

use super::node::Node;
use super::rules::Rules;
use crate::board::ones;

/// The most rows that a chunk leaves open: its free columns must fit a 16-bit lane.
pub(crate) const MAX_OPEN: usize = 16;

pub(crate) struct Chunk {
    pub(super) node: Node,
    /// First the open rows, in the order in which to fill them.
    rows: [usize; MAX_OPEN],
}

impl Chunk {
    /// The chunk's keys then sort as its solutions do.
    pub(super) fn from_the_top(node: &Node) -> Self {
        let mut rows = [0; _];
        rows.iter_mut().set_from(ones(node.open_rows));
        Self { node: *node, rows }
    }

    /// Central rows and those with few free squares go first, which saves a third of the time.
    pub(super) fn in_any_order(node: &Node) -> Self {
        let mut chunk = Self::from_the_top(node);
        let freedom = |&row: &usize| node.squares[row].count_ones() as usize + node.off_center(row);
        chunk.rows[..node.open()].sort_by_key(freedom);
        chunk
    }

    pub(super) fn rows(&self) -> &[usize] {
        &self.rows[..self.node.open()]
    }
}

/// Whether a board has no more than some thousands of solutions: enough to fill the vectors, and
/// few enough to sort and format within the cache.
#[inline(always)]
pub(super) fn is_chunk(node: &Node, rules: &Rules) -> bool {
    // A fit to measurements: of a row's safe squares, about a third outlive the other open rows' queens.
    let ways = |squares: u64| f64::from(squares.count_ones()) / 3.0;
    // The lanes do not see three queens in line, so they come in later if that is to prune.
    let most = if rules.constraints.no_three_in_line {
        3e4
    } else {
        2e7
    };
    node.open() <= MAX_OPEN && node.free_by_row().map(ways).product::<f64>() < most
}

/// Whether it is a chunk with enough left to try to pay for setting up the vectors.
#[inline(always)]
pub(super) fn is_worth_lanes(node: &Node, rules: &Rules) -> bool {
    let open = node.open();
    rules.suit_lanes() && open <= MAX_OPEN && node.free() >= 2 * open + 16 && is_chunk(node, rules)
}
