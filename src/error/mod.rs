//! The one error type, with its kinds and their data.

mod fault;
mod kind;
mod remedy;
mod wording;

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::{fmt, io};

use itertools::Itertools;

pub use fault::Fault;
pub use kind::ErrorKind;
#[cfg(feature = "dataset")]
pub(crate) use remedy::DatasetOption;
pub(crate) use remedy::{OutputOption, Remedy};
use wording::with_caret;
pub(crate) use wording::{counted, in_core_time, quoted, quoted_path};

/// Why a call failed. Every message is one line that names the cause and, where there is one, the
/// fix. Only that of an expression has two more lines, which show the place.
///
/// A program decides by the [`kind`](Self::kind), and reads the data through the methods. The
/// wording of a message may change in any release.
///
/// ```
/// use queens::{ErrorKind, Selection, Size};
///
/// let error = "99".parse::<Size>().unwrap_err();
/// assert_eq!((error.kind(), error.text()), (ErrorKind::Size, Some("99")));
///
/// let error = Selection::new().matching("toroidal and colour").unwrap_err();
/// assert_eq!((error.kind(), error.span()), (ErrorKind::Expression, Some(13..19)));
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    /// An argument that makes no sense, with nothing to tell but the message.
    Invalid(String),
    /// A sensible request that cannot be met here, with nothing to tell but the message.
    Refused(String),
    /// The operating system reported a failure.
    #[non_exhaustive]
    Io {
        /// What was being done, such as `write boards.csv`.
        action: String,
        /// The file or folder, if there was one.
        path: Option<PathBuf>,
        /// What went wrong.
        source: io::Error,
    },
    /// [`Control::cancel`](crate::Control::cancel) was called.
    Cancelled,
    /// A failure with data, which the methods give.
    #[doc(hidden)]
    Detailed(Box<Details>),
}

/// What [`Error`]'s methods read.
#[derive(Debug)]
pub struct Details {
    kind: ErrorKind,
    cause: String,
    subject: Subject,
    remedy: Option<Remedy>,
}

/// What an error is about.
#[derive(Debug)]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) enum Subject {
    Nothing,
    /// A word that the caller gave.
    Text(String),
    Expression {
        text: String,
        span: Range<usize>,
    },
    Path(PathBuf),
    Fault(Fault),
    /// In bytes. The path is that of a folder on a disk.
    Room {
        needed: u64,
        available: u64,
        path: Option<PathBuf>,
    },
    Port(u16),
}

