//! Thirty-two lanes with AVX-512, as on Ice Lake, Zen 4 and later. Every operation is one or two
//! instructions, so that little is special to a path that not every machine can test.

use std::arch::x86_64::*;
use std::mem::transmute;

use super::shared::with_proof;
use super::words::Avx512Words;
use super::{BYTES, Bytes, Kernel, Lanes, Table, Window};

/// Proof that the CPU has AVX-512 F, BW, CD, BITALG, VBMI and VBMI2, and POPCNT.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512bitalg")
            && is_x86_feature_detected!("avx512vbmi")
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("popcnt");
        present.then_some(Self(()))
    }

    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(
            enable = "avx512f,avx512bw,avx512cd,avx512bitalg,avx512vbmi,avx512vbmi2,popcnt"
        )]
        #[inline(never)]
        fn enabled<K: Kernel>(lanes: Avx512, kernel: K) -> K::Output {
            kernel.run(lanes)
        }
        // SAFETY: `self` exists only where `detect` found all these features.
        unsafe { enabled(self, kernel) }
    }
}

impl Lanes for Avx512 {
    type Vector = __m512i;
    type Index = __m512i;
    type Choice = __mmask32;
    type Holes = __mmask32;
    type Words = Avx512Words;

    #[inline(always)]
    fn words(self) -> Avx512Words {
        Avx512Words(self)
    }

    with_proof! {
        fn splat(value: u16) -> __m512i { _mm512_set1_epi16(value as i16) }
        fn or(a: __m512i, b: __m512i) -> __m512i { _mm512_or_si512(a, b) }
        fn without(a: __m512i, b: __m512i) -> __m512i { _mm512_andnot_si512(b, a) }
        fn min(a: __m512i, b: __m512i) -> __m512i { _mm512_min_epu16(a, b) }
        fn wrapping_sub(a: __m512i, b: __m512i) -> __m512i { _mm512_sub_epi16(a, b) }
        fn wrapping_mul(a: __m512i, b: __m512i) -> __m512i { _mm512_mullo_epi16(a, b) }
        fn top_nibble(a: __m512i) -> __m512i { _mm512_srli_epi16::<12>(a) }
        fn all_zero(a: __m512i) -> bool { _mm512_test_epi16_mask(a, a) == 0 }
        fn choose(nonzero: __m512i, a: __m512i, b: __m512i) -> (__mmask32, usize) {
            let chosen = _mm512_test_epi16_mask(nonzero, nonzero) & _mm512_cmpeq_epi16_mask(a, b);
            (chosen, chosen.count_ones() as usize)
        }
        fn look_up_bytes(table: &Bytes, _len: usize, places: &[i8; BYTES]) -> [i8; BYTES] {
            let [places, table] = transmute::<[[i8; BYTES]; 2], [__m512i; 2]>([*places, table.0]);
            transmute::<__m512i, [i8; BYTES]>(_mm512_permutexvar_epi8(places, table))
        }
        fn holes(a: __m512i) -> (__mmask32, usize) {
            let holes = _mm512_testn_epi16_mask(a, a);
            (holes, holes.count_ones() as usize)
        }
    }

    #[inline(always)]
    fn load(self, from: &Window) -> __m512i {
        // SAFETY: `self` proves AVX-512, and a window is exactly a vector long.
        unsafe { _mm512_loadu_si512(from.as_ptr().cast()) }
    }

    #[inline(always)]
    fn index(self, nibbles: __m512i) -> __m512i {
        super::shared::index_both_planes(self, nibbles)
    }

    #[inline(always)]
    fn lookup(self, table: &Table, index: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512 VBMI, and a table is exactly the 32 bytes that are read.
        unsafe {
            let planes = _mm256_loadu_si256(std::ptr::from_ref(table).cast());
            _mm512_permutexvar_epi8(index, _mm512_zextsi256_si512(planes))
        }
    }

    #[inline(always)]
    fn pack(self, a: __m512i, choice: __mmask32, to: &mut Window) {
        // Compressing straight to memory is microcoded on Zen 4, so compress in a register.
        // SAFETY: `self` proves AVX-512 VBMI2, and a window is exactly a vector long.
        unsafe {
            _mm512_storeu_si512(
                to.as_mut_ptr().cast(),
                _mm512_mask_compress_epi16(a, choice, a),
            )
        }
    }

    #[inline(always)]
    fn fill(self, a: __m512i, holes: __mmask32, from: &Window) -> __m512i {
        // SAFETY: `self` proves AVX-512 VBMI2.
        unsafe { _mm512_mask_expand_epi16(a, holes, self.load(from)) }
    }
}
