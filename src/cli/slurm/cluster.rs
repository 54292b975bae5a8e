//! Slurm's own commands, for one cluster.

use std::io::{self, ErrorKind, Write};
use std::process::{Command, Stdio};

use itertools::Itertools;

use crate::Error;
use crate::cli::session::say;

/// The value of `--clusters`, or nothing for the cluster that this machine belongs to.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Cluster(pub Option<String>);

/// What `scontrol show config` prints.
pub(super) struct Config(String);

/// What a command said when it failed, on one line.
pub(super) struct Complaint(pub String);

impl Cluster {
    pub(super) const OWN: Self = Self(None);

    /// Each of those that it names.
    pub(super) fn each(&self) -> Vec<Self> {
        match &self.0 {
            None => vec![Self::OWN],
            Some(names) => names
                .split(',')
                .map(|name| Self(Some(name.into())))
                .collect(),
        }
    }

    /// The configuration is empty if the cluster does not answer.
    pub(super) fn config(&self) -> Config {
        Config(
            self.run("scontrol", ["show", "config"], "")
                .unwrap_or_default(),
        )
    }

    /// The MiB of the largest node. Where memory has not been set up, that is 1.
    pub(super) fn most_memory(&self, partition: Option<String>) -> Option<u64> {
        let options = ["--noheader", "--exact", "--noconvert", "--format=%m"].map(String::from);
        let partition = partition.map(|name| format!("--partition={name}"));
        let nodes = self.run("sinfo", options.into_iter().chain(partition), "");
        let nodes = nodes.ok()?;
        nodes
            .lines()
            .filter_map(|line| line.trim().parse().ok())
            .max()
    }

    /// A line for each job and each task of an array, whatever its state.
    pub(super) fn jobs(&self, format: &str) -> Result<String, Complaint> {
        let format = format!("--format={format}");
        let options = ["--noheader", "--array", "--all", "--states=all", &format];
        self.run("squeue", options, "")
    }

    /// The job's number, and the cluster that took it if one was named.
    pub(super) fn submit(
        &self,
        options: &[String],
        script: &str,
    ) -> Result<(u64, Self), Complaint> {
        let said = self.run("sbatch", options, script)?;
        // A site's wrapper may print more.
        let job = said.lines().rev().find_map(|line| {
            let mut parts = line.trim().split(';');
            Some((
                parts.next()?.parse().ok()?,
                Self(parts.next().map(str::to_owned)),
            ))
        });
        job.ok_or_else(|| Complaint("sbatch gave no job's number".into()))
    }

    pub(super) fn cancel(&self, job: u64, task: u32) -> Result<(), Complaint> {
        self.run("scancel", [format!("{job}_{task}")], "").map(drop)
    }

    fn run(
        &self,
        program: &str,
        arguments: impl IntoIterator<Item: AsRef<std::ffi::OsStr>>,
        input: &str,
    ) -> Result<String, Complaint> {
        let mut command = Command::new(program);
        command.args(self.0.iter().map(|names| format!("--clusters={names}")));
        // These would send the command elsewhere, or hide jobs and nodes from it.
        for (name, _) in std::env::vars_os() {
            let starts = [
                "SQUEUE_",
                "SINFO_",
                "SCANCEL_",
                "SLURM_CLUSTERS",
                "SBATCH_CLUSTERS",
            ];
            if starts
                .iter()
                .any(|start| name.to_string_lossy().starts_with(start))
            {
                command.env_remove(name);
            }
        }
        let output = feed(command.args(arguments), input)
            .map_err(|error| Complaint(format!("cannot run {program}: {error}")))?;
        let said = String::from_utf8_lossy(&output.stderr);
        if !output.status.success() {
            let lines = said.lines().map(str::trim).filter(|line| !line.is_empty());
            return Err(Complaint(match lines.format("; ").to_string() {
                said if said.is_empty() => format!("{program} ended with {}", output.status),
                said => said,
            }));
        }
        if program == "sbatch" {
            said.lines().for_each(say);
        }
        Ok(String::from_utf8_lossy(&output.stdout).into_owned())
    }
}

fn feed(command: &mut Command, input: &str) -> io::Result<std::process::Output> {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = piped.stderr(Stdio::piped()).spawn()?;
    // A command that has failed stops reading, and its status says so.
    let _ = child
        .stdin
        .take()
        .map(|mut to| to.write_all(input.as_bytes()));
    child.wait_with_output()
}

impl Config {
    pub(super) fn name(&self) -> Option<&str> {
        self.setting("ClusterName")
    }

    /// The most tasks in one array. The array's indices must stay below that too.
    pub(super) fn array_size(&self) -> Option<u32> {
        let number = |name| self.setting(name)?.parse::<u32>().ok();
        let tasks = number("max_array_tasks").filter(|&tasks| tasks > 0);
        number("MaxArraySize").map(|size| size.min(tasks.unwrap_or(size)))
    }

    fn setting(&self, name: &str) -> Option<&str> {
        let words = self
            .0
            .split(|c: char| c.is_whitespace() || ",=".contains(c));
        words
            .filter(|word| !word.is_empty())
            .skip_while(|word| !word.eq_ignore_ascii_case(name))
            .nth(1)
    }
}

impl Complaint {
    /// Whether the job would have passed a limit on jobs in the queue: one of MaxSubmitJobs' kin,
    /// which Slurm names, or MaxJobCount.
    pub(super) fn is_of_a_full_queue(&self) -> bool {
        let signs = [
            "SubmitJob",
            "MaxJobCount",
            "Resource temporarily unavailable",
        ];
        signs.iter().any(|sign| self.0.contains(sign))
    }

    pub(super) fn is_of_memory(&self) -> bool {
        ["memory", "--mem"]
            .iter()
            .any(|sign| self.0.to_lowercase().contains(sign))
    }
}

pub(super) fn check_for_sbatch() -> Result<(), Error> {
    match Command::new("sbatch").arg("--help").output() {
        Err(error) if error.kind() == ErrorKind::NotFound => Err(Error::Refused(
            "there is no sbatch here: run this on the cluster's login node, or leave --submit out"
                .into(),
        )),
        _ => Ok(()),
    }
}
