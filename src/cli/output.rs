//! Where a command's data goes.

use std::io::{self, IsTerminal, Write, stdout};
use std::path::Path;

use clap::ValueEnum;
use itertools::Itertools;

use super::session::Session;
use crate::{Error, Format, OutputFile};

/// Opened anew, standard output would not share its position with whoever else writes to it.
const STDOUT_NAMES: [&str; 3] = ["-", "/dev/stdout", "/dev/fd/1"];

pub(super) enum Output {
    Stdout,
    File(OutputFile),
}

impl Output {
    /// The file at `path`. No path, or `-`, means standard output.
    pub(super) fn open(path: Option<&Path>, session: &Session) -> Result<Self, Error> {
        let Some(path) = path.filter(|path| !is_stdout(path)) else {
            return Ok(Self::Stdout);
        };
        if !OutputFile::is_direct(path) {
            session.signals.wait_for_clean_up();
        }
        OutputFile::create(path).map(Self::File)
    }

    pub(super) fn is_terminal(&self) -> bool {
        matches!(self, Self::Stdout) && stdout().is_terminal()
    }

    /// For a binary format.
    pub(super) fn refuse_terminal(&self, format: &str) -> Result<(), Error> {
        if self.is_terminal() {
            return Err(Error::Invalid(format!(
                "{format} is binary, and not for a terminal: give -o and a file"
            )));
        }
        Ok(())
    }

    pub(super) fn refuse_if_binary(&self, format: Format) -> Result<(), Error> {
        match format {
            Format::Parquet => self.refuse_terminal("Parquet"),
            Format::Npy => self.refuse_terminal("a NumPy array"),
            Format::Png => self.refuse_terminal("PNG"),
            _ => Ok(()),
        }
    }

    /// Standard output that another program reads.
    pub(super) fn is_pipe(&self) -> bool {
        matches!(self, Self::Stdout) && stdout_is_pipe()
    }

    pub(super) fn finish(self) -> Result<(), Error> {
        match self {
            Self::Stdout => Ok(stdout().flush()?),
            Self::File(file) => file.finish(),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stdout => stdout().write(bytes),
            Self::File(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        match self {
            Self::Stdout => stdout().flush(),
            Self::File(file) => file.flush(),
        }
    }
}

pub(super) fn is_stdout(path: &Path) -> bool {
    STDOUT_NAMES.iter().any(|name| path == Path::new(name))
}

/// The format that is named, or else the one that the file's extension asks for. The first of them
/// is the default, and goes with `.txt`.
pub(super) fn format_of<F: ValueEnum>(named: Option<F>, path: Option<&Path>) -> Result<F, Error> {
    let all = F::value_variants();
    match (named, path.and_then(OutputFile::extension).as_deref()) {
        (Some(format), _) => Ok(format),
        (None, None | Some("txt")) => Ok(all[0].clone()),
        (None, Some(extension)) => F::from_str(extension, true).map_err(|_| {
            let values = all.iter().filter_map(F::to_possible_value);
            Error::Invalid(format!(
                "no format goes with the extension '.{}': add --format with one of {}",
                extension.escape_debug(),
                values.map(|value| value.get_name().to_owned()).format(", ")
            ))
        }),
    }
}

/// Prints a command's whole answer. Unlike `print!`, it does not panic on a closed pipe.
pub(super) fn print(text: impl AsRef<[u8]>) -> Result<(), Error> {
    Output::Stdout.write_all(text.as_ref())?;
    Output::Stdout.finish()
}

/// For a command whose status is its verdict, even if nobody reads the report.
pub(super) fn unless_closed(written: Result<(), impl Into<Error>>) -> Result<(), Error> {
    match written.map_err(Into::into) {
        Err(error) if error.is_closed_pipe() => Ok(()),
        outcome => outcome,
    }
}

/// Whether the reader of standard output has gone, which a write would only show with the next row.
#[cfg(unix)]
pub(super) fn pipe_is_closed() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let stdout = stdout();
    let mut polled = [PollFd::new(&stdout, PollFlags::OUT)];
    poll(&mut polled, Some(&Timespec::default())).is_ok()
        && polled[0]
            .revents()
            .intersects(PollFlags::ERR | PollFlags::HUP)
}

#[cfg(unix)]
fn stdout_is_pipe() -> bool {
    use rustix::fs::{FileType, fstat};
    fstat(stdout()).is_ok_and(|stat| {
        matches!(
            FileType::from_raw_mode(stat.st_mode),
            FileType::Fifo | FileType::Socket
        )
    })
}

#[cfg(not(unix))]
pub(super) fn pipe_is_closed() -> bool {
    false
}

#[cfg(not(unix))]
fn stdout_is_pipe() -> bool {
    false
}
