//! Counts against size, on a logarithmic scale.

use itertools::{Itertools, chain, izip};

use super::Picture;
use super::canvas::{Canvas, Ink, Point, Type};
use super::theme::{BLUE, Color, FAINT_INK, GREEN, INK, RULE, SQUARES, VERMILION};
use crate::board::Size;

const WIDTH: f32 = 900.0;
const HEIGHT: f32 = 480.0;
/// A logarithm has no place for zero, so that has a line of its own, this far under the one for 1.
const ZERO_GAP: f32 = 44.0;
const MOST_POWERS: u32 = 10;
const MOST_SIZES: usize = 24;

#[derive(Clone, Copy)]
enum Marker {
    Dashes,
    Disc,
    Square,
    Triangle,
    Cross,
}

const LOOKS: [(Color, Marker); 4] = [
    (BLUE, Marker::Disc),
    (VERMILION, Marker::Square),
    (GREEN, Marker::Triangle),
    (INK, Marker::Cross),
];

/// Each size with the logarithm of its count, unless that is zero.
type Curve = Vec<(usize, Option<f64>)>;

struct Axes {
    first: usize,
    last: usize,
    /// The power of ten at the top, and from one rule to the next.
    top: u32,
    step: u32,
}

pub(super) fn draw(series: &[(&str, Vec<(Size, u128)>)]) -> Picture {
    let sizes = series
        .iter()
        .flat_map(|(_, counts)| counts)
        .map(|(size, _)| size.get());
    let (first, last) = sizes.minmax().into_option().unwrap_or((1, 1));
    let log_factorial = |n| Some((1..=n).map(|factor| (factor as f64).log10()).sum());
    let rooks: Curve = (first..=last).map(|n| (n, log_factorial(n))).collect();
    let logarithms = series.iter().map(|(name, counts)| {
        let point = |&(size, count): &(Size, u128)| {
            (size.get(), (count > 0).then(|| (count as f64).log10()))
        };
        (*name, counts.iter().sorted().map(point).collect_vec())
    });
    let curves = chain!([("n! (rooks)", rooks)], logarithms).collect_vec();
    let looks = chain!([(FAINT_INK, Marker::Dashes)], LOOKS.into_iter().cycle());

    let powers = curves
        .iter()
        .flat_map(|(_, curve)| curve)
        .map(|&(_, power)| power);
    let highest = powers.clone().flatten().fold(1.0, f64::max).ceil() as u32;
    let step = highest.div_ceil(MOST_POWERS);
    let top = highest.next_multiple_of(step);
    let (axes, mut canvas) = (
        Axes {
            first,
            last,
            top,
            step,
        },
        Canvas::default(),
    );
    axes.draw(&mut canvas, powers.clone().contains(&None));

    let mut left = 0.0;
    for ((name, curve), look) in izip!(&curves, looks) {
        for run in curve.chunk_by(|a, b| a.1.is_some() && b.1.is_some()) {
            let points = run.iter().map(|&(n, power)| (axes.x(n), axes.y(power)));
            draw_run(&mut canvas, &points.collect_vec(), look);
        }
        canvas.line([(left, -36.0), (left + 40.0, -36.0)], pen(look));
        mark(&mut canvas, (left + 20.0, -36.0), look);
        left += 84.0 + canvas.text(name, (left + 50.0, -36.0), Type::new(19.0));
    }
    let title = "Solutions of the n-queens puzzle, on a logarithmic scale".to_owned();
    canvas.above(&title, Type::heading());
    Picture { canvas, title }
}

impl Axes {
    fn x(&self, n: usize) -> f32 {
        WIDTH * ((n - self.first) as f32 + 0.5) / (self.last + 1 - self.first) as f32
    }

    fn y(&self, power: Option<f64>) -> f32 {
        power.map_or(HEIGHT + ZERO_GAP, |power| {
            HEIGHT * (1.0 - power / f64::from(self.top)) as f32
        })
    }

    fn draw(&self, canvas: &mut Canvas, has_zero: bool) {
        let style = Type::new(19.0).faint();
        let powers = (0..=self.top).step_by(self.step as usize).map(Some);
        for power in chain!(powers, has_zero.then_some(None)) {
            let y = self.y(power.map(f64::from));
            let ink = power.map_or(Ink::Dashes(RULE, 1.0), |_| Ink::Line(SQUARES[1], 1.0));
            canvas.line([(0.0, y), (WIDTH, y)], ink);
            canvas.text(
                &power.map_or("0".into(), power_of_ten),
                (-10.0, y),
                style.to_the_left(),
            );
        }
        let below = canvas.edges()[3] + 14.0;
        let every = (self.last + 1 - self.first).div_ceil(MOST_SIZES);
        for n in (self.first..=self.last).filter(|n| n.is_multiple_of(every)) {
            canvas.text(&n.to_string(), (self.x(n), below), style.centered());
        }
        canvas.text(
            "board size n",
            (WIDTH / 2.0, below + 32.0),
            style.centered(),
        );
    }
}

fn power_of_ten(power: u32) -> String {
    const RAISED: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];
    let digits = power.to_string().into_bytes().into_iter();
    let raised = digits.map(|digit| RAISED[usize::from(digit - b'0')]);
    match power {
        ..=3 => 10_u32.pow(power).to_string(),
        _ => format!("10{}", raised.format("")),
    }
}

fn pen((color, marker): (Color, Marker)) -> Ink {
    match marker {
        Marker::Dashes => Ink::Dashes(color, 2.5),
        _ => Ink::Line(color, 3.0),
    }
}

fn draw_run(canvas: &mut Canvas, points: &[Point], look: (Color, Marker)) {
    match (points, look.1) {
        (&[(x, y)], Marker::Dashes) => canvas.line([(x - 20.0, y), (x + 20.0, y)], pen(look)),
        _ => canvas.line(points.iter().copied(), pen(look)),
    }
    points.iter().for_each(|&point| mark(canvas, point, look));
}

/// Each is smaller than the one before, so that equal counts do not hide each other.
fn mark(canvas: &mut Canvas, (x, y): Point, (color, marker): (Color, Marker)) {
    let ink = Ink::Fill(color);
    match marker {
        Marker::Dashes => {}
        Marker::Disc => canvas.circle((x, y), 9.0, ink),
        Marker::Square => canvas.rectangle((x - 6.0, y - 6.0), (12.0, 12.0), ink),
        Marker::Triangle => {
            canvas.line([(x - 6.5, y + 4.5), (x, y - 7.0), (x + 6.5, y + 4.5)], ink)
        }
        Marker::Cross => canvas.cross((x, y), 4.0, Ink::Line(color, 2.0)),
    }
}
