//! Eight lanes with NEON.

use std::arch::aarch64::*;
use std::mem::transmute;

use super::shared::{PACK_EIGHT, SPREAD_EIGHT, Shuffles, index_both_planes, with_proof};
use super::words::NeonWords;
use super::{BYTES, Bytes, Kernel, Lanes, Table, Window};

/// Proof that the CPU has NEON.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon(());

impl Neon {
    pub(super) fn detect() -> Option<Self> {
        std::arch::is_aarch64_feature_detected!("neon").then_some(Self(()))
    }

    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "neon")]
        #[inline(never)]
        fn enabled<K: Kernel>(lanes: Neon, kernel: K) -> K::Output {
            kernel.run(lanes)
        }
        // SAFETY: `self` exists only where `detect` found NEON.
        unsafe { enabled(self, kernel) }
    }

    with_proof! {
        fn equal(a: uint16x8_t, b: uint16x8_t) -> uint16x8_t { vceqq_u16(a, b) }
        fn shuffle(a: uint16x8_t, bytes: uint8x16_t) -> uint16x8_t {
            vreinterpretq_u16_u8(vqtbl1q_u8(vreinterpretq_u8_u16(a), bytes))
        }
    }

    /// Looks up the shuffle for the lanes that are all ones, and counts them.
    #[inline(always)]
    fn shuffle_for(self, chosen: uint16x8_t, shuffles: &Shuffles) -> (uint8x16_t, usize) {
        // Summed over the chosen lanes, the low bytes give their bits and the high bytes their number.
        const WEIGHTS: [u16; 8] = [0x101, 0x102, 0x104, 0x108, 0x110, 0x120, 0x140, 0x180];
        // SAFETY: `self` proves NEON, and each load reads exactly one 16-byte array.
        unsafe {
            let sum = vaddvq_u16(vandq_u16(chosen, vld1q_u16(WEIGHTS.as_ptr())));
            let [bits, count] = sum.to_le_bytes().map(usize::from);
            (vld1q_u8(shuffles.0[bits].as_ptr()), count)
        }
    }
}

impl Lanes for Neon {
    type Vector = uint16x8_t;
    type Index = uint16x8_t;
    /// The byte shuffle that packs the chosen lanes.
    type Choice = uint8x16_t;
    /// All ones in the holes, and the byte shuffle that fills them.
    type Holes = (uint16x8_t, uint8x16_t);
    type Words = NeonWords;

    #[inline(always)]
    fn words(self) -> NeonWords {
        NeonWords(self)
    }

    with_proof! {
        fn look_up_bytes(table: &Bytes, _len: usize, places: &[i8; BYTES]) -> [i8; BYTES] {
            let table = transmute::<[i8; BYTES], uint8x16x4_t>(table.0);
            let mut places = transmute::<[i8; BYTES], [uint8x16_t; 4]>(*places);
            for own in &mut places {
                *own = vqtbl4q_u8(table, *own);
            }
            transmute::<[uint8x16_t; 4], [i8; BYTES]>(places)
        }
    }

    with_proof! {
        fn splat(value: u16) -> uint16x8_t { vdupq_n_u16(value) }
        fn or(a: uint16x8_t, b: uint16x8_t) -> uint16x8_t { vorrq_u16(a, b) }
        fn without(a: uint16x8_t, b: uint16x8_t) -> uint16x8_t { vbicq_u16(a, b) }
        fn min(a: uint16x8_t, b: uint16x8_t) -> uint16x8_t { vminq_u16(a, b) }
        fn wrapping_sub(a: uint16x8_t, b: uint16x8_t) -> uint16x8_t { vsubq_u16(a, b) }
        fn wrapping_mul(a: uint16x8_t, b: uint16x8_t) -> uint16x8_t { vmulq_u16(a, b) }
        fn top_nibble(a: uint16x8_t) -> uint16x8_t { vshrq_n_u16::<12>(a) }
        fn all_zero(a: uint16x8_t) -> bool { vmaxvq_u16(a) == 0 }
    }

    #[inline(always)]
    fn load(self, from: &Window) -> uint16x8_t {
        // SAFETY: `self` proves NEON, and a window is longer than a vector.
        unsafe { vld1q_u16(from.as_ptr()) }
    }

    #[inline(always)]
    fn index(self, nibbles: uint16x8_t) -> uint16x8_t {
        index_both_planes(self, nibbles)
    }

    #[inline(always)]
    fn lookup(self, table: &Table, index: uint16x8_t) -> uint16x8_t {
        // SAFETY: `self` proves NEON, and a table is exactly the 32 bytes that are read.
        unsafe {
            let planes = vld1q_u8_x2(std::ptr::from_ref(table).cast());
            vreinterpretq_u16_u8(vqtbl2q_u8(planes, vreinterpretq_u8_u16(index)))
        }
    }

    #[inline(always)]
    fn choose(self, nonzero: uint16x8_t, a: uint16x8_t, b: uint16x8_t) -> (uint8x16_t, usize) {
        let chosen = self.without(self.equal(a, b), self.equal(nonzero, self.splat(0)));
        self.shuffle_for(chosen, &PACK_EIGHT)
    }

    #[inline(always)]
    fn pack(self, a: uint16x8_t, choice: uint8x16_t, to: &mut Window) {
        // SAFETY: `self` proves NEON, and a window is longer than a vector.
        unsafe { vst1q_u16(to.as_mut_ptr(), self.shuffle(a, choice)) }
    }

    #[inline(always)]
    fn holes(self, a: uint16x8_t) -> (Self::Holes, usize) {
        let holes = self.equal(a, self.splat(0));
        let (shuffle, count) = self.shuffle_for(holes, &SPREAD_EIGHT);
        ((holes, shuffle), count)
    }

    #[inline(always)]
    fn fill(self, a: uint16x8_t, (holes, shuffle): Self::Holes, from: &Window) -> uint16x8_t {
        // SAFETY: `self` proves NEON.
        unsafe { vbslq_u16(holes, self.shuffle(self.load(from), shuffle), a) }
    }
}
