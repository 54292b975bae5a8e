//! The terminal while an animation has it.

use std::io::{self, Write, stdout};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

/// The spare screen, with no cursor, and with long lines cut off so that nothing scrolls.
const ENTER: &str = "\x1b[?1049h\x1b[?25l\x1b[?7l";
const LEAVE: &str = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l";
const HOME: &str = "\x1b[H";
const CLEAR_LINE: &str = "\x1b[K";
const CLEAR_BELOW: &str = "\x1b[J";

/// Dropping it puts the terminal back as it was.
pub struct Screen {
    /// Set by Ctrl-Z.
    #[cfg_attr(not(unix), expect(dead_code))]
    is_suspended: Arc<AtomicBool>,
}

impl Screen {
    pub fn enter() -> io::Result<Self> {
        let is_suspended = Arc::default();
        #[cfg(unix)]
        signal_hook::flag::register(signal_hook::consts::SIGTSTP, Arc::clone(&is_suspended))?;
        let screen = Self { is_suspended };
        send(ENTER).map(|()| screen)
    }

    pub fn show(&self, lines: &[String]) -> io::Result<()> {
        let text = lines.join(&format!("{CLEAR_LINE}\r\n"));
        send(&format!("{HOME}{text}{CLEAR_LINE}{CLEAR_BELOW}"))
    }

    /// After Ctrl-Z, it hands the terminal back until the process is continued.
    pub fn suspend_if_asked(&self) -> io::Result<()> {
        #[cfg(unix)]
        if self
            .is_suspended
            .swap(false, std::sync::atomic::Ordering::SeqCst)
        {
            send(LEAVE)?;
            signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
            send(ENTER)?;
        }
        Ok(())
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
