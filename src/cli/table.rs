//! Tables of counts, written as the counts come in.

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use itertools::{Itertools, izip};
use serde::ser::{Error as _, Serialize, Serializer};
use serde_json::value::RawValue;

use super::output::format_of;
use crate::write::cell::csv_cell;
use crate::{Error, Value};

/// Many readers of JSON round a larger number in silence, so it goes in a string, as RFC 7493 advises.
const EXACT_IN_JSON: u128 = (1 << 53) - 1;

#[derive(Args)]
pub(super) struct TableOptions<F: ValueEnum + Send + Sync + 'static> {
    /// How to write the table [default: by the extension of the output file, or else table]
    #[arg(long, value_name = "F", ignore_case = true)]
    format: Option<F>,
    /// Write to this file; .gz or .zst at its end compresses it
    #[arg(short, long, value_name = "FILE")]
    pub(super) output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub(super) enum TableFormat {
    Table,
    Csv,
    Json,
}

impl<F: ValueEnum + Copy + Send + Sync> TableOptions<F> {
    pub(super) fn is_given(&self) -> bool {
        self.format.is_some() || self.output.is_some()
    }

    /// The same options, for another command.
    pub(super) fn as_words(&self) -> Vec<String> {
        let format = self.format.and_then(|format| format.to_possible_value());
        let format = format.map(|format| format!("--format={}", format.get_name()));
        let output = self
            .output
            .as_ref()
            .map(|path| format!("--output={}", path.display()));
        format.into_iter().chain(output).collect()
    }

    pub(super) fn format(&self) -> Result<F, Error> {
        format_of(self.format, self.output.as_deref())
    }
}

#[derive(Clone)]
pub(super) enum Cell {
    Count(u128),
    Value(Value),
    /// A number that is no count, already written as JSON would. Only a table may have other text here.
    Figure(String),
    /// A figure that there is not, such as a ratio to nothing.
    Missing,
    /// Any text, such as a name or the digits of a count that passes 128 bits.
    Word(String),
}

impl Serialize for Cell {
    fn serialize<S: Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        match self {
            &Self::Count(count) if count <= EXACT_IN_JSON => count.serialize(json),
            Self::Value(Value::Boolean(truth)) => truth.serialize(json),
            Self::Value(Value::Integer(number))
                if u128::from(number.unsigned_abs()) <= EXACT_IN_JSON =>
            {
                number.serialize(json)
            }
            Self::Missing => json.serialize_none(),
            Self::Value(Value::Board(board)) => board.columns().serialize(json),
            Self::Figure(text) => {
                let number = RawValue::from_string(text.clone()).map_err(S::Error::custom)?;
                number.serialize(json)
            }
            _ => json.collect_str(self),
        }
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(f),
            Self::Value(value) => value.fmt(f),
            Self::Figure(text) | Self::Word(text) => text.fmt(f),
            Self::Missing => Ok(()),
        }
    }
}

/// JSON on one line, with a space after each comma and colon.
struct Spaced;

impl serde_json::ser::Formatter for Spaced {
    fn begin_array_value<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        out.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: Write + ?Sized>(&mut self, out: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(out, first)
    }

    fn begin_object_value<W: Write + ?Sized>(&mut self, out: &mut W) -> io::Result<()> {
        out.write_all(b": ")
    }
}

pub(super) struct Table<W> {
    out: W,
    format: TableFormat,
    names: Vec<String>,
    widths: Vec<usize>,
    has_begun: bool,
    rows: usize,
}

impl<W: Write> Table<W> {
    /// Each column comes with its name, and the width that rows after the first ones may need.
    pub(super) fn new(
        out: W,
        format: TableFormat,
        columns: impl IntoIterator<Item = (String, usize)>,
    ) -> Self {
        let (widths, names) = columns
            .into_iter()
            .map(|(name, width)| (width.max(name.chars().count()), name))
            .unzip();
        Self {
            out,
            format,
            names,
            widths,
            has_begun: false,
            rows: 0,
        }
    }

