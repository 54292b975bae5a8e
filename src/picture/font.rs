//! Letters as outlines, from the embedded DejaVu Sans.

use std::sync::{Arc, LazyLock, Mutex};

use hashbrown::HashMap;
use tiny_skia::PathBuilder;
use ttf_parser::{Face, OutlineBuilder};

use super::canvas::Stamp;

/// The font's units in a size of 1.
pub(super) const EM: f32 = 2048.0;

#[derive(Clone)]
struct Glyph {
    /// A space has none.
    stamp: Option<Arc<Stamp>>,
    advance: f32,
}

/// Each letter with its distance from the start, and the width of them all, in the font's units.
pub(super) fn set(text: &str) -> (Vec<(f32, Arc<Stamp>)>, f32) {
    static GLYPHS: LazyLock<Mutex<HashMap<char, Glyph>>> = LazyLock::new(Mutex::default);
    let mut glyphs = GLYPHS.lock().expect("loading a glyph does not panic");
    let (mut letters, mut width) = (Vec::new(), 0.0);
    for letter in text.chars() {
        let glyph = glyphs.entry(letter).or_insert_with(|| load(letter));
        letters.extend(glyph.stamp.clone().map(|stamp| (width, stamp)));
        width += glyph.advance;
    }
    (letters, width)
}

pub(super) fn width(text: &str, size: f32) -> f32 {
    set(text).1 * size / EM
}

/// Lines no wider than `most`. A word that is wider by itself is cut.
pub(super) fn wrap(text: &str, size: f32, most: f32) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    let extend = |lines: &mut Vec<String>, gap: &str, part: &str| match lines.last_mut() {
        Some(line) if width(&[line, gap, part].concat(), size) <= most => line.extend([gap, part]),
        _ => lines.push(part.to_owned()),
    };
    for word in text.split_whitespace() {
        if width(word, size) <= most {
            extend(&mut lines, " ", word);
        } else {
            for (place, letter) in word.chars().enumerate() {
                let gap = if place == 0 { " " } else { "" };
                extend(&mut lines, gap, &letter.to_string());
            }
        }
    }
    lines
}

/// A letter that the font lacks comes out as a box.
fn load(letter: char) -> Glyph {
    let font = Face::parse(dejavu::sans::regular(), 0).expect("the embedded font is valid");
    let id = font.glyph_index(letter).unwrap_or_default();
    let mut pen = Pen(PathBuilder::new());
    let outline = font.outline_glyph(id, &mut pen).and(pen.0.finish());
    Glyph {
        stamp: outline.map(|outline| Stamp::new(format!("g{}", id.0), outline)),
        advance: font.glyph_hor_advance(id).unwrap_or_default().into(),
    }
}

/// In a font, y goes up.
struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, -y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, -y1, x, -y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, -y1, x2, -y2, x, -y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
