//! JSON and JSON Lines, as a list of records or as a table.

use csv::ByteRecord;
use itertools::{Itertools, izip};
use serde_json::{Map, Value};

use super::content::Content;
use super::record::Record;
use super::roles::is_prediction;
use super::sheet::Sheet;
use crate::read::names::is_meant;
use crate::read::text::is_comment;

/// Nothing for other text, and for a list that is only one board. `wanted` is the column that the user named.
pub(super) fn content(text: &str, wanted: Option<&str>) -> Option<Content> {
    let lines = izip!(1.., text.lines())
        .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with("```"))
        .skip_while(|(_, line)| is_comment(line));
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
        return Some(table(lines.map(parse).collect(), wanted));
    }
    let bare = text.trim().trim_start_matches("```json").trim_matches('`');
    match serde_json::from_str(bare).ok()? {
        Value::Array(items) if items.iter().all(Value::is_number) && !items.is_empty() => None,
        Value::Array(items) => Some(list(items, wanted)),
        Value::Object(members) => Some(of_object(members, wanted)),
        _ => None,
    }
}

fn list(items: Vec<Value>, wanted: Option<&str>) -> Content {
    if items.iter().any(Value::is_object) {
        return table(izip!(1.., items).collect(), wanted);
    }
    let records = izip!(1.., &items).map(|(number, item)| Record::of_text(number, cell(item)));
    Content::List(records.collect())
}

/// One record, or columns under their names, as pandas writes them.
fn of_object(members: Map<String, Value>, wanted: Option<&str>) -> Content {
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
        [] => table(vec![(1, members.into())], wanted),
        [(_, items)] if items.iter().any(Value::is_object) => list(items.clone(), wanted),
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
            table(
                izip!(1.., (0..first.len()).map(row).map_into()).collect(),
                wanted,
            )
        }
    }
}

/// A row that is no object has its text in every column.
fn table(mut rows: Vec<(u64, Value)>, wanted: Option<&str>) -> Content {
    for members in rows.iter_mut().filter_map(|(_, row)| row.as_object_mut()) {
        *members = flattened(std::mem::take(members), "", wanted);
    }
    let objects = rows.iter().filter_map(|(_, row)| row.as_object());
    let mut sheet = Sheet::new(objects.flat_map(Map::keys).unique().cloned().collect());
    for (line, row) in rows {
        let of = |name: &String| cell(if row.is_object() { &row[name] } else { &row });
        sheet.push(line, &ByteRecord::from_iter(sheet.names.iter().map(of)));
    }
    Content::Table(sheet)
}

/// An inner object's members become columns such as `result.output`, since one of them may be the key.
fn flattened(
    members: Map<String, Value>,
    prefix: &str,
    wanted: Option<&str>,
) -> Map<String, Value> {
    let mut flat = Map::new();
    for (name, value) in members {
        let name = format!("{prefix}{name}");
        let stays = is_prediction(&name) || wanted.is_some_and(|own| is_meant(&name, own));
        match value {
            // One of numbers alone may be a board.
            Value::Object(inner) if !stays && !inner.values().all(Value::is_number) => {
                flat.extend(flattened(inner, &(name + "."), wanted));
            }
            other => _ = flat.insert(name, other),
        }
    }
    flat
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
