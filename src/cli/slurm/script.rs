//! The shell script that submits a job's arrays and its merge.

use itertools::{Itertools, chain};
use queens::Error;

/// Paths are absolute.
pub struct Script {
    pub program: String,
    /// Where the command was given, which its relative paths start from.
    pub folder: String,
    pub state: String,
    pub command: Vec<String>,
    pub has_threads: bool,
    pub merge_options: Vec<String>,
    pub shards: u32,
    pub unfinished: Vec<u32>,
    pub array_size: u32,
    pub options: SbatchOptions,
}

/// The user's options.
pub struct SbatchOptions {
    words: Vec<String>,
    /// The limit on an array's tasks at once, such as `%10`.
    throttle: String,
}

/// Slurm sets this in every batch job, to the CPUs that it has on its node.
const THREADS: &str = "--threads \"${SLURM_CPUS_ON_NODE:-1}\"";

impl Script {
    pub fn to_text(&self) -> String {
        let (options, throttle) = (words(&self.options.words), &self.options.throttle);
        let mut text = format!(
            "#!/bin/sh\n\
             # Run this with sh. It submits {} of {} shards as array tasks, and a job that merges them.\n\
             set -eu\n\
             mkdir -p {}\n\
             after=\n",
            self.unfinished.len(),
            self.shards,
            word(&self.logs())
        );
        let size = self.array_size;
        for shards in self.unfinished.chunk_by(|a, b| a / size == b / size) {
            let first = shards[0] / size * size;
            let threads = if self.has_threads { "" } else { THREADS };
            let shard = format!(
                "--shard \"$((SLURM_ARRAY_TASK_ID + {first}))/{}\"",
                self.shards
            );
            let array = format!(
                "--comment={first}/{} --array={}{throttle}",
                self.shards,
                indices(shards, first)
            );
            text += &self.job(
                &options,
                &array,
                "%A_%a",
                &format!("{} {shard} {threads}", words(&self.command)),
            );
            text += &format!(
                "after=$after:$job\necho \"Job $job has {} of the shards.\"\n",
                shards.len()
            );
        }
        // It runs however the tasks end, and then names what is missing. As a singleton it also
        // waits for the tasks of an earlier submission, which have the same name.
        let dependency = if self.unfinished.is_empty() {
            "--dependency=singleton"
        } else {
            "--dependency=\"afterany$after,singleton\""
        };
        let merge = format!(
            "merge {} {} {THREADS}",
            word(&self.state),
            words(&self.merge_options)
        );
        text += &self.job(&options, dependency, "merge-%j", &merge);
        text += &format!(
            "printf 'Job %s merges them. The logs are in %s\\n' \"$job\" {}\n",
            word(&self.logs())
        );
        text
    }

    /// It leaves the job's number in `$job`. The user's options outrank the name and the log, but not `last`.
    fn job(&self, options: &str, last: &str, log: &str, arguments: &str) -> String {
        let body = format!(
            "#!/bin/sh\ncd {} || exit 2\nexec {} {}\n",
            word(&self.folder),
            word(&self.program),
            arguments.trim_end()
        );
        let mut end = "END".to_owned();
        while body.contains(&end) {
            end.push('_');
        }
        let own = words(&[
            format!("--job-name={}", job_name(&self.state)),
            format!("--output={}", self.log_pattern(log)),
        ]);
        let options = [&own, options, last]
            .into_iter()
            .filter(|words| !words.is_empty())
            .join(" \\\n    ");
        // Some shells misread the quotes of a here-document within $( ), so it is in a function.
        format!(
            "\nsubmit() {{\n  sbatch --parsable --open-mode=append {options} <<'{end}'\n{body}{end}\n}}\n\
             job=$(submit)\njob=${{job%%;*}}\n"
        )
    }

    fn logs(&self) -> String {
        format!("{}/logs", self.state)
    }

    /// To Slurm a % starts a symbol, and any backslash turns all symbols off.
    fn log_pattern(&self, name: &str) -> String {
        match self.logs() {
            logs if logs.contains('\\') => format!("{}/all.log", logs.replace('\\', "\\\\")),
            logs => format!("{}/{name}.log", logs.replace('%', "%%")),
        }
    }
}

impl SbatchOptions {
    pub fn parse(given: &[String]) -> Result<Self, Error> {
        let (mut options, mut throttle) = (Vec::new(), String::new());
        for option in given.iter().map(|option| option.trim()) {
            let option = if option.starts_with('-') {
                option.to_owned()
            } else {
                format!("--{option}")
            };
            let (name, value) = option.split_once(['=', ' ']).unwrap_or((&option, ""));
            let is_throttle = value
                .strip_prefix('%')
                .is_some_and(|most| most.parse::<u32>().is_ok());
            match name {
                "--array" | "-a" if is_throttle => throttle = value.to_owned(),
                "--array" | "-a" | "--wrap" | "--" => {
                    return Err(Error::Invalid(format!(
                        "--sbatch cannot take {name}: leave it out, or give --array=%K to run at most K tasks at once"
                    )));
                }
                _ if option[name.len()..].starts_with(' ') => {
                    options.extend([name, value.trim()].map(str::to_owned))
                }
                _ => options.push(option),
            }
        }
        Ok(Self {
            words: options,
            throttle,
        })
    }
}

/// The jobs of one state folder share it.
pub fn job_name(state: &str) -> String {
    let mix = |hash: u32, byte: u8| hash.wrapping_mul(31).wrapping_add(byte.into());
    format!("queens-{:08x}", state.bytes().fold(0, mix))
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

fn word(text: &str) -> String {
    shlex::try_quote(text)
        .expect("no argument or path has a NUL")
        .into_owned()
}

fn words(texts: &[String]) -> String {
    texts.iter().map(|text| word(text)).join(" ")
}
