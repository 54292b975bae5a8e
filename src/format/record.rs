//! A line of fields for each solution: CSV, JSON Lines, and bare columns.
//!
//! No value ever needs quoting, so rows are put together here from ready-made pieces. The tests
//! hold the result against the csv and serde_json crates.

use super::text::{BoardText, Cursor, Snippet};
use crate::board::{Size, Solution, Symmetry};
use crate::field::{Compute, Facts, Field, FieldType};
use crate::plan::Batch;

/// A value, and in CSV the comma before it. Sixteen bytes are one move on any processor.
type Piece = Snippet<16>;

/// One field of a row. Where it has few values, each has its piece.
enum Cell {
    /// A JSON key, with the punctuation round it.
    Key(Snippet<32>),
    Flag(fn(Facts) -> bool, [Piece; 2]),
    Number(fn(Facts) -> u8, Vec<Piece>),
    Symmetry(fn(Facts) -> Symmetry, Vec<Piece>),
    /// The row counts from 0.
    Column(usize, Vec<Piece>),
    Board(fn(Facts<'_>) -> &Solution, Piece),
    Id(Piece),
    ClassId(Piece),
}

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

/// Writes rows of fields for solutions of one size.
pub(crate) struct Records {
    cells: Vec<Cell>,
    end: Snippet<4>,
    board: BoardText,
    /// The longest row, less the digits of its ranks.
    longest: usize,
    ranks: usize,
}

impl Records {
    pub(crate) fn csv(columns: &[Field], size: Size, zero_based: bool) -> Self {
        Self::new(&CSV, columns, size, zero_based)
    }

    pub(super) fn json(columns: &[Field], size: Size, zero_based: bool) -> Self {
        Self::new(&JSON, columns, size, zero_based)
    }

    pub(crate) fn csv_header(columns: &[Field]) -> Vec<u8> {
        csv_text([columns.iter().map(Field::to_string).collect()])
    }

    fn new(syntax: &Syntax, columns: &[Field], size: Size, zero_based: bool) -> Self {
        let (n, (open_board, separator, close_board)) = (size.get(), syntax.board);
        let board = BoardText::new(size, separator, zero_based);
        let (mut cells, mut longest, mut ranks) = (Vec::new(), 0, 0);
        // What closes one value goes before the next.
        let mut closing = "";
        for &field in columns {
            let (open, close) = match field.field_type() {
                FieldType::Board => (open_board, close_board),
                FieldType::Symmetry => (syntax.quote, syntax.quote),
                _ => ("", ""),
            };
            let lead = if cells.is_empty() { syntax.open } else { "," };
            let mut before = format!(
                "{}{lead}{}{open}",
                std::mem::replace(&mut closing, close),
                (syntax.key)(field)
            );
            if before.len() > 1 {
                longest += before.len();
                cells.push(Cell::Key(Snippet::new(&std::mem::take(&mut before))));
            }
            let mut widest = 0;
            let mut piece = |value: &dyn std::fmt::Display| {
                let piece = Piece::new(&format!("{before}{value}"));
                widest = widest.max(piece.len());
                piece
            };
            cells.push(match field.compute() {
                Compute::Flag(flag) => Cell::Flag(flag, [piece(&false), piece(&true)]),
                Compute::Number(number) => {
                    Cell::Number(number, (0..=2 * n).map(|value| piece(&value)).collect())
                }
                Compute::Symmetry(symmetry) => Cell::Symmetry(
                    symmetry,
                    Symmetry::ALL.iter().map(|name| piece(name)).collect(),
                ),
                Compute::Column => {
                    let row = field.row().expect("`q` was spelt out") - 1;
                    Cell::Column(
                        row,
                        (0..n)
                            .map(|column| piece(&(column + usize::from(!zero_based))))
                            .collect(),
                    )
                }
                Compute::Board(solution) => {
                    longest += board.len();
                    Cell::Board(solution, piece(&""))
                }
                Compute::Id => Cell::Id(piece(&"")),
                Compute::ClassId => Cell::ClassId(piece(&"")),
            });
            ranks += usize::from(matches!(field.compute(), Compute::Id | Compute::ClassId));
            longest += widest;
        }
        let end = Snippet::new(&format!("{closing}{}", syntax.close));
        Self {
            cells,
            end,
            board,
            longest: longest + end.len(),
            ranks,
        }
    }

    /// The most bytes in a row whose ranks have so many digits.
    pub(crate) fn longest_row(&self, rank_digits: usize) -> usize {
        self.longest + self.ranks * rank_digits
    }

    pub(crate) fn render(&self, batch: &Batch) -> Vec<u8> {
        Cursor::collect(
            batch.boards.solutions.len() * self.longest_row(MOST_DIGITS),
            |cursor| {
                for (index, solution) in batch.boards.solutions.iter().enumerate() {
                    let facts = batch.boards.facts(index);
                    for cell in &self.cells {
                        match cell {
                            Cell::Key(key) => cursor.put(key),
                            Cell::Flag(flag, pieces) => {
                                cursor.put(&pieces[usize::from(flag(facts))])
                            }
                            Cell::Number(number, pieces) => {
                                cursor.put(&pieces[usize::from(number(facts))])
                            }
                            Cell::Symmetry(symmetry, pieces) => {
                                cursor.put(&pieces[symmetry(facts) as usize])
                            }
                            Cell::Column(row, pieces) => {
                                cursor.put(&pieces[usize::from(solution.columns()[*row] - 1)])
                            }
                            Cell::Board(board, before) => {
                                cursor.put(before);
                                self.board.put(board(facts), cursor);
                            }
                            Cell::Id(before) => {
                                cursor.put(before);
                                cursor.put_number(batch.ids[index]);
                            }
                            Cell::ClassId(before) => {
                                cursor.put(before);
                                cursor.put_number(batch.class_ids[index]);
                            }
                        }
                    }
                    cursor.put(&self.end);
                }
            },
        )
    }
}

/// Of a 64-bit rank.
const MOST_DIGITS: usize = 20;

/// CSV that is not on the hot path.
pub(crate) fn csv_text(rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    for row in rows {
        writer
            .write_record(row)
            .expect("the rows are of one length, and a Vec takes any write");
    }
    writer.into_inner().expect("a Vec takes any write")
}
