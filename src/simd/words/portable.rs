//! Words as a plain array, which the compiler maps to whatever every CPU of its target has.

use std::array::from_fn;

use super::{SHORTS, WORDS, Words};

#[derive(Clone, Copy, Debug)]
pub(crate) struct PortableWords;

macro_rules! wordwise {
    ($($name:ident($($vector:ident),*) => $word:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $($vector: Self::Vector),*) -> Self::Vector {
            from_fn(|at| {
                $(let $vector = $vector[at];)*
                $word
            })
        }
    )*};
}

impl PortableWords {
    #[inline(always)]
    fn interleave(self, both: [[u32; WORDS]; 2], start: usize) -> [u32; WORDS] {
        let both = both.map(|vector| self.store_shorts(vector));
        self.load_shorts(&from_fn(|at| both[at % 2][at / 8 * 8 + start + at % 8 / 2]))
    }
}

impl Words for PortableWords {
    type Vector = [u32; WORDS];
    type Choice = [u32; WORDS];

    wordwise! {
        and(a, b) => a & b;
        or(a, b) => a | b;
        without(a, b) => a & !b;
        wrapping_add(a, b) => a.wrapping_add(b);
        bit_number(a) => a.trailing_zeros();
        ones_by_byte(a) => {
            let by_two = a - (a >> 1 & 0x5555_5555);
            let by_four = (by_two & 0x3333_3333) + (by_two >> 2 & 0x3333_3333);
            (by_four + (by_four >> 4)) & 0x0f0f_0f0f
        };
    }

    #[inline(always)]
    fn splat(self, word: u32) -> Self::Vector {
        [word; WORDS]
    }

    #[inline(always)]
    fn load(self, from: &[u32; WORDS]) -> Self::Vector {
        *from
    }

    #[inline(always)]
    fn store(self, a: Self::Vector) -> [u32; WORDS] {
        a
    }

    #[inline(always)]
    fn store_bytes(self, a: Self::Vector) -> [u8; 4 * WORDS] {
        from_fn(|at| a[at / 4].to_le_bytes()[at % 4])
    }

    #[inline(always)]
    fn load_shorts(self, from: &[u16; SHORTS]) -> Self::Vector {
        from_fn(|at| u32::from(from[2 * at]) | u32::from(from[2 * at + 1]) << 16)
    }

    #[inline(always)]
    fn store_shorts(self, a: Self::Vector) -> [u16; SHORTS] {
        from_fn(|at| (a[at / 2] >> (at % 2 * 16)) as u16)
    }

    #[inline(always)]
    fn load_lanes(self, from: [&[u16; 8]; 4]) -> Self::Vector {
        self.load_shorts(&from_fn(|at| from[at / 8][at % 8]))
    }

    #[inline(always)]
    fn interleave_first(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        self.interleave([a, b], 0)
    }

    #[inline(always)]
    fn interleave_last(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        self.interleave([a, b], 4)
    }

    #[inline(always)]
    fn all_zero(self, a: Self::Vector) -> bool {
        a.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    fn nonzero(self, a: Self::Vector) -> (Self::Choice, usize) {
        let choice = a.map(|word| u32::from(word != 0));
        (choice, choice.iter().sum::<u32>() as usize)
    }

    #[inline(always)]
    fn pack(self, a: Self::Vector, choice: Self::Choice, to: &mut [u32; WORDS]) {
        let mut len = 0;
        for at in 0..WORDS {
            to[len % WORDS] = a[at];
            len += choice[at] as usize;
        }
    }
}
