//! Each operation of each back end, against its meaning word by word.

use std::array::from_fn;

use itertools::Itertools;

use super::{SHORTS, WORDS, Words};
use crate::simd::{Backend, Kernel, Lanes};

struct Operations<'a>(&'a mut fastrand::Rng);

impl Kernel for Operations<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let words = lanes.words();
        // Zeros must be common.
        let mut random = || from_fn(|_| [0, 0, u32::MAX, self.0.u32(..)][self.0.usize(..4)]);
        let (a, b): ([u32; WORDS], [u32; WORDS]) = (random(), random());
        let (va, vb) = (words.load(&a), words.load(&b));
        let each = |operation: fn(u32, u32) -> u32| from_fn(|at| operation(a[at], b[at]));

        assert_eq!(words.store(words.splat(a[0])), [a[0]; WORDS]);
        assert_eq!(words.store(words.and(va, vb)), each(|a, b| a & b));
        assert_eq!(words.store(words.or(va, vb)), each(|a, b| a | b));
        assert_eq!(words.store(words.without(va, vb)), each(|a, b| a & !b));
        assert_eq!(
            words.store(words.wrapping_add(va, vb)),
            each(u32::wrapping_add)
        );
        let bytes = a.into_iter().flat_map(u32::to_le_bytes);
        assert_eq!(
            words.store_bytes(words.ones_by_byte(va))[..],
            bytes.map(|byte| byte.count_ones() as u8).collect_vec()
        );

        let shorts = [(); 2].map(|()| from_fn::<_, SHORTS, _>(|_| self.0.u16(..)));
        let [sa, sb] = [words.load_shorts(&shorts[0]), words.load_shorts(&shorts[1])];
        assert_eq!(words.store_shorts(sa), shorts[0]);
        let lanes = shorts[0].as_chunks::<8>().0;
        assert_eq!(
            words.store_shorts(words.load_lanes([2, 0, 3, 1].map(|lane| &lanes[lane])))[..],
            [lanes[2], lanes[0], lanes[3], lanes[1]].concat()
        );
        let by_turns = shorts[0].into_iter().interleave(shorts[1]).collect_vec();
        let halves = [
            words.interleave_first(sa, sb),
            words.interleave_last(sa, sb),
        ];
        for (half, vector) in halves.into_iter().enumerate() {
            let expected = by_turns.chunks(8).skip(half).step_by(2).flatten();
            assert_eq!(
                words.store_shorts(vector)[..],
                expected.copied().collect_vec()
            );
        }

        let numbers = from_fn(|_| self.0.u32(..32));
        let bits = numbers.map(|number| 1 << number);
        assert_eq!(words.store(words.bit_number(words.load(&bits))), numbers);
        for place in 0..=WORDS {
            let alone = from_fn(|at| if at == place { bits[at] } else { 0 });
            assert_eq!(words.all_zero(words.load(&alone)), place == WORDS);
        }

        let ((choice, count), mut packed) = (words.nonzero(va), [0; WORDS]);
        words.pack(vb, choice, &mut packed);
        let chosen = (0..WORDS).filter(|&at| a[at] != 0);
        assert_eq!(
            packed[..count],
            chosen.clone().map(|at| b[at]).collect_vec()
        );
        words.pack_places(7 << 20, choice, &mut packed);
        assert_eq!(
            packed[..count],
            chosen.map(|at| 7 << 20 | (32 * at as u32)).collect_vec()
        );
    }
}

#[test]
fn every_operation_means_the_same_on_every_back_end() {
    let mut random = fastrand::Rng::with_seed(2);
    for backend in Backend::testable() {
        println!("{backend:?}");
        (0..3000).for_each(|_| backend.run(Operations(&mut random)));
    }
}
