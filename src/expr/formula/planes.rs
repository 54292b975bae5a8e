//! Boards as the batch evaluator reads them: for each line, where its queen stands on every board.
//!
//! An image of the boards is the same planes, or those of their columns, in reverse or mirrored.

use std::cell::OnceCell;

use itertools::{Itertools, izip};

use super::graph::Line;
use super::machine::{Block, LANES, Register, each_lane};
use super::program::Reading;
use crate::board::{Size, Solution, Symmetry};
use crate::expr::cell::CellTexts;
use crate::expr::syntax::Listed;
use crate::field::{Boards, Implies};
use crate::simd::BYTES;

/// From 1 to [`LANES`] boards of one size. Each set of planes is made when it is first needed.
pub(crate) struct Planes<'a> {
    origin: Origin<'a>,
    size: Size,
    len: usize,
    /// With the place of the first board among them.
    pub(super) cells: Option<(CellTexts<'a>, usize)>,
    rows: OnceCell<Vec<Register<i8>>>,
    columns: OnceCell<Vec<Register<i8>>>,
    /// For planes that came without them.
    solutions: OnceCell<Vec<Solution>>,
}

#[derive(Clone, Copy)]
enum Origin<'a> {
    Boards(&'a Boards<'a>),
    Rows(&'a [Register<i8>]),
}

impl<'a> Planes<'a> {
    pub(crate) fn new(boards: &'a Boards<'a>) -> Self {
        Self::of(
            Origin::Boards(boards),
            boards.solutions[0].size(),
            boards.solutions.len(),
        )
    }

    /// From a plane for each row, in whose first lanes are so many solutions.
    pub(crate) fn of_rows(size: Size, rows: &'a [Register<i8>], len: usize) -> Self {
        Self::of(Origin::Rows(rows), size, len)
    }

    fn of(origin: Origin<'a>, size: Size, len: usize) -> Self {
        debug_assert!((1..=LANES).contains(&len));
        Self {
            origin,
            size,
            len,
            cells: None,
            rows: OnceCell::new(),
            columns: OnceCell::new(),
            solutions: OnceCell::new(),
        }
    }

