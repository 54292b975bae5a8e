//! The command, run as a user would run it. There is a file for each command, and for what they share.

mod bad_files;
mod bad_input;
mod check;
mod compare;
mod count;
mod count_by;
mod data;
mod dataset;
mod define;
mod files;
mod heatmap;
mod help;
mod list;
#[cfg(unix)]
mod long;
#[cfg(unix)]
mod overlap;
mod pictures;
mod puzzles;
mod query;
mod ranges;
mod running;
mod sample;
mod score;
mod select;
mod selected_dataset;
mod serve;
mod show;
mod solve;
mod split;
#[cfg(unix)]
mod stopping;
mod trace;
mod zero;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use itertools::Itertools;
use tempfile::TempDir;

const QUEENS: &str = env!("CARGO_BIN_EXE_queens");

/// An empty folder in which to run commands. Their arguments are split at spaces outside double quotes.
struct Scratch(TempDir);

impl Scratch {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(QUEENS);
        command.args(words(arguments)).current_dir(&self.0);
        command
    }

    /// A shell script, in which `$0` is the command.
    #[cfg(unix)]
    fn shell(&self, script: &str) -> Output {
        Command::new("sh")
            .args(["-c", script, QUEENS])
            .current_dir(&self.0)
            .output()
            .unwrap()
    }

    /// The status, standard output and standard error.
    fn run(&self, arguments: &str) -> (i32, String, String) {
        let output = self.command(arguments).output().unwrap();
        let [out, error] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (output.status.code().unwrap(), out, error)
    }

    /// The standard output of a command that must succeed.
    #[track_caller]
    fn ok(&self, arguments: &str) -> String {
        let output = self.command(arguments).output().unwrap();
        assert!(
            output.status.success(),
            "{arguments}: {}",
            String::from_utf8_lossy(&output.stderr)
        );
        String::from_utf8(output.stdout).unwrap()
    }

    /// The command must fail with a line that has these phrases, and change nothing.
    #[track_caller]
    fn refuses(&self, arguments: &str, phrases: &[&str]) {
        let before = self.contents();
        assert_one_line_error(&self.command(arguments).output().unwrap(), phrases);
        assert!(self.contents() == before, "{arguments} changed the folder");
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        contents(self.0.path())
    }

    /// Copies a folder of `tests/fixtures` here, under another name.
    fn copy_fixture(&self, fixture: &str, name: &str) {
        let from = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
        for (path, bytes) in contents(&from.join(fixture)) {
            let path = self.path(name).join(path);
            if path.extension().is_some() {
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, bytes).unwrap();
            }
        }
    }
}

fn words(arguments: &str) -> Vec<&str> {
    let parts = arguments.split('"').zip([false, true].into_iter().cycle());
    parts
        .flat_map(|(part, is_quoted)| {
            if is_quoted {
                vec![part]
            } else {
                part.split(' ').filter(|word| !word.is_empty()).collect()
            }
        })
        .collect()
}

fn run(arguments: &str) -> (i32, String, String) {
    Scratch::new().run(arguments)
}

fn ok(arguments: &str) -> String {
    Scratch::new().ok(arguments)
}

#[track_caller]
fn assert_one_line_error(output: &Output, phrases: &[&str]) {
    let error = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(2), "{error}");
    assert!(
        error.starts_with("error: ") && error.lines().count() == 1,
        "{error}"
    );
    assert!(
        phrases.iter().all(|phrase| error.contains(phrase)),
        "{error} lacks one of {phrases:?}"
    );
    assert!(output.stdout.is_empty(), "{error}");
}

/// Everything below a folder, by relative path. A folder is there as an empty file.
fn contents(root: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let (mut found, mut folders) = (BTreeMap::new(), vec![root.to_owned()]);
    while let Some(folder) = folders.pop() {
        for path in fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path())
        {
            let bytes = if path.is_file() {
                fs::read(&path).unwrap()
            } else {
                Vec::new()
            };
            found.insert(path.strip_prefix(root).unwrap().to_owned(), bytes);
            folders.extend(path.is_dir().then_some(path));
        }
    }
    found
}

fn rows(csv: &str) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_reader(csv.as_bytes())
        .deserialize()
        .try_collect()
        .unwrap()
}
