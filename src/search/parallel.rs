//! Shares chunks out among threads.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::chunk::{Chunk, Chunks, Region};
use super::control::Control;
use crate::board::Size;

/// Threads that take the chunks of one search, in order, each as it becomes free.
pub(crate) struct Team<'a> {
    control: &'a Control,
    /// With the number of chunks handed out.
    chunks: Mutex<(Chunks, usize)>,
    dismissed: AtomicBool,
}

impl<'a> Team<'a> {
    pub(crate) fn new(size: Size, region: Region, control: &'a Control) -> Self {
        Self {
            control,
            chunks: Mutex::new((Chunks::new(size, region), 0)),
            dismissed: AtomicBool::new(false),
        }
    }

    /// Runs `work` on this thread and on `threads - 1` others, and gives what each returned.
    pub(crate) fn run<T: Send>(&self, threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
        thread::scope(|scope| {
            // If the system grants fewer threads, those that it did grant do all the work.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
            let others: Vec<_> = (1..threads).map_while(spawn).collect();
            let mut results = vec![work()];
            for other in others {
                results.push(
                    other
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
            results
        })
    }

    /// The next chunk and its number, unless the work is finished, dismissed or cancelled.
    pub(crate) fn next_chunk(&self) -> Option<(usize, Chunk)> {
        let (chunks, handed_out) = &mut *self.chunks.lock().ok()?;
        let chunk =
            chunks.next_unless(|| self.dismissed.load(Relaxed) || self.control.is_cancelled())?;
        *handed_out += 1;
        Some((*handed_out - 1, chunk))
    }

    /// Hands out no more chunks.
    pub(crate) fn dismiss(&self) {
        self.dismissed.store(true, Relaxed);
    }
}
