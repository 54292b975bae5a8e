//! The columns of `count`, and their cells.

use std::io::{self, Write};

use clap::ValueEnum;
use clap::builder::PossibleValuesParser;
use hashbrown::HashMap;
use itertools::{Itertools, chain};

use super::cross_table;
use crate::cli::output::Output;
use crate::cli::session::Session;
use crate::cli::table::{Cell, Table, TableFormat};
use crate::plan::Series;
use crate::{Counts, Error, FieldType, Group, Property, Settings, Size, Sizes, Value};

const TOTAL: &str = "total";
/// Of the total to the classes, and to the total of the size before.
const RATIO: &str = "ratio";
const GROWTH: &str = "growth";
/// What `--verify` adds.
const TREE_TOTAL: &str = "tree_total";

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Table,
    Csv,
    Json,
    Bfile,
}

pub fn column_names() -> PossibleValuesParser {
    PossibleValuesParser::new(chain!(["n"], all_columns()))
}

fn all_counts() -> impl Iterator<Item = &'static str> {
    let columns = Counts::default().columns().into_iter();
    columns.map(|(name, _)| name)
}

fn all_columns() -> impl Iterator<Item = &'static str> {
    all_counts().chain([RATIO, GROWTH])
}

/// What was asked of the output.
pub struct Layout {
    pub by: Vec<Property>,
    /// Nothing for the default.
    chosen: Option<Vec<&'static str>>,
    pub format: Format,
    is_verified: bool,
}

impl Layout {
    pub fn new(
        by: Vec<Property>,
        fields: Option<&[String]>,
        format: Format,
        is_verified: bool,
    ) -> Result<Self, Error> {
        let known = |field: &String| all_columns().find(|name| name.eq_ignore_ascii_case(field));
        let chosen = fields.map(|fields| fields.iter().filter_map(known).unique().collect());
        let layout = Self {
            by,
            chosen,
            format,
            is_verified,
        };
        let is_column = |key: &&Property| {
            layout
                .names(false)
                .iter()
                .any(|name| name.eq_ignore_ascii_case(&key.to_string()))
        };
        if let Some(key) = layout.by.iter().find(is_column) {
            return Err(Error::Invalid(format!(
                "the table has a column called {key} already: give the defined field another name"
            )));
        }
        let fault = match &layout.names(false)[..] {
            _ if format != Format::Bfile => return Ok(layout),
            _ if !layout.by.is_empty() => {
                "a b-file has one number for each size: use --where in place of --by"
            }
            [RATIO | GROWTH] => {
                "a b-file has whole numbers: name a count in --fields, or write csv"
            }
            [_] => return Ok(layout),
            _ => "a b-file has one number for each size: name one column in --fields",
        };
        Err(Error::Invalid(fault.into()))
    }

    /// The columns after the keys. People look for ratios in a range of sizes.
    fn names(&self, is_range: bool) -> Vec<&'static str> {
        let mut names = match &self.chosen {
            Some(chosen) => chosen.clone(),
            None if self.format == Format::Bfile => vec![TOTAL],
            None => all_counts().collect(),
        };
        // Verifying shows both totals, whichever counts are asked for.
        if self.is_verified && self.format != Format::Bfile {
            names = chain!(names, [TOTAL, TREE_TOTAL]).unique().collect();
        }
        if is_range && self.chosen.is_none() && self.by.is_empty() && self.format == Format::Table {
            names.extend([RATIO, GROWTH]);
        }
        names
    }

    /// Only totals add up to margins, so other counts by two keys keep a row for each group.
    fn is_cross_table(&self) -> bool {
        let is_of_totals = self.chosen.as_ref().is_none_or(|chosen| *chosen == [TOTAL]);
        self.format == Format::Table && self.by.len() == 2 && is_of_totals && !self.is_verified
    }

    /// A job keeps what any format could show later.
    pub fn wants_classes(&self, is_job: bool) -> bool {
        let is_of_totals = self
            .names(false)
            .iter()
            .all(|name| [TOTAL, TREE_TOTAL, GROWTH].contains(name));
        is_job && self.chosen.is_none() || !is_of_totals && !self.is_cross_table()
    }

    pub fn has_chosen(&self) -> bool {
        self.chosen.is_some()
    }

    /// A b-file has no table.
    pub fn table_format(&self) -> Option<TableFormat> {
        match self.format {
            Format::Table => Some(TableFormat::Table),
            Format::Csv => Some(TableFormat::Csv),
            Format::Json => Some(TableFormat::Json),
            Format::Bfile => None,
        }
    }

    /// Rows are printed before the widest is known, so the widths come from its estimate. The first
    /// row sets its own.
    pub fn foreseen_total(&self, plans: &Series, settings: &Settings) -> Result<f64, Error> {
        Ok(match self.format {
            Format::Table => 1.1 * plans.largest_later_total(settings)?,
            _ => 0.0,
        })
    }

    /// The remark for keys in which the members of a class may differ.
    pub fn overlap<'a>(&self, unshared: impl Iterator<Item = &'a Property>) -> Option<String> {
        let unshared = unshared.collect_vec();
        let differ = if unshared.iter().all(|key| key.field().is_some()) {
            "differ"
        } else {
            "may differ"
        };
        (!unshared.is_empty() && self.wants_classes(false)).then(|| {
            format!(
                "class counts overlap: the members of a class {differ} in {}, so it can count in several rows",
                unshared.iter().format(" and ")
            )
        })
    }

    /// Remarks go under a table for people. Beside one for programs they are notes.
    pub fn finish(
        &self,
        mut out: Output,
        remarks: impl IntoIterator<Item = String>,
        session: &Session,
    ) -> Result<(), Error> {
        for remark in remarks {
            match self.format {
                Format::Table => writeln!(out, "\nThe {remark}.")?,
                _ => session.note(format_args!("the {remark}")),
            }
        }
        out.finish()
    }

    /// With room for totals up to `most`.
    fn columns(&self, names: &[&str], largest: Size, most: f64) -> Vec<(String, usize)> {
        let digits = |most: f64| (most as u128).to_string().len();
        let by = self.by.iter().map(|key| {
            let is_board = key.field_type() == FieldType::Board;
            (
                key.to_string(),
                if is_board {
                    (1..=largest.get()).join(" ").len()
                } else {
                    0
                },
            )
        });
        let counts = names.iter().map(|&name| match name {
            TOTAL | TREE_TOTAL => (name.into(), digits(most)),
            "fundamental" | "classes_of_8" => (name.into(), digits(most / 8.0)),
            RATIO if self.chosen.is_none() => ("total/fundamental".into(), 0),
            RATIO => (name.into(), "8.000000".len()),
            _ => (name.into(), 0),
        });
        chain!([("n".to_owned(), digits(largest.get() as f64))], by, counts).collect()
    }
}

