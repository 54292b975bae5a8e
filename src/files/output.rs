//! Files that appear under their name only when they are whole.

use std::fmt;
use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::compress::{Compression, Encoder};
use super::links::{folder_of, replaceable_file};
use crate::error::Error;

/// How the name of every temporary file and folder starts.
pub(crate) const TEMPORARY_PREFIX: &str = ".queens-partial-";

/// A file that takes its name, and replaces an older one, only on [`finish`](Self::finish). If it is
/// dropped before that, nothing is left of it.
///
/// A name that ends in `.gz` or `.zst` is compressed. A pipe or a device is written directly.
pub struct OutputFile {
    path: PathBuf,
    encoder: Encoder,
    /// The temporary file, and the file that it is to become.
    staged: Option<(TempPath, PathBuf)>,
    /// Kept in case the caller lost the error, as a `BufWriter` does when it is dropped.
    failure: Option<io::ErrorKind>,
}

impl OutputFile {
    /// Starts a file, or fails at once if the path cannot be written.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        if let Some(other) = Compression::unsupported(path) {
            return Err(Error::Invalid(format!(
                "cannot compress to .{other}: use .gz or .zst"
            )));
        }
        Self::open(path).map_err(|error| Error::writing(path, error))
    }

    /// Whether a path would be written directly, with no temporary file.
    #[cfg(feature = "cli")]
    pub(crate) fn is_direct(path: &Path) -> bool {
        replaceable_file(path).is_none()
    }

    /// A name's extension in lower case, looking past `.gz` and `.zst`.
    pub(crate) fn extension(path: &Path) -> Option<String> {
        let name = if Compression::of(path) == Compression::None {
            path
        } else {
            Path::new(path.file_stem()?)
        };
        Some(name.extension()?.to_string_lossy().to_lowercase())
    }

    /// Completes the file, syncs it to the disk, and gives it its name, unless any write has failed.
    pub fn finish(self) -> Result<(), Error> {
        let publish = |file: File| {
            self.failure.map_or(Ok(()), Err)?;
            let Some((temporary, target)) = self.staged else {
                return Ok(());
            };
            file.sync_all()?;
            temporary
                .persist(&target)
                .map_err(|failure| failure.error)?;
            sync_folder(folder_of(&target));
            Ok(())
        };
        self.encoder
            .finish()
            .and_then(publish)
            .map_err(|error| Error::writing(&self.path, error))
    }

    fn failed(&mut self, error: io::Error) -> io::Error {
        if error.kind() != io::ErrorKind::Interrupted {
            self.failure = Some(error.kind());
        }
        io::Error::new(error.kind(), Error::writing(&self.path, error))
    }

    fn open(path: &Path) -> io::Result<Self> {
        // Opening what is there also shows whether it may be written.
        let existing = || OpenOptions::new().append(true).open(path);
        let (file, staged) = match replaceable_file(path) {
            None => (existing()?, None),
            Some(target) => {
                let older = match existing() {
                    Err(error) if error.kind() == io::ErrorKind::NotFound => None,
                    older => Some(older?.metadata()?),
                };
                // Made by hand, it has the permissions of any new file, where tempfile's would be private.
                let mut builder = tempfile::Builder::new();
                let made = builder
                    .prefix(TEMPORARY_PREFIX)
                    .make_in(folder_of(&target), |path| File::create_new(path));
                let (file, temporary) = made?.into_parts();
                older.map_or(Ok(()), |older| file.set_permissions(older.permissions()))?;
                (file, Some((temporary, target)))
            }
        };
        Ok(Self {
            path: path.to_owned(),
            encoder: Encoder::new(file, Compression::of(path))?,
            staged,
            failure: None,
        })
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.encoder
            .writer()
            .write(bytes)
            .map_err(|error| self.failed(error))
    }

    /// Nobody can read a temporary file yet, so its compressor is spared the interruption.
    fn flush(&mut self) -> io::Result<()> {
        if self.staged.is_some() {
            Ok(())
        } else {
            self.encoder
                .writer()
                .flush()
                .map_err(|error| self.failed(error))
        }
    }
}

impl fmt::Debug for OutputFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("OutputFile")
            .field("path", &self.path)
            .finish_non_exhaustive()
    }
}

/// Makes renames in a folder durable. Some systems cannot sync a folder, and the files are whole either way.
pub(crate) fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}
