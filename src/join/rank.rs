//! Uses the symmetries to count only some of the cells.
//!
//! A cell is white's set on each of the four axes. The cell's rank is that of its set of even rows. Of a
//! cell's images, only those of the highest rank are counted, and they share the weight of all.
//! An image's even rows come from a single axis, so the cells to count are a box for each set of even rows.
//!
//! A set and its reverse have one rank. Where a flip merely reverses an axis, as on an odd board,
//! the lower of the two sets stands for both.

use std::cmp::Reverse;
use std::ops::Add;

use super::board::{Axis, Quarters};
use super::quarter::{Set, shifted};
use crate::board::{Symmetry, ones};

/// Weights are in these parts of one, since any number of images up to 8 may tie.
pub(super) const PARTS: u32 = 840;

/// White's queens, then the variance and the pattern of the heavy colour's lines. Any order would
/// give the right total. This one does not tell moved sets apart, so that twins are counted together,
/// and it gives the most cells to the closest rows, which have the most twins.
type Rank = (u32, Reverse<u32>, Set);

fn rank(board: &Quarters, white: Set) -> Rank {
    let lines = board.share(
        board.heavy(white.count_ones() as usize),
        Axis::rows(0),
        white,
    );
    let (sum, squares) = ones(lines.into()).fold((0, 0), |(sum, squares), line| {
        (sum + line, squares + line * line)
    });
    let variance = lines.count_ones() * squares as u32 - (sum * sum) as u32;
    (
        white.count_ones(),
        Reverse(variance),
        shifted(lines).min(shifted(lines.reverse_bits())),
    )
}

/// What sets add to the weight of their cell. The weight classes of its four sets add up to the cell's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct WeightClass(u8);

impl WeightClass {
    /// A cell has up to 8 images that tie for the highest rank, and up to 2 sets that could have
    /// stood for their reverse, but are their own.
    pub(super) const COUNT: usize = 9 * 3;
    pub(super) const USUAL: Self = Self(0);

    fn new(ties: u8, is_own_reverse: bool) -> Self {
        Self(ties + 9 * u8::from(is_own_reverse))
    }

    #[inline(always)]
    pub(super) fn index(self) -> usize {
        self.0.into()
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    /// Those of all classes. One that no cell has gets anything.
    pub(super) fn weights(board: &Quarters) -> [u16; Self::COUNT] {
        let halved = [Axis::rows(0), Axis::columns(0)].map(|axis| u8::from(is_halved(board, axis)));
        std::array::from_fn(|index| match Self(index as u8) {
            Self(code) if code % 9 == 0 || code / 9 > halved[0] + halved[1] => 0,
            class => class
                .weight(board)
                .try_into()
                .expect("840 · 8 · 4 is below 2¹⁶"),
        })
    }

    /// Of a whole cell, in `PARTS`.
    pub(super) fn weight(self, board: &Quarters) -> u32 {
        let halved = [Axis::rows(0), Axis::columns(0)].map(|axis| u8::from(is_halved(board, axis)));
        let doublings = halved[0] + halved[1] - self.0 / 9;
        (PARTS * board.symmetries.len() as u32 / u32::from(self.0 % 9)) << doublings
    }
}

impl Add for WeightClass {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

/// One of white's sets on an axis.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ranked {
    pub(super) white: Set,
    /// The highest rank among the images whose even rows come from this set, if any do.
    pub(super) highest: Option<Rank>,
    /// The images that have it.
    images: u8,
    is_own_reverse: bool,
}

impl Ranked {
    /// Nothing for a set that others stand for.
    pub(super) fn new(board: &Quarters, axis: Axis, white: Set) -> Option<Self> {
        let symmetries = board.symmetries.iter();
        let images =
            symmetries.filter_map(|&symmetry| even_rows_of_image(board, symmetry, axis, white));
        let ranks = images.map(|image| rank(board, image));
        let highest = ranks.clone().max();
        let reverse = is_halved(board, axis).then(|| board.reverse(axis, white));
        let is_outranked = axis == Axis::rows(0) && highest > Some(rank(board, white));
        (!is_outranked && reverse.is_none_or(|reverse| white <= reverse)).then(|| Self {
            white,
            highest,
            images: ranks.filter(|&rank| Some(rank) == highest).count() as u8,
            is_own_reverse: reverse == Some(white),
        })
    }

    /// In a cell on those even rows.
    pub(super) fn weight_class(&self, even_rows: &Self) -> WeightClass {
        let ties = if self.highest == even_rows.highest {
            self.images
        } else {
            0
        };
        WeightClass::new(ties, self.is_own_reverse)
    }
}

/// Whether only the lower of a set and its reverse is counted. The symmetry that allows it for the
/// columns must leave the rows alone, lest it undo their choice.
fn is_halved(board: &Quarters, axis: Axis) -> bool {
    let reversing: &[_] = match axis.is_columns {
        true => &[Symmetry::FlipLeftRight],
        false => &[Symmetry::FlipTopBottom, Symmetry::Rotate180],
    };
    board.is_odd()
        && axis.parity == 0
        && reversing
            .iter()
            .any(|symmetry| board.symmetries.contains(symmetry))
}

/// White's even rows after a symmetry, if they come from this axis.
fn even_rows_of_image(board: &Quarters, symmetry: Symmetry, axis: Axis, white: Set) -> Option<Set> {
    // On an even board a flip changes the parity of the lines, and so the colour of the squares.
    let (steps, is_even) = (symmetry.steps(), !board.is_odd());
    let source = Axis {
        is_columns: steps.transpose,
        parity: usize::from(is_even && steps.flip_top_bottom),
    };
    let swaps_colours = is_even && steps.flip_top_bottom != steps.flip_left_right;
    let set = if swaps_colours {
        white ^ board.all(axis)
    } else {
        white
    };
    (axis == source).then(|| {
        if steps.flip_top_bottom {
            board.reverse(axis, set)
        } else {
            set
        }
    })
}
