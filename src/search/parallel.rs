//! Shares work out among threads.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread;

use super::control::Control;
use super::explorer::Explorer;
use super::pieces::{Piece, Pieces};
use super::rules::Rules;
use super::task::{Task, spread};
use crate::simd::Backend;

/// Tasks differ much in size, so each thread needs many for all to finish together.
const TASKS_A_THREAD: usize = 128;

/// Runs `work` on this thread and on `threads - 1` others, and gives what each returned.
pub(crate) fn on_threads<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        // If the system grants fewer threads, those that it did grant do all the work.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        let mut results = vec![work()];
        for other in others {
            results.push(
                other
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            );
        }
        results
    })
}

/// The same for work whose threads wait for each other: one that fails or panics calls `stop`.
pub(crate) fn try_on_threads<E: Send>(
    threads: usize,
    work: impl Fn() -> Result<(), E> + Sync,
    stop: impl Fn() + Sync,
) -> Result<(), E> {
    let outcomes = on_threads(threads, || {
        let mut stop_others = OnDrop(Some(&stop));
        work().inspect(|()| stop_others.0 = None)
    });
    outcomes.into_iter().collect()
}

struct OnDrop<F: Fn()>(Option<F>);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        self.0.iter().for_each(|action| action());
    }
}

/// Threads that share a search in no particular order.
#[derive(Clone, Copy)]
pub(crate) struct Crew {
    pub(crate) backend: Backend,
    pub(crate) threads: usize,
}

impl Crew {
    /// Cuts the tasks up, and has `work` done on each part with its task's tag. Each thread adds to
    /// a result of its own.
    pub(crate) fn explore<T: Copy + Sync, R: Default + Send>(
        self,
        rules: &Rules,
        tasks: Vec<(Task, T)>,
        give_up: &(dyn Fn() -> bool + Sync),
        work: impl Fn(&mut Explorer, &Task, T, &mut R) + Sync,
    ) -> Vec<R> {
        let enough = if self.threads == 1 {
            0
        } else {
            TASKS_A_THREAD * self.threads.min(256)
        };
        let (tasks, next) = (spread(tasks, enough, rules), AtomicUsize::new(0));
        on_threads(self.threads.min(tasks.len()), || {
            let (mut explorer, mut result) =
                (Explorer::new(rules, self.backend, give_up), R::default());
            while let Some((task, tag)) =
                tasks.get(next.fetch_add(1, Relaxed)).filter(|_| !give_up())
            {
                work(&mut explorer, task, *tag, &mut result);
            }
            result
        })
    }
}

/// Hands the pieces of a listing to threads, in order, each as it becomes free.
pub(crate) struct Team<'a> {
    control: &'a Control,
    /// With the number of pieces handed out.
    pieces: Mutex<(Pieces, usize)>,
    dismissed: AtomicBool,
}

impl<'a> Team<'a> {
    pub(crate) fn new(pieces: Pieces, control: &'a Control) -> Self {
        Self {
            control,
            pieces: Mutex::new((pieces, 0)),
            dismissed: AtomicBool::new(false),
        }
    }

    /// The next piece and its number, unless the work is finished, dismissed or cancelled.
    pub(crate) fn next_piece(&self) -> Option<(usize, Piece)> {
        let (pieces, handed_out) = &mut *self.pieces.lock().ok()?;
        let piece =
            pieces.next_unless(&|| self.dismissed.load(Relaxed) || self.control.is_cancelled())?;
        *handed_out += 1;
        Some((*handed_out - 1, piece))
    }

    /// Hands out no more pieces.
    pub(crate) fn dismiss(&self) {
        self.dismissed.store(true, Relaxed);
    }
}
