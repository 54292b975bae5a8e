//! Long calls: without the GIL, stopped by Ctrl-C, and with progress.
//!
//! Only the calling thread ever touches Python, and no pool of threads is kept, so a child can call after a fork.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::OnceLock;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use queens::{Control, Error, Estimate, Settings};

use crate::errors::{Failure, Result};

const TICK: Duration = Duration::from_millis(50);
/// As much as a main thread has, which the deepest expressions need.
const STACK: usize = 8 << 20;

/// How a call runs.
#[derive(FromPyObject)]
pub struct Run {
    threads: usize,
    simd: String,
    /// Takes the share that is done, if that is known, and the boards so far.
    report: Option<Py<PyAny>>,
}

/// One call's settings, and what is known of its length.
pub struct Call {
    pub settings: Settings,
    pub control: Control,
    shows_progress: bool,
    estimate: OnceLock<Estimate>,
}

impl Call {
    /// An estimate is made only if someone will see it.
    pub fn expect(&self, estimate: impl FnOnce(&Settings) -> std::result::Result<Estimate, Error>) {
        if let Some(Ok(found)) = self.shows_progress.then(|| estimate(&self.settings)) {
            self.estimate.get_or_init(|| found);
        }
    }

    /// For work that adds 1 to the control's.
    pub fn expect_one_unit(&self) {
        let mut estimate = Estimate::default();
        estimate.work = 1.0;
        self.expect(|_| Ok(estimate));
    }

    fn share_done(&self) -> Option<f64> {
        let estimate = self.estimate.get()?;
        let share = match estimate.work > 0.0 {
            true => self.control.work() / estimate.work,
            false => self.control.progress() as f64 / estimate.boards.max(1.0),
        };
        Some(share.min(1.0))
    }
}

impl Run {
    pub fn call(&self) -> Result<Call> {
        let control = Control::new();
        let settings = Settings::new()
            .threads(self.threads)
            .simd(self.simd.parse()?);
        Ok(Call {
            settings: settings.control(&control),
            control,
            shows_progress: self.report.is_some(),
            estimate: OnceLock::new(),
        })
    }

    /// Does the work on a thread of its own, while this one heeds signals.
    pub fn run<T: Send>(
        &self,
        python: Python,
        work: impl FnOnce(&Call) -> Result<T> + Send,
    ) -> Result<T> {
        let call = &self.call()?;
        python.detach(|| {
            thread::scope(|scope| {
                let (sender, receiver) = mpsc::channel();
                let work = move || drop(sender.send(guarded(|| work(call))));
                worker().spawn_scoped(scope, work).map_err(PyErr::from)?;
                let outcome = self.wait(call, &receiver);
                call.control.cancel();
                outcome?.expect("the work sends its outcome")
            })
        })
    }

    /// The next item, or nothing once the sender is gone. The GIL must not be held.
    pub fn wait<T>(&self, call: &Call, receiver: &Receiver<T>) -> Result<Option<T>> {
        loop {
            match receiver.recv_timeout(TICK) {
                Ok(item) => return Ok(Some(item)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) => Python::attach(|python| self.tick(python, call))?,
            }
        }
    }

    pub fn tick(&self, python: Python, call: &Call) -> PyResult<()> {
        python.check_signals()?;
        if let Some(report) = &self.report {
            report.call1(python, (call.share_done(), call.control.progress()))?;
        }
        Ok(())
    }
}

pub fn worker() -> thread::Builder {
    thread::Builder::new().stack_size(STACK)
}

/// A panic becomes an error that `except Exception` catches.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    let fault = || {
        PyRuntimeError::new_err("a fault in queens, which should be reported: see standard error")
    };
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(Failure(fault())))
}
