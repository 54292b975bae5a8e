//! Puzzles as Parquet, in which a board is a list of integers.

use std::sync::Arc;

use itertools::{Itertools, izip};
use parquet::data_type::{ByteArray, ByteArrayType, Int32Type, Int64Type};
use parquet::errors::ParquetError;
use parquet::file::writer::{SerializedColumnWriter, SerializedFileWriter};
use parquet::schema::parser::parse_message_type;

use super::table::Layout;
use super::value::Puzzle;
use crate::board::Solution;
use crate::error::Error;
use crate::write::parquet::{properties, writing};

/// A group ends with the puzzle that brings it to so many boards.
const GROUP_BOARDS: usize = 1 << 18;

/// An encoder gives the bytes to be written.
pub(super) struct Encoder {
    writer: SerializedFileWriter<Vec<u8>>,
    layout: Layout,
    waiting: Vec<Puzzle>,
    boards: usize,
}

impl Encoder {
    pub(super) fn new(layout: Layout) -> Result<Self, Error> {
        let list = |name: &str, element: &str| {
            format!("group {name} (LIST) {{ repeated group list {{ required {element} }} }}")
        };
        let column = |name| match name {
            "n" | "givens" => format!("required int32 {name};"),
            "completions" => format!("required int64 {name};"),
            "puzzle" => format!("required {}", list(name, "int32 element;")),
            "solution" => format!("optional {}", list(name, "int32 element;")),
            "solutions" => format!(
                "required {}",
                list(name, &list("element", "int32 element;"))
            ),
            _ => format!("required binary {name} (STRING);"),
        };
        let message = format!(
            "message queens {{ {} }}",
            layout.names().map(column).format(" ")
        );
        let start = || {
            SerializedFileWriter::new(
                Vec::new(),
                Arc::new(parse_message_type(&message)?),
                properties().into(),
            )
        };
        Ok(Self {
            writer: writing(start)?,
            layout,
            waiting: Vec::new(),
            boards: 0,
        })
    }

    pub(super) fn push(&mut self, puzzles: Vec<Puzzle>) -> Result<Vec<u8>, Error> {
        for puzzle in puzzles {
            self.boards += 2 + puzzle.solutions.len();
            self.waiting.push(puzzle);
            if self.boards >= GROUP_BOARDS {
                writing(|| self.end_group())?;
            }
        }
        Ok(std::mem::take(self.writer.inner_mut()))
    }

    pub(super) fn finish(mut self) -> Result<Vec<u8>, Error> {
        writing(|| {
            if !self.waiting.is_empty() {
                self.end_group()?;
            }
            self.writer.into_inner()
        })
    }

    fn end_group(&mut self) -> Result<(), ParquetError> {
        let (puzzles, layout) = (std::mem::take(&mut self.waiting), self.layout);
        let (mut group, each) = (self.writer.next_row_group()?, puzzles.iter());
        self.boards = 0;
        for name in layout.names() {
            let (mut out, each) = (
                group.next_column()?.expect("the schema has each column"),
                each.clone(),
            );
            let mut small = |number: fn(&Puzzle) -> usize| {
                let numbers = each.clone().map(|own| number(own) as i32).collect_vec();
                out.typed::<Int32Type>().write_batch(&numbers, None, None)
            };
            match name {
                "n" => small(|own| own.columns().len()),
                "givens" => small(Puzzle::givens),
                "completions" => {
                    let counts = each.map(|own| own.completions as i64).collect_vec();
                    out.typed::<Int64Type>().write_batch(&counts, None, None)
                }
                "puzzle" => lists(&mut out, layout, [1, 1], each.map(|own| [own.columns()])),
                "solution" => lists(
                    &mut out,
                    layout,
                    [2, 1],
                    each.map(|own| own.solution.iter().map(Solution::columns)),
                ),
                "solutions" => lists(
                    &mut out,
                    layout,
                    [2, 2],
                    each.map(|own| own.solutions.iter().map(Solution::columns)),
                ),
                _ => {
                    let names =
                        each.map(|own| ByteArray::from(own.split.as_deref().unwrap_or_default()));
                    out.typed::<ByteArrayType>()
                        .write_batch(&names.collect_vec(), None, None)
                }
            }?;
            out.close()?;
        }
        group.close().map(drop)
    }
}

/// Each row has any number of boards. A column's number is `defined` so deep, and repeats at `depth`.
fn lists<'a>(
    out: &mut SerializedColumnWriter,
    layout: Layout,
    [defined, depth]: [i16; 2],
    rows: impl Iterator<Item = impl IntoIterator<Item = &'a [u8]>>,
) -> Result<usize, ParquetError> {
    let (mut numbers, mut definitions, mut repeats) = (Vec::new(), Vec::new(), Vec::new());
    for boards in rows {
        let start = repeats.len();
        for (board, columns) in izip!(0.., boards) {
            numbers.extend(columns.iter().map(|&column| layout.number(column)));
            repeats.extend(
                (0..columns.len()).map(|row| if row > 0 { depth } else { i16::from(board > 0) }),
            );
        }
        definitions.resize(repeats.len(), defined);
        if repeats.len() == start {
            repeats.push(0);
            definitions.push(0);
        }
    }
    out.typed::<Int32Type>()
        .write_batch(&numbers, Some(&definitions), Some(&repeats))
}
