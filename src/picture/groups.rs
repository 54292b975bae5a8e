//! The totals of a count by one key, as a histogram, and by two, as a heat map.

use itertools::Itertools;

use super::canvas::{Canvas, Ink, Type};
use super::theme::{BLUE, Color, FAINT_INK, SQUARES};
use super::{Picture, font, heatmap};
use crate::board::Size;
use crate::error::{Error, counted};
use crate::expr::Property;
use crate::field::Value;
use crate::plan::Group;

const WIDTH: f32 = 900.0;
const HEIGHT: f32 = 420.0;
const MOST_BARS: usize = 1000;
const MOST_CELLS_A_SIDE: usize = 150;
const LABEL: f32 = 17.0;
const SMALLEST_FIGURE: f32 = 11.0;
const MOST_RULES: u128 = 6;
/// Of a key in a heading. An expression may be far longer.
const LONGEST_NAME: usize = 90;

/// The values of a key, each in a place of its own.
struct Axis {
    name: String,
    values: Vec<Value>,
}

pub(super) fn draw(size: Size, by: &[Property], groups: &[Group]) -> Result<Picture, Error> {
    if !(1..=2).contains(&by.len()) || groups.iter().any(|(values, _)| values.len() != by.len()) {
        return Err(Error::Invalid(
            "a picture shows the groups of one key or two, each with a value for each key".into(),
        ));
    }
    let most = if by.len() == 1 {
        MOST_BARS
    } else {
        MOST_CELLS_A_SIDE
    };
    let axes: Vec<_> = (0..by.len())
        .map(|key| Axis::new(by, key, groups, most))
        .try_collect()?;
    let mut canvas = Canvas::default();
    match &axes[..] {
        [down, across] => heat_map(&mut canvas, [down, across], groups),
        _ => histogram(&mut canvas, &axes[0], groups),
    }
    let title = format!(
        "Solutions by {}",
        axes.iter().map(|axis| &axis.name).format(" and ")
    );
    canvas.space_below(8.0);
    canvas.above(&title, Type::heading());
    let total = groups
        .iter()
        .fold(0, |sum: u128, (_, counts)| sum.saturating_add(counts.total));
    canvas.below(
        &format!(
            "Out of {} on the {size}×{size} board.",
            counted(total, "solution")
        ),
        Type::note(),
    );
    Ok(Picture { canvas, title })
}

impl Axis {
    /// Numbers that do not occur get their places too if there is room, in the steps that all the others keep.
    fn new(by: &[Property], key: usize, groups: &[Group], most: usize) -> Result<Self, Error> {
        let mut name = by[key].to_string();
        if let Some((end, _)) = name.char_indices().nth(LONGEST_NAME) {
            name.replace_range(end.., "…");
        }
        let mut values = groups
            .iter()
            .map(|(values, _)| values[key].clone())
            .sorted()
            .dedup()
            .collect_vec();
        if values.len() > most {
            return Err(Error::Refused(format!(
                "{name} has {} values, and this picture has room for {most}: put them in bins, as in ({name}) // 10",
                values.len()
            )));
        }
        let numbers = values.iter().filter_map(|value| match *value {
            Value::Integer(number) => Some(i128::from(number)),
            _ => None,
        });
        let numbers = numbers.collect_vec();
        if let (Some(step), [first, .., last]) = (
            numbers.windows(2).map(|pair| pair[1] - pair[0]).min(),
            &numbers[..],
        ) {
            let step = if numbers.iter().all(|number| (number - first) % step == 0) {
                step
            } else {
                1
            };
            if (last - first) / step < most as i128 {
                values = (0..=(last - first) / step)
                    .map(|place| Value::Integer((first + place * step) as i64))
                    .collect();
            }
        }
        Ok(Self { name, values })
    }

    fn len(&self) -> f32 {
        self.values.len().max(1) as f32
    }

    fn place(&self, value: &Value) -> f32 {
        self.values.partition_point(|own| own < value) as f32
    }

    /// As many as have room if each takes `extent` of it, with the middles of their places.
    fn labels(
        &self,
        cell: f32,
        extent: impl Fn(&str) -> f32,
    ) -> impl Iterator<Item = (f32, String)> {
        let labels = self.values.iter().map(Value::to_string).collect_vec();
        let widest = labels.iter().map(|label| extent(label)).fold(0.0, f32::max);
        let every = round_step((widest / cell).ceil() as u128) as usize;
        let first = self.values.iter().take(every).position(
            |value| matches!(value, Value::Integer(number) if number % every as i64 == 0),
        );
        let chosen = labels
            .into_iter()
            .enumerate()
            .skip(first.unwrap_or(0))
            .step_by(every);
        chosen.map(move |(place, label)| ((place as f32 + 0.5) * cell, label))
    }

