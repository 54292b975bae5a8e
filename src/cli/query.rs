//! `queens query`

use clap::Args;

use super::arguments::between;
use super::boards::BoardOptions;
use super::input::Files;
use super::output::print;
use super::seeds::SplitOptions;
use super::select::Select;
use super::session::Session;
use super::watch::Watch;
use crate::{Error, Query};

const EXPLANATION: &str = "Each board that is read is tested, so the selection prunes nothing.\n\
    Only id and class_id need a search, once for each size.\n";

/// Select, tag and convert the boards in files
#[derive(Args)]
pub(super) struct Arguments {
    /// Keep only the first matching board of each class
    #[arg(long)]
    fundamental: bool,
    /// Stop after so many boards
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = between(0, u64::MAX))]
    limit: Option<u64>,
    /// Leave out the boards that are no solutions or have a false value beside them, instead of stopping at the first
    #[arg(long)]
    skip_invalid: bool,
    #[command(flatten)]
    split: SplitOptions,
    #[command(flatten)]
    boards: BoardOptions,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    select: Select,
}

impl Arguments {
    pub(super) fn run(&self, session: &Session) -> Result<(), Error> {
        let selection = self.select.selection_with_columns()?;
        let query = self
            .boards
            .query(self.files.input(session), &selection)?
            .fundamental(self.fundamental)
            .caption(&self.select.caption(self.fundamental, self.limit))
            .skip_invalid(self.skip_invalid);
        let query = self
            .limit
            .into_iter()
            .fold(query, |query, limit| query.limit(limit));
        let query = self
            .split
            .split()
            .into_iter()
            .try_fold(query, Query::split)?;
        if self.boards.zero_based || self.files.count_from_zero() {
            self.select.note_base(self.boards.fields(), session)?;
        }
        if self.select.explain {
            return print(EXPLANATION);
        }
        let mut out = self.boards.open(session)?;
        Watch::unseen(session, out.is_pipe()).over(|_| query.write(&session.settings, &mut out))?;
        // Ctrl-C also ends a program that feeds this one, which looks like the end of the input.
        session.check_signals()?;
        out.finish()
    }
}
