//! `queens slurm`

mod cluster;
mod options;
mod queue;
mod script;
mod submit;

use std::path::{Path, PathBuf};

use clap::Args;
use itertools::{Itertools, chain};

use super::arguments::between;
use super::output::print;
use super::session::Session;
use super::{Command, parse};
use crate::{Error, Job, Shard};
use options::SbatchOptions;
use script::{Batch, Launch, Script};
use submit::Submission;

const USUAL_STATE: &str = "queens-state";

/// Spread a count or a dataset over a Slurm cluster, as a job array and a merge that waits for it
#[derive(Args)]
pub(super) struct Arguments {
    /// Into how many parts to cut the work; each is one task of the array
    #[arg(long, value_name = "M", allow_negative_numbers = true, value_parser = between(1, Shard::MOST))]
    shards: u32,
    /// Submit the jobs, instead of printing the script that does
    #[arg(long)]
    submit: bool,
    /// Options for sbatch, such as --time=4:00:00 or "-p short -c 8"; may be repeated
    #[arg(long = "sbatch", value_name = "OPTIONS", allow_hyphen_values = true)]
    options: Vec<String>,
    /// After --, the count or dataset command; its --state is queens-state unless it says otherwise
    #[arg(trailing_var_arg = true, required = true, value_name = "COMMAND")]
    command: Vec<String>,
    // The script that is printed gives these, so that what a user changes in it holds for every job.
    #[arg(long, hide = true, requires = "submit")]
    task_script: Option<String>,
    #[arg(long, hide = true, requires = "submit")]
    merge_script: Option<String>,
    #[arg(long, hide = true, requires = "submit")]
    from_shard: Option<u32>,
}

impl Arguments {
    pub(super) fn run(&self, session: &Session) -> Result<(), Error> {
        let (script, job) = self.script(session)?;
        if self.submit {
            return Submission::prepare(&script, &job, self.from_shard, session)?.run();
        }
        // A folder of other work must show before the script is run.
        job.unfinished_shards(&script.state, self.shards, &session.settings)?;
        print(script.to_text())
    }

    fn script(&self, session: &Session) -> Result<(Script, Job), Error> {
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
        let (here, program) = (std::env::current_dir(), session.program());
        let (here, program) = (here.map_err(lost)?, program.map_err(lost)?);
        let state = text_of(&here.join(state).components().collect::<PathBuf>())?;
        let usual_state = long
            .state
            .is_none()
            .then(|| format!("--state={USUAL_STATE}"));
        // The options that are added must come before any --.
        let command = words.iter().filter(|&word| word != "--").cloned();
        let command = command.chain(usual_state).collect_vec();
        let launch = Launch {
            program: text_of(&program)?,
            folder: text_of(&here)?,
        };
        let (threads, cpus) = (inner.common.threads, options.cpus());
        let [memory, merge_memory] = job.memory(
            &state,
            &session.settings.clone().threads(threads.unwrap_or(cpus)),
        )?;
        let share = threads.map_or(memory / cpus as u64, |_| memory);
        let task = launch.task(&command, self.shards, threads.is_some(), share);
        let merge = launch.merge(&state, &merge_options, merge_memory);
        let [task, merge] = [(&self.task_script, task), (&self.merge_script, merge)]
            .map(|(given, usual)| {
                given
                    .as_ref()
                    .map_or(usual, |text| Batch(format!("{text}\n")))
            })
            .map(|batch| match options.has_memory() {
                true => batch.without_memory(),
                false => batch,
            });
        let script = Script {
            launch,
            state,
            command,
            shards: self.shards,
            options,
            task,
            merge,
        };
        Ok((script, job))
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
