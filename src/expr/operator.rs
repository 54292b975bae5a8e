//! Comparisons, and arithmetic on 64-bit whole numbers as Python does it.

use std::cmp::Ordering;

/// Whether it holds if the left side is less than, equal to or greater than the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Comparison([bool; 3]);

impl Comparison {
    pub(super) const EQUAL: Self = Self([false, true, false]);
    pub(super) const UNEQUAL: Self = Self([true, false, true]);
    pub(super) const LESS: Self = Self([true, false, false]);
    pub(super) const AT_MOST: Self = Self([true, true, false]);
    pub(super) const GREATER: Self = Self([false, false, true]);
    pub(super) const AT_LEAST: Self = Self([false, true, true]);

    pub(super) fn holds(self, ordering: Ordering) -> bool {
        self.0[(ordering as i8 + 1) as usize]
    }

    pub(super) fn negated(self) -> Self {
        Self(self.0.map(|holds| !holds))
    }

    /// For the two sides changed round.
    pub(super) fn swapped(self) -> Self {
        let [less, equal, greater] = self.0;
        Self([greater, equal, less])
    }

    pub(super) fn needs_order(self) -> bool {
        self.0[0] != self.0[2]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    /// Rounds down.
    Divide,
    /// Has the sign of the divisor.
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
}

/// Why an operation has no result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Undefined {
    Overflow,
    ZeroDivisor,
    NegativePower,
}

impl Operator {
    #[inline]
    pub(super) fn apply(self, a: i64, b: i64) -> Result<i64, Undefined> {
        // Rust rounds towards zero, which is one too high where the signs differ.
        let is_above = || a.wrapping_rem(b) != 0 && (a < 0) != (b < 0);
        let result = match self {
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::Divide | Self::Remainder if b == 0 => return Err(Undefined::ZeroDivisor),
            Self::Divide => a.checked_div(b).map(|rough| rough - i64::from(is_above())),
            Self::Remainder => Some(a.wrapping_rem(b) + if is_above() { b } else { 0 }),
            Self::Power if b < 0 => return Err(Undefined::NegativePower),
            // From 64 on, only whether the exponent is odd can matter.
            Self::Power => a.checked_pow(b.min(64 + b % 2) as u32),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Gcd => gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().ok(),
        };
        result.ok_or(Undefined::Overflow)
    }
}

fn gcd(mut a: u64, mut b: u64) -> u64 {
    while b != 0 {
        (a, b) = (b, a % b);
    }
    a
}
