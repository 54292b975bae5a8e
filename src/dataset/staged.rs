//! Files on their way into a dataset folder, and their hashes.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use sha2::{Digest, Sha256};
use tempfile::TempDir;

use super::names::{folder_name, size_of_folder};
use crate::board::Size;
use crate::error::Error;
use crate::files::TEMPORARY_PREFIX;
use crate::runtime::Control;

/// A temporary folder within the dataset's, where files wait until they are whole.
pub(super) struct Stage {
    temporary: TempDir,
    dataset: PathBuf,
}

impl Stage {
    /// The stage's name tells of a size's folder that was made for it, which a kill would leave empty.
    pub(super) fn new(dataset: &Path, made_for_it: Option<Size>) -> Result<Self, Error> {
        let tag = made_for_it.map_or(String::new(), |size| folder_name(size) + "-");
        let temporary = tempfile::Builder::new()
            .prefix(&format!("{TEMPORARY_PREFIX}{tag}"))
            .tempdir_in(dataset);
        Ok(Self {
            temporary: temporary.map_err(|error| Error::writing(dataset, error))?,
            dataset: dataset.to_owned(),
        })
    }

    /// Starts the file that will have this path within the dataset.
    pub(super) fn create(&self, path: &str) -> Result<StagedFile, Error> {
        let target = self.dataset.join(path);
        let file = File::create(self.waiting_path(path))
            .map_err(|error| Error::writing(&target, error))?;
        Ok(StagedFile {
            file,
            target,
            hasher: Sha256::new(),
            bytes: 0,
        })
    }

    pub(super) fn create_with(&self, path: &str, content: &[u8]) -> Result<Fingerprint, Error> {
        let mut file = self.create(path)?;
        file.write_all(content)?;
        file.finish()
    }

    /// Gives a finished file its place in the dataset.
    pub(super) fn release(&self, path: &str) -> Result<(), Error> {
        self.release_as(path, path)
    }

    pub(super) fn release_as(&self, staged: &str, path: &str) -> Result<(), Error> {
        let target = self.dataset.join(path);
        let folder = target.parent().expect("the file is within the dataset");
        fs::rename(self.waiting_path(staged), &target)
            .map_err(|error| Error::writing(&target, error))?;
        crate::files::sync_folder(folder);
        Ok(())
    }

    /// Fails if a folder may not be written to, or is on another disk. Neither trial puts a name in it.
    pub(super) fn try_moving_to(&self, folder: &Path) -> Result<(), Error> {
        let nothing = self.temporary.path().join("nothing");
        match fs::rename(nothing, folder.join(TEMPORARY_PREFIX)) {
            Err(error) if error.kind() == io::ErrorKind::CrossesDevices => Err(error),
            _ => tempfile::tempfile_in(folder).map(drop),
        }
        .map_err(|error| Error::writing(folder, error))
    }

    fn waiting_path(&self, path: &str) -> PathBuf {
        self.temporary
            .path()
            .join(path.replace('/', "-") + ".partial")
    }
}

/// Clears away what killed runs left. One that only stalled can then move nothing in.
pub(super) fn remove_stages(dataset: &Path) {
    for (name, path) in entries(dataset) {
        match name.strip_prefix(TEMPORARY_PREFIX) {
            // A plain file may belong to a listing that is still running.
            Some(rest) if path.is_dir() => {
                let tag = rest.split_once('-').map(|(tag, _)| tag);
                if let Some(made) = tag.filter(|tag| size_of_folder(tag).is_some()) {
                    let _ = fs::remove_dir(dataset.join(made));
                }
                let _ = fs::remove_dir_all(path);
            }
            None if size_of_folder(&name).is_some() => remove_trials(&path),
            _ => {}
        }
    }
}

/// Older releases tried a size's folder by moving an empty file into it.
fn remove_trials(folder: &Path) {
    let is_empty = |path: &Path| fs::metadata(path).is_ok_and(|found| found.len() == 0);
    for (name, path) in entries(folder) {
        if name.starts_with(TEMPORARY_PREFIX) && is_empty(&path) {
            let _ = fs::remove_file(path);
        }
    }
}

fn entries(folder: &Path) -> impl Iterator<Item = (String, PathBuf)> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| {
        (
            entry.file_name().to_string_lossy().into_owned(),
            entry.path(),
        )
    })
}

pub(super) struct StagedFile {
    file: File,
    /// For messages.
    target: PathBuf,
    hasher: Sha256,
    bytes: u64,
}

impl Write for StagedFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let named =
            |error: io::Error| io::Error::new(error.kind(), Error::writing(&self.target, error));
        let len = self.file.write(bytes).map_err(named)?;
        self.hasher.update(&bytes[..len]);
        self.bytes += len as u64;
        Ok(len)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl StagedFile {
    pub(super) fn finish(self) -> Result<Fingerprint, Error> {
        self.file
            .sync_all()
            .map_err(|error| Error::writing(&self.target, error))?;
        Ok(Fingerprint {
            bytes: self.bytes,
            hash: hash_text(self.hasher),
        })
    }
}

pub(super) struct Fingerprint {
    pub(super) bytes: u64,
    pub(super) hash: String,
}

/// As a Data Package spells it.
fn hash_text(hasher: Sha256) -> String {
    format!("sha256:{:02x}", hasher.finalize().iter().format(""))
}

pub(super) fn hash_of_file(path: &Path, control: &Control) -> Result<String, Error> {
    let unreadable = |error: io::Error| Error::reading(path, error);
    let (mut file, mut hasher, mut block) = (
        File::open(path).map_err(unreadable)?,
        Sha256::new(),
        vec![0; 1 << 20],
    );
    loop {
        control.check()?;
        match file.read(&mut block).map_err(unreadable)? {
            0 => return Ok(hash_text(hasher)),
            len => hasher.update(&block[..len]),
        }
    }
}
