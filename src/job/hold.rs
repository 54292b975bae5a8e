//! One process's hold on a shard, and the journal that is its alone to write.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::journal::{further_path_of, open_to_append, part_path, path_of};
use super::shard::Shard;
use crate::error::Error;
use crate::files::{Lease, Purpose, lock};
use crate::runtime::Control;

pub(super) struct Hold {
    /// Of the journal.
    pub(super) path: PathBuf,
    folder: PathBuf,
    work: Purpose,
    lease: Lease,
    /// The shard's usual journal, locked, if it was there already.
    usual: Option<File>,
}

impl Hold {
    /// Makes the folder, but no journal.
    pub(super) fn take(
        folder: &Path,
        id: &str,
        shard: Shard,
        control: &Control,
    ) -> Result<Self, Error> {
        fs::create_dir_all(folder).map_err(|error| Error::writing(folder, error))?;
        let work = Purpose::Shard {
            job: id.into(),
            shard: [shard.index(), shard.count()],
        };
        let mut path = path_of(folder, shard);
        let usual = path
            .exists()
            .then(|| locked(&path, &work, folder))
            .transpose()?;
        let lease = Lease::take(folder, work.clone(), control)?;
        if lease.follows_stalled {
            let is_unused = |path: &PathBuf| !path.exists() && !part_path(path).exists();
            let mut further = (2..).map(|number| further_path_of(folder, shard, number));
            path = further
                .find(is_unused)
                .expect("a folder has only so many files");
        }
        Ok(Self {
            path,
            folder: folder.to_owned(),
            work,
            lease,
            usual,
        })
    }

    /// Opens the journal, or makes it.
    pub(super) fn journal(&mut self) -> Result<File, Error> {
        // Whoever took over while this one read the folder may have chosen the same name.
        self.check()?;
        let usual = self.usual.take_if(|_| !self.lease.follows_stalled);
        usual.map_or_else(|| locked(&self.path, &self.work, &self.folder), Ok)
    }

    /// Fails if another process has taken over.
    pub(super) fn check(&self) -> Result<(), Error> {
        self.lease.check()
    }
}

fn locked(path: &Path, work: &Purpose, folder: &Path) -> Result<File, Error> {
    lock(open_to_append(path)?, work, folder)
}
