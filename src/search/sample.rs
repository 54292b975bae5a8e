//! Times the search on random chunks, to foresee how long the whole of it takes.
//!
//! Timing its start would mislead: the first boards in order are up to a thousand times slower to
//! find than the average one.

use std::time::{Duration, Instant};

use super::chunk::{Chunk, Node, Region};
use super::lanes::LaneSearch;
use super::ones;
use crate::board::Size;
use crate::simd::Backend;

const PATIENCE: Duration = Duration::from_millis(40);

/// One thread's time for each solution. It is too low if the sample held none, as on very large boards.
pub(crate) fn seconds_per_solution(size: Size, backend: Backend) -> f64 {
    let (mut lanes, mut random) = (LaneSearch::new(backend), fastrand::Rng::with_seed(0));
    let (start, mut solutions) = (Instant::now(), 0);
    while start.elapsed() < PATIENCE {
        solutions += random_chunk(size, &mut random).map_or(0, |chunk| lanes.count(&chunk));
    }
    start.elapsed().as_secs_f64() / solutions.max(1) as f64
}

/// Walks down the tree at random, and fails at a dead end.
fn random_chunk(size: Size, random: &mut fastrand::Rng) -> Option<Chunk> {
    let mut node = Node::root(size, Region::Whole);
    loop {
        let safe = node.safe();
        let column = ones(safe).nth(random.usize(..safe.count_ones() as usize))?;
        node = node.child(column, Region::Whole)?;
        if let Some(chunk) = node.as_chunk() {
            return Some(chunk);
        }
    }
}
