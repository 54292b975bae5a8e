use itertools::{Itertools, iproduct};

use super::canvas::Mark;
use super::theme::{self, Color, PAPER};
use super::*;
use crate::plan::Solve;
use crate::strategy::Strategy;

fn every_kind(n: usize) -> Vec<Picture> {
    let (size, settings) = (Size::new(n).unwrap(), Settings::new());
    let solution = Solve::new(size).run(&settings).unwrap().unwrap();
    let heat = (0..n).map(|row| (0..n).map(|column| 1 << (row + column)).collect());
    let trace = Trace::new(size).strategy(Strategy::Fewest).limit(400);
    vec![
        Picture::board(&Position::from(&solution)),
        Picture::board(&Position::from_places(
            size,
            (0..n / 2).map(|row| (row, row)),
        )),
        Picture::class(&solution),
        tiles::sheet(&[solution; 5], None, Some(4)),
        tiles::sheet(&[], None, None),
        Picture::heatmap(&heat.collect_vec()).unwrap(),
        Picture::plot(&[("a", vec![(size, u128::MAX)]), ("b", vec![(size, 0)])]),
        Picture::tree(&trace, &settings).unwrap(),
    ]
}

#[test]
fn no_ink_comes_near_the_edge_of_the_page() {
    for picture in [1, 4, 8, 20, 64].into_iter().flat_map(every_kind) {
        let picture = picture.caption(&"W".repeat(300));
        let pixmap = raster::pixels(&picture.canvas, picture.canvas.page(), 0.5);
        let (width, height) = (pixmap.width(), pixmap.height());
        let is_inked = |&(x, y): &(u32, u32)| pixmap.pixel(x, y).unwrap().red() < u8::MAX;
        let inked = iproduct!(0..width, 0..height)
            .filter(is_inked)
            .collect_vec();
        let is_inside = |&(x, y): &(u32, u32)| x.min(y).min(width - 1 - x).min(height - 1 - y) > 5;
        assert!(
            inked.len() > 500 && inked.iter().all(is_inside),
            "{picture:?}"
        );
    }
}

#[test]
fn no_label_lies_on_another() {
    for picture in [1, 4, 8, 20, 40].into_iter().flat_map(every_kind) {
        let labels = picture.canvas.marks.iter().filter_map(|mark| match *mark {
            Mark::Text(ref text, (x, y), size, _) => {
                Some((text, x..x + font::width(text, size), y - 0.75 * size..y))
            }
            _ => None,
        });
        let meet =
            |a: &std::ops::Range<f32>, b: &std::ops::Range<f32>| a.start < b.end && b.start < a.end;
        for [a, b] in labels.collect_vec().iter().array_combinations() {
            assert!(
                !meet(&a.1, &b.1) || !meet(&a.2, &b.2),
                "{picture:?}: {a:?} and {b:?}"
            );
        }
    }
}

/// WCAG's relative luminance, which is what is left of a colour to someone who sees no hue.
fn luminance(color: Color) -> f32 {
    let linear = |byte: u8| match f32::from(byte) / 255.0 {
        low @ ..=0.04045 => low / 12.92,
        high => ((high + 0.055) / 1.055).powf(2.4),
    };
    let [red, green, blue] = color.0.map(linear);
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

fn contrast(a: Color, b: Color) -> f32 {
    let (a, b) = (luminance(a) + 0.05, luminance(b) + 0.05);
    a.max(b) / a.min(b)
}

#[test]
fn marks_stand_out_by_lightness_alone() {
    let grounds = [theme::SQUARES, theme::SHADED_SQUARES, [PAPER; 2]].concat();
    for (ink, ground) in iproduct!([theme::INK, theme::BLUE, theme::ALARM], grounds) {
        assert!(contrast(ink, ground) >= 3.0, "{ink} on {ground}");
    }
    let ramp = (0..=50_u8).map(|step| Color::heat(f32::from(step) / 50.0));
    assert!(ramp.clone().map(luminance).is_sorted_by(|a, b| a > b));
    for ground in ramp {
        assert!(contrast(ground.contrasting(), ground) >= 4.0, "{ground}");
    }
}

#[test]
fn a_caption_stays_text() {
    let picture = Picture::plot(&[]).caption("\"><script>&\u{7}");
    let label = "aria-label=\"&#34;&#62;&#60;script&#62;&#38;\u{fffd}\"";
    assert!(picture.to_svg().contains(label));
}
