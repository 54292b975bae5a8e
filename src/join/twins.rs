//! Choices of rows on which the heavy colour has the same counts, so that it is joined once for all.
//!
//! A colour's queens do not feel the edge of the board. Moved up or down by an even number of rows,
//! or turned upside down about a row, they keep their colour, their columns and their peace.

use itertools::{Itertools, iproduct, izip};

use super::board::Quarters;
use super::level::{EVEN_ROWS, Level, ODD_ROWS};
use super::quarter::{Set, shifted};
use crate::board::ones;

/// The places of a set of even rows and of a set of odd rows.
pub(super) type Rows = [usize; 2];

/// A choice of rows and its twins, in order. All of these are counted, and their cells have the same weights.
pub(super) fn twins(board: &Quarters, level: &Level, rows: Rows) -> Vec<Rows> {
    let sets = |rows: Rows| [EVEN_ROWS, ODD_ROWS].map(|at| &level.sets[at][rows[at]]);
    let weighing = |rows| {
        let [even, odd] = sets(rows);
        (
            even.highest,
            odd.highest <= even.highest,
            even.weight_class(even) + odd.weight_class(even),
        )
    };
    let heavy = |at: usize, white| board.share(level.heavy, level.axes[at], white);
    let lines = heavy_rows(board, level, rows);
    let (top, bottom) = (lines[0], lines[lines.len() - 1]);

    let moved = |(is_flipped, new_top): (bool, usize)| {
        let mut moved: [Set; 2] = [0; 2];
        for &line in &lines {
            let to = new_top
                + if is_flipped {
                    bottom - line
                } else {
                    line - top
                };
            if to % 2 != line % 2 || board.allowed[to] != board.allowed[line] {
                return None;
            }
            moved[to % 2] |= 1 << (to / 2);
        }
        let place = |at: usize| level.places[at].get(&heavy(at, moved[at])).copied();
        Some([place(EVEN_ROWS)?, place(ODD_ROWS)?])
    };
    let moves = iproduct!([false, true], 0..board.size.get() - (bottom - top));
    let alike = moves
        .filter_map(moved)
        .filter(|&twin| weighing(twin) == weighing(rows));
    let twins = alike
        .sorted_unstable_by_key(|&twin| (orientation(board, level, twin[EVEN_ROWS]), twin))
        .dedup()
        .collect_vec();
    if twins.len() <= level.most_joins() {
        twins
    } else {
        vec![rows]
    }
}

/// On the board, from the top.
fn heavy_rows(board: &Quarters, level: &Level, rows: Rows) -> Vec<usize> {
    let lines = |at: usize| {
        let set = board.share(level.heavy, level.axes[at], level.sets[at][rows[at]].white);
        ones(set.into()).map(move |line| 2 * line + at)
    };
    lines(EVEN_ROWS).merge(lines(ODD_ROWS)).collect()
}

/// Whether the heavy colour's queens must be turned upside down to get from some rows to a twin.
pub(super) fn is_upside_down_of(board: &Quarters, level: &Level, rows: Rows, twin: Rows) -> bool {
    let [from, to] = [rows, twin].map(|rows| heavy_rows(board, level, rows));
    !izip!(&from, &to).all(|(&line, &moved)| {
        line + to[0] == moved + from[0]
            && line % 2 == moved % 2
            && board.allowed[line] == board.allowed[moved]
    })
}

/// Whether the heavy colour's even rows are upside down, and how far they lie from the top. The
/// first of some twins has the least. So sets of one orientation are first with much the same odd rows.
pub(super) fn orientation(board: &Quarters, level: &Level, even_rows: usize) -> (bool, u32) {
    let lines = board.share(
        level.heavy,
        level.axes[EVEN_ROWS],
        level.sets[EVEN_ROWS][even_rows].white,
    );
    (
        shifted(lines) > shifted(lines.reverse_bits()),
        lines.trailing_zeros(),
    )
}
