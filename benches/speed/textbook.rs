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
