//! A dataset folder on disk: which files are ours, and how new ones join them safely.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use super::manifest::{Manifest, Options};
use super::resource::{Resource, Schema};
use super::staged::{Stage, hash_of_file};
use super::summary::{Summary, all_flags, summary_csv};
use crate::board::Size;
use crate::error::{Error, quoted_path};
use crate::format::{Format, TEMPORARY_PREFIX};
use crate::plan::in_units;
use crate::search::Control;

pub(super) const MANIFEST: &str = "datapackage.json";
pub(super) const SUMMARY: &str = "summary.csv";

pub(super) fn folder_name(size: Size) -> String {
    format!("n{size:02}")
}

pub(super) struct Folder<'a> {
    path: &'a Path,
    control: &'a Control,
    manifest: Manifest,
    /// The folders that this run made, innermost first.
    made: Vec<PathBuf>,
    lock: Option<File>,
}

impl<'a> Folder<'a> {
    /// Makes the folder, or checks that it may be added to.
    pub(super) fn open(
        path: &'a Path,
        options: Options,
        control: &'a Control,
    ) -> Result<Self, Error> {
        if path.as_os_str().is_empty() || path == Path::new("-") || path.exists() && !path.is_dir()
        {
            return Err(Error::Invalid(format!(
                "{} is not a folder: give --out the name of one",
                quoted_path(path)
            )));
        }
        let made = path
            .ancestors()
            .take_while(|folder| !folder.exists())
            .map(Path::to_owned)
            .collect();
        fs::create_dir_all(path).map_err(|error| Error::writing(path, error))?;
        let mut folder = Self {
            path,
            control,
            manifest: Manifest::new(options),
            made,
            lock: lock(path)?,
        };
        folder.read_manifest()?;
        if folder.lock.is_some() {
            folder.remove_stale_stages();
        }
        Ok(folder)
    }

    fn read_manifest(&mut self) -> Result<(), Error> {
        if let Some(text) = self.read(MANIFEST)? {
            let found =
                Manifest::parse(&text).map_err(|fault| self.in_the_way(MANIFEST, &fault))?;
            if found.options != self.manifest.options {
                return Err(Error::Refused(format!(
                    "the dataset in {} has other options: choose another --out, or add to it {}",
                    quoted_path(self.path),
                    found.options.differences_from(&self.manifest.options)
                )));
            }
            self.manifest = found;
        }
        self.check_summary()
    }

    /// Clears away what a killed run left. Plain files may belong to a listing that is still running.
    fn remove_stale_stages(&self) {
        for entry in fs::read_dir(self.path).into_iter().flatten().flatten() {
            let is_temporary = entry
                .file_name()
                .to_string_lossy()
                .starts_with(TEMPORARY_PREFIX);
            if is_temporary && entry.path().is_dir() {
                let _ = fs::remove_dir_all(entry.path());
            }
        }
    }

    /// Whether a size's files are all there. It is an error if one is not as queens wrote it.
    pub(super) fn holds(
        &self,
        size: Size,
        files: impl Iterator<Item = String>,
    ) -> Result<bool, Error> {
        let mut whole = self.summary(size).is_some();
        for file in files {
            let path = self.path.join(&file);
            match (fs::symlink_metadata(&path), self.manifest.hash_of(&file)) {
                (Err(error), _) if error.kind() == io::ErrorKind::NotFound => whole = false,
                (Err(error), _) => return Err(Error::writing(&path, error)),
                (Ok(_), None) => return Err(self.in_the_way(&file, "was not written by queens")),
                (Ok(_), Some(hash))
                    if path.is_file() && hash_of_file(&path, self.control)? == hash => {}
                (Ok(_), Some(_)) => {
                    return Err(self.in_the_way(&file, "has changed since queens wrote it"));
                }
            }
        }
        Ok(whole)
    }

    pub(super) fn summary(&self, size: Size) -> Option<&Summary> {
        self.manifest
            .summaries
            .iter()
            .find(|summary| summary.size == size)
    }

    pub(super) fn check_room(&self, bytes: f64) -> Result<(), Error> {
        // A file system that gives no figure is left to say so itself when it is full.
        let free = fs4::available_space(self.path).map_or(f64::INFINITY, |free| free as f64);
        if bytes > free {
            return Err(Error::Refused(format!(
                "the dataset needs about {}, and {} has {} free: choose a larger disk with --out, \
                 or smaller sizes, or write less with --formats, --fundamental or --fields",
                in_units(bytes),
                quoted_path(self.path),
                in_units(free)
            )));
        }
        Ok(())
    }

