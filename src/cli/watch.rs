//! Watches long work from a second thread: shows its progress, warns if it would take days, and
//! passes signals on.

use std::io::{self, Write};
use std::sync::OnceLock;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressDrawTarget, ProgressStyle};
use itertools::Itertools;

use super::output::pipe_is_closed;
use super::session::Session;
use crate::{Control, Error, Estimate, Settings};

const TICK: Duration = Duration::from_millis(40);
/// Work that is over sooner needs neither a bar nor an estimate.
const SHORT: Duration = Duration::from_millis(400);
const LONG_SILENCE: Duration = Duration::from_secs(1);
/// The places that the bar can be at.
const STEPS: u64 = 10_000;
/// With so many times the boards that were foreseen, the sample has missed some, and the work is not nearly done.
const REFUTED: f64 = 1.25;
const DAY: f64 = 86_400.0;
const YEAR: f64 = 365.25 * DAY;
/// About what a disk or a pipe takes, in bytes a second.
const WRITE_SPEED: f64 = 5e8;

pub(super) struct Watch<'a> {
    pub(super) session: &'a Session,
    pub(super) estimate: &'a (dyn Fn(&Settings) -> Result<Estimate, Error> + Sync),
    /// False where rows scroll past on the terminal.
    pub(super) bar: bool,
    /// What to say if the very first solution is long in coming.
    pub(super) if_nothing_yet: Option<&'a str>,
    /// Whether to end as soon as nobody reads standard output.
    pub(super) piped: bool,
}

impl<'a> Watch<'a> {
    /// For work of unknown length.
    pub(super) fn unseen(session: &'a Session, piped: bool) -> Self {
        Self {
            session,
            estimate: &|_| Ok(Estimate::default()),
            bar: false,
            if_nothing_yet: None,
            piped,
        }
    }

    /// For work that adds 1 to the control's.
    pub(super) fn of_one_unit(session: &'a Session, piped: bool) -> Self {
        Self {
            estimate: &|_| {
                Ok(Estimate {
                    work: 1.0,
                    ..Estimate::default()
                })
            },
            bar: true,
            ..Self::unseen(session, piped)
        }
    }

    /// `work` must suspend the bar while it prints. The work is not begun if nothing could pass Ctrl-C on to it.
    pub(super) fn over<T>(
        &self,
        work: impl FnOnce(&ProgressBar) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let (bar, before) = (&ProgressBar::hidden(), self.session.control.progress());
        thread::scope(|scope| {
            let (_working, finished) = mpsc::channel::<()>();
            let watcher = thread::Builder::new().spawn_scoped(scope, move || {
                self.follow(bar, before, || {
                    finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout)
                });
                bar.finish_and_clear();
            });
            watcher.map_err(Error::no_thread)?;
            work(bar)
        })
    }

    /// An estimate can take seconds, so it has a thread of its own, and is dropped if the work ends first.
    /// `before` is the progress of earlier work.
    fn follow(&self, bar: &ProgressBar, before: u64, still_working: impl Fn() -> bool) {
        let (session, start) = (self.session, Instant::now());
        let (estimate, estimating) = (OnceLock::new(), Control::new());
        let mut take_estimate = Some(|| {
            if let Ok(found) = (self.estimate)(&session.settings.clone().control(&estimating)) {
                warning(&found).inspect(|warning| session.note(warning));
                if self.bar {
                    show(bar);
                }
                estimate.get_or_init(|| found);
            }
        });
        let mut if_nothing_yet = self.if_nothing_yet;
        thread::scope(|scope| {
            while still_working() {
                if session.signals.exit_status().is_some() {
                    session.control.cancel();
                }
                if self.piped && pipe_is_closed() {
                    std::process::exit(0);
                }
                let done = session.control.progress() - before;
                if let Some(work) =
                    take_estimate.take_if(|_| !session.quiet && start.elapsed() > SHORT)
                {
                    // The run does as well without an estimate.
                    let _ = thread::Builder::new().spawn_scoped(scope, work);
                }
                if let Some(estimate) = estimate.get() {
                    let share = share_done(session.control.work(), done, estimate);
                    bar.set_position((share * STEPS as f64) as u64);
                    let boards = (done > 0).then(|| format!("  {} boards", HumanCount(done)));
                    let left = time_left(share, start.elapsed(), estimate);
                    bar.set_message(boards.into_iter().chain(left).join(","));
                }
                if let Some(note) =
                    if_nothing_yet.take_if(|_| done == 0 && start.elapsed() > LONG_SILENCE)
                {
                    bar.suspend(|| session.note(note));
                }
            }
            estimating.cancel();
        });
    }
}

