//! The clock.

use std::time::{Duration, Instant};

/// Bare WebAssembly has no clock. No result depends on one, so there every measured time is zero.
const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Measures the time since its start, by a clock that never goes back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub(crate) fn start() -> Self {
        Self(HAS_CLOCK.then(Instant::now))
    }

    pub(crate) fn elapsed(self) -> Duration {
        self.0.map_or(Duration::ZERO, |start| start.elapsed())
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