    /// Hands over any number of boards a batch at a time, each with the place of its first.
    pub(crate) fn in_batches<E>(
        boards: &Boards,
        cells: Option<CellTexts>,
        mut take: impl FnMut(&Planes, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        for (first, solutions) in izip!((0..).step_by(LANES), boards.solutions.chunks(LANES)) {
            let part = Boards::new(solutions);
            // The whole may know its classes already.
            let mut take = |boards: &Boards| {
                take(
                    &Planes {
                        cells: cells.map(|cells| (cells as CellTexts, first)),
                        ..Planes::new(boards)
                    },
                    first,
                )
            };
            if boards.solutions.len() <= LANES {
                take(boards)
            } else {
                take(&part)
            }?;
        }
        Ok(())
    }

    pub(crate) fn len(&self) -> usize {
        self.len
    }

    fn side(&self) -> usize {
        self.size.get()
    }

    pub(crate) fn solutions(&self) -> &[Solution] {
        match self.origin {
            Origin::Boards(boards) => boards.solutions,
            Origin::Rows(_) => self
                .solutions
                .get_or_init(|| (0..self.len).map(|lane| self.solution(lane)).collect()),
        }
    }

    pub(crate) fn solution(&self, lane: usize) -> Solution {
        match self.origin {
            Origin::Boards(boards) => boards.solutions[lane],
            Origin::Rows(rows) => {
                let columns = rows.iter().map(|row| row.0.as_flattened()[lane] as u8);
                Solution::from_valid_columns(self.size, columns)
            }
        }
    }

    #[inline(always)]
    fn rows(&self) -> &[Register<i8>] {
        match (self.origin, self.rows.get()) {
            (Origin::Rows(rows), _) => rows,
            (_, Some(rows)) => rows,
            _ => self.transposed(),
        }
    }

    #[inline(never)]
    fn transposed(&self) -> &[Register<i8>] {
        self.rows.get_or_init(|| {
            let mut planes = vec![Register::ZERO; self.side()];
            for (word, planes) in planes.chunks_mut(8).enumerate() {
                transpose(self.solutions(), word, planes);
            }
            planes
        })
    }

    /// No closure makes them, since only inlined code has a kernel's instructions.
    #[inline(always)]
    fn columns(&self) -> &[Register<i8>] {
        if let Some(columns) = self.columns.get() {
            return columns;
        }
        let mut columns = vec![Register::ZERO; self.side()];
        invert(self.rows(), &mut columns);
        self.columns.get_or_init(|| columns)
    }

    /// For each board, the size of its class.
    pub(crate) fn orbit_sizes(&self) -> Vec<u8> {
        let (rows, beyond) = (self.rows(), self.side() as i8 + 1);
        // Few boards are unchanged by a half turn, and the outer rows show most of the others.
        let mut may_be_fewer = Register([[1; BYTES]; LANES / BYTES]);
        for (top, bottom) in izip!(rows, rows.iter().rev()).take(4) {
            each_lane(
                &mut may_be_fewer.0,
                &top.0,
                &bottom.0,
                |may, top, bottom| may & i8::from(top.wrapping_add(bottom) == beyond),
            );
        }
        let (mut sizes, may_be_fewer) = (
            vec![8; self.len],
            &may_be_fewer.0.as_flattened()[..self.len],
        );
        if may_be_fewer.iter().fold(0, |any, may| any | may) != 0 {
            for lane in may_be_fewer.iter().positions(|&may| may != 0) {
                sizes[lane] = self.solution(lane).orbit_size() as u8;
            }
        }
        sizes
    }
}

/// Fills the planes of the columns from those of the rows.
#[inline(always)]
fn invert(rows: &[Register<i8>], columns: &mut [Register<i8>]) {
    for (column, plane) in izip!(1.., columns) {
        for (block, out) in plane.0.iter_mut().enumerate() {
            let mut found = [0; BYTES];
            for (row, own) in izip!(1.., rows) {
                for (found, &own) in izip!(&mut found, &own.0[block]) {
                    *found |= if own == column { row } else { 0 };
                }
            }
            *out = found;
        }
    }
}

/// Fills the planes of eight rows, eight boards at a time: a square of bytes is transposed by
/// swapping its quarters, and then theirs.
fn transpose(solutions: &[Solution], word: usize, planes: &mut [Register<i8>]) {
    for (group, boards) in solutions.chunks(8).enumerate() {
        let mut words = [0_u64; 8];
        for (own, board) in izip!(&mut words, boards) {
            *own = u64::from_le_bytes(board.padded().as_chunks().0[word]);
        }
        for (span, mask) in [
            (4, 0x0000_0000_ffff_ffff),
            (2, 0x0000_ffff_0000_ffff),
            (1, 0x00ff_00ff_00ff_00ff),
        ] {
            for low in (0..8).filter(|low| low & span == 0) {
                let swapped = (words[low] >> (8 * span) ^ words[low + span]) & mask;
                words[low] ^= swapped << (8 * span);
                words[low + span] ^= swapped;
            }
        }
        for (plane, word) in izip!(&mut *planes, words) {
            plane.0.as_flattened_mut().as_chunks_mut().0[group] =
                word.to_le_bytes().map(|byte| byte as i8);
        }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Input<'a> {
    /// The images of some boards.
    Boards(&'a Planes<'a>, Symmetry),
    /// Fills in any line. The program must read nothing else.
    Lines(&'a dyn Fn(Line, &mut [Block<i8>])),
}

impl Input<'_> {
    /// `spare` keeps the lengths of the cycles through a run.
    #[inline(always)]
    pub(super) fn read<'b>(
        self,
        reading: &Reading,
        out: &mut [Block<i8>],
        operand: impl Fn(usize) -> &'b [Block<i8>],
        spare: &mut Vec<Register<i8>>,
    ) {
        let image = match (self, reading) {
            (Self::Boards(planes, symmetry), _) => Image { planes, symmetry },
            (Self::Lines(fill), &Reading::Line(line)) => return fill(line, out),
            _ => unreachable!("the program reads only lines"),
        };
        let (n, blocks) = (image.planes.side(), out.len());
        match *reading {
            Reading::Line(line) => image.line(line, out),
            Reading::Field(field) => match field.implies() {
                Implies::Rules {
                    leaps: leaps @ [_, ..],
                    ..
                } => image.pairs_apart(leaps, out),
                _ => image.by_boards(reading, out),
            },
            Reading::Boards(..) => image.by_boards(reading, out),
            Reading::Cycles | Reading::Lookup(Listed::CycleLengths, _) => {
                if spare.is_empty() {
                    image.shortened_cycles(spare, blocks);
                }
                let (next, lengths) = spare.split_at_mut(n);
                out.fill([0; BYTES]);
                if let Reading::Lookup(_, index) = *reading {
                    if lengths.is_empty() {
                        image.cycle_lengths(spare, blocks);
                    }
                    for (row, length) in izip!(1.., &spare[n..]) {
                        select(out, operand(index), row, &length.0);
                    }
                } else {
                    for (row, next) in izip!(1.., next) {
                        each_lane(out, &next.0, &next.0, |cycles, next, _| {
                            cycles + i8::from(next == row)
                        });
                    }
                }
            }
            Reading::Lookup(listed, index) => {
                let mut values = Register::ZERO;
                out.fill([0; BYTES]);
                for line in 0..n {
                    let own = if listed == Listed::Rows {
                        Line::Column(line)
                    } else {
                        Line::Row(line)
                    };
                    image.line(own, &mut values.0[..blocks]);
                    select(out, operand(index), line as i8 + 1, &values.0);
                }
            }
        }
    }
}

/// Takes `values` in the lanes where the index is the wanted one.
#[inline(always)]
fn select(out: &mut [Block<i8>], index: &[Block<i8>], wanted: i8, values: &[Block<i8>]) {
    each_lane(out, index, values, |old, index, value| {
        if index == wanted { value } else { old }
    });
}

#[derive(Clone, Copy)]
struct Image<'a> {
    planes: &'a Planes<'a>,
    symmetry: Symmetry,
}