/// Writes the groups of size after size.
pub struct Printer<'a, W> {
    layout: &'a Layout,
    names: Vec<&'static str>,
    target: Target<W>,
    /// Of the size before, by the values of the keys.
    last_totals: HashMap<Vec<Value>, u128>,
}

enum Target<W> {
    Table(Table<W>),
    /// With whether one has been written.
    CrossTables(W, bool),
    Bfile(W),
}

impl<'a, W: Write> Printer<'a, W> {
    /// With room for totals up to `most`.
    pub fn new(layout: &'a Layout, sizes: Sizes, most: f64, out: W) -> Self {
        let (names, largest) = (layout.names(sizes.iter().count() > 1), sizes.iter().last());
        let columns = layout.columns(&names, largest.expect("a range is never empty"), most);
        Self {
            layout,
            names,
            target: match layout.table_format() {
                _ if layout.is_cross_table() => Target::CrossTables(out, false),
                Some(format) => Target::Table(Table::new(out, format, columns)),
                None => Target::Bfile(out),
            },
            last_totals: HashMap::new(),
        }
    }

    /// Those of the first call set the widths of a table.
    pub fn print(&mut self, sizes: &[(Size, &[Group])]) -> io::Result<()> {
        let rows = match self.target {
            Target::CrossTables(..) => Vec::new(),
            _ => sizes
                .iter()
                .flat_map(|&(size, groups)| self.rows(size, groups))
                .collect_vec(),
        };
        match &mut self.target {
            Target::Table(table) => table.rows(&rows),
            Target::Bfile(out) => {
                rows.iter()
                    .try_for_each(|row| writeln!(out, "{}", row.iter().format(" ")))?;
                out.flush()
            }
            Target::CrossTables(out, has_begun) => sizes.iter().try_for_each(|&(size, groups)| {
                out.write_all(if std::mem::replace(has_begun, true) {
                    b"\n"
                } else {
                    b""
                })?;
                cross_table::write(&self.layout.by, size, groups, out)
            }),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self.target {
            Target::Table(table) => table.finish(),
            _ => Ok(()),
        }
    }

    /// A verified total is printed only if both methods have found it.
    fn rows(&mut self, size: Size, groups: &[Group]) -> Vec<Vec<Cell>> {
        let row = |(values, counts): &Group| {
            let quotient = |divisor: u128, decimals: usize| match divisor {
                0 => Cell::Missing,
                _ => Cell::Figure(format!(
                    "{:.decimals$}",
                    counts.total as f64 / divisor as f64
                )),
            };
            let found = counts.columns();
            let cell = |&name: &&str| match name {
                RATIO => quotient(counts.fundamental, 6),
                GROWTH => quotient(
                    self.last_totals.get(values).copied().unwrap_or(0),
                    if self.layout.format == Format::Table {
                        2
                    } else {
                        6
                    },
                ),
                _ => Cell::Count(
                    found
                        .iter()
                        .find(|(column, _)| *column == name)
                        .map_or(counts.total, |&(_, count)| count),
                ),
            };
            chain!(
                [Cell::Count(size.get() as u128)],
                values.iter().cloned().map(Cell::Value),
                self.names.iter().map(cell)
            )
            .collect()
        };
        let rows = groups.iter().map(row).collect();
        if self.names.contains(&GROWTH) {
            self.last_totals = groups
                .iter()
                .map(|(values, counts)| (values.clone(), counts.total))
                .collect();
        }
        rows
    }
}
