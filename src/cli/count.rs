//! `queens count`

use std::io::Write;

use clap::Args;
use clap::builder::PossibleValuesParser;
use itertools::{Itertools, izip};
use queens::{Count, Counts, Error, Estimate, Field, FieldType, Settings, Size, Sizes, Value};

use super::output::{Output, print};
use super::select::Select;
use super::session::Session;
use super::table::{Cell, Table, TableFormat, TableOptions};
use super::watch::Watch;

/// Count the solutions and their classes
#[derive(Args)]
pub struct Arguments {
    /// One size or a range, like 8 or 4..12: up to 32, or 64 with a selection
    #[arg(allow_negative_numbers = true, value_parser = sizes, required_unless_present = "instance")]
    sizes: Option<Sizes>,
    /// Give a row to each value of this field; `queens fields` describes them
    #[arg(long, value_name = "FIELD", value_parser = one_field)]
    by: Option<Field>,
    /// The columns after n, between commas; total alone skips the work for the classes
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["n"].into_iter().chain(all_counts())))]
    fields: Option<Vec<String>>,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    select: Select,
}

fn sizes(text: &str) -> Result<Sizes, Error> {
    text.parse().map_err(|error| {
        Error::Invalid(format!(
            "{error}; without a selection, counting stops at 32"
        ))
    })
}

fn one_field(text: &str) -> Result<Field, Error> {
    if text.contains(',') {
        return Err(Error::Invalid(
            "--by takes one field: fix the others with --where".into(),
        ));
    }
    text.parse()
}

fn all_counts() -> Vec<&'static str> {
    let columns = Counts::default().columns().into_iter();
    columns.map(|(name, _)| name).collect()
}

/// Beside a size that takes centuries the smaller ones are nothing, and sampling them would delay the warning.
fn estimate(counts: &[Count], settings: &Settings) -> Result<Estimate, Error> {
    const CENTURIES: f64 = 1e10;
    let each = counts.iter().rev().map(|count| count.estimate(settings));
    each.process_results(|each| {
        each.take_while_inclusive(|one| one.seconds < CENTURIES)
            .sum()
    })
}

/// The largest total after the first, whose row sets its own widths.
fn most_boards(counts: &[Count], settings: &Settings) -> Result<f64, Error> {
    // Totals grow with the size, but some sizes have no symmetric or toroidal solution at all.
    let mut last_few = counts[1..].iter().rev().take(4);
    last_few.try_fold(0.0, |most, count| {
        Ok(count.estimate(settings)?.boards.max(most))
    })
}

impl Arguments {
    pub fn run(&self, session: &Session) -> Result<(), Error> {
        let (selection, sizes) = self.select.read(self.sizes, session)?;
        let (settings, format) = (&session.settings, self.table.format()?);
        let counts: Vec<_> = sizes
            .iter()
            .map(|size| Count::new(size).select(&selection))
            .try_collect()?;
        // This also refuses a size that is too large before the smaller ones are counted.
        let explain = |count: &Count| {
            self.by()
                .map_or_else(|| count.explain(), |field| count.explain_by(field))
        };
        let plans: String = counts.iter().map(explain).try_collect()?;
        if self.select.explain {
            return print(plans);
        }
        let most_boards = if format == TableFormat::Table {
            most_boards(&counts, settings)?
        } else {
            0.0
        };
        let mut out = Output::open(self.table.output.as_deref(), session)?;
        let watch = Watch {
            session,
            estimate: &|settings| estimate(&counts, settings),
            bar: true,
            if_nothing_yet: None,
            piped: out.is_pipe(),
        };
        let mut table = Table::new(&mut out, format, self.columns(sizes, most_boards));
        watch.over(|bar| {
            izip!(sizes.iter(), &counts).try_for_each(|(size, count)| {
                let rows = self.rows(size, count, settings)?;
                bar.suspend(|| table.rows(&rows)).map_err(Error::from)
            })
        })?;
        table.finish()?;
        match self.overlap() {
            Some(remark) if format == TableFormat::Table => writeln!(out, "\nThe {remark}.")?,
            Some(remark) => session.note(format_args!("the {remark}")),
            None => {}
        }
        out.finish()
    }

    /// Counting by `n` would only repeat the first column.
    fn by(&self) -> Option<Field> {
        self.by.filter(|field| field.to_string() != "n")
    }

    /// The names of the counts that are asked for.
    fn counts(&self) -> Vec<&'static str> {
        let Some(fields) = &self.fields else {
            return all_counts();
        };
        let known = |field: &String| {
            all_counts()
                .into_iter()
                .find(|name| name.eq_ignore_ascii_case(field))
        };
        fields.iter().filter_map(known).unique().collect()
    }

    fn wants_classes(&self) -> bool {
        self.counts().iter().any(|&name| name != "total")
    }

    fn overlap(&self) -> Option<String> {
        let field = self
            .by()
            .filter(|field| !field.is_shared_by_class() && self.wants_classes())?;
        Some(format!(
            "class counts overlap: the members of a class differ in {field}, so it can count in several rows"
        ))
    }

    /// Rows are printed before the widest is known, so the widths come from its estimate.
    fn columns(&self, sizes: Sizes, most_boards: f64) -> Vec<(String, usize)> {
        let n = sizes.iter().last().map_or(0, Size::get);
        let digits = |most: f64| (most as u128).to_string().len();
        let by = self.by().map(|field| {
            let is_board = field.field_type() == FieldType::Board;
            (
                field.to_string(),
                if is_board { (1..=n).join(" ").len() } else { 0 },
            )
        });
        let count = |name: &str| match name {
            "total" => digits(most_boards * 1.1),
            "fundamental" | "classes_of_8" => digits(most_boards * 1.1 / 8.0),
            _ => 0,
        };
        let counts = self
            .counts()
            .into_iter()
            .map(|name| (name.to_owned(), count(name)));
        [("n".to_owned(), digits(n as f64))]
            .into_iter()
            .chain(by)
            .chain(counts)
            .collect()
    }

    fn rows(
        &self,
        size: Size,
        count: &Count,
        settings: &Settings,
    ) -> Result<Vec<Vec<Cell>>, Error> {
        let names = self.counts();
        let row = |value: Option<Value>, found: Vec<(&str, u128)>| {
            let counts = names
                .iter()
                .filter_map(|name| found.iter().find(|(column, _)| column == name));
            let first = [Cell::Count(size.get() as u128)]
                .into_iter()
                .chain(value.map(Cell::Value));
            first
                .chain(counts.map(|&(_, count)| Cell::Count(count)))
                .collect()
        };
        Ok(match (self.by(), self.wants_classes()) {
            (None, false) => vec![row(None, vec![("total", count.total(settings)?)])],
            (None, true) => vec![row(None, count.with_classes(settings)?.columns())],
            (Some(field), false) => {
                let groups = count.total_by(field, settings)?.into_iter();
                groups
                    .map(|(value, total)| row(Some(value), vec![("total", total)]))
                    .collect()
            }
            (Some(field), true) => {
                let groups = count.with_classes_by(field, settings)?.into_iter();
                groups
                    .map(|(value, counts)| row(Some(value), counts.columns()))
                    .collect()
            }
        })
    }
}
