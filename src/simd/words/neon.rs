//! Sixteen words in four NEON registers.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::{SHORTS, WORDS, Words};
use crate::simd::neon::Neon;
use crate::simd::shared::{PACK_EIGHT, in_each_register, with_proof};

#[derive(Clone, Copy, Debug)]
pub(crate) struct NeonWords(pub(crate) Neon);

impl Words for NeonWords {
    type Vector = [uint32x4_t; 4];
    /// For each register, two bits for each chosen word in the low byte, and their number in the high.
    type Choice = [u16; 4];

    in_each_register! {
        and(a, b) => vandq_u32(a, b);
        or(a, b) => vorrq_u32(a, b);
        without(a, b) => vbicq_u32(a, b);
        wrapping_add(a, b) => vaddq_u32(a, b);
        interleave_first(a, b) => vreinterpretq_u32_u16(vzip1q_u16(vreinterpretq_u16_u32(a), vreinterpretq_u16_u32(b)));
        interleave_last(a, b) => vreinterpretq_u32_u16(vzip2q_u16(vreinterpretq_u16_u32(a), vreinterpretq_u16_u32(b)));
        ones_by_byte(a) => vreinterpretq_u32_u8(vcntq_u8(vreinterpretq_u8_u32(a)));
        bit_number(a) => vsubq_u32(vdupq_n_u32(31), vclzq_u32(a));
    }

    with_proof! {
        fn splat(word: u32) -> [uint32x4_t; 4] { [vdupq_n_u32(word); 4] }
        fn load(from: &[u32; WORDS]) -> [uint32x4_t; 4] { transmute::<[u32; WORDS], [uint32x4_t; 4]>(*from) }
        fn store(a: [uint32x4_t; 4]) -> [u32; WORDS] { transmute::<[uint32x4_t; 4], [u32; WORDS]>(a) }
        fn store_bytes(a: [uint32x4_t; 4]) -> [u8; 4 * WORDS] { transmute::<[uint32x4_t; 4], [u8; 4 * WORDS]>(a) }
        fn load_shorts(from: &[u16; SHORTS]) -> [uint32x4_t; 4] { transmute::<[u16; SHORTS], [uint32x4_t; 4]>(*from) }
        fn store_shorts(a: [uint32x4_t; 4]) -> [u16; SHORTS] { transmute::<[uint32x4_t; 4], [u16; SHORTS]>(a) }
        fn load_lanes(from: [&[u16; 8]; 4]) -> [uint32x4_t; 4] { from.map(|&lane| transmute::<[u16; 8], uint32x4_t>(lane)) }
        fn all_zero(a: [uint32x4_t; 4]) -> bool {
            vmaxvq_u32(vorrq_u32(vorrq_u32(a[0], a[1]), vorrq_u32(a[2], a[3]))) == 0
        }
        fn nonzero(a: [uint32x4_t; 4]) -> ([u16; 4], usize) {
            let weights = transmute::<[u32; 4], uint32x4_t>([0x103, 0x10c, 0x130, 0x1c0]);
            let choice = a.map(|part| vaddvq_u32(vandq_u32(vtstq_u32(part, part), weights)) as u16);
            (choice, choice.iter().map(|part| usize::from(part >> 8)).sum())
        }
    }

    #[inline(always)]
    fn pack(self, a: Self::Vector, choice: [u16; 4], to: &mut [u32; WORDS]) {
        let mut len = 0;
        for (part, chosen) in a.into_iter().zip(choice) {
            // A word moves as two 16-bit lanes.
            let [lanes, count] = chosen.to_le_bytes().map(usize::from);
            let to = &mut to[len..][..4];
            // SAFETY: `self` proves NEON. The load reads exactly one shuffle, and the store fills `to`.
            unsafe {
                let shuffle = vld1q_u8(PACK_EIGHT.0[lanes].as_ptr());
                let packed = vqtbl1q_u8(vreinterpretq_u8_u32(part), shuffle);
                vst1q_u32(to.as_mut_ptr(), vreinterpretq_u32_u8(packed));
            }
            len += count;
        }
    }
}
