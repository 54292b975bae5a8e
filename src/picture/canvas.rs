//! A list of marks. The page grows to hold them, so nothing can be clipped.

use std::sync::Arc;

use tiny_skia::{Path, PathBuilder, Rect};

use super::font;
use super::theme::{Color, FAINT_INK, INK};

/// Of the page round the marks.
const MARGIN: f32 = 20.0;
/// From one line of text to the next, and the height of a digit, in a size of 1.
const LEADING: f32 = 1.35;
const DIGIT_HEIGHT: f32 = 0.73;

/// x to the right, and y down.
pub(super) type Point = (f32, f32);

#[derive(Clone, Copy)]
pub(super) enum Ink {
    Fill(Color),
    /// A line's colour and width.
    Line(Color, f32),
    Dashes(Color, f32),
}

/// An outline that is drawn many times. Two stamps of one name are the same.
pub(super) struct Stamp {
    pub(super) name: String,
    pub(super) outline: Path,
}

#[derive(Clone)]
pub(super) enum Mark {
    Shape(Path, Ink),
    /// A stamp, with its origin and scale.
    Stamp(Arc<Stamp>, Point, f32, Color),
    /// Text, with the left end of its baseline, and its size.
    Text(String, Point, f32, Color),
}

#[derive(Clone, Copy)]
pub(super) struct Type {
    pub(super) size: f32,
    pub(super) color: Color,
    /// How much of the text lies left of its point.
    anchor: f32,
}

#[derive(Clone, Default)]
pub(super) struct Canvas {
    pub(super) marks: Vec<Mark>,
    bounds: Option<Rect>,
}

impl Ink {
    /// A dash, and a gap, in widths of the line.
    pub(super) const DASH: f32 = 3.0;
}

impl Stamp {
    pub(super) fn new(name: String, outline: Path) -> Arc<Self> {
        Arc::new(Self { name, outline })
    }
}

impl Type {
    pub(super) fn new(size: f32) -> Self {
        Self {
            size,
            color: INK,
            anchor: 0.0,
        }
    }

    pub(super) fn heading() -> Self {
        Self::new(24.0)
    }

    pub(super) fn note() -> Self {
        Self::new(17.0).faint()
    }

    pub(super) fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub(super) fn faint(self) -> Self {
        self.colored(FAINT_INK)
    }

    pub(super) fn centered(self) -> Self {
        Self {
            anchor: 0.5,
            ..self
        }
    }

    pub(super) fn to_the_left(self) -> Self {
        Self {
            anchor: 1.0,
            ..self
        }
    }

    pub(super) fn leading(self) -> f32 {
        self.size * LEADING
    }
}

impl Canvas {
    /// What the marks cover with a margin round it, in whole units.
    pub(super) fn page(&self) -> Rect {
        let [left, top, right, bottom] = self.edges();
        area(
            ((left - MARGIN).floor(), (top - MARGIN).floor()),
            ((right + MARGIN).ceil(), (bottom + MARGIN).ceil()),
        )
    }

    /// Left, top, right and bottom.
    pub(super) fn edges(&self) -> [f32; 4] {
        let edges = |all: Rect| [all.left(), all.top(), all.right(), all.bottom()];
        self.bounds.map_or([0.0; 4], edges)
    }

    pub(super) fn rectangle(&mut self, (x, y): Point, (width, height): Point, ink: Ink) {
        let outline = PathBuilder::from_rect(area((x, y), (x + width, y + height)));
        self.shape(Some(outline), ink);
    }

    pub(super) fn circle(&mut self, (x, y): Point, radius: f32, ink: Ink) {
        self.shape(PathBuilder::from_circle(x, y, radius), ink);
    }

    /// A line through the points, or with `Ink::Fill` what it encloses.
    pub(super) fn line(&mut self, points: impl IntoIterator<Item = Point>, ink: Ink) {
        self.shape(through(points).finish(), ink);
    }

