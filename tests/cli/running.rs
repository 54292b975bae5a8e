//! Commands that go on while a test watches.

use std::process::{Child, Stdio};
use std::thread::sleep;
use std::time::Duration;

use super::Scratch;

/// A command that is killed if its test fails.
pub struct Running(pub Child);

impl Running {
    pub fn start(scratch: &Scratch, arguments: &str) -> Self {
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
