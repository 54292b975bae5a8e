//! The walk on boards for which no exact count is at hand.

use super::*;
use crate::runtime::Settings;

fn open(n: usize) -> (RandomWalk, Backend) {
    let (size, backend) = (Size::new(n).unwrap(), Settings::new().backend().unwrap());
    let walk = RandomWalk::new(size, Squares::all(size), backend, &Control::new());
    (walk.unwrap().unwrap(), backend)
}

/// The mean, and its variance.
fn mean(values: impl Iterator<Item = usize>) -> (f64, f64) {
    let values = values.map(|own| own as f64).collect_vec();
    let len = values.len() as f64;
    let mean = values.iter().sum::<f64>() / len;
    let squares: f64 = values.iter().map(|own| (own - mean).powi(2)).sum();
    (mean, squares / (len - 1.0) / len)
}

fn knight_pairs(board: &Solution) -> usize {
    let pairs = board
        .places()
        .collect_vec()
        .into_iter()
        .array_combinations();
    let pairs = pairs.filter(|[a, b]| a.0.abs_diff(b.0) * a.1.abs_diff(b.1) == 2);
    pairs.count()
}

#[test]
fn boards_in_a_row_share_no_more_queens_than_unrelated_ones() {
    for n in [30, 64] {
        let (mut walk, backend) = open(n);
        let kept = |walk: &RandomWalk| {
            let chain = |number| {
                let boards = walk.chain(stream(1, number), 51, backend, &Control::new());
                boards.unwrap()
            };
            let chains = (0..100).map(chain).collect_vec();
            let mut boards = chains.iter().flatten();
            assert!(boards.all(|own| Solution::new(own.columns()).is_ok()));
            kept_in_a_row(&chains)
        };
        // The standard error of 5,000 pairs is 0.02.
        let usual = kept(&walk);
        assert!(usual.abs() < 0.06, "{n}: {usual}");
        walk.trips /= 8;
        assert!(kept(&walk) > 0.2, "{n}");
    }
}

/// One start is the staircase of knight's moves, which is as unlike the usual solution as any.
#[test]
fn chains_from_very_different_starts_agree_by_their_first_board() {
    for n in [30, 64] {
        let ((walk, backend), control) = (open(n), Control::new());
        let columns = (2..=n as u8).step_by(2).chain((1..n as u8).step_by(2));
        let staircase = Solution::new(&columns.collect_vec()).unwrap();
        let usual = walk.chain(stream(2, 0), 1, backend, &control).unwrap()[0];
        assert!(knight_pairs(&staircase) > 3 * knight_pairs(&usual));
        let after = |start: &Solution, trips| {
            let chains = (0..1000).map(|number| Chain::new(start, walk.root, stream(3, number)));
            Vec::from_iter(chains.map(|mut own| own.after(trips, backend)))
        };
        let shared = |board: &Solution, start: &Solution| {
            let same = izip!(board.columns(), start.columns()).filter(|(a, b)| a == b);
            same.count()
        };
        let figures: [&dyn Fn(&Solution) -> usize; 4] = [
            &knight_pairs,
            &|board| board.columns()[0].into(),
            &|board| shared(board, &staircase),
            &|board| shared(board, &usual),
        ];
        let deviations = |trips| {
            let boards = [&staircase, &usual].map(|start| after(start, trips));
            let apart = figures.iter().map(|figure| {
                let [one, other] = boards.each_ref().map(|own| mean(own.iter().map(figure)));
                (one.0 - other.0).abs() / (one.1 + other.1).sqrt()
            });
            apart.fold(0.0, f64::max)
        };
        assert!(deviations(WARMING * walk.trips) < 4.0, "{n}");
        assert!(deviations(8) > 4.0, "{n}");
    }
}
