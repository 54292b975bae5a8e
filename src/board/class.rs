//! Canonical forms. A listing needs one for every row, so this is written for speed.
//!
//! An image's columns are the solution's own or its transpose's, read forwards or backwards, and
//! mirrored or not. So the first eight rows of all eight images cost four loads, as 64-bit numbers
//! that compare as the images do. Unless two tie, which takes a nearly symmetric board, the smallest
//! of them decides, and only that image is built. No branch depends on the board.

use std::hint::select_unpredictable;

use super::{MAX_SIZE, Solution, Symmetry};

/// The rows that one 64-bit word holds.
const WORD: usize = 8;

/// Where a solution stands in its class.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Class {
    pub(crate) canonical: Solution,
    /// The first symmetry that turns the canonical form into the solution.
    pub(crate) from_canonical: Symmetry,
    pub(crate) orbit_size: u8,
}

impl Class {
    #[inline]
    pub(crate) fn of(solution: &Solution) -> Self {
        if solution.size().get() >= WORD {
            let images = Images::of(solution);
            if let Some(symmetry) = images.clearly_smallest() {
                return Self {
                    canonical: images.build(symmetry),
                    from_canonical: symmetry.inverse(),
                    orbit_size: 8,
                };
            }
        }
        Self::by_definition(solution)
    }

    #[inline]
    pub(crate) fn is_canonical(&self) -> bool {
        self.from_canonical == Symmetry::Identity
    }

    #[cold]
    fn by_definition(solution: &Solution) -> Self {
        let mut class = Self {
            canonical: *solution,
            from_canonical: Symmetry::Identity,
            orbit_size: 8,
        };
        let mut unchanged_by = 0;
        for symmetry in Symmetry::ALL {
            let source = solution.apply(symmetry.inverse());
            unchanged_by += u8::from(source == *solution);
            if source < class.canonical {
                (class.canonical, class.from_canonical) = (source, symmetry);
            }
        }
        class.orbit_size /= unchanged_by;
        class
    }
}

/// The eight images of a solution with at least eight rows.
struct Images<'a> {
    solution: &'a Solution,
    transposed: [u8; MAX_SIZE],
}

impl<'a> Images<'a> {
    #[inline(always)]
    fn of(solution: &'a Solution) -> Self {
        let mut transposed = [0; MAX_SIZE];
        for (row, &column) in solution.columns().iter().enumerate() {
            transposed[usize::from(column - 1) % MAX_SIZE] = row as u8 + 1;
        }
        Self {
            solution,
            transposed,
        }
    }

    /// Eight columns of an image from `row` on, the first in the highest byte.
    #[inline(always)]
    fn word(&self, symmetry: Symmetry, row: usize) -> u64 {
        let (steps, n) = (symmetry.steps(), self.solution.size().get());
        let source =
            select_unpredictable(steps.transpose, &self.transposed, self.solution.padded());
        let start = select_unpredictable(steps.flip_top_bottom, n - WORD - row, row);
        let bytes = *source[start..]
            .first_chunk()
            .expect("the word lies on the board");
        let word = select_unpredictable(
            steps.flip_top_bottom,
            u64::from_le_bytes(bytes),
            u64::from_be_bytes(bytes),
        );
        // Every column is at most n, so no byte borrows from its neighbour.
        let mirrored = u64::from_ne_bytes([n as u8 + 1; WORD]) - word;
        select_unpredictable(steps.flip_left_right, mirrored, word)
    }

    /// The symmetry whose image is smaller than every other within its first eight rows.
    #[inline(always)]
    fn clearly_smallest(&self) -> Option<Symmetry> {
        // The symmetry's number replaces the last row's low bits, so that one minimum finds both.
        let mut keys = [0; 8];
        for symmetry in Symmetry::ALL {
            keys[symmetry as usize] = self.word(symmetry, 0) & !7 | symmetry as u64;
        }
        let smallest = keys.into_iter().fold(u64::MAX, u64::min);
        let ties = keys.into_iter().filter(|key| key ^ smallest < 8).count();
        (ties == 1).then_some(Symmetry::ALL[smallest as usize % 8])
    }

    #[inline(always)]
    fn build(&self, symmetry: Symmetry) -> Solution {
        let mut image = *self.solution;
        let last = image.size().get() - WORD;
        // The last word overlaps the one before it, unless n is a multiple of eight.
        for row in (0..last).step_by(WORD).chain([last]) {
            image.padded_mut()[row..row + WORD]
                .copy_from_slice(&self.word(symmetry, row).to_be_bytes());
        }
        image
    }
}
