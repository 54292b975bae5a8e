//! Tables that have columns of text among their fields: a split, or a user's own.

use std::borrow::Cow;

use csv::ByteRecord;
use itertools::{Itertools, izip};

use super::cell::{CellType, csv_cell, json_string};
use super::computed::Computed;
use super::record::Records;
use crate::board::Size;
use crate::error::Error;
use crate::expr::Property;
use crate::plan::Batch;

/// The columns of a table.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Columns {
    pub(crate) fields: Vec<Property>,
    /// The texts' names, which in CSV need not be UTF-8.
    pub(crate) texts: Vec<Vec<u8>>,
    /// In Parquet, a user's own columns, in place of texts.
    pub(crate) typed: Vec<(String, CellType)>,
    /// For each of either, how many fields stand before it. Any that this lacks come last.
    pub(crate) places: Vec<usize>,
    /// Whether the boards were read, so that a field may be computed from the cells beside them.
    pub(crate) are_of_files: bool,
}

impl Columns {
    pub(crate) fn new(fields: Vec<Property>) -> Self {
        Self {
            fields,
            ..Self::default()
        }
    }

    /// Something for each field and for each other column, in the order of the columns.
    pub(crate) fn arrange<T>(
        &self,
        fields: impl IntoIterator<Item = T>,
        others: impl IntoIterator<Item = T>,
    ) -> impl Iterator<Item = T> {
        let places = self
            .places
            .iter()
            .copied()
            .chain(std::iter::repeat(usize::MAX));
        let all = izip!(places, others).merge_by(fields.into_iter().enumerate(), |other, field| {
            other.0 <= field.0
        });
        all.map(|(_, own)| own)
    }

    #[cfg(feature = "dataset")]
    pub(crate) fn names(&self) -> Vec<String> {
        self.arrange(
            self.fields.iter().map(Property::to_string),
            self.text_names().map_into(),
        )
        .collect()
    }

    pub(super) fn text_names(&self) -> impl Iterator<Item = Cow<'_, str>> + Clone {
        self.texts.iter().map(|name| String::from_utf8_lossy(name))
    }

    pub(super) fn csv_header(&self) -> Vec<u8> {
        let texts = self.texts.iter().map(|name| csv_cell(name));
        let fields = self
            .fields
            .iter()
            .map(|field| csv_cell(field.to_string().as_bytes()).into_owned().into());
        [
            self.arrange(fields, texts).collect_vec().join(&b','),
            b"\n".into(),
        ]
        .concat()
    }
}

/// Rows of CSV or of JSON Lines.
pub(crate) struct Rows {
    pub(super) records: Records,
    columns: Columns,
    is_json: bool,
}

impl Rows {
    pub(super) fn new(
        columns: &Columns,
        computed: &[Computed],
        size: Size,
        zero_based: bool,
        is_json: bool,
    ) -> Self {
        Self {
            records: Records::new(&columns.fields, computed, size, zero_based, is_json),
            columns: columns.clone(),
            is_json,
        }
    }

    /// If the table has columns of text, there is a record of them for each board. For JSON Lines each is a
    /// JSON value, or empty to leave the member out.
    pub(super) fn render(&self, batch: &Batch, texts: &[ByteRecord]) -> Result<Vec<u8>, Error> {
        let plain = self.records.render(batch)?;
        if self.columns.texts.is_empty() {
            return Ok(plain);
        }
        let rows = izip!(plain.split(|&byte| byte == b'\n'), texts);
        Ok(if self.is_json {
            self.with_members(rows)
        } else {
            self.with_cells(rows)
        })
    }

    fn with_cells<'a>(&self, rows: impl Iterator<Item = (&'a [u8], &'a ByteRecord)>) -> Vec<u8> {
        let mut lines = Vec::new();
        for (row, texts) in rows {
            let fields = row
                .split(|&byte| byte == b',')
                .take(self.columns.fields.len());
            for cell in self
                .columns
                .arrange(fields.map(Cow::from), texts.iter().map(csv_cell))
            {
                lines.extend_from_slice(&cell);
                lines.push(b',');
            }
            lines.pop();
            lines.push(b'\n');
        }
        lines
    }

    fn with_members<'a>(&self, rows: impl Iterator<Item = (&'a [u8], &'a ByteRecord)>) -> Vec<u8> {
        let keys = self.columns.text_names().map(|name| json_string(&name));
        let (mut lines, keys) = (Vec::new(), keys.collect_vec());
        for (row, values) in rows {
            // Within a member, a comma is followed only by a digit, and a quote has a backslash before it.
            let (inside, start) = (&row[1..row.len() - 1], lines.len());
            let ends = inside
                .windows(2)
                .positions(|pair| pair == b",\"")
                .chain([inside.len()]);
            let fields = ends.scan(0, |from, end| {
                Some([&inside[std::mem::replace(from, end + 1)..end], b"", b""])
            });
            let others = izip!(&keys, values).map(|(key, value)| {
                if value.is_empty() {
                    [&b""[..]; 3]
                } else {
                    [&key[..], b":", value]
                }
            });
            for member in self
                .columns
                .arrange(fields, others)
                .filter(|member| !member[0].is_empty())
            {
                lines.push(b',');
                member.iter().for_each(|part| lines.extend_from_slice(part));
            }
            lines.splice(start..lines.len().min(start + 1), *b"{");
            lines.extend(b"}\n");
        }
        lines
    }
}
