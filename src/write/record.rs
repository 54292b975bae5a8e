//! A line of fields for each solution: CSV, JSON Lines, and bare columns.
//!
//! No value ever needs quoting, so rows are put together here from ready-made pieces. The tests
//! hold the result against the csv and serde_json crates.

use itertools::Itertools;

use super::segment::{Cutter, Segment};
use super::text::{BoardText, Cursor};
use crate::board::{Size, Solution};
use crate::field::{Compute, Field, FieldType};
use crate::plan::Batch;

/// Of a 64-bit rank.
const MOST_DIGITS: usize = 20;

/// What sets one kind of line apart.
struct Syntax {
    open: &'static str,
    close: &'static str,
    key: fn(Field) -> String,
    quote: &'static str,
    board: (&'static str, char, &'static str),
}

const CSV: Syntax = Syntax {
    open: "",
    close: "\n",
    key: |_| String::new(),
    quote: "",
    board: ("", ' ', ""),
};
const JSON: Syntax = Syntax {
    open: "{",
    close: "}\n",
    key: |field| format!("\"{field}\":"),
    quote: "\"",
    board: ("[", ',', "]"),
};

/// What ends a segment, for each row of a batch.
enum Ending<'a> {
    Nothing,
    Boards(Vec<&'a Solution>),
    Ranks(&'a [u64]),
}

/// Writes rows of fields for solutions of one size.
pub(crate) struct Records {
    segments: Vec<Segment>,
    board: BoardText,
}

impl Records {
    pub(crate) fn csv(columns: &[Field], size: Size, zero_based: bool) -> Self {
        Self::new(&CSV, columns, size, zero_based)
    }

    pub(super) fn json(columns: &[Field], size: Size, zero_based: bool) -> Self {
        Self::new(&JSON, columns, size, zero_based)
    }

    fn new(syntax: &Syntax, columns: &[Field], size: Size, zero_based: bool) -> Self {
        let (open_board, separator, close_board) = syntax.board;
        let mut row = Cutter::new();
        for (place, &field) in columns.iter().enumerate() {
            let (open, close) = match field.field_type() {
                FieldType::Board => (open_board, close_board),
                FieldType::Symmetry => (syntax.quote, syntax.quote),
                _ => ("", ""),
            };
            let lead = if place == 0 { syntax.open } else { "," };
            row.text(&format!("{lead}{}{open}", (syntax.key)(field)));
            row.field(field, size, zero_based);
            row.text(close);
        }
        row.text(syntax.close);
        Self {
            segments: row.finish(),
            board: BoardText::new(size, separator, zero_based),
        }
    }

    /// The most bytes in a row whose ranks have so many digits.
    pub(crate) fn longest_row(&self, rank_digits: usize) -> usize {
        self.segments
            .iter()
            .map(|segment| {
                segment.longest_piece
                    + match segment.then.map(Field::field_type) {
                        None => 0,
                        Some(FieldType::Board) => self.board.len(),
                        Some(_) => rank_digits,
                    }
            })
            .sum()
    }

    pub(crate) fn render(&self, batch: &Batch) -> Vec<u8> {
        let (boards, rows) = (&batch.boards, batch.boards.solutions.len());
        let computed = self.segments.iter().map(|segment| {
            let ending = match segment.then.map(Field::compute) {
                Some(Compute::Board(solutions)) => Ending::Boards(solutions(boards)),
                Some(Compute::Id) => Ending::Ranks(batch.ids),
                Some(Compute::ClassId) => Ending::Ranks(batch.class_ids),
                _ => Ending::Nothing,
            };
            (&segment.pieces[..], segment.piece_for_each(boards), ending)
        });
        let computed = computed.collect_vec();
        Cursor::collect(rows * self.longest_row(MOST_DIGITS), |cursor| {
            for row in 0..rows {
                for (pieces, chosen, ending) in &computed {
                    cursor.put(&pieces[usize::from(chosen[row])]);
                    match ending {
                        Ending::Nothing => {}
                        Ending::Boards(solutions) => self.board.put(solutions[row], cursor),
                        Ending::Ranks(ranks) => cursor.put_number(ranks[row]),
                    }
                }
            }
        })
    }
}

/// CSV that is not on the hot path.
#[cfg(any(test, feature = "dataset"))]
pub(crate) fn csv_text<Cell: AsRef<[u8]>>(rows: impl IntoIterator<Item = Vec<Cell>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer
            .write_record(row)
            .expect("the rows are of one length, and a Vec takes any write");
    }
    writer.into_inner().expect("a Vec takes any write")
}
