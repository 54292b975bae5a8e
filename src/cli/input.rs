//! The options that say how boards are read.

use std::path::PathBuf;

use clap::Args;
use clap::builder::TypedValueParser;

use super::arguments::one_of;
use super::session::{Session, say};
use crate::{Input, InputFormat, Size};

const HEADING: &str = "Options for reading boards";

#[derive(Args)]
pub(super) struct Files {
    /// Files of boards in any layout, or dataset folders; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Args)]
pub(super) struct Reading {
    #[command(flatten)]
    options: InputOptions,
    /// The column of a table, or the JSON member, that has the boards [default: the only one that has any]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    column: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = HEADING)]
pub(super) struct InputOptions {
    /// The layout [default: recognised from the content]
    #[arg(long, value_name = "F", ignore_case = true)]
    #[arg(value_parser = one_of::<InputFormat>(InputFormat::ALL.iter().map(|format| format.name()).chain(["matrix", "jsonl"])))]
    input_format: Option<InputFormat>,
    /// The number of the first row and column [default: as the first boards show]
    #[arg(long, value_name = "BASE", value_parser = clap::builder::PossibleValuesParser::new(["0", "1"]).map(|base| base == "0"))]
    input_base: Option<bool>,
    /// Lists give each column's row, and pairs the column first
    #[arg(long)]
    by_column: bool,
    /// The size of every board [default: each board's own]
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    size: Option<Size>,
}

impl Files {
    /// Whether the user has said so.
    pub(super) fn count_from_zero(&self) -> bool {
        self.reading.options.input_base == Some(true)
    }

    pub(super) fn input(&self, session: &Session) -> Input {
        self.reading.apply(Input::new(&self.files), session)
    }
}

impl Reading {
    pub(super) fn apply(&self, input: Input, session: &Session) -> Input {
        let input = self.options.apply(with_notes(input, session));
        self.column
            .iter()
            .fold(input, |input, name| input.column(name))
    }

    /// Only the base and the size, for a second file that may need them too.
    pub(super) fn apply_base_and_size(&self, input: Input, session: &Session) -> Input {
        let InputOptions {
            input_base, size, ..
        } = self.options;
        let input = input_base
            .into_iter()
            .fold(with_notes(input, session), Input::zero_based);
        size.into_iter().fold(input, Input::size)
    }
}

fn with_notes(input: Input, session: &Session) -> Input {
    match session.quiet {
        true => input,
        false => input.on_note(|note| say(format_args!("note: {note}"))),
    }
}

impl InputOptions {
    pub(super) fn apply(&self, input: Input) -> Input {
        let input = self.input_format.into_iter().fold(input, Input::format);
        let input = self.input_base.into_iter().fold(input, Input::zero_based);
        self.size
            .into_iter()
            .fold(input, Input::size)
            .by_column(self.by_column)
    }
}
