//! Submitting as many shards as the queue takes, and one job to follow them: the merge, or a job
//! that submits the rest.

use std::path::Path;

use itertools::{Itertools, chain};

use super::cluster::{Cluster, Complaint, check_for_sbatch};
use super::queue::Queue;
use super::script::{Batch, Script};
use crate::cli::output::{print, unless_closed};
use crate::cli::session::Session;
use crate::{Error, Job};

/// Slurm's own default for MaxArraySize.
const USUAL_ARRAY_SIZE: u32 = 1001;

pub(super) struct Submission<'a> {
    script: &'a Script,
    session: &'a Session,
    queue: Queue,
    /// A job can wait only for jobs of its own cluster, so the first decides for all.
    cluster: Cluster,
    /// In MiB, if it is known.
    most_memory: Option<u64>,
    /// The shards that still need a task, in order.
    left: Vec<u32>,
    arrays: Vec<Array>,
}

struct Array {
    job: u64,
    /// The shard of index 0.
    first: u32,
    shards: Vec<u32>,
}

impl<'a> Submission<'a> {
    /// `from` is given to a job that follows earlier tasks. That job does not repeat their shards, which
    /// might fail for ever.
    pub(super) fn prepare(
        script: &'a Script,
        job: &Job,
        from: Option<u32>,
        session: &'a Session,
    ) -> Result<Self, Error> {
        check_for_sbatch()?;
        let (state, shards) = (Path::new(&script.state), script.shards);
        let cluster = Cluster(script.options.clusters());
        // The queue comes first: a task that ends in between is then seen in one of the two.
        let mut queue = Queue::read(state, shards, &cluster)?;
        let mut left = job.unfinished_shards(state, shards, &session.settings)?;
        let own_job = from.and_then(|_| std::env::var("SLURM_JOB_ID").ok()?.parse().ok());
        own_job.into_iter().for_each(|job| queue.forget(job));
        let queued = queue.queued_shards();
        left.retain(|shard| !queued.contains(shard) && *shard >= from.unwrap_or(0));
        if left.len() < shards as usize && from.is_none() {
            session.note(format_args!(
                "this leaves out {} of the {shards} shards, which are in the queue or have no work left",
                shards as usize - left.len(),
            ));
        }
        Ok(Self {
            script,
            session,
            queue,
            most_memory: cluster.most_memory(script.options.partition()),
            cluster,
            left,
            arrays: Vec::new(),
        })
    }

    pub(super) fn run(mut self) -> Result<(), Error> {
        let outcome = self.add_arrays().and_then(|()| self.add_follower());
        let arrays = self.arrays.iter().map(|Array { job, shards, .. }| {
            format!("Job {job} has {} of the shards.\n", shards.len())
        });
        let logs = self.script.logs();
        let last = outcome
            .iter()
            .map(|said| format!("{said} The logs are in {logs}\n"));
        unless_closed(print(arrays.chain(last).join("")))?;
        outcome.map(drop)
    }

    /// Each task counts against the limits on jobs, and Slurm takes an array whole or not at all.
    fn add_arrays(&mut self) -> Result<(), Error> {
        let size = self.array_size()?;
        let (mut most, mut has_fitted) = (size as usize, false);
        while let Some(first) = self.left.first().map(|shard| shard / size * size) {
            let len = self.left.partition_point(|shard| shard - first < size);
            let len = len.min(most);
            let indices = indices(&self.left[..len], first);
            let array = format!("--array={indices}{}", self.script.options.throttle());
            let task = self.script.task.starting_at(first)?;
            match self.add(&task, "%A_%a", first, Some(array))? {
                Some(job) => {
                    let shards = self.left.drain(..len).collect();
                    self.arrays.push(Array { job, first, shards });
                    has_fitted = most < size as usize;
                }
                None if has_fitted || len == 1 => break,
                None => most = len.div_ceil(2),
            }
        }
        Ok(())
    }

    /// Submits the job that follows the tasks, and says what it does.
    fn add_follower(&mut self) -> Result<String, Error> {
        // That job may start at once, and submit in its turn.
        self.queue.unlock();
        if let Some(said) = self.try_follower()? {
            return Ok(said);
        }
        self.take_back_a_task()?;
        self.try_follower()?.ok_or_else(|| {
            Error::Refused(
                "the queue has no room for a task and a job to follow it: submit again when some of your jobs have ended"
                    .into(),
            )
        })
    }

