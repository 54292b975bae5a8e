//! Refuses an output that is one of the command's inputs, or another of its outputs.
//!
//! The check goes by the names of the arguments, so no command can forget it.

use std::fs;
use std::path::{Path, PathBuf};

use clap::ArgMatches;
use itertools::{Itertools, chain};

use super::output::is_stdout;
use crate::dataset::files_of_dataset;
use crate::error::{Error, quoted_path};
use crate::files::Identity;

/// Of the files that a run keeps in its state folder.
const STATE_EXTENSIONS: [&str; 3] = ["journal", "part", "clusters"];

#[derive(Clone, Copy, PartialEq)]
enum Role {
    /// A file, standard input or a dataset folder.
    Read,
    State,
    /// An output, with its option.
    Written(&'static str),
    /// A dataset folder, whose files are read too when sizes are added.
    AddedTo,
}

/// Every argument that is a path.
const ROLES: [(&str, Role); 12] = [
    ("from", Role::Read),
    ("puzzles", Role::Read),
    ("predictions", Role::Read),
    ("answers", Role::Written("--answers")),
    ("details", Role::Written("--details")),
    ("files", Role::Read),
    ("instance", Role::Read),
    ("folders", Role::State),
    ("state", Role::State),
    ("output", Role::Written("-o")),
    ("plot", Role::Written("--plot")),
    ("out", Role::AddedTo),
];

/// The paths that a command names.
pub(super) struct Paths {
    named: Vec<(Role, PathBuf)>,
    /// Whether the command prints, even with `-o`.
    explains: bool,
}

/// A file, with its name in messages.
struct Named(String, Identity);

impl Paths {
    /// `matches` are of the whole command line.
    pub(super) fn of(matches: &ArgMatches) -> Self {
        let (_, matches) = matches.subcommand().expect("a command is required");
        let named = ROLES.iter().flat_map(|&(name, role)| {
            let paths = matches.try_get_many::<PathBuf>(name).ok().flatten();
            let paths = paths.into_iter().flatten();
            paths.map(move |path| (role, path.clone()))
        });
        Self {
            named: named.collect(),
            explains: matches!(matches.try_get_one("explain"), Ok(Some(true))),
        }
    }

    /// With this state folder, if no argument names one.
    pub(super) fn or_state(self, folder: &Path) -> Self {
        self.or(Role::State, folder)
    }

    /// With this folder to write a dataset in, if no argument names one.
    pub(super) fn or_out(self, folder: &Path) -> Self {
        self.or(Role::AddedTo, folder)
    }

    fn or(mut self, role: Role, folder: &Path) -> Self {
        if self.with_role(role).next().is_none() {
            self.named.push((role, folder.into()));
        }
        self
    }

    /// Whether the command adds to a run or a dataset that is there, whose question it must then repeat.
    pub(super) fn adds_to_earlier_work(&self) -> bool {
        self.with_role(Role::State)
            .any(|folder| !files_of_state(folder).is_empty())
            || self
                .with_role(Role::AddedTo)
                .any(|folder| !files_of_dataset(folder).is_empty())
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        let outputs = self.outputs();
        for Named(input, identity) in self.inputs() {
            if let Some(Named(output, _)) = outputs.iter().find(|output| output.1 == identity) {
                return Err(Error::Invalid(format!(
                    "{output} is {input}, which this command reads: write to another name"
                )));
            }
        }
        for (folder, Named(output, identity)) in
            self.with_role(Role::State).cartesian_product(&outputs)
        {
            if identity.new_file_in(folder).is_some_and(is_of_state) {
                return Err(Error::Invalid(format!(
                    "{output} has a name that the run in {} keeps for itself: write to another name",
                    quoted_path(folder)
                )));
            }
        }
        let mut pairs = outputs.iter().array_combinations();
        match pairs.find(|[one, other]| one.1 == other.1) {
            Some([Named(one, _), Named(other, _)]) => Err(Error::Invalid(format!(
                "{other} and {one} name one file: give two"
            ))),
            None => Ok(()),
        }
    }

    fn outputs(&self) -> Vec<Named> {
        let named = self.named.iter().filter_map(|(role, path)| {
            let option = match role {
                Role::Written(option) if !is_stdout(path) => option,
                Role::AddedTo => "--out",
                _ => return None,
            };
            Named::at(format!("{option} {}", quoted_path(path)), path)
        });
        let prints = self.explains || self.with_role(Role::Written("-o")).all(is_stdout);
        let stdout = Identity::of_stdout().filter(|_| prints);
        let stdout = stdout.map(|identity| Named("standard output".into(), identity));
        stdout.into_iter().chain(named).collect()
    }

    fn inputs(&self) -> impl Iterator<Item = Named> {
        let itself = |(role, path): &(Role, PathBuf)| match role {
            Role::Read if path == Path::new("-") => {
                Identity::of_stdin().map(|identity| Named("standard input".into(), identity))
            }
            Role::Read => Named::at(format!("the input {}", quoted_path(path)), path),
            Role::State => Named::at(format!("the state folder {}", quoted_path(path)), path),
            Role::Written(_) | Role::AddedTo => None,
        };
        let within = |(role, path): &(Role, PathBuf)| match role {
            Role::Read | Role::AddedTo => files_of_dataset(path),
            Role::State => files_of_state(path),
            Role::Written(_) => Vec::new(),
        };
        let files = self.named.iter().flat_map(within);
        chain!(
            self.named.iter().filter_map(itself),
            files.filter_map(|file| Named::at(format!("the input {}", quoted_path(&file)), &file))
        )
    }

    fn with_role(&self, wanted: Role) -> impl Iterator<Item = &Path> {
        let named = self.named.iter().filter(move |(role, _)| *role == wanted);
        named.map(|(_, path)| path.as_path())
    }
}

impl Named {
    fn at(name: String, path: &Path) -> Option<Self> {
        Identity::of(path).map(|identity| Self(name, identity))
    }
}

fn files_of_state(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let paths = entries.map(|entry| entry.path());
    paths.filter(|path| is_of_state(path)).collect()
}

fn is_of_state(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| STATE_EXTENSIONS.iter().any(|own| extension == *own))
}

#[cfg(test)]
mod tests {
    use std::any::TypeId;

    use clap::{Command, CommandFactory};

    use super::*;

    #[test]
    fn every_argument_that_is_a_path_has_a_role() {
        let cli = crate::cli::Cli::command();
        let arguments = cli.get_subcommands().flat_map(Command::get_arguments);
        let paths = arguments
            .filter(|argument| argument.get_value_parser().type_id() == TypeId::of::<PathBuf>());
        assert_eq!(
            paths
                .map(|path| path.get_id().as_str())
                .sorted()
                .dedup()
                .collect_vec(),
            ROLES.iter().map(|(name, _)| *name).sorted().collect_vec()
        );
    }
}
