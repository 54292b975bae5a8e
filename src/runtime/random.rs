//! Random numbers that do not depend on which thread draws them.

/// SplitMix64's step. Stored splits depend on it, so it must never change.
#[inline]
pub(crate) fn mix(state: u64) -> u64 {
    let state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let state = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let state = (state ^ state >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    state ^ state >> 31
}

/// One of any number of unrelated seeds that follow from one.
#[inline]
pub(crate) fn seed_of(seed: u64, number: u64) -> u64 {
    mix(mix(seed) ^ number)
}

/// The generator of that seed.
pub(crate) fn stream(seed: u64, number: u64) -> fastrand::Rng {
    fastrand::Rng::with_seed(seed_of(seed, number))
}

/// Takes one of the set bits, each with the same chance. There must be one.
#[inline(always)]
pub(crate) fn any_bit(mut bits: u64, random: &mut fastrand::Rng) -> usize {
    for _ in 0..random.u32(..bits.count_ones()) {
        bits &= bits - 1;
    }
    bits.trailing_zeros() as usize
}

/// The generator's own shuffle gives another order where addresses have 32 bits.
pub(crate) fn shuffle<T>(items: &mut [T], mut random: fastrand::Rng) {
    for last in 1..items.len() {
        items.swap(last, random.u64(..=last as u64) as usize);
    }
}
