//! A canvas as pixels, and as PNG.

use tiny_skia::{
    FillRule, LineCap, LineJoin, Paint, Path, Pixmap, Point, Rect, Stroke, StrokeDash, Transform,
};

use super::canvas::{Canvas, Ink, Mark};
use super::font::{self, EM};
use super::theme::{Color, PAPER};

/// A pixel takes four bytes while it is drawn, and many viewers give up not far past this.
const MOST_PIXELS: f32 = 64e6;
/// Pixels to a unit, for a picture that stays sharp on a projector.
const FINE: f32 = 2.0;

pub(super) fn png(canvas: &Canvas) -> Vec<u8> {
    let page = canvas.page();
    let scale = FINE.min((MOST_PIXELS / (page.width() * page.height())).sqrt());
    let pixmap = pixels(canvas, page, scale);
    let (width, height) = (pixmap.width(), pixmap.height());
    // Every pixel is opaque.
    let (mut bytes, mut place) = (pixmap.take(), 0_usize);
    bytes.retain(|_| {
        place += 1;
        !place.is_multiple_of(4)
    });
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgb);
    // Flat colours pack well without a search for the best filter.
    encoder.set_filter(png::Filter::Up);
    let written = encoder.write_header().and_then(|mut writer| {
        writer.write_image_data(&bytes)?;
        writer.finish()
    });
    written.expect("the size is right, and a Vec takes any write");
    file
}

pub(super) fn pixels(canvas: &Canvas, page: Rect, scale: f32) -> Pixmap {
    let [width, height] = [page.width(), page.height()].map(|side| (side * scale) as u32);
    let mut pixmap = Pixmap::new(width, height).expect("a page has its margins at least");
    pixmap.fill(opaque(PAPER));
    let view = Transform::from_scale(scale, scale).pre_translate(-page.x(), -page.y());
    let placed = |(x, y), scale| view.pre_translate(x, y).pre_scale(scale, scale);
    for mark in &canvas.marks {
        match *mark {
            Mark::Shape(ref outline, ink) => draw(&mut pixmap, outline, ink, view),
            Mark::Stamp(ref stamp, origin, scale, color) => {
                let place = placed(origin, scale);
                draw(&mut pixmap, &stamp.outline, Ink::Fill(color), place);
            }
            Mark::Text(ref text, start, size, color) => {
                for (x, letter) in font::set(text).0 {
                    let place = placed(start, size / EM).pre_translate(x, 0.0);
                    draw(&mut pixmap, &letter.outline, Ink::Fill(color), place);
                }
            }
        }
    }
    pixmap
}

fn draw(pixmap: &mut Pixmap, outline: &Path, ink: Ink, transform: Transform) {
    let (Ink::Fill(color) | Ink::Line(color, _) | Ink::Dashes(color, _)) = ink;
    let mut paint = Paint::default();
    paint.set_color(opaque(color));
    let (Ink::Line(_, width) | Ink::Dashes(_, width)) = ink else {
        paint.anti_alias = !fills_whole_pixels(outline, transform);
        return pixmap.fill_path(outline, &paint, FillRule::Winding, transform, None);
    };
    let dashes = matches!(ink, Ink::Dashes(..)).then(|| vec![Ink::DASH * width; 2]);
    let stroke = Stroke {
        width,
        line_cap: LineCap::Round,
        line_join: LineJoin::Round,
        dash: dashes.and_then(|dashes| StrokeDash::new(dashes, 0.0)),
        ..Stroke::default()
    };
    pixmap.stroke_path(outline, &paint, &stroke, transform, None);
}

/// Most squares fill whole pixels, and without soft edges are drawn many times as fast.
fn fills_whole_pixels(outline: &Path, transform: Transform) -> bool {
    let is_whole = |&(mut point): &Point| {
        transform.map_point(&mut point);
        point.x.fract() == 0.0 && point.y.fract() == 0.0
    };
    let is_rectangle = |corners: &[Point]| match corners {
        [a, b, c, d] => a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x,
        _ => false,
    };
    outline.points().chunks(4).all(is_rectangle) && outline.points().iter().all(is_whole)
}

fn opaque(Color([red, green, blue]): Color) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(red, green, blue, u8::MAX)
}
