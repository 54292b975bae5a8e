//! A board at some place on a canvas, and what can be drawn on it.

use std::sync::{Arc, LazyLock};

use itertools::iproduct;
use tiny_skia::PathBuilder;

use super::canvas::{Canvas, Ink, Point, Stamp, Type, area, through};
use super::theme::{Color, FAINT_INK, SHADED_SQUARES, SQUARES};
use crate::board::{ChessSquare, Place, Size};

/// The side of a board that fills a picture.
const FULL_SIDE: usize = 560;
/// On a smaller square a crown is a smudge, and a disc reads better.
const SMALLEST_CROWN: f32 = 18.0;

/// On a square of side 100.
static CROWN: LazyLock<Arc<Stamp>> = LazyLock::new(|| {
    let tips = [(14., 32.), (31., 22.), (50., 18.), (69., 22.), (86., 32.)];
    let dips = [
        (25., 72.),
        (31., 53.),
        (42., 49.),
        (58., 49.),
        (69., 53.),
        (75., 72.),
    ];
    let mut path = through(itertools::interleave(dips, tips));
    path.close();
    tips.iter().for_each(|&(x, y)| path.push_circle(x, y, 6.0));
    path.push_rect(area((22.0, 76.0), (78.0, 86.0)));
    Stamp::new("queen".into(), path.finish().expect("it has points"))
});

#[derive(Clone)]
pub(super) struct BoardPainter {
    size: Size,
    /// The top left.
    pub(super) corner: Point,
    /// The side of a square.
    pub(super) cell: f32,
    /// With squares of side 1. The 1×1 board has none.
    dark_squares: Option<Arc<Stamp>>,
}

impl BoardPainter {
    /// About so wide, but with squares that are whole units, and no smaller than `least_cell`.
    pub(super) fn new(size: Size, side: usize, least_cell: usize) -> Self {
        let (n, mut path) = (size.get(), PathBuilder::new());
        for (row, column) in iproduct!(0..n, 0..n).filter(|&place| shade_of(place) == 1) {
            let (x, y) = (column as f32, row as f32);
            path.push_rect(area((x, y), (x + 1.0, y + 1.0)));
        }
        let stamp = |outline| Stamp::new(format!("squares{n}"), outline);
        Self {
            size,
            corner: (0.0, 0.0),
            cell: (side / n).max(least_cell) as f32,
            dark_squares: path.finish().map(stamp),
        }
    }

    pub(super) fn large(size: Size, least_cell: usize) -> Self {
        Self::new(size, FULL_SIDE, least_cell)
    }

    pub(super) fn at(&self, (x, y): Point) -> Self {
        Self {
            corner: (x.round(), y.round()),
            ..self.clone()
        }
    }

    pub(super) fn side(&self) -> f32 {
        self.cell * self.size.get() as f32
    }

    /// How much larger this board is than a board that fills a picture, if it is.
    pub(super) fn zoom(&self) -> f32 {
        (self.side() / FULL_SIDE as f32).max(1.0)
    }

    pub(super) fn center(&self, place: Place) -> Point {
        let (x, y) = self.top_left(place);
        (x + self.cell / 2.0, y + self.cell / 2.0)
    }

    pub(super) fn squares(&self, canvas: &mut Canvas) {
        let side = (self.side(), self.side());
        canvas.rectangle(self.corner, side, Ink::Fill(SQUARES[0]));
        if let Some(dark) = &self.dark_squares {
            canvas.stamp(dark, self.corner, self.cell, SQUARES[1]);
        }
    }

    pub(super) fn fill(&self, canvas: &mut Canvas, place: Place, color: Color) {
        canvas.rectangle(
            self.top_left(place),
            (self.cell, self.cell),
            Ink::Fill(color),
        );
    }

    pub(super) fn shade(&self, canvas: &mut Canvas, place: Place) {
        self.fill(canvas, place, SHADED_SQUARES[shade_of(place)]);
    }

    /// Round the squares from one corner to another.
    pub(super) fn outline(&self, canvas: &mut Canvas, from: Place, to: Place, ink: Ink) {
        let ((left, top), (right, bottom)) =
            (self.top_left(from), self.top_left((to.0 + 1, to.1 + 1)));
        canvas.rectangle((left, top), (right - left, bottom - top), ink);
    }

    pub(super) fn outline_row(&self, canvas: &mut Canvas, row: usize, color: Color) {
        let ink = Ink::Dashes(color, self.pen());
        self.outline(canvas, (row, 0), (row, self.size.get() - 1), ink);
    }

    pub(super) fn edge(&self, canvas: &mut Canvas) {
        let ink = Ink::Line(FAINT_INK, 1.0);
        canvas.rectangle(self.corner, (self.side(), self.side()), ink);
    }

    /// The edge, with ranks on the left and files below.
    pub(super) fn frame(&self, canvas: &mut Canvas) {
        self.edge(canvas);
        let style = Type::new((0.58 * self.cell).min(22.0 * self.zoom())).faint();
        for line in 0..self.size.get() {
            let (square, (x, y)) = (
                ChessSquare::at(self.size, (line, line)),
                self.center((line, line)),
            );
            let (left, below) = (
                self.corner.0 - style.size / 2.0,
                self.corner.1 + self.side(),
            );
            canvas.text(&square.rank().to_string(), (left, y), style.to_the_left());
            canvas.text(&square.file(), (x, below + style.size), style.centered());
        }
    }

    pub(super) fn queen(&self, canvas: &mut Canvas, place: Place, color: Color) {
        if self.cell < SMALLEST_CROWN {
            canvas.circle(self.center(place), 0.4 * self.cell, Ink::Fill(color));
        } else {
            canvas.stamp(&CROWN, self.top_left(place), self.cell / 100.0, color);
        }
    }

    pub(super) fn join(&self, canvas: &mut Canvas, ends: [Place; 2], color: Color) {
        canvas.line(
            ends.map(|end| self.center(end)),
            Ink::Line(color, self.pen()),
        );
    }

    /// The width of a line that should catch the eye.
    pub(super) fn pen(&self) -> f32 {
        (self.cell / 14.0).clamp(2.5, 6.0)
    }

    fn top_left(&self, (row, column): Place) -> Point {
        let (x, y) = self.corner;
        (x + column as f32 * self.cell, y + row as f32 * self.cell)
    }
}

/// 0 for a light square, as the top left is in chess, and 1 for a dark one.
fn shade_of((row, column): Place) -> usize {
    (row + column) % 2
}
