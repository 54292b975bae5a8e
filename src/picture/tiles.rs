//! Many boards in rows: a contact sheet, the members of a class, or a sheet of puzzles.

use itertools::Itertools;

use super::board::BoardPainter;
use super::canvas::{Canvas, Ink, Type};
use super::theme::{BLUE, INK};
use super::{Picture, position};
use crate::board::{Place, Position, Size, Solution, Squares};
use crate::error::counted;

const GAP: f32 = 28.0;
/// The shape that the whole should have, roughly.
const SLIDE: f32 = 1.6;

struct Tile {
    label: String,
    board: Position,
    /// Under the board.
    caption: String,
    /// The queens that stand out.
    marked: Vec<Place>,
}

impl Tile {
    fn of(label: String, solution: &Solution) -> Self {
        Self {
            label,
            board: solution.into(),
            caption: solution.to_string(),
            marked: Vec::new(),
        }
    }
}

pub(super) fn sheet(
    solutions: &[Solution],
    across: Option<usize>,
    center: Option<usize>,
) -> Picture {
    if let ([only], None) = (solutions, center) {
        return position::draw(&Position::from(only));
    }
    let tile = |(number, solution): (usize, _)| Tile::of(number.to_string(), solution);
    let tiles = (1..).zip(solutions).map(tile).collect_vec();
    let mut canvas = draw(
        &tiles,
        across.unwrap_or_else(|| best_across(tiles.len())),
        center,
    );
    if tiles.is_empty() {
        canvas.above("No solutions", Type::heading());
    } else if let Some(k) = center {
        let side = |tile: &Tile| Squares::center(tile.board.size(), k).len().isqrt();
        let sides = tiles.iter().map(side).unique().sorted();
        let sides = sides.map(|side| format!("{side}×{side}")).join(" or ");
        canvas.below(&format!("Shaded: the central {sides} block."), Type::note());
    }
    let title = counted(tiles.len() as u64, "solution");
    Picture { canvas, title }
}

pub(super) fn class(solution: &Solution) -> Picture {
    let (size, members) = (solution.size(), solution.class_members());
    // A queen that lies on no axis shows every symmetry by where it goes.
    let axes = Squares::long_diagonals(size);
    let followed = members[0].1.places().find(|&place| !axes.contains(place));
    let tiles = members.iter().map(|&(symmetry, solution)| Tile {
        marked: Vec::from_iter(followed.map(|place| symmetry.moves(place, size))),
        ..Tile::of(symmetry.to_string(), &solution)
    });
    let mut canvas = draw(&tiles.collect_vec(), 4, None);
    let count = counted(members.len() as u64, "solution");
    let title = format!("A class of {count}, {size}×{size}");
    canvas.above(&title, Type::heading());
    if followed.is_some() {
        let note = "Each symmetry is applied to the first board. The ring follows one queen.";
        canvas.below(note, Type::note());
    }
    Picture { canvas, title }
}

/// Each comes with a solution and the number of its completions.
pub(super) fn puzzles(puzzles: &[(Position, Option<Solution>, u64)], is_key: bool) -> Picture {
    let tile =
        |(number, (givens, solution, completions)): (usize, &(Position, Option<Solution>, u64))| {
            let (label, ways) = (number.to_string(), counted(*completions, "completion"));
            match solution.filter(|_| is_key) {
                None => Tile {
                    label,
                    board: givens.clone(),
                    caption: ways,
                    marked: Vec::new(),
                },
                Some(solution) => Tile {
                    marked: solution
                        .places()
                        .filter(|place| !givens.places().contains(place))
                        .collect(),
                    ..Tile::of(label, &solution)
                },
            }
        };
    let tiles = (1..).zip(puzzles).map(tile).collect_vec();
    // A sheet is printed upright.
    let mut canvas = draw(
        &tiles,
        tiles.len().isqrt().max(tiles.len().min(3)).max(1),
        None,
    );
    let (title, note) = match is_key {
        true => (
            "Answers",
            "The blue queens were to be found. A puzzle with several completions shows one of them.",
        ),
        false => (
            "Puzzles",
            "Add queens until each row has one, and no two share a column or a diagonal.",
        ),
    };
    canvas.above(title, Type::heading());
    canvas.below(note, Type::note());
    Picture {
        canvas,
        title: title.into(),
    }
}

/// Near the shape of a slide, with few gaps in the last row.
fn best_across(tiles: usize) -> usize {
    let badness = |&across: &usize| {
        let rows = tiles.div_ceil(across);
        let gaps = 1.0 - tiles as f32 / (rows * across) as f32;
        let shape = 0.8 * across as f32 / rows as f32 / SLIDE;
        shape.max(1.0 / shape) + 3.0 * gaps
    };
    let best = (1..=tiles).min_by(|a, b| badness(a).total_cmp(&badness(b)));
    best.unwrap_or(1)
}

fn draw(tiles: &[Tile], across: usize, center: Option<usize>) -> Canvas {
    let sizes = tiles.iter().map(|tile| tile.board.size()).unique();
    let least_cell = |size: Size| if size.get() > 32 { 8 } else { 14 };
    let boards = sizes.map(|size| (size, BoardPainter::new(size, 200, least_cell(size))));
    let boards: hashbrown::HashMap<_, _> = boards.collect();
    let side = boards.values().map(BoardPainter::side).fold(0.0, f32::max);
    let label = Type::new(19.0 * (side / 200.0).sqrt());
    let caption = Type::new(label.size * 0.85).faint();

    let mut canvas = Canvas::default();
    for row in tiles.chunks(across) {
        let [.., top] = canvas.edges();
        for (place, tile) in row.iter().enumerate() {
            let left = place as f32 * (side + GAP);
            let below_label = canvas.paragraph(&tile.label, (left, top), side, label);
            let board = boards[&tile.board.size()].at((left, below_label + 4.0));
            draw_one(&mut canvas, &board, tile, center);
            let below_board = (left, board.corner.1 + board.side() + 5.0);
            canvas.paragraph(&tile.caption, below_board, side, caption);
        }
        canvas.space_below(GAP / 2.0);
    }
    canvas
}

fn draw_one(canvas: &mut Canvas, board: &BoardPainter, tile: &Tile, center: Option<usize>) {
    board.squares(canvas);
    let block = center.map_or(Squares::NONE, |k| Squares::center(tile.board.size(), k));
    block.places().for_each(|place| board.shade(canvas, place));
    if let Some((from, to)) = block.places().minmax().into_option() {
        board.outline(canvas, from, to, Ink::Line(INK, 1.5));
    }
    board.edge(canvas);
    for place in tile.board.places() {
        let is_marked = tile.marked.contains(&place);
        board.queen(canvas, place, if is_marked { BLUE } else { INK });
        if is_marked && tile.marked.len() == 1 {
            let radius = (0.62 * board.cell).max(board.side() / 20.0);
            canvas.circle(board.center(place), radius, Ink::Line(BLUE, board.pen()));
        }
    }
}
