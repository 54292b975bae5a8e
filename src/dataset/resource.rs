//! How `datapackage.json` describes a file.

use serde_json::{Map, Value, json};

use super::names::extension;
use super::staged::Fingerprint;
use super::summary::{Summary, summary_columns};
use crate::expr::Property;
use crate::field::{Field, FieldType};
use crate::plan::Split;
use crate::write::{Columns, Format, cell::inert};

/// Frictionless checks the hash and the size of a format that it does not know, but would take
/// `parquet` for a table, and fail on that.
const PARQUET: &str = "apache-parquet";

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
        let (format, media_type, count) = match self.format {
            Format::Grid => (extension(self.format), "text/plain", "entries"),
            Format::Parquet => (PARQUET, "application/vnd.apache.parquet", "entries"),
            _ => (extension(self.format), "text/csv", "rows"),
        };
        let mut resource = json!({
            "name": self.path.replace(['/', '.'], "-"),
            "path": self.path,
            "format": format,
            "mediatype": media_type,
            "encoding": "utf-8",
            "bytes": self.fingerprint.bytes,
            "hash": self.fingerprint.hash,
            count: self.rows,
        });
        if self.format == Format::Parquet {
            resource
                .as_object_mut()
                .map(|keys| keys.shift_remove("encoding"));
        }
        if self.format == Format::Csv {
            resource["dialect"] = dialect().into();
        }
        if let Some(Schema { columns, key }) = &self.schema {
            resource["schema"] = json!({ "fields": columns, "primaryKey": [key] });
        }
        resource
    }

    /// Makes an entry for an earlier file of its path fit this one, and keeps what a user has added.
    pub(super) fn update(&self, older: &mut Value) {
        let entry = self.to_json();
        for key in ["bytes", "hash", "rows"] {
            if let Some(value) = entry.get(key) {
                older[key] = value.clone();
            }
        }
        let described = older
            .pointer_mut("/schema/fields")
            .and_then(Value::as_array_mut);
        if let Some((described, schema)) = described.zip(self.schema.as_ref()) {
            let as_before = |column| {
                let mut older = described.iter();
                older
                    .find(|older| has_same_name(older, column))
                    .unwrap_or(column)
                    .clone()
            };
            *described = schema.columns.iter().map(as_before).collect();
        }
    }
}

fn has_same_name(a: &Value, b: &Value) -> bool {
    a["name"] == b["name"]
}

/// Stated outright, since a guess could take the spaces within a board for the delimiter. Version 1.0
/// of the standard requires the first two, and lines would end in CR LF by default.
fn dialect() -> Map<String, Value> {
    let keys = [
        ("delimiter", json!(",")),
        ("doubleQuote", json!(true)),
        ("lineTerminator", json!("\n")),
    ];
    Map::from_iter(keys.map(|(key, value)| (key.to_owned(), value)))
}

/// Mends an entry that an older release wrote in Frictionless's own terms, which the standard's profiles refuse.
pub(super) fn conform(entry: &mut Value) {
    let Some(keys) = entry.as_object_mut() else {
        return;
    };
    let nested = keys.get_mut("dialect").and_then(Value::as_object_mut);
    let was_nested = nested.is_some_and(|stated| {
        let was_nested = stated.shift_remove("csv").is_some();
        stated.extend(dialect().into_iter().filter(|_| was_nested));
        was_nested
    });
    // The standard's one type is `table`, which a user may have added since.
    if was_nested || keys.get("type").is_some_and(|kind| kind != "table") {
        keys.shift_remove("type");
    }
    if let Some(format) = keys
        .get_mut("format")
        .filter(|format| **format == "parquet")
    {
        *format = PARQUET.into();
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
        let column = |field: &Property| {
            let kind = match field.field_type() {
                FieldType::Boolean => "boolean",
                FieldType::Integer => "integer",
                FieldType::Board if format == Format::Parquet => "array",
                FieldType::Board | FieldType::Symmetry => "string",
            };
            let defined = || format!("defined as {}", field.definition().unwrap_or_default());
            let meaning = field
                .field()
                .map_or_else(defined, |field| field.meaning().into());
            let name = field.to_string();
            match format {
                Format::Csv => Self::column(
                    &String::from_utf8_lossy(&inert(name.as_bytes())),
                    kind,
                    &meaning,
                ),
                _ => Self::column(&name, kind, &meaning),
            }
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
            columns: columns
                .arrange(columns.fields.iter().map(column), split)
                .collect(),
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
