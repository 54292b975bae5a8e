//! The steps of a trace, in words for people and as JSON Lines for programs.

use std::io::{self, BufWriter, Write};

use itertools::Itertools;
use serde_json::{Value, json};

use crate::board::{ChessSquare, Row, Size};
use crate::error::{Error, counted};
use crate::runtime::Settings;
use crate::strategy::{Reason, Stage, Step, Tally, Trace};

const KEY: &str = "Squares are named as in chess, and rows count from 1 at the top.\n\
                   X is a queen, o one that is being lifted, + a safe square, and . an attacked one.";
/// Of a step's number and its dot.
const MARGIN: usize = 6;

impl Trace {
    /// Writes numbered steps in words, with a small board whenever it changes, and then the outcome.
    pub fn write_text(&self, settings: &Settings, out: impl Write) -> Result<Tally, Error> {
        let mut out = BufWriter::new(out);
        let (heading, summary) = (self.heading(), self.strategy.summary());
        writeln!(out, "{heading}\n{summary}\n{KEY}\n")?;
        if !self.given.is_empty() {
            write_board(self.size, None, &self.start(), &mut out)?;
        }
        let (mut first, mut ends_in_board) = (None, true);
        let tally = self.for_each_step(settings, |step, stage| {
            writeln!(out, "{:>1$}. {step}", stage.tally.steps(), MARGIN - 2)?;
            if let Step::Solution { solution, .. } = *step {
                first.get_or_insert(solution);
            }
            ends_in_board = matches!(step, Step::Place { .. } | Step::Backtrack { .. });
            if ends_in_board {
                write_board(self.size, Some(step), stage, &mut out)?;
            }
            Ok(())
        })?;
        let gap = if ends_in_board { "" } else { "\n" };
        writeln!(out, "{gap}{}", self.outcome(&tally))?;
        if let Some(first) = first.filter(|_| !self.all) {
            writeln!(out, "{first}")?;
        }
        out.flush()?;
        Ok(tally)
    }

    /// Writes a JSON object for each step, on a line of its own.
    pub fn write_jsonl(&self, settings: &Settings, out: impl Write) -> Result<Tally, Error> {
        let mut out = BufWriter::new(out);
        let tally = self.for_each_step(settings, |step, stage| {
            Ok(writeln!(out, "{}", step_json(step, stage))?)
        })?;
        out.flush()?;
        Ok(tally)
    }

    /// The trace's strategy, size, given queens and order of rows, in one line.
    pub(crate) fn heading(&self) -> String {
        let mut heading = format!("Strategy {}, {1}×{1} board", self.strategy, self.size);
        if !self.given.is_empty() {
            heading += &format!(", starting from {}", self.given.iter().format(" "));
        }
        if !self.row_order.is_sorted() {
            let rows = self.row_order.iter().map(|row| row + 1);
            heading += &format!(", with the rows in the order {}", rows.format(" "));
        }
        heading
    }

    /// How the search ended with this final tally, in one sentence.
    pub(crate) fn outcome(&self, tally: &Tally) -> String {
        if tally.is_finished && tally.steps() == 0 {
            return "The given queens leave a row with no safe square, so there is no solution."
                .into();
        }
        let work = format!(
            "{}, {} and {}",
            counted(tally.placements, "placement"),
            counted(tally.rejections, "rejection"),
            counted(tally.backtracks, "backtrack")
        );
        let found = match *tally {
            Tally { solutions: 0, .. } => "no solution".to_owned(),
            Tally { duplicates: 0, .. } => counted(tally.solutions, "solution"),
            _ => format!(
                "{}, of which {} distinct",
                counted(tally.finds(), "find"),
                tally.solutions
            ),
        };
        match (tally.is_finished, self.all || tally.solutions == 0) {
            (false, _) => format!("Stopped at the limit, after {work}, with {found} so far."),
            (true, true) => format!("The search is over after {work}: {found}."),
            (true, false) => format!("The first solution came after {work}."),
        }
    }
}

fn write_board(
    size: Size,
    step: Option<&Step>,
    stage: &Stage,
    out: &mut impl Write,
) -> io::Result<()> {
    let files = ChessSquare::by_row(size).flatten().take(size.get());
    let files = files.map(ChessSquare::file).collect_vec();
    let width = 1 + files.iter().map(String::len).max().unwrap_or(0);
    let mut text = String::new();
    for row in ChessSquare::by_row(size) {
        text += &format!("{:MARGIN$}{:>2}", "", row[0].rank());
        for square in row {
            text.extend(std::iter::repeat_n(' ', width - 1));
            text.push(match square {
                _ if stage.queens.contains(&square) => 'X',
                _ if matches!(step, Some(Step::Backtrack { square: lifted, .. }) if *lifted == square) => 'o',
                _ if stage.shades(square, step) => '.',
                _ => '+',
            });
        }
        text.push('\n');
    }
    let files = files.iter().map(|file| format!("{file:>width$}"));
    writeln!(out, "{text}{:MARGIN$}  {}\n", "", files.format(""))
}

pub(crate) fn step_json(step: &Step, stage: &Stage) -> Value {
    let mut object = json!({ "step": stage.tally.steps(), "kind": step.kind() });
    if let Step::Place { square } | Step::Reject { square, .. } | Step::Backtrack { square, .. } =
        step
    {
        object["square"] = square.to_string().into();
        object["row"] = square.row().get().into();
        object["column"] = square.column().get().into();
    }
    match *step {
        Step::Place { .. } => {}
        Step::Reject { square, attacker } => {
            object["attacker"] = attacker.to_string().into();
            object["line"] = square.line_to(attacker).into();
        }
        Step::Backtrack { reason, .. } => {
            object["reason"] = Value::from(match reason {
                Reason::Solved => "solved",
                Reason::DeadEnd(_) => "dead_end",
                Reason::Exhausted(_) => "exhausted",
            });
            object["failed_row"] = reason.row().map(Row::get).into();
        }
        Step::Solution {
            solution,
            is_duplicate,
        } => {
            object["solution"] = solution.columns().into();
            object["duplicate"] = is_duplicate.into();
        }
    }
    object["queens"] = stage.queens.iter().map(ChessSquare::to_string).collect();
    object
}
