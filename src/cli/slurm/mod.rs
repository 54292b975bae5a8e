//! `queens slurm`

mod script;

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Command as Process, Stdio};

use clap::{Args, Parser};
use itertools::{Itertools, chain};
use queens::{Error, Shard};

use super::arguments::{between, explain};
use super::output::print;
use super::session::Session;
use super::{Cli, Command};
use script::Script;

const USUAL_STATE: &str = "queens-state";
/// Slurm's own default for MaxArraySize.
const USUAL_ARRAY_SIZE: u32 = 1001;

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
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<String>,
}

impl Arguments {
    pub fn run(&self, session: &Session) -> Result<(), Error> {
        let script = self.script(session)?.to_text()?;
        if self.submit {
            submit(&script)
        } else {
            print(script)
        }
    }

    fn script(&self, session: &Session) -> Result<Script, Error> {
        let words = self
            .command
            .strip_prefix(&["queens".to_owned()])
            .unwrap_or(&self.command);
        let inner = Cli::try_parse_from(chain!(["queens"], words.iter().map(String::as_str)));
        let inner = inner.map_err(|error| Error::Invalid(explain(&error)))?;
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
        let (job, merge_options) = job()?;
        let state = long.state.clone().unwrap_or(USUAL_STATE.into());
        let unfinished = job.unfinished_shards(&state, self.shards, &session.settings)?;
        if unfinished.len() < self.shards as usize {
            session.note(format_args!(
                "{} of the {} shards have work left",
                unfinished.len(),
                self.shards
            ));
        }
        let (here, program) = (std::env::current_dir(), std::env::current_exe());
        let (here, program) = (here.map_err(lost)?, program.map_err(lost)?);
        let usual_state = long
            .state
            .is_none()
            .then(|| format!("--state={USUAL_STATE}"));
        Ok(Script {
            program: text_of(&program)?,
            folder: text_of(&here)?,
            state: text_of(&here.join(state).components().collect::<PathBuf>())?,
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
            array_size: array_size(session)?,
            sbatch_options: self.options.clone(),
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

/// The most tasks in one array. Its indices must stay below that too.
fn array_size(session: &Session) -> Result<u32, Error> {
    let asked = Process::new("scontrol")
        .args(["show", "config"])
        .stderr(Stdio::null())
        .output();
    let config = asked.map_or(String::new(), |output| {
        String::from_utf8_lossy(&output.stdout).into_owned()
    });
    let words = || {
        config
            .split(|c: char| c.is_whitespace() || ",=".contains(c))
            .filter(|word| !word.is_empty())
    };
    let setting = |name: &str| {
        words()
            .skip_while(|word| !word.eq_ignore_ascii_case(name))
            .nth(1)?
            .parse::<u32>()
            .ok()
    };
    match (setting("MaxArraySize"), setting("max_array_tasks")) {
        (Some(0), _) => Err(Error::Refused("this cluster's MaxArraySize is 0, so it takes no job arrays: run each --shard as a job".into())),
        (Some(size), tasks) => Ok(tasks.filter(|&tasks| tasks > 0).map_or(size, |tasks| size.min(tasks))),
        (None, _) => {
            session.note(format_args!("scontrol does not answer, so MaxArraySize is taken to be {USUAL_ARRAY_SIZE}"));
            Ok(USUAL_ARRAY_SIZE)
        }
    }
}

fn submit(script: &str) -> Result<(), Error> {
    let found = Process::new("sbatch").arg("--help").output();
    if found.is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        return Err(Error::Refused(
            "there is no sbatch here: run this on the cluster's login node, or leave --submit out"
                .into(),
        ));
    }
    let run = || {
        let mut shell = Process::new("sh").stdin(Stdio::piped()).spawn()?;
        // A shell that has failed stops reading, and its status says so.
        let _ = shell
            .stdin
            .take()
            .map(|mut input| input.write_all(script.as_bytes()));
        shell.wait()
    };
    match run() {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(Error::Refused(
            "a job was not submitted: mend what is named above, and submit again".into(),
        )),
        Err(error) => Err(Error::Refused(format!("cannot run sh: {error}"))),
    }
}
