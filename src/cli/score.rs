//! `queens score`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use clap::{Args, ValueEnum};
use itertools::chain;

use super::arguments::between;
use super::input::Reading;
use super::output::{Output, format_of, is_stdout, print};
use super::session::Session;
use super::table::{Cell, Table, TableFormat};
use super::watch::Watch;
use crate::write::cell::csv_cell;
use crate::{Error, Input, Marks, Score, Scores, Verdict};

/// Score predictions against puzzles
#[derive(Args)]
#[command(mut_arg("column", |column| column.help("The column of a table, or the JSON member, that has the predictions [default: prediction, or the only one that has boards]")))]
pub(super) struct Arguments {
    /// A file from `queens puzzles`, or any other of partial boards; - is standard input
    #[arg(value_name = "PUZZLES")]
    puzzles: PathBuf,
    /// The predictions in the puzzles' order, or a table that also has the column puzzle [default: the column prediction of PUZZLES]
    #[arg(value_name = "PREDICTIONS")]
    predictions: Option<PathBuf>,
    /// How many predictions each puzzle has, one after another [default: 1]
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = between(1_usize, 1 << 30))]
    per_puzzle: Option<usize>,
    /// How to write the scores
    #[arg(long, value_name = "F", default_value = "text", ignore_case = true)]
    format: ScoreFormat,
    /// Also write a row for each prediction to this .csv or .jsonl file
    #[arg(long, value_name = "FILE")]
    details: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Clone, Copy, ValueEnum)]
enum ScoreFormat {
    Text,
    Json,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum DetailsFormat {
    Csv,
    Jsonl,
}

impl Arguments {
    pub(super) fn run(&self, session: &Session) -> Result<(), Error> {
        let (puzzles, path) = (Input::new([&self.puzzles]), self.details.as_deref());
        let score = match &self.predictions {
            Some(path) => Score::new(self.reading.apply_base_and_size(puzzles, session))
                .predictions(self.reading.apply(Input::new([path]), session)),
            None => Score::new(self.reading.apply(puzzles, session)),
        };
        let score = self.per_puzzle.into_iter().fold(score, Score::per_puzzle);
        let format = format_of(None, path)
            .ok()
            .filter(|_| !path.is_some_and(is_stdout));
        let format = format.ok_or_else(|| {
            Error::Invalid(
                "--details needs a file of its own: give a name that ends in .csv or .jsonl".into(),
            )
        })?;
        let open = |path| Output::open(Some(path), session).map(BufWriter::new);
        let mut details = path.map(open).transpose()?;
        if let Some(out) = details.as_mut().filter(|_| format == DetailsFormat::Csv) {
            writeln!(out, "puzzle,prediction,attacks,keeps_givens,right")?;
        }
        let scores = Watch::of_one_unit(session, false).over(|_| {
            score.run(&session.settings, |verdict| match &mut details {
                Some(out) => Ok(write_verdict(&verdict, format, out)?),
                None => Ok(()),
            })
        })?;
        session.check_signals()?;
        if let Some(out) = details {
            out.into_inner()
                .map_err(io::IntoInnerError::into_error)?
                .finish()?;
        }
        match self.format {
            ScoreFormat::Json => print(format!("{:#}\n", serde_json::json!(scores))),
            ScoreFormat::Text => print(as_a_table(&scores)?),
        }
    }
}

fn write_verdict(verdict: &Verdict, format: DetailsFormat, out: &mut impl Write) -> io::Result<()> {
    if format == DetailsFormat::Jsonl {
        return writeln!(out, "{}", serde_json::json!(verdict));
    }
    let Verdict {
        puzzle,
        prediction,
        attacks,
        keeps_givens,
        right,
    } = verdict;
    let attacks = attacks.map_or(String::new(), |count| count.to_string());
    let prediction = csv_cell(prediction.as_bytes());
    writeln!(
        out,
        "{puzzle},{},{attacks},{keeps_givens},{right}",
        String::from_utf8_lossy(&prediction)
    )
}

fn as_a_table(Scores { all, by_givens }: &Scores) -> io::Result<Vec<u8>> {
    let row = |givens: String, marks: &Marks| {
        let counts = [marks.puzzles, marks.predictions, marks.valid, marks.right]
            .map(|own| Cell::Count(own.into()));
        let shares = [marks.accuracy, marks.pass_at_k, marks.coverage]
            .map(|own| Cell::Figure(format!("{own:.4}")));
        chain!([Cell::Word(givens)], counts, shares).collect()
    };
    let groups = by_givens.iter().filter(|_| by_givens.len() > 1);
    let rows = chain!(
        groups.map(|(givens, marks)| row(givens.to_string(), marks)),
        [row("all".into(), all)]
    );
    let names = [
        "givens",
        "puzzles",
        "predictions",
        "valid",
        "right",
        "accuracy",
        "pass_at_k",
        "coverage",
    ];
    let mut text = Vec::new();
    Table::new(
        &mut text,
        TableFormat::Table,
        names.map(|name| (name.into(), 0)),
    )
    .rows(&Vec::from_iter(rows))?;
    Ok(text)
}
