//! A dataset folder on disk: which files are ours, and how new ones join them safely.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::gaps::Gaps;
use super::manifest::Manifest;
use super::names::{MANIFEST, SUMMARY, folder_name, size_of_file};
use super::options::Options;
use super::resource::{Resource, Schema};
use super::staged::{Stage, hash_of_file, remove_stages};
use super::summary::{Summary, all_flags, summary_csv};
use crate::board::{Size, Sizes};
use crate::error::{Error, ErrorKind, Remedy, Subject, quoted_path};
use crate::files::{Lease, Purpose, lock};
use crate::plan::{Cuts, Split};
use crate::runtime::{Control, in_units};
use crate::write::Format;

pub(super) struct Folder<'a> {
    path: &'a Path,
    control: &'a Control,
    manifest: Manifest,
    /// Those that the run names.
    sizes: Sizes,
    /// The folders that this run made, innermost first.
    made: Vec<PathBuf>,
    _lock: Option<File>,
    /// Nothing in a folder that may only be read.
    lease: Option<Lease>,
}

impl<'a> Folder<'a> {
    /// Makes the folder, or checks that it may be added to.
    pub(super) fn open(
        path: &'a Path,
        sizes: Sizes,
        options: Options,
        control: &'a Control,
    ) -> Result<Self, Error> {
        if path.as_os_str().is_empty() || path == Path::new("-") || path.exists() && !path.is_dir()
        {
            return Err(Error::about(
                ErrorKind::Invalid,
                path,
                format!("{} is not a folder", quoted_path(path)),
            )
            .with_remedy(Remedy::NameAFolder));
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
            sizes,
            made,
            _lock: (File::open(path)
                .ok()
                .map(|folder| lock(folder, &Purpose::Dataset, path)))
            .transpose()?,
            lease: None,
        };
        match Lease::take(path, Purpose::Dataset, control) {
            Err(Error::Io { source, .. })
                if is_read_only(&source) && tempfile::tempfile_in(path).is_err() => {}
            lease => {
                folder.lease = Some(lease?);
                remove_stages(path);
                folder.remove_arrivals()?;
            }
        }
        folder.read_manifest()?;
        Ok(folder)
    }

    fn stored_manifest(&self) -> Result<Option<Manifest>, Error> {
        let parse = |text: Vec<u8>| {
            Manifest::parse(&text).map_err(|fault| self.in_the_way(MANIFEST, &fault))
        };
        self.read(MANIFEST)?.map(parse).transpose()
    }

    fn read_manifest(&mut self) -> Result<(), Error> {
        if let Some(mut found) = self.stored_manifest()? {
            found.stop_waiting(&self.manifest.options);
            if found.options != self.manifest.options {
                let cause = format!(
                    "the dataset in {} has other options",
                    quoted_path(self.path)
                );
                let differences = found.options.differences_from(&self.manifest.options);
                let error = Error::about(ErrorKind::InTheWay, self.path, cause);
                return Err(error.with_remedy(Remedy::SameOptions(differences)));
            }
            self.manifest = found;
        }
        self.check_summary()
    }

    /// Takes back the files that a killed run had moved in, which only their hashes prove to be its own.
    fn remove_arrivals(&self) -> Result<(), Error> {
        let Some(found) = self.stored_manifest()? else {
            return Ok(());
        };
        for (file, hash) in found.arriving() {
            let path = self.path.join(file);
            if path.is_file() && hash_of_file(&path, self.control)? == hash {
                fs::remove_file(&path).map_err(|error| Error::writing(&path, error))?;
            }
            if let Some(size) = size_of_file(file).filter(|&size| found.summary(size).is_none()) {
                let _ = fs::remove_dir(self.path.join(folder_name(size)));
            }
        }
        Ok(())
    }

