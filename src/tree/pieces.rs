//! Cuts a listing into pieces, in order, by filling the top rows one square at a time.
//!
//! On an open board the pieces are chunks, which the threads solve. Elsewhere a search from the top
//! down would be slow, so a faster one collects a board's solutions and they are sorted. A board
//! with too many is split on its first open row.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use super::chunk::{Chunk, is_chunk};
use super::node::Node;
use super::rules::Rules;
use super::scope::Scope;
use super::sort::{MOST_SOLUTIONS, sorted};
use super::task::Task;
use super::traversal::run_tasks;
use super::worker::Sink;
use crate::board::{MAX_SIZE, Solution, Span, Squares, ones};
use crate::runtime::Workers;

/// With no more open rows than this, few levels lie above the chunks, and none can be a long detour.
const FEW_OPEN_ROWS: usize = 20;
/// The most solutions collected at once at first: few, for a quick start. Later the room grows.
const FIRST_ROOM: usize = 1 << 5;
const PIECE_LEN: usize = 1 << 11;

/// Consecutive solutions.
pub(crate) enum Piece {
    Chunk(Box<Chunk>),
    Solved(Vec<Solution>),
}

/// Whether a listing from this board collects and sorts its solutions.
pub(crate) fn collects(root: &Node, rules: &Rules) -> bool {
    let is_empty = root.free() == rules.size().get().pow(2)
        && rules.constraints.attacks.table.is_none()
        && rules.tests.is_none();
    !rules.suit_lanes() || root.open() > FEW_OPEN_ROWS && !is_empty
}

/// What that takes, among at most so many boards: the lists of the threads, all of them in one, and that sorted.
pub(crate) fn collecting_bytes(scope: &Scope, boards: f64) -> f64 {
    match scope.root {
        Some(root) if collects(&root, &scope.rules) => {
            4.0 * boards.min(MOST_SOLUTIONS as f64) * size_of::<Solution>() as f64
        }
        _ => 0.0,
    }
}

/// A board that has been split on its first open row.
struct Level {
    node: Node,
    untried: u64,
    /// The solutions that had been collected by then.
    collected_before: u64,
}

pub(crate) struct Pieces {
    rules: Arc<Rules>,
    /// Whether solutions that cannot be canonical may be left out.
    nearly_canonical: bool,
    /// The threads that collect, if the pieces are not chunks.
    workers: Option<Workers>,
    root: Option<Node>,
    span: Span,
    path: Vec<Level>,
    collected: u64,
    /// For each depth, whether the last board there had too many solutions, as the next will then.
    crowded: [bool; MAX_SIZE + 1],
    sorted: std::vec::IntoIter<Solution>,
}

impl Pieces {
    pub(crate) fn new(
        root: Option<Node>,
        rules: Arc<Rules>,
        nearly_canonical: bool,
        workers: Workers,
    ) -> Self {
        Self {
            workers: root.filter(|root| collects(root, &rules)).map(|_| workers),
            root: root.and_then(|root| root.tested(&rules)),
            rules,
            nearly_canonical,
            span: Span::default(),
            path: Vec::new(),
            collected: 0,
            crowded: [false; _],
            sorted: Vec::new().into_iter(),
        }
    }

    /// Leaves out the pieces that lie outside a span. The first and the last may reach beyond it.
    pub(crate) fn within(self, span: Span) -> Self {
        Self { span, ..self }
    }

    /// The next piece. On a large board that can take hours to find, so `give_up` is asked often.
    pub(crate) fn next_unless(&mut self, give_up: &(dyn Fn() -> bool + Sync)) -> Option<Piece> {
        while !give_up() {
            if self.sorted.len() > 0 {
                return Some(Piece::Solved(
                    self.sorted.by_ref().take(PIECE_LEN).collect(),
                ));
            }
            let node = self.next_board()?;
            let is_taken_whole = match self.workers {
                // What is canonical is nearly settled by the first two rows.
                None if node.open_rows & 0b11 == 0 && is_chunk(&node, &self.rules) => {
                    return Some(Piece::Chunk(Box::new(Chunk::from_the_top(&node))));
                }
                None => false,
                Some(workers) => self.collect(&node, workers, give_up),
            };
            if !is_taken_whole {
                self.path.push(Level {
                    node,
                    untried: next_columns(&node) & self.span.columns_after(top_rows(&node)),
                    collected_before: self.collected,
                });
            }
        }
        None
    }

