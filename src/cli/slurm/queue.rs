//! The jobs of one state folder that wait or run, on any cluster.
//!
//! A job's comment ends with the folder's tag and a shard, as I/M. For an array that is the shard
//! of index 0. For the job that follows the arrays it is the first that this will submit, or M.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use hashbrown::HashSet;
use itertools::{Itertools, chain};

use super::cluster::{Cluster, Complaint};
use crate::Error;

/// Has a line for each cluster that was given a job. The line is empty if its name is not known.
const CLUSTERS: &str = "slurm.clusters";
const FORMAT: &str = "%F %K %T %j %k";
const ENDED: [&str; 11] = [
    "BOOT_FAIL",
    "CANCELLED",
    "COMPLETED",
    "COMPLETING",
    "DEADLINE",
    "FAILED",
    "NODE_FAIL",
    "OUT_OF_MEMORY",
    "PREEMPTED",
    "REVOKED",
    "TIMEOUT",
];

pub(super) struct Queue {
    /// The name of the jobs, unless the user gives one.
    pub(super) tag: String,
    shards: u32,
    entries: Vec<Entry>,
    own_name: Option<String>,
    record: File,
    record_path: PathBuf,
    recorded: Vec<Cluster>,
}

struct Entry {
    cluster: Cluster,
    job: u64,
    is_task: bool,
    shard: u32,
}

impl Queue {
    /// Waits for any other submission of this folder, and then asks the clusters that are named
    /// and all that have had its jobs.
    pub(super) fn read(state: &Path, shards: u32, named: &Cluster) -> Result<Self, Error> {
        let record_path = state.join(CLUSTERS);
        let open = || {
            fs::create_dir_all(state.join("logs"))?;
            let mut options = OpenOptions::new();
            let record = options
                .read(true)
                .append(true)
                .create(true)
                .open(&record_path)?;
            // Where the file system has no locks, nothing better can be done.
            let _ = record.lock();
            Ok((io::read_to_string(&record)?, record, state.canonicalize()?))
        };
        let (names, record, whole) = open().map_err(|error| unwritable(&record_path, error))?;
        let mut queue = Self {
            tag: tag(&whole),
            shards,
            entries: Vec::new(),
            own_name: Cluster::OWN.config().name().map(str::to_owned),
            record,
            record_path,
            recorded: Vec::new(),
        };
        let earlier = names.lines().map(|name| Cluster(Some(name.into())));
        queue.recorded = earlier.map(|cluster| queue.plain(cluster)).collect();
        let named = named.each().into_iter().map(|cluster| queue.plain(cluster));
        for cluster in chain!(queue.recorded.clone(), named).unique().collect_vec() {
            queue.ask(&cluster)?;
        }
        Ok(queue)
    }

    fn ask(&mut self, cluster: &Cluster) -> Result<(), Error> {
        let jobs = cluster.jobs(FORMAT).map_err(|Complaint(said)| {
            let or_forget = match &cluster.0 {
                Some(name) if self.recorded.contains(cluster) => format!(
                    ", or if {name} has none of the jobs, delete that line of {}",
                    self.record_path.display()
                ),
                _ => String::new(),
            };
            Error::Refused(format!(
                "nothing is submitted, since squeue cannot tell which shards are in the queue ({said}): \
                 try again later{or_forget}"
            ))
        })?;
        for line in jobs.lines().filter(|line| line.contains(&self.tag)) {
            match entry(line, cluster) {
                Some((entry, shards)) if shards == self.shards => self.entries.push(entry),
                Some((Entry { job, .. }, shards)) => {
                    return Err(Error::Refused(format!(
                        "job {job} is in the queue with this work in {shards} shards: give --shards {shards}, \
                         or cancel the jobs first"
                    )));
                }
                None => {}
            }
        }
        Ok(())
    }

    /// For the job that this process is, which must not wait for itself.
    pub(super) fn forget(&mut self, own_job: u64) {
        self.entries
            .retain(|entry| entry.is_task || entry.job != own_job);
    }

    pub(super) fn queued_shards(&self) -> HashSet<u32> {
        let tasks = self.entries.iter().filter(|entry| entry.is_task);
        tasks.map(|task| task.shard).collect()
    }

    pub(super) fn jobs_on(&self, cluster: &Cluster) -> impl Iterator<Item = u64> {
        let cluster = self.plain(cluster.clone());
        let there = self
            .entries
            .iter()
            .filter(move |entry| entry.cluster == cluster);
        there.map(|entry| entry.job).unique()
    }

    /// A job that will submit the shards from this one on, and see to the merge.
    pub(super) fn follower_from(&self, shard: u32) -> Option<u64> {
        let follows = |entry: &&Entry| !entry.is_task && entry.shard <= shard;
        self.entries.iter().find(follows).map(|entry| entry.job)
    }

    /// For the end of a job's comment.
    pub(super) fn mark(&self, shard: u32) -> String {
        format!("{} {shard}/{}", self.tag, self.shards)
    }

    /// Records a cluster, so that it is asked next time, even from another cluster.
    pub(super) fn remember(&mut self, cluster: &Cluster) -> Result<(), Error> {
        let cluster = self.plain(cluster.clone());
        if !self.recorded.contains(&cluster) {
            let name = cluster.0.as_ref().or(self.own_name.as_ref());
            let line = format!("{}\n", name.map_or("", String::as_str));
            let written = self.record.write_all(line.as_bytes());
            written.map_err(|error| unwritable(&self.record_path, error))?;
            self.recorded.push(cluster);
        }
        Ok(())
    }

    /// Lets the next submission begin.
    pub(super) fn unlock(&self) {
        let _ = self.record.unlock();
    }

    /// Only a cluster with a database can be asked by name, so this machine's own goes without.
    fn plain(&self, Cluster(name): Cluster) -> Cluster {
        Cluster(name.filter(|name| !name.is_empty() && Some(name) != self.own_name.as_ref()))
    }
}

/// With the number of shards that the job is one of. Nothing if it has ended.
fn entry(line: &str, cluster: &Cluster) -> Option<(Entry, u32)> {
    let mut words = line.split_whitespace();
    let [job, index, state] = words.next_array()?;
    let (first, shards) = words.last()?.split_once('/')?;
    let index = index.parse::<u32>().ok();
    let entry = Entry {
        cluster: cluster.clone(),
        job: job.parse().ok()?,
        is_task: index.is_some(),
        shard: first.parse::<u32>().ok()?.checked_add(index.unwrap_or(0))?,
    };
    (!ENDED.contains(&state)).then_some((entry, shards.parse().ok()?))
}

fn tag(state: &Path) -> String {
    let mix = |hash: u32, &byte: &u8| hash.wrapping_mul(31).wrapping_add(byte.into());
    let bytes = state.as_os_str().as_encoded_bytes();
    format!("queens-{:08x}", bytes.iter().fold(0, mix))
}

fn unwritable(path: &Path, error: io::Error) -> Error {
    Error::Refused(format!(
        "cannot write {path:?}: {error}; give a --state folder that can be written"
    ))
}
