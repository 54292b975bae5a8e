//! Where a folder falls short of its manifest, and what a run does about it.

use std::fs;
use std::io::ErrorKind;
use std::path::Path;

use itertools::{Itertools, chain};

use super::manifest::Manifest;
use super::names::{folder_name, size_of_file};
use crate::board::{Size, Sizes};
use crate::error::quoted_path;
use crate::plan::Cuts;

pub(super) struct Gaps<'a> {
    folder: &'a Path,
    manifest: &'a Manifest,
    /// The sizes that the run is for.
    named: Sizes,
}

impl<'a> Gaps<'a> {
    pub(super) fn new(folder: &'a Path, manifest: &'a Manifest, named: Sizes) -> Self {
        Self {
            folder,
            manifest,
            named,
        }
    }

    /// The other sizes whose whole folder is gone. The run drops them from the manifest.
    pub(super) fn deleted(&self) -> impl Iterator<Item = Size> {
        self.others().filter(|&size| self.lacks(&folder_name(size)))
    }

    /// The other sizes whose folder lacks a file. The run writes that again.
    pub(super) fn incomplete(&self) -> impl Iterator<Item = Size> {
        self.others().filter(|&size| {
            !self.lacks(&folder_name(size)) && self.files_of(size).any(|file| self.lacks(file))
        })
    }

    /// A file that is written again must agree with those of its size that are left.
    pub(super) fn cuts_for(&self, size: Size) -> Cuts {
        if self.files_of(size).all(|file| self.lacks(file)) {
            Cuts::BySize
        } else {
            self.manifest.cuts_of(size)
        }
    }

    pub(super) fn in_words(&self) -> Vec<String> {
        let folder = |size| quoted_path(&self.folder.join(folder_name(size)));
        let older = self
            .listed()
            .filter(|&size| self.cuts_for(size) == Cuts::ByMatches);
        let older = older.map(folder).join(", ");
        let older = (!older.is_empty()).then(|| {
            format!(
                "an older release split {older}, so a class may be in another part there than in other datasets: \
                 delete such a folder and run its size again to split it anew"
            )
        });
        chain!(
            self.deleted()
                .map(|size| format!("{} is gone, so the dataset drops size {size}", folder(size))),
            self.incomplete()
                .map(|size| format!("{} lacks files, so they are written again", folder(size))),
            older
        )
        .collect()
    }

    fn listed(&self) -> impl Iterator<Item = Size> {
        self.manifest.summaries.iter().map(|summary| summary.size)
    }

    fn others(&self) -> impl Iterator<Item = Size> {
        self.listed()
            .filter(|size| !self.named.iter().contains(size))
    }

    fn files_of(&self, size: Size) -> impl Iterator<Item = &str> {
        self.manifest
            .paths()
            .filter(move |path| size_of_file(path) == Some(size))
    }

    fn lacks(&self, name: &str) -> bool {
        fs::symlink_metadata(self.folder.join(name))
            .is_err_and(|error| error.kind() == ErrorKind::NotFound)
    }
}
