//! `queens heatmap`

use clap::Args;
use itertools::Itertools;
use queens::{Count, Error, Method};

use super::output::{Output, print};
use super::select::{OneSize, Select};
use super::session::Session;
use super::table::{Cell, Table, TableFormat, TableOptions};
use super::watch::Watch;

/// Count, for each square, the solutions that have a queen there
#[derive(Args)]
#[command(mut_arg("size", |size| size.help("The side of the board: up to 32, or 64 with a selection")))]
pub struct Arguments {
    #[command(flatten)]
    size: OneSize,
    #[command(flatten)]
    table: TableOptions,
    #[command(flatten)]
    select: Select,
}

impl Arguments {
    pub fn run(&self, session: &Session) -> Result<(), Error> {
        let (selection, size) = self.select.read_for_one(&self.size, session)?;
        let (count, format, settings) = (
            Count::new(size).select(&selection)?.method(Method::Tree),
            self.table.format()?,
            &session.settings,
        );
        if self.select.explain {
            return print(count.explain_heatmap()?);
        }
        let mut out = Output::open(self.table.output.as_deref(), session)?;
        let watch = Watch {
            session,
            estimate: &|settings| count.estimate(settings),
            bar: true,
            if_nothing_yet: None,
            piped: out.is_pipe(),
        };
        let heat = watch.over(|_| count.heatmap(settings))?;
        let (columns, rows) = if format == TableFormat::Table {
            as_a_board(&heat)
        } else {
            by_square(&heat)
        };
        let mut table = Table::new(&mut out, format, columns);
        table.rows(&rows)?;
        table.finish()?;
        out.finish()
    }
}

/// The columns with their widths, and the rows.
type Layout = (Vec<(String, usize)>, Vec<Vec<Cell>>);

fn as_a_board(heat: &[Vec<u128>]) -> Layout {
    let widest = heat
        .iter()
        .flatten()
        .copied()
        .fold(heat.len() as u128, u128::max);
    let columns = (1..=heat.len()).map(|column| (column.to_string(), widest.to_string().len()));
    let row = |(row, counts): (u128, &Vec<u128>)| {
        [row]
            .iter()
            .chain(counts)
            .copied()
            .map(Cell::Count)
            .collect()
    };
    (
        [("row\\column".to_owned(), 0)]
            .into_iter()
            .chain(columns)
            .collect(),
        (1..).zip(heat).map(row).collect(),
    )
}

fn by_square(heat: &[Vec<u128>]) -> Layout {
    let squares = (1..).zip(heat).flat_map(|(row, counts)| {
        (1..)
            .zip(counts)
            .map(move |(column, &count)| [row, column, count])
    });
    (
        ["row", "column", "solutions"]
            .map(|name| (name.to_owned(), 0))
            .into(),
        squares
            .map(|cells| cells.map(Cell::Count).into())
            .collect_vec(),
    )
}
