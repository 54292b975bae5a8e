//! JSON and JSON Lines, as a list of records or as a table.

use csv::ByteRecord;
use itertools::{Itertools, izip};
use serde_json::{Map, Value};

use super::sheet::Sheet;
use super::{Content, Record};

/// Nothing for other text, and for a list that is only one board.
pub(super) fn content(text: &str) -> Option<Content> {
    let lines = izip!(1.., text.lines())
        .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with("```"));
    let objects = lines
        .clone()
        .filter(|(_, line)| line.trim_start().starts_with("{\""))
        .count();
    if objects > 1 && 2 * objects > lines.clone().count() && !text.trim_start().starts_with('[') {
        let parse = |(line, text): (u64, &str)| {
            (
                line,
                serde_json::from_str(text).unwrap_or_else(|_| text.into()),
            )
        };
        return Some(table(lines.map(parse).collect()));
    }
    let bare = text.trim().trim_start_matches("```json").trim_matches('`');
    match serde_json::from_str(bare).ok()? {
        Value::Array(items) if items.iter().all(Value::is_number) && !items.is_empty() => None,
        Value::Array(items) => Some(list(items)),
        Value::Object(members) => Some(of_object(members)),
        _ => None,
    }
}

fn list(items: Vec<Value>) -> Content {
    if items.iter().any(Value::is_object) {
        return table(izip!(1.., items).collect());
    }
    let records = izip!(1.., &items).map(|(number, item)| Record::of_text(number, cell(item)));
    Content::List(records.collect())
}

/// One record, or columns under their names, as pandas writes them.
fn of_object(members: Map<String, Value>) -> Content {
    let column = |value: &Value| match value {
        Value::Array(items) => Some(items.clone()),
        Value::Object(items) => Some(items.values().cloned().collect()),
        _ => None,
    };
    let columns = members
        .iter()
        .filter_map(|(name, value)| Some((name.clone(), column(value)?)));
    let columns = columns.collect_vec();
    let has_boards = |items: &Vec<Value>| {
        items
            .iter()
            .any(|item| !item.is_number() && !item.is_null())
    };
    match columns
        .iter()
        .filter(|(_, items)| has_boards(items))
        .collect_vec()[..]
    {
        [] => table(vec![(1, members.into())]),
        [(_, items)] if items.iter().any(Value::is_object) => list(items.clone()),
        [(_, first), ..] => {
            let alike = columns
                .iter()
                .filter(|(_, items)| items.len() == first.len());
            let row = |at: usize| {
                Map::from_iter(
                    alike
                        .clone()
                        .map(|(name, items)| (name.clone(), items[at].clone())),
                )
            };
            table(izip!(1.., (0..first.len()).map(row).map_into()).collect())
        }
    }
}

/// A row that is no object has its text in every column.
fn table(rows: Vec<(u64, Value)>) -> Content {
    let objects = rows.iter().filter_map(|(_, row)| row.as_object());
    let mut sheet = Sheet::new(objects.flat_map(Map::keys).unique().cloned().collect());
    for (line, row) in rows {
        let of = |name: &String| cell(if row.is_object() { &row[name] } else { &row });
        sheet.push(line, &ByteRecord::from_iter(sheet.names.iter().map(of)));
    }
    Content::Table(sheet)
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