    /// The first call brings the header with it, so that a run that fails at once prints nothing.
    pub(super) fn rows(&mut self, rows: &[Vec<Cell>]) -> io::Result<()> {
        let mut text = Vec::new();
        if !std::mem::replace(&mut self.has_begun, true) {
            for (column, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
                self.widths[column] = self.widths[column].max(cell.to_string().len());
            }
            match self.format {
                TableFormat::Json => text.push(b'['),
                // A name may be a user's expression, which no spreadsheet must run.
                TableFormat::Csv => {
                    let names = self.names.iter().map(|name| csv_cell(name.as_bytes()));
                    text = [names.collect_vec().join(&b','), b"\n".into()].concat();
                }
                TableFormat::Table => self.lines([self.names.clone()].into_iter(), &mut text)?,
            }
        }
        if self.format == TableFormat::Json {
            for (number, row) in (self.rows..).zip(rows) {
                text.extend(if number == 0 { "\n  " } else { ",\n  " }.bytes());
                serde_json::Serializer::with_formatter(&mut text, Spaced)
                    .collect_map(izip!(&self.names, row))?;
            }
        } else {
            let print = |cell: &Cell| match (cell, self.format) {
                (Cell::Missing, TableFormat::Table) => "-".into(),
                _ => cell.to_string(),
            };
            self.lines(
                rows.iter().map(|row| row.iter().map(print).collect()),
                &mut text,
            )?;
        }
        self.rows += rows.len();
        self.out.write_all(&text)?;
        self.out.flush()
    }

    /// To be called after `rows`.
    pub(super) fn finish(mut self) -> io::Result<()> {
        if self.format == TableFormat::Json {
            writeln!(self.out, "\n]")
        } else {
            Ok(())
        }
    }

    fn lines(
        &self,
        mut lines: impl Iterator<Item = Vec<String>>,
        text: &mut Vec<u8>,
    ) -> io::Result<()> {
        if self.format == TableFormat::Csv {
            let mut writer = csv::Writer::from_writer(text);
            lines.try_for_each(|cells| writer.write_record(cells))?;
            return writer.flush();
        }
        lines.try_for_each(|cells| {
            let padded = izip!(cells, &self.widths).map(|(cell, &width)| format!("{cell:>width$}"));
            writeln!(text, "{}", padded.format("  "))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn counts_of_any_size_come_through_whole() {
        let written = |format| {
            let mut text = Vec::new();
            let mut table = Table::new(
                &mut text,
                format,
                ["a", "b", "c"].map(|name| (name.into(), 0)),
            );
            let row = [(1 << 53) - 1, (1 << 53) + 1, u128::MAX].map(Cell::Count);
            table
                .rows(&[row.into()])
                .and_then(|()| table.finish())
                .unwrap();
            String::from_utf8(text).unwrap()
        };
        let most = "340282366920938463463374607431768211455";
        assert_eq!(
            written(TableFormat::Json)
                .parse::<serde_json::Value>()
                .unwrap(),
            serde_json::json!([{ "a": 9007199254740991_u64, "b": "9007199254740993", "c": most }])
        );
        assert_eq!(
            written(TableFormat::Csv),
            format!("a,b,c\n9007199254740991,9007199254740993,{most}\n")
        );
    }

    #[test]
    fn any_name_or_word_makes_valid_json() {
        let (mut text, odd) = (Vec::new(), "a \"b\" \\\n");
        let mut table = Table::new(&mut text, TableFormat::Json, [(odd.into(), 0)]);
        table.rows(&[vec![Cell::Word(odd.into())]]).unwrap();
        table.finish().unwrap();
        assert_eq!(
            serde_json::from_slice::<serde_json::Value>(&text).unwrap(),
            serde_json::json!([{ odd: odd }])
        );
    }
}
