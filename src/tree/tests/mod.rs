//! Sorting. The searches themselves are in `against_plain`.

mod against_plain;

use itertools::{Itertools, iproduct};

use super::sort::{sort_keys, sorted};
use crate::board::Size;

#[test]
fn collected_solutions_are_sorted_even_when_they_share_their_first_rows() {
    let size = Size::new(13).unwrap();
    let all = crate::solutions(size).take(5000).collect_vec();
    let mut shuffled = all.clone();
    fastrand::Rng::with_seed(1).shuffle(&mut shuffled);
    assert!(
        all.windows(2)
            .any(|pair| pair[0].columns()[..8] == pair[1].columns()[..8])
    );
    assert_eq!(sorted(&shuffled, size.all_columns()), all);
}

#[test]
fn keys_are_sorted_even_when_they_share_their_first_rows() {
    let mut random = fastrand::Rng::with_seed(4);
    for (len, varying) in iproduct!(
        [0, 1, 399, 400, 5000],
        [u64::MAX, 0x0101_0100_0000_ffff, 0xff]
    ) {
        let mut keys = (0..len).map(|_| random.u64(..) & varying).collect_vec();
        let expected = keys.iter().copied().sorted().collect_vec();
        sort_keys(&mut keys, &mut Vec::new());
        assert_eq!(keys, expected);
    }
}
