//! `queens sample`

use clap::Args;

use super::arguments::between;
use super::boards::BoardOptions;
use super::output::print;
use super::seeds::{Seeds, methods, note_method};
use super::select::{OneSize, Select};
use super::session::Session;
use super::watch::{Behind, Watch};
use crate::{Error, Format, Listing, Sample, SampleMethod};

/// Draw solutions at random, each with the same chance
#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    size: OneSize,
    /// How many to draw
    #[arg(long, value_name = "K", default_value_t = 1, allow_negative_numbers = true, value_parser = between(0, u64::MAX))]
    count: u64,
    /// Draw none twice
    #[arg(long)]
    distinct: bool,
    /// Give each class the same chance, and write its smallest matching solution
    #[arg(long)]
    fundamental: bool,
    /// exact counts first; walk is approximate, for any size; auto is exact up to about size 20
    #[arg(long, value_name = "M", default_value = "auto", ignore_case = true, value_parser = methods())]
    method: SampleMethod,
    #[command(flatten)]
    seeds: Seeds,
    #[command(flatten)]
    boards: BoardOptions,
    #[command(flatten)]
    select: Select,
}

impl Arguments {
    pub(super) fn run(&self, session: &Session) -> Result<(), Error> {
        let (selection, size) = self.select.read_for_one(&self.size, session)?;
        let sample = Sample::new(size)
            .select(&selection)?
            .count(self.count)
            .seed(self.seeds.seed)
            .distinct(self.distinct)
            .fundamental(self.fundamental)
            .method(self.method);
        let of_sample = |format| Listing::of_sample(sample.clone(), format);
        let listing = self.boards.listing(of_sample, &selection, Format::Csv)?;
        let listing = self
            .seeds
            .split()
            .into_iter()
            .try_fold(listing, Listing::split)?;
        let listing = listing.caption(&self.select.caption(self.fundamental, None));
        listing.check()?;
        if self.boards.zero_based {
            self.select.note_base(self.boards.fields(), session)?;
        }
        if self.select.explain {
            return print(sample.explain()?);
        }
        let mut out = self.boards.open(session)?;
        let watch = Watch {
            session,
            estimate: &|settings| listing.estimate(settings),
            bar: true,
            if_nothing_yet: None,
            piped: out.is_pipe(),
        };
        watch.over(|bar| {
            note_method(&sample, session)?;
            listing.write(&session.settings, Behind(bar, &mut out))
        })?;
        session.check_signals()?;
        out.finish()
    }
}
