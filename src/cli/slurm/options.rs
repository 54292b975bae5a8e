//! The user's options for `sbatch`.

use std::env;

use itertools::{Itertools, chain};

use crate::Error;

/// The letters that take no value, and so may have more letters after them.
const FLAGS: &str = "HOQsvW";

/// An option that matters here: its letter, its name, and the least of that which sbatch knows it by.
type Name = (Option<char>, &'static str, &'static str);

const ARRAY: Name = (Some('a'), "--array", "--ar");
const BEGIN: Name = (Some('b'), "--begin", "--be");
const CLUSTERS: Name = (Some('M'), "--clusters", "--cluster");
const COMMENT: Name = (None, "--comment", "--com");
const CPUS: Name = (Some('c'), "--cpus-per-task", "--cpus-per-t");
const DEPENDENCY: Name = (Some('d'), "--dependency", "--dep");
const HOLD: Name = (Some('H'), "--hold", "--ho");
const PARTITION: Name = (Some('p'), "--partition", "--part");
const QUIET: Name = (Some('Q'), "--quiet", "--qu");
const WRAP: Name = (None, "--wrap", "--wr");
const MEMORY: [Name; 3] = [
    (None, "--mem", "--mem"),
    (None, "--mem-per-cpu", "--mem-per-c"),
    (None, "--mem-per-gpu", "--mem-per-g"),
];
const MEMORY_VARIABLES: [&str; 3] = [
    "SBATCH_MEM_PER_NODE",
    "SBATCH_MEM_PER_CPU",
    "SBATCH_MEM_PER_GPU",
];

#[derive(Clone)]
struct Given {
    /// The name, with its dashes.
    name: String,
    value: Option<String>,
}

#[derive(Clone)]
pub(super) struct SbatchOptions(Vec<Given>);

impl SbatchOptions {
    /// Each text has one option or several, as on sbatch's own command line.
    pub(super) fn parse(texts: &[String]) -> Result<Self, Error> {
        let all = texts.iter().flat_map(|text| options_in(text)).collect_vec();
        let is_throttle = |value: &String| {
            value
                .strip_prefix('%')
                .is_some_and(|most| most.parse::<u32>().is_ok())
        };
        let is_ours = |given: &&Given| {
            given.is(ARRAY) && !given.value.as_ref().is_some_and(is_throttle)
                || given.is(WRAP)
                || given.name == "--"
        };
        match all.iter().find(is_ours) {
            None => Ok(Self(all)),
            Some(Given { name, .. }) => Err(Error::Invalid(format!(
                "--sbatch cannot take {name}: leave it out, or give --array=%K to run at most K tasks at once"
            ))),
        }
    }

    /// Those that go to every job as they are. `--quiet` would hide the job's number.
    pub(super) fn words(&self) -> Vec<String> {
        let rest = self.without(&[ARRAY, CLUSTERS, COMMENT, QUIET]);
        rest.0.iter().flat_map(Given::words).collect()
    }

    /// What [`parse`](Self::parse) makes these of.
    pub(super) fn texts(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|given| {
            let words = given.words();
            shlex::try_join(words.iter().map(String::as_str)).expect("no argument has a NUL")
        })
    }

    /// Without those that say when the work may begin, which it has by then.
    pub(super) fn for_later(&self) -> Self {
        self.without(&[BEGIN, DEPENDENCY, HOLD])
    }

    /// The limit on an array's tasks at once, such as `%10`, or nothing.
    pub(super) fn throttle(&self) -> &str {
        self.value(ARRAY).unwrap_or_default()
    }

    /// The fewest that a task will have.
    pub(super) fn cpus(&self) -> usize {
        let cpus = self.value(CPUS).and_then(|cpus| cpus.parse().ok());
        cpus.unwrap_or(1).max(1)
    }

    pub(super) fn comment(&self) -> Option<&str> {
        self.value(COMMENT)
    }

    /// Names between commas, or `all`.
    pub(super) fn clusters(&self) -> Option<String> {
        self.setting(CLUSTERS, &["SBATCH_CLUSTERS", "SLURM_CLUSTERS"])
    }

    pub(super) fn partition(&self) -> Option<String> {
        self.setting(PARTITION, &["SBATCH_PARTITION"])
    }

    pub(super) fn has_memory(&self) -> bool {
        let setting = |&name| self.setting(name, &MEMORY_VARIABLES);
        MEMORY.iter().any(|name| setting(name).is_some())
    }

    fn setting(&self, name: Name, variables: &[&str]) -> Option<String> {
        let set = variables.iter().filter_map(|name| env::var(name).ok());
        chain!(self.value(name).map(str::to_owned), set).find(|value| !value.is_empty())
    }

    fn value(&self, name: Name) -> Option<&str> {
        self.0
            .iter()
            .rfind(|given| given.is(name))?
            .value
            .as_deref()
    }

    fn without(&self, names: &[Name]) -> Self {
        let is_kept = |given: &&Given| !names.iter().any(|&name| given.is(name));
        Self(self.0.iter().filter(is_kept).cloned().collect())
    }
}

