//! The search tree: a node for each board that a search reaches, in the order of the search.

use itertools::{Itertools, izip};

use super::board::BoardPainter;
use super::canvas::{Canvas, Ink, Point, Type};
use super::theme::{ALARM, BLUE, INK, PAPER, RULE};
use super::{Picture, font};
use crate::board::ChessSquare;
use crate::error::Error;
use crate::runtime::Settings;
use crate::strategy::{Reason, Step, Trace};

/// More would be illegible.
const MOST_BOARDS: usize = 1000;
/// Up to this size, and this many nodes side by side, a node is a board. Otherwise a node is a name.
const LARGEST_BOARDS: usize = 8;
const MOST_BOARDS_ACROSS: f32 = 14.0;

#[derive(Default)]
struct Node {
    /// The last queen is the node's own, except at the root.
    queens: Vec<ChessSquare>,
    children: Vec<usize>,
    depth: usize,
    /// In places from the root, or until that is known, from its parent.
    x: f32,
    is_dead_end: bool,
    is_duplicate: bool,
    leads_to_solution: bool,
}

/// How a node is drawn.
struct Look {
    board: Option<BoardPainter>,
    /// The width and height of a node, and of its place.
    shape: Point,
    pitch: Point,
    style: Type,
}

pub(super) fn draw(trace: &Trace, settings: &Settings) -> Result<Picture, Error> {
    let (mut nodes, outcome) = grow(trace, settings)?;
    let contour = spread(&mut nodes, 0);
    for parent in 0..nodes.len() {
        for child in nodes[parent].children.clone() {
            nodes[child].x += nodes[parent].x;
        }
    }
    let (left, right) = contour
        .iter()
        .fold((0.0, 0.0), |all, level| union(all, *level));
    let (look, mut canvas) = (Look::new(trace, right - left + 1.0), Canvas::default());

    // The ways to solutions go on top.
    let edges = nodes.iter().flat_map(|parent| {
        parent
            .children
            .iter()
            .map(|&child| (&nodes[child], look.center(parent)))
            .collect_vec()
    });
    for (child, (x, y)) in edges.sorted_by_key(|(child, _)| child.leads_to_solution) {
        let ((to_x, to_y), half) = (look.center(child), look.shape.1 / 2.0);
        let ink = match child.leads_to_solution {
            true => Ink::Line(BLUE, 4.0),
            false => Ink::Line(RULE, 1.5),
        };
        canvas.line([(x, y + half), (to_x, to_y - half)], ink);
    }
    nodes.iter().for_each(|node| look.draw(&mut canvas, node));
    let margin = canvas.edges()[0] - look.style.size;
    for (depth, name) in (1_u8..).zip(level_names(&nodes, contour.len())) {
        let place = (margin, f32::from(depth) * look.pitch.1);
        canvas.text(&name, place, look.style.faint().to_the_left());
    }
    canvas.space_below(16.0);
    let title = trace.heading();
    canvas.above(&title, Type::heading());
    canvas.below(&outcome, Type::new(17.0));
    let has_duplicates = nodes.iter().any(|node| node.is_duplicate);
    let key = format!(
        "Rows count from the top, and the search goes from left to right. A cross marks a dead end, {}\
         and a thick line the way to a solution.",
        if has_duplicates {
            "= a duplicate, "
        } else {
            ""
        }
    );
    canvas.below(&key, Type::note());
    Ok(Picture { canvas, title })
}

/// The nodes, each after its parent, and how the search ended.
fn grow(trace: &Trace, settings: &Settings) -> Result<(Vec<Node>, String), Error> {
    let mut nodes = vec![Node {
        queens: trace.given.clone(),
        ..Node::default()
    }];
    let mut path = vec![0];
    let tally = trace.for_each_step(settings, |step, stage| {
        let (last, next) = (path[path.len() - 1], nodes.len());
        match step {
            Step::Place { .. } if next == MOST_BOARDS => {
                return Err(trace.too_long("the tree would have over 1,000 boards", stage));
            }
            Step::Place { .. } => {
                nodes[last].children.push(next);
                nodes.push(Node {
                    queens: stage.queens.clone(),
                    depth: path.len(),
                    ..Node::default()
                });
                path.push(next);
            }
            Step::Reject { .. } => {}
            Step::Backtrack { reason, .. } => {
                nodes[last].is_dead_end = matches!(reason, Reason::DeadEnd(_));
                path.pop();
            }
            Step::Solution {
                is_duplicate: true, ..
            } => nodes[last].is_duplicate = true,
            Step::Solution { .. } => {
                path.iter()
                    .for_each(|&node| nodes[node].leads_to_solution = true);
            }
        }
        Ok(())
    })?;
    nodes[0].is_dead_end = tally.is_finished && tally.placements + tally.solutions == 0;
    Ok((nodes, trace.outcome(&tally)))
}

