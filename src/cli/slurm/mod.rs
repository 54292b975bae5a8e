//! `queens slurm`

mod cluster;
mod script;

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::{Itertools, chain};
use queens::{Error, Shard};

use super::arguments::between;
use super::output::print;
use super::session::Session;
use super::{Command, parse};
use script::{SbatchOptions, Script, job_name};

const USUAL_STATE: &str = "queens-state";

/// Spread a count or a dataset over a Slurm cluster, as a job array and a merge that waits for it
#[derive(Args)]
pub struct Arguments {
    /// Into how many parts to cut the work; each is one task of the array
    #[arg(long, value_name = "M", allow_negative_numbers = true, value_parser = between(1, Shard::MOST))]
    shards: u32,
    /// Submit the jobs, instead of printing the script that does
    #[arg(long)]
    submit: bool,
    /// An option for sbatch, such as --partition=short or --time=4:00:00; may be repeated
    #[arg(long = "sbatch", value_name = "OPTION", allow_hyphen_values = true)]
    options: Vec<String>,
    /// After --, the count or dataset command; its --state is queens-state unless it says otherwise
    #[arg(trailing_var_arg = true, required = true, value_name = "COMMAND")]
    command: Vec<String>,
}

impl Arguments {
    pub fn run(&self, session: &Session) -> Result<(), Error> {
        let script = self.script(session)?.to_text();
        if self.submit {
            cluster::submit(&script)
        } else {
            print(script)
        }
    }

    fn script(&self, session: &Session) -> Result<Script, Error> {
        let words = self
            .command
            .strip_prefix(&["queens".to_owned()])
            .unwrap_or(&self.command);
        let line = chain!(["queens"], words.iter().map(String::as_str));
        let (inner, _) = parse(line, Some(Path::new(USUAL_STATE)))?;
        let (select, long, job): (_, _, &dyn Fn() -> _) = match &inner.command {
            Command::Count(count) => (&count.select, &count.long, &|| count.job(session)),
            Command::Dataset(dataset) => (&dataset.select, &dataset.long, &|| dataset.job(session)),
            _ => {
                return Err(Error::Invalid(
                    "only count and dataset have shards: put one of them after --".into(),
                ));
            }
        };
        for (is_wrong, message) in [
            (
                session.is_tuned,
                "--threads and --simd are for the tasks: put them after the count or dataset",
            ),
            (
                long.shard.is_some(),
                "each task is given its own --shard: leave that out",
            ),
            (
                select.explain,
                "--explain runs nothing: give it to the command alone",
            ),
            (
                select.reads_stdin(),
                "the tasks cannot read this input: give --instance a file",
            ),
        ] {
            if is_wrong {
                return Err(Error::Invalid(message.into()));
            }
        }
        let (options, (job, merge_options)) = (SbatchOptions::parse(&self.options)?, job()?);
        let state = long.state.clone().unwrap_or(USUAL_STATE.into());
        let mut unfinished = job.unfinished_shards(&state, self.shards, &session.settings)?;
        let (here, program) = (std::env::current_dir(), std::env::current_exe());
        let (here, program) = (here.map_err(lost)?, program.map_err(lost)?);
        let state = text_of(&here.join(state).components().collect::<PathBuf>())?;
        let queued = cluster::queued_shards(&job_name(&state), self.shards);
        unfinished.retain(|shard| !queued.contains(shard));
        if unfinished.len() < self.shards as usize {
            session.note(format_args!(
                "this leaves out {} of the {} shards, which are in the queue or have no work left",
                self.shards as usize - unfinished.len(),
                self.shards
            ));
        }
        let usual_state = long
            .state
            .is_none()
            .then(|| format!("--state={USUAL_STATE}"));
        Ok(Script {
            program: text_of(&program)?,
            folder: text_of(&here)?,
            state,
            // The options that are added must come before any --.
            command: chain!(
                words.iter().filter(|&word| word != "--").cloned(),
                usual_state
            )
            .collect_vec(),
            has_threads: inner.common.threads.is_some(),
            merge_options,
            shards: self.shards,
            unfinished,
            array_size: cluster::array_size(session)?,
            options,
        })
    }
}

fn lost(error: std::io::Error) -> Error {
    Error::Refused(format!(
        "cannot tell the jobs where they and this program are: {error}"
    ))
}

fn text_of(path: &Path) -> Result<String, Error> {
    let not_text = || Error::Invalid(format!("the path {path:?} is not UTF-8: use one that is"));
    path.to_str().map(str::to_owned).ok_or_else(not_text)
}
