//! Vectors of 512 bits, for the join. A narrower instruction set uses several registers for one.

#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx2;
#[cfg(target_arch = "x86_64")]
#[allow(unsafe_code)]
mod avx512;
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
#[allow(unsafe_code)]
mod neon;
mod portable;
#[cfg(test)]
mod tests;
#[cfg(target_feature = "simd128")]
#[allow(unsafe_code)]
mod wasm;

#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
pub(super) use neon::NeonWords;
pub(super) use portable::PortableWords;
#[cfg(target_feature = "simd128")]
pub(super) use wasm::WasmWords;
#[cfg(target_arch = "x86_64")]
pub(super) use {avx2::Avx2Words, avx512::Avx512Words};

/// The 32-bit words of a vector.
pub(crate) const WORDS: usize = 16;
/// The same vector as 16-bit numbers. Eight of them are a lane.
pub(crate) const SHORTS: usize = 2 * WORDS;

/// Operations on sixteen 32-bit words. As with `Lanes`, a value is proof of the instructions.
pub(crate) trait Words: Copy {
    type Vector: Copy;
    /// A choice of words, ready for any number of packs.
    type Choice: Copy;

    fn splat(self, word: u32) -> Self::Vector;
    fn load(self, from: &[u32; WORDS]) -> Self::Vector;
    fn store(self, a: Self::Vector) -> [u32; WORDS];
    /// The lowest byte of the first word comes first.
    fn store_bytes(self, a: Self::Vector) -> [u8; 4 * WORDS];
    fn load_shorts(self, from: &[u16; SHORTS]) -> Self::Vector;
    fn store_shorts(self, a: Self::Vector) -> [u16; SHORTS];
    /// Each lane from a place of its own.
    fn load_lanes(self, from: [&[u16; 8]; 4]) -> Self::Vector;

    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The bits of `a` that are not in `b`.
    fn without(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn wrapping_add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// In each byte, the number of its set bits.
    fn ones_by_byte(self, a: Self::Vector) -> Self::Vector;
    /// In each word that has a single bit, the number of that bit. Other words give anything.
    fn bit_number(self, a: Self::Vector) -> Self::Vector;
    /// In each lane, the first four shorts of `a` and of `b`, by turns.
    fn interleave_first(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// The same for the last four.
    fn interleave_last(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn all_zero(self, a: Self::Vector) -> bool;

    /// Chooses the words that are not zero, and says how many they are.
    fn nonzero(self, a: Self::Vector) -> (Self::Choice, usize);
    /// Writes the chosen words to the front of `to`, in order. The rest of `to` may be overwritten.
    fn pack(self, a: Self::Vector, choice: Self::Choice, to: &mut [u32; WORDS]);

    /// The same for the numbers of the chosen words' first bits, each added to `base`.
    #[inline(always)]
    fn pack_places(self, base: u32, choice: Self::Choice, to: &mut [u32; WORDS]) {
        let places = self.load(&std::array::from_fn(|word| 32 * word as u32));
        self.pack(self.wrapping_add(self.splat(base), places), choice, to);
    }
}
