//! Whether two paths lead to one file, which need not be there yet.

use std::fs;
use std::path::{Path, PathBuf};

use super::links::resolved;

#[derive(PartialEq)]
pub(crate) enum Identity {
    /// The device and the number on it, which hard links share.
    #[cfg(unix)]
    Inode(u64, u64),
    /// With no link, `.` or `..` in it.
    Path(PathBuf),
}

impl Identity {
    /// Nothing for a terminal, `/dev/null` and the like, where a write spoils no reading.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let whole = resolved(path);
        // `new/../old` leads nowhere until the run has made `new`.
        match fs::metadata(path).or_else(|_| fs::metadata(&whole)) {
            #[cfg(unix)]
            Ok(found) => Self::of_present(&found),
            _ => Some(Self::Path(whole)),
        }
    }

    /// The file's path, if it would be a new file in that folder.
    pub(crate) fn new_file_in(&self, folder: &Path) -> Option<&Path> {
        match self {
            Self::Path(path) if path.parent() == Some(&resolved(folder)) => Some(path),
            _ => None,
        }
    }
}

#[cfg(unix)]
impl Identity {
    pub(crate) fn of_stdin() -> Option<Self> {
        Self::of_open(std::io::stdin())
    }

    pub(crate) fn of_stdout() -> Option<Self> {
        Self::of_open(std::io::stdout())
    }

    fn of_open(stream: impl std::os::fd::AsFd) -> Option<Self> {
        let file = fs::File::from(stream.as_fd().try_clone_to_owned().ok()?);
        Self::of_present(&file.metadata().ok()?)
    }

    fn of_present(found: &fs::Metadata) -> Option<Self> {
        use std::os::unix::fs::{FileTypeExt, MetadataExt};
        let goes_both_ways = found.file_type().is_char_device() || found.file_type().is_socket();
        (!goes_both_ways).then(|| Self::Inode(found.dev(), found.ino()))
    }
}

#[cfg(not(unix))]
impl Identity {
    pub(crate) fn of_stdin() -> Option<Self> {
        None
    }

    pub(crate) fn of_stdout() -> Option<Self> {
        None
    }
}
