//! The baselines: the bitmask recursion that most people would write, on one thread.

use std::io::{BufWriter, Write, stdout};

/// Uses the left-right mirror.
pub fn count(n: u32) {
    let all = (1 << n) - 1;
    let from = |column: u32| completions(all ^ 1 << column, 1 << column >> 1, 2 << column);
    let middle = if n % 2 == 1 { from(n / 2) } else { 0 };
    println!("{}", 2 * (0..n / 2).map(from).sum::<u64>() + middle);
}

fn completions(free: u32, left: u32, right: u32) -> u64 {
    if free == 0 {
        return 1;
    }
    let (mut safe, mut total) = (free & !(left | right), 0);
    while safe != 0 {
        let queen = safe & safe.wrapping_neg();
        safe ^= queen;
        total += completions(free ^ queen, (left | queen) >> 1, (right | queen) << 1);
    }
    total
}

/// Prints every solution's columns, in order, through a large buffer.
pub fn list(n: u32) {
    let mut out = BufWriter::with_capacity(1 << 20, stdout().lock());
    place((1 << n) - 1, 0, 0, &mut vec![0; n as usize], 0, &mut out);
    out.flush().expect("the output can be written");
}

fn place(free: u32, left: u32, right: u32, columns: &mut [u8], row: usize, out: &mut impl Write) {
    if free == 0 {
        let (mut line, mut end) = ([b' '; 96], 0);
        for &column in columns.iter() {
            if column >= 10 {
                line[end] = b'0' + column / 10;
                end += 1;
            }
            line[end] = b'0' + column % 10;
            end += 2;
        }
        line[end - 1] = b'\n';
        return out
            .write_all(&line[..end])
            .expect("the output can be written");
    }
    let mut safe = free & !(left | right);
    while safe != 0 {
        let queen = safe & safe.wrapping_neg();
        safe ^= queen;
        columns[row] = queen.trailing_zeros() as u8 + 1;
        place(
            free ^ queen,
            (left | queen) >> 1,
            (right | queen) << 1,
            columns,
            row + 1,
            out,
        );
    }
}

/// The solutions by one property, as CSV. A sum is kept up as the queens are placed.
pub fn count_by(property: &str, n: u32) {
    let totals = match property {
        "inversions" => totals_by(n, |_, column, used| (used >> column).count_ones(), |_| 0),
        "displacement" => totals_by(n, |row, column, _| row.abs_diff(column), |_| 0),
        "cycles" => totals_by(n, |_, _, _| 0, cycles),
        _ => panic!("no baseline counts by {property}"),
    };
    println!("n,{property},total");
    for (value, total) in totals.iter().enumerate().filter(|(_, total)| **total > 0) {
        println!("{n},{value},{total}");
    }
}

/// `of_queen` has a queen's row, its column and the columns before it, all from 0.
fn totals_by(
    n: u32,
    of_queen: impl Fn(u32, u32, u32) -> u32,
    of_board: impl Fn(&[u32]) -> u32,
) -> Vec<u64> {
    let mut tally = Tally {
        all: (1 << n) - 1,
        columns: [0; 32],
        totals: vec![0; (n * n + 1) as usize],
        of_queen,
        of_board,
    };
    tally.place(0, [0; 3], 0);
    tally.totals
}

struct Tally<Q, B> {
    all: u32,
    columns: [u32; 32],
    totals: Vec<u64>,
    of_queen: Q,
    of_board: B,
}

impl<Q: Fn(u32, u32, u32) -> u32, B: Fn(&[u32]) -> u32> Tally<Q, B> {
    fn place(&mut self, row: u32, [used, left, right]: [u32; 3], value: u32) {
        if used == self.all {
            let rest = (self.of_board)(&self.columns[..row as usize]);
            return self.totals[(value + rest) as usize] += 1;
        }
        let mut safe = self.all & !(used | left | right);
        while safe != 0 {
            let (queen, column) = (safe & safe.wrapping_neg(), safe.trailing_zeros());
            safe ^= queen;
            self.columns[row as usize % 32] = column;
            let attacks = [used | queen, (left | queen) >> 1, (right | queen) << 1];
            self.place(row + 1, attacks, value + (self.of_queen)(row, column, used));
        }
    }
}

fn cycles(columns: &[u32]) -> u32 {
    let (mut open, mut cycles) = ((1_u32 << columns.len()) - 1, 0);
    while open != 0 {
        let mut row = open.trailing_zeros();
        while open & 1 << row != 0 {
            open ^= 1 << row;
            row = columns[row as usize];
        }
        cycles += 1;
    }
    cycles
}
