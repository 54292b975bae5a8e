//! The join against the plain search, and its kernels against testing every pair.

mod kernels;
mod totals;
mod units;

use fastrand::Rng;

use super::Join;
use super::rank::PARTS;
use super::worker::Worker;
use crate::board::{Size, Squares};
use crate::runtime::{Control, share_out};
use crate::simd::Backend;

fn size(n: usize) -> Size {
    Size::new(n).unwrap()
}

fn open(n: usize) -> Join {
    Join::new(size(n), &Squares::all(size(n)))
}

/// On two threads, by the scheduler's queue.
fn total(join: &Join, backend: Backend) -> u128 {
    let (numbers, control) = (Vec::from_iter(0..join.units.len()), Control::new());
    let each = share_out(&numbers, Some(join), 2, |own| {
        let mut worker = Worker::new(join, backend, &control);
        own.map(|number| worker.count(&join.units.get(number)))
            .sum::<u128>()
    });
    let parts: u128 = each.into_iter().sum();
    assert_eq!(parts % u128::from(PARTS), 0);
    parts / u128::from(PARTS)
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
