//! A canvas as SVG.

use std::collections::BTreeMap;
use std::fmt::{self, Write};
use std::sync::Arc;

use itertools::Itertools;
use tiny_skia::{Path, PathSegment};

use super::canvas::{Canvas, Ink, Mark, Stamp};
use super::font::{self, EM};
use super::theme::{Color, PAPER};

/// The outlines that are defined once and then used, by name.
type Stamps = BTreeMap<String, Arc<Stamp>>;

pub(super) fn document(canvas: &Canvas, title: &str) -> String {
    let (page, mut stamps) = (canvas.page(), Stamps::new());
    let marks = canvas.marks.iter().map(|mark| element(mark, &mut stamps));
    let marks = marks.collect::<String>();
    let definitions = stamps
        .iter()
        .map(|(name, stamp)| format!("<path id=\"{name}\" d=\"{}\"/>\n", data(&stamp.outline)));
    let (x, y, width, height) = (page.x(), page.y(), page.width(), page.height());
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         width=\"{width}\" height=\"{height}\" viewBox=\"{x} {y} {width} {height}\" role=\"img\" \
         stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
         <title>{}</title>\n<defs>\n{}</defs>\n\
         <rect x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" fill=\"{PAPER}\"/>\n{marks}</svg>\n",
        escaped(title),
        definitions.format("")
    )
}

fn element(mark: &Mark, stamps: &mut Stamps) -> String {
    let mut link = |stamp: &Arc<Stamp>| {
        stamps.insert(stamp.name.clone(), Arc::clone(stamp));
        format!("xlink:href=\"#{}\"", stamp.name)
    };
    let placed = |(x, y), scale: f32| {
        let (x, y) = (rounded(x), rounded(y));
        format!("transform=\"translate({x} {y}) scale({scale})\"")
    };
    match mark {
        Mark::Shape(outline, ink) => format!("<path d=\"{}\" {ink}/>\n", data(outline)),
        Mark::Stamp(stamp, origin, scale, color) => {
            let (link, placed) = (link(stamp), placed(*origin, *scale));
            format!("<use {link} {placed} fill=\"{color}\"/>\n")
        }
        Mark::Text(text, start, size, color) => {
            let letters = font::set(text).0.into_iter();
            let letters = letters.map(|(x, stamp)| format!("<use {} x=\"{x}\"/>", link(&stamp)));
            format!(
                "<g aria-label=\"{}\" {} fill=\"{color}\">{}</g>\n",
                escaped(text),
                placed(*start, size / EM),
                letters.format("")
            )
        }
    }
}

fn data(outline: &Path) -> String {
    let mut data = String::new();
    for segment in outline.segments() {
        let (command, points) = match segment {
            PathSegment::MoveTo(to) => ('M', vec![to]),
            PathSegment::LineTo(to) => ('L', vec![to]),
            PathSegment::QuadTo(by, to) => ('Q', vec![by, to]),
            PathSegment::CubicTo(first, second, to) => ('C', vec![first, second, to]),
            PathSegment::Close => ('Z', vec![]),
        };
        let numbers = points.iter().flat_map(|point| [point.x, point.y]);
        let _ = write!(data, "{command}{}", numbers.map(rounded).format(" "));
    }
    data
}

/// Adding zero turns -0 into 0.
fn rounded(number: f32) -> f32 {
    (number * 100.0).round() / 100.0 + 0.0
}

/// XML has no way at all to write control characters, or the last two of the first plane.
fn escaped(text: &str) -> String {
    let escape = |letter: char| match letter {
        '&' | '<' | '>' | '"' => format!("&#{};", u32::from(letter)),
        '\0'..' ' | '\u{fffe}' | '\u{ffff}' => '\u{fffd}'.into(),
        _ => letter.into(),
    };
    text.chars().map(escape).collect()
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}", self.0.iter().format(""))
    }
}

impl fmt::Display for Ink {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Fill(color) => write!(f, "fill=\"{color}\""),
            Self::Line(color, width) => {
                let width = rounded(width);
                write!(
                    f,
                    "fill=\"none\" stroke=\"{color}\" stroke-width=\"{width}\""
                )
            }
            Self::Dashes(color, width) => {
                let (line, dash) = (Self::Line(color, width), rounded(Self::DASH * width));
                write!(f, "{line} stroke-dasharray=\"{dash}\"")
            }
        }
    }
}
