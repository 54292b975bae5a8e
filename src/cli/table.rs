//! Tables of counts, written row by row as the counts come in.

use std::io::{self, Write};
use std::path::Path;

use clap::ValueEnum;
use itertools::{Itertools, izip};
use queens::{Error, OutputFile};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TableFormat {
    Table,
    Csv,
    Json,
}

impl TableFormat {
    /// The format that a file's extension asks for.
    pub fn of_path(path: Option<&Path>) -> Result<Self, Error> {
        match path.and_then(OutputFile::extension).as_deref() {
            None | Some("txt") => Ok(Self::Table),
            Some(extension) => Self::from_str(extension, true).map_err(|_| {
                Error::Invalid(format!(
                    "no format goes with the extension '.{}': add --format with one of table, csv, json",
                    extension.escape_debug()
                ))
            }),
        }
    }
}

pub struct Table<W> {
    out: W,
    format: TableFormat,
    names: Vec<&'static str>,
    widths: Vec<usize>,
    rows: usize,
}

impl<W: Write> Table<W> {
    /// Each column comes with its name and the most digits that it is expected to hold.
    pub fn new(
        out: W,
        format: TableFormat,
        columns: impl IntoIterator<Item = (&'static str, usize)>,
    ) -> Self {
        let (names, widths) = columns
            .into_iter()
            .map(|(name, digits)| (name, digits.max(name.len())))
            .unzip();
        Self {
            out,
            format,
            names,
            widths,
            rows: 0,
        }
    }

    /// The first row brings the header with it, so that a run that fails at once prints nothing.
    pub fn row(&mut self, counts: &[u128]) -> io::Result<()> {
        if self.format == TableFormat::Json {
            let pairs = izip!(&self.names, counts)
                .map(|(name, count)| format!("\"{name}\": {count}"))
                .join(", ");
            write!(
                self.out,
                "{}\n  {{{pairs}}}",
                if self.rows == 0 { "[" } else { "," }
            )?;
        } else {
            if self.rows == 0 {
                self.line(self.names.iter().map(ToString::to_string).collect())?;
            }
            self.line(counts.iter().map(ToString::to_string).collect())?;
        }
        self.rows += 1;
        self.out.flush()
    }

    /// To be called after at least one row.
    pub fn finish(mut self) -> io::Result<()> {
        if self.format == TableFormat::Json {
            writeln!(self.out, "\n]")
        } else {
            Ok(())
        }
    }

    fn line(&mut self, cells: Vec<String>) -> io::Result<()> {
        if self.format == TableFormat::Csv {
            let mut writer = csv::Writer::from_writer(&mut self.out);
            writer.write_record(cells)?;
            return writer.flush();
        }
        writeln!(
            self.out,
            "{}",
            izip!(cells, &self.widths)
                .map(|(cell, &width)| format!("{cell:>width$}"))
                .join("  ")
        )
    }
}
