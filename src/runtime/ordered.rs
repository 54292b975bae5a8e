//! Puts what threads make of their pieces back in order, in bounded memory.

use std::collections::VecDeque;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::threads::try_on_threads;

/// The most items in the queue. At about 64 KiB an item, this bounds a listing's memory.
const MOST_WAITING: usize = 128;
/// The most pieces in the queue. Those with no solution have no item, but still take a slot.
const MOST_PIECES: usize = 1 << 14;

/// Makes an item of each number below `len` on several threads, and consumes the items in order. The
/// error is that of the first item that has one.
pub(crate) fn map_in_order<T: Send, E: Send>(
    len: usize,
    threads: usize,
    make: impl Fn(usize) -> Result<T, E> + Sync,
    mut consume: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let next = AtomicUsize::new(0);
    let queue = InOrder::new(|item: Result<T, E>| consume(item?));
    let work = || {
        while let Some(number) = Some(next.fetch_add(1, Relaxed)).filter(|&own| own < len) {
            queue.push(number, make(number))?;
            queue.complete(number)?;
        }
        Ok(())
    };
    let stop = || {
        next.store(len, Relaxed);
        queue.close();
    };
    try_on_threads(threads.min(len), work, stop)
}

/// Hands items to a consumer in the order of their pieces.
///
/// The consumer has no thread of its own, which would have to be woken for every item and would
/// compete with the workers for a core. Whichever worker finds the next item ready consumes it.
pub(crate) struct InOrder<T, C> {
    queue: Gate<Queue<T, C>>,
}

struct Queue<T, C> {
    /// The number of the first piece that is not yet wholly consumed.
    front: usize,
    /// From that piece on.
    pieces: VecDeque<Slot<T>>,
    waiting: usize,
    /// Taken by the thread that is consuming.
    consumer: Option<C>,
}

struct Slot<T> {
    items: VecDeque<T>,
    complete: bool,
}

impl<T, C> Queue<T, C> {
    fn slot(&mut self, piece: usize) -> &mut Slot<T> {
        let place = piece - self.front;
        while self.pieces.len() <= place {
            self.pieces.push_back(Slot {
                items: VecDeque::new(),
                complete: false,
            });
        }
        &mut self.pieces[place]
    }

    fn next_ready(&mut self) -> Option<T> {
        loop {
            let slot = self.pieces.front_mut()?;
            if let Some(item) = slot.items.pop_front() {
                self.waiting -= 1;
                return Some(item);
            }
            if !slot.complete {
                return None;
            }
            self.pieces.pop_front();
            self.front += 1;
        }
    }
}

impl<T, E, C: FnMut(T) -> Result<(), E>> InOrder<T, C> {
    pub(crate) fn new(consumer: C) -> Self {
        Self {
            queue: Gate::new(Queue {
                front: 0,
                pieces: VecDeque::new(),
                waiting: 0,
                consumer: Some(consumer),
            }),
        }
    }

    /// Adds a piece's next item. The error is the consumer's, on this item or on another.
    pub(crate) fn push(&self, piece: usize, item: T) -> Result<(), E> {
        // The front piece must get through a full queue, or nothing could ever leave it.
        let has_room = |queue: &Queue<T, C>| {
            queue.waiting < MOST_WAITING || piece == queue.front && queue.consumer.is_some()
        };
        let Some(mut state) = self.queue.enter(has_room) else {
            return Ok(());
        };
        state.inner.slot(piece).items.push_back(item);
        state.inner.waiting += 1;
        self.consume_ready(piece, state)
    }

    /// Says that a piece has no more items.
    pub(crate) fn complete(&self, piece: usize) -> Result<(), E> {
        let Some(mut state) = self.queue.enter(|queue| piece < queue.front + MOST_PIECES) else {
            return Ok(());
        };
        state.inner.slot(piece).complete = true;
        self.consume_ready(piece, state)
    }

    /// Drops whatever comes from now on, and frees the threads that wait.
    pub(crate) fn close(&self) {
        self.queue.close();
    }

    /// Consumes what is ready, unless another thread is doing so. `piece` is the caller's own.
    fn consume_ready<'a>(
        &'a self,
        piece: usize,
        mut state: Entered<'a, Queue<T, C>>,
    ) -> Result<(), E> {
        let Some(mut consumer) = state.inner.consumer.take() else {
            return Ok(());
        };
        let front = state.inner.front;
        let mut consumed = false;
        while let Some(item) = state.inner.next_ready() {
            // Waking every sleeper for every free place would cost more than the work.
            let half_empty = state.inner.waiting == MOST_WAITING / 2;
            self.queue.leave(state, half_empty);
            consumer(item)?;
            let Some(again) = self.queue.enter(|_| true) else {
                return Ok(());
            };
            (state, consumed) = (again, true);
        }
        state.inner.consumer = Some(consumer);
        // The thread with the front piece may have fallen asleep, and must go on.
        let front_may_sleep =
            (consumed || state.inner.front != front) && state.inner.front != piece;
        self.queue.leave(state, front_may_sleep);
        Ok(())
    }
}

