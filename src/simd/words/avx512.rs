//! Sixteen words in one AVX-512 register, with an instruction or two for each operation.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{SHORTS, WORDS, Words};
use crate::simd::avx512::Avx512;
use crate::simd::shared::with_proof;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512Words(pub(crate) Avx512);

impl Words for Avx512Words {
    type Vector = __m512i;
    type Choice = __mmask16;

    with_proof! {
        fn splat(word: u32) -> __m512i { _mm512_set1_epi32(word as i32) }
        fn load(from: &[u32; WORDS]) -> __m512i { transmute::<[u32; WORDS], __m512i>(*from) }
        fn store(a: __m512i) -> [u32; WORDS] { transmute::<__m512i, [u32; WORDS]>(a) }
        fn store_bytes(a: __m512i) -> [u8; 4 * WORDS] { transmute::<__m512i, [u8; 4 * WORDS]>(a) }
        fn load_shorts(from: &[u16; SHORTS]) -> __m512i { transmute::<[u16; SHORTS], __m512i>(*from) }
        fn store_shorts(a: __m512i) -> [u16; SHORTS] { transmute::<__m512i, [u16; SHORTS]>(a) }
        fn load_lanes(from: [&[u16; 8]; 4]) -> __m512i {
            let [a, b, c, d] = from.map(|&lane| transmute::<[u16; 8], __m128i>(lane));
            _mm512_inserti64x4::<1>(_mm512_castsi256_si512(_mm256_set_m128i(b, a)), _mm256_set_m128i(d, c))
        }
        fn and(a: __m512i, b: __m512i) -> __m512i { _mm512_and_si512(a, b) }
        fn or(a: __m512i, b: __m512i) -> __m512i { _mm512_or_si512(a, b) }
        fn without(a: __m512i, b: __m512i) -> __m512i { _mm512_andnot_si512(b, a) }
        fn wrapping_add(a: __m512i, b: __m512i) -> __m512i { _mm512_add_epi32(a, b) }
        fn ones_by_byte(a: __m512i) -> __m512i { _mm512_popcnt_epi8(a) }
        fn bit_number(a: __m512i) -> __m512i { _mm512_sub_epi32(_mm512_set1_epi32(31), _mm512_lzcnt_epi32(a)) }
        fn interleave_first(a: __m512i, b: __m512i) -> __m512i { _mm512_unpacklo_epi16(a, b) }
        fn interleave_last(a: __m512i, b: __m512i) -> __m512i { _mm512_unpackhi_epi16(a, b) }
        fn all_zero(a: __m512i) -> bool { _mm512_test_epi32_mask(a, a) == 0 }
        fn nonzero(a: __m512i) -> (__mmask16, usize) {
            let chosen = _mm512_test_epi32_mask(a, a);
            (chosen, chosen.count_ones() as usize)
        }
    }

    #[inline(always)]
    fn pack(self, a: __m512i, choice: __mmask16, to: &mut [u32; WORDS]) {
        // Compressing straight to memory is microcoded on Zen 4, so compress in a register.
        // SAFETY: `self` proves AVX-512.
        *to = self.store(unsafe { _mm512_mask_compress_epi32(a, choice, a) });
    }
}