    fn draw_below(&self, canvas: &mut Canvas, cell: f32, top: f32) {
        let style = Type::new(LABEL).faint().centered();
        for (x, label) in self.labels(cell, |label| font::width(label, LABEL) + 10.0) {
            canvas.text(&label, (x, top + 18.0), style);
        }
        canvas.text(&self.name, (cell * self.len() / 2.0, top + 48.0), style);
    }
}

/// The least of 1, 2, 5, 10, 20 and so on that is no smaller.
fn round_step(least: u128) -> u128 {
    let power = 10_u128.pow(least.max(1).ilog10());
    let mut steps = [1, 2, 5]
        .into_iter()
        .map(|factor| power.saturating_mul(factor));
    steps
        .find(|&step| step >= least)
        .unwrap_or(power.saturating_mul(10))
}

fn histogram(canvas: &mut Canvas, axis: &Axis, groups: &[Group]) {
    let highest = groups
        .iter()
        .map(|(_, counts)| counts.total)
        .fold(1, u128::max);
    let step = round_step(highest.div_ceil(MOST_RULES));
    let rules = highest.div_ceil(step);
    let y = |count: f64| HEIGHT * (1.0 - count / (rules as f64 * step as f64)) as f32;
    for count in (0..=rules).map(|rule| step.saturating_mul(rule)) {
        let level = y(count as f64);
        canvas.line([(0.0, level), (WIDTH, level)], Ink::Line(SQUARES[1], 1.0));
        canvas.text(
            &count.to_string(),
            (-10.0, level),
            Type::new(LABEL).faint().to_the_left(),
        );
    }
    let cell = WIDTH / axis.len();
    let width = if cell > 4.0 {
        (0.84 * cell).min(120.0)
    } else {
        cell
    };
    for (values, counts) in groups.iter().filter(|(_, counts)| counts.total > 0) {
        // However rare a value is, its bar shows that it occurs.
        let (middle, top) = (
            (axis.place(&values[0]) + 0.5) * cell,
            y(counts.total as f64).min(HEIGHT - 1.5),
        );
        canvas.rectangle(
            (middle - width / 2.0, top),
            (width, HEIGHT - top),
            Ink::Fill(BLUE),
        );
        if font::width(&highest.to_string(), 14.0) < 0.95 * cell {
            canvas.text(
                &counts.total.to_string(),
                (middle, top - 11.0),
                Type::new(14.0).centered(),
            );
        }
    }
    axis.draw_below(canvas, cell, HEIGHT);
}

/// A combination that does not occur is left white.
fn heat_map(canvas: &mut Canvas, [down, across]: [&Axis; 2], groups: &[Group]) {
    let highest = groups
        .iter()
        .map(|(_, counts)| counts.total)
        .fold(1, u128::max);
    let (width, height) = (
        (WIDTH / across.len()).min(110.0),
        (1.5 * HEIGHT / down.len()).min(56.0),
    );
    let size = (0.86 * width / font::width(&highest.to_string(), 1.0))
        .min(0.6 * height)
        .min(20.0);
    let share = |count: u128| count as f32 / highest as f32;
    for (values, counts) in groups {
        let (x, y) = (
            across.place(&values[1]) * width,
            down.place(&values[0]) * height,
        );
        let color = Color::heat(share(counts.total));
        canvas.rectangle((x, y), (width, height), Ink::Fill(color));
        if size >= SMALLEST_FIGURE {
            let style = Type::new(size).centered().colored(color.contrasting());
            canvas.text(
                &counts.total.to_string(),
                (x + width / 2.0, y + height / 2.0),
                style,
            );
        }
    }
    let whole = (width * across.len(), height * down.len());
    canvas.rectangle((0.0, 0.0), whole, Ink::Line(FAINT_INK, 1.0));
    let style = Type::new(LABEL).faint();
    for (y, label) in down.labels(height, |_| 1.3 * LABEL) {
        canvas.text(&label, (-10.0, y), style.to_the_left());
    }
    canvas.text(&down.name, (canvas.edges()[0], -20.0), style);
    across.draw_below(canvas, width, whole.1);
    heatmap::key(
        canvas,
        whole,
        1.0,
        [highest, 0].map(|count| count.to_string()),
    );
}