impl Image<'_> {
    #[inline(always)]
    fn line(self, line: Line, out: &mut [Block<i8>]) {
        let (steps, n) = (self.symmetry.steps(), self.planes.side());
        let (number, of_columns, is_reversed, is_mirrored) = match line {
            Line::Row(row) => (
                row,
                steps.transpose,
                steps.flip_top_bottom,
                steps.flip_left_right,
            ),
            Line::Column(column) => (
                column,
                !steps.transpose,
                steps.flip_left_right,
                steps.flip_top_bottom,
            ),
        };
        let planes = if of_columns {
            self.planes.columns()
        } else {
            self.planes.rows()
        };
        let plane = &planes[if is_reversed { n - 1 - number } else { number }].0;
        let (base, sign) = if is_mirrored {
            (n as i8 + 2, -1)
        } else {
            (0, 0)
        };
        each_lane(out, plane, plane, |_, position, _| {
            (position ^ sign).wrapping_add(base)
        });
    }

    /// The pairs of queens that are one of some leaps apart. Every image has as many.
    #[inline(always)]
    fn pairs_apart(self, leaps: &[[u8; 2]], out: &mut [Block<i8>]) {
        let rows = self.planes.rows();
        out.fill([0; BYTES]);
        for &[down, across] in leaps {
            for (upper, lower) in izip!(rows, rows.get(down.into()..).unwrap_or_default()) {
                each_lane(out, &upper.0, &lower.0, |pairs, upper, lower| {
                    pairs.wrapping_add((upper.wrapping_sub(lower).unsigned_abs() == across).into())
                });
            }
        }
    }

    /// Takes the rows out of their cycles from the last one up, by sending whichever row led to it
    /// on to its successor. A row that leads to itself by its turn is the first of its cycle, and any
    /// other leads to an earlier row of its cycle. No lane needs to follow a path of its own.
    #[inline(always)]
    fn shortened_cycles(self, next: &mut Vec<Register<i8>>, blocks: usize) {
        next.resize(self.planes.side(), Register::ZERO);
        for (row, plane) in next.iter_mut().enumerate() {
            self.line(Line::Row(row), &mut plane.0[..blocks]);
        }
        for row in (1..next.len()).rev() {
            let (earlier, rest) = next.split_at_mut(row);
            for other in earlier {
                each_lane(
                    &mut other.0[..blocks],
                    &rest[0].0,
                    &rest[0].0,
                    |own, onward, _| if own == row as i8 + 1 { onward } else { own },
                );
            }
        }
    }

    /// Appends a plane for each row to the shortened cycles.
    #[inline(always)]
    fn cycle_lengths(self, planes: &mut Vec<Register<i8>>, blocks: usize) {
        // Each row's cycle goes by its first row, which is that of the row that it leads to.
        let mut firsts = planes.clone();
        for (row, next) in planes.iter().enumerate().skip(1) {
            let (earlier, rest) = firsts.split_at_mut(row);
            for (other, first) in izip!(1.., earlier) {
                select(&mut rest[0].0[..blocks], &next.0, other, &first.0);
            }
        }
        for first in &firsts {
            let mut length = Register::ZERO;
            for other in &firsts {
                each_lane(
                    &mut length.0[..blocks],
                    &first.0,
                    &other.0,
                    |length, a, b| length + i8::from(a == b),
                );
            }
            planes.push(length);
        }
    }

    /// What the table of fields computes, from whole boards.
    #[inline(never)]
    fn by_boards(self, reading: &Reading, out: &mut [Block<i8>]) {
        let of = |boards: &Boards| match reading {
            Reading::Field(field) => field.codes(boards),
            Reading::Boards(pair, comparison) => {
                let pairs = izip!(pair[0].of(boards), pair[1].of(boards));
                pairs
                    .map(|(a, b)| comparison.holds(a.cmp(b)).into())
                    .collect()
            }
            _ => unreachable!("the other steps read planes"),
        };
        let is_shared = matches!(reading, Reading::Field(field) if field.is_shared_by_class());
        let solutions = self.planes.solutions();
        let codes = match self.planes.origin {
            _ if !is_shared && self.symmetry != Symmetry::Identity => {
                let images = solutions.iter().map(|board| board.apply(self.symmetry));
                of(&Boards::new(&images.collect_vec()))
            }
            // These may know their classes already.
            Origin::Boards(boards) => of(boards),
            Origin::Rows(_) => of(&Boards::new(solutions)),
        };
        izip!(out.as_flattened_mut(), codes).for_each(|(out, code)| *out = code as i8);
    }
}