    pub(super) fn cross(&mut self, (x, y): Point, reach: f32, ink: Ink) {
        for rise in [reach, -reach] {
            self.line([(x - reach, y - rise), (x + reach, y + rise)], ink);
        }
    }

    pub(super) fn stamp(&mut self, stamp: &Arc<Stamp>, (x, y): Point, scale: f32, color: Color) {
        let own = stamp.outline.bounds();
        self.cover(
            (x + own.left() * scale, y + own.top() * scale),
            (x + own.right() * scale, y + own.bottom() * scale),
        );
        self.marks
            .push(Mark::Stamp(Arc::clone(stamp), (x, y), scale, color));
    }

    /// Draws text with `y` half way up its digits, and gives the width.
    pub(super) fn text(&mut self, text: &str, (x, y): Point, style: Type) -> f32 {
        let width = font::width(text, style.size);
        let (left, half) = (x - style.anchor * width, style.leading() / 2.0);
        self.cover((left, y - half), (left + width, y + half));
        let start = (left, y + style.size * DIGIT_HEIGHT / 2.0);
        self.marks
            .push(Mark::Text(text.to_owned(), start, style.size, style.color));
        width
    }

    /// Wraps text to a width, from `top` down, and gives the bottom.
    pub(super) fn paragraph(
        &mut self,
        text: &str,
        (x, top): Point,
        width: f32,
        style: Type,
    ) -> f32 {
        let lines = font::wrap(text, style.size, width);
        lines.iter().fold(top, |top, line| {
            self.text(line, (x, top + style.leading() / 2.0), style);
            top + style.leading()
        })
    }

    /// A paragraph over all that is there.
    pub(super) fn above(&mut self, text: &str, style: Type) {
        let (width, style) = self.fitted(style);
        let lines = font::wrap(text, style.size, width).len() as f32;
        let [left, top, ..] = self.edges();
        let top = top - style.size / 2.0 - lines * style.leading();
        self.paragraph(text, (left, top), width, style);
    }

    pub(super) fn space_below(&mut self, space: f32) {
        let [left, .., bottom] = self.edges();
        self.cover((left, bottom), (left, bottom + space));
    }

    /// A paragraph under all that is there.
    pub(super) fn below(&mut self, text: &str, style: Type) {
        let (width, style) = self.fitted(style);
        let [left, .., bottom] = self.edges();
        self.paragraph(text, (left, bottom + style.size / 4.0), width, style);
    }

    /// A large picture is shrunk to fit a slide, so its words must be larger to start with.
    fn fitted(&self, mut style: Type) -> (f32, Type) {
        let [left, _, right, _] = self.edges();
        let width = right - left;
        style.size *= (width / 1100.0).clamp(1.0, 3.0);
        (width.max(420.0), style)
    }

    /// An outline with too few points is none, and leaves no mark.
    fn shape(&mut self, outline: Option<Path>, ink: Ink) {
        let Some(outline) = outline else { return };
        let own = outline.bounds();
        self.cover((own.left(), own.top()), (own.right(), own.bottom()));
        self.marks.push(Mark::Shape(outline, ink));
    }

    pub(super) fn cover(&mut self, from: Point, to: Point) {
        let [left, top, right, bottom] = match self.bounds {
            Some(_) => self.edges(),
            None => [from.0, from.1, to.0, to.1],
        };
        self.bounds = Some(area(
            (left.min(from.0), top.min(from.1)),
            (right.max(to.0), bottom.max(to.1)),
        ));
    }
}

pub(super) fn area((left, top): Point, (right, bottom): Point) -> Rect {
    Rect::from_ltrb(left, top, right, bottom).expect("the corners are finite and in order")
}

pub(super) fn through(points: impl IntoIterator<Item = Point>) -> PathBuilder {
    let mut path = PathBuilder::new();
    for (x, y) in points {
        if path.is_empty() {
            path.move_to(x, y);
        } else {
            path.line_to(x, y);
        }
    }
    path
}
