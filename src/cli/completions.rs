//! `queens completions`

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Cli;
use super::output::print;
use crate::Error;

/// Print the completion script for a shell
#[derive(Args)]
pub(super) struct Arguments {
    /// The shell
    shell: Shell,
}

impl Arguments {
    pub(super) fn run(&self) -> Result<(), Error> {
        // The generator panics on a failed write, so it does not get standard output itself.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "queens", &mut script);
        print(script)
    }
}