impl Given {
    fn is(&self, (letter, whole, least): Name) -> bool {
        letter.is_some_and(|letter| self.name == format!("-{letter}"))
            || self.name.starts_with(least) && whole.starts_with(&self.name)
    }

    fn words(&self) -> Vec<String> {
        match (&self.name, &self.value) {
            (name, None) => vec![name.clone()],
            (name, Some(value)) if name.starts_with("--") => vec![format!("{name}={value}")],
            // The value of -k is optional, and so cannot stand apart.
            (name, Some(value)) if name == "-k" => vec![format!("{name}{value}")],
            (name, Some(value)) => vec![name.clone(), value.clone()],
        }
    }
}

/// A word that starts like an option begins one, and any other belongs to the value before it.
fn options_in(text: &str) -> Vec<Given> {
    let text = match text.trim() {
        text if text.starts_with(['-', '\'', '"']) => text.to_owned(),
        text => format!("--{text}"),
    };
    // A lone apostrophe is no quote.
    let words = shlex::split(&text).unwrap_or_else(|| text.split_whitespace().map_into().collect());
    let mut options: Vec<Given> = Vec::new();
    for word in words {
        let is_option = word
            .strip_prefix('-')
            .is_some_and(|rest| rest.starts_with(|c: char| c == '-' || c.is_ascii_alphabetic()));
        match options.last_mut() {
            Some(Given { value, .. }) if !is_option => {
                *value = Some(chain!(value.take(), [word]).join(" "));
            }
            _ => options.extend(split_word(&word)),
        }
    }
    options
}

/// Such as `--time=5`, `-t5` or `-HQt5`.
fn split_word(word: &str) -> Vec<Given> {
    let Some(mut letters) = word.strip_prefix('-').filter(|_| !word.starts_with("--")) else {
        let (name, value) = word.split_once('=').unzip();
        return vec![Given {
            name: name.unwrap_or(word).into(),
            value: value.map(str::to_owned),
        }];
    };
    let mut options = Vec::new();
    while let Some(letter) = letters.chars().next() {
        letters = &letters[letter.len_utf8()..];
        let has_value = !FLAGS.contains(letter) && !letters.is_empty();
        options.push(Given {
            name: format!("-{letter}"),
            value: has_value.then(|| std::mem::take(&mut letters).into()),
        });
    }
    options
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_text_is_read_as_sbatch_would_read_it_and_can_be_written_again() {
        for (text, words) in [
            ("-p long -t 60", &["-p", "long", "-t", "60"][..]),
            (
                "--partition long --time=60 -c4",
                &["--partition=long", "--time=60", "-c", "4"],
            ),
            ("time=5", &["--time=5"]),
            ("--job-name=my job", &["--job-name=my job"]),
            ("--job-name=it's", &["--job-name=it's"]),
            (
                "--job-name='a -b' --nice -5",
                &["--job-name=a -b", "--nice=-5"],
            ),
            ("-C a&b", &["-C", "a&b"]),
            (
                "-HQt5 --quiet --qui --qos=x -a %3",
                &["-H", "-t", "5", "--qos=x"],
            ),
            (
                "-Ma --cluster b --cluster-constraint=c",
                &["--cluster-constraint=c"],
            ),
        ] {
            let options = SbatchOptions::parse(&[text.into()]).unwrap();
            assert_eq!(options.words(), words);
            let again = SbatchOptions::parse(&options.texts().collect_vec()).unwrap();
            assert_eq!(again.words(), words);
        }
    }
}