impl Error {
    /// What sort of failure this is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Invalid(_) => ErrorKind::Invalid,
            Self::Refused(_) => ErrorKind::Refused,
            Self::Io { .. } => ErrorKind::Io,
            Self::Cancelled => ErrorKind::Cancelled,
            Self::Detailed(details) => details.kind,
        }
    }

    /// The message on one line, without the two that show a place in an expression.
    pub fn message(&self) -> String {
        self.message_by(Remedy::after)
    }

    /// The text that is no size, no field or no good expression.
    pub fn text(&self) -> Option<&str> {
        match self.subject() {
            Subject::Text(text) | Subject::Expression { text, .. } => Some(text),
            _ => None,
        }
    }

    /// The bytes of an expression's [`text`](Self::text) that are at fault.
    pub fn span(&self) -> Option<Range<usize>> {
        match self.subject() {
            Subject::Expression { span, .. } => Some(span.clone()),
            _ => None,
        }
    }

    /// The file or folder that is missing, in the way, too full, or cannot be read or written.
    pub fn path(&self) -> Option<&Path> {
        match (self, self.subject()) {
            (Self::Io { path, .. }, _) | (_, Subject::Room { path, .. }) => path.as_deref(),
            (_, Subject::Path(path)) => Some(path),
            _ => None,
        }
    }

    /// Where a file of boards is wrong, and how.
    pub fn fault(&self) -> Option<&Fault> {
        match self.subject() {
            Subject::Fault(fault) => Some(fault),
            _ => None,
        }
    }

    /// Roughly how much memory or disk the work needs, if that is known.
    pub fn bytes_needed(&self) -> Option<u64> {
        match *self.subject() {
            Subject::Room { needed, .. } => Some(needed),
            _ => None,
        }
    }

    /// How much memory or disk there was, if that is known.
    pub fn bytes_available(&self) -> Option<u64> {
        match *self.subject() {
            Subject::Room { available, .. } => Some(available),
            _ => None,
        }
    }

    /// The port that the server could not have.
    pub fn port(&self) -> Option<u16> {
        match *self.subject() {
            Subject::Port(port) => Some(port),
            _ => None,
        }
    }

    /// Whether the reader of the output went away, which is a normal end for a listing.
    pub fn is_closed_pipe(&self) -> bool {
        matches!(self, Self::Io { source, .. } if source.kind() == io::ErrorKind::BrokenPipe)
    }

    fn subject(&self) -> &Subject {
        match self {
            Self::Detailed(details) => &details.subject,
            _ => &Subject::Nothing,
        }
    }

    /// The whole text of the error, with `wording` to join a remedy to its cause.
    pub(crate) fn worded(&self, wording: fn(&Remedy, &str) -> String) -> String {
        let message = self.message_by(wording);
        match self.subject() {
            Subject::Expression { text, span } => format!("{message}\n{}", with_caret(text, span)),
            _ => message,
        }
    }

    fn message_by(&self, wording: fn(&Remedy, &str) -> String) -> String {
        match self {
            Self::Invalid(message) | Self::Refused(message) => message.clone(),
            Self::Io { action, source, .. } => match usual_fix(source.kind()) {
                Some(fix) => format!("cannot {action}: {source}; {fix}"),
                None => format!("cannot {action}: {source}"),
            },
            Self::Cancelled => "cancelled".into(),
            Self::Detailed(details) => match &details.remedy {
                Some(remedy) => wording(remedy, &details.cause),
                None => details.cause.clone(),
            },
        }
    }
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, subject: Subject, cause: impl Into<String>) -> Self {
        Self::Detailed(Box::new(Details {
            kind,
            cause: cause.into(),
            subject,
            remedy: None,
        }))
    }

    /// Adds a fix that the library and the command word differently. The message so far must be only the cause.
    pub(crate) fn with_remedy(self, remedy: Remedy) -> Self {
        match self {
            Self::Detailed(mut details) => {
                details.remedy = Some(remedy);
                Self::Detailed(details)
            }
            plain => Self::new(plain.kind(), Subject::Nothing, plain.message()).with_remedy(remedy),
        }
    }

    pub(crate) fn about(kind: ErrorKind, path: &Path, cause: String) -> Self {
        Self::new(kind, Subject::Path(path.to_owned()), cause)
    }

    pub(crate) fn in_file(fault: Fault) -> Self {
        let cause = fault.to_string();
        Self::new(ErrorKind::File, Subject::Fault(fault), cause)
    }

    /// `action` completes "cannot …".
    pub(crate) fn io(action: impl Into<String>, source: io::Error) -> Self {
        Self::Io {
            action: action.into(),
            path: None,
            source,
        }
    }

    pub(crate) fn writing(path: &Path, source: io::Error) -> Self {
        Self::with_file("write", path, source)
    }

    pub(crate) fn reading(path: &Path, source: io::Error) -> Self {
        Self::with_file("read", path, source)
    }

    fn with_file(verb: &str, path: &Path, source: io::Error) -> Self {
        Self::Io {
            action: format!("{verb} {}", quoted_path(path)),
            path: Some(path.to_owned()),
            source,
        }
    }

    pub(crate) fn no_thread(source: io::Error) -> Self {
        Self::Refused(format!(
            "cannot start a thread: {source}; end some other programs, or raise ulimit -u or -v"
        ))
    }
}

/// A failed write. One from an [`OutputFile`](crate::OutputFile) keeps the name of its file.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        (error.downcast()).unwrap_or_else(|source| Self::io("write the output", source))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.worded(Remedy::after))
    }
}

// The message already holds the source's text, so `source` is left empty, lest it be printed twice.
impl std::error::Error for Error {}

fn usual_fix(kind: io::ErrorKind) -> Option<&'static str> {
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
