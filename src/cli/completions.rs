//! `queens completions`

use crate::Error;
use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::Cli;
use super::output::print;

/// Print the completion script for a shell
#[derive(Args)]
pub struct Arguments {
    /// The shell
    shell: Shell,
}

impl Arguments {
    pub fn run(&self) -> Result<(), Error> {
        // The generator panics on a failed write, so it does not get standard output itself.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "queens", &mut script);
        print(script)
    }
}