    /// Nothing if the queue is full.
    fn try_follower(&mut self) -> Result<Option<String>, Error> {
        let from = self.left.first().copied().unwrap_or(self.script.shards);
        if let Some(job) = self
            .queue
            .follower_from(from)
            .filter(|_| self.arrays.is_empty())
        {
            return Ok(Some(format!(
                "Job {job} is in the queue, and sees to the rest."
            )));
        }
        let arrays = self.arrays.iter().map(|array| array.job);
        let awaited = chain!(self.queue.jobs_on(&self.cluster), arrays).join(":");
        // The job runs however the tasks end, and a merge then names what is missing.
        let after = (!awaited.is_empty()).then(|| format!("--dependency=afterany:{awaited}"));
        Ok(match self.left.len() {
            0 => self
                .add(&self.script.merge, "merge-%j", from, after)?
                .map(|job| format!("Job {job} merges them.")),
            _ if after.is_none() => None,
            left => self
                .add(&self.script.follower(from), "submit-%j", from, after)?
                .map(|job| {
                    format!("The queue takes no more, so job {job} submits the other {left} when these have ended.")
                }),
        })
    }

    /// Makes room for one job. If the task has begun, its journal keeps what it did.
    fn take_back_a_task(&mut self) -> Result<(), Error> {
        if let Some(Array { job, first, shards }) = self.arrays.last_mut() {
            let shard = *shards.last().expect("an array has tasks");
            self.cluster.cancel(*job, shard - *first).map_err(refused)?;
            self.left.insert(0, shard);
            shards.pop();
        }
        self.arrays.retain(|array| !array.shards.is_empty());
        Ok(())
    }

    /// The job's number, or nothing if the queue is full. The user's options outrank the name and
    /// the log, but not `last`.
    fn add(
        &mut self,
        batch: &Batch,
        log: &str,
        shard: u32,
        last: Option<String>,
    ) -> Result<Option<u64>, Error> {
        let (given, mark) = (&self.script.options, self.queue.mark(shard));
        let comment = given.comment().unwrap_or_default().split_whitespace();
        let options = chain!(
            ["--parsable".into(), "--open-mode=append".into()],
            [format!("--job-name={}", self.queue.tag)],
            [format!("--output={}", self.script.log_pattern(log))],
            given.words(),
            [format!("--comment={}", comment.chain([&*mark]).format(" "))],
            last
        );
        match self.submit(&options.collect_vec(), batch) {
            Ok((job, cluster)) => {
                self.queue.remember(&cluster)?;
                self.cluster = cluster;
                Ok(Some(job))
            }
            Err(complaint) if complaint.is_of_a_full_queue() => Ok(None),
            Err(complaint) => Err(refused(complaint)),
        }
    }

    /// Only a refusal that names its cause is tried again: after a time-out the job may be in the queue.
    fn submit(&self, options: &[String], batch: &Batch) -> Result<(u64, Cluster), Complaint> {
        let Some(asked) = batch.memory() else {
            return self.cluster.submit(options, &batch.0);
        };
        // Slurm takes a job that has to wait without asking whether a node could ever run it.
        let why = match self.most_memory {
            Some(..=1) => None,
            Some(most) if most < asked => Some(format!("no node has more than {most}")),
            _ => match self.cluster.submit(options, &batch.0) {
                Err(complaint) if complaint.is_of_memory() => Some(complaint.0),
                outcome => return outcome,
            },
        };
        let job = self.cluster.submit(options, &batch.without_memory().0)?;
        if let Some(why) = why {
            self.session.note(format_args!(
                "job {} does not ask for the {asked} MiB that it may need: {why}",
                job.0
            ));
        }
        Ok(job)
    }

    fn array_size(&self) -> Result<u32, Error> {
        let each = self.cluster.each().into_iter();
        match each.filter_map(|cluster| cluster.config().array_size()).min() {
            Some(0) => Err(Error::Refused(
                "this cluster's MaxArraySize is 0, so it takes no job arrays: run each --shard as a job".into(),
            )),
            Some(size) => Ok(size),
            None => {
                self.session.note(format_args!(
                    "scontrol does not answer, so MaxArraySize is taken to be {USUAL_ARRAY_SIZE}"
                ));
                Ok(USUAL_ARRAY_SIZE)
            }
        }
    }
}

fn refused(Complaint(said): Complaint) -> Error {
    Error::Refused(format!(
        "a job was not submitted ({said}): mend that, and submit again"
    ))
}

/// Such as `0-3,5`, counted from `first`.
fn indices(shards: &[u32], first: u32) -> String {
    let runs = shards.chunk_by(|a, b| a + 1 == *b);
    runs.map(|run| {
        chain!(run.first(), run.last())
            .dedup()
            .map(|shard| shard - first)
            .join("-")
    })
    .join(",")
}
