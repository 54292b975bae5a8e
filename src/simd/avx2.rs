//! Sixteen lanes with AVX2.

use std::arch::x86_64::*;

use super::shared::{PACK_EIGHT, SPREAD_EIGHT, Shuffles, with_proof};
use super::words::Avx2Words;
use super::{BYTES, Bytes, Kernel, Lanes, Table, Window};

/// Proof that the CPU has AVX2 and POPCNT.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Self(()))
    }

    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx2,popcnt")]
        #[inline(never)]
        fn enabled<K: Kernel>(lanes: Avx2, kernel: K) -> K::Output {
            kernel.run(lanes)
        }
        // SAFETY: `self` exists only where `detect` found both features.
        unsafe { enabled(self, kernel) }
    }

    /// The same sixteen bytes in both halves.
    #[inline(always)]
    fn repeat(self, bytes: &[u8; 16]) -> __m256i {
        // SAFETY: `self` proves AVX2, and the load reads exactly the 16 bytes of the array.
        unsafe { _mm256_broadcastsi128_si256(_mm_loadu_si128(bytes.as_ptr().cast())) }
    }

    with_proof! {
        fn equal(a: __m256i, b: __m256i) -> __m256i { _mm256_cmpeq_epi16(a, b) }
    }

    /// Looks up a shuffle for the chosen lanes of each half, and counts them.
    #[inline(always)]
    fn halves(self, lanes: __m256i, shuffles: &Shuffles) -> (Halves, usize) {
        // SAFETY: `self` proves AVX2, and each load reads exactly one 16-byte shuffle.
        unsafe {
            let bits = _mm256_movemask_epi8(_mm256_packs_epi16(lanes, self.splat(0))) as u32;
            let (low, high) = (bits as usize & 0xff, bits as usize >> 16 & 0xff);
            let shuffle = _mm256_loadu2_m128i(
                shuffles.0[high].as_ptr().cast(),
                shuffles.0[low].as_ptr().cast(),
            );
            (
                Halves {
                    lanes,
                    shuffle,
                    in_low_half: low.count_ones() as usize,
                },
                bits.count_ones() as usize,
            )
        }
    }
}

/// A shuffle cannot cross the middle of a vector, so each half is moved by itself.
#[derive(Clone, Copy)]
pub(crate) struct Halves {
    /// All ones in the chosen lanes.
    lanes: __m256i,
    shuffle: __m256i,
    /// At most 8.
    in_low_half: usize,
}

impl Lanes for Avx2 {
    type Vector = __m256i;
    /// One shuffle for each plane of a table. A byte with its top bit set yields zero.
    type Index = [__m256i; 2];
    type Choice = Halves;
    type Holes = Halves;
    type Words = Avx2Words;

    #[inline(always)]
    fn words(self) -> Avx2Words {
        Avx2Words(self)
    }

    with_proof! {
        fn splat(value: u16) -> __m256i { _mm256_set1_epi16(value as i16) }
        fn or(a: __m256i, b: __m256i) -> __m256i { _mm256_or_si256(a, b) }
        fn without(a: __m256i, b: __m256i) -> __m256i { _mm256_andnot_si256(b, a) }
        fn min(a: __m256i, b: __m256i) -> __m256i { _mm256_min_epu16(a, b) }
        fn wrapping_sub(a: __m256i, b: __m256i) -> __m256i { _mm256_sub_epi16(a, b) }
        fn wrapping_mul(a: __m256i, b: __m256i) -> __m256i { _mm256_mullo_epi16(a, b) }
        fn top_nibble(a: __m256i) -> __m256i { _mm256_srli_epi16::<12>(a) }
        fn all_zero(a: __m256i) -> bool { _mm256_testz_si256(a, a) != 0 }
        fn index(nibbles: __m256i) -> [__m256i; 2] {
            [
                _mm256_or_si256(nibbles, _mm256_set1_epi16(i16::MIN)),
                _mm256_or_si256(_mm256_slli_epi16::<8>(nibbles), _mm256_set1_epi16(0x80)),
            ]
        }
    }

    #[inline(always)]
    fn load(self, from: &Window) -> __m256i {
        // SAFETY: `self` proves AVX2, and a window is longer than a vector.
        unsafe { _mm256_loadu_si256(from.as_ptr().cast()) }
    }

    #[inline(always)]
    fn lookup(self, table: &Table, [low, high]: Self::Index) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe {
            _mm256_or_si256(
                _mm256_shuffle_epi8(self.repeat(&table.low), low),
                _mm256_shuffle_epi8(self.repeat(&table.high), high),
            )
        }
    }

    /// A shuffle reaches sixteen entries, so each further sixteen replace what was found before.
    #[inline(always)]
    fn look_up_bytes(self, table: &Bytes, len: usize, places: &[i8; BYTES]) -> [i8; BYTES] {
        // SAFETY: `self` proves AVX2, any bits are valid in both kinds of array, and each load reads
        // exactly one 16-byte chunk.
        unsafe {
            let places: [__m256i; 2] = std::mem::transmute(*places);
            let mut found = [_mm256_setzero_si256(); 2];
            for (first, entries) in (0..len).step_by(16).zip(table.0.as_chunks::<16>().0) {
                let entries = _mm256_broadcastsi128_si256(_mm_loadu_si128(entries.as_ptr().cast()));
                for (found, &places) in found.iter_mut().zip(&places) {
                    let is_here = _mm256_cmpgt_epi8(places, _mm256_set1_epi8(first as i8 - 1));
                    *found =
                        _mm256_blendv_epi8(*found, _mm256_shuffle_epi8(entries, places), is_here);
                }
            }
            std::mem::transmute(found)
        }
    }

    #[inline(always)]
    fn choose(self, nonzero: __m256i, a: __m256i, b: __m256i) -> (Halves, usize) {
        let chosen = self.without(self.equal(a, b), self.equal(nonzero, self.splat(0)));
        self.halves(chosen, &PACK_EIGHT)
    }

    #[inline(always)]
    fn pack(self, a: __m256i, choice: Halves, to: &mut Window) {
        // SAFETY: `self` proves AVX2. The second store starts at lane 8 at the latest, so both end
        // within the window.
        unsafe {
            let packed = _mm256_shuffle_epi8(a, choice.shuffle);
            let to = to.as_mut_ptr();
            _mm_storeu_si128(to.cast(), _mm256_castsi256_si128(packed));
            _mm_storeu_si128(
                to.add(choice.in_low_half).cast(),
                _mm256_extracti128_si256::<1>(packed),
            );
        }
    }

    #[inline(always)]
    fn holes(self, a: __m256i) -> (Halves, usize) {
        self.halves(self.equal(a, self.splat(0)), &SPREAD_EIGHT)
    }

    #[inline(always)]
    fn fill(self, a: __m256i, holes: Halves, from: &Window) -> __m256i {
        // SAFETY: `self` proves AVX2. The second load starts at lane 8 at the latest, so both end
        // within the window.
        unsafe {
            let from = from.as_ptr();
            let fresh = _mm256_loadu2_m128i(from.add(holes.in_low_half).cast(), from.cast());
            _mm256_blendv_epi8(a, _mm256_shuffle_epi8(fresh, holes.shuffle), holes.lanes)
        }
    }
}
