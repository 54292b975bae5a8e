//! The few vector operations that the kernels need, and the run-time choice of instruction set.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
mod backend;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
#[allow(unsafe_code)]
mod neon;
mod portable;
#[cfg(any(
    target_arch = "x86_64",
    all(target_arch = "aarch64", target_endian = "little"),
    target_feature = "simd128"
))]
mod shared;
#[cfg(test)]
mod tests;
#[cfg(target_feature = "simd128")]
#[allow(unsafe_code)]
mod wasm;
mod words;

pub use backend::Simd;
pub(crate) use backend::{Backend, Kernel};
pub(crate) use words::{SHORTS, WORDS, Words};

/// The lanes of the widest vector.
pub(crate) const MAX_LANES: usize = 32;

/// Memory that any vector fits. A narrower vector uses the front.
pub(crate) type Window = [u16; MAX_LANES];

/// Sixteen 16-bit entries, stored as two planes of bytes because that is what a shuffle can index.
#[derive(Clone, Copy, Default)]
#[repr(C, align(32))]
pub(crate) struct Table {
    low: [u8; 16],
    high: [u8; 16],
}

impl Table {
    #[inline]
    pub(crate) fn new(entries: [u16; 16]) -> Self {
        Self {
            low: entries.map(|entry| entry as u8),
            high: entries.map(|entry| (entry >> 8) as u8),
        }
    }

    /// Sets more bits in an entry.
    pub(crate) fn add(&mut self, index: usize, bits: u16) {
        let [low, high] = bits.to_le_bytes();
        self.low[index] |= low;
        self.high[index] |= high;
    }
}

/// The bytes of the widest vector.
pub(crate) const BYTES: usize = 64;

/// A table of bytes, for [`Lanes::look_up_bytes`].
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub(crate) struct Bytes(pub(crate) [i8; BYTES]);

/// Operations on vectors of 16-bit lanes.
///
/// A value of an implementing type is proof that the CPU has its instructions, which is what makes
/// these methods safe.
pub(crate) trait Lanes: Copy {
    type Vector: Copy;
    /// A vector of numbers below 16, ready for any number of lookups.
    type Index: Copy;
    /// A choice of lanes, ready for any number of packs.
    type Choice: Copy;
    /// A choice of lanes, ready for any number of fills.
    type Holes: Copy;
    type Words: Words;

    /// The operations on 32-bit words that the same instructions give.
    fn words(self) -> Self::Words;

    fn splat(self, value: u16) -> Self::Vector;
    // The scalar path has no use for it.
    #[allow(dead_code)]
    fn load(self, from: &Window) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The bits of `a` that are not in `b`.
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn wrapping_sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn wrapping_mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Each lane's highest four bits, as a number.
    fn top_nibble(self, a: Self::Vector) -> Self::Vector;
    fn all_zero(self, a: Self::Vector) -> bool;

    fn index(self, nibbles: Self::Vector) -> Self::Index;
    fn lookup(self, table: &Table, index: Self::Index) -> Self::Vector;

    /// The entry at each place, in a table with so many. Any other place gives anything.
    #[inline(always)]
    fn look_up_bytes(self, table: &Bytes, _len: usize, places: &[i8; BYTES]) -> [i8; BYTES] {
        places.map(|place| table.0[place as usize % BYTES])
    }

    /// Chooses the lanes where `nonzero` is not zero and `a` equals `b`, and says how many they are.
    fn choose(
        self,
        nonzero: Self::Vector,
        a: Self::Vector,
        b: Self::Vector,
    ) -> (Self::Choice, usize);
    /// Writes the chosen lanes to the front of `to`, in order. The rest of `to` may be overwritten.
    fn pack(self, a: Self::Vector, choice: Self::Choice, to: &mut Window);

    /// Finds the lanes that are zero, and says how many they are.
    fn holes(self, a: Self::Vector) -> (Self::Holes, usize);
    /// The reverse of `pack`: replaces the holes of `a`, in order, from the front of `from`.
    fn fill(self, a: Self::Vector, holes: Self::Holes, from: &Window) -> Self::Vector;
}
