//! Holds a dataset's file against the text that it should have, line by line.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use itertools::{Itertools, izip};

use crate::error::{Error, Fault, quoted};
use crate::read::parquet;
use crate::write::cell::csv_cell;
use crate::write::{Format, Piece};

/// After a lost line every other differs, so only the first few are told.
const MOST_TOLD: usize = 10;
/// Far more than any line that queens writes.
const LONGEST_LINE: u64 = 1 << 20;

enum Lines {
    Text(BufReader<File>),
    Parquet(Box<parquet::Rows>),
    /// At the end, or after damage that cannot be read past.
    Spent,
}

pub(super) struct Comparison {
    path: PathBuf,
    lines: Lines,
    is_parquet: bool,
    /// Of a table's columns.
    names: Vec<String>,
    /// Of the lines, or of Parquet's rows, read so far.
    count: u64,
    faults: Vec<Fault>,
    untold: u64,
}

impl Comparison {
    /// Without `names`, the header is part of the text that will be expected.
    pub(super) fn open(
        path: &Path,
        format: Format,
        names: Option<Vec<String>>,
    ) -> Result<Self, Error> {
        let file = File::open(path).map_err(|error| Error::reading(path, error))?;
        let mut comparison = Self {
            path: path.to_owned(),
            lines: Lines::Spent,
            is_parquet: format == Format::Parquet,
            names: names.filter(|_| format != Format::Grid).unwrap_or_default(),
            count: 0,
            faults: Vec::new(),
            untold: 0,
        };
        let header = comparison.names.join(",");
        if !comparison.is_parquet {
            comparison.lines = Lines::Text(BufReader::new(file));
            if !header.is_empty() {
                let cells = comparison
                    .names
                    .iter()
                    .map(|name| csv_cell(name.as_bytes()));
                comparison.expect(&cells.collect_vec().join(&b','))?;
            }
            return Ok(comparison);
        }
        match parquet::Rows::open(file) {
            Ok((found, rows)) if found.iter().map(|(name, _)| name).eq(&comparison.names) => {
                comparison.lines = Lines::Parquet(rows.into())
            }
            Ok(_) => comparison.note(|_| format!("its columns should be {header}")),
            Err(damage) => comparison.note(|_| format!("it is damaged: {damage}")),
        }
        Ok(comparison)
    }

    pub(super) fn expect_piece(&mut self, piece: Piece) -> Result<(), Error> {
        match piece {
            Piece::Text(text) => self.expect(&text),
            Piece::Spaced(text) => self.expect(&text[usize::from(self.count == 0)..]),
            _ => unreachable!("a dataset is compared as text"),
        }
    }

    /// The text is whole lines.
    pub(super) fn expect(&mut self, text: &[u8]) -> Result<(), Error> {
        let mut found = Vec::new();
        for expected in text
            .split_inclusive(|&byte| byte == b'\n')
            .map(<[u8]>::trim_ascii_end)
        {
            if matches!(self.lines, Lines::Spent) {
                break;
            }
            if !self.read_line(&mut found)? {
                self.note(|_| "the file ends here, and the rest is missing".into());
            } else if found.trim_ascii_end() != expected {
                self.note(|names| difference(names, found.trim_ascii_end(), expected));
            }
        }
        Ok(())
    }

    pub(super) fn finish(mut self) -> Result<Vec<Fault>, Error> {
        if self.read_line(&mut Vec::new())? {
            self.note(|_| "the file should have ended before this".into());
        }
        if self.untold > 0 {
            self.faults.push(Fault::of_file(
                &self.path,
                format!("{} more lines differ", self.untold),
            ));
        }
        Ok(self.faults)
    }

    fn read_line(&mut self, line: &mut Vec<u8>) -> Result<bool, Error> {
        line.clear();
        self.count += 1;
        match &mut self.lines {
            Lines::Text(text) => {
                let read = text.take(LONGEST_LINE).read_until(b'\n', line);
                read.map_err(|error| Error::reading(&self.path, error))?;
            }
            Lines::Parquet(rows) => match rows.next() {
                Some(Ok((values, _))) => {
                    *line = values.iter().map(as_in_csv).collect_vec().join(&b',')
                }
                Some(Err(damage)) => self.note(|_| format!("it is damaged: {damage}")),
                None => {}
            },
            Lines::Spent => {}
        }
        if line.is_empty() {
            self.lines = Lines::Spent;
        }
        Ok(!line.is_empty())
    }

    fn note(&mut self, reason: impl FnOnce(&[String]) -> String) {
        if self.faults.len() == MOST_TOLD {
            return self.untold += 1;
        }
        let fault = Fault::of_file(&self.path, reason(&self.names));
        self.faults.push(if self.count == 0 {
            fault
        } else {
            fault.at(self.count, self.is_parquet)
        });
    }
}

/// One of our values in JSON: a board has spaces for its commas, and text has no quotes.
fn as_in_csv(value: &[u8]) -> Vec<u8> {
    let bare = value.iter().filter(|byte| !b"[]\"".contains(byte));
    bare.map(|&byte| if byte == b',' { b' ' } else { byte })
        .collect()
}

fn difference(names: &[String], found: &[u8], expected: &[u8]) -> String {
    let [found, expected] = [found, expected].map(String::from_utf8_lossy);
    if found.split(',').count() != names.len() {
        return format!(
            "it is {} and should be {}",
            quoted(&found),
            quoted(&expected)
        );
    }
    let cells = izip!(names, found.split(','), expected.split(','))
        .filter(|(_, found, expected)| found != expected);
    cells
        .map(|(name, found, expected)| {
            format!(
                "{name} is {} and should be {}",
                quoted(found),
                quoted(expected)
            )
        })
        .join("; ")
}
