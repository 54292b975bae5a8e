//! `trace --animate`

use std::io::stdout;
use std::thread::sleep;
use std::time::{Duration, Instant};

use itertools::{Itertools, chain};

use super::screen::Screen;
use crate::cli::output::print;
use crate::cli::session::Session;
use crate::{ChessSquare, Error, Size, Stage, Step, Trace};

/// How soon a signal is noticed.
const TICK: Duration = Duration::from_millis(20);
/// The lines that are not the board's rows.
const OTHER_LINES: usize = 4;
const RANK_WIDTH: usize = 3;

/// In the 256 colours that terminals share: light and dark squares, safe and attacked.
const GROUNDS: [[u8; 2]; 2] = [[255, 252], [222, 179]];
const BLACK: u8 = 16;
const BLUE: u8 = 25;
const RED: u8 = 124;
const GREY: u8 = 244;

struct View {
    size: Size,
    heading: String,
    /// The columns that a square takes.
    cell: usize,
    width: usize,
    height: usize,
    has_color: bool,
}

pub(super) fn play(
    trace: &Trace,
    size: Size,
    steps_a_second: f64,
    session: &Session,
) -> Result<(), Error> {
    let (frames, tally) = trace.frames(&session.settings)?;
    let view = View::fitting(trace, size)?;
    session.signals.wait_for_clean_up();
    let screen = Screen::enter()?;
    for (step, stage) in &frames {
        let beats = f64::from(step.beats());
        let until = Instant::now() + Duration::from_secs_f64(beats / steps_a_second);
        let lines = view.lines(Some(step), stage);
        screen.show(&lines)?;
        loop {
            session.check_signals()?;
            if screen.pass_signal_on()? {
                screen.show(&lines)?;
            }
            let Some(left) = until.checked_duration_since(Instant::now()) else {
                break;
            };
            sleep(left.min(TICK));
        }
    }
    drop(screen);
    // The end stays in sight.
    let last = match frames.last() {
        Some((step, stage)) => view.lines(Some(step), stage),
        None => view.lines(None, &trace.start()),
    };
    print(format!("{}\n{}\n", last.join("\n"), trace.outcome(&tally)))
}

impl View {
    fn fitting(trace: &Trace, size: Size) -> Result<Self, Error> {
        if !std::io::IsTerminal::is_terminal(&stdout()) {
            return Err(Error::Invalid(
                "--animate needs a terminal: drop it for the steps in words, or use -o search.gif"
                    .into(),
            ));
        }
        // A terminal that does not tell its size is taken on trust.
        let screen = terminal_size::terminal_size_of(stdout());
        let (width, height) = screen.map_or((usize::MAX, usize::MAX), |(width, height)| {
            (width.0.into(), height.0.into())
        });
        let n = size.get();
        let (least_width, least_height) = (RANK_WIDTH + 2 * n, n + OTHER_LINES);
        if width < least_width || height < least_height {
            return Err(Error::Refused(format!(
                "the animation needs {least_width} columns and {least_height} lines, and the terminal has \
                 {width} and {height}: enlarge it, or use -o search.gif"
            )));
        }
        Ok(Self {
            size,
            heading: trace.heading(),
            cell: if width >= RANK_WIDTH + 3 * n { 3 } else { 2 },
            width,
            height,
            has_color: std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty()),
        })
    }

    fn lines(&self, step: Option<&Step>, stage: &Stage) -> Vec<String> {
        let (tally, cell) = (&stage.tally, self.cell);
        let rows = ChessSquare::by_row(self.size).map(|row| {
            let squares = row.iter().map(|&square| self.square(square, step, stage));
            format!("{:>2} {}", row[0].rank(), squares.format(""))
        });
        let files = ChessSquare::by_row(self.size).take(1).flatten();
        let files = files.map(|square| format!("{:^cell$}", square.file()));
        let counters = format!(
            "placements {}  rejections {}  backtracks {}  solutions {}",
            tally.placements, tally.rejections, tally.backtracks, tally.solutions
        );
        let sentence = step.map(|step| format!("{}. {step}", tally.steps()));
        let mut lines = chain!(
            self.wrapped(&self.heading),
            rows,
            [format!("{:RANK_WIDTH$}{}", "", files.format("")), counters],
            self.wrapped(&sentence.unwrap_or_default())
        )
        .collect_vec();
        // Where the words take too many lines, the heading gives way.
        lines.drain(..lines.len().saturating_sub(self.height));
        lines
    }

    fn wrapped(&self, text: &str) -> Vec<String> {
        let words = text.split(' ').map(str::to_owned);
        let joined = words.coalesce(|line, word| match format!("{line} {word}") {
            both if both.chars().count() <= self.width => Ok(both),
            _ => Err((line, word)),
        });
        joined.collect()
    }

    /// Without colour the signs alone tell the squares apart.
    fn square(&self, square: ChessSquare, step: Option<&Step>, stage: &Stage) -> String {
        let is_solved = matches!(step, Some(Step::Solution { .. }));
        let is_attacked = stage.shades(square, step);
        let (sign, color) = match step {
            Some(&Step::Reject { square: tried, .. }) if tried == square => ('×', RED),
            Some(&Step::Reject { attacker, .. }) if attacker == square => ('Q', RED),
            Some(&Step::Backtrack { square: lifted, .. }) if lifted == square => ('o', GREY),
            Some(&Step::Place { square: placed, .. }) if placed == square => ('Q', BLUE),
            _ if stage.queens.contains(&square) => ('Q', if is_solved { BLUE } else { BLACK }),
            _ if self.has_color => (if is_attacked { '·' } else { ' ' }, BLACK),
            _ if is_attacked => ('░', BLACK),
            _ => ('+', BLACK),
        };
        let text = match sign {
            '░' => sign.to_string().repeat(self.cell),
            _ => format!("{sign:^0$}", self.cell),
        };
        if !self.has_color {
            return text;
        }
        let ground =
            GROUNDS[usize::from(is_attacked)][(square.row().get() + square.column().get()) % 2];
        format!("\x1b[1;38;5;{color};48;5;{ground}m{text}\x1b[0m")
    }
}
