//! The totals by two keys, for people: a row for each value of one, a column for each of the other, and margins.

use std::io::{self, Write};

use itertools::{Itertools, chain};

use crate::cli::table::{Cell, Table, TableFormat};
use crate::{Group, Property, Size, Value};

/// Past so many cells, most are empty, and a row for each group is shorter.
const MOST_CELLS: usize = 1 << 20;
const MARGIN: &str = "total";

pub fn write(
    by: &[Property],
    size: Size,
    groups: &[Group],
    out: &mut impl Write,
) -> io::Result<()> {
    let across = groups
        .iter()
        .map(|(values, _)| &values[1])
        .sorted()
        .dedup()
        .collect_vec();
    let down = groups.chunk_by(|a, b| a.0[0] == b.0[0]).collect_vec();
    writeln!(
        out,
        "Size {size}, by {} (down) and {} (across):",
        by[0], by[1]
    )?;
    let (names, rows) = match down.len() * across.len() <= MOST_CELLS {
        true => (
            chain!(
                [by[0].to_string()],
                across.iter().map(ToString::to_string),
                [MARGIN.into()]
            )
            .collect_vec(),
            cells(&down, &across),
        ),
        false => {
            let row = |(values, counts): &Group| {
                chain!(
                    values.iter().cloned().map(Cell::Value),
                    [Cell::Count(counts.total)]
                )
                .collect()
            };
            (
                vec![by[0].to_string(), by[1].to_string(), MARGIN.into()],
                groups.iter().map(row).collect(),
            )
        }
    };
    Table::new(
        out,
        TableFormat::Table,
        names.into_iter().map(|name| (name, 0)),
    )
    .rows(&rows)
}

fn cells(down: &[&[Group]], across: &[&Value]) -> Vec<Vec<Cell>> {
    let row = |label: Cell, groups: &mut dyn Iterator<Item = &Group>| {
        let mut totals = vec![0; across.len()];
        for (values, counts) in groups {
            totals[across.partition_point(|value| **value < values[1])] += counts.total;
        }
        totals.push(totals.iter().sum());
        chain!([label], totals.into_iter().map(Cell::Count)).collect()
    };
    let rows = down
        .iter()
        .map(|groups| row(Cell::Value(groups[0].0[0].clone()), &mut groups.iter()));
    rows.chain([row(
        Cell::Word(MARGIN.into()),
        &mut down.iter().copied().flatten(),
    )])
    .collect()
}
