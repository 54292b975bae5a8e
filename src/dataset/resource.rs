//! How `datapackage.json` describes a file.

use serde_json::{Value, json};

use super::split::Split;
use super::staged::Fingerprint;
use super::summary::{Summary, summary_columns};
use crate::field::{Field, FieldType};
use crate::format::{Columns, Format};

pub(super) fn extension(format: Format) -> &'static str {
    match format {
        Format::Grid => "txt",
        _ => format.name(),
    }
}

/// A finished file.
pub(super) struct Resource {
    pub(super) path: String,
    pub(super) format: Format,
    pub(super) fingerprint: Fingerprint,
    pub(super) rows: u64,
    /// A file of grids has none.
    pub(super) schema: Option<Schema>,
}

impl Resource {
    pub(super) fn to_json(&self) -> Value {
        let (kind, media_type) = match self.format {
            Format::Grid => ("text", "text/plain"),
            // Frictionless checks the hash and the size of Parquet only if it is not called a table.
            Format::Parquet => ("file", "application/vnd.apache.parquet"),
            _ => ("table", "text/csv"),
        };
        let mut resource = json!({
            "name": self.path.replace(['/', '.'], "-"),
            "path": self.path,
            "type": kind,
            "format": extension(self.format),
            "mediatype": media_type,
            "encoding": "utf-8",
            "bytes": self.fingerprint.bytes,
            "hash": self.fingerprint.hash,
        });
        resource[if kind == "table" { "rows" } else { "entries" }] = self.rows.into();
        if self.format == Format::Parquet {
            resource
                .as_object_mut()
                .map(|keys| keys.shift_remove("encoding"));
        }
        if self.format == Format::Csv {
            // Stated outright, since a guess could take the spaces within a board for the delimiter.
            resource["dialect"] = json!({ "csv": { "delimiter": "," } });
        }
        if let Some(Schema { columns, key }) = &self.schema {
            resource["schema"] = json!({ "fields": columns, "primaryKey": [key] });
        }
        resource
    }
}

/// A Table Schema.
pub(super) struct Schema {
    columns: Vec<Value>,
    key: String,
}

impl Schema {
    pub(super) fn of_columns(
        columns: &Columns,
        key: Field,
        format: Format,
        split: Option<&Split>,
    ) -> Self {
        let column = |field: &Field| {
            let kind = match field.field_type() {
                FieldType::Boolean => "boolean",
                FieldType::Integer => "integer",
                FieldType::Board if format == Format::Parquet => "array",
                FieldType::Board | FieldType::Symmetry => "string",
            };
            Self::column(&field.to_string(), kind, field.meaning())
        };
        let split = split.map(|split| {
            let mut column = Self::column(
                "split",
                "string",
                "the part of the dataset that its whole class is in",
            );
            column["constraints"] = json!({ "enum": split.names() });
            column
        });
        Self {
            columns: columns.arrange(column, split),
            key: key.to_string(),
        }
    }

    pub(super) fn of_summary(summaries: &[Summary]) -> Self {
        let columns = summary_columns(summaries).into_iter();
        Self {
            columns: columns
                .map(|(name, meaning)| Self::column(&name, "integer", &meaning))
                .collect(),
            key: "n".into(),
        }
    }

    fn column(name: &str, kind: &str, meaning: &str) -> Value {
        json!({ "name": name, "type": kind, "description": meaning })
    }
}
