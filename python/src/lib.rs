//! The native part of `n_queens`. The package's Python checks the arguments, and documents the calls.

mod boards;
mod counting;
mod errors;
mod listing;
mod memory;
mod puzzles;
mod question;
mod reading;
mod running;
mod table;

use std::ffi::OsString;
use std::io::Write;
use std::process::ExitCode;

use pyo3::prelude::*;

/// Runs the `queens` command. The first argument is the script that was started.
#[pyfunction]
fn run_command(python: Python, arguments: Vec<OsString>) -> u8 {
    let status = python.detach(|| queens::run_command_from_script(arguments));
    // Only a Rust program's own exit flushes this.
    let _ = std::io::stdout().flush();
    let code = (0..=u8::MAX).find(|&code| ExitCode::from(code) == status);
    code.unwrap_or(u8::MAX)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::boards::{canonical, draw, is_solution, parse_board, why_no_solution};
    #[pymodule_export]
    use super::counting::{count, count_by, heatmap};
    #[pymodule_export]
    use super::listing::{Batches, sample, solutions, solve, table};
    #[pymodule_export]
    use super::puzzles::{puzzles, score};
    #[pymodule_export]
    use super::reading::{read, tag};
    #[pymodule_export]
    use super::run_command;
    #[pymodule_export]
    use super::table::Arrow;
}
