//! How each field of a table is computed at one size.

use std::sync::Arc;

use super::table::Columns;
use crate::board::Size;
use crate::error::Error;
use crate::expr::{Formula, Property};
use crate::field::Field;
use crate::plan::Batch;

#[derive(Clone)]
pub(crate) enum Computed {
    Field(Field),
    Own(Arc<Formula>),
}

impl Computed {
    pub(super) fn of_each(columns: &Columns, size: Size) -> Result<Vec<Self>, Error> {
        let of = |property: &Property| match property.field() {
            Some(field) => Ok(Self::Field(field)),
            None => Ok(Self::Own(
                property
                    .bind(size, columns.are_of_files)?
                    .formula
                    .expect("only a field has none"),
            )),
        };
        columns.fields.iter().map(of).collect()
    }
}

impl Batch<'_> {
    pub(super) fn values_of(&self, formula: &Formula) -> Result<Vec<i64>, Error> {
        formula.values(&self.boards, self.cells, self.backend)
    }
}