/// Running totals over the pieces, which tell each piece where its solutions stand in the whole.
pub(crate) struct RunningTotals<const N: usize> {
    /// With the number of the next piece to be added.
    totals: Gate<(usize, [u64; N])>,
}

impl<const N: usize> RunningTotals<N> {
    pub(crate) fn new() -> Self {
        Self {
            totals: Gate::new((0, [0; N])),
        }
    }

    /// Waits for all earlier pieces, adds this one's counts, and gives the totals before it.
    pub(crate) fn add(&self, piece: usize, counts: [usize; N]) -> Option<[u64; N]> {
        let mut state = self.totals.enter(|&(next, _)| next == piece)?;
        let (_, before) = state.inner;
        state.inner = (
            piece + 1,
            std::array::from_fn(|i| before[i] + counts[i] as u64),
        );
        self.totals.leave(state, true);
        Some(before)
    }

    /// Frees the threads that wait, with nothing.
    pub(crate) fn close(&self) {
        self.totals.close();
    }
}

/// A lock that admits a thread when a condition holds, until it is closed.
struct Gate<S> {
    state: Mutex<Gated<S>>,
    changed: Condvar,
}

struct Gated<S> {
    inner: S,
    closed: bool,
    sleepers: usize,
}

type Entered<'a, S> = MutexGuard<'a, Gated<S>>;

impl<S> Gate<S> {
    fn new(inner: S) -> Self {
        Self {
            state: Mutex::new(Gated {
                inner,
                closed: false,
                sleepers: 0,
            }),
            changed: Condvar::new(),
        }
    }

    fn enter(&self, admits: impl Fn(&S) -> bool) -> Option<Entered<'_, S>> {
        let mut state = self.state.lock().ok()?;
        state.sleepers += 1;
        state = self
            .changed
            .wait_while(state, |state| !state.closed && !admits(&state.inner))
            .ok()?;
        state.sleepers -= 1;
        (!state.closed).then_some(state)
    }

    fn leave(&self, state: Entered<'_, S>, wake: bool) {
        // Waking costs a system call even when nobody sleeps.
        let anyone_sleeps = state.sleepers > 0;
        drop(state);
        if wake && anyone_sleeps {
            self.changed.notify_all();
        }
    }

    fn close(&self) {
        self.state
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .closed = true;
        self.changed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering::SeqCst;
    use std::thread;

    use itertools::Itertools;

    use super::*;

    #[test]
    fn items_come_out_in_order_and_few_wait_behind_a_slow_consumer() {
        const THREADS: usize = 6;
        let items_of = |piece: usize| [0, 1, 300, 7, 0, 40][piece % 6];
        let (next_piece, made, mut seen) = (AtomicUsize::new(0), AtomicUsize::new(0), Vec::new());
        let mut most_waiting = 0;
        let queue = InOrder::new(|item| {
            most_waiting = most_waiting.max(made.load(SeqCst) - seen.len());
            thread::yield_now();
            seen.push(item);
            Ok::<(), ()>(())
        });
        let work = || {
            for piece in std::iter::repeat_with(|| next_piece.fetch_add(1, SeqCst))
                .take_while(|&piece| piece < 600)
            {
                for item in 0..items_of(piece) {
                    made.fetch_add(1, SeqCst);
                    queue.push(piece, (piece, item)).unwrap();
                }
                queue.complete(piece).unwrap();
            }
        };
        thread::scope(|scope| (0..THREADS).for_each(|_| drop(scope.spawn(work))));
        drop(queue);
        assert!(most_waiting <= MOST_WAITING + 2 * THREADS);
        assert_eq!(
            seen,
            (0..600)
                .flat_map(|piece| (0..items_of(piece)).map(move |item| (piece, item)))
                .collect_vec()
        );
    }

    #[test]
    fn empty_pieces_wait_for_a_slow_one_and_then_go_on() {
        let (queue, reached) = (InOrder::new(|(): ()| Ok::<(), ()>(())), AtomicUsize::new(0));
        let ahead = thread::scope(|scope| {
            scope.spawn(|| {
                for piece in 1..3 * MOST_PIECES {
                    reached.store(piece, SeqCst);
                    queue.complete(piece).unwrap();
                }
            });
            while reached.load(SeqCst) < MOST_PIECES {
                thread::yield_now();
            }
            thread::sleep(std::time::Duration::from_millis(20));
            let ahead = reached.load(SeqCst);
            queue.complete(0).unwrap();
            ahead
        });
        assert_eq!(ahead, MOST_PIECES);
    }
}
