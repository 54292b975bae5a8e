//! `queens heatmap`

use std::io::Write;
use std::path::PathBuf;

use crate::{Approximation, Error, Heatmap, Picture};
use clap::{Args, ValueEnum};
use itertools::{Itertools, chain, izip};

use super::figures::{figure, with_error};
use super::output::{Output, format_of, print};
use super::picture::{PictureFile, PictureFormat};
use super::select::{OneSize, Select};
use super::session::Session;
use super::table::{Cell, Table, TableFormat};
use super::watch::Watch;

/// Count, for each square, the solutions that have a queen there
#[derive(Args)]
#[command(mut_arg("size", |size| size.help("The side of the board: up to 32, or 64 with a selection or --estimate")))]
pub struct Arguments {
    #[command(flatten)]
    size: OneSize,
    /// Do not count, but estimate each square from random boards, in seconds and up to size 64
    #[arg(long, conflicts_with = "explain")]
    estimate: bool,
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
            let (watch, settings) = (
                Watch::of_one_unit(session, out.is_pipe()),
                &session.settings,
            );
            if self.estimate {
                return watch.over(|_| heatmap.approximate(settings).map(Heat::Estimates));
            }
            let estimate = &|settings: &_| heatmap.estimate(settings);
            Watch { estimate, ..watch }.over(|_| heatmap.run(settings).map(Heat::Counts))
        };
        let tabulate = |format, layout: fn(&Heat) -> Layout| {
            let mut out = Output::open(path, session)?;
            let heat = heat(&out)?;
            let (columns, rows) = layout(&heat);
            let mut table = Table::new(&mut out, format, columns);
            table.rows(&rows)?;
            table.finish()?;
            match (heat.remark(), format) {
                (Some(remark), TableFormat::Table) => writeln!(out, "\nThe {remark}.")?,
                (Some(remark), _) => session.note(format_args!("the {remark}")),
                (None, _) => {}
            }
            out.finish()
        };
        let draw = |format| {
            let file = PictureFile::open(path, format, session)?;
            let picture = match heat(&file.out)? {
                Heat::Counts(counts) => Picture::heatmap(&counts),
                Heat::Estimates(estimates) => Picture::approximate_heatmap(&estimates),
            };
            file.write(
                &picture?.caption(&self.select.caption(false, None)),
                session,
            )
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

enum Heat {
    Counts(Vec<Vec<u128>>),
    Estimates(Vec<Vec<Approximation>>),
}

impl Heat {
    /// By row and column.
    fn cells<T>(&self, count: fn(u128) -> T, estimate: fn(Approximation) -> T) -> Vec<Vec<T>> {
        fn each<A: Copy, T>(rows: &[Vec<A>], cell: fn(A) -> T) -> Vec<Vec<T>> {
            rows.iter()
                .map(|row| row.iter().copied().map(cell).collect())
                .collect()
        }
        match self {
            Self::Counts(counts) => each(counts, count),
            Self::Estimates(estimates) => each(estimates, estimate),
        }
    }

    fn remark(&self) -> Option<String> {
        let Self::Estimates(estimates) = self else {
            return None;
        };
        let squares = estimates.iter().flatten();
        let [total, error] = squares.fold([0.0; 2], |[total, error], own| {
            [total + own.total, error + own.error]
        });
        let spread = match total {
            _ if error == 0.0 => {
                return Some("figures are exact, since counting took no longer".into());
            }
            0.0 => "no match turned up, so each has only its error as a bound".into(),
            _ => format!(
                "each is within about {:.0}% of its count, 19 times in 20",
                (100.0 * error / total).ceil()
            ),
        };
        Some(format!("figures are estimates, not counts: {spread}"))
    }
}

/// The columns with their widths, and the rows.
type Layout = (Vec<(String, usize)>, Vec<Vec<Cell>>);

fn as_a_board(heat: &Heat) -> Layout {
    let rows = heat.cells(Cell::Count, |own| {
        figure(own.total, if own.error == 0.0 { 16 } else { 3 })
    });
    let widths = rows.iter().flatten().map(|cell| cell.to_string().len());
    let widest = widths.fold(rows.len().to_string().len(), usize::max);
    let columns = (1..=rows.len()).map(|column| (column.to_string(), widest));
    let row = |(row, cells)| chain!([Cell::Count(row)], cells).collect();
    (
        chain!([("row\\column".to_owned(), 0)], columns).collect(),
        izip!(1.., rows).map(row).collect(),
    )
}

fn by_square(heat: &Heat) -> Layout {
    let rows = heat.cells(
        |count| vec![Cell::Count(count)],
        |own| with_error(own.total, own.error).into(),
    );
    let squares = izip!(1.., rows).flat_map(|(row, squares)| {
        let cells = move |(column, own)| chain!([row, column].map(Cell::Count), own).collect();
        izip!(1.., squares).map(cells)
    });
    let figures: &[_] = match heat {
        Heat::Counts(_) => &["solutions"],
        Heat::Estimates(_) => &["estimated_solutions", "solutions_error"],
    };
    let names = chain!(&["row", "column"], figures);
    (
        names.map(|&name| (name.to_owned(), 0)).collect(),
        squares.collect_vec(),
    )
}
