//! `queens heatmap`

use std::path::PathBuf;

use crate::{Error, Heatmap, Picture};
use clap::{Args, ValueEnum};
use itertools::Itertools;

use super::output::{Output, format_of, print};
use super::picture::{PictureFile, PictureFormat};
use super::select::{OneSize, Select};
use super::session::Session;
use super::table::{Cell, Table, TableFormat};
use super::watch::Watch;

/// Count, for each square, the solutions that have a queen there
#[derive(Args)]
#[command(mut_arg("size", |size| size.help("The side of the board: up to 32, or 64 with a selection")))]
pub struct Arguments {
    #[command(flatten)]
    size: OneSize,
    /// How to write it [default: by the extension of the output file, or else table]
    #[arg(long, value_name = "F", ignore_case = true)]
    format: Option<Format>,
    /// Write to this file; .gz or .zst at its end compresses it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    select: Select,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Table,
    Csv,
    Json,
    Svg,
    Png,
}

impl Arguments {
    pub fn run(&self, session: &Session) -> Result<(), Error> {
        let (selection, size) = self.select.read_for_one(&self.size, session)?;
        let heatmap = Heatmap::new(size).select(&selection)?;
        let path = self.output.as_deref();
        let format = format_of(self.format, path)?;
        if self.select.explain {
            return print(heatmap.explain()?);
        }
        let heat = |out: &Output| {
            let watch = Watch {
                session,
                estimate: &|settings| heatmap.estimate(settings),
                bar: true,
                if_nothing_yet: None,
                piped: out.is_pipe(),
            };
            watch.over(|_| heatmap.run(&session.settings))
        };
        let tabulate = |format, layout: fn(&[Vec<u128>]) -> Layout| {
            let mut out = Output::open(path, session)?;
            let (columns, rows) = layout(&heat(&out)?);
            let mut table = Table::new(&mut out, format, columns);
            table.rows(&rows)?;
            table.finish()?;
            out.finish()
        };
        let draw = |format| {
            let file = PictureFile::open(path, format, session)?;
            let picture = Picture::heatmap(&heat(&file.out)?)?;
            file.write(&picture.caption(&self.select.caption(false, None)), session)
        };
        match format {
            Format::Table => tabulate(TableFormat::Table, as_a_board),
            Format::Csv => tabulate(TableFormat::Csv, by_square),
            Format::Json => tabulate(TableFormat::Json, by_square),
            Format::Svg => draw(PictureFormat::Svg),
            Format::Png => draw(PictureFormat::Png),
        }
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
