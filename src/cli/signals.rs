//! Ctrl-C, SIGTERM and a closed terminal.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// A signal ends the process at once, even in a write that blocks, unless there are temporary files.
/// Then it is only noted, and the work is cancelled so that it can remove them.
pub struct Signals {
    exit_at_once: Arc<AtomicBool>,
    status: Arc<AtomicUsize>,
}

impl Signals {
    pub fn listen() -> Self {
        let signals = Self {
            exit_at_once: Arc::new(true.into()),
            status: Arc::default(),
        };
        // Where a handler cannot be set, the signal keeps its usual effect.
        for signal in [SIGINT, SIGTERM].into_iter().chain(hang_up()) {
            let status = 128 + signal;
            let _ = flag::register_conditional_shutdown(
                signal,
                status,
                Arc::clone(&signals.exit_at_once),
            );
            let _ = flag::register_usize(signal, Arc::clone(&signals.status), status as usize);
        }
        // With any handler, passing the limit on file sizes is a failed write and not sudden death.
        #[cfg(unix)]
        let _ = flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        signals
    }

    /// To be called before the first temporary file is made.
    pub fn wait_for_clean_up(&self) {
        self.exit_at_once.store(false, SeqCst);
    }

    /// The status to end with, if a signal has come.
    pub fn exit_status(&self) -> Option<u8> {
        Some(self.status.load(SeqCst) as u8).filter(|&status| status != 0)
    }
}

/// SIGHUP, unless it is ignored, since a handler would undo `nohup`. Only Linux tells that without `unsafe`.
fn hang_up() -> Option<i32> {
    const SIGHUP: i32 = 1;
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status
        .lines()
        .find_map(|line| line.strip_prefix("SigIgn:"))?;
    (u128::from_str_radix(ignored.trim(), 16).ok()? >> (SIGHUP - 1) & 1 == 0).then_some(SIGHUP)
}
