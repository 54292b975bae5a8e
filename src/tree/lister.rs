//! Turns a piece of a listing into its solutions, in order.

use std::ops::Range;

use itertools::Itertools;

use super::decoder::Decoder;
use super::lanes::LaneSearch;
use super::pieces::Piece;
use super::rules::Rules;
use super::sort::sort_keys;
use crate::board::Solution;
use crate::error::Error;
use crate::expr::Verdicts;
use crate::simd::Backend;

/// So many whole solutions, with their classes, stay in the fastest cache.
const AT_ONCE: usize = 128;

/// The working memory for listing piece after piece.
pub(crate) struct Lister {
    lanes: LaneSearch,
    keys: Vec<u64>,
    scratch: Vec<u64>,
}

impl Lister {
    pub(crate) fn new(backend: Backend) -> Self {
        Self {
            lanes: LaneSearch::new(backend),
            keys: Vec::new(),
            scratch: Vec::new(),
        }
    }

    pub(crate) fn solve<'a>(&'a mut self, piece: &'a Piece, rules: &Rules) -> Found<'a> {
        self.keys.clear();
        let source = match piece {
            Piece::Chunk(chunk) => {
                self.lanes.list(chunk, rules, &mut self.keys);
                sort_keys(&mut self.keys, &mut self.scratch);
                Source::Chunk(Decoder::new(chunk))
            }
            Piece::Solved(solutions) => {
                self.keys.extend(0..solutions.len() as u64);
                Source::Solved(solutions)
            }
        };
        Found {
            keys: &mut self.keys,
            source,
        }
    }
}

/// A piece's solutions, which stay eight bytes each until they are asked for.
pub(crate) struct Found<'a> {
    keys: &'a mut Vec<u64>,
    source: Source<'a>,
}

/// What the keys stand for.
enum Source<'a> {
    Chunk(Decoder<'a>),
    /// A key is an index.
    Solved(&'a [Solution]),
}

impl Found<'_> {
    pub(crate) fn len(&self) -> usize {
        self.keys.len()
    }

    /// Drops the solutions that fail a test, and says where each of the others stood. Where the verdicts
    /// end with an error, all later solutions are dropped too.
    pub(crate) fn keep(
        &mut self,
        test: impl Fn(&[Solution]) -> Verdicts,
    ) -> (Vec<usize>, Result<(), Error>) {
        let (mut places, mut solutions) = (Vec::new(), Vec::new());
        let outcome = (0..self.len()).step_by(AT_ONCE).try_for_each(|start| {
            self.decode(start..self.len().min(start + AT_ONCE), &mut solutions);
            let (verdicts, outcome) = test(&solutions);
            let passed = verdicts.into_iter().positions(|passes| passes);
            places.extend(passed.map(|place| start + place));
            outcome
        });
        for (to, &from) in places.iter().enumerate() {
            self.keys[to] = self.keys[from];
        }
        self.keys.truncate(places.len());
        (places, outcome)
    }

    /// Drops the solutions that come before a board.
    pub(crate) fn start_at(&mut self, first: &Solution) {
        let (mut before, mut end, mut one) = (0, self.len(), Vec::new());
        while before < end {
            // Most pieces lie wholly after it, which their first solution shows.
            let middle = if before == 0 { 0 } else { (before + end) / 2 };
            self.decode(middle..middle + 1, &mut one);
            match one[0] < *first {
                true => before = middle + 1,
                false => end = middle,
            }
        }
        self.keys.drain(..before);
    }

    /// Makes `solutions` those in this range.
    pub(crate) fn decode(&self, range: Range<usize>, solutions: &mut Vec<Solution>) {
        let keys = &self.keys[range];
        match &self.source {
            Source::Solved(all) => {
                solutions.clear();
                solutions.extend(keys.iter().map(|&key| all[key as usize]));
            }
            Source::Chunk(decoder) => decoder.decode(keys, solutions),
        }
    }
}
