//! The memory that all requests may hold together.

use std::io::{self, Write};
use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{Reply, Setback};
use crate::error::Error;
use crate::runtime::{MIB, Needs};

/// For the searches, in MiB. The page needs room for its largest count twice, while one replaces the other.
pub(super) const SEARCH_MIB: u32 = 1024;
const MOST_UNROLLED_MIB: usize = 128;
/// Those being made, and those not yet taken. A browser asks for no more at once.
pub(super) const MOST_DOWNLOADS: usize = 6;
pub(super) const DOWNLOAD_BYTES: usize = 32 << 20;

#[derive(Clone)]
pub(in crate::web) struct Budget {
    mebibytes: Arc<Semaphore>,
    downloads: Arc<Semaphore>,
}

impl Budget {
    pub(in crate::web) fn new() -> Self {
        Self {
            mebibytes: Arc::new(Semaphore::new(SEARCH_MIB as usize)),
            downloads: Arc::new(Semaphore::new(MOST_DOWNLOADS)),
        }
    }

    /// Room for a search on one thread, until the permit is dropped.
    pub(super) fn reserve(&self, needs: Needs) -> Result<OwnedSemaphorePermit, Setback> {
        self.take(((needs.on(1) / MIB).ceil() as u32).min(SEARCH_MIB))
    }

    /// Room for a request's expressions. Small ones take none, and so are never turned away.
    pub(super) fn unroll(&self, bytes: usize) -> Result<OwnedSemaphorePermit, Setback> {
        match bytes >> 20 {
            mebibytes @ ..=MOST_UNROLLED_MIB => self.take(mebibytes as u32),
            _ => Err(Error::Refused(format!(
                "the expressions may need over {MOST_UNROLLED_MIB} MiB, the limit of a request: narrow their ranges, or use the command"
            ))
            .into()),
        }
    }

    fn take(&self, mebibytes: u32) -> Result<OwnedSemaphorePermit, Setback> {
        let permit = Arc::clone(&self.mebibytes).try_acquire_many_owned(mebibytes);
        permit.map_err(|_| {
            Setback::Busy(format!(
                "other searches hold too much of the server's {SEARCH_MIB} MiB"
            ))
        })
    }

    pub(super) fn download(
        &self,
        media_type: &'static str,
        name: String,
    ) -> Result<Download, Setback> {
        let place = Arc::clone(&self.downloads).try_acquire_owned();
        let place = place
            .map_err(|_| Setback::Busy(format!("{MOST_DOWNLOADS} downloads are under way")))?;
        // A block this large comes straight from the system, which gives only the pages that are
        // written, and goes straight back. An allocator would keep the blocks of one that grew.
        let mut bytes = Vec::new();
        let reserved = bytes.try_reserve_exact(DOWNLOAD_BYTES);
        reserved.map_err(|_| Setback::Busy("there is no memory left for a download".into()))?;
        let mut file = Reply::new(media_type, bytes);
        (file.file_name, file.place) = (Some(name), Some(place));
        Ok(Download(file))
    }
}

/// A file that is being made.
pub(super) struct Download(pub(super) Reply);

impl Write for Download {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.body.len() + bytes.len() > DOWNLOAD_BYTES {
            return Err(io::Error::other(Error::Refused(format!(
                "the file would have over {} MiB, the limit of a download: narrow it, or use the command",
                DOWNLOAD_BYTES >> 20
            ))));
        }
        self.0.body.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
