//! Starting threads, and waiting for them.

use std::io;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use crate::error::Error;

/// Runs `work` on this thread and on `threads - 1` others, and gives what each returned.
pub(crate) fn on_threads<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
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

/// The same for work whose threads wait for each other: one that fails or panics calls `stop`.
pub(crate) fn try_on_threads<E: Send>(
    threads: usize,
    work: impl Fn() -> Result<(), E> + Sync,
    stop: impl Fn() + Sync,
) -> Result<(), E> {
    let outcomes = on_threads(threads, || {
        let mut stop_others = OnDrop(Some(&stop));
        work().inspect(|()| stop_others.0 = None)
    });
    outcomes.into_iter().collect()
}

/// Does `work`, while another thread calls `tick` after each `interval` until the work ends or
/// `tick` gives false. The work is not begun if that thread cannot start.
pub(crate) fn with_ticks<T>(
    interval: Duration,
    mut tick: impl FnMut() -> bool + Send,
    work: impl FnOnce() -> T,
) -> Result<T, Error> {
    thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        let ticker = thread::Builder::new().spawn_scoped(scope, move || {
            while finished.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) && tick() {}
        });
        ticker.map_err(Error::no_thread)?;
        Ok(work())
    })
}

/// Starts work on a thread that nobody waits for.
pub(crate) fn in_background(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().spawn(work).map(drop)
}

/// A thread that does something after each interval, until this is dropped.
#[cfg(feature = "dataset")]
pub(crate) struct Ticker {
    _running: mpsc::Sender<()>,
}

#[cfg(feature = "dataset")]
impl Ticker {
    pub(crate) fn start(
        interval: Duration,
        mut tick: impl FnMut() + Send + 'static,
    ) -> io::Result<Self> {
        let (running, dropped) = mpsc::channel();
        in_background(move || {
            while dropped.recv_timeout(interval) == Err(RecvTimeoutError::Timeout) {
                tick();
            }
        })?;
        Ok(Self { _running: running })
    }
}

struct OnDrop<F: Fn()>(Option<F>);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0.iter().for_each(|action| action());
    }
}
