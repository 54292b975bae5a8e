//! Shares the pieces of a listing out among threads.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::pieces::{Piece, Pieces};
use crate::runtime::Control;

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
