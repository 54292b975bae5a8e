//! Sorts what the searches find out of order.

use crate::board::{Solution, ones};

/// Each pass sorts by three rows.
const DIGIT_BITS: u32 = 12;
const DIGITS: usize = 1 << DIGIT_BITS;
/// Below this, clearing the radix sort's counters costs more than comparing keys.
const FEW: usize = 400;

/// Two radix passes order the keys by their first six rows. Few solutions share those, so an
/// insertion sort has almost nothing left to move.
pub(super) fn sort_keys(keys: &mut [u64], scratch: &mut Vec<u64>) {
    if keys.len() < FEW {
        return keys.sort_unstable();
    }
    scratch.resize(keys.len(), 0);
    distribute(keys, scratch, u64::BITS - 2 * DIGIT_BITS);
    distribute(scratch, keys, u64::BITS - DIGIT_BITS);
    // One sweep with no branch settles the pairs, which would otherwise be mispredicted below.
    let mut largest = keys[0];
    for at in 1..keys.len() {
        (keys[at - 1], largest) = (largest.min(keys[at]), largest.max(keys[at]));
    }
    keys[keys.len() - 1] = largest;
    for end in 1..keys.len() {
        let (key, mut at) = (keys[end], end);
        while at > 0 && keys[at - 1] > key {
            keys[at] = keys[at - 1];
            at -= 1;
        }
        keys[at] = key;
    }
}

/// A stable counting sort by the digit at `shift`.
#[inline(always)]
fn distribute(from: &[u64], to: &mut [u64], shift: u32) {
    let digit = |key: u64| (key >> shift) as usize % DIGITS;
    // A chunk is cut to hold thousands of solutions, far below 2^32.
    let mut places = [0_u32; DIGITS];
    for &key in from {
        places[digit(key)] += 1;
    }
    let mut before = 0;
    for place in &mut places {
        before += std::mem::replace(place, before);
    }
    for &key in from {
        let place = &mut places[digit(key)];
        to[*place as usize] = key;
        *place += 1;
    }
}

/// The most solutions that `sorted` takes.
pub(super) const MOST_SOLUTIONS: usize = 1 << 16;

/// Puts solutions in order that differ only in `open_rows`. Comparing whole boards is slow, so
/// they are sorted by a word: eight of those rows, and under them the solution's index.
pub(super) fn sorted(solutions: &[Solution], open_rows: u64) -> Vec<Solution> {
    assert!(solutions.len() <= MOST_SOLUTIONS);
    let rows: Vec<_> = ones(open_rows).take(8).collect();
    let key = |(index, solution): (usize, &Solution)| {
        let start = rows.iter().fold(0, |key, &row| {
            key << 6 | u64::from(solution.padded()[row] - 1)
        });
        start << 16 | index as u64
    };
    let board = |&key: &u64| &solutions[usize::from(key as u16)];
    let mut keys: Vec<_> = solutions.iter().enumerate().map(key).collect();
    keys.sort_unstable();
    for alike in keys.chunk_by_mut(|a, b| a >> 16 == b >> 16) {
        alike.sort_unstable_by_key(board);
    }
    keys.iter().map(board).copied().collect()
}
