//! A search as a moving picture: the board, and beside it the step in words and the counters.

use std::io::{BufWriter, Write};

use super::board::BoardPainter;
use super::canvas::{Canvas, Ink, Type};
use super::gif::Reel;
use super::raster;
use super::theme::{ALARM, BLUE, FAINT_INK, INK, RULE, SHADED_SQUARES};
use crate::board::ChessSquare;
use crate::error::Error;
use crate::runtime::Settings;
use crate::strategy::{Stage, Step, Tally, Trace};

/// The radius of the dot on an attacked square, which shows where its hue does not.
const DOT: f32 = 0.06;
const PANEL_WIDTH: f32 = 380.0;
/// Browsers take a shorter delay for a mistake, and slow it down.
const SHORTEST_DELAY: f64 = 2.0;
/// The pause before the animation starts again, in hundredths of a second.
const LAST_DELAY: u16 = 400;

impl Trace {
    /// Writes an animated GIF with a frame for each step, at so many steps a second. A GIF can show
    /// 50 at most. A search of over 5,000 steps is refused.
    pub fn write_gif(
        &self,
        steps_a_second: f64,
        settings: &Settings,
        out: impl Write,
    ) -> Result<Tally, Error> {
        if steps_a_second.is_nan() || steps_a_second <= 0.0 {
            return Err(Error::Invalid(format!(
                "cannot show {steps_a_second} steps a second: give a number above 0"
            )));
        }
        let (frames, tally) = self.frames(settings)?;
        let board = BoardPainter::large(self.size, 14);
        let start = self.start();
        let shown = || {
            let steps = frames.iter().map(|(step, stage)| (Some(step), stage));
            steps.chain(frames.is_empty().then_some((None, &start)))
        };
        let words = |step: Option<&Step>, stage: &Stage| {
            let mut canvas = Canvas::default();
            let is_last = stage.tally.steps() == tally.steps();
            self.panel(&mut canvas, &board, step, stage, is_last.then_some(&tally));
            canvas
        };

        // Every frame has the page that the wordiest needs.
        let mut whole = Canvas::default();
        board.frame(&mut whole);
        for (step, stage) in shown() {
            settings.control.check()?;
            let [left, top, right, bottom] = words(step, stage).edges();
            whole.cover((left, top), (right, bottom));
        }
        let page = whole.page();

        let delay = (100.0 / steps_a_second).max(SHORTEST_DELAY).round() as u16;
        let mut reel = Reel::start(
            BufWriter::new(out),
            page.width() as u16,
            page.height() as u16,
        )?;
        for (step, stage) in shown() {
            settings.control.check()?;
            let mut canvas = words(step, stage);
            self.board(&mut canvas, &board, step, stage);
            let delay = match step {
                _ if stage.tally.steps() == tally.steps() => delay.max(LAST_DELAY),
                step => delay.saturating_mul(step.map_or(1, Step::beats).into()),
            };
            reel.push(&raster::pixels(&canvas, page, 1.0), delay)?;
            settings.control.advance(1);
        }
        reel.finish()?;
        Ok(tally)
    }

    fn board(&self, canvas: &mut Canvas, board: &BoardPainter, step: Option<&Step>, stage: &Stage) {
        let is_solved = matches!(step, Some(Step::Solution { .. }));
        board.squares(canvas);
        for square in ChessSquare::by_row(self.size).flatten() {
            if stage.shades(square, step) {
                board.shade(canvas, square.place());
                canvas.circle(
                    board.center(square.place()),
                    DOT * board.cell,
                    Ink::Fill(FAINT_INK),
                );
            }
        }
        board.frame(canvas);
        let cross = Ink::Line(ALARM, 1.3 * board.pen());
        match step.copied() {
            Some(Step::Reject { square, attacker }) => {
                board.join(canvas, [attacker.place(), square.place()], ALARM);
                canvas.cross(board.center(square.place()), 0.28 * board.cell, cross);
            }
            Some(Step::Backtrack { square, reason }) => {
                board.queen(canvas, square.place(), RULE);
                if let Some(row) = reason.row() {
                    board.outline_row(canvas, row.index(), INK);
                }
            }
            _ => {}
        }
        for &queen in &stage.queens {
            let is_new = matches!(step, Some(&Step::Place { square }) if square == queen);
            board.queen(
                canvas,
                queen.place(),
                if is_new || is_solved { BLUE } else { INK },
            );
        }
    }

    /// `end` is the final tally, on the last frame.
    fn panel(
        &self,
        canvas: &mut Canvas,
        board: &BoardPainter,
        step: Option<&Step>,
        stage: &Stage,
        end: Option<&Tally>,
    ) {
        let (zoom, tally) = (board.zoom(), &stage.tally);
        let (left, width) = (board.side() + 36.0 * zoom, PANEL_WIDTH * zoom);
        let (heading, body) = (Type::new(24.0 * zoom), Type::new(21.0 * zoom));
        let gap = body.leading();
        let mut y = canvas.paragraph(&self.heading(), (left, 0.0), width, heading) + gap;
        let counters = [
            ("placements", tally.placements),
            ("rejections", tally.rejections),
            ("backtracks", tally.backtracks),
            ("solutions", tally.solutions),
        ];
        let duplicates = Some(("duplicates", tally.duplicates)).filter(|_| tally.duplicates > 0);
        for (line, (name, count)) in (0_u8..).zip(counters.into_iter().chain(duplicates)) {
            let y = y + f32::from(line) * gap;
            canvas.text(name, (left, y), body.faint());
            canvas.text(
                &count.to_string(),
                (left + 0.55 * width, y),
                body.to_the_left(),
            );
        }
        y += 5.0 * gap;
        let key = (left, y - body.size / 2.0);
        canvas.rectangle(key, (body.size, body.size), Ink::Fill(SHADED_SQUARES[1]));
        canvas.circle(
            (left + body.size / 2.0, y),
            body.size / 8.0,
            Ink::Fill(FAINT_INK),
        );
        canvas.text("attacked", (left + 1.5 * body.size, y), body.faint());
        y += 1.5 * gap;
        if let Some(step) = step {
            y = canvas.paragraph(
                &format!("Step {}", tally.steps()),
                (left, y),
                width,
                heading,
            );
            y = canvas.paragraph(&step.to_string(), (left, y), width, body) + gap / 2.0;
        }
        if let Some(end) = end {
            canvas.paragraph(&self.outcome(end), (left, y), width, body.faint());
        }
    }
}
