//! Sixteen words in four of WebAssembly's vectors.

use std::arch::wasm32::*;
use std::mem::transmute;

use super::{SHORTS, WORDS, Words};
use crate::simd::shared::{PACK_EIGHT, in_each_register, with_proof};
use crate::simd::wasm::of_bytes;

#[derive(Clone, Copy, Debug)]
pub(crate) struct WasmWords;

// The shared macros expect unsafe intrinsics, and these are safe.
#[allow(unused_unsafe)]
impl Words for WasmWords {
    type Vector = [v128; 4];
    /// For each register, two bits for each chosen word.
    type Choice = [u8; 4];

    in_each_register! {
        and(a, b) => v128_and(a, b);
        or(a, b) => v128_or(a, b);
        without(a, b) => v128_andnot(a, b);
        wrapping_add(a, b) => u32x4_add(a, b);
        interleave_first(a, b) => u16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(a, b);
        interleave_last(a, b) => u16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(a, b);
        ones_by_byte(a) => u8x16_popcnt(a);
        // The exponent of the word as a float, which is biased by 127.
        bit_number(a) => {
            let exponent = u32x4_shr(f32x4_convert_i32x4(a), 23);
            v128_and(u32x4_sub(exponent, u32x4_splat(127)), u32x4_splat(31))
        };
    }

    with_proof! {
        fn splat(word: u32) -> [v128; 4] { [u32x4_splat(word); 4] }
        fn load(from: &[u32; WORDS]) -> [v128; 4] { transmute::<[u32; WORDS], [v128; 4]>(*from) }
        fn store(a: [v128; 4]) -> [u32; WORDS] { transmute::<[v128; 4], [u32; WORDS]>(a) }
        fn store_bytes(a: [v128; 4]) -> [u8; 4 * WORDS] { transmute::<[v128; 4], [u8; 4 * WORDS]>(a) }
        fn load_shorts(from: &[u16; SHORTS]) -> [v128; 4] { transmute::<[u16; SHORTS], [v128; 4]>(*from) }
        fn store_shorts(a: [v128; 4]) -> [u16; SHORTS] { transmute::<[v128; 4], [u16; SHORTS]>(a) }
        fn load_lanes(from: [&[u16; 8]; 4]) -> [v128; 4] { from.map(|&lane| transmute::<[u16; 8], v128>(lane)) }
        fn all_zero(a: [v128; 4]) -> bool { !v128_any_true(v128_or(v128_or(a[0], a[1]), v128_or(a[2], a[3]))) }
    }

    #[inline(always)]
    fn nonzero(self, a: [v128; 4]) -> ([u8; 4], usize) {
        let choice = a.map(|part| !u16x8_bitmask(u32x4_eq(part, u32x4_splat(0))));
        (choice, u32::from_le_bytes(choice).count_ones() as usize / 2)
    }

    #[inline(always)]
    fn pack(self, a: [v128; 4], choice: [u8; 4], to: &mut [u32; WORDS]) {
        let mut len = 0;
        for (part, chosen) in a.into_iter().zip(choice) {
            // A word moves as two 16-bit lanes.
            let packed = u8x16_swizzle(part, of_bytes(PACK_EIGHT.0[usize::from(chosen)]));
            let to = &mut to[len..][..4];
            // SAFETY: the store fills `to` exactly, and needs no alignment.
            unsafe { v128_store(to.as_mut_ptr().cast(), packed) }
            len += chosen.count_ones() as usize / 2;
        }
    }
}
