//! The columns of `count`, and their cells.

use crate::{Counts, Error, Field, FieldType, Group, Settings, Size, Sizes};
use itertools::{Itertools, chain};

use super::Arguments;
use crate::cli::table::{Cell, TableFormat};
use crate::plan::Series;

pub struct Layout {
    sizes: Sizes,
    format: TableFormat,
    by: Option<Field>,
    counts: Vec<&'static str>,
    is_verified: bool,
    /// Whether it has the ratios that people look for in a range of sizes.
    has_ratios: bool,
    last_total: u128,
}

impl Layout {
    pub fn new(arguments: &Arguments, sizes: Sizes, format: TableFormat) -> Self {
        let is_plain = arguments.fields.is_none() && arguments.by().is_none();
        // Verifying shows both totals, whichever counts are asked for.
        let counts = chain!(arguments.counts(), arguments.verify.then_some("total"));
        Self {
            sizes,
            format,
            by: arguments.by(),
            counts: counts.unique().collect(),
            is_verified: arguments.verify,
            has_ratios: is_plain && format == TableFormat::Table && sizes.iter().count() > 1,
            last_total: 0,
        }
    }

    /// Rows are printed before the widest is known, so the widths come from its estimate. The first
    /// row sets its own.
    pub fn foreseen_total(&self, plans: &Series, settings: &Settings) -> Result<f64, Error> {
        Ok(match self.format {
            TableFormat::Table => 1.1 * plans.largest_later_total(settings)?,
            _ => 0.0,
        })
    }

    /// With room for totals up to `most`.
    pub fn columns(&self, most: f64) -> Vec<(String, usize)> {
        let n = self.sizes.iter().last().map_or(0, Size::get);
        let digits = |most: f64| (most as u128).to_string().len();
        let by = self.by.map(|field| {
            let is_board = field.field_type() == FieldType::Board;
            (
                field.to_string(),
                if is_board { (1..=n).join(" ").len() } else { 0 },
            )
        });
        let width = |name: &str| match name {
            "total" | "tree_total" => digits(most),
            "fundamental" | "classes_of_8" => digits(most / 8.0),
            _ => 0,
        };
        let ratios = self
            .has_ratios
            .then_some(["total/fundamental", "growth"])
            .into_iter()
            .flatten();
        let names = chain!(
            self.counts.iter().copied(),
            self.is_verified.then_some("tree_total"),
            ratios
        );
        let names = names.map(|name| (name.to_owned(), width(name)));
        chain!([("n".to_owned(), digits(n as f64))], by, names).collect()
    }

    /// Where there are totals from the join too, the groups are from the tree search.
    pub fn rows(
        &mut self,
        size: Size,
        joined: Option<&[Group]>,
        groups: &[Group],
    ) -> Vec<Vec<Cell>> {
        let row = |(place, (value, counts)): (usize, &Group)| {
            let mut shown = *counts;
            shown.total = joined.map_or(counts.total, |joined| joined[place].1.total);
            let found = shown.columns();
            let named = |name| found.iter().find(|(column, _)| column == name);
            chain!(
                [Cell::Count(size.get() as u128)],
                value.clone().map(Cell::Value),
                self.counts
                    .iter()
                    .filter_map(named)
                    .map(|&(_, count)| Cell::Count(count)),
                joined.map(|_| Cell::Count(counts.total)),
                self.has_ratios
                    .then(|| self.ratios(counts))
                    .into_iter()
                    .flatten()
            )
            .collect()
        };
        let rows = groups.iter().enumerate().map(row).collect();
        self.last_total = groups.iter().map(|(_, counts)| counts.total).sum();
        rows
    }

    fn ratios(&self, counts: &Counts) -> [Cell; 2] {
        [(counts.fundamental, 6), (self.last_total, 2)].map(|(divisor, decimals)| {
            Cell::Figure(match divisor {
                0 => "-".into(),
                _ => format!("{:.decimals$}", counts.total as f64 / divisor as f64),
            })
        })
    }
}
