//! Each operation of each back end, against its meaning lane by lane.

use std::array::from_fn;

use itertools::{Itertools, izip};

use super::{Backend, Bytes, Kernel, Lanes, MAX_LANES, Simd, Table, Window};

struct Operations<'a>(&'a mut fastrand::Rng);

impl Kernel for Operations<'_> {
    type Output = ();

    #[inline(always)]
    fn run<L: Lanes>(self, lanes: L) {
        let (zero, one) = (lanes.splat(0), lanes.splat(1));
        let (all, width) = lanes.choose(one, zero, zero);
        let packed = |vector, choice, count: usize| {
            let mut window = [0; MAX_LANES];
            lanes.pack(vector, choice, &mut window);
            window[..count].to_vec()
        };
        let read = |vector| packed(vector, all, width);
        // Zeros and equal lanes must be common.
        let mut random =
            || -> Window { from_fn(|_| [0, 1, u16::MAX, self.0.u16(..)][self.0.usize(..4)]) };
        let (a, b, c) = (random(), random(), random());
        let (va, vb, vc) = (lanes.load(&a), lanes.load(&b), lanes.load(&c));
        let each = |operation: fn(u16, u16) -> u16| {
            izip!(a, b)
                .take(width)
                .map(|(a, b)| operation(a, b))
                .collect_vec()
        };

        assert_eq!(read(lanes.or(va, vb)), each(|a, b| a | b));
        assert_eq!(read(lanes.without(va, vb)), each(|a, b| a & !b));
        assert_eq!(read(lanes.min(va, vb)), each(u16::min));
        assert_eq!(read(lanes.wrapping_sub(va, vb)), each(u16::wrapping_sub));
        assert_eq!(read(lanes.wrapping_mul(va, vb)), each(u16::wrapping_mul));
        assert_eq!(read(lanes.top_nibble(va)), each(|a, _| a >> 12));
        for lane in 0..MAX_LANES {
            assert_eq!(
                lanes.all_zero(lanes.load(&from_fn(|at| u16::from(at == lane) << 15))),
                lane >= width
            );
        }

        let entries = Bytes(from_fn(|place| (c[place / 2] >> (place % 2 * 8)) as i8));
        for len in [1, 16, 17, 32, 33, 49, 64] {
            let places = from_fn(|lane| (usize::from(a[lane / 2] >> (lane % 2 * 8)) % len) as i8);
            let expected = places.map(|place| entries.0[place as usize]);
            assert_eq!(lanes.look_up_bytes(&entries, len, &places), expected);
        }

        let mut table = Table::new(from_fn(|index| c[index] & 0x0ff0));
        (0..16).for_each(|index| table.add(index, c[index] & 0xf00f));
        let looked_up = a[..width]
            .iter()
            .map(|a| c[usize::from(a >> 12)])
            .collect_vec();
        assert_eq!(
            read(lanes.lookup(&table, lanes.index(lanes.top_nibble(va)))),
            looked_up
        );

        let (choice, count) = lanes.choose(va, vb, vc);
        let chosen = (0..width).filter(|&lane| a[lane] != 0 && b[lane] == c[lane]);
        assert_eq!(
            packed(lanes.load(&from_fn(|lane| lane as u16)), choice, count),
            chosen.map(|lane| lane as u16).collect_vec()
        );

        let (holes, count) = lanes.holes(va);
        let mut fresh = c.into_iter();
        let filled = (0..width)
            .map(|lane| {
                if a[lane] == 0 {
                    fresh.next().unwrap()
                } else {
                    b[lane]
                }
            })
            .collect_vec();
        assert_eq!(read(lanes.fill(vb, holes, &c)), filled);
        assert_eq!(count, MAX_LANES - fresh.len());
    }
}

#[test]
fn every_operation_means_the_same_on_every_back_end() {
    let mut random = fastrand::Rng::with_seed(1);
    for backend in Backend::testable() {
        println!("{backend:?}");
        (0..3000).for_each(|_| backend.run(Operations(&mut random)));
    }
}

#[test]
fn a_foreign_instruction_set_is_refused_with_those_that_work() {
    let foreign = if cfg!(target_arch = "aarch64") {
        Simd::Avx2
    } else {
        Simd::Neon
    };
    assert!(
        foreign
            .backend()
            .unwrap_err()
            .to_string()
            .contains("use one of auto, scalar")
    );
}

#[test]
#[cfg(all(target_arch = "aarch64", target_endian = "little"))]
fn arm_runs_neon() {
    assert!(matches!(Backend::widest(), Backend::Neon(_)));
}
