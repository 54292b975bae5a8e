//! `queens list`

use clap::Args;

use super::arguments::between;
use super::boards::BoardOptions;
use super::output::print;
use super::seeds::SplitOptions;
use super::select::{OneSize, Select};
use super::session::Session;
use super::watch::Watch;
use crate::{Error, Format, Listing, Search};

/// Up to this size no wait for the first solution is due to the order.
const QUICK_START: usize = 20;

const NOTHING_YET: &str = "no solution yet: on a large board the first in order can take hours or days to find; \
    `queens solve` takes the same selection and looks in any order, which can be far quicker";

/// List the solutions of one size, in order
#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    size: OneSize,
    /// List only the smallest matching solution of each class
    #[arg(long)]
    fundamental: bool,
    /// Skip so many solutions first, which are counted and not listed
    #[arg(long, value_name = "K", default_value_t = 0, allow_negative_numbers = true, value_parser = between(0, u64::MAX))]
    offset: u64,
    /// Stop after so many solutions
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = between(0, u64::MAX))]
    limit: Option<u64>,
    #[command(flatten)]
    split: SplitOptions,
    #[command(flatten)]
    boards: BoardOptions,
    #[command(flatten)]
    select: Select,
}

impl Arguments {
    pub(super) fn run(&self, session: &Session) -> Result<(), Error> {
        let (selection, size) = self.select.read_for_one(&self.size, session)?;
        let mut search = Search::new(size)
            .select(&selection)?
            .fundamental(self.fundamental)
            .offset(self.offset);
        if let Some(limit) = self.limit {
            search = search.limit(limit);
        }
        let (in_format, settings) = (|format| Listing::new(search, format), &session.settings);
        let listing = self.boards.listing(in_format, &selection, Format::Csv)?;
        let listing = self
            .split
            .split()
            .into_iter()
            .try_fold(listing, Listing::split)?;
        let mut caption = self.select.caption(self.fundamental, self.limit);
        if self.offset > 0 {
            caption += &format!(
                "{} {} skipped",
                if caption.is_empty() {
                    "The first"
                } else {
                    " after"
                },
                self.offset
            );
        }
        let listing = listing.caption(&caption);
        if self.boards.zero_based {
            self.select.note_base(self.boards.fields(), session)?;
        }
        if self.select.explain {
            return print(listing.explain());
        }
        let mut out = self.boards.open(session)?;
        let watch = Watch {
            session,
            estimate: &|settings| listing.estimate(settings),
            // Through a pipe, rows may well reach the same terminal, and a bar would tear them.
            bar: !out.is_terminal() && !out.is_pipe(),
            if_nothing_yet: (size.get() > QUICK_START && self.offset == 0).then_some(NOTHING_YET),
            piped: out.is_pipe(),
        };
        watch.over(|_| listing.write(settings, &mut out))?;
        session.check_signals()?;
        out.finish()
    }
}
