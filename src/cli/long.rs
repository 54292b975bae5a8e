//! The options that make a count or a dataset a job, and running its shard.

use std::path::PathBuf;

use clap::Args;

use super::session::Session;
use super::watch::Watch;
use crate::{Error, ErrorKind, Job, Merged, Shard, State};

#[derive(Args, Default)]
#[command(next_help_heading = "Options for long runs")]
pub(super) struct Long {
    /// Keep a journal in this folder; the same command run again carries on
    #[arg(long, value_name = "DIR", conflicts_with = "explain")]
    pub(super) state: Option<PathBuf>,
    /// Do only this one of M parts, from 0/M on; `queens merge` then gives the result
    #[arg(
        long,
        value_name = "I/M",
        requires = "state",
        allow_hyphen_values = true
    )]
    pub(super) shard: Option<Shard>,
}

impl Long {
    /// There must be a state folder. A shard has no result of its own.
    pub(super) fn run(&self, job: &Job, session: &Session) -> Result<Option<Merged>, Error> {
        let (folder, settings) = (
            self.state.as_ref().expect("there is a state folder"),
            &session.settings,
        );
        session.signals.wait_for_clean_up();
        let unseen = Watch::unseen(session, false);
        let run =
            unseen.over(|_| job.start(folder, self.shard.unwrap_or(Shard::WHOLE), settings))?;
        run.notes().iter().for_each(|note| session.note(note));
        let estimate = run.estimate(settings);
        let watch = Watch {
            estimate: &|_| Ok(estimate),
            bar: true,
            ..unseen
        };
        let finished = watch.over(|_| run.finish(settings));
        finished.inspect_err(|error| {
            // An expression would fail for the same board again.
            if error.kind() != ErrorKind::Expression {
                session.note("the finished units are kept, and the same command carries on");
            }
        })?;
        if let Some(shard) = self.shard {
            session.note(format_args!("shard {shard} is done; when all are, `queens merge` on the state folder gives the result"));
            return Ok(None);
        }
        unseen.over(|_| State::open([folder], settings)?.merge().map(Some))
    }
}
