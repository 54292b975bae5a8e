//! Sixteen words in two AVX2 registers.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{SHORTS, WORDS, Words};
use crate::simd::avx2::Avx2;
use crate::simd::shared::{in_each_register, with_proof};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2Words(pub(crate) Avx2);

/// For each set of zero words among eight, the permutation that moves the others to the front.
#[repr(align(32))]
struct Permutations([[u32; 8]; 256], [u8; 256]);

static PACK: Permutations = {
    let (mut permutations, mut counts, mut zeros) = ([[0; 8]; 256], [0; 256], 0);
    while zeros < permutations.len() {
        let (mut rest, mut front) = (!(zeros as u8), 0);
        while rest != 0 {
            permutations[zeros][front] = rest.trailing_zeros();
            rest &= rest - 1;
            front += 1;
        }
        counts[zeros] = front as u8;
        zeros += 1;
    }
    Permutations(permutations, counts)
};

/// A permutation cannot reach from one register into the other, so each is packed by itself.
#[derive(Clone, Copy)]
pub(crate) struct Halves {
    orders: [__m256i; 2],
    /// At most 8.
    in_low_half: usize,
}

impl Avx2Words {
    /// The permutation that packs the words that are not zero, and their number.
    #[inline(always)]
    fn order(self, a: __m256i) -> (__m256i, usize) {
        // SAFETY: `self` proves AVX2, and the load reads exactly one permutation.
        unsafe {
            let zeros = _mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(
                a,
                _mm256_setzero_si256(),
            ))) as usize
                % 256;
            (
                _mm256_loadu_si256(PACK.0[zeros].as_ptr().cast()),
                PACK.1[zeros] as usize,
            )
        }
    }

    #[inline(always)]
    fn write(self, [low, high]: [__m256i; 2], halves: Halves, to: &mut [u32; WORDS]) {
        // SAFETY: `self` proves AVX2. The second store starts at word 8 at the latest, so both end within `to`.
        unsafe {
            _mm256_storeu_si256(to.as_mut_ptr().cast(), low);
            _mm256_storeu_si256(to.as_mut_ptr().add(halves.in_low_half).cast(), high);
        }
    }

    with_proof! {
        fn permute(a: __m256i, order: __m256i) -> __m256i { _mm256_permutevar8x32_epi32(a, order) }
        fn places(order: __m256i, base: u32) -> __m256i {
            _mm256_add_epi32(_mm256_slli_epi32::<5>(order), _mm256_set1_epi32(base as i32))
        }
    }
}

impl Words for Avx2Words {
    type Vector = [__m256i; 2];
    type Choice = Halves;

    in_each_register! {
        and(a, b) => _mm256_and_si256(a, b);
        or(a, b) => _mm256_or_si256(a, b);
        without(a, b) => _mm256_andnot_si256(b, a);
        wrapping_add(a, b) => _mm256_add_epi32(a, b);
        interleave_first(a, b) => _mm256_unpacklo_epi16(a, b);
        interleave_last(a, b) => _mm256_unpackhi_epi16(a, b);
        ones_by_byte(a) => {
            let ones = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let nibble = _mm256_set1_epi8(15);
            _mm256_add_epi8(
                _mm256_shuffle_epi8(ones, _mm256_and_si256(a, nibble)),
                _mm256_shuffle_epi8(ones, _mm256_and_si256(_mm256_srli_epi16::<4>(a), nibble)),
            )
        };
        // The exponent of the word as a float, which is biased by 127.
        bit_number(a) => {
            let exponent = _mm256_srli_epi32::<23>(_mm256_castps_si256(_mm256_cvtepi32_ps(a)));
            _mm256_and_si256(_mm256_sub_epi32(exponent, _mm256_set1_epi32(127)), _mm256_set1_epi32(31))
        };
    }

    with_proof! {
        fn splat(word: u32) -> [__m256i; 2] { [_mm256_set1_epi32(word as i32); 2] }
        fn load(from: &[u32; WORDS]) -> [__m256i; 2] { transmute::<[u32; WORDS], [__m256i; 2]>(*from) }
        fn store(a: [__m256i; 2]) -> [u32; WORDS] { transmute::<[__m256i; 2], [u32; WORDS]>(a) }
        fn store_bytes(a: [__m256i; 2]) -> [u8; 4 * WORDS] { transmute::<[__m256i; 2], [u8; 4 * WORDS]>(a) }
        fn load_shorts(from: &[u16; SHORTS]) -> [__m256i; 2] { transmute::<[u16; SHORTS], [__m256i; 2]>(*from) }
        fn store_shorts(a: [__m256i; 2]) -> [u16; SHORTS] { transmute::<[__m256i; 2], [u16; SHORTS]>(a) }
        fn load_lanes(from: [&[u16; 8]; 4]) -> [__m256i; 2] {
            let [a, b, c, d] = from.map(|&lane| transmute::<[u16; 8], __m128i>(lane));
            [_mm256_set_m128i(b, a), _mm256_set_m128i(d, c)]
        }
        fn all_zero(a: [__m256i; 2]) -> bool {
            // The compiler expands a `vptest` whose result is not a branch.
            _mm256_movemask_epi8(_mm256_cmpeq_epi32(_mm256_or_si256(a[0], a[1]), _mm256_setzero_si256())) == -1
        }
    }

    #[inline(always)]
    fn nonzero(self, [low, high]: Self::Vector) -> (Halves, usize) {
        let ((low, in_low_half), (high, in_high_half)) = (self.order(low), self.order(high));
        (
            Halves {
                orders: [low, high],
                in_low_half,
            },
            in_low_half + in_high_half,
        )
    }

    #[inline(always)]
    fn pack(self, [low, high]: Self::Vector, halves: Halves, to: &mut [u32; WORDS]) {
        let packed = [
            self.permute(low, halves.orders[0]),
            self.permute(high, halves.orders[1]),
        ];
        self.write(packed, halves, to);
    }

    /// A permutation is itself the packed numbers of its words.
    #[inline(always)]
    fn pack_places(self, base: u32, halves: Halves, to: &mut [u32; WORDS]) {
        let [low, high] = self.wrapping_add(
            [
                self.places(halves.orders[0], 0),
                self.places(halves.orders[1], 256),
            ],
            self.splat(base),
        );
        self.write([low, high], halves, to);
    }
}
