//! Canonical forms. A listing needs one for every row, so this is written for speed.
//!
//! An image's columns are the solution's own or its transpose's, read forwards or backwards, and
//! mirrored or not. So the first eight rows of all eight images cost four loads, as 64-bit numbers
//! that compare as the images do. Unless two tie, which takes a nearly symmetric board, the smallest
//! of them decides, and only that image is built. No branch depends on the board.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use itertools::izip;

use super::{Solution, Symmetry, ones};

/// The rows that one 64-bit word holds.
const WORD: usize = 8;
/// The boards that go through each step together.
const GROUP: usize = 16;

/// Where a solution stands in its class.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Class {
    pub(crate) canonical: Solution,
    /// The first symmetry that turns the canonical form into the solution.
    pub(crate) from_canonical: Symmetry,
    pub(crate) orbit_size: u8,
}

impl Class {
    pub(crate) fn of(solution: &Solution) -> Self {
        let (mut class, mut transposed) = (Self::unsettled(solution), [0; 256]);
        transpose(solution, &mut transposed);
        class.settle(Images {
            solution,
            transposed: &transposed,
        });
        class
    }

    /// Much faster than `of` on each. Reading a word just after writing its bytes stalls the
    /// processor, so each step is taken for many boards before the next.
    pub(crate) fn of_each(solutions: &[Solution]) -> Vec<Self> {
        let mut classes: Vec<Self> = solutions.iter().map(Self::unsettled).collect();
        let mut transposed = [[0; 256]; GROUP];
        for (solutions, classes) in solutions.chunks(GROUP).zip(classes.chunks_mut(GROUP)) {
            izip!(solutions, &mut transposed)
                .for_each(|(solution, into)| transpose(solution, into));
            for (solution, transposed, class) in izip!(solutions, &transposed, classes) {
                class.settle(Images {
                    solution,
                    transposed,
                });
            }
        }
        classes
    }

    #[inline]
    pub(crate) fn is_canonical(&self) -> bool {
        self.from_canonical == Symmetry::Identity
    }

    #[inline(always)]
    fn unsettled(solution: &Solution) -> Self {
        Self {
            canonical: *solution,
            from_canonical: Symmetry::Identity,
            orbit_size: 8,
        }
    }

    #[inline(always)]
    fn settle(&mut self, images: Images) {
        match images.clearly_smallest() {
            Some(symmetry) => {
                images.write(symmetry, &mut self.canonical);
                self.from_canonical = symmetry.inverse();
            }
            None if images.solution.size().get() < WORD => {
                *self = Self::by_definition(images.solution)
            }
            None => self.settle_tie(&images),
        }
    }

    /// Compares whole images. A listing of symmetric boards comes here for every row.
    #[inline(never)]
    fn settle_tie(&mut self, images: &Images) {
        let starts = Symmetry::ALL.map(|symmetry| images.word(symmetry.inverse(), 0));
        let least = starts.into_iter().fold(u64::MAX, u64::min);
        let rivals = (0..starts.len()).fold(0, |all, place| {
            all | u64::from(starts[place] == least) << place
        });
        let mut rivals = ones(rivals).map(|place| Symmetry::ALL[place]);
        let (mut smallest, mut ties) = (rivals.next().expect("one start is the least"), 1);
        for rival in rivals {
            match images.compare(rival.inverse(), smallest.inverse()) {
                Ordering::Less => (smallest, ties) = (rival, 1),
                Ordering::Equal => ties += 1,
                Ordering::Greater => {}
            }
        }
        images.write(smallest.inverse(), &mut self.canonical);
        (self.from_canonical, self.orbit_size) = (smallest, 8 / ties);
    }

    #[cold]
    fn by_definition(solution: &Solution) -> Self {
        let mut class = Self::unsettled(solution);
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

/// Each column's row, by column from 1. Any byte is an index, so there is nothing to check.
type Rows = [u8; 256];

#[inline(always)]
fn transpose(solution: &Solution, into: &mut Rows) {
    // The zeros after the board land on the unused index 0.
    for (word, columns) in solution.words().enumerate() {
        for (row, &column) in columns.iter().enumerate() {
            into[usize::from(column)] = (word * WORD + row + 1) as u8;
        }
    }
}

/// The eight images of a solution.
struct Images<'a> {
    solution: &'a Solution,
    transposed: &'a Rows,
}

impl Images<'_> {
    /// Eight columns of an image from `row` on, the first in the highest byte.
    #[inline(always)]
    fn word(&self, symmetry: Symmetry, row: usize) -> u64 {
        let (steps, n) = (symmetry.steps(), self.solution.size().get());
        let transposed = self.transposed[1..].first_chunk().expect("a board fits");
        let source = select_unpredictable(steps.transpose, transposed, self.solution.padded());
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
        if self.solution.size().get() < WORD {
            return None;
        }
        // The symmetry's number replaces the last row's low bits, so that one minimum finds both.
        let (mut smallest, mut runner_up) = (u64::MAX, u64::MAX);
        for symmetry in Symmetry::ALL {
            let key = self.word(symmetry, 0) & !7 | symmetry as u64;
            let larger = select_unpredictable(key < smallest, smallest, key);
            smallest = select_unpredictable(key < smallest, key, smallest);
            runner_up = select_unpredictable(larger < runner_up, larger, runner_up);
        }
        (smallest ^ runner_up >= 8).then_some(Symmetry::ALL[smallest as usize % 8])
    }

    #[inline(always)]
    fn compare(&self, a: Symmetry, b: Symmetry) -> Ordering {
        let last = self.solution.size().get() - WORD;
        let mut row = 0;
        loop {
            let (own, other) = (self.word(a, row), self.word(b, row));
            if own != other || row == last {
                return own.cmp(&other);
            }
            row = last.min(row + WORD);
        }
    }

    #[inline(always)]
    fn write(&self, symmetry: Symmetry, image: &mut Solution) {
        let last = self.solution.size().get() - WORD;
        let mut put = |row: usize| {
            image.padded_mut()[row..row + WORD]
                .copy_from_slice(&self.word(symmetry, row).to_be_bytes())
        };
        // The last word overlaps the one before it, unless n is a multiple of eight.
        put(0);
        (1..last.div_ceil(WORD)).for_each(|word| put(word * WORD));
        put(last);
    }
}