/// Sets the children's subtrees as close together as they can be, and centres them under the node.
/// Gives the leftmost and rightmost place at each depth, from the node's own down.
fn spread(nodes: &mut [Node], parent: usize) -> Vec<(f32, f32)> {
    let (children, mut contour) = (nodes[parent].children.clone(), Vec::<(f32, f32)>::new());
    for &child in &children {
        let own = spread(nodes, child);
        let shifts = izip!(&contour, &own).map(|(before, own)| before.1 + 1.0 - own.0);
        let x = shifts.fold(0.0, f32::max);
        nodes[child].x = x;
        let own = own.into_iter().map(|(left, right)| (left + x, right + x));
        contour = contour
            .into_iter()
            .zip_longest(own)
            .map(|both| both.reduce(union))
            .collect();
    }
    let middle = children.last().map_or(0.0, |&last| nodes[last].x / 2.0);
    children.iter().for_each(|&child| nodes[child].x -= middle);
    let centered = contour
        .iter()
        .map(|(left, right)| (left - middle, right - middle));
    [(0.0, 0.0)].into_iter().chain(centered).collect()
}

fn union(a: (f32, f32), b: (f32, f32)) -> (f32, f32) {
    (a.0.min(b.0), a.1.max(b.1))
}

/// Below the root: their rows if each level has one, and else the numbers of their queens.
fn level_names(nodes: &[Node], levels: usize) -> Vec<String> {
    let row = |depth| {
        let level = nodes.iter().filter(|node| node.depth == depth);
        let mut rows = level.filter_map(|node| Some(node.queens.last()?.row()));
        rows.all_equal_value().ok().map(|row| format!("row {row}"))
    };
    let queen = |depth| format!("queen {}", nodes[0].queens.len() + depth);
    let rows: Option<_> = (1..levels).map(row).collect();
    rows.unwrap_or_else(|| (1..levels).map(queen).collect())
}

impl Look {
    fn new(trace: &Trace, across: f32) -> Self {
        let (size, style) = (trace.size, Type::new(19.0));
        if size.get() <= LARGEST_BOARDS && across <= MOST_BOARDS_ACROSS {
            let board = BoardPainter::new(size, 84, 10);
            let side = board.side();
            return Self {
                board: Some(board),
                shape: (side, side),
                pitch: (side + 24.0, side + 40.0),
                style,
            };
        }
        let longest = ChessSquare::at(size, (0, size.get() - 1)).to_string().len();
        let width = font::width(&format!("m{}", "0".repeat(longest - 1)), style.size).ceil() + 6.0;
        Self {
            board: None,
            shape: (width, 28.0),
            pitch: (width + 6.0, if size.get() > 12 { 50.0 } else { 66.0 }),
            style,
        }
    }

    fn center(&self, node: &Node) -> Point {
        (
            (node.x * self.pitch.0).round(),
            node.depth as f32 * self.pitch.1,
        )
    }

    fn draw(&self, canvas: &mut Canvas, node: &Node) {
        let ((x, y), (width, height)) = (self.center(node), self.shape);
        let corner = (x - width / 2.0, y - height / 2.0);
        let own = node.queens.last().filter(|_| node.depth > 0);
        if let Some(board) = &self.board {
            let board = board.at(corner);
            board.squares(canvas);
            own.inspect(|own| board.shade(canvas, own.place()));
            board.edge(canvas);
            if node.leads_to_solution {
                canvas.rectangle(board.corner, self.shape, Ink::Line(BLUE, 3.0));
            }
            for queen in &node.queens {
                board.queen(canvas, queen.place(), INK);
            }
        } else if let Some(own) = own {
            let ground = if node.leads_to_solution { BLUE } else { PAPER };
            canvas.rectangle(corner, self.shape, Ink::Line(RULE, 2.0));
            canvas.rectangle(corner, self.shape, Ink::Fill(ground));
            let style = self.style.centered().colored(ground.contrasting());
            canvas.text(&own.to_string(), (x, y), style);
        } else {
            canvas.circle((x, y + height / 2.0), 8.0, Ink::Fill(INK));
        }
        if node.is_duplicate {
            canvas.text("=", (x, y + height / 2.0 + 11.0), self.style.centered());
        }
        if node.is_dead_end {
            canvas.cross((x, y + height / 2.0 + 11.0), 5.0, Ink::Line(ALARM, 3.0));
        }
    }
}
