//! The forms that a whole file can have.

use super::record::Record;
use super::sheet::Sheet;

pub(super) enum Content {
    Table(Sheet),
    /// The elements of a JSON list, or the rows of an array.
    List(Vec<Record>),
    Text(String),
}
