//! The join against the plain search, and its kernels against testing every pair.

mod kernels;
mod totals;
mod units;

use fastrand::Rng;

use super::Join;
use crate::board::{Size, Squares};
use crate::runtime::{Control, Workers};
use crate::simd::Backend;

fn size(n: usize) -> Size {
    Size::new(n).unwrap()
}

fn open(n: usize) -> Join {
    Join::new(size(n), &Squares::all(size(n)))
}

fn total(join: &Join, backend: Backend) -> u128 {
    join.total(
        Workers {
            backend,
            threads: 2,
        },
        &Control::new(),
    )
    .unwrap()
}

/// Each square is allowed with this chance.
fn random_squares(size: Size, chance: f64, random: &mut Rng) -> Squares {
    Squares::all(size)
        .places()
        .collect::<Vec<_>>()
        .into_iter()
        .filter(|_| random.f64() < chance)
        .collect()
}
