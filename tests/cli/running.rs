//! Commands that go on while a test watches, or that run under limits.

#[cfg(target_os = "linux")]
mod memory;

use std::process::{Child, Stdio};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Once};
use std::thread::sleep;
use std::time::Duration;

use super::Scratch;

/// A command that is killed if its test fails.
pub struct Running(pub Child);

impl Running {
    pub fn start(scratch: &Scratch, arguments: &str) -> Self {
        heed_ctrl_c();
        Self(
            scratch
                .command(arguments)
                .stdout(Stdio::piped())
                .stderr(Stdio::piped())
                .spawn()
                .unwrap(),
        )
    }

    #[cfg(unix)]
    pub fn signal(&self, name: &str) {
        assert!(
            Scratch::new()
                .shell(&format!("kill -{name} {}", self.0.id()))
                .status
                .success()
        );
    }

    /// The signal by which it dies. An exit, with whatever status, is none.
    #[cfg(unix)]
    pub fn fatal_signal(&mut self) -> Option<i32> {
        self.status();
        std::os::unix::process::ExitStatusExt::signal(&self.0.wait().unwrap())
    }

    pub fn status(&mut self) -> Option<i32> {
        wait_until(|| self.0.try_wait().unwrap().is_some());
        self.0.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Tests that a script runs in the background ignore SIGINT, and so would the command. A handler is not inherited.
fn heed_ctrl_c() {
    static HANDLED: Once = Once::new();
    HANDLED.call_once(|| {
        let always = Arc::new(AtomicBool::new(true));
        signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, always)
            .unwrap();
    });
}

/// The limit only turns a hang into a failure.
pub fn wait_until(mut done: impl FnMut() -> bool) {
    for _ in 0..6000 {
        if done() {
            return;
        }
        sleep(Duration::from_millis(10));
    }
    panic!("it did not happen within a minute");
}
