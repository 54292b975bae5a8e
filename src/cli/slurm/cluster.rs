//! Asking Slurm's own commands.

use std::io::{ErrorKind, Write};
use std::process::{Command, Stdio};

use hashbrown::HashSet;
use queens::Error;

use crate::cli::session::Session;

/// Slurm's own default for MaxArraySize.
const USUAL_ARRAY_SIZE: u32 = 1001;

/// Nothing where there is no Slurm.
fn ask(program: &str, arguments: &[&str]) -> String {
    let asked = Command::new(program)
        .args(arguments)
        .stderr(Stdio::null())
        .output();
    asked.map_or(String::new(), |output| {
        String::from_utf8_lossy(&output.stdout).into_owned()
    })
}

/// Those of so many shards whose tasks wait or run. An array's comment is its first shard, as I/M.
pub fn queued_shards(job_name: &str, shards: u32) -> HashSet<u32> {
    let states = "--states=PENDING,CONFIGURING,RUNNING,SUSPENDED";
    let tasks = ask(
        "squeue",
        &[
            "--noheader",
            "--array",
            states,
            "--name",
            job_name,
            "--format=%K %k",
        ],
    );
    let shard = |line: &str| {
        let (index, first) = line
            .trim()
            .strip_suffix(&format!("/{shards}"))?
            .split_once(' ')?;
        index.parse::<u32>().ok()?.checked_add(first.parse().ok()?)
    };
    tasks.lines().filter_map(shard).collect()
}

/// The most tasks in one array. Its indices must stay below that too.
pub fn array_size(session: &Session) -> Result<u32, Error> {
    let config = ask("scontrol", &["show", "config"]);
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

pub fn submit(script: &str) -> Result<(), Error> {
    let found = Command::new("sbatch").arg("--help").output();
    if found.is_err_and(|error| error.kind() == ErrorKind::NotFound) {
        return Err(Error::Refused(
            "there is no sbatch here: run this on the cluster's login node, or leave --submit out"
                .into(),
        ));
    }
    let run = || {
        let mut shell = Command::new("sh").stdin(Stdio::piped()).spawn()?;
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
