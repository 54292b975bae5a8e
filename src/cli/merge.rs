//! `queens merge`

use std::path::{Path, PathBuf};

use clap::Args;

use super::arguments::between;
use super::overlap::Paths;
use super::session::{Session, say};
use super::table::TableOptions;
use super::{Answer, count, dataset, status};
use crate::{Error, Merged, State};

/// Give the result of a long run, once every unit of it is there
#[derive(Args)]
pub(super) struct Arguments {
    /// The --state folders of its shards
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// The folder for a dataset [default: queens-dataset]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// First do so many random units again, with no vector instructions; a disagreement is status 1
    #[arg(long, value_name = "K", allow_negative_numbers = true, value_parser = between(1, usize::MAX))]
    audit: Option<usize>,
    /// The columns of a count after n, between commas [default: all that were counted]
    #[arg(long, value_name = "LIST", value_delimiter = ',', ignore_case = true, value_parser = count::column_names())]
    fields: Option<Vec<String>>,
    #[command(flatten)]
    table: TableOptions<count::Format>,
}

impl Arguments {
    pub(super) fn run(self, paths: Paths, session: &Session) -> Result<Answer, Error> {
        let settings = &session.settings;
        let state = State::open(&self.folders, settings)?;
        state
            .damage()
            .iter()
            .for_each(|damage| session.note(damage));
        if let Some(units) = self.audit {
            if let Some(disagreement) = state.audit(units, settings)? {
                say(format_args!(
                    "error: {disagreement}: move that machine's files away, and any result that was merged from them, \
                     and run their shards again"
                ));
                return Ok(Answer::No);
            }
            session.note("the audit agrees");
        }
        if let Some(missing) = status::unfinished(&state, &state.status(settings)?) {
            say(format_args!(
                "error: the work is unfinished, and lacks {missing}: run that again, or name the folders that have it"
            ));
            return Ok(Answer::No);
        }
        let misplaced = |option: &str, fix: &str| {
            Err(Error::Invalid(format!(
                "this run has no use for {option}: {fix}"
            )))
        };
        match state.merge()? {
            Merged::Dataset(_) if self.fields.is_some() || self.table.is_given() => misplaced(
                "-o, --format or --fields",
                "it is a dataset, and --out names its folder",
            ),
            Merged::Dataset(merged) => {
                let folder = self
                    .out
                    .as_deref()
                    .unwrap_or(Path::new(dataset::USUAL_FOLDER));
                paths.or_out(folder).check()?;
                dataset::write(&merged, folder, session)
            }
            _ if self.out.is_some() => misplaced("--out", "it is a count, and -o names its file"),
            merged => count::Arguments::print_merged(merged, self.fields, self.table, session),
        }
        .map(|()| Answer::Yes)
    }
}
