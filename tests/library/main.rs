//! The library, as a program that depends on it sees it.

mod count;
mod errors;
mod expression;
mod input;
mod instance;
#[cfg(feature = "jobs")]
mod job;
mod layout;
mod properties;
mod published;
mod puzzle;
mod round_trip;
mod sample;
mod search;
mod selection;
mod sequences;
mod solve;
mod strategy;
mod symmetry;
mod values;
#[cfg(feature = "web")]
mod web;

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

fn matching(expression: &str) -> queens::Selection {
    queens::Selection::new().matching(expression).unwrap()
}

fn count(n: usize, selection: &queens::Selection) -> queens::Count {
    queens::Count::new(size(n)).select(selection).unwrap()
}

fn total(n: usize, selection: &queens::Selection) -> u128 {
    count(n, selection).total(&queens::Settings::new()).unwrap()
}

/// A search's batches, end to end.
fn batched(search: &queens::Search, settings: &queens::Settings) -> Vec<queens::Solution> {
    let mut all = Vec::new();
    let keep = |batch: &[queens::Solution]| {
        all.extend_from_slice(batch);
        Ok::<(), queens::Error>(())
    };
    search.for_each_batch(settings, keep).unwrap();
    all
}
