//! The `queens` command. It uses the library as any other program would.

mod cli;

fn main() -> std::process::ExitCode {
    cli::main()
}
