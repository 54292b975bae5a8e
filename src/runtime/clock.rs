//! The clock.

use std::time::{Duration, Instant};

/// Measures the time since its start, by a clock that never goes back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(Instant);

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self(Instant::now())
    }

    pub(crate) fn elapsed(self) -> Duration {
        self.0.elapsed()
    }
}

/// A time of day, as files have. Two machines' need not agree.
#[cfg(feature = "dataset")]
pub(crate) type Timestamp = std::time::SystemTime;

#[cfg(feature = "dataset")]
pub(crate) fn now() -> Timestamp {
    Timestamp::now()
}

#[cfg(feature = "dataset")]
pub(crate) fn sleep(duration: Duration) {
    std::thread::sleep(duration);
}