    pub(super) fn gaps(&self) -> Gaps<'_> {
        Gaps::new(self.path, &self.manifest, self.sizes)
    }

    /// Whether a size's files are all there. A file that is not as queens wrote it is an error.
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
        self.manifest.summary(size)
    }

    pub(super) fn check_room(&self, bytes: f64) -> Result<(), Error> {
        // A file system that gives no figure is left to say so itself when it is full.
        let free = fs4::available_space(self.path).map_or(f64::INFINITY, |free| free as f64);
        if bytes > free {
            let room = Subject::Room {
                needed: bytes as u64,
                available: free as u64,
                path: Some(self.path.to_owned()),
            };
            return Err(Error::new(
                ErrorKind::Disk,
                room,
                format!(
                    "the dataset needs about {}, and {} has {} free",
                    in_units(bytes),
                    quoted_path(self.path),
                    in_units(free)
                ),
            )
            .with_remedy(Remedy::SmallerDataset));
        }
        Ok(())
    }

    /// A summary of nothing yet, with this folder's columns.
    pub(super) fn blank_summary(&self, size: Size) -> Summary {
        let (first, split) = (
            self.manifest.summaries.first(),
            &self.manifest.options.split,
        );
        let parts = split.as_ref().map(Split::names).unwrap_or_default();
        Summary::new(size, first.map_or_else(all_flags, Summary::flags), &parts)
    }

    /// Makes a size's own folder, or shows before the search that files can be moved into it.
    pub(super) fn stage_for(&mut self, size: Size) -> Result<Stage, Error> {
        let folder = self.path.join(folder_name(size));
        let is_new = !folder.is_dir();
        let stage = Stage::new(self.path, is_new.then_some(size))?;
        if is_new {
            fs::create_dir(&folder).map_err(|error| Error::writing(&folder, error))?;
            self.made.insert(0, folder);
        } else {
            stage.try_moving_to(&folder)?;
        }
        Ok(stage)
    }

    /// Moves those of a size's staged files that the folder lacks into it.
    pub(super) fn add(
        &mut self,
        stage: &Stage,
        mut files: Vec<Resource>,
        summary: Summary,
        cuts: Cuts,
    ) -> Result<(), Error> {
        // The search may have taken hours, in which the user may have changed the folder.
        self.read_manifest()?;
        self.holds(summary.size, files.iter().map(|file| file.path.clone()))?;
        if self.gaps().cuts_for(summary.size) != cuts {
            return Err(Error::Refused(format!(
                "the files in {} have changed during the run: run it again",
                quoted_path(&self.path.join(folder_name(summary.size)))
            )));
        }
        // Another release may draw other boards from the same seed.
        let differs = |file: &Resource| {
            let (path, stored) = (
                self.path.join(&file.path),
                self.manifest.hash_of(&file.path),
            );
            path.exists() && stored != Some(&file.fingerprint.hash)
        };
        if summary.drawn_by.is_some() && files.iter().any(differs) {
            return Err(self.in_the_way(
                &folder_name(summary.size),
                "lacks files, and has other boards than this release draws from its seed",
            ));
        }
        files.retain(|file| !self.path.join(&file.path).exists());
        let mut next = self.tidy_manifest();
        next.record_size(summary, cuts);
        self.publish(stage, files, next)
    }

    /// Writes the summary and the manifest again if they are missing, behind the folder, or of an older release.
    pub(super) fn bring_up_to_date(&mut self) -> Result<(), Error> {
        self.read_manifest()?;
        let (next, stored) = (self.tidy_manifest(), self.stored_manifest()?);
        let is_described = stored.is_some_and(|stored| stored.to_text() == next.to_text());
        let is_summed_up = self.read(SUMMARY)? == Some(summary_csv(&next.summaries));
        if is_summed_up && (is_described || self.lease.is_none()) {
            return Ok(());
        }
        self.publish(&Stage::new(self.path, None)?, Vec::new(), next)
    }

    /// In the standard's terms, and without the sizes that were deleted.
    fn tidy_manifest(&self) -> Manifest {
        let mut tidy = self.manifest.clone();
        tidy.conform();
        self.gaps()
            .deleted()
            .for_each(|size| tidy.forget_size(size));
        tidy
    }

    /// Moves staged files into the folder, with a new summary and manifest.
    ///
    /// No rename can change a file and its hash at once. So a manifest that only awaits the files goes
    /// first, and the one that names them last.
    fn publish(
        &mut self,
        stage: &Stage,
        mut files: Vec<Resource>,
        mut next: Manifest,
    ) -> Result<(), Error> {
        const INTERIM: &str = "interim.json";
        files.push(Resource {
            path: SUMMARY.to_owned(),
            format: Format::Csv,
            fingerprint: stage.create_with(SUMMARY, &summary_csv(&next.summaries))?,
            rows: next.summaries.len() as u64,
            schema: Some(Schema::of_summary(&next.summaries)),
        });
        files.iter().for_each(|file| next.record_file(file));
        let paths = files.iter().map(|file| file.path.as_str()).collect_vec();
        stage.create_with(
            INTERIM,
            self.manifest.awaiting(&paths, &next).to_text().as_bytes(),
        )?;
        stage.create_with(MANIFEST, next.to_text().as_bytes())?;
        // A run that takes over after this check removes the stage, and with it all that could be moved.
        self.check_lease()?;
        stage.release_as(INTERIM, MANIFEST)?;
        paths.iter().try_for_each(|path| stage.release(path))?;
        stage.release(MANIFEST)?;
        self.manifest = next;
        Ok(())
    }

    /// Fails if another run has taken the folder over.
    pub(super) fn check_lease(&self) -> Result<(), Error> {
        self.lease.as_ref().map_or(Ok(()), Lease::check)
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
        let path = self.path.join(file);
        let cause = format!("{} {fault}", quoted_path(&path));
        Error::about(ErrorKind::InTheWay, &path, cause).with_remedy(Remedy::MoveAway)
    }
}

impl Drop for Folder<'_> {
    /// A run that wrote nothing leaves no empty folder. One with anything in it cannot be removed this way.
    fn drop(&mut self) {
        self.lease = None;
        for folder in &self.made {
            let _ = fs::remove_dir(folder);
        }
    }
}

fn is_read_only(error: &io::Error) -> bool {
    use io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem};
    matches!(error.kind(), PermissionDenied | ReadOnlyFilesystem)
}
