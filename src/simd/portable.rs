//! Lanes as plain arrays: the scalar path at width 1, and the tests' model of every other width.

use std::array::from_fn;
use std::hint::select_unpredictable;

use super::words::PortableWords;
use super::{Kernel, Lanes, Table, Window};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable<const WIDTH: usize>;

impl<const WIDTH: usize> Portable<WIDTH> {
    #[inline(never)]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        kernel.run(self)
    }
}

macro_rules! lanewise {
    ($($name:ident: $operation:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
            from_fn(|lane| $operation(a[lane], b[lane]))
        }
    )*};
}

impl<const WIDTH: usize> Lanes for Portable<WIDTH> {
    type Vector = [u16; WIDTH];
    type Index = [u16; WIDTH];
    type Choice = [bool; WIDTH];
    type Holes = [bool; WIDTH];
    type Words = PortableWords;

    #[inline(always)]
    fn words(self) -> PortableWords {
        PortableWords
    }

    lanewise! {
        or: |a: u16, b: u16| a | b;
        without: |a: u16, b: u16| a & !b;
        min: u16::min;
        wrapping_sub: u16::wrapping_sub;
        wrapping_mul: u16::wrapping_mul;
    }

    #[inline(always)]
    fn splat(self, value: u16) -> Self::Vector {
        [value; WIDTH]
    }

    #[inline(always)]
    fn load(self, from: &Window) -> Self::Vector {
        from_fn(|lane| from[lane])
    }

    #[inline(always)]
    fn top_nibble(self, a: Self::Vector) -> Self::Vector {
        a.map(|lane| lane >> 12)
    }

    #[inline(always)]
    fn all_zero(self, a: Self::Vector) -> bool {
        a == [0; WIDTH]
    }

    #[inline(always)]
    fn index(self, nibbles: Self::Vector) -> Self::Index {
        nibbles
    }

    #[inline(always)]
    fn lookup(self, table: &Table, index: Self::Index) -> Self::Vector {
        index.map(|at| u16::from_le_bytes([table.low[at as usize], table.high[at as usize]]))
    }

    #[inline(always)]
    fn choose(
        self,
        nonzero: Self::Vector,
        a: Self::Vector,
        b: Self::Vector,
    ) -> (Self::Choice, usize) {
        let choice = from_fn(|lane| (nonzero[lane] != 0) & (a[lane] == b[lane]));
        (choice, choice.iter().filter(|&&chosen| chosen).count())
    }

    #[inline(always)]
    fn pack(self, a: Self::Vector, choice: Self::Choice, to: &mut Window) {
        let mut len = 0;
        for lane in 0..WIDTH {
            to[len] = a[lane];
            len += usize::from(choice[lane]);
        }
    }

    #[inline(always)]
    fn holes(self, a: Self::Vector) -> (Self::Holes, usize) {
        self.choose(self.splat(1), a, self.splat(0))
    }

    #[inline(always)]
    fn fill(self, a: Self::Vector, holes: Self::Holes, from: &Window) -> Self::Vector {
        let mut taken = 0;
        from_fn(|lane| {
            let value = select_unpredictable(holes[lane], from[taken], a[lane]);
            taken += usize::from(holes[lane]);
            value
        })
    }
}
