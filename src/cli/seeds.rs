//! The options that split boards into parts, and that seed a draw.

use clap::Args;
use clap::builder::TypedValueParser;
use itertools::Itertools;

use super::arguments::{between, one_of};
use super::session::Session;
use crate::{Error, Sample, SampleMethod, Size, Split};

const SHARES: &str = "NAME=SHARE,…";
const SPLIT: &str =
    "Add a column that puts each whole class in one of these parts: train=0.8,test=0.2";

/// For a command that draws nothing.
#[derive(Args)]
pub(super) struct SplitOptions {
    #[arg(long, value_name = SHARES, help = SPLIT)]
    split: Option<Split>,
    /// Chooses which classes go into which part [default: 0]
    #[arg(long, value_name = "S", requires = "split", allow_negative_numbers = true, value_parser = between(0, u64::MAX))]
    seed: Option<u64>,
}

/// For one that does.
#[derive(Args)]
pub(super) struct Seeds {
    #[arg(long, value_name = SHARES, help = SPLIT)]
    split: Option<Split>,
    /// Chooses what is drawn, and the parts of a split: the same seed gives the same
    #[arg(long, value_name = "S", default_value_t = 0, allow_negative_numbers = true, value_parser = between(0, u64::MAX))]
    pub(super) seed: u64,
    /// Chooses the parts alone, so that draws with different seeds can share them [default: the same as the seed]
    #[arg(long, value_name = "S", requires = "split", allow_negative_numbers = true, value_parser = between(0, u64::MAX))]
    split_seed: Option<u64>,
}

impl SplitOptions {
    pub(super) fn split(&self) -> Option<Split> {
        Some(self.split.clone()?.seed(self.seed.unwrap_or(0)))
    }
}

impl Seeds {
    pub(super) fn split(&self) -> Option<Split> {
        Some(
            self.split
                .clone()?
                .seed(self.split_seed.unwrap_or(self.seed)),
        )
    }
}

pub(super) fn methods() -> impl TypedValueParser<Value = SampleMethod> {
    one_of::<SampleMethod>(SampleMethod::ALL.iter().map(|method| method.name()))
}

/// Says so if a sample is not exact. Fails where it is refused.
pub(super) fn note_method(sample: &Sample, session: &Session) -> Result<(), Error> {
    if sample.chosen_method(&session.settings)? == SampleMethod::Walk {
        note_walk(&[sample.size()], session);
    }
    Ok(())
}

pub(super) fn note_walk(sizes: &[Size], session: &Session) {
    let which = match sizes {
        [] => return,
        [size] => format!("size {size} is"),
        _ => format!("sizes {} are", sizes.iter().format(", ")),
    };
    session.note(format_args!(
        "{which} drawn by a random walk, which is approximate: it passes tests of uniformity, but has no proof"
    ));
}
