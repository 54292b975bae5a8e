//! Boards drawn in text, alone or side by side.

use itertools::Itertools;

use super::Format;
use crate::board::{Position, Size, Solution, Symmetry};

/// The spaces between boards that stand side by side.
const GAP: usize = 3;

/// Draws boards of one size.
pub(crate) struct Grids {
    size: Size,
    /// A row with no queen, and no line end.
    empty_row: Vec<u8>,
    queen: u8,
    /// From the left edge of one board to that of the next.
    pitch: usize,
}

impl Grids {
    pub(crate) fn new(size: Size) -> Self {
        Self::with_symbols(size, "+", b'X')
    }

    pub(super) fn in_format(format: Format, size: Size) -> Self {
        match format {
            Format::Matrix => Self::with_symbols(size, "0", b'1'),
            _ => Self::new(size),
        }
    }

    /// With room above each board for the name of a symmetry.
    pub(crate) fn labelled(size: Size) -> Self {
        let grids = Self::new(size);
        let pitch = Symmetry::ALL
            .iter()
            .map(|symmetry| symmetry.name().len() + GAP)
            .fold(grids.pitch, usize::max);
        Self { pitch, ..grids }
    }

    fn with_symbols(size: Size, empty: &str, queen: u8) -> Self {
        let empty_row = vec![empty; size.get()].join(" ").into_bytes();
        Self {
            size,
            pitch: empty_row.len() + GAP,
            empty_row,
            queen,
        }
    }

    /// The bytes in a line of so many boards.
    pub(crate) fn line_len(&self, boards: usize) -> usize {
        (boards - 1) * self.pitch + self.empty_row.len() + 1
    }

    pub(super) fn bytes_each(&self, across: usize) -> usize {
        (self.size.get() * self.line_len(across) + 1).div_ceil(across)
    }

    /// Rows of so many boards, each under a blank line.
    pub(super) fn in_rows(&self, solutions: &[Solution], across: usize) -> Vec<u8> {
        let mut text = Vec::with_capacity(solutions.len() * self.bytes_each(across));
        for boards in solutions.chunks(across) {
            text.push(b'\n');
            self.draw(boards.iter().map(Solution::columns), &mut text);
        }
        text
    }

    /// Draws one or more boards side by side. Each is given as its columns.
    pub(crate) fn draw<'a>(
        &self,
        boards: impl ExactSizeIterator<Item = &'a [u8]>,
        text: &mut Vec<u8>,
    ) {
        let (start, line) = (text.len(), self.line_len(boards.len()));
        for board in 0..boards.len() {
            text.resize(start + board * self.pitch, b' ');
            text.extend_from_slice(&self.empty_row);
        }
        text.push(b'\n');
        let end = start + self.size.get() * line;
        while text.len() < end {
            text.extend_from_within(start..text.len().min(start + end - text.len()));
        }
        for (board, columns) in boards.enumerate() {
            for (row, &column) in columns.iter().enumerate() {
                text[start + row * line + board * self.pitch + 2 * usize::from(column - 1)] =
                    self.queen;
            }
        }
    }

    /// Draws members of a class side by side, each under the name of its symmetry.
    pub(crate) fn draw_members(&self, members: &[(Symmetry, Solution)], text: &mut Vec<u8>) {
        let start = text.len();
        for (place, (symmetry, _)) in members.iter().enumerate() {
            text.resize(start + place * self.pitch, b' ');
            text.extend_from_slice(symmetry.name().as_bytes());
        }
        text.push(b'\n');
        self.draw(members.iter().map(|(_, member)| member.columns()), text);
    }
}

fn drawn(draw: impl FnOnce(&mut Vec<u8>)) -> String {
    let mut text = Vec::new();
    draw(&mut text);
    String::from_utf8(text).expect("grids are ASCII")
}

impl Position {
    /// The board as lines like `+ X + +`.
    pub fn to_grid(&self) -> String {
        let grids = Grids::new(self.size());
        drawn(|text| {
            grids.draw([&[][..]].into_iter(), text);
            for (row, column) in self.places() {
                text[row * grids.line_len(1) + 2 * column] = grids.queen;
            }
        })
    }
}

impl Solution {
    /// The board as lines of text.
    ///
    /// ```
    /// let board: queens::Solution = "2 4 1 3".parse()?;
    /// assert_eq!(board.to_grid(), "+ X + +\n+ + + X\nX + + +\n+ + X +\n");
    /// # Ok::<(), queens::Error>(())
    /// ```
    pub fn to_grid(&self) -> String {
        drawn(|text| Grids::new(self.size()).draw([self.columns()].into_iter(), text))
    }

    /// The members of the solution's class side by side, each under the symmetry that makes it from the
    /// canonical form. The grids wrap into rows of four, two or one if lines would pass `width`.
    pub fn class_grids(&self, width: usize) -> String {
        let grids = Grids::labelled(self.size());
        let across = [8, 4, 2]
            .into_iter()
            .find(|across| across * grids.pitch - GAP <= width)
            .unwrap_or(1);
        self.class_members()
            .chunks(across)
            .map(|members| drawn(|text| grids.draw_members(members, text)))
            .join("\n")
    }
}