    /// A summary of nothing yet, with this folder's columns.
    pub(super) fn blank_summary(&self, size: Size) -> Summary {
        Summary::new(
            size,
            self.manifest
                .summaries
                .first()
                .map_or_else(all_flags, Summary::flags),
        )
    }

    /// Makes a size's own folder, and shows before the search that files can be moved into it.
    pub(super) fn stage_for(&mut self, size: Size) -> Result<Stage, Error> {
        let (stage, folder) = (Stage::new(self.path)?, self.path.join(folder_name(size)));
        if !folder.is_dir() {
            fs::create_dir(&folder).map_err(|error| Error::writing(&folder, error))?;
            self.made.insert(0, folder.clone());
        }
        stage.try_moving_to(&folder)?;
        Ok(stage)
    }

    /// Moves a size's staged files into the folder.
    pub(super) fn add(
        &mut self,
        stage: &Stage,
        files: Vec<Resource>,
        summary: Summary,
    ) -> Result<(), Error> {
        // The search may have taken hours, in which the user may have changed the folder.
        self.read_manifest()?;
        self.holds(summary.size, files.iter().map(|file| file.path.clone()))?;
        self.manifest.record_summary(summary);
        self.publish(stage, files)
    }

    /// Moves staged files into the folder, with a new summary and manifest.
    fn publish(&mut self, stage: &Stage, mut files: Vec<Resource>) -> Result<(), Error> {
        let summaries = &self.manifest.summaries;
        files.push(Resource {
            path: SUMMARY.to_owned(),
            format: Format::Csv,
            fingerprint: stage.create_with(SUMMARY, &summary_csv(summaries))?,
            rows: summaries.len() as u64,
            schema: Some(Schema::of_summary(summaries)),
        });
        files
            .iter()
            .for_each(|file| self.manifest.record_file(file));
        stage.create_with(MANIFEST, self.manifest.to_text().as_bytes())?;
        // The manifest goes first. After a crash in between, the next run then finds files missing,
        // and writes them, rather than files that it cannot prove are its own.
        stage.release(MANIFEST)?;
        files.iter().try_for_each(|file| stage.release(&file.path))
    }

    /// Writes the summary again if it is missing or behind the manifest.
    pub(super) fn restore_summary(&mut self) -> Result<(), Error> {
        if self.read(SUMMARY)? == Some(summary_csv(&self.manifest.summaries)) {
            return Ok(());
        }
        self.read_manifest()?;
        self.publish(&Stage::new(self.path)?, Vec::new())
    }

    /// A summary may be replaced if it holds nothing that the manifest does not.
    fn check_summary(&self) -> Result<(), Error> {
        let Some(found) = self.read(SUMMARY)? else {
            return Ok(());
        };
        let ours = summary_csv(&self.manifest.summaries);
        let (found, ours) = (
            String::from_utf8_lossy(&found),
            String::from_utf8_lossy(&ours),
        );
        match self.manifest.hash_of(SUMMARY) {
            None => Err(self.in_the_way(SUMMARY, "was not written by queens")),
            Some(_)
                if found
                    .lines()
                    .all(|line| ours.lines().any(|own| own == line)) =>
            {
                Ok(())
            }
            Some(_) => Err(self.in_the_way(SUMMARY, "has changed since queens wrote it")),
        }
    }

    fn read(&self, file: &str) -> Result<Option<Vec<u8>>, Error> {
        let path = self.path.join(file);
        match fs::symlink_metadata(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Ok(_) if !path.is_file() => Err(self.in_the_way(file, "was not written by queens")),
            _ => fs::read(&path)
                .map(Some)
                .map_err(|error| Error::reading(&path, error)),
        }
    }

    fn in_the_way(&self, file: &str, fault: &str) -> Error {
        Error::Refused(format!(
            "{} {fault}: move it away, or choose another --out",
            quoted_path(&self.path.join(file))
        ))
    }
}

impl Drop for Folder<'_> {
    /// A run that wrote nothing leaves no empty folder. One with anything in it cannot be removed this way.
    fn drop(&mut self) {
        for folder in &self.made {
            let _ = fs::remove_dir(folder);
        }
    }
}

/// Keeps other runs out, where the file system has locks.
fn lock(path: &Path) -> Result<Option<File>, Error> {
    let Ok(folder) = File::open(path) else {
        return Ok(None);
    };
    match folder.try_lock() {
        Err(TryLockError::Error(_)) => Ok(None),
        Err(TryLockError::WouldBlock) => Err(Error::Refused(format!(
            "another run is writing to {}: wait for it, or choose another --out",
            quoted_path(path)
        ))),
        Ok(()) => Ok(Some(folder)),
    }
}
