//! The file beside a dataset's journal that holds its boards.

use std::fs::File;
use std::io::{ErrorKind, Read, Seek, SeekFrom};
use std::path::PathBuf;

use super::record::Record;
use crate::error::Error;

/// The file is opened when it is first read.
pub(super) struct PartFile {
    path: PathBuf,
    file: Option<File>,
}

impl PartFile {
    pub(super) fn new(path: PathBuf) -> Self {
        Self { path, file: None }
    }

    /// Nothing if the boards are not as the record says.
    pub(super) fn read(&mut self, record: &Record) -> Result<Option<Vec<u8>>, Error> {
        let Some((length, checksum)) = record.extent() else {
            return Ok(None);
        };
        let mut bytes = Vec::new();
        let mut fetch = || {
            let file = self
                .file
                .take()
                .map_or_else(|| File::open(&self.path), Ok)?;
            let file = self.file.insert(file);
            file.seek(SeekFrom::Start(record.offset))?;
            bytes.reserve(length.min(1 << 24) as usize);
            file.take(length).read_to_end(&mut bytes)
        };
        match fetch() {
            Err(error) if error.kind() != ErrorKind::NotFound => {
                Err(Error::reading(&self.path, error))
            }
            _ => Ok(
                (bytes.len() as u64 == length && crc32fast::hash(&bytes) == checksum)
                    .then_some(bytes),
            ),
        }
    }
}
