//! The batch scripts of a job, and the shell script that hands them in.

use itertools::{Itertools, chain};

use super::options::SbatchOptions;
use crate::Error;

/// Slurm sets this in every batch job, to the CPUs that it has on its node.
const THREADS: &str = "--threads \"${SLURM_CPUS_ON_NODE:-1}\"";
/// An index must be small, so each array is given a number for the second word.
const SHARD: &str = "SLURM_ARRAY_TASK_ID + FIRST_SHARD";
const DIRECTIVE: &str = "#SBATCH ";
const MEMORY: [&str; 2] = ["#SBATCH --mem=", "#SBATCH --mem-per-cpu="];

/// The text that `sbatch` is given.
#[derive(Clone)]
pub(super) struct Batch(pub String);

/// How to start this program as it was started now. Paths are absolute.
pub(super) struct Launch {
    pub(super) program: String,
    /// Where the command was given, which its relative paths start from.
    pub(super) folder: String,
}

/// All that a submission needs.
pub(super) struct Script {
    pub(super) launch: Launch,
    pub(super) state: String,
    /// The count or dataset.
    pub(super) command: Vec<String>,
    pub(super) shards: u32,
    pub(super) options: SbatchOptions,
    pub(super) task: Batch,
    pub(super) merge: Batch,
}

impl Launch {
    /// `bytes` are for each CPU, unless the command has its own number of threads.
    pub(super) fn task(
        &self,
        command: &[String],
        shards: u32,
        has_threads: bool,
        bytes: u64,
    ) -> Batch {
        let line = format!("{} --shard \"$(({SHARD}))/{shards}\"", words(command));
        match has_threads {
            true => self.batch(MEMORY[0], bytes, &line),
            false => self.batch(MEMORY[1], bytes, &format!("{line} {THREADS}")),
        }
    }

    pub(super) fn merge(&self, state: &str, options: &[String], bytes: u64) -> Batch {
        let command = chain!(["merge".into(), state.into()], options.iter().cloned());
        let line = format!("{} {THREADS}", words(&command.collect_vec()));
        self.batch(MEMORY[0], bytes, &line)
    }

    /// With `exec`, the signal at the time limit reaches the program itself.
    fn batch(&self, memory: &str, bytes: u64, arguments: &str) -> Batch {
        // Slurm kills a job that takes more than it asked for, and the figure is from a model.
        let mebibytes = bytes.saturating_add(bytes / 4).div_ceil(1 << 20);
        Batch(format!(
            "#!/bin/sh\n{memory}{mebibytes}M\n{}\nexec {} {arguments}\n",
            self.change_folder(),
            word(&self.program)
        ))
    }

    fn change_folder(&self) -> String {
        format!("cd {} || exit 2", word(&self.folder))
    }
}

impl Batch {
    /// The task's script, for the array whose index 0 is this shard.
    pub(super) fn starting_at(&self, first: u32) -> Result<Self, Error> {
        if !self.0.contains(SHARD) {
            return Err(Error::Invalid(format!(
                "the task's script does not say which shard to do: put back $(({SHARD}))"
            )));
        }
        let sum = SHARD.replace("FIRST_SHARD", &first.to_string());
        Ok(Self(self.0.replace(SHARD, &sum)))
    }

    /// The MiB that the script asks for.
    pub(super) fn memory(&self) -> Option<u64> {
        let mut values = self.head().filter_map(memory_in);
        values.next()?.trim().strip_suffix('M')?.parse().ok()
    }

    pub(super) fn without_memory(&self) -> Self {
        let lines = self.0.split_inclusive('\n');
        let head = self.head().filter(|line| memory_in(line).is_none());
        Self(head.chain(lines.skip(self.head().count())).collect())
    }

    /// The lines before the first command, which are all that `sbatch` looks at.
    fn head(&self) -> impl Iterator<Item = &str> {
        let lines = self.0.split_inclusive('\n');
        lines.take_while(|line| line.starts_with('#') || line.trim().is_empty())
    }
}

fn memory_in(line: &str) -> Option<&str> {
    MEMORY.iter().find_map(|start| line.strip_prefix(start))
}

impl Script {
    pub(super) fn to_text(&self) -> String {
        format!(
            "#!/bin/sh\n\
             # Run this with sh. The last command gives sbatch the first script as an array, with a task for\n\
             # each of the {} shards that is unfinished and not in the queue, and then the second as a job that\n\
             # waits for them. FIRST_SHARD becomes a number.\n\n{}\nexec {}\n",
            self.shards,
            self.preamble(),
            self.submission(&self.options, None)
        )
    }

    /// The job that submits the shards from this one on. No shard is ever submitted twice, so it
    /// can try again while Slurm does not answer or has no room.
    pub(super) fn follower(&self, from: u32) -> Batch {
        let directives = self.merge.head().filter(|line| line.starts_with(DIRECTIVE));
        Batch(format!(
            "#!/bin/sh\n{}{}\nfor pause in 0 10 60 240; do\n  sleep $pause\n  {} && exit\ndone\nexit 2\n",
            directives.format(""),
            self.preamble(),
            self.submission(&self.options.for_later(), Some(from))
        ))
    }

    /// Some shells misread the quotes of a here-document within `$( )`, so each is in a function.
    fn preamble(&self) -> String {
        let function = |name: &str, Batch(body): &Batch| {
            let mut end = "END".to_owned();
            while body.contains(&end) {
                end.push('_');
            }
            let body = body.trim_end_matches('\n');
            format!("{name}() {{\n  cat <<'{end}'\n{body}\n{end}\n}}\n\n")
        };
        function("task", &self.task)
            + &function("merge", &self.merge)
            + &self.launch.change_folder()
    }

    fn submission(&self, options: &SbatchOptions, from: Option<u32>) -> String {
        let own = chain!(
            [format!("--shards={}", self.shards)],
            from.map(|from| format!("--from-shard={from}")),
            options.texts().map(|text| format!("--sbatch={text}"))
        );
        format!(
            "{} slurm --submit {} \\\n    --task-script \"$(task)\" --merge-script \"$(merge)\" \\\n    -- {}",
            word(&self.launch.program),
            words(&own.collect_vec()),
            words(&self.command)
        )
    }

    pub(super) fn logs(&self) -> String {
        format!("{}/logs", self.state)
    }

    /// To Slurm a % starts a symbol, and any backslash turns all symbols off.
    pub(super) fn log_pattern(&self, name: &str) -> String {
        match self.logs() {
            logs if logs.contains('\\') => format!("{}/all.log", logs.replace('\\', "\\\\")),
            logs => format!("{}/{name}.log", logs.replace('%', "%%")),
        }
    }
}

/// An option's name and its `=` need no quotes, and are easier to read without.
fn word(text: &str) -> String {
    let quoted = |text| shlex::try_quote(text).expect("no argument or path has a NUL");
    match text.split_once('=') {
        Some((name, value)) if name.starts_with("--") => {
            format!("{}={}", quoted(name), quoted(value))
        }
        _ => quoted(text).into_owned(),
    }
}

fn words(texts: &[String]) -> String {
    texts.iter().map(|text| word(text)).join(" ")
}
