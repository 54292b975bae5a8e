//! `queens trace`

mod animate;
mod screen;

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use itertools::Itertools;

use super::arguments::{between, one_of};
use super::output::{Output, format_of};
use super::picture::{PictureFile, PictureFormat};
use super::session::Session;
use super::watch::Watch;
use crate::{Error, Estimate, Picture, Row, Size, Strategy, Trace};

/// At a speed of 1.
const STEPS_A_SECOND: f64 = 2.5;

/// Follow a textbook search step by step, in words, as an animation or as a tree
#[derive(Args)]
pub(super) struct Arguments {
    /// The side of the board, from 1 to 64
    #[arg(value_name = "N", allow_negative_numbers = true)]
    size: Size,
    /// How to search
    #[arg(long, value_name = "S", default_value_t, ignore_case = true)]
    #[arg(value_parser = one_of::<Strategy>(Strategy::ALL.iter().map(|strategy| strategy.name())))]
    strategy: Strategy,
    /// Take the rows in this order: each once, from 1 at the top, between commas
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    row_order: Option<String>,
    /// Start with a queen here: row,column from 1, like 4,4, or as in chess, like d5; may be repeated
    #[arg(long = "queen", value_name = "SQUARE")]
    queens: Vec<String>,
    /// Go on after the first solution, to the end of the search
    #[arg(long)]
    all: bool,
    /// Stop after so many steps
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = between(0, u64::MAX))]
    limit: Option<u64>,
    /// Play it in the terminal
    #[arg(long, conflicts_with_all = ["format", "output"])]
    animate: bool,
    /// Play an animation so many times as fast; 1 is five steps in two seconds
    #[arg(long, value_name = "X", allow_negative_numbers = true, value_parser = speed)]
    speed: Option<f64>,
    /// How to write it: svg and png draw the search tree [default: by the extension of the output file, or else text]
    #[arg(long, value_name = "F", ignore_case = true)]
    format: Option<Format>,
    /// Write to this file, such as steps.jsonl, search.gif or tree.svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    #[value(alias = "ndjson")]
    Jsonl,
    Gif,
    Svg,
    Png,
}

fn speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.trim().trim_end_matches(['x', 'X', '×']).parse().ok();
    speed
        .filter(|speed| (0.01..=1000.0).contains(speed))
        .ok_or("give a number from 0.01 to 1000, such as 0.5 or 4")
}

fn rows(text: &str, size: Size) -> Result<Vec<Row>, Error> {
    let row = |word: &str| {
        let number = word.parse().map_err(|_| {
            Error::Invalid(format!(
                "in the row order, '{}' is not a row: give numbers from 1 between commas, as in 2,3,1,4",
                word.escape_debug()
            ))
        })?;
        Row::new(number).map_err(|_| {
            Error::Invalid(format!(
                "in the row order, row {number} is off the board: name each row from 1 to {size} once"
            ))
        })
    };
    let words = text.split(|c: char| c.is_whitespace() || ",;[]".contains(c));
    words.filter(|word| !word.is_empty()).map(row).try_collect()
}

impl Arguments {
    pub(super) fn run(&self, session: &Session) -> Result<(), Error> {
        let (trace, path, settings) = (self.trace()?, self.output.as_deref(), &session.settings);
        let format = format_of(self.format, path)?;
        let pace = STEPS_A_SECOND * self.speed.unwrap_or(1.0);
        if self.animate {
            return animate::play(&trace, self.size, pace, session);
        }
        if self.speed.is_some() && format != Format::Gif {
            return Err(Error::Invalid(
                "--speed is for an animation: add --animate or -o search.gif, or drop it".into(),
            ));
        }
        let draw = |format| {
            let file = PictureFile::open(path, format, session)?;
            file.write(&Picture::tree(&trace, settings)?, session)
        };
        let stream = |write: &dyn Fn(&mut Output) -> Result<_, Error>| {
            let mut out = Output::open(path, session)?;
            let mut watch = Watch::unseen(session, out.is_pipe());
            let frames = |settings: &_| {
                let boards = trace.frames(settings)?.0.len() as f64;
                Ok(Estimate {
                    boards,
                    ..Estimate::default()
                })
            };
            if format == Format::Gif {
                out.refuse_terminal("GIF")?;
                (watch.estimate, watch.bar) = (&frames, true);
            }
            watch.over(|_| write(&mut out))?;
            out.finish()
        };
        match format {
            Format::Text => stream(&|out| trace.write_text(settings, out)),
            Format::Jsonl => stream(&|out| trace.write_jsonl(settings, out)),
            Format::Gif => stream(&|out| trace.write_gif(pace, settings, out)),
            Format::Svg => draw(PictureFormat::Svg),
            Format::Png => draw(PictureFormat::Png),
        }
    }

    fn trace(&self) -> Result<Trace, Error> {
        let mut trace = Trace::new(self.size).strategy(self.strategy).all(self.all);
        if let Some(order) = &self.row_order {
            trace = trace.row_order(&rows(order, self.size)?)?;
        }
        trace = self.limit.into_iter().fold(trace, Trace::limit);
        self.queens
            .iter()
            .try_fold(trace, |trace, square| trace.queen(square))
    }
}
