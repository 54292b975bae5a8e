//! How often each square has a queen, in colour and in figures.

use itertools::{Itertools, iproduct};

use super::board::BoardPainter;
use super::canvas::{Canvas, Ink, Point, Type};
use super::theme::{Color, FAINT_INK, SQUARES};
use super::{Picture, font};
use crate::board::Size;
use crate::error::counted;

const SMALLEST_TYPE: f32 = 13.0;
const KEY_BANDS: u8 = 56;

/// With an estimate of the total, the counts are only in proportion.
pub(super) fn draw(size: Size, counts: &[Vec<u128>], estimated: Option<f64>) -> Picture {
    let (mut canvas, board) = (Canvas::default(), BoardPainter::large(size, 36));
    let all = counts.iter().flatten().copied();
    let (least, most) = all.minmax().into_option().unwrap_or_default();
    // Every solution has one queen in the first row.
    let total = counts[0]
        .iter()
        .fold(0, |sum: u128, &count| sum.saturating_add(count));
    let fitting =
        |widest: &str| (0.82 * board.cell / font::width(widest, 1.0)).min(0.36 * board.cell);
    let in_percent = estimated.is_some() || fitting(&most.to_string()) < SMALLEST_TYPE;
    let figure = |count: u128| match 100.0 * count as f64 / total.max(1) as f64 {
        _ if !in_percent || count == 0 => count.to_string(),
        percent @ 9.95.. => format!("{percent:.0}"),
        percent => format!("{percent:.1}"),
    };
    let style = Type::new(fitting(&figure(most)).min(30.0)).centered();

    for place in iproduct!(0..size.get(), 0..size.get()) {
        let count = counts[place.0][place.1];
        let color = Color::heat((count - least) as f32 / (most - least).max(1) as f32);
        board.fill(&mut canvas, place, color);
        let style = style.colored(color.contrasting());
        canvas.text(&figure(count), board.center(place), style);
    }
    for line in 1..size.get() {
        let (at, ink) = (line as f32 * board.cell, Ink::Line(SQUARES[1], 1.0));
        canvas.line([(at, 0.0), (at, board.side())], ink);
        canvas.line([(0.0, at), (board.side(), at)], ink);
    }
    board.frame(&mut canvas);
    if least < most {
        let unit = if in_percent { "%" } else { "" };
        key(
            &mut canvas,
            (board.side(), board.side()),
            board.zoom(),
            [most, least].map(|count| figure(count) + unit),
        );
    }
    let what = if in_percent {
        "Percentage of solutions"
    } else {
        "Solutions"
    };
    let title = format!("{what} with a queen on each square");
    canvas.above(&title, Type::heading());
    let whole = match estimated {
        Some(total) => {
            format!("Estimates, out of about {total:.2e} solutions on the {size}×{size} board.")
        }
        None => format!(
            "Out of {} on the {size}×{size} board.",
            counted(total, "solution")
        ),
    };
    canvas.below(&whole, Type::note());
    Picture { canvas, title }
}

/// The ramp beside a map of some width and height, with the figures at its top and its bottom.
pub(super) fn key(canvas: &mut Canvas, (right, height): Point, zoom: f32, ends: [String; 2]) {
    let width = 22.0 * zoom;
    let left = right + width;
    // Each band reaches the bottom, so that no seam shows between two.
    for band in 0..KEY_BANDS {
        let top = height * f32::from(band) / f32::from(KEY_BANDS);
        let color = Color::heat(1.0 - f32::from(band) / f32::from(KEY_BANDS - 1));
        canvas.rectangle((left, top), (width, height - top), Ink::Fill(color));
    }
    canvas.rectangle((left, 0.0), (width, height), Ink::Line(FAINT_INK, 1.0));
    let style = Type::new(18.0 * zoom);
    for (end, y) in ends
        .iter()
        .zip([style.size / 2.0, height - style.size / 2.0])
    {
        canvas.text(end, (left + 1.4 * width, y), style);
    }
}
