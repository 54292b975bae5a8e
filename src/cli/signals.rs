//! Ctrl-C, SIGTERM and a closed terminal.

use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::consts::signal::*;
use signal_hook::{flag, low_level};

#[cfg(unix)]
const ENDING: &[i32] = &[SIGHUP, SIGINT, SIGTERM];
#[cfg(not(unix))]
const ENDING: &[i32] = &[SIGINT, SIGTERM];

/// A signal ends the process at once, even in a write that blocks, unless there are temporary files.
/// Then it is only noted, and the work is cancelled so that it can remove them.
pub(super) struct Signals {
    end_at_once: Arc<AtomicBool>,
    caught: Arc<AtomicUsize>,
}

impl Signals {
    pub(super) fn listen() -> Self {
        let signals = Self {
            end_at_once: Arc::new(true.into()),
            caught: Arc::default(),
        };
        // Where a handler cannot be set, the signal keeps its usual effect.
        for signal in not_ignored(ENDING) {
            let at_once = Arc::clone(&signals.end_at_once);
            let _ = match can_die() {
                true => flag::register_conditional_default(signal, at_once),
                false => flag::register_conditional_shutdown(signal, 128 + signal, at_once),
            };
            let _ = flag::register_usize(signal, Arc::clone(&signals.caught), signal as usize);
        }
        // With any handler, passing the limit on file sizes is a failed write and not sudden death.
        #[cfg(unix)]
        let _ = flag::register(SIGXFSZ, Arc::<AtomicBool>::default());
        signals
    }

    /// To be called before the first temporary file is made.
    pub(super) fn wait_for_clean_up(&self) {
        self.end_at_once.store(false, SeqCst);
    }

    /// The status that a shell will report, if a signal has come.
    pub(super) fn exit_status(&self) -> Option<u8> {
        self.caught().map(|signal| 128 + signal as u8)
    }

    /// Dies by the signal, if one has come. A shell takes any exit for a sign that the command
    /// dealt with Ctrl-C, and goes on with its loop or script.
    pub(super) fn pass_on(&self) -> Option<ExitCode> {
        if let Some(signal) = self.caught().filter(|_| can_die()) {
            let _ = low_level::emulate_default_handler(signal);
        }
        self.exit_status().map(ExitCode::from)
    }

    fn caught(&self) -> Option<i32> {
        Some(self.caught.load(SeqCst) as i32).filter(|&signal| signal != 0)
    }
}

/// The first process of a container is immune to the signals that it sends itself.
fn can_die() -> bool {
    cfg!(unix) && std::process::id() != 1
}

/// A handler for any other would undo `nohup`, `trap '' INT` or a script's `&`.
pub(super) fn not_ignored(signals: &[i32]) -> Vec<i32> {
    let asked = ask_linux(signals).or_else(|| ask_a_shell(signals));
    asked.unwrap_or_else(|| signals.into())
}

fn ask_linux(signals: &[i32]) -> Option<Vec<i32>> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let ignored = status
        .lines()
        .find_map(|line| line.strip_prefix("SigIgn:"))?;
    let ignored = u128::from_str_radix(ignored.trim(), 16).ok()?;
    let is_heeded = |&signal: &i32| ignored >> (signal - 1) & 1 == 0;
    Some(signals.iter().copied().filter(is_heeded).collect())
}

/// By POSIX, a shell cannot trap what its parent ignores.
const TRAPS: &str = r#"for signal; do trap "echo $signal" "$signal"; kill "-$signal" $$; done"#;

/// Elsewhere there is no other way to learn it without `unsafe`.
fn ask_a_shell(signals: &[i32]) -> Option<Vec<i32>> {
    let asked = std::process::Command::new("/bin/sh")
        .args(["-c", TRAPS, "sh"])
        .args(signals.iter().map(i32::to_string))
        .output();
    let said = asked.ok().filter(|output| output.status.success())?.stdout;
    let said = String::from_utf8(said).ok()?;
    said.lines().map(|line| line.parse().ok()).collect()
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn a_shell_tells_which_signals_are_ignored() {
        let traps = |ignore: &str| {
            let script = format!("{ignore} exec /bin/sh -c \"$0\" sh {SIGTERM} {SIGALRM}");
            let mut shell = std::process::Command::new("/bin/sh");
            shell.args(["-c", &script, TRAPS]).output().unwrap().stdout
        };
        assert_eq!(traps("trap '' TERM;"), format!("{SIGALRM}\n").as_bytes());
        assert_eq!(ask_a_shell(&[SIGTERM]), Some(vec![SIGTERM]));
    }
}
