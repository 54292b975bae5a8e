//! The `queens` command.

fn main() -> std::process::ExitCode {
    queens::run_command()
}
