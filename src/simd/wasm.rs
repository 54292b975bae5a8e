//! Eight lanes with WebAssembly's vectors. An engine that lacks them refuses the whole module, so they are
//! chosen when it is built.

use std::arch::wasm32::*;
use std::mem::transmute;

use super::shared::{PACK_EIGHT, SPREAD_EIGHT, Shuffles};
use super::words::WasmWords;
use super::{Kernel, Lanes, Table, Window};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Simd128;

impl Simd128 {
    #[inline(never)]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        kernel.run(self)
    }
}

#[inline(always)]
pub(super) fn of_bytes(bytes: [u8; 16]) -> v128 {
    // SAFETY: any bits are valid in both types.
    unsafe { transmute::<[u8; 16], v128>(bytes) }
}

/// The shuffle for the lanes that are all ones, and their number.
#[inline(always)]
fn shuffle_for(chosen: v128, shuffles: &Shuffles) -> (v128, usize) {
    let bits = u16x8_bitmask(chosen);
    (
        of_bytes(shuffles.0[usize::from(bits)]),
        bits.count_ones() as usize,
    )
}

macro_rules! lanewise {
    ($($name:ident: $operation:ident;)*) => {$(
        #[inline(always)]
        fn $name(self, a: v128, b: v128) -> v128 {
            $operation(a, b)
        }
    )*};
}

impl Lanes for Simd128 {
    type Vector = v128;
    /// The shuffles of a table's two planes. Each leaves the other's bytes zero.
    type Index = [v128; 2];
    /// The byte shuffle that packs the chosen lanes.
    type Choice = v128;
    /// All ones in the holes, and the byte shuffle that fills them.
    type Holes = (v128, v128);
    type Words = WasmWords;

    #[inline(always)]
    fn words(self) -> WasmWords {
        WasmWords
    }

    lanewise! {
        or: v128_or;
        without: v128_andnot;
        min: u16x8_min;
        wrapping_sub: u16x8_sub;
        wrapping_mul: u16x8_mul;
    }

    #[inline(always)]
    fn splat(self, value: u16) -> v128 {
        u16x8_splat(value)
    }

    #[inline(always)]
    fn load(self, from: &Window) -> v128 {
        // SAFETY: a window is longer than a vector, and the load needs no alignment.
        unsafe { v128_load(from.as_ptr().cast()) }
    }

    #[inline(always)]
    fn top_nibble(self, a: v128) -> v128 {
        u16x8_shr(a, 12)
    }

    #[inline(always)]
    fn all_zero(self, a: v128) -> bool {
        !v128_any_true(a)
    }

    #[inline(always)]
    fn index(self, nibbles: v128) -> [v128; 2] {
        [
            v128_or(nibbles, u16x8_splat(0x8000)),
            v128_or(u16x8_shl(nibbles, 8), u16x8_splat(0x0080)),
        ]
    }

    #[inline(always)]
    fn lookup(self, table: &Table, [low, high]: [v128; 2]) -> v128 {
        v128_or(
            u8x16_swizzle(of_bytes(table.low), low),
            u8x16_swizzle(of_bytes(table.high), high),
        )
    }

    #[inline(always)]
    fn choose(self, nonzero: v128, a: v128, b: v128) -> (v128, usize) {
        let chosen = v128_andnot(u16x8_eq(a, b), u16x8_eq(nonzero, u16x8_splat(0)));
        shuffle_for(chosen, &PACK_EIGHT)
    }

    #[inline(always)]
    fn pack(self, a: v128, choice: v128, to: &mut Window) {
        // SAFETY: a window is longer than a vector, and the store needs no alignment.
        unsafe { v128_store(to.as_mut_ptr().cast(), u8x16_swizzle(a, choice)) }
    }

    #[inline(always)]
    fn holes(self, a: v128) -> (Self::Holes, usize) {
        let holes = u16x8_eq(a, u16x8_splat(0));
        let (shuffle, count) = shuffle_for(holes, &SPREAD_EIGHT);
        ((holes, shuffle), count)
    }

    #[inline(always)]
    fn fill(self, a: v128, (holes, shuffle): Self::Holes, from: &Window) -> v128 {
        v128_bitselect(u8x16_swizzle(self.load(from), shuffle), a, holes)
    }
}
