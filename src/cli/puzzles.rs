//! `queens puzzles`

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::{ArgGroup, Args};

use super::arguments::{between, one_of};
use super::input::Reading;
use super::output::{Output, print};
use super::seeds::{Seeds, note_walk};
use super::select::Select;
use super::session::Session;
use super::watch::{Behind, Watch};
use crate::{Error, Format, Input, PuzzleListing, Puzzles, SampleMethod, Size, Sizes};

const OF_READING: [&str; 5] = ["input_format", "input_base", "by_column", "size", "column"];

/// Make completion puzzles, each with its exact number of completions
#[derive(Args)]
#[command(group = ArgGroup::new("reading").args(OF_READING).multiple(true).conflicts_with("givens"))]
#[command(mut_arg("split", |split| split.help("Add a column that puts each puzzle and its images in one of these parts: train=0.8,test=0.2")))]
pub(super) struct Arguments {
    /// The side of the board, from 1 to 64
    #[arg(value_name = "N", allow_negative_numbers = true, required_unless_present_any = ["from", "instance"])]
    side: Option<Size>,
    /// How many queens of a solution a puzzle keeps: 3, or a range such as 2..5
    #[arg(long, value_name = "K|A..B", allow_hyphen_values = true, value_parser = givens, required_unless_present = "from")]
    givens: Option<RangeInclusive<usize>>,
    /// Complete the partial boards of this file instead; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "givens")]
    from: Option<PathBuf>,
    /// Only so many different ones, at random [default: all that there are]
    #[arg(long, value_name = "M", allow_negative_numbers = true, value_parser = between(0, u64::MAX))]
    count: Option<u64>,
    /// Only those with exactly one completion
    #[arg(long)]
    unique: bool,
    /// Add a column with every completion
    #[arg(long)]
    all_solutions: bool,
    #[command(flatten)]
    seeds: Seeds,
    /// Write columns as counted from 0, and an empty row as -1
    #[arg(long)]
    zero_based: bool,
    /// How to write them; svg and png draw a worksheet [default: by the extension of the output file, or else csv]
    #[arg(long, value_name = "F", ignore_case = true)]
    #[arg(value_parser = one_of::<Format>(PuzzleListing::FORMATS.iter().map(|format| format.name())))]
    format: Option<Format>,
    /// Write to this file; .gz or .zst at its end compresses it
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Draw the key to the worksheet in this .svg or .png file
    #[arg(long, value_name = "FILE")]
    answers: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    select: Select,
}

fn givens(text: &str) -> Result<RangeInclusive<usize>, String> {
    let (fewest, most) = Sizes::ends(text);
    match [fewest, most].map(|end| end.trim().parse()) {
        [Ok(fewest), Ok(most)] => Ok(fewest..=most),
        _ => Err("give a number of queens, or a range such as 2..5".into()),
    }
}

impl Arguments {
    pub(super) fn run(&self, session: &Session) -> Result<(), Error> {
        let (puzzles, size) = self.puzzles(session)?;
        let format = self
            .format
            .map_or_else(|| format_of(self.output.as_deref()), |own| Ok(Some(own)))?;
        let listing = PuzzleListing::new(puzzles.clone(), format.unwrap_or_default())?
            .zero_based(self.zero_based)?;
        if self.zero_based {
            self.select.note_base(&[], session)?;
        }
        if self.select.explain {
            return print(puzzles.explain()?);
        }
        let mut out = Output::open(self.output.as_deref(), session)?;
        out.refuse_if_binary(format.unwrap_or_default())?;
        let key = |path: &Path| {
            let format = format_of(Some(path))?.or(format).unwrap_or_default();
            let out = Output::open(Some(path), session)?;
            out.refuse_if_binary(format).map(|()| (format, out))
        };
        let (mut key, settings) = (
            self.answers.as_deref().map(key).transpose()?,
            &session.settings,
        );
        let empty_parts =
            Watch::of_one_unit(session, out.is_pipe() && key.is_none()).over(|bar| {
                if puzzles.chosen_method(settings)? == Some(SampleMethod::Walk) {
                    note_walk(size.as_slice(), session);
                }
                match &mut key {
                    Some((format, key)) => listing
                        .write_with_answers(settings, &mut out, (*format, key))
                        .map(|()| Vec::new()),
                    None => listing.write(settings, Behind(bar, &mut out)),
                }
            })?;
        session.check_signals()?;
        for name in empty_parts {
            session.note(format_args!("the part {name} is empty"));
        }
        key.map_or(Ok(()), |(_, key)| key.finish())?;
        out.finish()
    }

    fn puzzles(&self, session: &Session) -> Result<(Puzzles, Option<Size>), Error> {
        let (puzzles, size) = match (&self.givens, &self.from) {
            (Some(givens), _) => {
                let (selection, sizes) =
                    self.select.read(self.side.map(Sizes::from), &[], session)?;
                let size = sizes.iter().next().expect("a range is never empty");
                (
                    Puzzles::new(size, givens.clone())?.select(&selection),
                    Some(size),
                )
            }
            (None, from) => {
                let input = self.reading.apply(Input::new(from), session);
                let input = self.side.into_iter().fold(input, Input::size);
                (
                    Puzzles::from_input(input).select(&self.select.selection()?),
                    None,
                )
            }
        };
        let puzzles = puzzles
            .unique(self.unique)
            .all_solutions(self.all_solutions)
            .seed(self.seeds.seed);
        let puzzles = self.seeds.split().into_iter().fold(puzzles, Puzzles::split);
        Ok((self.count.into_iter().fold(puzzles, Puzzles::count), size))
    }
}

fn format_of(path: Option<&Path>) -> Result<Option<Format>, Error> {
    Ok(path.map(Format::of_path).transpose()?.flatten())
}
