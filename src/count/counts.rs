//! The counts for one size, and how they follow from the symmetric solutions.

use crate::board::Size;

/// How many solutions a size has, and how many classes of each orbit size. Under a selection, a
/// class counts if any of its members matches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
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

    /// From the totals that `solutions_by_orbit_size` takes.
    pub(crate) fn from_symmetric(size: Size, totals: [u128; 3]) -> Self {
        let mut counts = Self::of_total(totals[0]);
        let kinds = solutions_by_orbit_size(size, totals).expect("each total includes the next");
        for (orbit_size, solutions) in kinds {
            let orbit_size = u128::from(orbit_size);
            assert_eq!(solutions % orbit_size, 0, "solutions come in whole classes");
            counts.add_classes(orbit_size, solutions / orbit_size);
        }
        counts
    }

    /// What is left when some whole classes are taken away.
    pub(crate) fn without(&self, part: &Self) -> Self {
        Self {
            total: self.total - part.total,
            fundamental: self.fundamental - part.fundamental,
            classes_of_8: self.classes_of_8 - part.classes_of_8,
            classes_of_4: self.classes_of_4 - part.classes_of_4,
            classes_of_2: self.classes_of_2 - part.classes_of_2,
            classes_of_1: self.classes_of_1 - part.classes_of_1,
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

/// From the number of solutions that the identity, a half turn and a quarter turn leave unchanged.
/// There is nothing if one of those is less than the next.
///
/// No reflection leaves two queens or more unchanged: a queen and its image would attack each
/// other, and only one can stand on the axis. So turns alone decide the size of a class, and
/// 8 · fundamental = total + half-turn + 2 · quarter-turn.
pub(crate) fn solutions_by_orbit_size(
    size: Size,
    [total, half_turn, quarter_turn]: [u128; 3],
) -> Option<Vec<(u8, u128)>> {
    Some(match size.get() {
        1 => vec![(1, total)],
        _ => vec![
            (8, total.checked_sub(half_turn)?),
            (4, half_turn.checked_sub(quarter_turn)?),
            (2, quarter_turn),
        ],
    })
}
