//! `queens solve`

use clap::Args;

use super::Answer;
use super::arguments::between;
use super::boards::BoardOptions;
use super::output::print;
use super::select::{OneSize, Select};
use super::session::{Session, say};
use super::watch::Watch;
use crate::{Error, Format, Listing, Search, Solve};

const NOTHING_YET: &str = "no solution yet: a rare one, or the proof that there is none, can take very long; \
    --explain shows which conditions prune the search, and Ctrl-C stops it";

/// Find one solution at random, on a board of any size
#[derive(Args)]
#[command(mut_arg("format", |format| format.help("How to write it [default: by the extension of the output file, csv with --fields, or else grid]")))]
pub(super) struct Arguments {
    #[command(flatten)]
    size: OneSize,
    /// Chooses the solution: the same seed gives the same one
    #[arg(long, value_name = "S", default_value_t = 0, allow_negative_numbers = true, value_parser = between(0, u64::MAX))]
    seed: u64,
    #[command(flatten)]
    boards: BoardOptions,
    #[command(flatten)]
    select: Select,
}

impl Arguments {
    pub(super) fn run(&self, session: &Session) -> Result<Answer, Error> {
        let (selection, size) = self.select.read_for_one(&self.size, session)?;
        let (solve, settings) = (
            Solve::new(size).select(&selection)?.seed(self.seed),
            &session.settings,
        );
        let listing = |search| {
            let in_format = |format| Listing::new(search, format);
            self.boards.listing(in_format, &selection, Format::Grid)
        };
        // A wrong option must show before the search, which may be long.
        listing(Search::new(size).select(&selection.unrestricted())?)?.check()?;
        if self.boards.zero_based {
            self.select.note_base(self.boards.fields(), session)?;
        }
        if self.select.explain {
            return print(solve.explain()).map(|()| Answer::Yes);
        }
        let mut out = self.boards.open(session)?;
        let mut watch = Watch {
            if_nothing_yet: Some(NOTHING_YET),
            ..Watch::unseen(session, false)
        };
        let Some(solution) = watch.over(|_| solve.run(settings))? else {
            say("no solution");
            return Ok(Answer::No);
        };

        // As a listing, it has every format and every field. Only the ranks take any time.
        let only = selection
            .unrestricted()
            .matching(&format!("solution = '{solution}'"))?;
        let listing = listing(Search::new(size).select(&only)?.limit(1))?;
        let listing = listing.caption(&self.select.caption(false, None));
        let estimate = |settings: &_| listing.estimate(settings);
        (watch.estimate, watch.if_nothing_yet) = (&estimate, None);
        watch.over(|_| listing.write(settings, &mut out))?;
        out.finish().map(|()| Answer::Yes)
    }
}