    fn next_board(&mut self) -> Option<Node> {
        if self.root.is_some() {
            return self.root.take();
        }
        loop {
            let level = self.path.last_mut()?;
            let Some(column) = ones(level.untried).next() else {
                let below = self.collected - level.collected_before;
                self.path.pop();
                self.crowded[self.path.len()] = below > self.room() as u64;
                continue;
            };
            level.untried ^= 1 << column;
            if let Some(mut child) = child(&level.node, column, &self.rules, self.nearly_canonical)
                && child.passes_tests(level.node.open_lines(), &self.rules)
            {
                return Some(child);
            }
        }
    }

    /// The most solutions to collect at once.
    fn room(&self) -> usize {
        self.collected
            .clamp(FIRST_ROOM as u64, MOST_SOLUTIONS as u64) as usize
    }

    /// Sorts all of a board's solutions, or says that they are too many.
    fn collect(
        &mut self,
        node: &Node,
        workers: Workers,
        give_up: &(dyn Fn() -> bool + Sync),
    ) -> bool {
        if self.crowded[self.path.len()] && node.open() > 0 {
            return false;
        }
        let (found, room) = (AtomicUsize::new(0), self.room());
        let too_many = || found.load(Relaxed) > room;
        let lists = run_tasks(
            workers,
            &self.rules,
            vec![(Task::new(node, &self.rules), ())],
            &|| too_many() || give_up(),
            |worker, task, (), list: &mut Vec<Solution>| {
                let mut keep = |solutions: &[Solution]| {
                    if found.fetch_add(solutions.len(), Relaxed) <= room {
                        list.extend_from_slice(solutions);
                    }
                };
                worker.run(task, Sink::List(&mut keep));
            },
        );
        if too_many() {
            return false;
        }
        let solutions = sorted(&itertools::concat(lists), node.open_rows);
        self.collected += solutions.len() as u64;
        self.sorted = solutions.into_iter();
        true
    }
}

/// The columns of the rows above the first open one.
fn top_rows(node: &Node) -> &[u8] {
    let columns = node.board.columns();
    &columns[..columns.len().min(node.open_rows.trailing_zeros() as usize)]
}

/// The free squares of a board's first open row.
pub(super) fn next_columns(node: &Node) -> u64 {
    node.free_by_row().next().unwrap_or(0)
}

/// The board with a queen on one of those, unless that is a dead end.
pub(super) fn child(
    node: &Node,
    column: usize,
    rules: &Rules,
    nearly_canonical: bool,
) -> Option<Node> {
    let row = node.open_rows.trailing_zeros() as usize;
    let child = node.with_queen((row, column), rules)?;
    if nearly_canonical && row < 2 {
        child.without(&smaller_images(&child.board), rules)
    } else {
        Some(child)
    }
}

/// The squares on which a queen would make some image smaller than a board that starts like this.
pub(super) fn smaller_images(board: &Solution) -> Squares {
    let last = board.size().get() - 1;
    match *board.columns() {
        // With a queen in the corner only the transpose competes, which goes on with the second column's row.
        [1, second, ..] => (0..second.into()).map(|row| (row, 1)).collect(),
        // An image starts with some border queen's distance from a corner, so none may be nearer than the first.
        _ => (0..usize::from(board.columns()[0] - 1))
            .flat_map(|near| [near, last - near])
            .flat_map(|line| [(0, line), (last, line), (line, 0), (line, last)])
            .collect(),
    }
}
