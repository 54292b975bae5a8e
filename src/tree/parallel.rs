//! Shares work out among threads.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::pieces::{Piece, Pieces};
use super::rules::Rules;
use super::task::{Task, spread};
use super::worker::TreeWorker;
use crate::runtime::Control;
use crate::runtime::{Workers, on_threads};

/// Tasks differ much in size, so each thread needs many for all to finish together.
const TASKS_A_THREAD: usize = 128;

impl Workers {
    /// Cuts the tasks up, and has `work` done on each part with its task's tag. Each thread adds to
    /// a result of its own.
    pub(crate) fn explore<T: Copy + Sync, R: Default + Send>(
        self,
        rules: &Rules,
        tasks: Vec<(Task, T)>,
        give_up: &(dyn Fn() -> bool + Sync),
        work: impl Fn(&mut TreeWorker, &Task, T, &mut R) + Sync,
    ) -> Vec<R> {
        let enough = if self.threads == 1 {
            0
        } else {
            TASKS_A_THREAD * self.threads.min(256)
        };
        let (tasks, next) = (spread(tasks, enough, rules), AtomicUsize::new(0));
        on_threads(self.threads.min(tasks.len()), || {
            let (mut worker, mut result) =
                (TreeWorker::new(rules, self.backend, give_up), R::default());
            while let Some((task, tag)) =
                tasks.get(next.fetch_add(1, Relaxed)).filter(|_| !give_up())
            {
                work(&mut worker, task, *tag, &mut result);
            }
            result
        })
    }
}

/// Hands the pieces of a listing to threads, in order, each as it becomes free.
pub(crate) struct PieceQueue<'a> {
    control: &'a Control,
    /// With the number of pieces handed out.
    pieces: Mutex<(Pieces, usize)>,
    dismissed: AtomicBool,
}

impl<'a> PieceQueue<'a> {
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
