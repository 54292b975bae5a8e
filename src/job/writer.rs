//! Appending to a shard's journal and its part file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use super::header::Header;
use super::hold::Hold;
use super::journal::{Journal, in_the_way, open_to_append, opening, part_path};
use super::record::Record;
use super::shard::Shard;
use crate::error::Error;
use crate::files::sync_folder;

pub(super) struct Writer {
    pub(super) path: PathBuf,
    journal: File,
    part: Option<File>,
    /// The length of the part file, or nothing after a failed write, when no more may follow a torn line.
    turn: Mutex<Option<u64>>,
    hold: Hold,
}

impl Writer {
    /// Also gives what the journal has. At most an empty file is made.
    pub(super) fn open(mut hold: Hold) -> Result<(Self, Option<Journal>), Error> {
        let (path, part) = (hold.path.clone(), part_path(&hold.path));
        if part.exists() && !path.exists() {
            return Err(in_the_way(&part, "has no journal beside it"));
        }
        let mut journal = hold.journal()?;
        let mut bytes = Vec::new();
        journal
            .read_to_end(&mut bytes)
            .map_err(|error| Error::reading(&path, error))?;
        let found = Journal::parse(&path, &bytes)?;
        Ok((
            Self {
                path,
                journal,
                part: None,
                turn: Mutex::new(Some(0)),
                hold,
            },
            found,
        ))
    }

    /// Drops what is torn after so many whole bytes. If there are none, starts the journal.
    pub(super) fn begin(
        &mut self,
        header: &Header,
        shard: Shard,
        whole_bytes: u64,
    ) -> Result<(), Error> {
        // Reading the folder may have taken long.
        self.hold.check()?;
        if header.has_boards() {
            let path = part_path(&self.path);
            let part = open_to_append(&path)?;
            let length = part
                .metadata()
                .map_err(|error| Error::reading(&path, error))?
                .len();
            (self.part, self.turn) = (Some(part), Mutex::new(Some(length)));
        }
        self.journal
            .set_len(whole_bytes)
            .map_err(|error| self.failed(error))?;
        if whole_bytes == 0 {
            let written = (&self.journal).write_all(opening(header, shard).as_bytes());
            written.map_err(|error| self.failed(error))?;
            // After a power cut, a journal must not have records but no header.
            self.sync()?;
            self.path.parent().inspect(|folder| sync_folder(folder));
        }
        Ok(())
    }

    /// From then on the record outlives the process, and after the next `sync` the machine.
    pub(super) fn append(&self, id: &str, mut record: Record, boards: &[u8]) -> Result<(), Error> {
        let mut turn = self.turn.lock().expect("no thread has panicked");
        record.offset = turn.take().ok_or(Error::Cancelled)?;
        if let Some(mut part) = self.part.as_ref() {
            part.write_all(boards)
                .map_err(|error| self.part_failed(error))?;
        }
        let written = (&self.journal).write_all(record.to_line(id).as_bytes());
        written.map_err(|error| self.failed(error))?;
        *turn = Some(record.offset + boards.len() as u64);
        Ok(())
    }

    /// Syncing does not hold up the threads that append. Fails if another process has taken the shard over.
    pub(super) fn sync(&self) -> Result<(), Error> {
        let part = self.part.as_ref().map_or(Ok(()), File::sync_data);
        part.map_err(|error| self.part_failed(error))?;
        // Writing to a file that has been deleted succeeds, and is lost.
        let synced = self
            .journal
            .sync_data()
            .and_then(|()| fs::metadata(&self.path));
        synced.map_err(|error| self.failed(error))?;
        self.hold.check()
    }

    fn failed(&self, error: io::Error) -> Error {
        Error::writing(&self.path, error)
    }

    fn part_failed(&self, error: io::Error) -> Error {
        Error::writing(&part_path(&self.path), error)
    }
}
