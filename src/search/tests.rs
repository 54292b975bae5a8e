//! Every fast search against the plain one, on every back end that this machine can run.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::thread;

use itertools::{Itertools, iproduct};

use super::chunk::{Chunk, MAX_OPEN, Node};
use super::plain::completions;
use super::sort::sort_keys;
use super::*;
use crate::board::tests::a_solution_of_every_size;
use crate::board::{Size, Solution, Symmetry};
use crate::simd::Backend;

fn sizes(largest: usize) -> impl Iterator<Item = Size> + Clone {
    (1..=largest).map(|n| Size::new(n).unwrap())
}

fn list(lister: &mut Lister, chunk: &Chunk, canonical_only: bool) -> Vec<Solution> {
    let (mut found, mut solutions) = (lister.solve(chunk), Vec::new());
    if canonical_only {
        found.keep_canonical();
    }
    found.decode(0..found.len(), &mut solutions);
    solutions
}

fn list_region(size: Size, region: Region, backend: Backend) -> Vec<Solution> {
    let (mut chunks, mut lister) = (Chunks::new(size, region), Lister::new(backend));
    let chunks = std::iter::from_fn(|| chunks.next_unless(|| false));
    chunks
        .flat_map(|chunk| list(&mut lister, &chunk, region == Region::NearlyCanonical))
        .collect()
}

#[test]
fn each_region_lists_what_the_plain_search_finds_there() {
    for size in sizes(11) {
        let all = plain_solutions(size).collect_vec();
        let those =
            |keep: &dyn Fn(&Solution) -> bool| all.iter().copied().filter(keep).collect_vec();
        let left = those(&|solution| usize::from(solution.columns()[0]) <= size.get().div_ceil(2));
        let canonical = those(&|solution| {
            Symmetry::ALL
                .iter()
                .all(|&symmetry| *solution <= solution.apply(symmetry))
        });
        let regions = [
            (Region::Whole, &all),
            (Region::LeftHalf, &left),
            (Region::NearlyCanonical, &canonical),
        ];
        for (backend, (region, expected)) in iproduct!(Backend::testable().collect_vec(), regions) {
            assert_eq!(
                &list_region(size, region, backend),
                expected,
                "size {size}, {region:?}, {backend:?}"
            );
        }
    }
}

/// The chunks on the way down to a solution, from the largest to the one with no open row.
fn chunks_towards(solution: &Solution) -> impl Iterator<Item = Chunk> {
    let mut node = Node::root(solution.size(), Region::Whole);
    solution.columns().iter().filter_map(move |&column| {
        node = node
            .child(usize::from(column - 1), Region::Whole)
            .expect("no prefix of a solution is pruned");
        node.as_chunk()
    })
}

#[test]
fn chunks_of_every_shape_at_every_size_match_the_plain_search() {
    // One working memory serves all, so that what a chunk leaves behind would show in the next.
    let mut searches = Backend::testable()
        .map(|backend| (backend, Lister::new(backend), LaneSearch::new(backend)))
        .collect_vec();
    let mut shapes = Vec::new();
    for solution in a_solution_of_every_size(2) {
        // The plain search is slow on the largest chunks, so only the sizes at some boundary have them.
        let has_all = [16, 17, 25, 32, 33, 64].contains(&solution.size().get());
        for chunk in chunks_towards(&solution).filter(|chunk| has_all || chunk.open_rows <= 12) {
            let top = &solution.columns()[..solution.size().get() - chunk.open_rows];
            let expected = completions(solution.size(), top).collect_vec();
            assert!(expected.contains(&solution));
            for (backend, lister, lanes) in &mut searches {
                assert_eq!(
                    list(lister, &chunk, false),
                    expected,
                    "below {top:?}, {backend:?}"
                );
                assert_eq!(
                    lanes.count(&chunk),
                    expected.len() as u64,
                    "below {top:?}, {backend:?}"
                );
            }
            shapes.push(chunk.open_rows);
        }
    }
    assert_eq!(
        shapes.into_iter().sorted().dedup().collect_vec(),
        (0..=MAX_OPEN).collect_vec()
    );
}

