//! The counts for one size.

use serde::{Deserialize, Serialize};

use crate::field::Value;

/// A value for each key that a count is by, and the counts for those values.
pub type Group = (Vec<Value>, Counts);

/// How many solutions a size has, and how many classes of each orbit size. Under a selection, a
/// class counts if any of its members matches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Counts {
    /// All solutions.
    pub total: u128,
    /// All classes.
    pub fundamental: u128,
    /// Classes of solutions with no symmetry.
    pub classes_of_8: u128,
    /// Classes of solutions that a half turn leaves unchanged, but a quarter turn does not.
    pub classes_of_4: u128,
    /// Classes of solutions that a quarter turn leaves unchanged.
    pub classes_of_2: u128,
    /// Classes of one solution, which only the 1×1 board has.
    pub classes_of_1: u128,
}

impl Counts {
    /// With no classes yet.
    pub(crate) fn of_total(total: u128) -> Self {
        Self {
            total,
            ..Self::default()
        }
    }

    /// Leaves the total alone, since a selection may have only some members of a class.
    pub(crate) fn add_classes(&mut self, orbit_size: u128, classes: u128) {
        self.fundamental += classes;
        *match orbit_size {
            8 => &mut self.classes_of_8,
            4 => &mut self.classes_of_4,
            2 => &mut self.classes_of_2,
            _ => &mut self.classes_of_1,
        } += classes;
    }

    /// Each orbit size, with its number of classes.
    #[cfg(feature = "dataset")]
    pub(crate) fn by_orbit_size(&self) -> [(u128, u128); 4] {
        [
            (8, self.classes_of_8),
            (4, self.classes_of_4),
            (2, self.classes_of_2),
            (1, self.classes_of_1),
        ]
    }

    /// Each count with the name of its column in `queens count`.
    pub fn columns(&self) -> Vec<(&'static str, u128)> {
        vec![
            ("total", self.total),
            ("fundamental", self.fundamental),
            ("classes_of_8", self.classes_of_8),
            ("classes_of_4", self.classes_of_4),
            ("classes_of_2", self.classes_of_2),
            ("classes_of_1", self.classes_of_1),
        ]
    }
}
