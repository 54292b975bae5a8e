//! Tables, from CSV or Parquet: a board in each row, or a queen, and perhaps a user's own columns beside it.

mod boards;
mod choice;
mod columns;
mod find;
mod parquet;
mod records;
mod rows;

pub(super) use choice::{DELIMITERS, in_csv, no_column};
pub(super) use columns::Table;
pub(super) use parquet::{ParquetTable, rows_of, unreadable};
