//! Independent guesses at a sum, and how far their mean may be from it.

use std::ops::Add;

/// The standard errors that hold 95% of the means of 32 guesses or more.
const CONFIDENCE: f64 = 2.04;
/// A kind of guess that is drawn three times on average is missed altogether once in twenty.
const MISSED: f64 = 3.0;
/// Fewer guesses above zero do not show how large one can be.
const ENOUGH_HITS: u64 = 32;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Guesses {
    count: u64,
    /// Those above zero.
    pub(crate) hits: u64,
    sum: f64,
    squares: f64,
    pub(crate) largest: f64,
}

impl Guesses {
    pub(crate) fn push(&mut self, guess: f64) {
        *self = *self
            + Self {
                count: 1,
                hits: (guess > 0.0).into(),
                sum: guess,
                squares: guess * guess,
                largest: guess,
            };
    }

    pub(crate) fn mean(&self) -> f64 {
        self.sum / self.count.max(1) as f64
    }

    pub(crate) fn has_enough_hits(&self) -> bool {
        self.hits >= ENOUGH_HITS
    }

    /// Of one guess.
    pub(crate) fn variance(&self) -> f64 {
        let deviations = (self.squares - self.sum * self.mean()).max(0.0);
        deviations / (self.count.max(2) - 1) as f64
    }

    /// Half the width of a 95% interval, judged by the spread of these guesses alone.
    pub(crate) fn spread(&self) -> f64 {
        CONFIDENCE * (self.variance() / self.count.max(1) as f64).sqrt()
    }

    /// With so many guesses in all, of which the new ones are zero.
    pub(crate) fn among(self, count: u64) -> Self {
        Self { count, ..self }
    }

    /// The same, with room for a kind of guess that was never drawn, and is at most so large.
    pub(crate) fn error(&self, ceiling: f64) -> f64 {
        self.spread() + MISSED * ceiling / self.count.max(1) as f64
    }
}

impl Add for Guesses {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            count: self.count + other.count,
            hits: self.hits + other.hits,
            sum: self.sum + other.sum,
            squares: self.squares + other.squares,
            largest: self.largest.max(other.largest),
        }
    }
}

impl FromIterator<f64> for Guesses {
    fn from_iter<I: IntoIterator<Item = f64>>(guesses: I) -> Self {
        let mut all = Self::default();
        guesses.into_iter().for_each(|guess| all.push(guess));
        all
    }
}