#[test]
fn pruning_keeps_the_canonical_form_of_every_size() {
    for solution in a_solution_of_every_size(3) {
        let (form, region) = (solution.canonical(), Region::NearlyCanonical);
        let last =
            form.columns()
                .iter()
                .try_fold(Node::root(form.size(), region), |node, &column| {
                    (node.safe() >> (column - 1) & 1 == 1)
                        .then(|| node.child(usize::from(column - 1), region))?
                });
        assert!(last.is_some(), "{form}");
    }
}

#[test]
fn pruning_leaves_little_but_canonical_forms() {
    let (mut chunks, mut lanes) = (
        Chunks::new(Size::new(12).unwrap(), Region::NearlyCanonical),
        LaneSearch::new(Backend::widest()),
    );
    let found: u64 = std::iter::from_fn(|| chunks.next_unless(|| false))
        .map(|chunk| lanes.count(&chunk))
        .sum();
    assert!((1787..2200).contains(&found), "{found} of 14200");
}

#[test]
fn symmetric_counts_match_the_plain_search() {
    for size in sizes(12) {
        let all = plain_solutions(size).collect_vec();
        for (turn, symmetry) in [
            (Turn::Half, Symmetry::Rotate180),
            (Turn::Quarter, Symmetry::Rotate90),
        ] {
            let expected = all
                .iter()
                .filter(|solution| solution.apply(symmetry) == **solution)
                .count();
            assert_eq!(
                count_symmetric(size, turn, &Control::new()).unwrap(),
                expected as u128,
                "size {size}, {turn:?}"
            );
        }
    }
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
    let items_of = |chunk: usize| [0, 1, 300, 7, 0, 40][chunk % 6];
    let (next_chunk, made, mut seen) = (AtomicUsize::new(0), AtomicUsize::new(0), Vec::new());
    let mut most_waiting = 0;
    let queue = InOrder::new(|item| {
        most_waiting = most_waiting.max(made.load(SeqCst) - seen.len());
        thread::yield_now();
        seen.push(item);
        Ok::<(), ()>(())
    });
    let work = || {
        for chunk in std::iter::repeat_with(|| next_chunk.fetch_add(1, SeqCst))
            .take_while(|&chunk| chunk < 600)
        {
            for item in 0..items_of(chunk) {
                made.fetch_add(1, SeqCst);
                queue.push(chunk, (chunk, item)).unwrap();
            }
            queue.complete(chunk).unwrap();
        }
    };
    thread::scope(|scope| (0..THREADS).for_each(|_| drop(scope.spawn(work))));
    drop(queue);
    assert!(most_waiting <= ordered::MOST_WAITING + 2 * THREADS);
    assert_eq!(
        seen,
        (0..600)
            .flat_map(|chunk| (0..items_of(chunk)).map(move |item| (chunk, item)))
            .collect_vec()
    );
}

#[test]
fn empty_chunks_wait_for_a_slow_one_and_then_go_on() {
    let (queue, reached) = (InOrder::new(|(): ()| Ok::<(), ()>(())), AtomicUsize::new(0));
    let ahead = thread::scope(|scope| {
        scope.spawn(|| {
            for chunk in 1..3 * ordered::MOST_CHUNKS {
                reached.store(chunk, SeqCst);
                queue.complete(chunk).unwrap();
            }
        });
        while reached.load(SeqCst) < ordered::MOST_CHUNKS {
            thread::yield_now();
        }
        thread::sleep(std::time::Duration::from_millis(20));
        let ahead = reached.load(SeqCst);
        queue.complete(0).unwrap();
        ahead
    });
    assert_eq!(ahead, ordered::MOST_CHUNKS);
}
