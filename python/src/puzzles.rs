//! Making puzzles, and scoring predictions.

use std::sync::Arc;

use arrow_array::{ArrayRef, BooleanArray, Int64Array, RecordBatch, StringArray};
use pyo3::prelude::*;
use queens::{Format, PuzzleListing, Puzzles, SampleMethod, Score, Size, Verdict};

use crate::errors::Result;
use crate::question::{Columns, Select};
use crate::reading::{Notes, Source};
use crate::running::Run;
use crate::table::Arrow;

#[derive(FromPyObject)]
pub enum Origin {
    /// The size, and the fewest and most givens.
    Solutions(usize, usize, usize),
    File(Source),
}

#[derive(FromPyObject)]
pub struct Wanted {
    select: Select,
    count: Option<u64>,
    unique: bool,
    all_solutions: bool,
    seed: u64,
}

/// With whether the walk drew their solutions, the parts that are empty, and the notes.
#[pyfunction]
pub fn puzzles(
    python: Python,
    origin: Origin,
    wanted: Wanted,
    columns: Columns,
    run: Run,
) -> Result<(Arrow, bool, Vec<String>, Vec<String>)> {
    run.run(python, |call| {
        let notes = Notes::default();
        let puzzles = match &origin {
            &Origin::Solutions(n, fewest, most) => Puzzles::new(Size::new(n)?, fewest..=most)?,
            Origin::File(source) => Puzzles::from_input(source.input(&notes)?),
        };
        let puzzles = puzzles
            .select(&wanted.select.selection()?)
            .seed(wanted.seed);
        let puzzles = puzzles
            .unique(wanted.unique)
            .all_solutions(wanted.all_solutions);
        let puzzles = wanted.count.into_iter().fold(puzzles, Puzzles::count);
        let puzzles = columns.split()?.into_iter().fold(puzzles, Puzzles::split);
        let is_walked = puzzles.chosen_method(&call.settings)? == Some(SampleMethod::Walk);
        let listing =
            PuzzleListing::new(puzzles, Format::Parquet)?.zero_based(columns.zero_based)?;
        call.expect_one_unit();
        let (table, empty_parts) = Arrow::written(call, |out| listing.write(&call.settings, out))?;
        Ok((table, is_walked, empty_parts, notes.take()))
    })
}

/// The command's JSON, its details, and the notes.
#[pyfunction]
pub fn score(
    python: Python,
    puzzles: Source,
    predictions: Option<Source>,
    per_puzzle: Option<usize>,
    run: Run,
) -> Result<(String, Arrow, Vec<String>)> {
    run.run(python, |call| {
        let (notes, mut verdicts) = (Notes::default(), Vec::new());
        let predictions = predictions.map(|own| own.input(&notes)).transpose()?;
        let score = predictions
            .into_iter()
            .fold(Score::new(puzzles.input(&notes)?), Score::predictions);
        call.expect_one_unit();
        let scores = per_puzzle.into_iter().fold(score, Score::per_puzzle).run(
            &call.settings,
            |verdict| {
                verdicts.push(verdict);
                Ok(())
            },
        )?;
        Ok((
            serde_json::json!(scores).to_string(),
            details(&verdicts)?.into(),
            notes.take(),
        ))
    })
}

fn details(verdicts: &[Verdict]) -> Result<RecordBatch> {
    let texts = |text: fn(&Verdict) -> &String| -> ArrayRef {
        Arc::new(StringArray::from_iter_values(verdicts.iter().map(text)))
    };
    let flags = |flag: fn(&Verdict) -> bool| -> ArrayRef {
        Arc::new(BooleanArray::from(Vec::from_iter(
            verdicts.iter().map(flag),
        )))
    };
    let attacks = Int64Array::from_iter(
        verdicts
            .iter()
            .map(|own| own.attacks.map(|pairs| pairs as i64)),
    );
    Ok(RecordBatch::try_from_iter([
        ("puzzle", texts(|own| &own.puzzle)),
        ("prediction", texts(|own| &own.prediction)),
        ("attacks", Arc::new(attacks)),
        ("keeps_givens", flags(|own| own.keeps_givens)),
        ("right", flags(|own| own.right)),
    ])?)
}
