//! The one error type, and faults in what was read.

use std::ops::Range;
use std::path::Path;
use std::{fmt, io};

use itertools::Itertools;

/// Why a call failed. Every message is one line that names the cause and, where there is one, the
/// fix. Only that of an expression has two more lines, which show the place.
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// An argument that makes no sense, such as size 0 or an unknown field.
    Invalid(String),
    /// A sensible request that cannot be met here: too little disk or memory, or a file in the way.
    Refused(String),
    /// The operating system reported a failure.
    #[non_exhaustive]
    Io {
        /// What was being done, such as `write boards.csv`.
        action: String,
        /// What went wrong.
        source: io::Error,
    },
    /// [`Control::cancel`](crate::Control::cancel) was called.
    Cancelled,
    /// A mistake in an expression given to [`Selection::matching`](crate::Selection::matching).
    #[non_exhaustive]
    Expression {
        /// The cause and the fix.
        message: String,
        /// The whole expression.
        text: String,
        /// The bytes of it that are at fault.
        span: Range<usize>,
    },
}

impl Error {
    pub(crate) fn writing(path: &Path, source: io::Error) -> Self {
        Self::Io {
            action: format!("write {}", quoted_path(path)),
            source,
        }
    }

    pub(crate) fn reading(path: &Path, source: io::Error) -> Self {
        Self::Io {
            action: format!("read {}", quoted_path(path)),
            source,
        }
    }

    pub(crate) fn no_thread(source: io::Error) -> Self {
        Self::Io {
            action: "start a thread".into(),
            source,
        }
    }

    /// Whether the reader of the output went away, which is a normal end for a listing.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Io { source, .. } if source.kind() == io::ErrorKind::BrokenPipe)
    }
}

/// A failed write. One from an [`OutputFile`](crate::OutputFile) keeps the name of its file.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(|source| Self::Io {
            action: "write the output".into(),
            source,
        })
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Invalid(message) | Self::Refused(message) => f.write_str(message),
            Self::Io { action, source } => {
                write!(f, "cannot {action}: {source}")?;
                remedy(source.kind()).map_or(Ok(()), |remedy| write!(f, "; {remedy}"))
            }
            Self::Cancelled => f.write_str("cancelled"),
            Self::Expression {
                message,
                text,
                span,
            } => write!(f, "{message}\n{}", with_caret(text, span)),
        }
    }
}

// The message already holds the source's text, so `source` is left empty, lest it be printed twice.
impl std::error::Error for Error {}

/// Something wrong in a file of boards. It prints as `boards.csv, line 14: ` and the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The name of the file.
    pub file: String,
    /// From 1, unless the fault is of the whole file. In Parquet it is the row.
    pub line: Option<u64>,
    /// Which board of that line, from 1.
    pub board: u32,
    /// What is wrong, in one line.
    pub reason: String,
    counts_rows: bool,
}

impl Fault {
    pub(crate) fn of_file(path: &Path, reason: String) -> Self {
        Self {
            file: plain_path(path),
            line: None,
            board: 1,
            reason,
            counts_rows: false,
        }
    }

    pub(crate) fn at(self, line: u64, counts_rows: bool) -> Self {
        Self {
            line: Some(line),
            counts_rows,
            ..self
        }
    }

    /// Such as `line 14`, or `line 14, board 3`.
    pub(crate) fn place(&self) -> Option<String> {
        let line = format!(
            "{} {}",
            if self.counts_rows { "row" } else { "line" },
            self.line?
        );
        Some(if self.board > 1 {
            format!("{line}, board {}", self.board)
        } else {
            line
        })
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = self.place().map(|place| format!(", {place}"));
        write!(
            f,
            "{}{}: {}",
            self.file,
            place.unwrap_or_default(),
            self.reason
        )
    }
}

/// The text around a span on one line, and carets under the span on the next.
fn with_caret(text: &str, span: &Range<usize>) -> String {
    const AROUND: usize = 36;
    // Every character must take one column, and none may steer the terminal.
    let plain = |c: char| match c {
        _ if c.is_whitespace() || c == '\u{feff}' => ' ',
        _ if c.is_control() => '?',
        _ => c,
    };
    let part = |range: Option<&str>| range.unwrap_or_default().chars().map(plain).collect_vec();
    let (mut before, mut rest) = (part(text.get(..span.start)), part(text.get(span.start..)));
    let marked = part(text.get(span.clone())).len().clamp(1, 2 * AROUND);
    if before.len() > 2 * AROUND {
        before.splice(..before.len() - AROUND, ['…']);
    }
    if rest.len() > marked + AROUND {
        rest.splice(marked + AROUND.., ['…']);
    }
    let line: String = before.iter().chain(&rest).collect();
    format!(
        "  {}\n  {}{}",
        line.trim_end(),
        " ".repeat(before.len()),
        "^".repeat(marked)
    )
}

fn remedy(kind: io::ErrorKind) -> Option<&'static str> {
    use io::ErrorKind::*;
    match kind {
        NotFound | NotADirectory => Some("give a path in a folder that exists and can be written"),
        IsADirectory => Some("give the name of a file"),
        PermissionDenied | ReadOnlyFilesystem => {
            Some("check its permissions, or give another path")
        }
        StorageFull | QuotaExceeded | FileTooLarge => Some("make room, or write somewhere else"),
        _ => None,
    }
}

/// Users' text for a message: in quotes, on one line, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let shown: String = text.chars().take(LONGEST).collect();
    let dots = if shown.len() < text.len() { "…" } else { "" };
    format!("'{}{dots}'", shown.escape_debug())
}

/// Such as `1 solution` or `92 solutions`.
pub(crate) fn counted(number: impl Into<u128>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        many => format!("{many} {noun}s"),
    }
}

/// A path for a message: in quotes, on one line, and whole.
pub(crate) fn quoted_path(path: &Path) -> String {
    format!("'{}'", plain_path(path))
}

fn plain_path(path: &Path) -> String {
    let escape = |c: char| {
        if c.is_control() {
            c.escape_debug().to_string()
        } else {
            c.to_string()
        }
    };
    path.to_string_lossy().chars().map(escape).collect()
}

/// The choice that `text` names, in any letter case.
pub(crate) fn by_name<T: Copy + fmt::Display>(
    what: &str,
    text: &str,
    choices: &[T],
) -> Result<T, Error> {
    let named = |choice: &&T| choice.to_string().eq_ignore_ascii_case(text.trim());
    choices.iter().find(named).copied().ok_or_else(|| {
        let names = choices.iter().join(", ");
        Error::Invalid(format!(
            "unknown {what} {}: use one of {names}",
            quoted(text)
        ))
    })
}
