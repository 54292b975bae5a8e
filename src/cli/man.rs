//! `queens man`: one page for the whole command.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_mangen::Man;

use super::output::print;
use super::{Cli, EXAMPLES};
use crate::Error;

const EXIT_STATUS: &str = ".SH \"EXIT STATUS\"
.TP
0
Done, even if the listing is empty or its reader went away.
.TP
1
The answer is no: a fault in a board, no solution, a disagreement, or unfinished work.
.TP
2
Bad arguments, a refused run or a failed write.
.TP
101
A fault in queens itself, which should be reported.
.PP
After SIGHUP, SIGINT or SIGTERM it cleans up and dies by that signal, which a shell reports as 129, 130 or 143.
";

pub(super) fn run() -> Result<(), Error> {
    let (man, mut page) = (Man::new(Cli::command()), Vec::new());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    man.render_synopsis_section(&mut page)?;
    man.render_options_section(&mut page)?;
    writeln!(page, ".SH COMMANDS")?;
    for command in Cli::command().get_subcommands() {
        describe(command, &mut page)?;
    }
    let examples = EXAMPLES
        .trim_start_matches("Examples:")
        .replace("\n  ", "\n")
        .replace('-', "\\-");
    writeln!(page, "{EXIT_STATUS}.SH EXAMPLES\n.nf{examples}\n.fi")?;
    print(page)
}

/// The sections of a command's own page, run together under one heading.
fn describe(command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let name = format!("queens {}", command.get_name());
    let (man, mut sections) = (
        Man::new(command.clone().bin_name(&name).disable_help_flag(true)),
        Vec::new(),
    );
    man.render_synopsis_section(&mut sections)?;
    man.render_description_section(&mut sections)?;
    man.render_options_section(&mut sections)?;
    writeln!(page, ".SS \"{name}\"")?;
    for line in String::from_utf8_lossy(&sections).lines() {
        writeln!(
            page,
            "{}",
            if line.starts_with(".SH") { ".PP" } else { line }
        )?;
    }
    Ok(())
}
