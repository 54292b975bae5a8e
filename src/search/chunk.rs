//! Cuts the search tree into chunks, in order. A chunk is every solution that starts with the same rows.

use crate::board::{MAX_SIZE, Size, Solution};

/// The most rows that a chunk leaves open: its free columns must fit a 16-bit lane.
pub(super) const MAX_OPEN: usize = 16;

/// For each row, the columns where a queen may stand.
type Allowed = [u64; MAX_SIZE];

/// The part of the search tree to walk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Region {
    /// Every solution.
    Whole,
    /// The solutions whose first queen is in the left half or the middle column.
    LeftHalf,
    /// Every canonical form, and the few other solutions that only a full comparison tells from one.
    NearlyCanonical,
}

/// A board with its top rows filled.
#[derive(Clone, Copy)]
pub(crate) struct Chunk {
    /// Zero in the open rows.
    pub(super) start: Solution,
    pub(super) open_rows: usize,
    /// The safe squares of each open row.
    pub(super) allowed: [u64; MAX_OPEN],
    pub(super) free_columns: u64,
}

impl Chunk {
    /// The column of the first row's queen, from 1.
    pub(crate) fn first_column(&self) -> usize {
        self.start.columns()[0].into()
    }
}

/// Whether open rows with these safe squares hold no more than some thousands of solutions: enough
/// to fill the vectors, and few enough to sort and format within the cache.
fn is_small(open_rows: &[u64]) -> bool {
    // A fit to measurements: of a row's safe squares, about a third outlive the other open rows' queens.
    let ways = |squares: &u64| f64::from(squares.count_ones()) / 3.0;
    open_rows.len() <= MAX_OPEN && open_rows.iter().map(ways).product::<f64>() < 2e7
}

/// A board part of the way down the tree.
#[derive(Clone, Copy)]
pub(super) struct Node {
    /// Zero in the open rows.
    pub(super) board: Solution,
    /// The first open row.
    pub(super) row: usize,
    allowed: Allowed,
    free_columns: u64,
}

impl Node {
    pub(super) fn root(size: Size, region: Region) -> Self {
        let mut allowed = [size.all_columns(); MAX_SIZE];
        if region != Region::Whole {
            allowed[0] = (1 << size.get().div_ceil(2)) - 1;
        }
        Self {
            board: Solution::from_valid_columns(size, []),
            row: 0,
            allowed,
            free_columns: size.all_columns(),
        }
    }

    /// The safe squares of the first open row.
    pub(super) fn safe(&self) -> u64 {
        self.allowed[self.row]
    }

    /// The board with one more queen, unless that leaves a row or a column with no safe square.
    pub(super) fn child(&self, column: usize, region: Region) -> Option<Self> {
        let (n, queen) = (self.board.size().get(), 1 << column);
        let mut child = Self {
            row: self.row + 1,
            free_columns: self.free_columns ^ queen,
            ..*self
        };
        child.board.padded_mut()[self.row] = column as u8 + 1;
        if region == Region::NearlyCanonical {
            bar_smaller_images(&child.board.columns()[..child.row], &mut child.allowed[..n]);
        }
        let later = &mut child.allowed[child.row..n];
        for (distance, squares) in (1..).zip(later.iter_mut()) {
            *squares &= !(queen | queen << distance | queen >> distance);
        }
        let covered = later.iter().fold(0, |all, squares| all | squares);
        (covered == child.free_columns && !later.contains(&0)).then_some(child)
    }

    /// This board as a chunk, if it is far enough down the tree.
    pub(super) fn as_chunk(&self) -> Option<Chunk> {
        let n = self.board.size().get();
        let open = &self.allowed[self.row..n];
        // A region is settled by the first two rows.
        (self.row >= n.min(2) && is_small(open)).then(|| {
            let mut allowed = [0; MAX_OPEN];
            allowed[..open.len()].copy_from_slice(open);
            Chunk {
                start: self.board,
                open_rows: open.len(),
                allowed,
                free_columns: self.free_columns,
            }
        })
    }
}

/// A depth-first walk of the top of the tree.
pub(crate) struct Chunks {
    region: Region,
    /// The boards on the way down, each with the squares that it has yet to try.
    path: Vec<(Node, u64)>,
}

impl Chunks {
    pub(crate) fn new(size: Size, region: Region) -> Self {
        let root = Node::root(size, region);
        Self {
            region,
            path: vec![(root, root.safe())],
        }
    }

    /// The next chunk. On a large board that can take hours to find, so `give_up` is asked at every step.
    pub(crate) fn next_unless(&mut self, give_up: impl Fn() -> bool) -> Option<Chunk> {
        while !give_up() {
            let (node, untried) = self.path.last_mut()?;
            let Some(column) = super::ones(*untried).next() else {
                self.path.pop();
                continue;
            };
            *untried ^= 1 << column;
            if let Some(child) = node.child(column, self.region) {
                match child.as_chunk() {
                    None => self.path.push((child, child.safe())),
                    chunk => return chunk,
                }
            }
        }
        None
    }
}

/// Bars the squares on which a queen would make some image smaller than a board that starts with `top`.
fn bar_smaller_images(top: &[u8], allowed: &mut [u64]) {
    let n = allowed.len();
    match *top {
        // An image starts with some border queen's distance from a corner, so none may be nearer than the first.
        [first] => {
            let margin = usize::from(first - 1);
            let sides = 1 | 1 << (n - 1);
            for near in 0..margin {
                allowed[near] &= !sides;
                allowed[n - 1 - near] &= !sides;
                allowed[n - 1] &= !(1 << near | 1 << (n - 1 - near));
            }
        }
        // With a queen in the corner only the transpose competes. It goes on with the second column's row.
        [1, second] => allowed[..second.into()]
            .iter_mut()
            .for_each(|squares| *squares &= !0b10),
        _ => {}
    }
}
