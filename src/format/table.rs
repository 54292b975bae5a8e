//! Tables that have columns of text among their fields: a dataset's split, or a user's own.

use std::borrow::Cow;
use std::io::Write;

use csv::ByteRecord;
use itertools::{Itertools, chain, izip};

use super::record::{Records, csv_text};
use crate::board::Size;
use crate::field::Field;
use crate::plan::Batch;

const TAKES_ALL: &str = "the rows are of one length, and a Vec takes any write";

/// The columns of a table. The texts stand together, after some of the fields.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Columns {
    pub(crate) fields: Vec<Field>,
    pub(crate) texts: Vec<String>,
    pub(crate) texts_at: usize,
}

impl Columns {
    pub(crate) fn new(fields: Vec<Field>) -> Self {
        Self {
            texts_at: fields.len(),
            fields,
            texts: Vec::new(),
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

    pub(crate) fn names(&self) -> Vec<String> {
        self.arrange(Field::to_string, self.texts.iter().cloned())
    }

    pub(super) fn csv_header(&self) -> Vec<u8> {
        let names = self.names();
        csv_text([names.iter().map(|name| inert(name.as_bytes())).collect()])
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

    /// If it has columns of text, there is a record of them for each board.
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
        let (mut writer, at) = (csv::Writer::from_writer(Vec::new()), self.columns.texts_at);
        for (row, texts) in rows {
            let fields = row.split(|&byte| byte == b',').map(Cow::from);
            let cells = chain!(
                fields.clone().take(at),
                texts.iter().map(inert),
                fields.skip(at)
            );
            writer.write_record(cells).expect(TAKES_ALL);
        }
        writer.into_inner().expect(TAKES_ALL)
    }

    fn with_members<'a>(&self, rows: impl Iterator<Item = (&'a [u8], &'a ByteRecord)>) -> Vec<u8> {
        let (mut lines, string) = (Vec::new(), |text: &str| serde_json::Value::from(text));
        for (row, texts) in rows {
            lines.extend(row.strip_suffix(b"}").expect("a row is an object"));
            for (name, text) in izip!(&self.columns.texts, texts) {
                let text = String::from_utf8_lossy(text);
                write!(lines, ",{}:{}", string(name), string(&text)).expect(TAKES_ALL);
            }
            lines.extend(b"}\n");
        }
        lines
    }
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula. A signed number is none.
fn inert(text: &[u8]) -> Cow<'_, [u8]> {
    let is_number =
        || str::from_utf8(text).is_ok_and(|text| text.trim().parse().is_ok_and(f64::is_finite));
    match text.trim_ascii_start() {
        [b'=' | b'@' | b'+' | b'-', ..] if !is_number() => [b"'", text].concat().into(),
        _ => text.into(),
    }
}
