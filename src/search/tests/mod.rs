//! Sorting and ordering. The searches themselves are in `against_plain`.

mod against_plain;

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;

use itertools::{Itertools, iproduct};

use super::sort::{sort_keys, sorted};
use super::*;
use crate::board::Size;

#[test]
fn collected_solutions_are_sorted_even_when_they_share_their_first_rows() {
    let size = Size::new(13).unwrap();
    let all = crate::solutions(size).take(5000).collect_vec();
    let mut shuffled = all.clone();
    fastrand::Rng::with_seed(1).shuffle(&mut shuffled);
    assert!(
        all.windows(2)
            .any(|pair| pair[0].columns()[..8] == pair[1].columns()[..8])
    );
    assert_eq!(sorted(&shuffled, size.all_columns()), all);
}

#[test]
fn keys_are_sorted_even_when_they_share_their_first_rows() {
    let mut random = fastrand::Rng::with_seed(4);
    for (len, varying) in iproduct!(
        [0, 1, 399, 400, 5000],
        [u64::MAX, 0x0101_0100_0000_ffff, 0xff]
    ) {
        let mut keys = (0..len).map(|_| random.u64(..) & varying).collect_vec();
        let expected = keys.iter().copied().sorted().collect_vec();
        sort_keys(&mut keys, &mut Vec::new());
        assert_eq!(keys, expected);
    }
}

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
    assert!(most_waiting <= ordered::MOST_WAITING + 2 * THREADS);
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
            for piece in 1..3 * ordered::MOST_PIECES {
                reached.store(piece, SeqCst);
                queue.complete(piece).unwrap();
            }
        });
        while reached.load(SeqCst) < ordered::MOST_PIECES {
            thread::yield_now();
        }
        thread::sleep(std::time::Duration::from_millis(20));
        let ahead = reached.load(SeqCst);
        queue.complete(0).unwrap();
        ahead
    });
    assert_eq!(ahead, ordered::MOST_PIECES);
}