/// A writer that takes the bar away while it writes, since both may go to one terminal.
pub(super) struct Behind<'a, W>(pub(super) &'a ProgressBar, pub(super) W);

impl<W: Write> Write for Behind<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let Self(bar, out) = self;
        let whole = || out.write_all(bytes).and_then(|()| out.flush());
        bar.suspend(whole).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The bar is drawn only if stderr is a terminal.
fn show(bar: &ProgressBar) {
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%{msg}");
    bar.set_style(style.expect("the template is valid"));
    bar.set_length(STEPS);
    bar.set_draw_target(ProgressDrawTarget::stderr_with_hz(8));
}

/// By the cost of the finished units where there are units, and else by the boards found.
fn share_done(work: f64, boards: u64, estimate: &Estimate) -> f64 {
    let share = if estimate.work > 0.0 {
        work / estimate.work
    } else if boards as f64 > REFUTED * estimate.boards {
        boards as f64 / estimate.most_boards.max(estimate.boards).max(1.0)
    } else {
        boards as f64 / estimate.boards.max(1.0)
    };
    share.min(1.0)
}

fn time_left(share: f64, elapsed: Duration, estimate: &Estimate) -> Option<String> {
    // The first boards are the slowest to find, so at the start the forecast is the better guess.
    let has_settled = share > 0.01;
    let seconds = if has_settled {
        elapsed.as_secs_f64() * (1.0 - share) / share
    } else {
        seconds(estimate)
    };
    (has_settled || seconds >= 1.0).then(|| format!(" about {} left", in_words(seconds)))
}

fn warning(estimate: &Estimate) -> Option<String> {
    let seconds = seconds(estimate);
    (seconds >= DAY).then(|| {
        format!(
            "this run would take about {}; it goes on, and Ctrl-C stops it",
            in_words(seconds)
        )
    })
}

fn seconds(estimate: &Estimate) -> f64 {
    estimate.seconds + estimate.bytes / WRITE_SPEED
}

pub(super) fn in_words(seconds: f64) -> String {
    let (days, years) = (seconds / DAY, seconds / YEAR);
    match days {
        _ if seconds < 1.5 => "a second".into(),
        ..1.0 => HumanDuration(Duration::from_secs_f64(seconds)).to_string(),
        ..10.0 => format!("{days:.1} days"),
        ..1000.0 => format!("{days:.0} days"),
        _ if years < 1e6 => format!("{years:.0} years"),
        _ => format!("10^{:.0} years", years.log10()),
    }
}

#[cfg(test)]
mod tests {
    use crate::{Count, Size};

    use super::*;

    #[test]
    fn a_join_is_done_by_its_cost_and_not_by_its_boards() {
        let (control, count) = (Control::new(), Count::new(Size::new(16).unwrap()));
        let mut estimate = count.estimate(&Settings::new()).unwrap();
        count.total(&Settings::new().control(&control)).unwrap();
        estimate.work *= 4.0;
        let share = share_done(control.work(), control.progress(), &estimate);
        assert!((share - 0.25).abs() < 1e-9, "{share}");
        let left = time_left(0.25, Duration::from_secs(600), &estimate);
        assert_eq!(left.as_deref(), Some(" about 30 minutes left"));
    }

    #[test]
    fn a_match_that_was_not_foreseen_does_not_fill_the_bar() {
        let estimate = Estimate {
            most_boards: 8000.0,
            ..Estimate::default()
        };
        assert_eq!(share_done(0.0, 8, &estimate), 0.001);
    }
}
