//! What several vector back ends have in common.

/// A byte shuffle for each choice among eight 16-bit lanes.
#[repr(align(16))]
pub(super) struct Shuffles(pub(super) [[u8; 16]; 256]);

/// Moves the chosen lanes to the front.
pub(super) static PACK_EIGHT: Shuffles = Shuffles::new(true);
/// Moves the front lanes to the chosen places.
pub(super) static SPREAD_EIGHT: Shuffles = Shuffles::new(false);

impl Shuffles {
    const fn new(to_front: bool) -> Self {
        let (mut shuffles, mut choice) = ([[0; 16]; 256], 0);
        while choice < shuffles.len() {
            let (mut rest, mut front) = (choice, 0);
            while rest != 0 {
                let chosen = 2 * rest.trailing_zeros() as u8;
                let (from, to) = if to_front {
                    (chosen, front)
                } else {
                    (front, chosen)
                };
                shuffles[choice][to as usize] = from;
                shuffles[choice][to as usize + 1] = from + 1;
                rest &= rest - 1;
                front += 2;
            }
            choice += 1;
        }
        Self(shuffles)
    }
}

/// Turns each lane's `i` into the bytes `i` and `i + 16`: where its entry lies in a table's 32 bytes.
#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
pub(super) fn index_both_planes<L: super::Lanes>(lanes: L, nibbles: L::Vector) -> L::Vector {
    let in_both_bytes = lanes.wrapping_mul(nibbles, lanes.splat(0x0101));
    lanes.or(in_both_bytes, lanes.splat(0x1000))
}

/// Defines methods whose intrinsics touch no memory. Such methods may also transmute arrays of integers to
/// vectors and back, since any bits are valid in both.
macro_rules! with_proof {
    ($(fn $name:ident($($argument:ident: $type:ty),*) -> $output:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: $type),*) -> $output {
            // SAFETY: `self` proves that the CPU has the instructions, which is all that they need.
            unsafe { $body }
        }
    )*};
}
pub(super) use with_proof;

/// The same for methods that treat each register of a vector alike.
macro_rules! in_each_register {
    ($($name:ident($first:ident $(, $other:ident)*) => $register:expr;)*) => {$(
        #[inline(always)]
        fn $name(self, $first: Self::Vector $(, $other: Self::Vector)*) -> Self::Vector {
            let mut result = $first;
            for at in 0..result.len() {
                let $first = $first[at];
                $(let $other = $other[at];)*
                // SAFETY: `self` proves that the CPU has the instructions, which is all that they need.
                result[at] = unsafe { $register };
            }
            result
        }
    )*};
}
pub(super) use in_each_register;
