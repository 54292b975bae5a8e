//! The library, as a program that depends on it sees it.

mod published;
mod search;
mod symmetry;

use proptest::test_runner::{Config, RngSeed};

fn size(n: usize) -> queens::Size {
    queens::Size::new(n).unwrap()
}

/// The same cases on every run.
fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(8),
        failure_persistence: None,
        ..Config::default()
    }
}
