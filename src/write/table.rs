//! Tables that have columns of text among their fields: a dataset's split, or a user's own.

use std::borrow::Cow;

use csv::ByteRecord;
use itertools::{Itertools, chain, izip};

use super::cell::{CellType, csv_cell, json_string};
use super::record::Records;
use crate::board::Size;
use crate::field::Field;
use crate::plan::Batch;

/// The columns of a table. The texts stand together, after some of the fields.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Columns {
    pub(crate) fields: Vec<Field>,
    /// The texts' names, which in CSV need not be UTF-8.
    pub(crate) texts: Vec<Vec<u8>>,
    pub(crate) texts_at: usize,
    /// In Parquet, a user's own columns, which come last.
    pub(crate) typed: Vec<(String, CellType)>,
}

impl Columns {
    pub(crate) fn new(fields: Vec<Field>) -> Self {
        Self {
            texts_at: fields.len(),
            fields,
            ..Self::default()
        }
    }

    /// Something for each field and for each text, in the order of the columns.
    pub(crate) fn arrange<T>(
        &self,
        of_field: impl FnMut(&Field) -> T,
        texts: impl IntoIterator<Item = T>,
    ) -> Vec<T> {
        let mut all = self.fields.iter().map(of_field).collect_vec();
        all.splice(self.texts_at..self.texts_at, texts);
        all
    }

    #[cfg(feature = "dataset")]
    pub(crate) fn names(&self) -> Vec<String> {
        self.arrange(Field::to_string, self.text_names().map_into())
    }

    pub(super) fn text_names(&self) -> impl Iterator<Item = Cow<'_, str>> + Clone {
        self.texts.iter().map(|name| String::from_utf8_lossy(name))
    }

    pub(super) fn csv_header(&self) -> Vec<u8> {
        let texts = self.texts.iter().map(|name| csv_cell(name));
        let names = self.arrange(|field| field.to_string().into_bytes().into(), texts);
        [names.join(&b','), b"\n".into()].concat()
    }
}

/// Rows of CSV or of JSON Lines.
pub(crate) struct Rows {
    pub(super) records: Records,
    columns: Columns,
    is_json: bool,
}

impl Rows {
    pub(super) fn new(columns: &Columns, size: Size, zero_based: bool, is_json: bool) -> Self {
        let records = if is_json { Records::json } else { Records::csv };
        Self {
            records: records(&columns.fields, size, zero_based),
            columns: columns.clone(),
            is_json,
        }
    }

    /// If the table has columns of text, there is a record of them for each board. For JSON Lines each is a
    /// JSON value, or empty to leave the member out.
    pub(super) fn render(&self, batch: &Batch, texts: &[ByteRecord]) -> Vec<u8> {
        let plain = self.records.render(batch);
        if self.columns.texts.is_empty() {
            return plain;
        }
        let rows = izip!(plain.split(|&byte| byte == b'\n'), texts);
        if self.is_json {
            self.with_members(rows)
        } else {
            self.with_cells(rows)
        }
    }

    fn with_cells<'a>(&self, rows: impl Iterator<Item = (&'a [u8], &'a ByteRecord)>) -> Vec<u8> {
        let (mut lines, at) = (Vec::new(), self.columns.texts_at);
        for (row, texts) in rows {
            let fields = row.split(|&byte| byte == b',').map(Cow::from);
            let texts = texts.iter().map(csv_cell);
            for cell in chain!(fields.clone().take(at), texts, fields.skip(at)) {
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
            lines.extend(row.strip_suffix(b"}").expect("a row is an object"));
            for (key, value) in izip!(&keys, values).filter(|(_, value)| !value.is_empty()) {
                [b",", &key[..], b":", value]
                    .iter()
                    .for_each(|part| lines.extend_from_slice(part));
            }
            lines.extend(b"}\n");
        }
        lines
    }
}
