//! How a long call runs, and how another thread cancels or watches it.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, OnceLock};

use super::memory::Needs;
use crate::error::Error;
use crate::simd::{Backend, Simd};

/// A handle on running work, whose clones all refer to the same work, and may go to other threads.
///
/// ```
/// use queens::{Control, Error, Search, Settings, Size};
///
/// let control = Control::new();
/// let settings = Settings::new().control(&control);
/// let outcome = Search::new(Size::new(20)?).for_each_batch(&settings, |_| {
///     if control.progress() >= 1000 {
///         control.cancel();
///     }
///     Ok(())
/// });
/// assert!(matches!(outcome, Err(Error::Cancelled)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    progress: Arc<AtomicU64>,
    /// The bits of an `f64`.
    work: Arc<AtomicU64>,
    is_over: Option<fn() -> bool>,
}

impl Control {
    /// A handle with no progress that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// A handle that also counts as cancelled while a function says so, for a program with no second
    /// thread, such as one in WebAssembly. The function is called often, and once true must stay so.
    ///
    /// ```
    /// use queens::{Control, Count, Error, Settings, Size};
    ///
    /// let settings = Settings::new().control(&Control::until(|| true));
    /// assert!(matches!(Count::new(Size::new(24)?).total(&settings), Err(Error::Cancelled)));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn until(is_over: fn() -> bool) -> Self {
        Self {
            is_over: Some(is_over),
            ..Self::default()
        }
    }

    /// Makes every call that uses this handle end soon with [`Error::Cancelled`], now or later.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// The boards listed or counted so far, by all calls that use this handle. A call adds about its
    /// [`Estimate::boards`](crate::Estimate::boards). The figure stops at `u64::MAX`.
    pub fn progress(&self) -> u64 {
        self.progress.load(Relaxed)
    }

    /// The cost of the units of work finished so far, by all calls that use this handle. A call adds
    /// its [`Estimate::work`](crate::Estimate::work). Where that is not zero, it shows the time left
    /// much better than [`progress`](Self::progress) does.
    pub fn work(&self) -> f64 {
        f64::from_bits(self.work.load(Relaxed))
    }

    /// Fails with [`Error::Cancelled`] once it is, for work of your own beside a call.
    pub fn check(&self) -> Result<(), Error> {
        if self.is_cancelled() {
            Err(Error::Cancelled)
        } else {
            Ok(())
        }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed) || self.is_over.is_some_and(|is_over| is_over())
    }

    pub(crate) fn advance(&self, boards: u64) {
        self.progress.fetch_add(boards, Relaxed);
    }

    /// Stops at the largest `u64`, which the solutions of size 29 pass.
    pub(crate) fn advance_widely(&self, boards: u128) {
        let boards = boards.try_into().unwrap_or(u64::MAX);
        let _ = self.progress.fetch_update(Relaxed, Relaxed, |before| {
            Some(before.saturating_add(boards))
        });
    }

    pub(crate) fn add_work(&self, work: f64) {
        let add = |before| Some((f64::from_bits(before) + work).to_bits());
        let _ = self.work.fetch_update(Relaxed, Relaxed, add);
    }
}

/// How a long call runs. No setting changes its result.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    threads: Option<NonZeroUsize>,
    simd: Simd,
    pub(crate) control: Control,
    /// Asking the system takes longer than a small count.
    cores: Arc<OnceLock<usize>>,
}

impl Settings {
    /// All cores, and the widest instruction set.
    pub fn new() -> Self {
        Self::default()
    }

    /// The most threads at work at once, the calling one included. Zero means one for each core.
    /// A call uses fewer where the memory or the system allows no more.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self {
            threads: NonZeroUsize::new(threads),
            ..self
        }
    }

    /// The instruction set to use. A call fails if the CPU lacks it.
    #[must_use]
    pub fn simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// The handle by which to cancel the call and watch its progress.
    #[must_use]
    pub fn control(self, control: &Control) -> Self {
        Self {
            control: control.clone(),
            ..self
        }
    }

    /// Fails, with the figures, unless a result of so many more bytes would fit in memory beside a search.
    pub fn check_memory(&self, bytes: u64) -> Result<(), Error> {
        self.check_room(Needs::LISTING.and_shared(bytes as f64))
    }

    pub(crate) fn thread_count(&self) -> usize {
        self.threads.map_or_else(|| self.cores(), NonZeroUsize::get)
    }

    /// The threads that really run at the same time.
    pub(crate) fn parallelism(&self) -> usize {
        self.thread_count().min(self.cores())
    }

    fn cores(&self) -> usize {
        let ask = || std::thread::available_parallelism().map_or(1, NonZeroUsize::get);
        *self.cores.get_or_init(ask)
    }

    /// As many of its threads as the memory has room for.
    pub(crate) fn workers(&self, needs: Needs) -> Result<Workers, Error> {
        let threads = needs.fit(self.thread_count());
        Ok(Workers {
            backend: self.backend()?,
            threads: threads.map_err(|short| short.refusal("even on one thread, this run"))?,
        })
    }

    /// Refuses work that could not run even on one thread.
    pub(crate) fn check_room(&self, needs: Needs) -> Result<(), Error> {
        self.clone().threads(1).workers(needs).map(drop)
    }

    /// For preparatory work, which is cancelled with the rest but keeps its progress apart.
    pub(crate) fn aside(&self) -> Self {
        let control = Control {
            cancelled: Arc::clone(&self.control.cancelled),
            is_over: self.control.is_over,
            ..Control::default()
        };
        self.clone().control(&control)
    }

    pub(crate) fn backend(&self) -> Result<Backend, Error> {
        self.simd.backend()
    }
}

/// The threads that a run gets, and their instruction set.
#[derive(Clone, Copy)]
pub(crate) struct Workers {
    pub(crate) backend: Backend,
    pub(crate) threads: usize,
}
