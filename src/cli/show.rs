//! `queens show`

use std::io::{Write, stdout};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use itertools::Itertools;

use super::Answer;
use super::input::InputOptions;
use super::output::{Output, format_of, unless_closed};
use super::picture::{PictureFile, PictureFormat};
use super::session::Session;
use crate::{Error, Field, Input, Picture, Position, Property, Selection, Solution};

/// A board that is far from a solution has thousands.
const MOST_FAULTS: usize = 20;

/// Show one board: its grid, its fields, and the members of its class
#[derive(Args)]
pub(super) struct Arguments {
    /// Each row's column, like 2 4 1 3, or any other layout that fits on a line: 2413, b4 d3 a2 c1, 1Q2/3Q/Q3/2Q1
    #[arg(required = true, allow_negative_numbers = true)]
    board: Vec<String>,
    /// A field of your own to show too, such as "gap=abs(q1-q2)"; may be repeated
    #[arg(long = "define", value_name = "NAME=EXPR")]
    definitions: Vec<String>,
    /// In a picture, draw the members of its class instead
    #[arg(long)]
    class: bool,
    /// How to write it [default: by the extension of the output file, or else text]
    #[arg(long, value_name = "F", ignore_case = true)]
    format: Option<Format>,
    /// Write to this file, such as board.svg or board.png
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: InputOptions,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    Svg,
    Png,
}

impl Arguments {
    pub(super) fn run(&self, session: &Session) -> Result<Answer, Error> {
        let defined = self
            .definitions
            .iter()
            .try_fold(Selection::new(), |all, text| all.define_as_typed(text))?;
        let position = self
            .options
            .apply(Input::default())
            .board(&self.board.join(" "))?;
        let solution = Solution::try_from(&position);
        unless_closed(match format_of(self.format, self.output.as_deref())? {
            Format::Text => self.write(&position, &solution, &defined, session),
            Format::Svg => self.draw(&position, &solution, PictureFormat::Svg, session),
            Format::Png => self.draw(&position, &solution, PictureFormat::Png, session),
        })?;
        let Err(fault) = solution else {
            return Ok(Answer::Yes);
        };
        if self.output.is_some() {
            session.note(fault);
        }
        Ok(Answer::No)
    }

    fn write(
        &self,
        position: &Position,
        solution: &Result<Solution, Error>,
        defined: &Selection,
        session: &Session,
    ) -> Result<(), Error> {
        let mut out = Output::open(self.output.as_deref(), session)?;
        let screen = terminal_size::terminal_size_of(stdout()).filter(|_| out.is_terminal());
        let width = screen.map_or(usize::MAX, |(columns, _)| columns.0.into());
        let report = match solution {
            Ok(solution) => describe(solution, defined, width)?,
            Err(_) => faults(position),
        };
        out.write_all(format!("{}\n{report}", position.to_grid()).as_bytes())?;
        out.finish()
    }

    /// A board that is no solution has no class, so its faults are drawn either way.
    fn draw(
        &self,
        position: &Position,
        solution: &Result<Solution, Error>,
        format: PictureFormat,
        session: &Session,
    ) -> Result<(), Error> {
        let picture = match solution {
            Ok(solution) if self.class => Picture::class(solution),
            _ => Picture::board(position),
        };
        PictureFile::open(self.output.as_deref(), format, session)?.write(&picture, session)
    }
}

fn describe(solution: &Solution, defined: &Selection, screen: usize) -> Result<String, Error> {
    let mut values = Vec::new();
    for field in Field::all().map(Property::from).chain(defined.defined()) {
        values.extend(
            field
                .value(solution)?
                .map(|value| (field.to_string(), value)),
        );
    }
    let width = values.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let fields = values
        .iter()
        .map(|(name, value)| format!("{name:width$}  {value}\n"))
        .join("");
    Ok(format!(
        "{fields}\nIts class, made from the canonical form:\n\n{}",
        solution.class_grids(screen)
    ))
}

fn faults(position: &Position) -> String {
    let mut faults = position.faults();
    let shown = faults
        .by_ref()
        .take(MOST_FAULTS)
        .map(|fault| format!("  {fault}\n"))
        .join("");
    match faults.count() {
        0 => format!("Not a solution:\n{shown}"),
        more => format!("Not a solution:\n{shown}  and {more} more\n"),
    }
}
