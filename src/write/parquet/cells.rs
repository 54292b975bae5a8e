//! Rows held column by column, as compactly as their values allow.

use arrow_array::ArrayRef;
use csv::ByteRecord;
use itertools::{Itertools, izip};

use crate::board::{Size, Solution};
use crate::error::Error;
use crate::expr::Property;
use crate::field::{Compute, Field};
use crate::plan::Batch;
use crate::write::Columns;
use crate::write::computed::Computed;

pub(super) enum Column {
    /// Flags, small numbers and symmetries, by `Field::codes`.
    Codes(Vec<u8>),
    /// Ranks, and a user's own numbers.
    Numbers(Vec<i64>),
    /// The boards' columns end to end, and the size of each.
    Boards(Vec<u8>, Vec<u8>),
    Texts(Vec<String>),
}

#[derive(Default)]
pub(crate) struct Cells {
    pub(super) columns: Vec<Column>,
    pub(super) rows: usize,
    /// A user's own columns.
    pub(super) typed: Vec<ArrayRef>,
}

impl Cells {
    pub(super) fn append(&mut self, more: Self) {
        if self.rows == 0 {
            return *self = more;
        }
        self.rows += more.rows;
        for pair in izip!(&mut self.columns, more.columns) {
            match pair {
                (Column::Codes(own), Column::Codes(more)) => own.extend(more),
                (Column::Numbers(own), Column::Numbers(more)) => own.extend(more),
                (Column::Texts(own), Column::Texts(more)) => own.extend(more),
                (Column::Boards(own, sizes), Column::Boards(more, more_sizes)) => {
                    own.extend(more);
                    sizes.extend(more_sizes);
                }
                _ => unreachable!("the columns of a file do not change"),
            }
        }
    }

    /// Keeps so many rows, and gives the rest.
    pub(super) fn split_off(&mut self, rows: usize) -> Self {
        let rest = self.columns.iter_mut().map(|column| match column {
            Column::Codes(codes) => Column::Codes(codes.split_off(rows)),
            Column::Numbers(numbers) => Column::Numbers(numbers.split_off(rows)),
            Column::Texts(texts) => Column::Texts(texts.split_off(rows)),
            Column::Boards(columns, sizes) => {
                let kept = sizes[..rows].iter().copied().map(usize::from).sum();
                Column::Boards(columns.split_off(kept), sizes.split_off(rows))
            }
        });
        Self {
            columns: rest.collect(),
            rows: std::mem::replace(&mut self.rows, rows) - rows,
            typed: Vec::new(),
        }
    }
}

/// Computes the cells of boards of one size.
pub(crate) struct Gatherer {
    columns: Columns,
    computed: Vec<Computed>,
    size: Size,
    zero_based: bool,
}

impl Gatherer {
    pub(crate) fn new(
        columns: &Columns,
        computed: Vec<Computed>,
        size: Size,
        zero_based: bool,
    ) -> Self {
        Self {
            columns: columns.clone(),
            computed,
            size,
            zero_based,
        }
    }

    pub(crate) fn gather(&self, batch: &Batch, texts: &[ByteRecord]) -> Result<Cells, Error> {
        let rows = batch.boards.solutions.len();
        let rebased = |mut columns: Vec<u8>| {
            columns
                .iter_mut()
                .for_each(|column| *column -= u8::from(self.zero_based));
            columns
        };
        let ranks =
            |ranks: &[u64]| Column::Numbers(ranks.iter().map(|&rank| rank as i64).collect());
        let of_field = |field: &Field| match field.compute() {
            Compute::Id => ranks(batch.ids),
            Compute::ClassId => ranks(batch.class_ids),
            Compute::Column => Column::Codes(rebased(field.codes(&batch.boards))),
            Compute::Board(boards) => {
                let columns = boards(&batch.boards)
                    .into_iter()
                    .flat_map(Solution::columns);
                Column::Boards(
                    rebased(columns.copied().collect()),
                    vec![self.size.get() as u8; rows],
                )
            }
            _ => Column::Codes(field.codes(&batch.boards)),
        };
        let of_text = |place: usize| {
            Column::Texts(
                texts
                    .iter()
                    .map(|row| String::from_utf8_lossy(&row[place]).into())
                    .collect(),
            )
        };
        let fields = self.computed.iter().map(|computed| match computed {
            Computed::Field(field) => Ok(of_field(field)),
            Computed::Own(formula) => batch.values_of(formula).map(Column::Numbers),
        });
        let texts = (0..self.columns.texts.len()).map(of_text).map(Ok);
        Ok(Cells {
            columns: self.columns.arrange(fields, texts).try_collect()?,
            rows,
            typed: Vec::new(),
        })
    }

    pub(crate) fn bytes_each(&self) -> usize {
        let bytes = |property: &Property| match property.field().map(Field::compute) {
            Some(Compute::Board(_)) => self.size.get(),
            Some(Compute::Id | Compute::ClassId) | None => 4,
            _ => 1,
        };
        self.columns.fields.iter().map(bytes).sum()
    }
}
