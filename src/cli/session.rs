//! The options that every command takes, and what is made of them.

use std::fmt::Display;
use std::io::{self, Write, stderr};
use std::path::PathBuf;

use clap::Args;

use super::arguments::{between, one_of};
use super::signals::Signals;
use crate::{Control, Error, Settings, Simd};

#[derive(Args)]
#[command(next_help_heading = "Options for every command")]
pub(super) struct Common {
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "K", allow_negative_numbers = true, value_parser = between(1_usize, 4096))]
    pub(super) threads: Option<usize>,
    /// The instruction set of the search
    #[arg(
        long,
        global = true,
        value_name = "SET",
        default_value = "auto",
        ignore_case = true
    )]
    #[arg(value_parser = one_of::<Simd>(Simd::ALL.iter().map(|simd| simd.name())))]
    simd: Simd,
    /// Print no progress, notes or closing summary
    #[arg(long, short, global = true)]
    quiet: bool,
}

pub(super) struct Session {
    pub(super) settings: Settings,
    pub(super) control: Control,
    pub(super) signals: Signals,
    pub(super) quiet: bool,
    /// Whether --threads or --simd was given.
    pub(super) is_tuned: bool,
    /// What was started, if this process is an interpreter.
    script: Option<PathBuf>,
}

impl Session {
    pub(super) fn start(common: &Common, script: Option<PathBuf>) -> Self {
        let control = Control::new();
        let settings = Settings::new()
            .threads(common.threads.unwrap_or(0))
            .simd(common.simd)
            .control(&control);
        Self {
            settings,
            control,
            signals: Signals::listen(),
            quiet: common.quiet,
            is_tuned: common.threads.is_some() || common.simd != Simd::Auto,
            script,
        }
    }

    /// The path by which to start this command again.
    pub(super) fn program(&self) -> io::Result<PathBuf> {
        self.script
            .as_ref()
            .map_or_else(std::env::current_exe, std::path::absolute)
    }

    /// For work that could not be interrupted, before its file is given its name.
    pub(super) fn check_signals(&self) -> Result<(), Error> {
        let signal = self.signals.exit_status();
        signal.map_or(Ok(()), |_| Err(Error::Cancelled))
    }

    pub(super) fn note(&self, note: impl Display) {
        if !self.quiet {
            say(format_args!("note: {note}"));
        }
    }
}

/// A line on stderr. If that cannot be written, there is nowhere left to complain.
pub(super) fn say(line: impl Display) {
    let _ = stderr().write_all(format!("{line}\n").as_bytes());
}
