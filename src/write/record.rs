//! A line of fields for each solution: CSV, JSON Lines, and bare columns.
//!
//! No value ever needs quoting, so rows are put together here from ready-made pieces. The tests
//! hold the result against the csv and serde_json crates.

use itertools::{Itertools, izip};

use super::computed::Computed;
use super::segment::{Cutter, Segment};
use super::text::{BoardText, Cursor, Snippet};
use crate::board::{Size, Solution};
use crate::error::Error;
use crate::expr::Property;
use crate::field::{Compute, FieldType};
use crate::plan::Batch;

/// Of a 64-bit number, with its sign.
const MOST_DIGITS: usize = 20;

/// What sets one kind of line apart.
struct Syntax {
    open: &'static str,
    close: &'static str,
    key: fn(&Property) -> String,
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
    key: |property| format!("{}:", serde_json::Value::from(property.to_string())),
    quote: "\"",
    board: ("[", ',', "]"),
};

/// What ends a segment, for each row of a batch.
enum Ending<'a> {
    Nothing,
    Boards(Vec<&'a Solution>),
    Ranks(&'a [u64]),
    Numbers(Vec<i64>),
    Flags(Vec<i64>),
}

/// Writes rows of fields for solutions of one size.
pub(crate) struct Records {
    segments: Vec<Segment>,
    board: BoardText,
}

impl Records {
    pub(super) fn new(
        columns: &[Property],
        computed: &[Computed],
        size: Size,
        zero_based: bool,
        is_json: bool,
    ) -> Self {
        let syntax = if is_json { &JSON } else { &CSV };
        let (open_board, separator, close_board) = syntax.board;
        let mut row = Cutter::new();
        row.text(syntax.open);
        for (place, field, computed) in izip!(0.., columns, computed) {
            let (open, close) = match field.field_type() {
                FieldType::Board => (open_board, close_board),
                FieldType::Symmetry => (syntax.quote, syntax.quote),
                _ => ("", ""),
            };
            let lead = if place == 0 { "" } else { "," };
            row.text(&format!("{lead}{}{open}", (syntax.key)(field)));
            match computed {
                &Computed::Field(field) => row.field(field, size, zero_based),
                own => row.own(own.clone(), field.field_type()),
            }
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
                    + match &segment.then {
                        None => 0,
                        Some((_, FieldType::Board)) => self.board.len(),
                        Some((_, FieldType::Boolean)) => "false".len(),
                        Some((Computed::Own(formula), _)) => {
                            formula.bounds().map_or(MOST_DIGITS, |bounds| {
                                digits(bounds.least).max(digits(bounds.most))
                            })
                        }
                        Some(_) => rank_digits,
                    }
            })
            .sum()
    }

    pub(crate) fn render(&self, batch: &Batch) -> Result<Vec<u8>, Error> {
        let (boards, rows) = (&batch.boards, batch.boards.solutions.len());
        let computed = self.segments.iter().map(|segment| {
            let ending = match &segment.then {
                None => Ending::Nothing,
                Some((Computed::Own(formula), FieldType::Boolean)) => {
                    Ending::Flags(batch.values_of(formula)?)
                }
                Some((Computed::Own(formula), _)) => Ending::Numbers(batch.values_of(formula)?),
                Some((Computed::Field(field), _)) => match field.compute() {
                    Compute::Board(solutions) => Ending::Boards(solutions(boards)),
                    Compute::Id => Ending::Ranks(batch.ids),
                    _ => Ending::Ranks(batch.class_ids),
                },
            };
            Ok::<_, Error>((&segment.pieces[..], segment.piece_for_each(boards), ending))
        });
        let (computed, truths): (Vec<_>, _) = (
            computed.try_collect()?,
            ["false", "true"].map(Snippet::<8>::new),
        );
        Ok(Cursor::collect(
            rows * self.longest_row(MOST_DIGITS),
            |cursor| {
                for row in 0..rows {
                    for (pieces, chosen, ending) in &computed {
                        cursor.put(&pieces[usize::from(chosen[row])]);
                        match ending {
                            Ending::Nothing => {}
                            Ending::Boards(solutions) => self.board.put(solutions[row], cursor),
                            Ending::Ranks(ranks) => cursor.put_number(ranks[row]),
                            Ending::Numbers(numbers) => cursor.put_number(numbers[row]),
                            Ending::Flags(flags) => cursor.put(&truths[flags[row] as usize]),
                        }
                    }
                }
            },
        ))
    }
}

fn digits(number: i64) -> usize {
    itoa::Buffer::new().format(number).len()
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
