//! The terminal while an animation has it.

use std::io::{self, Write, stdout};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

/// The spare screen, with no cursor, and with long lines cut off so that nothing scrolls.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE: &str = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";
const HOME: &str = "\x1b[H";
const CLEAR_LINE: &str = "\x1b[K";
const CLEAR_BELOW: &str = "\x1b[J";

/// Dropping the screen puts the terminal back as it was.
pub(super) struct Screen {
    /// The signal of Ctrl-Z or Ctrl-\ if one is waiting, and else zero.
    held_signal: Arc<AtomicUsize>,
}

impl Screen {
    pub(super) fn enter() -> io::Result<Self> {
        let held_signal = Arc::default();
        #[cfg(unix)]
        for signal in crate::cli::signals::not_ignored(&[
            signal_hook::consts::SIGTSTP,
            signal_hook::consts::SIGQUIT,
        ]) {
            signal_hook::flag::register_usize(signal, Arc::clone(&held_signal), signal as usize)?;
        }
        let screen = Self { held_signal };
        send(ENTER).map(|()| screen)
    }

    pub(super) fn show(&self, lines: &[String]) -> io::Result<()> {
        let text = lines.join(&format!("{CLEAR_LINE}\r\n"));
        send(&format!("{HOME}{text}{CLEAR_LINE}{CLEAR_BELOW}"))
    }

    /// Hands the terminal back, and lets a held signal have its usual effect. If the process goes on
    /// after that, it says so, and the screen is blank.
    pub(super) fn pass_signal_on(&self) -> io::Result<bool> {
        let signal = self.held_signal.swap(0, SeqCst);
        if signal != 0 {
            send(LEAVE)?;
            signal_hook::low_level::emulate_default_handler(signal as i32)?;
            send(ENTER)?;
        }
        Ok(signal != 0)
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        let _ = send(LEAVE);
    }
}

fn send(text: &str) -> io::Result<()> {
    let mut out = stdout().lock();
    out.write_all(text.as_bytes())?;
    out.flush()
}
