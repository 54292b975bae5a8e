//! A user's own columns: which they are, and their names in the output.

use csv::ByteRecord;
use itertools::Itertools;

use super::line::plain;
use super::names::tidy;
use super::table::is_filled;
use crate::field::Field;

/// Whether a column is one of the fields, which are computed anew. Many people have an `id` of their own.
fn is_computed(name: &str) -> bool {
    let name = tidy(name);
    name != "id" && name.parse::<Field>().is_ok()
}

/// Of the fields, only those matter that give the board or show whose the `id` is.
pub(super) fn is_worth_reading(name: &str) -> bool {
    let is_telling =
        |field: Field| ["solution", "canonical", "q", "id", "class_id"].contains(&field.name());
    tidy(name).parse().ok().is_none_or(is_telling)
}

/// Those at these places that hold something of the user's own, each with a name that no other has.
pub(super) fn among(
    places: impl Iterator<Item = usize>,
    header: Option<&ByteRecord>,
    rows: &[&ByteRecord],
) -> Vec<(usize, String)> {
    let names = header
        .into_iter()
        .flatten()
        .map(|name| plain(name).trim().to_owned())
        .collect_vec();
    let has_ranks = names.iter().any(|name| name == "class_id");
    let is_used = |place: usize| rows.iter().any(|row| row.get(place).is_some_and(is_filled));
    let mut carried: Vec<(usize, String)> = Vec::new();
    for place in places {
        let mut name = match names.get(place).map_or("", String::as_str) {
            "" if is_used(place) => format!("column_{}", place + 1),
            "id" if has_ranks => continue,
            // A `solution` that is not the board is its number.
            name if name.is_empty() || is_computed(name) && tidy(name) != "solution" => continue,
            name => name.to_owned(),
        };
        while carried.iter().any(|(_, other)| *other == name) {
            name += &format!("_{}", place + 1);
        }
        carried.push((place, name));
    }
    carried
}

/// The names beside these fields. Some programs that read tables ignore letter case.
pub(super) fn beside(names: &[String], fields: &[Field]) -> Vec<String> {
    let mut taken = fields.iter().map(Field::to_string).collect_vec();
    let free = |name: &String| {
        let mut name = name.clone();
        while taken.contains(&name.to_lowercase()) {
            name.insert_str(0, "input_");
        }
        taken.push(name.to_lowercase());
        name
    };
    names.iter().map(free).collect()
}
